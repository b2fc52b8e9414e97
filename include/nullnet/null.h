/* Null models: laws over graphs that resemble the data in a stated way. The built-in ones and your
 * own enter through the same struct. docs/null-models.md gives each built-in law and its cost. */
#ifndef NULLNET_NULL_H
#define NULLNET_NULL_H

#include <nullnet/graph.h>
#include <nullnet/option.h>
#include <nullnet/random.h>
#include <nullnet/table.h>

#define NULLNET_MAX_SAMPLES 100000000
#define NULLNET_MAX_STEPS_PER_EDGE 1e9
#define NULLNET_MAX_VARIANTS 16
#define NULLNET_MAX_SPECTRUM_NODES 4096
#define NULLNET_MAX_SPACE_NODES 32768
#define NULLNET_MAX_EVENTS 67108864 /* in a table of counts that a chain moves */

/* Each is the path of a file, or else what it would hold. */
typedef struct nullnet_coordinates {
    const char *path;
    const nullnet_table *table;
} nullnet_coordinates;

typedef struct nullnet_forbidden {
    const char *path;
    const nullnet_graph *graph; /* whose edges are the pairs; nodes are matched by name */
} nullnet_forbidden;

/* All zeros gives the defaults. */
typedef struct nullnet_null_options {
    const char *sampler;   /* for the listed nulls that have one of that name */
    double steps_per_edge; /* a chain's attempts per edge in each run; 0 to choose */
    /* For `configuration`. */
    bool no_loops, no_repeats;
    bool vertex_labelled; /* every multigraph is equally likely, not every pairing of stubs */
    /* For `blocks` and `graphon`: the number of blocks, or 0 to find it. Without that, `blocks`
     * takes them from the attribute, if one is named or came in a table of its own. */
    uint32_t k;
    const char *attribute;
    nullnet_coordinates coordinates; /* for `space` */
    nullnet_forbidden forbid;        /* for `degree`, `gnm`, `margins` and `margins-fill` */
} nullnet_null_options;

/* How a chain's samples hang together. Samples 0 up to `before` lie on the way from the data to the
 * hub, and the next `after` beyond the data: those are the data's own arm. The rest come in arms of
 * `length`, which are independent given the hub. */
typedef struct nullnet_arms {
    uint32_t length; /* 0 if there is no chain */
    uint32_t before, after;
} nullnet_arms;

typedef struct nullnet_null_request {
    const nullnet_edge_list *graph; /* to randomise, with its degrees; outlives the plan */
    nullnet_null_options options;
    bool for_test; /* rather than for the samples' own sake */
    void *data;    /* the null model's own `data` */
    nullnet_job *job;
    const nullnet_graph *network;          /* the same, with its names and attributes */
    nullnet_arms arms;                     /* for the built-in chains */
    const struct nullnet_company *company; /* for `matched`, `relabel` and `groups`; or NULL */
} nullnet_null_request;

/* What is known about a chain's run length. The p-values are valid in every case; a run that is too
 * short costs power, and leaves the null mean, sd and z too close to the data. */
typedef enum nullnet_mixing {
    NULLNET_MIXING_NONE = 0,  /* not a chain */
    NULLNET_MIXING_CHOSEN,    /* chosen by trial runs */
    NULLNET_MIXING_UNSETTLED, /* chosen, but the longest trial runs had not settled */
    NULLNET_MIXING_STUCK,     /* no move of any trial run succeeded */
    NULLNET_MIXING_GIVEN,     /* given, and trial runs found no fault with it */
    NULLNET_MIXING_TOO_SHORT  /* given, and too short */
} nullnet_mixing;

/* "none", "chosen", "unsettled", "stuck", "given" or "too short"; NULL past the last. Static
 * storage. */
NULLNET_API const char *nullnet_mixing_name(nullnet_mixing mixing);

#define NULLNET_TRIAL_POINTS 17

