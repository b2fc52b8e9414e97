/* A second network, on the nodes of the first. Only the pairs of nodes that both have are compared.
 */
#ifndef NN_METRIC_AGAINST_H
#define NN_METRIC_AGAINST_H

#include "base/arena.h"
#include "graph/edge_index.h"

typedef struct nn_value_sums {
    double sum, squares;
} nn_value_sums;

/* Starts as all zeros. Nodes are those of the first's whole network. */
typedef struct nn_against {
    bool *is_common;
    nullnet_edge_list graph;
    nn_edge_index index;
    nn_value_sums sums;
    nn_arena arena;
} nn_against;

/* Adds sentences to `note` on what the second is, and how the two differ in their nodes. Free it
 * even on failure. */
nullnet_status nn_against_create(nn_against *against, const nullnet_graph *first,
                                 const nullnet_graph *second, nullnet_error *note,
                                 nullnet_error *error);
void nn_against_free(nn_against *against);

#endif
