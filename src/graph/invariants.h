/* What holds of the edge lists that the library makes, for assertions. */
#ifndef NN_GRAPH_INVARIANTS_H
#define NN_GRAPH_INVARIANTS_H

#include "graph/graph.h"

/* Every end is a node, and in a two-mode graph each edge joins the modes. */
static inline bool nn_ends_are_valid(const nullnet_edge_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        nullnet_edge edge = list->edges[i];
        if (edge.from >= list->nodes || edge.to >= list->nodes ||
            (list->kind == NULLNET_TWO_MODE &&
             (edge.from < list->first_mode) == (edge.to < list->first_mode)))
            return false;
    }
    return true;
}

static inline bool nn_is_sorted_and_simple(const nullnet_edge_list *list) {
    uint64_t before = 0;
    for (size_t i = 0; i < list->count; i++) {
        nullnet_edge edge = list->edges[i];
        uint64_t key = (uint64_t)edge.from << 32 | edge.to;
        if (key <= before || edge.from == edge.to || edge.from != nn_in_order(list, i).from)
            return false;
        before = key;
    }
    return true;
}

/* Hashes stand for the degrees, so that checking them needs no memory. */
static inline uint64_t nn_hash_of_node(uint64_t node) {
    uint64_t bits = (node + 1) * 0x9E3779B97F4A7C15;
    return (bits ^ bits >> 32) * 0xBF58476D1CE4E5B9;
}

static inline uint64_t nn_hash_of_ends(const nullnet_edge *edges, size_t count) {
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += nn_hash_of_node(edges[i].from) + nn_hash_of_node(edges[i].to);
    return sum;
}

static inline bool nn_degrees_match_edges(const nullnet_edge_list *list) {
    uint64_t sum = 0;
    for (uint32_t node = 0; node < list->nodes; node++)
        sum += list->degrees[node] * nn_hash_of_node(node);
    return sum == nn_hash_of_ends(list->edges, list->count);
}

#endif
