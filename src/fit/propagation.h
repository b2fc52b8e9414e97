/* Belief propagation in a block model, whose parameters it learns as it goes. A node never hears
 * its own echo, so where short cycles are few, its beliefs are the true chances of its labels. */
#ifndef NN_FIT_PROPAGATION_H
#define NN_FIT_PROPAGATION_H

#include "fit/sweeps.h"

typedef struct nn_propagation {
    bool corrected;
    unsigned sweeps;   /* at most */
    double least_gain; /* it gives up once this seems out of reach */
    double gain;       /* set to the log-likelihood, summed over all labels, less one block's */
} nn_propagation;

/* Whether the messages for that many blocks fit in the memory that a fit allows itself. */
bool nn_can_propagate(const nn_network *network, size_t k);

/* Starts from some labels, and sets the confidence in them; then sets the likeliest partition,
 * which may take their place. A sweep is O(m k^2), or O(m k) where labels are clear. */
nullnet_status nn_propagate(nn_network *network, nn_propagation *options, nn_partition *start,
                            nn_partition *likeliest);

#endif
