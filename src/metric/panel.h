/* The metrics of one run, applied to the data and to each sample alike. */
#ifndef NN_METRIC_PANEL_H
#define NN_METRIC_PANEL_H

#include <string.h>

#include "metric/pairs.h"
#include "metric/workspace.h"

/* Beside NULLNET_NEED_WEIGHTS and NULLNET_NEED_LABELS: metrics that need neither. */
constexpr int NN_PLAIN_METRICS = 1 << 16;
constexpr int NN_NEEDS_OF_SOURCES = NULLNET_NEED_DISTANCES | NULLNET_NEED_SOURCES;

/* The default metrics of weights that link every pair. */
#define NN_METRICS_OF_CORRELATIONS "weighted-clustering weighted-modularity"

/* One call of one metric. */
typedef struct nn_panel_entry {
    const nullnet_metric *metric;
    unsigned needs;
    bool reads_weights;
    char *pattern; /* its name, or NULL */
    nn_formula formula;
    size_t first_value, width;
    nullnet_edge_list pairs; /* their shape, for a metric of pairs */
    size_t first_pair;       /* among those of all entries */
} nn_panel_entry;

/* Where a value that is kept lies among those that are computed. */
typedef struct nn_kept_value {
    size_t entry, part; /* a node's part is its number in the whole network */
    size_t level;
} nn_kept_value;

typedef struct nn_panel {
    /* Set by the caller. */
    const nullnet_graph *graph;
    const nullnet_metric_options *options;
    unsigned default_needs;    /* which kinds of default metric to take */
    const char *default_names; /* or the default metrics themselves, with spaces between */
    bool for_test;             /* there will be samples, which must be affordable too */
    nullnet_job *job;
    const struct nn_cohort *cohort; /* NULL, or the networks whose union is the graph */

    nn_panel_entry *entries;
    size_t count, capacity;
    size_t computed; /* values in all */
    size_t width;    /* those that are kept */
    nn_kept_value *kept;
    unsigned needs;
    bool only_estimates; /* other values are 0 */

    /* By node of the whole network, since each sample may have other nodes. */
    uint32_t *labels;
    double *numbers;
    uint32_t sources;       /* or 0 for all */
    uint32_t *source_order; /* a graph's sources are the first of these that it has */
    nn_sets sets;
    nn_against against;
    struct nn_contrast *contrast; /* of a cohort */

    /* With sets, which are often all that varies: the data's own layout, made once. */
    nn_ranked ranked;
    uint32_t *ranked_memory, *places;

    /* If not 0, the pairs are too many to name. Each entry has one value, which stands for its own.
     */
    size_t pair_count;
} nn_panel;

/* Chooses the metrics and sources, and names the values in `*measurement` without computing them.
 * Free the panel and the measurement even on failure. */
nullnet_status nn_panel_create(nn_panel *panel, nullnet_measurement **out, nullnet_error *error);
void nn_panel_free(nn_panel *panel);

/* The parts of nn_panel_create that find the entries, and name their values. */
nullnet_status nn_panel_choose(nn_panel *panel, nullnet_error *error);
nullnet_status nn_name_values(nn_panel *panel, nullnet_measurement *measurement,
                              nullnet_error *error);

/* Gives the value copies of its name and of any node, set and other, in one block. False if memory
 * ran out. */
bool nn_own_names(nullnet_value *value);

/* For each node of the whole network, its number in the sample, or NN_ABSENT. */
void nn_find_places(const nn_panel *panel, const nullnet_sample *sample, uint32_t *places);

/* Draw number `index` of the order of sources, which the caller frees; NULL if memory ran out. */
uint32_t *nn_draw_source_order(const nn_panel *panel, size_t index);

/* Where an evaluation goes: `width` values, with NaN for one that is undefined, and unless that is
 * NULL, the grain of each, or 0. */
typedef struct nn_values {
    double *values, *grains;
    size_t level; /* of the sample; the values of other levels are left alone */
    /* Either may take the panel's `pair_count` values. */
    double *pairs;
    float *rounded_pairs;
    /* NULL, or the one value to compute, which then comes first. Of an entry of pairs, its part is
     * the pair. */
    const nn_kept_value *only;
} nn_values;

/* The sample is simple; `is_data` if it is the network itself. */
nullnet_status nn_panel_evaluate(const nn_panel *panel, const nullnet_sample *sample, bool is_data,
                                 nn_panel_space *space, nn_values out, nullnet_error *error);

/* The same for the network itself, at every level, with or without its weights. */
nullnet_status nn_panel_evaluate_data(const nn_panel *panel, bool with_weights, nn_values out,
                                      nullnet_error *error);

/* Fills in the measurement that nn_panel_create named. */
nullnet_status nn_panel_measure(const nn_panel *panel, bool with_weights,
                                nullnet_measurement *measurement, nullnet_error *error);

/* How many times the data is measured, to see how an estimate varies with its sources. */
static inline size_t nn_source_draws(const nn_panel *panel) {
    return panel->for_test ? 8 : 4;
}

bool nn_metric_is_built_in(const nullnet_metric *metric);

/* Of a value that has its names and its metric. */
static inline nullnet_domain nn_domain_of(const nullnet_value *value) {
    return value->set                                      ? NULLNET_DOMAIN_SET
           : value->other                                  ? NULLNET_DOMAIN_PAIR
           : value->node                                   ? NULLNET_DOMAIN_NODE
           : strcmp(value->name, value->metric->name) != 0 ? NULLNET_DOMAIN_PART
                                                           : NULLNET_DOMAIN_GRAPH;
}

static inline bool nn_is_relative(const nullnet_value *value) {
    return value->metric->relate && !value->is_contrast;
}

/* Such a row was not asked for by itself, so if it never varies it is no test. */
static inline bool nn_is_part(const nullnet_value *value) {
    return value->domain >= NULLNET_DOMAIN_NODE ||
           (value->domain == NULLNET_DOMAIN_PART && !(value->metric->needs & NULLNET_NEED_PATTERN));
}

/* For a row that is one cut of a curve, its setting, such as "density=0.1"; otherwise NULL. */
const char *nn_cut_of(const nullnet_value *value);

static inline bool nn_has_set_rows(const nullnet_measurement *measurement) {
    return measurement->has_sets;
}

/* With its helpers. */
static inline size_t nn_width_of(const nullnet_measurement *measurement) {
    return measurement->count + measurement->helper_count;
}

/* How many values, from number `first` on, are of one metric. */
size_t nn_count_parts(const nullnet_measurement *observed, size_t first);

#endif
