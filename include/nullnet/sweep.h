/* Experiments on random graphs: metrics of a generator's graphs as one parameter varies. */
#ifndef NULLNET_SWEEP_H
#define NULLNET_SWEEP_H

#include <nullnet/generate.h>
#include <nullnet/metric.h>

#define NULLNET_MAX_SWEEP_VALUES 10000
#define NULLNET_SWEEP_SAMPLES 200

/* Start with `model` from nullnet_model_named, and the rest as zeros. */
typedef struct nullnet_sweep_options {
    nullnet_model model;
    /* One of the model's numbers, such as "nodes"; for `gnp` also "c", which sets p to
     * (ln n + c)/n; or NAME, where the formula or distribution holds {NAME}. */
    const char *parameter;
    const double *values;
    size_t value_count;
    double c;                       /* of `gnp`, while something else varies... */
    bool has_c;                     /* ...if this is set */
    nullnet_metric_options metrics; /* by default, those that the model has theory for */
    size_t samples;                 /* graphs at each value; 0 for NULLNET_SWEEP_SAMPLES */
} nullnet_sweep_options;

/* One metric at one value. What is undefined or not known is NaN. */
typedef struct nullnet_point {
    double value;
    char *metric;
    size_t samples; /* graphs in which the metric is defined */
    double mean, sd;
    double error;                       /* the standard error of the mean */
    double interval_low, interval_high; /* the central 95% of the graphs */
    double theory;                      /* the exact expectation */
    double lower_bound, upper_bound;    /* on the expectation */
    double limit;                       /* as the number of nodes grows */
    bool estimate;                      /* distances come from a sample of nodes */
    double signal; /* of a block model; its blocks can be found where this is above 1 */
} nullnet_point;

/* Read-only. */
typedef struct nullnet_sweep_result {
    char *model, *parameter;
    size_t samples;
    uint64_t seed;
    bool partial;             /* the run was cancelled */
    bool uses_rules_of_thumb; /* in place of a null model, as for sigma */
    size_t count;
    nullnet_point *points; /* value by value */
} nullnet_sweep_result;

/* The numbers at a value depend on the model, that value and the seed alone. A cancelled run gives
 * a `partial` result, if it has any. Free the result with nullnet_sweep_free. */
NULLNET_API nullnet_status nullnet_sweep(const nullnet_sweep_options *options,
                                         const nullnet_run_options *run,
                                         nullnet_sweep_result **result, nullnet_error *error);

NULLNET_API void nullnet_sweep_free(nullnet_sweep_result *result);

#endif
