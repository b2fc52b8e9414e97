/* Labels that a community search chose for this very network have a high modularity in any network,
 * so a test of them is circular. */
#ifndef NN_SIGNIFICANCE_CIRCULAR_H
#define NN_SIGNIFICANCE_CIRCULAR_H

#include "metric/panel.h"

/* Sets `*caveat`, which the caller frees, if the panel's labels look like that; otherwise to NULL.
 */
nullnet_status nn_check_labels(const nn_panel *panel, const char *attribute, char **caveat,
                               nullnet_error *error);

#endif
