/* The metrics of one run, applied to the data and to each sample alike. */
#ifndef NN_METRIC_PANEL_H
#define NN_METRIC_PANEL_H

#include "metric/workspace.h"

/* Beside NULLNET_NEED_WEIGHTS and NULLNET_NEED_LABELS: metrics that need neither. */
enum {
    NN_PLAIN_METRICS = 1 << 16
};

/* One call of one metric. */
typedef struct nn_panel_entry {
    const nullnet_metric *metric;
    char *pattern; /* its name, or NULL */
    nn_formula formula;
    size_t first_value, width;
} nn_panel_entry;

typedef struct nn_panel {
    nullnet_job *job;
    nn_panel_entry *entries;
    size_t count, capacity;
    size_t computed; /* values in all */
    size_t width;    /* those that the user asked for */
    size_t *shown;   /* their indices */
    unsigned needs;
    bool per_node;
    bool hides_weights; /* since some samples lack them, and all graphs must be measured alike */
    bool *is_source;    /* NULL if every node is */
    uint32_t *labels;
} nn_panel;

/* Chooses the metrics and sources, and names the values in `*measurement` without computing them.
 * `default_needs` says which kinds of default metric to take.
 * By default sources times edges is kept within `distance_budget`. Free the panel and the
 * measurement even on failure. */
nullnet_status nn_panel_create(nn_panel *panel, const nullnet_graph *graph,
                               const nullnet_metric_options *options, unsigned default_needs,
                               double distance_budget, nullnet_job *job,
                               nullnet_measurement **measurement, nullnet_error *error);
void nn_panel_free(nn_panel *panel);

/* The part of nn_panel_create that finds the entries. */
nullnet_status nn_panel_choose(nn_panel *panel, const nullnet_graph *graph,
                               const nullnet_metric_options *options, unsigned default_needs,
                               nullnet_error *error);

/* Writes `width` values. The sample is simple; `is_data` if it is the network itself. */
nullnet_status nn_panel_evaluate(const nn_panel *panel, const nullnet_sample *sample, bool is_data,
                                 nn_panel_space *space, double *values, nullnet_error *error);

/* Fills in the measurement that nn_panel_create named. */
nullnet_status nn_panel_measure(const nn_panel *panel, const nullnet_graph *graph,
                                nullnet_measurement *measurement, nullnet_error *error);

/* How many values, from number `first` on, are of one metric. */
size_t nn_count_parts(const nullnet_measurement *observed, size_t first);

#endif
