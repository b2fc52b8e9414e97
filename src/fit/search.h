/* The search for a block model's labels. */
#ifndef NN_FIT_SEARCH_H
#define NN_FIT_SEARCH_H

#include "fit/spectrum.h"
#include "fit/sweeps.h"

typedef struct nn_search {
    nn_network *network;
    bool corrected;
    bool spectral_only; /* the labels are those of k-means */
    size_t given;       /* the number of blocks, or 0 */
    size_t most;        /* that it may have */
    nn_spectrum spectrum;
    nn_partition trial, best;
    double one_block_length;
    double evidence; /* for the best, as in a fit */
    nn_scratch points;
} nn_search;

/* The leading coordinates of each node, in `points`; their values are NULL if memory ran out. */
nn_tall nn_embed(nn_search *search, const nn_spectrum *spectrum, size_t dimensions, bool on_sphere);

/* Sets the trial to `k` clusters of the points, with no length or confidence. */
nullnet_status nn_cluster(nn_search *search, nn_tall points, size_t k, size_t starts);

/* Sets the spectrum, and the best partition that mean-field refinement finds. */
nullnet_status nn_search_for_blocks(nn_search *search, const char *method);

/* Lets belief propagation rate the best's labels, improve on them, or find blocks that were too
 * faint for them. Sets the evidence. */
nullnet_status nn_search_for_faint_blocks(nn_search *search);

/* Finishes the length of its description, in which no pair is linked twice. If that is NaN, the
 * labels are taken as sure. */
nullnet_status nn_measure_partition(nn_search *search, nn_partition *partition);

/* The trial becomes the best, whose room the next trial takes. */
static inline void nn_keep_trial(nn_search *search) {
    nn_partition beaten = search->best;
    search->best = search->trial;
    search->trial = beaten;
}

#endif
