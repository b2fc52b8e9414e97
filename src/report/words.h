/* The sentences that every style of report shares. Print inside an nn_text, for its locale. */
#ifndef NN_REPORT_WORDS_H
#define NN_REPORT_WORDS_H

#include <stdio.h>

#include <nullnet/fit.h>
#include <nullnet/test.h>

const char *nn_verdict_words(const nullnet_row *row);

/* Whether row `index` belongs in a report for people. Long vectors have many that say nothing. */
bool nn_is_worth_showing(const nullnet_result *result, const nullnet_null_result *null,
                         size_t index);

/* Each prints whole lines. */
void nn_print_graph_line(FILE *out, nullnet_origin origin);
void nn_print_measurement_notes(FILE *out, nullnet_origin origin,
                                const nullnet_measurement *measurement);
void nn_print_notes_without_test(FILE *out, const nullnet_graph *graph,
                                 const nullnet_measurement *measurement);
void nn_print_test_notes(FILE *out, const nullnet_result *result);

void nn_print_fit_summary(FILE *out, const nullnet_fit *fit);
void nn_print_null_heading(FILE *out, const nullnet_null_result *null);
void nn_print_sampling_notes(FILE *out, const nullnet_graph *graph, const nullnet_null_result *null,
                             uint64_t seed);

#endif
