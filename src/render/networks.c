/* Reports on several networks that were tested or measured alike. */
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "render/render.h"
#include "render/words.h"

constexpr size_t MOST_METRICS = 30;

nullnet_status nn_check_alike(const nullnet_result *const *results, size_t count,
                              nullnet_error *error) {
    bool alike = count > 0;
    for (size_t i = 1; alike && i < count; i++) {
        const nullnet_result *own = results[i], *first = results[0];
        alike = own->null_count == first->null_count &&
                own->options.alpha == first->options.alpha &&
                own->options.tail == first->options.tail &&
                own->observed->seed == first->observed->seed;
    }
    return alike ? NULLNET_OK
                 : NN_FAIL(error, NULLNET_BAD_OPTION,
                           "give one result, or several with as many nulls and the same tail, "
                           "alpha and seed");
}

/* Networks of different kinds have different metrics. It lists one more than fit, if there are
 * more. */
typedef struct metric_list {
    const char *names[MOST_METRICS + 1];
    size_t count;
    bool has_estimates;
} metric_list;

static void list_metrics(metric_list *list, const nullnet_measurement *measurement) {
    for (size_t v = 0; v < measurement->count && list->count <= MOST_METRICS; v++) {
        size_t place = 0;
        list->names[list->count] = measurement->values[v].name;
        while (strcmp(list->names[place], list->names[list->count]) != 0)
            place++;
        list->count += place == list->count;
        list->has_estimates |= measurement->values[v].estimate;
    }
}

/* `after` lists the headings that follow each metric's. */
static void add_headings(nn_grid *grid, char *alignment, bool has_null, const metric_list *list,
                         const char *const *after, size_t after_count) {
    size_t shown = NN_MIN(list->count, MOST_METRICS), words = 1 + has_null;
    memset(alignment, 'l', words);
    memset(alignment + words, 'r', 2 + (1 + after_count) * shown);
    grid->alignment = alignment;
    const char *const first[] = {"network", has_null ? "null" : nullptr, "nodes", "edges"};
    for (size_t i = 0; i < NN_COUNT(first); i++)
        if (first[i])
            nn_grid_add(grid, "%s", first[i]);
    for (size_t i = 0; i < shown; i++) {
        nn_grid_add(grid, "%s", list->names[i]);
        for (size_t k = 0; k < after_count; k++)
            nn_grid_add(grid, "%s", after[k]);
    }
}

static void add_size(nn_grid *grid, nullnet_origin origin) {
    nn_grid_add(grid, "%u", origin.shape.nodes);
    nn_grid_add(grid, "%zu", origin.shape.count);
}

static void add_value(nn_grid *grid, double value, bool is_estimate) {
    nn_grid_add(grid, "%s%s", is_estimate && !isnan(value) ? "~" : "",
                nn_number_words(value, 4).text);
}

static void print_footnotes(FILE *out, const metric_list *list) {
    fputs(list->has_estimates
              ? "~ marks an estimate from a sample of the nodes; --sources all makes it exact.\n"
              : "",
          out);
    fputs(list->count > MOST_METRICS ? "There are more metrics; --csv lists all.\n" : "", out);
}

static void add_results(nn_grid *grid, const nullnet_result *result, size_t null,
                        const metric_list *list) {
    nn_grid_add(grid, "%s", result->nulls[null].null->name);
    add_size(grid, result->origin);
    for (size_t i = 0; i < NN_MIN(list->count, MOST_METRICS); i++) {
        const nullnet_row *row = nn_row_named(result, null, list->names[i]);
        add_value(grid, row ? row->observed : NAN, row && row->estimate);
        add_value(grid, row ? row->mean : NAN, row && row->estimate);
        nn_grid_add_number(grid, row ? row->z : NAN, 3);
        if (row && !isnan(row->p_adjusted))
            nn_grid_add(grid, "%.3g%s", row->p_adjusted, nn_is_significant(row) ? "*" : " ");
        else
            nn_grid_add(grid, "- ");
    }
}

