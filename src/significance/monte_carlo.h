/* The one Monte Carlo loop: draw sample i, evaluate the panel, and admit its record at i. */
#ifndef NN_SIGNIFICANCE_MONTE_CARLO_H
#define NN_SIGNIFICANCE_MONTE_CARLO_H

#include "metric/panel.h"
#include "null/sampler.h"
#include "significance/run.h"

/* One null of one run, ready to draw from. */
typedef struct nn_engine {
    nn_run *run;
    size_t null;
    /* One for each level of the graph, or one for all if it draws the whole network. */
    const nn_sampler *samplers;
    size_t sampler_count;
    const nn_sampler *sampler; /* among those, the one whose facts stand for all */
    const nn_panel *panel;
    const nn_store *store;
} nn_engine;

/* Fills the rest of the null's draws, storing the run now and then if there is a path. If it is
 * cancelled, the draws end at the first sample that was not finished. */
nullnet_status nn_simulate(const nn_engine *engine, nullnet_error *error);

nullnet_status nn_refuse_unweighted(const nullnet_null *null, nullnet_error *error);

#endif
