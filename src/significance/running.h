/* All that a row needs of its samples, when their values are not kept. */
#ifndef NN_SIGNIFICANCE_RUNNING_H
#define NN_SIGNIFICANCE_RUNNING_H

#include "significance/tails.h"

/* A sum with twice a double's digits, so that shards add up to what one run gives. */
typedef struct nn_sum {
    double high, low;
} nn_sum;

/* Starts as all zeros. The sums are of differences from the observed value. */
typedef struct nn_running {
    nn_tails tails;
    size_t summed; /* of the samples, those that are in the rest */
    nn_sum sum, squares;
    double least, most;
} nn_running;

/* Counts the next sample, unless it is undefined; one that is near the data, only in the tails. */
void nn_running_add(nn_running *running, double observed, double value, bool is_near_data);
void nn_running_join(nn_running *running, const nn_running *later);

/* NaN where there are too few samples. */
double nn_running_mean(const nn_running *running, double observed);
double nn_running_sd(const nn_running *running);

constexpr int NN_RUNNING_NUMBERS = 14;

/* As a saved run holds it. Unpacking fails if the counts do not suit that many samples. */
void nn_running_pack(const nn_running *running, double numbers[NN_RUNNING_NUMBERS]);
bool nn_running_unpack(const double numbers[NN_RUNNING_NUMBERS], size_t samples,
                       nn_running *running);

#endif
