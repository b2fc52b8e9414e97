/* Showing a result. Each kind says what it has to show; render.c alone chooses by style. */
#ifndef NN_RENDER_RENDER_H
#define NN_RENDER_RENDER_H

#include <stdio.h>
#include <string.h>

#include <nullnet/report.h>

#include "base/text.h"
#include "io/document.h"
#include "render/grid.h"
#include "table/columns.h"

typedef struct nn_report nn_report;

/* What fails does so for lack of memory. */
typedef struct nn_report_kind {
    bool (*print_table)(FILE *out, const nn_report *report);
    void (*print_notes)(FILE *out, const nn_report *report); /* may be NULL */
    json_t *(*document)(const nn_report *report);
    void (*tabulate)(const nn_report *report, nn_tables *tables); /* NULL if it has no rows */
    /* The rows belong under this key, if the document has `true` there. */
    const char *rows_key;
    /* Where the rows may be too many to hold: one page of them, or false past the last. */
    bool (*tabulate_page)(const nn_report *report, size_t page, nn_tables *tables);
} nn_report_kind;

/* The result of either kind of report on measurements. */
typedef struct nn_measured {
    nullnet_origin origin;
    const nullnet_measurement *measurement;
} nn_measured;

/* A result, and what it is about. It borrows them. */
struct nn_report {
    const nn_report_kind *kind;
    const void *result;
    size_t count; /* of several tests or measurements */
    const nullnet_graph *graph;
    const nullnet_subject *subjects[2];
};

extern const nn_report_kind nn_test_report, nn_tests_report, nn_measurement_report,
    nn_measurements_report, nn_fit_report, nn_sweep_report, nn_hom_report, nn_comparison_report,
    nn_degrees_report;

/* The caller frees the text. */
nullnet_status nn_render_text(const nn_report *report, nullnet_style style, char **out,
                              nullnet_error *error);
/* The same into a stream, a row at a time if the style is JSON or CSV. */
nullnet_status nn_render(const nn_report *report, nullnet_style style, FILE *out,
                         nullnet_error *error);

static inline bool nn_stands_for_rows(const nn_report *report, const char *key,
                                      const json_t *value) {
    return json_is_true(value) && report->kind->rows_key &&
           strcmp(key, report->kind->rows_key) == 0;
}

/* The rest is for the kinds. */

/* Replaces the tables by that page of the rows. False past the last, or if memory ran out. */
static inline bool nn_turn_page(const nn_report *report, size_t page, nn_tables *tables) {
    nn_tables_free(tables);
    bool exists =
        report->kind->tabulate_page ? report->kind->tabulate_page(report, page, tables) : page == 0;
    if (exists && !report->kind->tabulate_page)
        report->kind->tabulate(report, tables);
    return exists && !tables->arena.failed;
}

bool nn_print_json(FILE *out, const nn_report *report);
bool nn_print_csv(FILE *out, const nn_report *report);

static inline json_t *nn_graph_record(const nullnet_graph *graph) {
    return graph ? nn_origin_record(nullnet_graph_origin(graph)) : json_null();
}

/* The lines that `print` gives, as a list. */
json_t *nn_note_list(void (*print)(FILE *, const nn_report *), const nn_report *report);

bool nn_test_as_table(FILE *out, const nn_report *report);
bool nn_measurement_as_table(FILE *out, const nn_report *report);
/* A part for each null, which begins with the network's name if `named`. */
void nn_tabulate_test(const nullnet_result *result, bool named, nn_tables *tables);

/* Those that name the sets or the second node of a row, where rows have them. */
void nn_add_item_columns(nn_tables *tables, const nullnet_measurement *measurement, bool of_pairs);

nullnet_status nn_check_alike(const nullnet_result *const *results, size_t count,
                              nullnet_error *error);

/* Tables that the terminal and pages share; `print` is one of the grid's two printers. */
typedef bool nn_grid_printer(nn_grid *grid, FILE *out);
bool nn_print_networks(FILE *out, const nullnet_result *const *results, size_t count,
                       nn_grid_printer *print);
bool nn_print_measured_networks(FILE *out, const nn_measured *measured, size_t count);
bool nn_print_points(FILE *out, const nullnet_sweep_result *sweep, size_t most,
                     nn_grid_printer *print);
bool nn_print_blocks(FILE *out, const nullnet_fit *fit, nn_grid_printer *print);

#endif
