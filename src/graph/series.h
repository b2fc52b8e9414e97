/* A series for each node, whose correlations are a graph's weights. */
#ifndef NN_GRAPH_SERIES_H
#define NN_GRAPH_SERIES_H

#include <nullnet/graph.h>

#include "graph/matrices.h"

typedef struct nn_node_series {
    nn_real_matrix
        rows; /* each with a mean of 0 and a length of 1; its values are NULL if there is none */
    size_t length;
} nn_node_series;

typedef struct nn_correlation_space {
    nn_scratch edges, weights, products;
} nn_correlation_space;

/* Points the graph's edges and weights into `space`, in order; 0 is no edge. O(n^2 length). False
 * if memory ran out. */
bool nn_correlate(nn_real_matrix rows, nullnet_cpu cpu, nn_correlation_space *space,
                  nullnet_edge_list *graph);

#endif
