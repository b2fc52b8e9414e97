/* Making a finished graph from edges. */
#ifndef NN_GRAPH_BUILD_H
#define NN_GRAPH_BUILD_H

#include "graph/graph.h"

/* Completes a graph whose kind, counts, edges and weights are filled in: makes it simple, sorts it
 * and counts its degrees. May be called again after a change. */
nullnet_status nn_graph_finish(nullnet_graph *graph, nullnet_error *error);

/* A finished graph with the sample's edges, and the names and attributes that its nodes have in
 * `source`. Loops and repeats stay, and the edges are not sorted. NULL if memory ran out. */
nullnet_graph *nn_graph_of_sample(const nullnet_graph *source, const nullnet_sample *sample);

#endif
