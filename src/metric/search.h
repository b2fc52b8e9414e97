/* Breadth-first search from many sources at once, and the space that it needs. */
#ifndef NN_METRIC_SEARCH_H
#define NN_METRIC_SEARCH_H

#include <nullnet/metric.h>

#include "base/job.h"
#include "base/kernel.h"
#include "metric/forest.h"

constexpr int NN_BATCH_SOURCES = 512;
constexpr int NN_LANE_SOURCES = 32;
constexpr int NN_BATCH_LANES = NN_BATCH_SOURCES / NN_LANE_SOURCES;

/* Over pairs that a path joins: how many, and the sums of d and of 1/d. */
typedef struct nn_pair_sums {
    double joined, distance, closeness;
} nn_pair_sums;

typedef struct nn_search_space {
    nn_scratch rows, lists, levels, pairs;
} nn_search_space;

typedef struct nn_distance_space {
    nn_scratch forest, numbers, neighbours, lanes, closeness, sums;
    nn_search_space search;
} nn_distance_space;

/* Sources that stand for alike sets of nodes: `weight` times a tree's, and `delay` deeper. */
typedef struct nn_lane {
    uint32_t first, count; /* among the search's sources */
    nn_tree_shape shape;
    uint32_t delay, weight;
} nn_lane;

/* One batch of sources within whole components, whose nodes are `first` up to `end`. The arrays are
 * indexed by node. */
typedef struct nn_search {
    nullnet_adjacency successors, predecessors;
    const nn_tree_shape *shapes; /* quickest if equal ones are the same, and together */
    const uint32_t *counts;      /* of the shapes */
    uint32_t tallest;            /* of their lengths, among these nodes */
    uint32_t first, end;
    const uint32_t *along; /* NULL, or if the graph is long and thin, its nodes from end to end */
    const uint32_t *sources;
    const nn_lane *lanes;
    size_t lane_count;
    void *rows;       /* room for two sets of NN_BATCH_SOURCES bits a node */
    uint32_t *lists;  /* room for NN_SEARCH_LISTS entries a node, and one more */
    uint64_t *levels; /* room for NN_BATCH_LANES entries for each distance, and two more */
    uint32_t nodes;
    nn_pair_sums
        *sums; /* NULL, or if there are no trees, each node gains its pairs with the sources */
} nn_search;

constexpr int NN_SEARCH_LISTS = 5;

/* Adds to pairs[d], for each distance d, the pairs that are in two trees. Returns a d past the
 * last.
 */
typedef size_t nn_search_batch_fn(const nn_search *search, uint64_t *pairs);
NN_DECLARE_KERNEL(nn_search_batch_fn, nn_search_batch);

/* Fills a search's `levels` by sweeping `along` it, and returns how many. Returns 0 if its paths
 * wind too much. */
size_t NN_KERNEL(nn_sweep_batch)(const nn_search *search);

#endif
