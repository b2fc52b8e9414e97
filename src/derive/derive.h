/* From a network to the graph of interest. A p-value is valid only if whatever is done to the data
 * is done to every sample, so both pass through the same steps. A derived graph keeps its parent,
 * and a null model randomises the ancestor that it asks for. */
#ifndef NN_DERIVE_DERIVE_H
#define NN_DERIVE_DERIVE_H

#include <nullnet/null.h>

#include "derive/steps.h"
#include "graph/edge_set.h"

/* Replaces `*graph` by its child, with a note of what was dropped. On failure, free `*graph`. */
nullnet_status nn_derive_graph(nullnet_graph **graph, nn_derivation step, nullnet_error *error);

/* Gives a graph that was cut, and perhaps then reduced to its giant, a level for that cut and each
 * of these, in rising order. */
nullnet_status nn_derive_levels(nullnet_graph *graph, const double *more_cuts, size_t count,
                                nullnet_error *error);

/* The graph itself, or the ancestor, that a null model with that start randomises. */
const nullnet_graph *nn_graph_to_randomise(const nullnet_graph *graph, nullnet_start start);

/* A thread's buffers. Starts as all zeros. */
typedef struct nn_derive_space {
    nn_step_space steps[NN_STEP_KINDS];
    nn_scratch owners, simple_edges;
    nn_edge_set edge_set;
    size_t edge_set_capacity;
} nn_derive_space;

/* Takes a sample of the ancestor `start` through the steps that led from it to `graph`. These two
 * return false if memory ran out. */
bool nn_derive_sample(const nullnet_graph *graph, const nullnet_graph *start,
                      nullnet_sample *sample, nn_derive_space *space);
/* Drops the loops and repeats of a multigraph, as reading did for the data. */
bool nn_simplify_sample(nullnet_sample *sample, nullnet_cpu cpu, nn_derive_space *space);

void nn_derive_space_free(nn_derive_space *space);

#endif
