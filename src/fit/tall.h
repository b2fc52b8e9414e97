/* Tall matrices of floats: a row for each node, in whole vectors of NN_LANES columns. One pass over
 * the edges then serves every column at once. A vector's lanes are columns, and no sum runs across
 * them, so every kernel variant gives the same bits. */
#ifndef NN_FIT_TALL_H
#define NN_FIT_TALL_H

#include <nullnet/metric.h>

#include "base/kernel.h"

constexpr int NN_LANES = 8;

/* Borrowed. Rows are aligned to a vector. */
typedef struct nn_tall {
    float *values;
    size_t rows, width;
} nn_tall;

static inline size_t nn_width_for(size_t columns) {
    return (columns + NN_LANES - 1) / NN_LANES * NN_LANES;
}

static inline float *nn_row(nn_tall tall, size_t row) {
    return tall.values + row * tall.width;
}

/* At most `count` rows, from `first`. */
static inline nn_tall nn_rows_from(nn_tall tall, size_t first, size_t count) {
    return (nn_tall){.values = nn_row(tall, first),
                     .rows = count < tall.rows - first ? count : tall.rows - first,
                     .width = tall.width};
}

/* Row i of `out` becomes gain * scales[i] * (the sum of the rows of `in` that list i names), plus
 * own_gain * own[i], plus old_gain * what it was. Without `scales` it is that sum alone. */
typedef struct nn_gathering {
    nullnet_adjacency lists;
    nn_tall in, out;
    const float *scales, *own;
    float gain, own_gain, old_gain;
} nn_gathering;

typedef struct nn_tall_kernels {
    void (*gather)(const nn_gathering *job);
    /* Adds the transpose of `a`, times `b`, to `sums`. `weights`, one a row, may be NULL. */
    void (*cross)(nn_tall a, nn_tall b, const float *weights, double *sums);
    /* Sets `out` to `a` times `factor`, or adds that to it. It overlaps neither. */
    void (*multiply)(nn_tall a, nn_tall factor, nn_tall out, bool add);
    /* Each row becomes its exponentials, scaled to a sum of 1. */
    void (*normalise_exponentials)(nn_tall rows);
} nn_tall_kernels;

typedef const nn_tall_kernels *nn_tall_kernels_fn(void);
NN_DECLARE_KERNEL(nn_tall_kernels_fn, nn_get_tall_kernels);

#endif