/* Two gauges of a chain's last trial runs, as means over the runs at evenly spaced points from the
 * start; NaN where they were not read. */
typedef struct nullnet_trial {
    double steps_per_edge;                   /* at the last point; 0 if there was no trial */
    double edges_kept[NULLNET_TRIAL_POINTS]; /* the share of the starting edges that are present */
    double degree_product[NULLNET_TRIAL_POINTS]; /* its mean over the edges */
} nullnet_trial;

#define NULLNET_MAX_LENGTH_BINS 64

/* How many edges are in each bin of length, under the null `space`. */
typedef struct nullnet_lengths {
    uint32_t count;
    double longest[NULLNET_MAX_LENGTH_BINS]; /* where each bin ends */
    double observed[NULLNET_MAX_LENGTH_BINS];
    double drawn[NULLNET_MAX_LENGTH_BINS];      /* in one graph of the null */
    double by_degrees[NULLNET_MAX_LENGTH_BINS]; /* as the degrees alone would have it */
} nullnet_lengths;

/* What a null model learned about the graph. Starts as all zeros. */
typedef struct nullnet_null_facts {
    bool single_graph; /* the null holds the data alone, so `draw` is never called */
    nullnet_mixing mixing;
    double steps_per_edge;
    nullnet_trial trial;
    /* For a test: samples 0 up to this number are every graph of a uniform null, once each. */
    size_t enumerated;
    /* Samples carry importance weights; this is the logarithm of the one that the data would. */
    bool importance_weighted;
    double data_log_weight;
    bool multigraphs;           /* samples may have loops or repeats, which metrics do not see */
    bool approximate_strengths; /* samples carry a strength_error */
    uint32_t blocks;            /* of a block model */
    bool blocks_were_fitted;    /* to the data, rather than given */
    /* For a test: if above 1, the null is that many laws, any of which may be the true one. Each
     * gets every sample, and each tail reports its largest p. */
    uint32_t variants;
    uint32_t most_blocks; /* in any variant, where `blocks` is the fewest */
    /* Of a chain. `steps_per_edge` lead from the hub to an arm, whose samples are this far apart.
     */
    nullnet_arms arms;
    double gap_per_edge;
    nullnet_lengths lengths;
    bool takes_steps; /* it can move a sample a little, as splitting needs */
} nullnet_null_facts;

/* The parts of a network that a null model needs, keeps or randomises. */
typedef enum nullnet_null_uses {
    NULLNET_USES_WEIGHTS = 1,
    NULLNET_USES_ATTRIBUTES = 2,
    NULLNET_USES_EDGES = 4,
    NULLNET_USES_SETS = 8,
    NULLNET_USES_NAMES = 16, /* which match the nodes with a second network's */
    NULLNET_USES_GROUPS = 32
} nullnet_null_uses;

/* Which graph a null model randomises, if the data were derived by a projection, a threshold, a
 * density or taking the giant component. The library takes each sample through the steps that
 * remain. */
typedef enum nullnet_start {
    NULLNET_START_BEFORE_GIANT = 0,
    NULLNET_START_WHOLE,
    NULLNET_START_DERIVED, /* for a null that keeps the giant component as it is */
    /* For a null that keeps the edges and weights. Every other starts before a projection. */
    NULLNET_START_MEASURED
} nullnet_start;

/* The library allocates a zeroed plan for each run and a zeroed worker for each thread. It calls
 * `release_plan` and `release_worker` even after a failure. Only `draw` is required. */
