#include "graph/series.h"

#include <math.h>

#include "graph/graph.h"

/* Series of whole numbers give correlations that are equal but for rounding, and those must fall on
 * the same side of a threshold. */
constexpr double UNITS = 1e13;

bool nn_correlate(nn_real_matrix rows, nullnet_cpu cpu, nn_correlation_space *space,
                  nullnet_edge_list *graph) {
    size_t pairs = nn_possible_edges(graph) + 1, count = 0;
    nullnet_edge *edges = nn_scratch_reserve(&space->edges, pairs, sizeof *edges);
    double *weights = nn_scratch_reserve(&space->weights, pairs, sizeof *weights),
           *products = nn_scratch_reserve(&space->products, NN_PANEL * rows.rows, sizeof *products);
    if (!edges || !weights || !products)
        return false;
    for (uint32_t from = 0; from < graph->nodes; from++) {
        if (from % NN_PANEL == 0)
            NN_KERNEL_FOR(cpu, nn_get_matrix_kernels)
        ()->multiply_rows(rows, from, (nn_stretch){from, rows.rows}, (nn_stretch){0, rows.width},
                          products);
        for (uint32_t to = from + 1; to < graph->nodes; to++) {
            double units = UNITS * products[NN_PANEL * to + from % NN_PANEL];
            edges[count] = (nullnet_edge){from, to};
            weights[count] = (double)(int64_t)(units + copysign(0.5, units)) / UNITS;
            count += weights[count] != 0;
        }
    }
    graph->count = count;
    graph->edges = edges;
    graph->weights = weights;
    return true;
}
