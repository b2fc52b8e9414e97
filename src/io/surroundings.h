/* What a null may be told beside the network: where its nodes are, and which pairs cannot link. The
 * caller frees each array, even on failure. */
#ifndef NN_IO_SURROUNDINGS_H
#define NN_IO_SURROUNDINGS_H

#include <nullnet/null.h>

constexpr int NN_AXES = 3;

typedef struct nn_place {
    double at[NN_AXES];
} nn_place;

/* Of every node of the graph. */
nullnet_status nn_read_places(const nullnet_coordinates *given, const nullnet_graph *graph,
                              nn_place **places, nullnet_error *error);

static inline bool nn_forbids(const nullnet_null_options *options) {
    return options->forbid.path || options->forbid.graph;
}

/* The listed pairs that bar nothing, as the network lacks a node. That may be a misspelling. */
typedef struct nn_barring {
    size_t unmatched;
    char example[64];
} nn_barring;

/* `account` may be NULL. As a sorted list on the graph's nodes; empty if none are given. Refuses a
 * graph that links one.
 */
nullnet_status nn_read_forbidden(const nullnet_null_options *options, const nullnet_graph *graph,
                                 nullnet_edge_list *pairs, nn_barring *account,
                                 nullnet_error *error);

#endif