typedef struct nullnet_null {
    const char *name;
    const char *sampler;     /* NULL if the null has no choice of them */
    const char *holds_fixed; /* one line, for people */
    unsigned kinds;          /* the nullnet_kind flags that it accepts */
    unsigned uses;           /* what the data must have, as nullnet_null_uses flags */

    size_t plan_size;
    nullnet_status (*prepare)(const nullnet_null_request *request, void *plan,
                              nullnet_null_facts *facts, nullnet_error *error);
    void (*release_plan)(void *plan);

    size_t worker_size;
    /* Called from several threads at once. The sample starts as zeros, but for its index and
     * variant. It must depend on the plan, those two and `random` alone, and its arrays must last
     * until this worker's next call. */
    nullnet_status (*draw)(const void *plan, void *worker, nullnet_random *random,
                           nullnet_sample *sample, nullnet_error *error);
    void (*release_worker)(const void *plan, void *worker);

    void *data;

    /* The rest is optional. */
    nullnet_start start;
    /* Weights, if samples have them whenever the data does; 0 keeps them if it uses anything. */
    unsigned keeps;
    /* What varies among samples, and so chooses the default metrics; 0 for what it uses, or else
     * the edges. */
    unsigned randomises;
    /* Of a built-in null: the fields of nullnet_null_options that are its own. Ends with NULL. */
    const nullnet_option *const *options;
    /* Raise it when a seed comes to give other samples, so that older runs are not continued. */
    unsigned revision;
    /* Another null whose functions serve for this request; or NULL. */
    const struct nullnet_null *(*stand_in)(const nullnet_null_request *request);
    /* The default metrics of a two-mode network, with spaces between, if every null has the same.
     */
    const char *two_mode_metrics;
} nullnet_null;

/* The built-in null models in turn, then NULL. The first is the default, but for a correlation
 * matrix, whose default is `spectrum`; for series, `shift`; with sets, `matched`; and against a
 * second network, `relabel`. Static storage. */
NULLNET_API const nullnet_null *nullnet_null_at(size_t index);

/* The built-in null model of that name; or NULL, with a message that lists the names. */
NULLNET_API const nullnet_null *nullnet_null_find(const char *name, nullnet_error *error);

/* The names of the samplers in turn, then NULL. Static storage. */
NULLNET_API const char *nullnet_sampler_at(size_t index);

#define NULLNET_MAX_DIAGNOSTICS 8

/* The names of the diagnostics in turn, then NULL. Each is a figure on how well a null did its job,
 * as a mean over its samples. Static storage. */
NULLNET_API const char *nullnet_diagnostic_at(size_t index);

/* The graphs of a null model, one at a time. A chain's are independent given its hub. They are
 * those of a test with this seed, unless that draws its samples in arms. */
typedef struct nullnet_samples nullnet_samples;

/* The graph, the null and the options' strings must outlive the samples. `null` may be NULL, for
 * the default. At most `count` will be drawn. Free them with nullnet_samples_free. */
NULLNET_API nullnet_status nullnet_samples_open(const nullnet_graph *graph,
                                                const nullnet_null *null,
                                                const nullnet_null_options *options, size_t count,
                                                const nullnet_run_options *run,
                                                nullnet_samples **samples, nullnet_error *error);
/* Sets the next sample, which lasts until the next call; or NULL after the last. */
NULLNET_API nullnet_status nullnet_samples_next(nullnet_samples *samples,
                                                const nullnet_sample **sample,
                                                nullnet_error *error);
/* The null model that draws them, and what it learned about the graph. */
NULLNET_API const nullnet_null *nullnet_samples_null(const nullnet_samples *samples,
                                                     nullnet_null_facts *facts);
NULLNET_API void nullnet_samples_free(nullnet_samples *samples);

/* Receives each sample, in order, on the calling thread. Any status but NULLNET_OK ends the run. */
typedef nullnet_status nullnet_sample_fn(const nullnet_sample *sample, void *data,
                                         nullnet_error *error);

/* The same in one call. `facts` may be NULL. */
NULLNET_API nullnet_status nullnet_sample_null(const nullnet_graph *graph, const nullnet_null *null,
                                               const nullnet_null_options *options, size_t count,
                                               const nullnet_run_options *run,
                                               nullnet_sample_fn *receive, void *data,
                                               nullnet_null_facts *facts, nullnet_error *error);

#endif
