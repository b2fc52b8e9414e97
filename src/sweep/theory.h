/* What is known of a model's metrics without simulation. */
#ifndef NN_SWEEP_THEORY_H
#define NN_SWEEP_THEORY_H

#include <nullnet/sweep.h>

constexpr int NN_THEORY_METRICS = 3;

/* Undirected, with one mode. */
bool nn_is_plain_gnp(const nullnet_model *model);

bool nn_is_block_model(const nullnet_model *model);

/* Of a block model that drew that graph; NaN for any other, and where its rates are one-sided. */
nullnet_status nn_find_signal(const nullnet_model *model, const nullnet_generated *generated,
                              double *signal, nullnet_error *error);

/* Sets the theory, bounds and limit of the point, where it can. */
nullnet_status nn_add_theory(const nullnet_model *model, const nullnet_run_options *run,
                             nullnet_point *point, nullnet_error *error);

/* The metrics to take when none are asked for; `list` has room for NN_THEORY_METRICS. */
nullnet_metric_options nn_metrics_with_theory(const nullnet_model *model,
                                              nullnet_metric_options asked,
                                              const nullnet_metric **list);

#endif
