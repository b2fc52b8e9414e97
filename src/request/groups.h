/* The options that several commands share, or that the library itself walks. */
#ifndef NN_REQUEST_GROUPS_H
#define NN_REQUEST_GROUPS_H

#include "io/cohort.h"
#include "request/option.h"

/* All that options can set. The groups' offsets are within it. */
typedef struct nn_settings {
    nullnet_test_options test; /* first, so that its groups also suit that struct alone */
    nullnet_read_options read;
    nullnet_run_options run;
    nullnet_model model;
    nullnet_fit_options fit;
    nullnet_hom_options hom;
    nullnet_sweep_options sweep; /* but for its model and metrics */
    size_t samples;              /* for a command that is no test; 0 if not given */
    bool is_grid, counts, realises, asks_connected;
    const char *resume, *save, *to, *output, *labels, *report, *figures, *backbone;
    bool force, quiet;
    /* A path, or else the object after it. */
    struct {
        const char *path;
        const nullnet_graph *graph;
    } against;
    nn_group_table groups;
} nn_settings;

extern const nullnet_option_group nn_null_group, nn_sampling_group, nn_rules_group, nn_test_group,
    nn_nbs_group, nn_metric_group, nn_network_metric_group, nn_read_group, nn_run_group,
    nn_model_group;

/* Those with options that a run saves. Ends with NULL. */
extern const nullnet_option_group *const NN_SAVED_GROUPS[];

#endif
