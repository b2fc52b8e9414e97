#include "graph/adjacency.h"

#include <assert.h>

#include "graph/invariants.h"

/* Each list is filled from its end, which leaves its cursor at its start. */
void nn_build_adjacency(const nullnet_edge_list *graph, uint32_t *starts, uint32_t *neighbours,
                        double *weights) {
    assert(nn_degrees_match_edges(graph));
    uint32_t end = 0;
    for (uint32_t node = 0; node < graph->nodes; node++)
        starts[node] = end += graph->degrees[node];
    starts[graph->nodes] = end;
    for (size_t i = graph->count; i-- > 0;) {
        nullnet_edge edge = graph->edges[i];
        neighbours[--starts[edge.from]] = edge.to;
        neighbours[--starts[edge.to]] = edge.from;
        if (weights)
            weights[starts[edge.from]] = weights[starts[edge.to]] = graph->weights[i];
    }
}
