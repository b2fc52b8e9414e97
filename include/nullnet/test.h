/* The Monte Carlo test: is a metric of the data higher or lower than a null model makes it? */
#ifndef NULLNET_TEST_H
#define NULLNET_TEST_H

#include <nullnet/metric.h>
#include <nullnet/null.h>

/* With `stop_early`, a tail is decided once this many samples are as extreme as the data. */
#define NULLNET_STOP_EARLY_COUNT 20

typedef enum nullnet_tail {
    NULLNET_TAIL_BOTH = 0, /* twice the smaller of the high and low p, at most 1 */
    NULLNET_TAIL_HIGH,
    NULLNET_TAIL_LOW,
    NULLNET_TAIL_ABS /* compares absolute values, so it presumes a null centred on 0 */
} nullnet_tail;

/* "both", "high", "low" or "abs"; NULL past the last. Static storage. */
NULLNET_API const char *nullnet_tail_name(nullnet_tail tail);

/* How the nodes, sets or pairs of one metric are corrected for their number. */
typedef enum nullnet_correction {
    NULLNET_CORRECT_AUTO = 0, /* the last for sets, and otherwise the next */
    NULLNET_CORRECT_MAX,      /* against each sample's largest z, which bounds any false finding */
    NULLNET_CORRECT_FDR /* Benjamini and Hochberg's, on each row's p; for pairs, on pooled z */
} nullnet_correction;

#define NULLNET_DEFAULT_SAMPLES 999
#define NULLNET_DEFAULT_ALPHA 0.05
#define NULLNET_LEAST_P 1e-100

/* A null's values are not kept if there are more than this, and the rows are nodes or sets, or
 * are many. */
#define NULLNET_MAX_KEPT_VALUES (1 << 22)
#define NULLNET_MANY_ROWS 4096

#define NULLNET_RUN_FORMAT_VERSION 2

typedef struct nullnet_result nullnet_result;

/* Start from nullnet_test_defaults(). */
typedef struct nullnet_test_options {
    const nullnet_null *const *nulls; /* none means the default; a repeat counts once */
    size_t null_count;
    nullnet_metric_options metrics;
    /* From each null; 0 for the default, or as many more as the metrics need to reach alpha. */
    size_t samples;
    nullnet_tail tail;
    double alpha;
    nullnet_null_options sampling;
    bool stop_early; /* by the sequential rule of Besag and Clifford (1991) */

    size_t shard, shard_count; /* draw only that share of the samples, from 1; or both 0 */
    /* A run to continue or extend, of the same graph, seed and options; or NULL. */
    const nullnet_result *resume;
    /* NULL, or where the run is stored as it goes and when it ends. The file is always whole. */
    const char *save;
    const char
        *command; /* NULL, or what repeats the run; reports add the samples, shard and seed */
    bool force;   /* replace whatever is at `save`; see nullnet_result_save */
    nullnet_correction correction;
    double min_p; /* if not 0, a p that the samples leave unsettled is resolved down to this */
} nullnet_test_options;

NULLNET_API nullnet_test_options nullnet_test_defaults(void);

/* Decided by `p_adjusted` against alpha. */
typedef enum nullnet_verdict {
    NULLNET_VERDICT_UNDEFINED = 0, /* there is no p */
    NULLNET_VERDICT_NOT_SIGNIFICANT,
    NULLNET_VERDICT_HIGH,
    NULLNET_VERDICT_LOW,
    NULLNET_VERDICT_LARGE,          /* in absolute value */
    NULLNET_VERDICT_CONSTANT,       /* every sample equals the data */
    NULLNET_VERDICT_TOO_FEW_SAMPLES /* no sample was as extreme, and still p is above alpha */
} nullnet_verdict;

/* One metric against one null. An undefined number is NaN, and `reason` then says why. If the null
 * has variants, each p is their largest, and the samples are of the variant that gave `p`. */
typedef struct nullnet_row {
    const char *metric;
    double observed;
    bool estimate; /* the metric comes from a sample of sources */

    /* One for each sample drawn, in order; NaN where undefined. NULL if they were too many to keep,
     * and there is then no interval either. */
    const double *values;
    size_t samples; /* those that are defined; the statistics below use only these */
    double mean, sd, z;
    double interval_low, interval_high; /* the central 1 - alpha of the samples */

    double p_high, p_low, p_abs; /* (f + 1) / (T + 1), counting ties as extreme */
    double p;                    /* for the chosen tail */
    double p_error;              /* its Monte Carlo standard error */
    double p_holm;               /* corrected across this null's rows */

    nullnet_verdict verdict;
    bool borderline; /* p_adjusted is within two standard errors of alpha */
    const char *reason;

    /* `p_family` is corrected within the row's metric: by the max statistic, or for false
     * discoveries. With the former, `p_adjusted` is also corrected across the metrics, by Holm's
     * method; where every metric is a single number it equals `p_holm`. For sets, the latter gives
     * a `p_adjusted` among the rows of all metrics. */
    double p_family, p_adjusted;
    double ratio;   /* observed over the null mean */
    double profile; /* of a motif: z over the length of its family's vector of z */
    /* Of a value that is relative to the null: its central 1 - alpha against single samples. */
    double observed_low, observed_high;

    bool p_is_bound;       /* no sample was as extreme, so the true p is at most this */
    double observed_error; /* of an estimate */
    bool uses_weights;
    double effective_samples; /* the independent samples that the mean is worth */
    bool p_is_resolved;       /* by splitting, for `min_p` */
} nullnet_row;

