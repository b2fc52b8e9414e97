/* Very small p by conditional splitting. docs/methods.md says why it is valid.
 *
 * A ladder of rising levels is built without the data. At each rung, walks of a chain that is kept
 * above that level count how often they are above the next, and p is the product of those shares.
 * One walk at each rung is the data's own, found by walking it down the ladder. */
#ifndef NN_SIGNIFICANCE_SPLITTING_H
#define NN_SIGNIFICANCE_SPLITTING_H

#include "base/job.h"
#include "base/random.h"
#include "null/step.h"

/* A statistic whose upper tail is wanted, and the null that it is drawn from. */
typedef struct nn_splitting {
    double observed, least_p;
    const char *purpose; /* of its random streams */
    nullnet_job *job;

    const void *shared;
    size_t worker_size; /* each thread has a zeroed one */
    /* Takes the step, and sets the statistic there; NaN counts as the lowest. */
    nullnet_status (*move)(const void *shared, void *worker, nn_null_step step,
                           nullnet_random *random, double *value, nullnet_error *error);
    void (*finish)(const void *shared, void *worker);
} nn_splitting;

typedef struct nn_small_p {
    double p, error;
    bool is_bound; /* only the data's own walk got as far as the data */
} nn_small_p;

nullnet_status nn_split(const nn_splitting *splitting, nn_small_p *result, nullnet_error *error);

#endif
