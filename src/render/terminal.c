/* Reports for a terminal. */
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "metric/panel.h"
#include "render/bins.h"
#include "render/excerpt.h"
#include "render/grid.h"
#include "render/render.h"
#include "render/words.h"
#include "significance/run.h"

constexpr int MEASURED_DIGITS = 6;
constexpr int VALUE_DIGITS = 4;
constexpr int P_DIGITS = 3;
constexpr int HISTOGRAM_BINS = 8;
constexpr int STRONGEST_SHOWN = 12; /* of each metric */

static void add_name(nn_grid *grid, const nullnet_value *value) {
    nn_grid_add(grid, "%s%s%s%s%s", value->name, value->alias ? " (" : "",
                value->alias ? value->alias : "", value->alias ? ")" : "",
                value->estimate ? " (estimate)" : "");
}

bool nn_measurement_as_table(FILE *out, const nn_report *report) {
    const nn_measured *measured = report->result;
    const nullnet_measurement *measurement = measured->measurement;
    nn_print_graph_line(out, measured->origin);
    fputc('\n', out);
    nn_grid grid = {.alignment = "ll"};
    for (size_t v = 0; v < measurement->count; v++) {
        const nullnet_value *value = &measurement->values[v];
        add_name(&grid, value);
        if (value->reason)
            nn_grid_add(&grid, "undefined");
        else if (!isnan(value->error))
            nn_grid_add(&grid, "%s, error %.2g",
                        nn_number_words(value->value, MEASURED_DIGITS).text, value->error);
        else
            nn_grid_add_number(&grid, value->value, MEASURED_DIGITS);
    }
    bool printed = nn_grid_print(&grid, out);
    nn_print_notes_without_test(out, measured->origin, measurement);
    return printed;
}

/* Columns that only some metrics need. */
typedef struct columns {
    bool error, ratio, profile, families, groups;
} columns;

