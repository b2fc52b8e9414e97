/* Where rows of the adjacency matrix are short, an edge's common neighbours are a popcount.
 * Elsewhere only the largest hubs get columns, and lists find the triangles that have no hub. */
#include <string.h>

#include "graph/bit_matrix.h"
#include "metric/bit_rows.h"
#include "metric/triangles.h"

/* An edge costs the list method about as much as this many row words, plus two a neighbour. */
constexpr int LIST_COST_IN_WORDS = 8;
constexpr int MOST_ROW_NODES = 1 << 17; /* or a lane could overflow */

/* Each node's counts stay in lanes, which are added up once. */
static bool count_with_rows(const nullnet_edge_list *graph, nn_triangle_space *space,
                            uint64_t *triangles) {
    size_t vectors = (graph->nodes - 1) / (8 * sizeof(nn_lanes)) + 1;
    nn_lanes *rows = nn_scratch_zeroed(&space->matrix, graph->nodes * (vectors + 1), sizeof *rows);
    if (!rows)
        return false;
    nn_lanes *counts = rows + graph->nodes * vectors;
    nn_bit_matrix matrix = {(uint64_t *)rows, vectors * sizeof *rows / sizeof(uint64_t)};
    const nullnet_edge *edges = graph->edges, *end = edges + graph->count;
    for (const nullnet_edge *edge = edges; edge < end; edge++) {
        nn_bit_set(matrix, edge->from, edge->to);
        nn_bit_set(matrix, edge->to, edge->from);
    }
    for (const nullnet_edge *next = edges; next < end; next++) {
        nullnet_edge edge = *next;
        const nn_lanes *first = rows + edge.from * vectors, *second = rows + edge.to * vectors;
        nn_lanes common = nn_count_bits(first[0] & second[0]);
        for (size_t k = 1; k < vectors; k++)
            common += nn_count_bits(first[k] & second[k]);
        counts[edge.from] += common;
        counts[edge.to] += common;
    }
    for (uint32_t node = 0; node < graph->nodes; node++) {
        uint64_t twice = 0;
        for (size_t lane = 0; lane < NN_VECTOR_LANES; lane++)
            twice += counts[node][lane];
        triangles[node] = twice / 2;
    }
    return true;
}

bool NN_KERNEL(nn_count_triangles)(const nullnet_edge_list *graph, nn_triangle_space *space,
                                   nullnet_job *job, uint64_t *triangles) {
    memset(triangles, 0, graph->nodes * sizeof *triangles);
    if (graph->count == 0)
        return true;
    if (graph->nodes <= MOST_ROW_NODES &&
        nn_words_for(graph->nodes) <= LIST_COST_IN_WORDS + 2 * graph->count / graph->nodes)
        return count_with_rows(graph, space, triangles);
    nullnet_edge_list rest = *graph;
    return NN_KERNEL(nn_count_hub_triangles)(&rest, space, triangles) &&
           NN_KERNEL(nn_add_listed_triangles)(&rest, 2 * graph->count, space, job, triangles);
}
