/* What is kept of each pair's samples: 40 bytes, in arrays that one pass updates. Values are
 * compared as floats, which hold any count exactly, and can only add ties to other weights. */
#ifndef NN_SIGNIFICANCE_PAIR_TALLIES_H
#define NN_SIGNIFICANCE_PAIR_TALLIES_H

#include "base/arena.h"
#include "base/kernel.h"
#include "significance/running.h"

/* Pooled scores are counted in bins of a 32nd, from -64 to 64. */
constexpr int NN_BINS_A_UNIT = 32;
constexpr int NN_POOL_BINS = 128 * NN_BINS_A_UNIT;

static inline size_t nn_bin_of(float score) {
    float place = score * NN_BINS_A_UNIT + (float)NN_POOL_BINS / 2;
    return place > 0 ? (size_t)(int)(place < NN_POOL_BINS - 1 ? place : NN_POOL_BINS - 1) : 0;
}

/* One metric's pairs. */
typedef struct nn_pair_family {
    const nullnet_metric *metric;
    nullnet_edge_list shape;
    size_t first, count;
} nn_pair_family;

/* A run's pairs. */
typedef struct nn_pair_list {
    const char **names;      /* of the nodes */
    nullnet_edge_list graph; /* its shape */
    nn_pair_family *families;
    size_t family_count, count;
} nn_pair_list;

/* A pair's score is (value - centre) * factor, as in scores.h. */
typedef struct nn_pair_scales {
    float *centres, *factors;
    bool is_absolute;
} nn_pair_scales;

/* Starts as all zeros. */
typedef struct nn_pair_tallies {
    const nn_pair_list *list;
    double *observed;
    uint32_t *high, *low, *large; /* samples that are as extreme, in each tail */
    double *sums, *squares;       /* of differences from the observed value */
    float *scores;                /* the data's */

    /* For each family, one of these: every sample's largest score and then every smallest, with
     * room for that many; or how many scores of all samples are in each bin. */
    double *extremes, *pool;
    size_t room;
    double *discoveries; /* like the pool: the false discovery rate at which each bin is found */
    nn_arena arena;
} nn_pair_tallies;

/* False if memory ran out. */
bool nn_pair_tallies_create(nn_pair_tallies *tallies, const nn_pair_list *list, size_t room,
                            bool pools);

static inline double *nn_pair_extremes(const nn_pair_tallies *tallies, size_t family,
                                       bool smallest) {
    return tallies->extremes + (2 * family + smallest) * tallies->room;
}

/* Counts sample number `position`. `scales` is NULL in a pilot. */
typedef void nn_tally_pairs_fn(nn_pair_tallies *tallies, const float *values, size_t position,
                               bool is_near_data, const nn_pair_scales *scales);
NN_DECLARE_KERNEL(nn_tally_pairs_fn, nn_tally_pairs);

/* Adds the `more_count` samples that follow the first `count`. */
void nn_pair_tallies_join(nn_pair_tallies *tallies, size_t count, const nn_pair_tallies *more,
                          size_t more_count);

/* As a row's own totals, after that many samples, of which `summed` were not near the data. */
nn_running nn_running_of_pair(const nn_pair_tallies *tallies, size_t pair, size_t samples,
                              size_t summed);

/* From a pilot of that many samples, whose observed values are 0. */
void nn_set_pair_scales(nn_pair_scales *scales, const nn_pair_tallies *pilot, size_t samples);

static inline float nn_pair_score(const nn_pair_scales *scales, size_t pair, float value) {
    return ((scales->is_absolute ? __builtin_fabsf(value) : value) - scales->centres[pair]) *
           scales->factors[pair];
}

#endif
