/* Reports on a sweep. */
#include <math.h>

#include "base/memory.h"
#include "report/records.h"
#include "report/styles.h"
#include "report/words.h"

enum {
    SIMULATED_COLUMNS = 5,
    THEORY_COLUMNS = 4
};

static json_t *records_of(const nullnet_sweep_result *sweep) {
    json_t *records = json_array();
    for (const nullnet_point *at = sweep->points; at < sweep->points + sweep->count; at++) {
        const nn_field fields[] = {
            {"value", json_real(at->value)},
            {"metric", nn_json_text(at->metric)},
            {"samples", json_integer((json_int_t)at->samples)},
            {"mean", nn_json_number(at->mean)},
            {"error", nn_json_number(at->error)},
            {"sd", nn_json_number(at->sd)},
            {"interval_low", nn_json_number(at->interval_low)},
            {"interval_high", nn_json_number(at->interval_high)},
            {"theory", nn_json_number(at->theory)},
            {"lower_bound", nn_json_number(at->lower_bound)},
            {"upper_bound", nn_json_number(at->upper_bound)},
            {"limit", nn_json_number(at->limit)},
            {"estimate", json_boolean(at->estimate)},
        };
        records = nn_json_append(records, nn_json_record(fields, NN_COUNT(fields)));
    }
    return records;
}

static json_t *document_of(const nullnet_sweep_result *sweep) {
    return json_pack("{ss so so sI sI sb so}", "version", nullnet_version(), "model",
                     nn_json_text(sweep->model), "parameter", nn_json_text(sweep->parameter),
                     "samples", (json_int_t)sweep->samples, "seed", (json_int_t)sweep->seed,
                     "partial", sweep->partial, "points", records_of(sweep));
}

static double theory_at(const nullnet_point *point, size_t column) {
    return (double[]){point->theory, point->lower_bound, point->upper_bound, point->limit}[column];
}

bool nn_print_points(FILE *out, const nullnet_sweep_result *sweep, size_t most,
                     nn_grid_printer *print) {
    const char *const headings[] = {sweep->parameter, "metric",   "mean",    "+/-",  "sd",
                                    "theory",         "at least", "at most", "limit"};
    char alignment[NN_COUNT(headings) + 1] = "rlrrr";
    size_t known[THEORY_COLUMNS], columns = 0;
    nn_grid grid = {.alignment = alignment};
    for (size_t i = 0; i < SIMULATED_COLUMNS; i++)
        nn_grid_add(&grid, "%s", headings[i]);
    for (size_t column = 0; column < THEORY_COLUMNS; column++) {
        bool any = false;
        for (size_t i = 0; i < sweep->count; i++)
            any |= !isnan(theory_at(&sweep->points[i], column));
        if (any) {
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

nullnet_status nullnet_report_sweep(const nullnet_sweep_result *sweep, nullnet_style style,
                                    char **out, nullnet_error *error) {
    nn_text text;
    nullnet_status status = nn_report_begin(&text, style, out, error);
    if (status != NULLNET_OK)
        return status;
    if (style == NULLNET_STYLE_JSON)
        return nn_report_end(&text, nn_print_json(text.stream, document_of(sweep)), out, error);
    if (style == NULLNET_STYLE_CSV)
        return nn_report_end(&text, nn_print_csv(text.stream, records_of(sweep)), out, error);
    nn_print_sweep_heading(text.stream, sweep);
    fputs(style == NULLNET_STYLE_TABLE ? "\n" : "", text.stream);
    bool printed = style != NULLNET_STYLE_TABLE ||
                   nn_print_points(text.stream, sweep, SIZE_MAX, nn_grid_print);
    nn_print_sweep_notes(text.stream, sweep);
    return nn_report_end(&text, printed, out, error);
}
