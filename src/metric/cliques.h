/* The triangles on each edge, and the cliques of four nodes. */
#ifndef NN_METRIC_CLIQUES_H
#define NN_METRIC_CLIQUES_H

#include "graph/ranked.h"

typedef struct nn_clique_counter {
    const nn_ranked *ranked;
    uint32_t *on_edges; /* zeros, one a place; an edge is counted among its lower end's places */
    uint64_t *rows;     /* room for a square of `most_higher` bits a side, in whole words a row */
    uint32_t *spare;    /* two entries a node */
    uint64_t cliques;
} nn_clique_counter;

typedef void nn_count_cliques_fn(nn_clique_counter *counter);
NN_DECLARE_KERNEL(nn_count_cliques_fn, nn_count_cliques);

#endif
