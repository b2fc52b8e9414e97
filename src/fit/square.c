#include "fit/square.h"

#include <math.h>
#include <string.h>

/* The matrices come from floats. */
constexpr double PRECISION = 1e-8;
constexpr double DEPENDENT = 1e-5;

static void rotate_rows(double *restrict a, double *restrict b, size_t size, double cosine,
                        double sine) {
    for (size_t i = 0; i < size; i++) {
        double first = a[i];
        a[i] = cosine * first - sine * b[i];
        b[i] = sine * first + cosine * b[i];
    }
}

static void annihilate(double *matrix, double *basis, size_t size, size_t p, size_t q) {
    double *row_p = matrix + p * size, *row_q = matrix + q * size, off = row_p[q];
    double ratio = (row_q[q] - row_p[p]) / (2 * off);
    double tangent = copysign(1, ratio) / (fabs(ratio) + sqrt(ratio * ratio + 1));
    double cosine = 1 / sqrt(tangent * tangent + 1), pp = row_p[p] - tangent * off,
           qq = row_q[q] + tangent * off;
    rotate_rows(row_p, row_q, size, cosine, tangent * cosine);
    rotate_rows(basis + p * size, basis + q * size, size, cosine, tangent * cosine);
    row_p[p] = pp;
    row_q[q] = qq;
    row_p[q] = row_q[p] = 0;
    for (size_t i = 0; i < size; i++) {
        matrix[i * size + p] = row_p[i];
        matrix[i * size + q] = row_q[i];
    }
}

/* Jacobi's method. */
void nn_diagonalise(double *matrix, double *basis, size_t size) {
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t p = 0; p < size; p++) {
            for (size_t q = p + 1; q < size; q++) {
                if (fabs(matrix[p * size + q]) > PRECISION) {
                    annihilate(matrix, basis, size, p, q);
                    changed = true;
                }
            }
        }
    }
    for (size_t p = 0; p < size; p++) {
        size_t top = p;
        for (size_t q = p + 1; q < size; q++)
            top = fabs(matrix[q * (size + 1)]) > fabs(matrix[top * (size + 1)]) ? q : top;
        double value = matrix[top * (size + 1)];
        matrix[top * (size + 1)] = matrix[p * (size + 1)];
        matrix[p * (size + 1)] = value;
        if (top != p)
            rotate_rows(basis + p * size, basis + top * size, size, 0, 1);
    }
}

/* Gram-Schmidt, as Cholesky's elimination. Below the diagonal, row i of `gram` keeps nothing; its
 * first entry remembers the vector's own squared length. */
void nn_orthonormalise(double *gram, double *basis, size_t size) {
    memset(basis, 0, size * size * sizeof *basis);
    for (size_t i = 0; i < size; i++) {
        basis[i * (size + 1)] = 1;
        gram[i * size] = gram[i * (size + 1)];
    }
    for (size_t i = 0; i < size; i++) {
        double *row = gram + i * size, scale = row[i] > DEPENDENT * row[0] ? 1 / sqrt(row[i]) : 0;
        for (size_t k = 0; k <= i; k++)
            basis[i * size + k] *= scale;
        for (size_t j = i + 1; j < size; j++) {
            double overlap = row[j] * scale;
            for (size_t k = j; k < size; k++)
                gram[j * size + k] -= overlap * scale * row[k];
            for (size_t k = 0; k <= i; k++)
                basis[j * size + k] -= overlap * basis[i * size + k];
        }
    }
}

void nn_change_basis(double *matrix, const double *basis, double *spare, size_t size) {
    memset(spare, 0, size * size * sizeof *spare);
    for (size_t i = 0; i < size; i++)
        for (size_t k = 0; k < size; k++)
            for (size_t j = 0; j < size; j++)
                spare[i * size + j] += basis[i * size + k] * matrix[k * size + j];
    for (size_t i = 0; i < size; i++) {
        for (size_t j = 0; j <= i; j++) {
            double sum = 0;
            for (size_t k = 0; k < size; k++)
                sum += spare[i * size + k] * basis[j * size + k];
            matrix[i * size + j] = matrix[j * size + i] = sum;
        }
    }
}
