/* Arithmetic on the rows of tall matrices, for kernels. */
#ifndef NN_FIT_VECTOR_H
#define NN_FIT_VECTOR_H

#include "base/memory.h"
#include "fit/tall.h"

/* Two halves, where the processor has no wider vector. */
#if NN_VECTOR_BYTES >= 32
#define NN_VECTOR_LANES 8
#else
#define NN_VECTOR_LANES 4
#endif

typedef float nn_vector NN_VECTOR_IN_MEMORY(NN_VECTOR_LANES * sizeof(float));
typedef int32_t nn_integers __attribute__((vector_size(NN_VECTOR_LANES * sizeof(float))));
typedef float nn_quartet __attribute__((vector_size(4 * sizeof(float)), may_alias));

constexpr int NN_MANTISSA_BITS = 23;
constexpr int NN_EXPONENT_OF_ONE = 127;

NN_INLINE nn_vector *nn_strip_of(nn_tall tall, size_t row, size_t column) {
    return (nn_vector *)(nn_row(tall, row) + column);
}

/* In one order, whatever the width of a vector. */
NN_INLINE float nn_sum_row(const nn_vector *row, size_t width) {
    const nn_quartet *quartets = (const nn_quartet *)row;
    nn_quartet sums = quartets[0] + quartets[1];
    for (size_t i = 2; i < width / 4; i += 2)
        sums += quartets[i] + quartets[i + 1];
    return (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

/* Of numbers up to 0, to five digits; below e^-16, 0, which keeps later products normal. */
NN_INLINE nn_vector nn_exponentials(nn_vector x) {
    nn_integers is_kept = x > -16;
    nn_vector power = (nn_vector)((nn_integers)x & is_kept) * 1.44269504F;
    nn_integers whole = __builtin_convertvector(power - 0.5F, nn_integers);
    nn_vector rest = (power - __builtin_convertvector(whole, nn_vector)) * 0.69314718F;
    nn_vector series =
        1 +
        rest * (1 + rest * (0.5F + rest * (1.0F / 6 + rest * (1.0F / 24 + rest * (1.0F / 120)))));
    return (nn_vector)(((nn_integers)series + whole * (1 << NN_MANTISSA_BITS)) & is_kept);
}

/* Leaves each positive number between the roots of 1/2 and 2, and returns the powers of 2 that
 * were taken out. */
NN_INLINE nn_integers nn_take_exponents(nn_vector *x) {
    const int32_t root_of_half = 0x3f3504f3;
    nn_integers exponents = ((nn_integers)*x - root_of_half) >> NN_MANTISSA_BITS;
    *x = (nn_vector)((nn_integers)*x - exponents * (1 << NN_MANTISSA_BITS));
    return exponents;
}

/* Of numbers that have been parted so, to the precision of floats. */
NN_INLINE nn_vector nn_logarithms(nn_vector x, nn_integers exponents) {
    nn_vector ratio = (x - 1) / (x + 1), square = ratio * ratio;
    return ratio * (2 + square * (2.0F / 3 + square * (2.0F / 5 + square * (2.0F / 7)))) +
           __builtin_convertvector(exponents, nn_vector) * 0.69314718F;
}

/* The row becomes its exponentials, scaled to a sum of 1. */
NN_INLINE void nn_normalise_exponentials(nn_vector *row, size_t width) {
    size_t vectors = width / NN_VECTOR_LANES;
    nn_vector tops = row[0];
    for (size_t v = 1; v < vectors; v++) {
        nn_integers higher = row[v] > tops;
        tops = (nn_vector)(((nn_integers)row[v] & higher) | ((nn_integers)tops & ~higher));
    }
    float top = tops[0];
    for (int lane = 1; lane < NN_VECTOR_LANES; lane++)
        top = NN_MAX(top, tops[lane]);
    for (size_t v = 0; v < vectors; v++)
        row[v] = nn_exponentials(row[v] - top);
    float scale = 1 / nn_sum_row(row, width);
    for (size_t v = 0; v < vectors; v++)
        row[v] *= scale;
}

#endif
