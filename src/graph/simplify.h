/* Turning a list of edges into a simple graph's sorted list. */
#ifndef NN_GRAPH_SIMPLIFY_H
#define NN_GRAPH_SIMPLIFY_H

#include <nullnet/graph.h>

/* Drops loops, sorts, and merges repeats as nullnet_graph_create describes, adding to the graph's
 * tallies of each and to its surplus. Linear time. */
nullnet_status nn_simplify(nullnet_graph *graph, nullnet_error *error);

#endif
