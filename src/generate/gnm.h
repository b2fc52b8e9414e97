/* G(n,m): uniform over the simple graphs with n nodes and m edges. */
#ifndef NN_GENERATE_GNM_H
#define NN_GENERATE_GNM_H

#include "base/memory.h"
#include "base/random.h"
#include "graph/edge_set.h"

/* Reused from one draw to the next, for one number of nodes. Starts as all zeros. */
typedef struct nn_gnm_space {
    nn_edge_set set;
    size_t set_capacity;
    nn_scratch edges, matrix;
} nn_gnm_space;

/* Reads the graph's kind, nodes and count, and points its edges into `space`. Expected time is
 * linear in nodes and edges at any density. False if memory ran out. */
bool nn_gnm_draw(nn_gnm_space *space, nullnet_cpu cpu, nullnet_random *random,
                 nullnet_edge_list *graph);
/* The same, with none of those distinct pairs. Time is also linear in them, but for a logarithm
 * where they and the edges are nearly all pairs. */
bool nn_gnm_draw_avoiding(nn_gnm_space *space, nullnet_cpu cpu, nullnet_random *random,
                          const nullnet_edge_list *pairs, nullnet_edge_list *graph);
void nn_gnm_space_free(nn_gnm_space *space);

#endif
