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

/* Sets a row to the logarithm of each block's chance beforehand. Blocks are equally likely, as in
 * Karrer and Newman's likelihood, unless their sizes differ by clearly more than chance. */
void nn_estimate_prior(const double *sizes, size_t blocks, float *logs);

/* Gives each node its likeliest block, and drops any block that is left empty. */
void nn_choose_labels(nn_tall beliefs, nn_partition *partition);

/* Makes at most that many sweeps, each O(m k + n k^2), and drops any block that is left empty. */
nullnet_status nn_refine(nn_network *network, bool corrected, unsigned sweeps,
                         nn_partition *partition);

#endif
