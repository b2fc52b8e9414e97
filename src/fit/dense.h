/* Dense linear algebra on rows of floats. Sums run in sixteen fixed lanes, so every kernel variant
 * gives the same bits, which LAPACK does not promise. */
#ifndef NN_FIT_DENSE_H
#define NN_FIT_DENSE_H

#include "base/job.h"
#include "fit/tall.h"

constexpr int NN_DENSE_LANES = 16;

/* The width of a row of that many columns. The rest of the row is zeros. */
static inline size_t nn_dense_width(size_t columns) {
    return (columns + NN_DENSE_LANES - 1) / NN_DENSE_LANES * NN_DENSE_LANES;
}

/* Those that take a job return early once it is cancelled. */
typedef struct nn_dense_kernels {
    /* Makes the rows orthonormal, in order, by Gram and Schmidt's method. */
    void (*orthonormalise)(nn_tall rows, nullnet_job *job);
    /* Sets the square matrix of the products of each two rows. */
    void (*gram)(nn_tall rows, nn_tall products, nullnet_job *job);
    /* Finds the eigenvalues of a symmetric matrix, in no order, and destroys it. `follower` has as
     * many rows, or none; they become their combinations by the eigenvectors. `values` has room for
     * two numbers a row, and `spare` for two rows of the matrix and one of the follower. */
    void (*diagonalise)(nn_tall matrix, nn_tall follower, double *values, float *spare,
                        nullnet_job *job);
    /* Sets `products` to those of that column with each later one, and a few earlier. */
    void (*column_products)(nn_tall rows, size_t column, float *products);
} nn_dense_kernels;

typedef const nn_dense_kernels *nn_dense_kernels_fn(void);
NN_DECLARE_KERNEL(nn_dense_kernels_fn, nn_get_dense_kernels);

#endif
