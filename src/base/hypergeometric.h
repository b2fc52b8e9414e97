#ifndef NN_BASE_HYPERGEOMETRIC_H
#define NN_BASE_HYPERGEOMETRIC_H

#include <nullnet/random.h>

/* How many of the `marked` items are among those `taken` from `all`. Time goes with the standard
 * deviation. */
uint32_t nn_random_hypergeometric(nullnet_random *random, uint32_t all, uint32_t marked,
                                  uint32_t taken);

#endif
