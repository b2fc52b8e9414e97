/* Reports on a sweep. */
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "render/render.h"
#include "render/words.h"

constexpr int SIMULATED_COLUMNS = 5;
constexpr int THEORY_COLUMNS = 5;

static void tabulate(const nn_report *report, nn_tables *tables) {
    const nullnet_sweep_result *sweep = report->result;
    nn_begin_table(tables, sweep->count);
    NN_ADD_FIELD(tables, sweep->points, value);
    NN_ADD_FIELD(tables, sweep->points, metric);
    NN_ADD_FIELD(tables, sweep->points, samples);
    NN_ADD_FIELD(tables, sweep->points, mean);
    NN_ADD_FIELD(tables, sweep->points, error);
    NN_ADD_FIELD(tables, sweep->points, sd);
    NN_ADD_FIELD(tables, sweep->points, interval_low);
    NN_ADD_FIELD(tables, sweep->points, interval_high);
    NN_ADD_FIELD(tables, sweep->points, theory);
    NN_ADD_FIELD(tables, sweep->points, lower_bound);
    NN_ADD_FIELD(tables, sweep->points, upper_bound);
    NN_ADD_FIELD(tables, sweep->points, limit);
    NN_ADD_FIELD(tables, sweep->points, estimate);
    NN_ADD_FIELD(tables, sweep->points, signal);
}

static json_t *document(const nn_report *report) {
    const nullnet_sweep_result *sweep = report->result;
    const nn_field fields[] = {{"version", json_string(nullnet_version())},
                               {"model", nn_json_text(sweep->model)},
                               {"parameter", nn_json_text(sweep->parameter)},
                               {"samples", json_integer((json_int_t)sweep->samples)},
                               {"seed", json_integer((json_int_t)sweep->seed)},
                               {"partial", json_boolean(sweep->partial)},
                               {"points", json_true()}};
    return nn_json_record(fields, NN_COUNT(fields));
}

static double theory_at(const nullnet_point *point, size_t column) {
    return (double[]){point->theory, point->lower_bound, point->upper_bound, point->limit,
                      point->signal}[column];
}

bool nn_print_points(FILE *out, const nullnet_sweep_result *sweep, size_t most,
                     nn_grid_printer *print) {
    const char *const headings[] = {sweep->parameter, "metric",   "mean",    "+/-",   "sd",
                                    "theory",         "at least", "at most", "limit", "signal"};
    char alignment[NN_COUNT(headings) + 1] = "rlrrr";
    size_t known[THEORY_COLUMNS], columns = 0;
    nn_grid grid = {.alignment = alignment};
    for (size_t i = 0; i < SIMULATED_COLUMNS; i++)
        nn_grid_add(&grid, "%s", headings[i]);
    for (size_t column = 0; column < THEORY_COLUMNS; column++) {
        bool any = false;
        for (size_t i = 0; i < sweep->count; i++)
            any |= !isnan(theory_at(&sweep->points[i], column));
        if (any && strcmp(headings[SIMULATED_COLUMNS + column], sweep->parameter) != 0) {
            alignment[SIMULATED_COLUMNS + columns] = 'r';
            known[columns++] = column;
            nn_grid_add(&grid, "%s", headings[SIMULATED_COLUMNS + column]);
        }
    }
    for (const nullnet_point *at = sweep->points; at < sweep->points + NN_MIN(sweep->count, most);
         at++) {
        nn_grid_add_number(&grid, at->value, 6);
        nn_grid_add(&grid, "%s%s", at->metric, at->estimate ? " (estimate)" : "");
        nn_grid_add_number(&grid, at->mean, 4);
        nn_grid_add_number(&grid, at->error, 2);
        nn_grid_add_number(&grid, at->sd, 2);
        for (size_t i = 0; i < columns; i++)
            nn_grid_add_number(&grid, theory_at(at, known[i]), 4);
    }
    bool printed = print(&grid, out);
    fprintf(out, "\n+/- is the standard error of the mean.%s%s\n",
            columns ? " A limit is for many nodes; other theory is exact." : "",
            sweep->count > most ? " There are more rows; --csv lists all." : "");
    return printed;
}

void nn_print_sweep_heading(FILE *out, const nullnet_sweep_result *sweep) {
    fprintf(out, "%zu graph%s from the model %s at each value of %s. Seed %llu.\n", sweep->samples,
            nn_plural(sweep->samples), sweep->model, sweep->parameter,
            (unsigned long long)sweep->seed);
}

void nn_print_sweep_notes(FILE *out, const nullnet_sweep_result *sweep) {
    if (sweep->uses_rules_of_thumb)
        fputs("Values that a test makes relative to a null model are here relative to the rules of "
              "thumb.\n",
              out);
    if (sweep->count > 0 && !isnan(sweep->points->signal))
        fputs("The threshold of detection is a signal of 1. Below it, no fast method finds the "
              "blocks "
              "of a large sparse graph.\n",
              out);
    if (sweep->partial)
        fputs("Partial result: the run was interrupted.\n", out);
    for (const nullnet_point *at = sweep->points; at < sweep->points + sweep->count; at++) {
        if (at->samples < sweep->samples) {
            fprintf(out,
                    "Graphs in which a metric is undefined are left out, as for %s at %s = %g; "
                    "--csv has each row's count.\n",
                    at->metric, sweep->parameter, at->value);
            return;
        }
    }
}

static void print_notes(FILE *out, const nn_report *report) {
    nn_print_sweep_heading(out, report->result);
    nn_print_sweep_notes(out, report->result);
}

static bool print_table(FILE *out, const nn_report *report) {
    nn_print_sweep_heading(out, report->result);
    fputc('\n', out);
    bool printed = nn_print_points(out, report->result, SIZE_MAX, nn_grid_print);
    nn_print_sweep_notes(out, report->result);
    return printed;
}

const nn_report_kind nn_sweep_report = {.print_table = print_table,
                                        .print_notes = print_notes,
                                        .document = document,
                                        .tabulate = tabulate,
                                        .rows_key = "points"};

nullnet_status nullnet_report_sweep(const nullnet_sweep_result *sweep, nullnet_style style,
                                    char **out, nullnet_error *error) {
    return nn_render_text(&(nn_report){.kind = &nn_sweep_report, .result = sweep}, style, out,
                          error);
}
