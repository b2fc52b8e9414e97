/* The panel of a cohort. Each network is measured once, and a sample only regroups those values. */
#ifndef NN_METRIC_CONTRAST_H
#define NN_METRIC_CONTRAST_H

#include "metric/nbs.h"
#include "metric/panel.h"

/* A pair in one of the data's components. */
typedef struct nn_component_pair {
    nullnet_edge ends;
    uint32_t component; /* from 0 for the largest */
    double t;
} nn_component_pair;

/* The rows are differences of means, and then any components. */
typedef struct nn_contrast {
    size_t differences;
    double *values; /* by difference, and then by network; NaN where it has none */

    nn_nbs nbs;
    uint32_t *sizes; /* of the components */
    nn_component_pair *pairs;
    size_t pair_count;
    nn_arena arena;
} nn_contrast;

/* As nn_panel_create and nn_panel_evaluate. `is_second` is NULL for the data. */
nullnet_status nn_contrast_create(nn_panel *panel, nullnet_measurement *measurement,
                                  nullnet_error *error);
nullnet_status nn_contrast_evaluate(const nn_panel *panel, const bool *is_second,
                                    nn_panel_space *space, nn_values out, nullnet_error *error);
void nn_contrast_free(nn_contrast *contrast);

bool nn_wants_nbs(const nullnet_metric_options *options);

/* Whether those metrics need the networks to be on the same nodes. */
bool nn_compares_nodes(const nullnet_metric_options *options);

/* The part of nn_contrast_create that measures the networks, and makes the rows of differences. */
nullnet_status nn_measure_cohort(nn_panel *panel, const nullnet_metric_options *options,
                                 nullnet_measurement *measurement, nullnet_error *error);

static inline double nn_threshold_of(const nullnet_metric_options *options) {
    return options->t > 0 ? options->t : NULLNET_DEFAULT_T;
}

#endif
