/* Bins of edge length, and an anchor for the number of edges in each.
 *
 * Chance alone would make most edges long, and that pull would drag each count off its anchor. So
 * the law is also tilted towards short edges, by as much as a logistic model needs to give the
 * counts and the degrees. Bins, anchors and tilt depend on nothing else of the data. */
#ifndef NN_NULL_LENGTHS_H
#define NN_NULL_LENGTHS_H

#include "base/arena.h"
#include "base/job.h"
#include "io/surroundings.h"

typedef struct nn_length_bins {
    nn_place *places;
    size_t count;
    double bounds[NULLNET_MAX_LENGTH_BINS]; /* the greatest squared length of each; infinite from
                                               the last on */
    /* A graph's weight is exp(-(edges - target)^2 / 2), for each bin. */
    double targets[NULLNET_MAX_LENGTH_BINS];
    uint32_t near_count, *nearest; /* so many for each node, from the nearest */
    nn_arena arena;
} nn_length_bins;

/* The bins have their `places`, and free their arena even on failure. Also sets all of `shown` but
 * what is `drawn`. O(n^2). */
nullnet_status nn_anchor_lengths(nn_length_bins *bins, const nullnet_edge_list *data,
                                 nullnet_random *random, nullnet_job *job, nullnet_lengths *shown,
                                 nullnet_error *error);

static inline double nn_squared_length(const nn_place *places, uint32_t u, uint32_t v) {
    double sum = 0;
    for (int axis = 0; axis < NN_AXES; axis++)
        sum +=
            (places[u].at[axis] - places[v].at[axis]) * (places[u].at[axis] - places[v].at[axis]);
    return sum;
}

static inline size_t nn_bin_of(const nn_length_bins *bins, uint32_t u, uint32_t v) {
    double squared = nn_squared_length(bins->places, u, v);
    size_t bin = 0;
    for (size_t span = NULLNET_MAX_LENGTH_BINS / 2; span > 0; span /= 2)
        bin += span & -(size_t)(bins->bounds[bin + span - 1] < squared);
    return bin;
}

/* Adds those edges to the counts of their bins. */
void nn_count_lengths(const nn_length_bins *bins, const nullnet_edge *edges, size_t count,
                      double *counts);

#endif
