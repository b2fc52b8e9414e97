/* Breadth-first search from many sources at once, and the space that it needs. */
#ifndef NN_METRIC_SEARCH_H
#define NN_METRIC_SEARCH_H

#include <nullnet/metric.h>

#include "base/job.h"
#include "base/kernel.h"
#include "base/memory.h"

enum {
    NN_BATCH_SOURCES = 512
};

/* Over pairs that a path joins: how many, and the sums of d and of 1/d. */
typedef struct nn_pair_sums {
    double joined, distance, closeness;
} nn_pair_sums;

typedef struct nn_search_space {
    nn_scratch rows, lists, pairs;
} nn_search_space;

typedef struct nn_distance_space {
    nn_scratch numbers, neighbours, closeness, sums;
    nn_search_space search;
} nn_distance_space;

/* One batch of sources within one component, whose nodes are `first` up to `end`. The arrays are
 * indexed by node. */
typedef struct nn_search {
    nullnet_adjacency successors, predecessors;
    uint32_t first, end;
    const uint32_t *sources;
    uint32_t source_count;
    void *rows;      /* room for two sets of NN_BATCH_SOURCES bits a node */
    uint32_t *lists; /* room for NN_SEARCH_LISTS entries a node, and one more */
    uint32_t nodes;
    nn_pair_sums *sums; /* NULL, or each node gains its pairs with the sources */
} nn_search;

enum {
    NN_SEARCH_LISTS = 5
};

/* Adds to pairs[d] for each distance d. */
typedef void nn_search_batch_fn(const nn_search *search, uint64_t *pairs);
NN_DECLARE_KERNEL(nn_search_batch_fn, nn_search_batch);

#endif
