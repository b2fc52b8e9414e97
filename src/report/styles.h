/* One printer for each style and kind of result. Each returns false if memory ran out. */
#ifndef NN_REPORT_STYLES_H
#define NN_REPORT_STYLES_H

#include <stdio.h>

#include <nullnet/report.h>

#include "base/text.h"
#include "report/grid.h"

/* Around every public report: the first checks the style, and the second hands the text over. */
nullnet_status nn_report_begin(nn_text *text, nullnet_style style, char **out,
                               nullnet_error *error);
nullnet_status nn_report_end(nn_text *text, bool printed, char **out, nullnet_error *error);

typedef bool nn_measurement_printer(FILE *out, const nullnet_graph *graph,
                                    const nullnet_measurement *measurement);
typedef bool nn_test_printer(FILE *out, const nullnet_result *result);

nn_measurement_printer nn_measurement_as_table, nn_measurement_as_json, nn_measurement_as_csv;
nn_test_printer nn_test_as_table, nn_test_as_json, nn_test_as_csv;

nullnet_status nn_check_alike(const nullnet_result *const *results, size_t count,
                              nullnet_error *error);

/* Tables that the terminal and pages share; `print` is one of the grid's two printers. */
typedef bool nn_grid_printer(nn_grid *grid, FILE *out);
bool nn_print_networks(FILE *out, const nullnet_result *const *results, size_t count,
                       nn_grid_printer *print);
bool nn_print_points(FILE *out, const nullnet_sweep_result *sweep, size_t most,
                     nn_grid_printer *print);
bool nn_print_blocks(FILE *out, const nullnet_fit *fit, nn_grid_printer *print);

bool nn_degrees_as_table(FILE *out, const nullnet_degrees_report *report);
bool nn_degrees_as_json(FILE *out, const nullnet_degrees_report *report);

#endif
