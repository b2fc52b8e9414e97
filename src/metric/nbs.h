/* The network-based statistic (Zalesky et al. 2010): the components of the pairs whose t, between
 * two groups of networks, is beyond a threshold. */
#ifndef NN_METRIC_NBS_H
#define NN_METRIC_NBS_H

#include "base/kernel.h"
#include "io/cohort.h"

/* Pairs are summed this many at a time. */
constexpr size_t NN_NBS_BLOCK = 64;

/* Each pair's values are scaled so that |t| is beyond the threshold just where their sum over one
 * group is beyond `limit`; or if paired, the sum of their differences. Starts as all zeros. */
typedef struct nn_nbs {
    const nullnet_edge_list *pairs;
    const nn_grouping *grouping;
    size_t rows;   /* networks, or subjects */
    float *values; /* by block of pairs, then by row */
    float limit;
} nn_nbs;

/* Free `values` even on failure. */
nullnet_status nn_nbs_create(nn_nbs *nbs, const nn_cohort *cohort, double threshold,
                             nullnet_job *job, nullnet_error *error);

typedef struct nn_nbs_term {
    uint32_t row;
    float sign;
} nn_nbs_term;

/* A pair that is beyond the limit, with its sum. */
typedef struct nn_nbs_pair {
    uint32_t index;
    float sum;
} nn_nbs_pair;

/* Lists those in order, and returns their number. `found` has room for all. */
typedef size_t nn_nbs_sum_fn(const nn_nbs *nbs, const nn_nbs_term *terms, size_t count,
                             nn_nbs_pair *found);
NN_DECLARE_KERNEL(nn_nbs_sum_fn, nn_nbs_sum);

/* For one arrangement of the groups. It lasts until the scratch is used again. */
typedef struct nn_nbs_components {
    const nn_nbs_pair *pairs;
    size_t count;
    uint32_t *parents;     /* as for nn_root_of */
    const uint32_t *edges; /* of the component that has each node as its root */
    uint32_t largest;
} nn_nbs_components;

/* False if memory ran out. */
bool nn_nbs_find(const nn_nbs *nbs, const bool *is_second, nullnet_cpu cpu, nn_scratch *scratch,
                 nn_nbs_components *found);

/* The t of the first group less the second, from a pair's sum. */
double nn_nbs_t(const nn_nbs *nbs, float sum);

#endif
