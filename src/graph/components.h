/* Connected components, ignoring direction, and strong ones. */
#ifndef NN_GRAPH_COMPONENTS_H
#define NN_GRAPH_COMPONENTS_H

#include "graph/ranked.h"

/* Sets roots[v] to the lowest node of v's component, and sizes[v] to the size of the component
 * whose root is v, or 0. Returns the root of the first of the largest components, or 0. */
uint32_t nn_find_components(const nullnet_edge_list *graph, uint32_t *roots, uint32_t *sizes);

/* In a forest where each root is its own parent. It halves the path. */
static inline uint32_t nn_root_of(uint32_t *parents, uint32_t node) {
    while (parents[node] != node) {
        parents[node] = parents[parents[node]];
        node = parents[node];
    }
    return node;
}

/* Merges the components of u and v in such a forest. False if they were one already. */
bool nn_unite(uint32_t *parents, uint32_t u, uint32_t v);

/* Lists the ranks in `order`, a strong component at a time, sets ends[i] to where component i ends,
 * and returns their number. `out` has the successors; `spare` has four entries a node. */
uint32_t nn_find_strong_components(const nn_ranked *out, uint32_t *order, uint32_t *ends,
                                   uint32_t *spare);

#endif
