/* Sampling with a reversible Markov chain: one run from the data to a hub, and runs from the hub to
 * the samples, in the shape of arms.h. p is then valid however short the runs are. */
#ifndef NN_NULL_CHAIN_H
#define NN_NULL_CHAIN_H

#include "null/walker.h"

/* Chooses the run length, or checks `steps_per_edge` if that is not 0, and runs to the hub.
 * `extreme` is where trial runs start: a graph that is far from typical. If it is to choose the
 * length, p is exact only if that graph depends on nothing but what the null holds fixed. A length
 * that is given suits arms only if the `gap` is set too. */
nullnet_status nn_chain_prepare(nn_chain *chain, const nullnet_edge *extreme, double steps_per_edge,
                                nullnet_null_facts *facts, nullnet_error *error);
/* The last part of that, for a chain whose `attempts` are set. */
nullnet_status nn_chain_run_to_hub(nn_chain *chain, nullnet_error *error);

/* Sets the sample's graph to the moving part, and its tallies. Without a hub it runs from the data.
 * In arms, it is quick for a walker that drew the sample before. */
nullnet_status nn_chain_draw(const nn_chain *chain, nn_walker *walker, nullnet_random *random,
                             nullnet_sample *sample, nullnet_error *error);

void nn_chain_free(nn_chain *chain);

#endif