/* The observed value is a diamond: in its bin, or apart at that end. */
static void add_histogram(nn_grid *grid, const nullnet_null_result *null, const nullnet_row *row) {
    static const char *const bars[] = {"·", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    nn_bins bins = nn_bins_of(null, row, HISTOGRAM_BINS);
    double place = floor((row->observed - bins.low) / bins.width);
    char line[4 * HISTOGRAM_BINS] = "-";
    for (size_t i = 0, used = 0; i < bins.count && bins.largest > 0; i++)
        used += (size_t)snprintf(
            line + used, sizeof line - used, "%s",
            place == (double)i ? "◆" : bars[(int)ceil(8 * bins.shares[i] / bins.largest)]);
    nn_grid_add(grid, "%s%s%s", bins.count && place < 0 ? "◆·" : "  ", line,
                bins.count && place >= (double)bins.count ? "·◆" : "");
}

static void add_row(nn_grid *grid, const nullnet_value *value, const nullnet_null_result *null,
                    const nullnet_row *row, columns columns) {
    int digits = nn_digits_for(row);
    add_name(grid, value);
    for (int group = 0; columns.groups && group < 2; group++)
        nn_grid_add_number(grid, value->is_contrast ? value->group_means[group] : NAN,
                           VALUE_DIGITS);
    nn_grid_add_number(grid, row->observed, digits);
    if (columns.error)
        nn_grid_add_number(grid, row->observed_error, 2);
    nn_grid_add_number(grid, row->mean, digits);
    nn_grid_add_number(grid, row->sd, 2);
    nn_grid_add_number(grid, row->interval_low, digits);
    nn_grid_add_number(grid, row->interval_high, digits);
    if (columns.ratio)
        nn_grid_add_number(grid, row->ratio, VALUE_DIGITS);
    nn_grid_add_number(grid, row->z, 3);
    if (columns.profile)
        nn_grid_add_number(grid, row->profile, 2);
    nn_grid_add_number(grid, row->p_high, P_DIGITS);
    nn_grid_add_number(grid, row->p_low, P_DIGITS);
    nn_grid_add_number(grid, row->p_abs, P_DIGITS);
    nn_grid_add_number(grid, row->p, P_DIGITS);
    nn_grid_add_number(grid, row->p_error, 1);
    nn_grid_add_number(grid, row->p_adjusted, P_DIGITS);
    add_histogram(grid, null, row);
    nn_grid_add(grid, "%s", nn_verdict_words(row));
}

static columns columns_for(const nullnet_result *result) {
    columns columns = {};
    for (size_t v = 0; v < result->observed->count; v++) {
        const nullnet_value *value = &result->observed->values[v];
        columns.error |= !isnan(value->error);
        columns.groups |= value->is_contrast;
        columns.ratio |= value->metric->parts == NULLNET_PARTS_CURVE && !value->is_contrast;
        columns.profile |= !isnan(result->nulls[0].rows[v].profile);
        columns.families |=
            value->domain == NULLNET_DOMAIN_PAIR || (v > 0 && value->metric == value[-1].metric);
    }
    return columns;
}

/* `cohort` is NULL but in a contrast. */
static bool print_rows(FILE *out, const nullnet_result *result, const nullnet_null_result *null,
                       const json_t *cohort) {
    columns columns = columns_for(result);
    const char *correction = result->options.correction == NULLNET_CORRECT_FDR ? "FDR"
                             : columns.families                                ? "adjusted"
                                                                               : "Holm";
    const char *const before[] = {"metric",
                                  columns.groups ? nn_name_of_group(cohort, false) : nullptr,
                                  columns.groups ? nn_name_of_group(cohort, true) : nullptr,
                                  "observed",
                                  columns.error ? "error" : nullptr,
                                  "null mean",
                                  "sd"};
    const char *const after[] = {columns.ratio ? "ratio" : nullptr,
                                 "z",
                                 columns.profile ? "profile" : nullptr,
                                 "p high",
                                 "p low",
                                 "p abs",
                                 "p",
                                 "+/-",
                                 correction,
                                 "  null",
                                 "verdict"};
    char alignment[] = "lrrrrrrrrrrrrrrrrrll";
    memcpy(alignment + 13 + 2 * columns.groups + columns.error + columns.ratio + columns.profile,
           "ll", 3);
    nn_grid grid = {.alignment = alignment};
    for (size_t i = 0; i < NN_COUNT(before); i++)
        if (before[i])
            nn_grid_add(&grid, "%s", before[i]);
    nn_grid_add(&grid, "%g%%", 50 * result->options.alpha);
    nn_grid_add(&grid, "%g%%", 100 - 50 * result->options.alpha);
    for (size_t i = 0; i < NN_COUNT(after); i++)
        if (after[i])
            nn_grid_add(&grid, "%s", after[i]);
    size_t hidden = 0;
    for (size_t v = 0; v < result->observed->count; v++) {
        if (nn_is_worth_showing(result, null, v))
            add_row(&grid, &result->observed->values[v], null, &null->rows[v], columns);
        else
            hidden++;
    }
    bool printed = nn_grid_print(&grid, out);
    if (hidden > 0)
        fprintf(out, "%zu more row%s %s; --csv lists all.\n", hidden, nn_plural(hidden),
                result->observed->per_node
                    ? "for nodes that do not stand out"
                    : "that are 0 here and nearly 0 in the null, or repeat the row before");
    for (const nullnet_row *row = null->rows; row < null->rows + result->observed->count; row++)
        if (!isnan(row->observed) && !isnan(row->observed_low)) {
            fprintf(out, "%s is %.4g, with a %g%% interval from %.4g ", row->metric, row->observed,
                    100 - 100 * result->options.alpha, row->observed_low);
            fprintf(out, isnan(row->observed_high) ? "up" : "to %.4g", row->observed_high);
            fputs(" against single samples.\n", out);
        }
    return printed;
}

static bool print_null_rows(FILE *out, const nullnet_result *result, size_t null) {
    if (!nn_is_ranked(result))
        return print_rows(out, result, &result->nulls[null], nn_cohort_of(result));
    nn_arena arena = {};
    const nn_excerpt *strongest = nn_strongest(result, null, STRONGEST_SHOWN, &arena);
    bool printed =
        strongest && print_rows(out, &strongest->result, &strongest->null, nn_cohort_of(result));
    if (printed) {
        nn_print_tally_of(out, strongest);
        fputs(strongest->total > strongest->observed.count
                  ? " These are the strongest; --csv lists all.\n"
                  : "\n",
              out);
    }
    nn_arena_free(&arena);
    return printed;
}

static const char *correction_words(const nullnet_result *result) {
    if (result->options.correction == NULLNET_CORRECT_FDR)
        return result->observed->per_node ? "the false discovery rate among each metric's nodes"
               : result->pair_count
                   ? "the false discovery rate among the pairs, from their pooled z"
                   : "the false discovery rate among all the rows";
    return result->observed->per_node
               ? "p, adjusted by the largest z among the nodes and across the metrics"
           : result->pair_count ? "p, adjusted by the largest z among the pairs"
           : nn_has_set_rows(result->observed)
               ? "p, adjusted by the largest z among the sets and across the metrics"
           : columns_for(result).families ? "p, adjusted within each vector and across the metrics"
                                          : "Holm's p, corrected across the metrics";
}

bool nn_test_as_table(FILE *out, const nn_report *report) {
    const nullnet_result *result = report->result;
    static const char *const tails[] = {
        [NULLNET_TAIL_BOTH] = "both tails (higher or lower than the null)",
        [NULLNET_TAIL_HIGH] = "the upper tail (higher than the null)",
        [NULLNET_TAIL_LOW] = "the lower tail (lower than the null)",
        [NULLNET_TAIL_ABS] = "the absolute value (farther from 0 than the null)"};
    nn_print_graph_line(out, result->origin);
    bool printed = true;
    for (size_t i = 0; i < result->null_count; i++) {
        fputc('\n', out);
        nn_print_null_heading(out, &result->nulls[i]);
        fputc('\n', out);
        printed &= print_null_rows(out, result, i);
    }
    fprintf(
        out,
        "\np tests %s; +/- is its Monte Carlo standard error.\n"
        "The bars are a histogram of the null, and ◆ is the observed value.\n"
        "Verdicts compare %s, with alpha = %g. Seed %llu.\n",
        tails[nn_first_component(result->observed) == 0 ? NULLNET_TAIL_HIGH : result->options.tail],
        correction_words(result), result->options.alpha,
        (unsigned long long)result->observed->seed);
    nn_print_test_notes(out, result);
    return printed;
}
