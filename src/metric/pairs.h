/* The pairs that a metric has values for are the possible edges of a shape, in sorted order. */
#ifndef NN_METRIC_PAIRS_H
#define NN_METRIC_PAIRS_H

#include <nullnet/metric.h>

#include "graph/graph.h"

/* In a graph of that kind and size. */
static inline nullnet_edge_list nn_shape_of_pairs(const nullnet_metric *metric,
                                                  const nullnet_edge_list *graph) {
    return metric->pairs_are_edges
               ? nn_shape_of(graph)
               : (nullnet_edge_list){.kind = NULLNET_UNDIRECTED, .nodes = nn_possible_tails(graph)};
}

/* The pair has its smaller end first, unless it is an arc. */
static inline size_t nn_index_of_pair(const nullnet_edge_list *shape, nullnet_edge pair) {
    size_t from = pair.from, to = pair.to, nodes = shape->nodes;
    return shape->kind == NULLNET_UNDIRECTED ? from * (2 * nodes - from - 3) / 2 + to - 1
           : shape->kind == NULLNET_DIRECTED
               ? from * (nodes - 1) + to - (to > from)
               : from * (nodes - shape->first_mode) + to - shape->first_mode;
}

nullnet_edge nn_pair_at(const nullnet_edge_list *shape, size_t index);

#endif
