/* The value of a formula on a graph or a graphon. */
#ifndef NN_PATTERN_COUNT_H
#define NN_PATTERN_COUNT_H

#include "pattern/formula.h"
#include "pattern/walk.h"

typedef struct nn_count_space {
    nn_walk_space walk;
    nn_scratch totals, spare;
} nn_count_space;

typedef struct nn_counter {
    const nn_host *host;
    nullnet_job *job;
    nn_count_space *space;
    /* The cost is tried first, a hopeless count is refused, and a long one takes all threads. */
    bool is_alone;
    nullnet_error *error;
} nn_counter;

/* `at_roots`, by rank, is for a rooted formula; otherwise NULL. */
nullnet_status nn_count(const nn_counter *counter, const nn_formula *formula, nn_wide *count,
                        nn_wide *at_roots);

typedef struct nn_estimate {
    double mean, error;
} nn_estimate;

/* Unbiased, for a sampled formula. */
nullnet_status nn_estimate_count(const nn_counter *counter, const nn_formula *formula,
                                 size_t samples, nn_estimate *estimate);

/* Welford's running mean; `error` holds the sum of squares until the estimate is finished. */
static inline void nn_estimate_add(nn_estimate *estimate, size_t index, double value) {
    double step = value - estimate->mean;
    estimate->mean += step / (double)(index + 1);
    estimate->error += step * (value - estimate->mean);
}

static inline void nn_estimate_finish(nn_estimate *estimate, size_t samples) {
    estimate->error = estimate->mean == 0 || samples < 2
                          ? NAN
                          : sqrt(estimate->error / (double)(samples - 1) / (double)samples);
}

/* How many random maps a pattern needs because it is too wide for quadrature; or 0. */
size_t nn_graphon_samples(const nullnet_graphon *graphon, const nn_formula *formula);

/* The homomorphism density of a dense formula: exact for steps, and otherwise by quadrature, or
 * from `samples` random maps if that is not 0. */
nullnet_status nn_graphon_density(const nullnet_graphon *graphon, const nn_formula *formula,
                                  size_t samples, nullnet_job *job, nn_estimate *density,
                                  nullnet_error *error);

#endif
