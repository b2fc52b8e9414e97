/* k-means, from greedy k-means++ starts (Arthur and Vassilvitskii 2007). */
#ifndef NN_FIT_KMEANS_H
#define NN_FIT_KMEANS_H

#include "fit/network.h"

/* Gives each row a label below `k`, and uses every label if there are that many rows. Centres are
 * found on a sample of a few hundred rows each, as the best of `starts` runs. */
nullnet_status nn_kmeans(nn_network *network, nn_tall points, size_t k, size_t starts,
                         uint32_t *labels);

#endif
