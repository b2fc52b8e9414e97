#include "significance/corrections.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "metric/panel.h"
#include "significance/tails.h"

static int compare_keys(const void *first, const void *second) {
    const nn_tested_row *a = first, *b = second;
    return a->key != b->key ? (a->key > b->key) - (a->key < b->key)
                            : (a->row > b->row) - (a->row < b->row);
}

void nn_sort_by_key(nn_tested_row *rows, size_t count) {
    qsort(rows, count, sizeof *rows, compare_keys);
}

/* Holm's step-down correction (1979) of the keys, in place. A family keeps its share of alpha until
 * all its rows are rejected. `open` has an entry for each family, all 0. */
static void step_down(nn_tested_row *rows, size_t count, size_t *open) {
    size_t families = 0;
    for (size_t i = 0; i < count; i++)
        families += open[rows[i].family]++ == 0;
    nn_sort_by_key(rows, count);
    for (size_t i = 0; i < count; i++) {
        rows[i].key *= (double)families;
        rows[i].error *= (double)families;
        if (i > 0 && rows[i - 1].key >= rows[i].key) {
            rows[i].key = rows[i - 1].key;
            rows[i].error = rows[i - 1].error;
        }
        families -= --open[rows[i].family] == 0;
    }
}

/* Benjamini and Hochberg (1995). Returns how many tests the rows beyond all samples must each pay
 * for. */
static double control_false_discoveries(nn_tested_row *rows, size_t count) {
    size_t beyond = 0;
    nn_sort_by_key(rows, count);
    for (size_t i = count; i-- > 0;) {
        double factor = (double)count / (double)(i + 1);
        bool inherits = i + 1 < count && rows[i + 1].key < factor * rows[i].key;
        rows[i].error = inherits ? rows[i + 1].error : factor * rows[i].error;
        rows[i].key = inherits ? rows[i + 1].key : factor * rows[i].key;
        beyond += rows[i].beyond_all_samples;
    }
    return beyond > 0 ? (double)count / (double)beyond : 1;
}

static void start_from_p(nn_tested_row *rows, size_t count) {
    for (size_t i = 0; i < count; i++) {
        rows[i].key = rows[i].row->p;
        rows[i].error = rows[i].row->p_error;
    }
}

/* From values, the max statistic needs every sample, and every row defined in each. Rows that lack
 * that are a second family, corrected by their number. A constant part of a vector is no test at
 * all. Returns how many rows are left. */
static size_t group_into_families(nn_tested_row *rows, size_t count,
                                  const nullnet_null_result *null,
                                  const nullnet_test_options *options) {
    size_t kept = 0, metric = 0;
    const nullnet_metric *current = rows[0].value->metric;
    for (size_t i = 0; i < count; i++) {
        nn_tested_row tested = rows[i];
        metric += tested.value->metric != current;
        current = tested.value->metric;
        bool has_gaps =
            options->correction == NULLNET_CORRECT_MAX && !tested.extremes.largest &&
            !nn_is_against_largest(tested.value) &&
            (options->stop_early || tested.row->samples < null->samples || !tested.row->values);
        tested.family = 2 * metric + has_gaps;
        tested.key = (double)tested.family;
        tested.row->p_family = tested.row->p_adjusted = 1;
        bool is_part = nn_is_part(tested.value);
        rows[kept] = tested;
        kept += !is_part || tested.row->verdict != NULLNET_VERDICT_CONSTANT;
    }
    nn_sort_by_key(rows, kept);
    return kept;
}

void nn_judge(const nn_tested_row *tested, double alpha) {
    nullnet_row *row = tested->row;
    row->p_adjusted = fmin(1, tested->key);
    if (row->verdict == NULLNET_VERDICT_CONSTANT)
        return;
    if (row->p_adjusted > alpha * NN_ROUNDING)
        row->verdict = tested->beyond_all_samples ? NULLNET_VERDICT_TOO_FEW_SAMPLES
                                                  : NULLNET_VERDICT_NOT_SIGNIFICANT;
    row->borderline = row->verdict != NULLNET_VERDICT_TOO_FEW_SAMPLES &&
                      fabs(tested->key - alpha) < 2 * tested->error;
}

/* Returns how many tests' worth of alpha a row needs, at best, to be significant; NaN if memory ran
 * out. */
static double correct_families(nn_tested_row *rows, size_t count, const nullnet_null_result *null,
                               const nullnet_test_options *options) {
    bool by_discoveries = options->correction == NULLNET_CORRECT_FDR;
    double families = 0, lightest = INFINITY, heaviest = 0;
    start_from_p(rows, count);
    for (size_t first = 0, end = 0; first < count; first = end, families++) {
        while (end < count && rows[end].family == rows[first].family)
            end++;
        double factor = rows[first].family % 2 ? (double)(end - first) : 1;
        bool is_corrected = nn_is_against_largest(rows[first].value);
        if (by_discoveries && !is_corrected)
            heaviest = fmax(heaviest, control_false_discoveries(rows + first, end - first));
        else if (!is_corrected && factor == 1 && end - first > 1 &&
                 !(rows[first].extremes.largest
                       ? nn_correct_by_extremes(rows + first, end - first, null, options)
                       : nn_correct_by_values(rows + first, end - first, null, options->tail)))
            return NAN;
        for (size_t i = first; i < end; i++) {
            rows[i].row->p_family = fmin(1, rows[i].key *= factor);
            rows[i].error *= factor;
        }
        lightest = fmin(lightest, factor);
    }
    return by_discoveries || count == 0 ? heaviest : families * lightest;
}

size_t nn_samples_for(double tests, const nullnet_test_options *options) {
    tests *= options->tail == NULLNET_TAIL_BOTH ? 2 : 1;
    return (size_t)fmin(fmax(0, ceil(tests / options->alpha / NN_ROUNDING) - 1), 1e18);
}

bool nn_correct_and_judge(nn_tested_row *rows, size_t count, nullnet_null_result *null,
                          const nullnet_test_options *options) {
    if (count == 0)
        return true;
    size_t *open = nn_allocate_zeroed(2 * count, sizeof *open);
    nn_tested_row *singles = nn_allocate(count, sizeof *singles);
    bool allocated = open && singles;
    if (allocated) {
        start_from_p(memcpy(singles, rows, count * sizeof *rows), count);
        for (size_t i = 0; i < count; i++)
            singles[i].family = i;
        step_down(singles, count, open);
        for (size_t i = 0; i < count; i++)
            singles[i].row->p_holm = fmin(1, singles[i].key);

        count = group_into_families(rows, count, null, options);
        double tests = correct_families(rows, count, null, options);
        allocated = !isnan(tests);
        if (options->correction == NULLNET_CORRECT_MAX)
            step_down(rows, count, open);
        if (options->correction == NULLNET_CORRECT_FDR && !options->metrics.per_node) {
            start_from_p(rows, count);
            tests = control_false_discoveries(rows, count);
        }
        for (size_t i = 0; i < count; i++)
            nn_judge(&rows[i], options->alpha);
        null->samples_needed = null->facts.enumerated ? 0 : nn_samples_for(tests, options);
    }
    free(open);
    free(singles);
    return allocated;
}
