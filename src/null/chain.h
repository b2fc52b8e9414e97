/* Sampling with a reversible Markov chain, by the parallel scheme of Besag and Clifford (1989): one
 * run from the data to a hub, then an equally long run from the hub for each sample. Under the null
 * the data and the samples are exchangeable, so p is valid however short the runs are. */
#ifndef NN_NULL_CHAIN_H
#define NN_NULL_CHAIN_H

#include "null/walker.h"

/* Chooses the run length, or checks `steps_per_edge` if that is not 0, and runs to the hub.
 * `extreme` is where trial runs start: a graph that is far from typical. If it is to choose the
 * length, p is exact only if that graph depends on nothing but what the null holds fixed. */
nullnet_status nn_chain_prepare(nn_chain *chain, const nullnet_edge *extreme, double steps_per_edge,
                                nullnet_null_facts *facts, nullnet_error *error);
/* The last part of that, for a chain whose `attempts` are set. */
nullnet_status nn_chain_run_to_hub(nn_chain *chain, nullnet_error *error);

/* One run from the hub, or without one, from the data. Sets the sample's graph to the moving part,
 * and its tallies. */
nullnet_status nn_chain_draw(const nn_chain *chain, nn_walker *walker, nullnet_random *random,
                             nullnet_sample *sample, nullnet_error *error);

void nn_chain_free(nn_chain *chain);

#endif