typedef struct nullnet_null_result {
    const nullnet_null *null;
    nullnet_null_facts facts;
    size_t samples; /* drawn */
    size_t samples_planned;
    size_t samples_needed; /* the fewest with which a row could reach alpha on its own */
    bool stopped_early;
    double acceptance_rate; /* NaN unless a chain ran */
    double strength_error;  /* the mean over the samples, if they have one */
    /* Of importance samples; otherwise NULL and NaN. If the weights collapsed, no row has a p. */
    double *log_weights;
    double effective_samples;
    bool collapsed;
    nullnet_row *rows;  /* one for each observed value */
    const char *caveat; /* what this null cannot show of these data; or NULL */
    double
        diagnostics[NULLNET_MAX_DIAGNOSTICS]; /* as in nullnet_diagnostic_at; NaN if it has none */
    /* The first samples, in the data's own arm. They count for p, but not for a mean, sd or
     * interval. */
    size_t near_data;
} nullnet_null_result;

/* Read-only. It borrows the structs of the null models and metrics, and owns the rest. */
struct nullnet_result {
    nullnet_origin origin;
    nullnet_test_options options;  /* without `resume` and `save` */
    const char *version;           /* of the library that drew the samples */
    nullnet_measurement *observed; /* also holds the seed */
    bool partial;                  /* the run was cancelled */
    size_t null_count;
    nullnet_null_result *nulls;
    const char *label_caveat; /* for metrics of labels, if those look fitted to the network */
    /* In a test of all pairs, each metric has one row with no value, which stands for its pairs.
     * nullnet_result_pairs makes their rows, and this is their number. */
    size_t pair_count;
};

typedef struct nullnet_rows {
    size_t count;
    nullnet_value *values;
    nullnet_row *rows; /* beside the values */
} nullnet_rows;

/* At most `count` of that null's pairs, from number `first` on. They take about 400 bytes each, and
 * have no `p_holm`. Free them with nullnet_rows_free, before the result. */
NULLNET_API nullnet_status nullnet_result_pairs(const nullnet_result *result, size_t null,
                                                size_t first, size_t count, nullnet_rows **pairs,
                                                nullnet_error *error);
NULLNET_API void nullnet_rows_free(nullnet_rows *rows);

/* The backbone: all the nodes, and the pairs that are significantly high against the first null,
 * weighted by their observed values. The test is of all pairs, by one metric; or of `nbs`, whose
 * backbone is its significant components, weighted by t. */
NULLNET_API nullnet_status nullnet_result_backbone(const nullnet_result *result,
                                                   nullnet_graph **backbone, nullnet_error *error);

/* Runs the test. The numbers depend on the graph, the options and the seed, and not on threads or
 * kernels; a null's numbers do not depend on which other nulls are listed. If the run is cancelled
 * after the data have been measured, it still returns NULLNET_OK, with a `partial` result of the
 * samples so far. If only storing it failed, it returns that failure and, unlike other calls, still
 * sets the result. Free the result with nullnet_result_free. */
NULLNET_API nullnet_status nullnet_test(const nullnet_graph *graph,
                                        const nullnet_test_options *options,
                                        const nullnet_run_options *run, nullnet_result **result,
                                        nullnet_error *error);

/* Networks in two groups. The first group is that of the first network. */
typedef struct nullnet_cohort {
    size_t count;
    const nullnet_graph *const *graphs;
    const char *const *groups;
    const char *const *subjects; /* NULL unless each is of one subject, who has one in each group */
    const char *const *names;    /* for messages and figures */
} nullnet_cohort;

/* As nullnet_test, for how the groups differ. The only null model is `groups`. The result's origin
 * is the union of the networks. */
NULLNET_API nullnet_status nullnet_contrast(const nullnet_cohort *cohort,
                                            const nullnet_test_options *options,
                                            const nullnet_run_options *run, nullnet_result **result,
                                            nullnet_error *error);

/* The run as the text of a saved one, with its samples' values; release it with free().
 * docs/clusters.md describes the format. */
NULLNET_API nullnet_status nullnet_result_format(const nullnet_result *result, char **text,
                                                 nullnet_error *error);

/* Writes that text to a file. Without `force`, it refuses to replace anything but a saved run of
 * the same network and shard that has no more samples. */
NULLNET_API nullnet_status nullnet_result_save(const nullnet_result *result, const char *path,
                                               bool force, nullnet_error *error);

/* From a saved run: its file, or its text. A metric or null model that is not built in keeps its
 * name and values, and has no functions. */
NULLNET_API nullnet_status nullnet_result_read(const char *path, nullnet_result **result,
                                               nullnet_error *error);
NULLNET_API nullnet_status nullnet_result_parse(const char *text, nullnet_result **result,
                                                nullnet_error *error);

/* The tests of several networks in one file. Without `force`, saving refuses to replace anything
 * but runs of those same files that have no more samples. Reading takes a single run too; free each
 * result, and release the list with free(). */
NULLNET_API nullnet_status nullnet_results_save(const nullnet_result *const *results, size_t count,
                                                const char *path, bool force, nullnet_error *error);
NULLNET_API nullnet_status nullnet_results_read(const char *path, nullnet_result ***results,
                                                size_t *count, nullnet_error *error);

/* Joins shards, in any order, into what one run would have given. Refuses runs of another graph,
 * seed or options, overlaps and gaps; `names`, which may be NULL, are for those messages. */
NULLNET_API nullnet_status nullnet_merge(const nullnet_result *const *shards,
                                         const char *const *names, size_t count,
                                         nullnet_result **result, nullnet_error *error);

NULLNET_API void nullnet_result_free(nullnet_result *result);

#endif
