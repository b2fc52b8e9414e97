/* A graph laid out for fitting, and what every stage of a fit needs. Nodes are numbered from the
 * highest degree down. An edge is a pair of arcs, and a two-mode edge an arc from the first mode.
 */
#ifndef NN_FIT_NETWORK_H
#define NN_FIT_NETWORK_H

#include <nullnet/fit.h>

#include "base/arena.h"
#include "base/error.h"
#include "base/job.h"
#include "base/random.h"
#include "fit/tall.h"

typedef struct nn_network {
    const nullnet_edge_list *graph;
    uint32_t nodes; /* that have an edge; the isolated ones follow */
    uint32_t *node_at;
    int sides;                  /* 1 if the two below are the same */
    nullnet_adjacency lists[2]; /* successors and predecessors, in rising order */
    double arcs;
    /* How much each arc counts as evidence: less than 1 where arcs come in mutual pairs more often
     * than chance has it, down to 1/2. */
    double independence;

    nullnet_job *job;
    const nn_tall_kernels *kernels;
    nullnet_random random;
    nullnet_error *error;
    nn_arena arena;
} nn_network;

/* Free its arena even on failure. */
nullnet_status nn_network_create(nn_network *network, const nullnet_edge_list *graph,
                                 nullnet_job *job, nullnet_error *error);

static inline uint32_t nn_degree(const nn_network *network, int side, size_t node) {
    return network->lists[side].starts[node + 1] - network->lists[side].starts[node];
}

static inline size_t nn_most_degree(const nn_network *network, int side) {
    uint32_t most = 0;
    for (uint32_t node = 0; node < network->nodes; node++)
        most = NN_MAX(most, nn_degree(network, side, node));
    return most;
}

/* The lists of the nodes from `first` on. */
static inline nullnet_adjacency nn_lists_from(const nn_network *network, int side, size_t first) {
    return (nullnet_adjacency){.starts = network->lists[side].starts + first,
                               .neighbours = network->lists[side].neighbours};
}

/* 1 for a node of the second mode, and otherwise 0. */
static inline int nn_mode_of(const nn_network *network, size_t node) {
    return network->graph->kind == NULLNET_TWO_MODE &&
           network->node_at[node] >= network->graph->first_mode;
}

/* Its `values` are NULL if memory ran out. */
static inline nn_tall nn_take_tall(nn_arena *arena, size_t rows, size_t columns) {
    return (nn_tall){.values = NN_TAKE(arena, rows * nn_width_for(columns), float),
                     .rows = rows,
                     .width = nn_width_for(columns)};
}

#endif
