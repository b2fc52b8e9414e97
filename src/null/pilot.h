/* How long a chain must run, judged by trial runs from a given graph. */
#ifndef NN_NULL_PILOT_H
#define NN_NULL_PILOT_H

#include "null/walker.h"

/* Sets the chain's `attempts` and `gap`, and the facts' `steps_per_edge` and `mixing`. */
nullnet_status nn_pilot_choose(nn_chain *chain, const nullnet_edge *extreme,
                               nullnet_null_facts *facts, nullnet_error *error);

/* Sets the facts' `mixing`, for the `steps_per_edge` that they hold. */
nullnet_status nn_pilot_check(const nn_chain *chain, const nullnet_edge *extreme,
                              nullnet_null_facts *facts, nullnet_error *error);

#endif
