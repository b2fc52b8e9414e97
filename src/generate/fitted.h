/* Drawing graphs from a fit, on its own nodes. */
#ifndef NN_GENERATE_FITTED_H
#define NN_GENERATE_FITTED_H

#include <nullnet/fit.h>

#include "generate/odds.h"

/* Of blocks or a graphon. Starts as all zeros. */
typedef struct nn_block_law {
    nn_odds odds;
    nn_groups groups;
} nn_block_law;

/* False if memory ran out; free the law either way. */
bool nn_block_law_create(nn_block_law *law, const nullnet_fit *fit);
void nn_block_law_free(nn_block_law *law);

#endif
