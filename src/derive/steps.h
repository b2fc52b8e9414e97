/* The steps that derive one graph from another. */
#ifndef NN_DERIVE_STEPS_H
#define NN_DERIVE_STEPS_H

#include "base/memory.h"
#include "graph/graph.h"
#include "graph/projection.h"

typedef struct nn_step_space {
    nn_scratch edges, weights, nodes, work;
    nn_projection_space projection;
} nn_step_space;

/* Replaces the sample's graph by one in `space`, with the edges that are left in the same order,
 * and sets its `nodes_from` if nodes are dropped. False if memory ran out. */
bool nn_take_step(nn_derivation step, nullnet_sample *sample, nn_step_space *space);

/* How many edges that density asks for. */
size_t nn_edges_at_density(const nullnet_edge_list *graph, double density);

#endif
