/* The eigenvalues come from Householder's reduction to three diagonals, and then implicit QR steps
 * with Wilkinson's shift (Golub and Van Loan 2013, section 8.3). Every operation is on whole rows.
 */
#include <math.h>
#include <string.h>

#include "fit/dense.h"

/* Of an entry beside the diagonal, relative to its neighbours on it. The matrix holds floats. */
constexpr double NEGLIGIBLE = 1e-7;

static bool goes_on(nullnet_job *job) {
    return nn_job_poll(job, nullptr) == NULLNET_OK;
}

NN_INLINE float dot(const float *a, const float *b, size_t width) {
    float sums[NN_DENSE_LANES] = {};
    for (size_t i = 0; i < width; i += NN_DENSE_LANES)
#pragma omp simd
        for (size_t lane = 0; lane < NN_DENSE_LANES; lane++)
            sums[lane] += a[i + lane] * b[i + lane];
    for (size_t lane = 0; lane < 4; lane++)
        sums[lane] = (sums[lane] + sums[lane + 8]) + (sums[lane + 4] + sums[lane + 12]);
    return (sums[0] + sums[2]) + (sums[1] + sums[3]);
}

NN_INLINE void add_scaled(float *restrict to, const float *restrict from, float scale,
                          size_t width) {
    for (size_t i = 0; i < (width & -(size_t)NN_DENSE_LANES); i++)
        to[i] += scale * from[i];
}

NN_INLINE void rotate(float *restrict a, float *restrict b, float cosine, float sine,
                      size_t width) {
    for (size_t i = 0; i < (width & -(size_t)NN_DENSE_LANES); i++) {
        float first = a[i];
        a[i] = cosine * first + sine * b[i];
        b[i] = cosine * b[i] - sine * first;
    }
}

static void orthonormalise(nn_tall rows, nullnet_job *job) {
    for (size_t k = 0; k < rows.rows && goes_on(job); k++) {
        float *row = nn_row(rows, k), squares = dot(row, row, rows.width);
        float scale = squares > 0 ? 1 / sqrtf(squares) : 0;
        for (size_t i = 0; i < rows.width; i++)
            row[i] *= scale;
        for (size_t later = k + 1; later < rows.rows; later++)
            add_scaled(nn_row(rows, later), row, -dot(nn_row(rows, later), row, rows.width),
                       rows.width);
    }
}

static void gram(nn_tall rows, nn_tall products, nullnet_job *job) {
    memset(products.values, 0, products.rows * products.width * sizeof(float));
    for (size_t i = 0; i < rows.rows && goes_on(job); i++)
        for (size_t j = 0; j <= i; j++)
            nn_row(products, i)[j] = nn_row(products, j)[i] =
                dot(nn_row(rows, i), nn_row(rows, j), rows.width);
}

/* Reflects the first `size` rows and columns in the plane whose normal, of length sqrt(2), is that.
 */
static void reflect(nn_tall matrix, nn_tall follower, size_t size, const float *restrict normal,
                    float *restrict spare) {
    size_t width = nn_dense_width(size);
    float *image = memset(spare, 0, width * sizeof *spare);
    for (size_t i = 0; i < size; i++)
        add_scaled(image, nn_row(matrix, i), normal[i], width);
    add_scaled(image, normal, -dot(image, normal, width) / 2, width);
    for (size_t i = 0; i < size; i++) {
        float *row = nn_row(matrix, i), along = normal[i], across = image[i];
        for (size_t j = 0; j < width; j++)
            row[j] -= along * image[j] + across * normal[j];
    }
    float *shadow = memset(spare, 0, follower.width * sizeof *spare);
    for (size_t i = 0; follower.rows > 0 && i < size; i++)
        add_scaled(shadow, nn_row(follower, i), normal[i], follower.width);
    for (size_t i = 0; follower.rows > 0 && i < size; i++)
        add_scaled(nn_row(follower, i), shadow, -normal[i], follower.width);
}

/* Clears the rows from the last up. beside[k] joins k and k + 1. */
static void reduce(nn_tall matrix, nn_tall follower, double *diagonal, double *beside, float *spare,
                   nullnet_job *job) {
    for (size_t size = matrix.rows - 1; size > 0 && goes_on(job); size--) {
        const float *row = nn_row(matrix, size);
        float *normal = memset(spare, 0, matrix.width * sizeof *spare);
        double squares = 0;
        for (size_t i = 0; i < size; i++)
            squares += (double)row[i] * row[i];
        diagonal[size] = row[size];
        beside[size - 1] = -copysign(sqrt(squares), row[size - 1]);
        if (squares < 1e-30)
            continue;
        double scale = 1 / sqrt(squares - beside[size - 1] * row[size - 1]);
        for (size_t i = 0; i < size; i++)
            normal[i] = (float)(scale * (row[i] - (i + 1 == size ? beside[i] : 0)));
        reflect(matrix, follower, size, normal, spare + matrix.width);
    }
    diagonal[0] = matrix.values[0];
}

/* Chases a bulge from `first` down to `last`. */
static void step(double *diagonal, double *beside, size_t first, size_t last, nn_tall follower) {
    double half = (diagonal[last - 1] - diagonal[last]) / 2,
           square = beside[last - 1] * beside[last - 1];
    double shift = diagonal[last] - square / (half + copysign(sqrt(half * half + square), half));
    double kept = diagonal[first] - shift, bulge = beside[first];
    for (size_t k = first; k < last; k++) {
        double length = sqrt(kept * kept + bulge * bulge);
        double cosine = length > 0 ? kept / length : 1, sine = length > 0 ? bulge / length : 0;
        if (k > first)
            beside[k - 1] = length;
        double turn = sine * (diagonal[k + 1] - diagonal[k]) + 2 * cosine * beside[k];
        diagonal[k] += sine * turn;
        diagonal[k + 1] -= sine * turn;
        kept = beside[k] = cosine * turn - beside[k];
        if (k + 1 < last) {
            bulge = sine * beside[k + 1];
            beside[k + 1] *= cosine;
        }
        if (follower.rows > 0)
            rotate(nn_row(follower, k), nn_row(follower, k + 1), (float)cosine, (float)sine,
                   follower.width);
    }
}

static bool is_joined(const double *diagonal, const double *beside, size_t k) {
    return fabs(beside[k]) > NEGLIGIBLE * (fabs(diagonal[k]) + fabs(diagonal[k + 1]) + NEGLIGIBLE);
}

static void diagonalise(nn_tall matrix, nn_tall follower, double *values, float *spare,
                        nullnet_job *job) {
    double *beside = values + matrix.rows;
    reduce(matrix, follower, values, beside, spare, job);
    for (size_t last = matrix.rows - 1; last > 0 && goes_on(job);) {
        size_t first = last;
        while (first > 0 && is_joined(values, beside, first - 1))
            first--;
        if (first == last)
            last--;
        else
            step(values, beside, first, last, follower);
    }
}

static void column_products(nn_tall rows, size_t column, float *products) {
    size_t first = column / NN_DENSE_LANES * NN_DENSE_LANES, width = rows.width - first;
    memset(products + first, 0, width * sizeof *products);
    for (size_t k = 0; k < rows.rows; k++)
        add_scaled(products + first, nn_row(rows, k) + first, nn_row(rows, k)[column], width);
}

const nn_dense_kernels *NN_KERNEL(nn_get_dense_kernels)(void) {
    static const nn_dense_kernels kernels = {.orthonormalise = orthonormalise,
                                             .gram = gram,
                                             .diagonalise = diagonalise,
                                             .column_products = column_products};
    return &kernels;
}
