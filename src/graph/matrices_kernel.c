#include <math.h>
#include <string.h>

#include "graph/matrices.h"

typedef double quad __attribute__((vector_size(NN_PANEL * sizeof(double)), aligned(8), may_alias));

static void multiply_rows(nn_real_matrix matrix, size_t panel, nn_stretch others,
                          nn_stretch columns, double *products) {
    for (size_t other = others.first; other < others.end; other += 2) {
        quad sums[2][NN_PANEL] = {{}};
        for (size_t column = columns.first; column < columns.end; column += NN_PANEL) {
#pragma GCC unroll 8
            for (size_t i = 0; i < 2 * (size_t)NN_PANEL; i++)
                sums[i % 2][i / 2] += *(const quad *)(nn_cells(matrix, panel + i / 2) + column) *
                                      *(const quad *)(nn_cells(matrix, other + i % 2) + column);
        }
#pragma GCC unroll 8
        for (size_t i = 0; i < 2 * (size_t)NN_PANEL; i++) {
            quad sum = sums[i / NN_PANEL][i % NN_PANEL];
            products[NN_PANEL * other + i] = (sum[0] + sum[2]) + (sum[1] + sum[3]);
        }
    }
}

NN_INLINE double lesser(double a, double b) {
    return a < b ? a : b;
}

/* The pivots' own rows already hold every path through the panel. */
static void shorten_row(double *restrict row, const double *restrict pivots, size_t width,
                        size_t panel) {
    const double a = row[panel], b = row[panel + 1], c = row[panel + 2], d = row[panel + 3];
    if (lesser(lesser(a, b), lesser(c, d)) == INFINITY)
        return;
#pragma omp simd
    for (size_t j = 0; j < width; j++)
        row[j] = lesser(lesser(lesser(a + pivots[j], b + pivots[width + j]),
                               lesser(c + pivots[2 * width + j], d + pivots[3 * width + j])),
                        row[j]);
}

static void shorten_through(nn_real_matrix distances, size_t panel) {
    for (size_t pivot = panel; pivot < panel + NN_PANEL; pivot++) {
        for (size_t i = panel; i < panel + NN_PANEL; i++) {
            double *row = nn_cells(distances, i), first_leg = row[pivot];
            const double *onward = nn_cells(distances, pivot);
#pragma omp simd
            for (size_t j = 0; j < distances.width; j++)
                row[j] = lesser(first_leg + onward[j], row[j]);
        }
    }
    for (size_t i = 0; i < distances.rows; i++)
        if (i - panel >= NN_PANEL)
            shorten_row(nn_cells(distances, i), nn_cells(distances, panel), distances.width, panel);
}

/* Newton's method for the inverse root needs no division, and a third of the exponent starts it
 * within 4%. The library's cbrt takes ten times as long. */
static void take_cube_roots(double *values, size_t count, double scale) {
    for (size_t i = 0; i < count; i++) {
        double size = fabs(values[i] * scale), inverse;
        uint64_t bits;
        memcpy(&bits, &size, sizeof bits);
        bits = (0x553EF0FF - ((bits >> 32) * 0x55555556 >> 32)) << 32;
        memcpy(&inverse, &bits, sizeof inverse);
#pragma GCC unroll 4
        for (int step = 0; step < 4; step++)
            inverse += inverse * (1 - size * inverse * inverse * inverse) * (1.0 / 3);
        values[i] = values[i] * scale * inverse * inverse;
    }
}

const nn_matrix_kernels *NN_KERNEL(nn_get_matrix_kernels)(void) {
    static const nn_matrix_kernels kernels = {.multiply_rows = multiply_rows,
                                              .shorten_through = shorten_through,
                                              .take_cube_roots = take_cube_roots};
    return &kernels;
}
