/* Reports on several networks that were tested alike. */
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "render/render.h"
#include "render/words.h"

constexpr int FIRST_COLUMNS = 4;
constexpr int MOST_METRICS = 40;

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

/* Networks of different kinds have different metrics. Returns more than fit, if there are more. */
static size_t list_metrics(const nullnet_result *const *results, size_t count,
                           const char *metrics[MOST_METRICS + 1]) {
    size_t listed = 0;
    for (size_t i = 0; i < count; i++) {
        for (size_t v = 0; v < results[i]->observed->count && listed <= MOST_METRICS; v++) {
            size_t place = 0;
            metrics[listed] = results[i]->observed->values[v].name;
            while (strcmp(metrics[place], metrics[listed]) != 0)
                place++;
            listed += place == listed;
        }
    }
    return listed;
}

static void add_results(nn_grid *grid, const nullnet_result *result, size_t null,
                        const char *const *metrics, size_t count) {
    nn_grid_add(grid, "%s", result->nulls[null].null->name);
    nn_grid_add(grid, "%u", result->origin.shape.nodes);
    nn_grid_add(grid, "%zu", result->origin.shape.count);
    for (size_t i = 0; i < count; i++) {
        const nullnet_row *row = nn_row_named(result, null, metrics[i]);
        nn_grid_add_number(grid, row ? row->observed : NAN, 4);
        nn_grid_add_number(grid, row ? row->z : NAN, 3);
        if (row && !isnan(row->p_adjusted))
            nn_grid_add(grid, "%.3g%s", row->p_adjusted, nn_is_significant(row) ? "*" : " ");
        else
            nn_grid_add(grid, "- ");
    }
}

bool nn_print_networks(FILE *out, const nullnet_result *const *results, size_t count,
                       nn_grid_printer *print) {
    const char *metrics[MOST_METRICS + 1], *const headings[FIRST_COLUMNS] = {"network", "null",
                                                                             "nodes", "edges"};
    size_t listed = list_metrics(results, count, metrics), shown = NN_MIN(listed, MOST_METRICS);
    char alignment[NN_MOST_COLUMNS] = "ll";
    memset(alignment + 2, 'r', FIRST_COLUMNS - 2 + 3 * shown);
    nn_grid grid = {.alignment = alignment};
    for (size_t i = 0; i < FIRST_COLUMNS; i++)
        nn_grid_add(&grid, "%s", headings[i]);
    for (size_t i = 0; i < shown; i++) {
        nn_grid_add(&grid, "%s", metrics[i]);
        nn_grid_add(&grid, "z");
        nn_grid_add(&grid, "p ");
    }
    for (size_t i = 0; i < count; i++) {
        for (size_t null = 0; null < results[i]->null_count; null++) {
            nn_grid_add(&grid, "%s",
                        nn_network_name(print == nn_grid_print
                                            ? results[i]->origin
                                            : nn_origin_for_page(results, count, i)));
            add_results(&grid, results[i], null, metrics, shown);
        }
    }
    bool printed = print(&grid, out);
    fprintf(out,
            "\np is corrected across each row's metrics, and not across the networks; * marks p of "
            "at most %g. Seed %llu.\n%s",
            results[0]->options.alpha, (unsigned long long)results[0]->observed->seed,
            listed > shown ? "There are more metrics; --csv lists all.\n" : "");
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
