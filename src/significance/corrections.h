/* Corrections for testing many rows against one null, and the verdicts that follow. */
#ifndef NN_SIGNIFICANCE_CORRECTIONS_H
#define NN_SIGNIFICANCE_CORRECTIONS_H

#include <nullnet/test.h>

/* So that a p of exactly alpha, such as 3 * (1/60) against 0.05, counts as significant. */
#define NN_ROUNDING (1 + 1e-12)

/* A family's largest and smallest score in each sample; or NULL. */
typedef struct nn_extremes {
    const double *largest, *smallest;
} nn_extremes;

/* A row that has a p, and the verdict that it will have if that is significant. */
typedef struct nn_tested_row {
    nullnet_row *row;
    const nullnet_value *value;
    bool beyond_all_samples;
    double score;
    nn_extremes extremes;
    size_t family;
    double key, error; /* working space */
} nn_tested_row;

/* Each sets the keys of one metric's rows to their p under the max statistic: from every value, or
 * from each sample's extremes. False if memory ran out. */
bool nn_correct_by_values(nn_tested_row *rows, size_t count, const nullnet_null_result *null,
                          nullnet_tail tail);
bool nn_correct_by_extremes(nn_tested_row *rows, size_t count, const nullnet_null_result *null,
                            const nullnet_test_options *options);

void nn_sort_by_key(nn_tested_row *rows, size_t count);

/* Takes the row's key as its adjusted p, and gives the verdict. */
void nn_judge(const nn_tested_row *tested, double alpha);

/* The fewest with which a row could reach alpha, if it must pay for that many tests. */
size_t nn_samples_for(double tests, const nullnet_test_options *options);

/* The rows are in order. Also sets the null's `samples_needed`. False if memory ran out. */
bool nn_correct_and_judge(nn_tested_row *rows, size_t count, nullnet_null_result *null,
                          const nullnet_test_options *options);

#endif
