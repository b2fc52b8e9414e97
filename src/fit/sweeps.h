/* Refining a partition by likelihood: mean-field expectation-maximisation. */
#ifndef NN_FIT_SWEEPS_H
#define NN_FIT_SWEEPS_H

#include "fit/tally.h"

/* The arrays are by node of the network, and the caller's. */
typedef struct nn_partition {
    size_t k;
    uint32_t *labels;
    float *confidence;
    double length; /* of the description, less the entropy of the uncertain labels */
} nn_partition;

/* Makes at most that many sweeps, each O(m k + n k^2), and drops any block that is left empty. With
 * none, it only finds the confidence in the labels as they are. */
nullnet_status nn_refine(nn_network *network, bool corrected, unsigned sweeps,
                         nn_partition *partition);

#endif
