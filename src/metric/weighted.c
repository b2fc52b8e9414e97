#include "metric/weighted.h"

#include <math.h>
#include <string.h>

#include "graph/adjacency.h"
#include "metric/workspace.h"

nn_weighted *nn_view_weighted(const nullnet_view *view) {
    nn_weighted *weighted = &view->workspace->weighted;
    if (weighted->is_surveyed)
        return weighted;
    double least = 0, most = 0;
    for (size_t i = 0; view->graph.weights && i < view->graph.count; i++) {
        least = NN_MIN(least, view->graph.weights[i]);
        most = NN_MAX(most, view->graph.weights[i]);
    }
    *weighted = (nn_weighted){
        .is_surveyed = true, .has_negative = least < 0, .largest = fmax(most, -least)};
    return weighted;
}

const nn_matrix_kernels *nn_view_matrix_kernels(const nullnet_view *view) {
    return NN_KERNEL_FOR(view->workspace->job->run.cpu, nn_get_matrix_kernels)();
}

const double *nn_view_roots(const nullnet_view *view) {
    nn_weighted *weighted = nn_view_weighted(view);
    size_t count = view->graph.count;
    if (weighted->roots)
        return weighted->roots;
    double *roots =
        nn_scratch_reserve(&view->workspace->space->weighted.roots, count, sizeof *roots);
    if (roots && count > 0)
        nn_view_matrix_kernels(view)->take_cube_roots(
            memcpy(roots, view->graph.weights, count * sizeof *roots), count,
            1 / fmax(weighted->largest, 1e-300));
    return weighted->roots = roots;
}

nullnet_adjacency nn_view_adjacency_with(const nullnet_view *view, const double *values) {
    nn_weighted_space *space = &view->workspace->space->weighted;
    nullnet_edge_list graph = view->graph;
    uint32_t *starts = nn_scratch_reserve(&space->starts, (size_t)graph.nodes + 1, sizeof *starts);
    uint32_t *neighbours =
        nn_scratch_reserve(&space->neighbours, 2 * graph.count, sizeof *neighbours);
    double *weights = nn_scratch_reserve(&space->weights, 2 * graph.count, sizeof *weights);
    if (!starts || !neighbours || !weights)
        return (nullnet_adjacency){};
    graph.weights = values;
    nn_build_adjacency(&graph, starts, neighbours, weights);
    return (nullnet_adjacency){.starts = starts, .neighbours = neighbours, .weights = weights};
}
