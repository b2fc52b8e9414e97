/* From a null's sampled values to its rows: moments, p-values, corrections and verdicts. */
#ifndef NN_SIGNIFICANCE_SUMMARY_H
#define NN_SIGNIFICANCE_SUMMARY_H

#include "significance/draws.h"

/* Completes that variant's rows, which hold their name, observed value, reason and values. */
nullnet_status nn_summarise(nullnet_null_result *null, const nullnet_measurement *observed,
                            const nullnet_test_options *options, const nn_draws *draws,
                            size_t variant, nullnet_error *error);

/* The same for one row that has only its totals, short of any correction. Returns whether it has a
 * p. */
bool nn_summarise_totals(nullnet_row *row, const nn_running *running, double inflation,
                         size_t column, const nullnet_null_result *null, const nn_draws *draws,
                         const nullnet_test_options *options);

/* How many times as variable a mean of those values is, for coming in arms. They may be NULL. */
double nn_inflation_of(const nullnet_null_result *null, const nn_draws *draws,
                       const double *values);

/* The significance profile of each family of motifs, once the rows are complete. */
void nn_set_profiles(nullnet_row *rows, const nullnet_measurement *observed);

/* One metric's complete rows under that many variants of a null, `stride` apart, as a single row.
 */
nullnet_row nn_least_significant(const nullnet_row *rows, size_t count, size_t stride,
                                 const nullnet_test_options *options);

/* Sets the row's moments and the one-sided `tails`, for an enumeration or importance samples. False
 * if memory ran out. */
bool nn_summarise_weighted(nullnet_row *row, const nullnet_null_result *null, double alpha,
                           nn_p_value tails[NN_TAIL_COUNT]);

#endif
