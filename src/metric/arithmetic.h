/* Metrics add integers and divide last, so that a value does not depend on the order of nodes or
 * edges, and equal values tie. */
#ifndef NN_METRIC_ARITHMETIC_H
#define NN_METRIC_ARITHMETIC_H

#include <math.h>

#include <nullnet/metric.h>

#include "base/wide.h"

static inline double nn_ratio(double numerator, double denominator) {
    return denominator == 0 ? NAN : numerator / denominator;
}

/* For the few metrics that must add fractions: about 12 digits, so that equal values still tie. */
static inline double nn_rounded(double value) {
    int exponent;
    double fraction = frexp(value, &exponent);
    return ldexp(round(ldexp(fraction, 40)), exponent - 40);
}

/* A sum that keeps what rounding loses (Knuth's two-sum), so that the order of its terms hardly
 * matters. Starts as all zeros. */
typedef struct nn_sum {
    double rounded, lost;
} nn_sum;

static inline void nn_add(nn_sum *sum, double term) {
    double total = sum->rounded + term, taken = total - sum->rounded;
    sum->lost += (sum->rounded - (total - taken)) + (term - taken);
    sum->rounded = total;
}

static inline double nn_total(nn_sum sum) {
    return sum.rounded + sum.lost;
}

static inline int64_t nn_pairs_of(uint32_t count) {
    return (int64_t)count * ((int64_t)count - 1) / 2;
}

static inline nn_int128 nn_triples_of(uint32_t count) {
    int64_t pairs = nn_pairs_of(count), rest = (int64_t)count - 2;
    return count < 1U << 20 ? pairs * rest / 3 : (nn_int128)pairs * rest / 3;
}

#endif
