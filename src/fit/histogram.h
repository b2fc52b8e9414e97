/* A network histogram: blocks of nearly equal size, and the search for the assignment of nodes that
 * has the greatest profile likelihood (Olhede and Wolfe 2014). */
#ifndef NN_FIT_HISTOGRAM_H
#define NN_FIT_HISTOGRAM_H

#include "fit/network.h"

/* Over all nodes of the network, isolated ones too. */
typedef struct nn_histogram {
    nn_network *network;
    size_t nodes, k;
    uint32_t *order; /* the nodes, block by block */
    uint32_t *labels;
    double *ends;  /* of edges, between each two blocks; those within one count twice */
    double *terms; /* of the likelihood, for each two blocks */
    double *sizes;
    double *counts; /* room for four rows */
    nn_arena arena;
} nn_histogram;

/* Free its arena even if this returns false, for lack of memory. */
bool nn_histogram_create(nn_histogram *histogram, nn_network *network, size_t k);

/* Where that block begins in the order. */
static inline size_t nn_block_start(const nn_histogram *histogram, size_t block) {
    return block * histogram->nodes / histogram->k;
}

/* Ordered pairs of different nodes. */
double nn_histogram_pairs(const nn_histogram *histogram, size_t a, size_t b);

/* Sets the rest from the order, and returns the log-likelihood. */
double nn_histogram_count(nn_histogram *histogram);

/* Exchanges the nodes at two places of the order, in different blocks, if that gains more than
 * `least`. Returns the gain either way. O(k) plus their degrees. */
double nn_histogram_exchange(nn_histogram *histogram, size_t first, size_t second, double least);

/* Each improves on the histogram as it is. */
nullnet_status nn_search_by_exchanges(nn_histogram *histogram);
nullnet_status nn_search_exhaustively(nn_histogram *histogram);

/* Gives narrow peaks blocks of their own, if leaving them out would lose more than that share of
 * what blocks explain. After this, only `labels` and `k` hold. */
nullnet_status nn_cut_out_peaks(nn_histogram *histogram, double tolerated_loss);

/* The most blocks of a histogram of that many nodes. It keeps a score for each node in each. */
static inline uint32_t nn_most_histogram_blocks(uint32_t nodes) {
    return NN_MIN(NN_MIN(nodes / 2, (1U << 28) / nodes), NULLNET_MAX_GRAPHON_BLOCKS);
}

/* About how many assignments the exhaustive search tries. */
double nn_count_assignments(size_t nodes, size_t k);

#endif
