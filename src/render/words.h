/* The sentences that every style of report shares. Print inside an nn_text, for its locale. */
#ifndef NN_RENDER_WORDS_H
#define NN_RENDER_WORDS_H

#include <stdio.h>

#include <nullnet/sweep.h>
#include <nullnet/test.h>

const char *nn_verdict_words(const nullnet_row *row);

static inline bool nn_is_significant(const nullnet_row *row) {
    return row->verdict == NULLNET_VERDICT_HIGH || row->verdict == NULLNET_VERDICT_LOW ||
           row->verdict == NULLNET_VERDICT_LARGE;
}

const char *nn_network_name(nullnet_origin origin);
/* Without its folder. */
const char *nn_short_network_name(nullnet_origin origin);

static inline nullnet_origin nn_without_folder(nullnet_origin origin) {
    origin.source = origin.source ? nn_short_network_name(origin) : nullptr;
    return origin;
}
/* Of null number `null`, which differs among networks only if it is their default. */
const char *nn_name_of_nulls(const nullnet_result *const *results, size_t count, size_t null);
/* A page is passed on, so it names a file without its folders, but for any that tell two apart. */
nullnet_origin nn_origin_for_page(const nullnet_result *const *results, size_t count, size_t index);

/* The significant digits to show: a narrow null needs more. */
int nn_digits_for(const nullnet_row *row);

typedef struct nn_number {
    char text[32];
} nn_number;

/* At least that many significant digits and no exponent, unless tiny; a dash for NaN. */
nn_number nn_number_words(double number, int digits);

/* NULL if the result has no such metric. */
const nullnet_row *nn_row_named(const nullnet_result *result, size_t null, const char *metric);

constexpr int NN_FEW_ROWS = 40;

/* Whether row `index` belongs in a report for people. Long vectors have many that say nothing. */
bool nn_is_worth_showing(const nullnet_result *result, const nullnet_null_result *null,
                         size_t index);

/* Each prints whole lines. */
void nn_print_graph_line(FILE *out, nullnet_origin origin);

void nn_print_notes_without_test(FILE *out, nullnet_origin origin,
                                 const nullnet_measurement *measurement);
bool nn_has_caveat(const nullnet_null_result *null);
/* What the null cannot show, and then what a row of it cannot, on one line without its end. `value`
 * may be NULL. */
void nn_print_caveats(FILE *out, const nullnet_result *result, const nullnet_null_result *null,
                      const nullnet_value *value);
void nn_print_test_notes(FILE *out, const nullnet_result *result);

void nn_print_fit_summary(FILE *out, const nullnet_fit *fit);
void nn_print_fit_notes(FILE *out, const nullnet_graph *graph, const nullnet_fit *fit);
void nn_print_sweep_heading(FILE *out, const nullnet_sweep_result *sweep);
void nn_print_sweep_notes(FILE *out, const nullnet_sweep_result *sweep);
/* Such as "3 to 5 fitted blocks", without a line end. */
void nn_print_blocks_of_null(FILE *out, const nullnet_null_facts *facts);
/* Such as ", each after 10 attempts per edge". */
void nn_print_run_length(FILE *out, const nullnet_null_facts *facts);
void nn_print_null_heading(FILE *out, const nullnet_null_result *null);
void nn_print_sampling_notes(FILE *out, const nullnet_graph *graph, const nullnet_null_result *null,
                             uint64_t seed);

#endif
