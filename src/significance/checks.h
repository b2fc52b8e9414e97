/* What a test refuses. */
#ifndef NN_SIGNIFICANCE_CHECKS_H
#define NN_SIGNIFICANCE_CHECKS_H

#include "metric/panel.h"
#include "null/sampler.h"
#include "significance/run.h"

/* Whatever the graph. */
nullnet_status nn_check_test_options(const nullnet_test_options *options, nullnet_error *error);

/* Once a null is prepared. */
nullnet_status nn_check_sampler(const nn_sampler *sampler, const nn_panel *panel,
                                const nullnet_test_options *options, nullnet_error *error);

#endif
