/* Small square matrices of doubles, stored row by row. They are solved here rather than by LAPACK,
 * whose results vary with its provider and the processor, and whose loading would slow every
 * command. */
#ifndef NN_FIT_SQUARE_H
#define NN_FIT_SQUARE_H

#include <stddef.h>

/* Diagonalises the symmetric `matrix`, by falling magnitude, and applies the same rotations to the
 * rows of `basis`. */
void nn_diagonalise(double *matrix, double *basis, size_t size);

/* Sets the rows of `basis` to combinations that are orthonormal under `gram`, which is destroyed; a
 * row is zeros where a vector depends on the earlier ones. */
void nn_orthonormalise(double *gram, double *basis, size_t size);

/* Replaces the symmetric `matrix` by its form in that basis. */
void nn_change_basis(double *matrix, const double *basis, double *spare, size_t size);

#endif
