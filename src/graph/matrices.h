/* Dense matrices of doubles, for graphs in which most pairs have a weight. Sums run in four fixed
 * lanes, so every kernel variant gives the same bits. */
#ifndef NN_GRAPH_MATRICES_H
#define NN_GRAPH_MATRICES_H

#include "base/kernel.h"
#include "base/memory.h"

constexpr int NN_PANEL = 4; /* rows that are taken together, and columns */

static inline size_t nn_in_panels(size_t count) {
    return (count + NN_PANEL - 1) / NN_PANEL * NN_PANEL;
}

/* Borrowed. Its rows and its width are in whole panels. */
typedef struct nn_real_matrix {
    double *values;
    size_t rows, width;
} nn_real_matrix;

/* All zeros; its `values` are NULL if memory ran out. */
static inline nn_real_matrix nn_matrix_in(nn_scratch *scratch, size_t rows, size_t width) {
    nn_real_matrix matrix = {.rows = nn_in_panels(rows), .width = nn_in_panels(width)};
    matrix.values = nn_scratch_zeroed(scratch, matrix.rows * matrix.width, sizeof(double));
    return matrix;
}

static inline double *nn_cells(nn_real_matrix matrix, size_t row) {
    return matrix.values + row * matrix.width;
}

/* In whole panels. */
typedef struct nn_stretch {
    size_t first, end;
} nn_stretch;

typedef struct nn_matrix_kernels {
    /* Sets products[NN_PANEL * other + i] to that of rows `panel` + i and `other`, over those
     * columns. */
    void (*multiply_rows)(nn_real_matrix matrix, size_t panel, nn_stretch others,
                          nn_stretch columns, double *products);
    /* Shortens a square matrix of distances by every path through that panel's nodes. Doing so for
     * each in turn is Floyd and Warshall's method. */
    void (*shorten_through)(nn_real_matrix distances, size_t panel);
    /* Of each value times `scale`, in place. */
    void (*take_cube_roots)(double *values, size_t count, double scale);
} nn_matrix_kernels;

typedef const nn_matrix_kernels *nn_matrix_kernels_fn(void);
NN_DECLARE_KERNEL(nn_matrix_kernels_fn, nn_get_matrix_kernels);

#endif
