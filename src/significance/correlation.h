/* What the correlation within arms costs a row. */
#ifndef NN_SIGNIFICANCE_CORRELATION_H
#define NN_SIGNIFICANCE_CORRELATION_H

#include <nullnet/null.h>

/* The factor, at least 1, by which it raises the variance of a mean. The values are those of the
 * samples from number `first` on, which is past the data's own arm. NaN is left out. */
double nn_variance_inflation(const double *values, size_t count, nullnet_arms arms, size_t first);

#endif
