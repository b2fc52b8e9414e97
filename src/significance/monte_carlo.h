/* The one Monte Carlo loop: draw sample i, evaluate the panel, and admit its record at i. */
#ifndef NN_SIGNIFICANCE_MONTE_CARLO_H
#define NN_SIGNIFICANCE_MONTE_CARLO_H

#include "metric/panel.h"
#include "null/sampler.h"
#include "significance/run.h"
#include "significance/scores.h"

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

/* One pass of the loop. */
typedef struct nn_filling {
    nn_draws *draws;
    const nn_scale *scales; /* if the draws have extremes */
    const nn_pair_scales *pair_scales;
    size_t step; /* between the numbers of samples, if that is more than 1 */
    bool is_pilot;
} nn_filling;

nullnet_status nn_fill_draws(const nn_engine *engine, nn_filling filling, nullnet_error *error);

/* Fills the rest of the null's draws, storing the run now and then if there is a path. If it is
 * cancelled, the draws end at the first sample that was not finished. */
nullnet_status nn_simulate(const nn_engine *engine, nullnet_error *error);

/* Then resolves the rows that those leave unsettled, for `min_p`. */
nullnet_status nn_resolve(const nn_engine *engine, nullnet_error *error);

/* Derives a sampler's draw at the level of `out`, and measures it. */
nullnet_status nn_measure_draw(const nn_engine *engine, const nn_sampler *sampler,
                               nn_sampler_worker *sampling, nn_panel_space *space,
                               nullnet_sample sample, nn_values out, nullnet_error *error);

nullnet_status nn_refuse_unweighted(const nullnet_null *null, nullnet_error *error);

#endif
