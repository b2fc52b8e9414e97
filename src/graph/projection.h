/* How many columns each two rows share. The rows of a two-mode graph are its first mode. In any
 * other graph each node is a row, whose columns are its neighbours, or in a digraph its targets. */
#ifndef NN_GRAPH_PROJECTION_H
#define NN_GRAPH_PROJECTION_H

#include <nullnet/graph.h>

#include "base/kernel.h"
#include "base/memory.h"

typedef struct nn_projection_space {
    nn_scratch cells, column_starts, lists, bits, edges, weights;
} nn_projection_space;

/* Replaces the graph by an undirected one on its rows, numbered from 0, with an edge for each two
 * that share any column, and their number as its weight. `transposed` takes a two-mode graph's
 * columns as the rows. False if memory ran out. */
typedef bool nn_project_fn(nullnet_edge_list *graph, bool transposed, nn_projection_space *space);
NN_DECLARE_KERNEL(nn_project_fn, nn_project);

#endif
