/* Random orders, for the nulls that permute something. */
#ifndef NN_NULL_PERMUTE_H
#define NN_NULL_PERMUTE_H

#include <nullnet/random.h>

#include "null/step.h"

/* Of the numbers below `count`, of which the first `split` stay among themselves. It is uniform, or
 * with a step, some exchanges away from another. NULL if memory ran out. */
const uint32_t *nn_permute(nn_scratch *room, size_t count, size_t split, const nn_null_step *step,
                           nullnet_random *random);

#endif
