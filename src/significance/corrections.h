/* Corrections for testing many rows against one null, and the verdicts that follow. */
#ifndef NN_SIGNIFICANCE_CORRECTIONS_H
#define NN_SIGNIFICANCE_CORRECTIONS_H

#include <nullnet/test.h>

/* So that a p of exactly alpha, such as 3 * (1/60) against 0.05, counts as significant. */
#define NN_ROUNDING (1 + 1e-12)

/* A row that has a p, and the verdict that it will have if that is significant. */
typedef struct nn_tested_row {
    nullnet_row *row;
    const nullnet_value *value;
    bool beyond_all_samples;
    size_t family;
    double key, error; /* working space */
} nn_tested_row;

/* The rows are in order. Also sets the null's `samples_needed`. False if memory ran out. */
bool nn_correct_and_judge(nn_tested_row *rows, size_t count, nullnet_null_result *null,
                          const nullnet_test_options *options);

#endif