bool nn_print_networks(FILE *out, const nullnet_result *const *results, size_t count,
                       nn_grid_printer *print) {
    metric_list list = {};
    for (size_t i = 0; i < count; i++)
        list_metrics(&list, results[i]->observed);
    char alignment[NN_MOST_COLUMNS] = "";
    nn_grid grid = {};
    add_headings(&grid, alignment, true, &list, (const char *[]){"null mean", "z", "p "}, 3);
    for (size_t i = 0; i < count; i++) {
        for (size_t null = 0; null < results[i]->null_count; null++) {
            nn_grid_add(&grid, "%s",
                        nn_network_name(print == nn_grid_print
                                            ? results[i]->origin
                                            : nn_origin_for_page(results, count, i)));
            add_results(&grid, results[i], null, &list);
        }
    }
    bool printed = print(&grid, out);
    fprintf(out,
            "\np is corrected across each row's metrics, and not across the networks; * marks p of "
            "at most %g. Seed %llu.\n",
            results[0]->options.alpha, (unsigned long long)results[0]->observed->seed);
    print_footnotes(out, &list);
    return printed;
}

bool nn_print_measured_networks(FILE *out, const nn_measured *measured, size_t count) {
    metric_list list = {};
    for (size_t i = 0; i < count; i++)
        list_metrics(&list, measured[i].measurement);
    char alignment[NN_MOST_COLUMNS] = "";
    nn_grid grid = {};
    add_headings(&grid, alignment, false, &list, nullptr, 0);
    for (const nn_measured *own = measured; own < measured + count; own++) {
        nn_grid_add(&grid, "%s", nn_network_name(own->origin));
        add_size(&grid, own->origin);
        for (size_t i = 0; i < NN_MIN(list.count, MOST_METRICS); i++) {
            const nullnet_value *value = own->measurement->values,
                                *end = value + own->measurement->count;
            while (value < end && strcmp(value->name, list.names[i]) != 0)
                value++;
            add_value(&grid, value < end ? value->value : NAN, value < end && value->estimate);
        }
    }
    bool printed = nn_grid_print(&grid, out);
    print_footnotes(out, &list);
    return printed;
}

static const nullnet_result *result_at(const nn_report *report, size_t index) {
    return ((const nullnet_result *const *)report->result)[index];
}

static void tabulate(const nn_report *report, nn_tables *tables) {
    for (size_t i = 0; i < report->count; i++)
        nn_tabulate_test(result_at(report, i), true, tables);
}

static json_t *network_record(const nullnet_result *result) {
    nn_tables tables = {};
    nn_tabulate_test(result, false, &tables);
    json_t *record = nn_json_set(nn_test_report.document(&(nn_report){.result = result}),
                                 nn_test_report.rows_key, nn_row_records(&tables));
    nn_tables_free(&tables);
    return record;
}

static json_t *document(const nn_report *report) {
    json_t *networks = json_array();
    for (size_t i = 0; i < report->count; i++)
        networks = nn_json_append(networks, network_record(result_at(report, i)));
    return json_pack("{ss so}", "version", nullnet_version(), "networks", networks);
}

static void print_notes(FILE *out, const nn_report *report) {
    for (size_t i = 0; i < report->count; i++)
        nn_test_report.print_notes(out, &(nn_report){.result = result_at(report, i)});
}

static bool print_table(FILE *out, const nn_report *report) {
    bool printed = nn_print_networks(out, (const nullnet_result *const *)report->result,
                                     report->count, nn_grid_print);
    fputc('\n', out);
    print_notes(out, report);
    return printed;
}

const nn_report_kind nn_tests_report = {.print_table = print_table,
                                        .print_notes = print_notes,
                                        .document = document,
                                        .tabulate = tabulate};

nullnet_status nullnet_report_tests(const nullnet_result *const *results, size_t count,
                                    nullnet_style style, char **out, nullnet_error *error) {
    nn_report report = {.kind = &nn_tests_report, .result = (const void *)results, .count = count};
    *out = nullptr;
    nullnet_status status = nn_check_alike(results, count, error);
    return status == NULLNET_OK ? nn_render_text(&report, style, out, error) : status;
}
