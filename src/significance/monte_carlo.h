/* The one Monte Carlo loop: draw sample i, evaluate the panel, store the values at i. */
#ifndef NN_SIGNIFICANCE_MONTE_CARLO_H
#define NN_SIGNIFICANCE_MONTE_CARLO_H

#include "metric/panel.h"
#include "null/sampler.h"
#include "significance/run.h"

/* Fills the rest of the draws of null number `null`, storing the run now and then if there is a
 * path. If it is cancelled, the draws end at the first sample that was not finished. */
nullnet_status nn_simulate(nn_run *run, size_t null, const nn_sampler *sampler,
                           const nn_panel *panel, const nn_store *store, nullnet_error *error);

nullnet_status nn_refuse_unweighted(const nullnet_null *null, nullnet_error *error);

#endif
