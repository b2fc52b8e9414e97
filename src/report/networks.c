/* Reports on several networks that were tested alike. */
#include <math.h>
#include <string.h>

#include "base/memory.h"
#include "report/records.h"
#include "report/styles.h"
#include "report/words.h"

enum {
    FIRST_COLUMNS = 4,
    MOST_METRICS = 40
};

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

static json_t *records_of(const nullnet_result *const *results, size_t count) {
    json_t *records = json_array();
    for (size_t i = 0; i < count; i++) {
        json_t *own = nn_test_records(results[i]);
        for (size_t row = 0; row < NN_MAX(json_array_size(own), 1); row++)
            records = nn_json_append(
                records,
                nn_json_join(json_pack("{so}", "network", nn_json_text(results[i]->origin.source)),
                             json_incref(json_array_get(own, row))));
        json_decref(own);
    }
    return records;
}

static json_t *document_of(const nullnet_result *const *results, size_t count) {
    json_t *networks = json_array();
    for (size_t i = 0; i < count; i++)
        networks = nn_json_append(networks, nn_test_document(results[i]));
    return json_pack("{ss so}", "version", nullnet_version(), "networks", networks);
}

nullnet_status nullnet_report_tests(const nullnet_result *const *results, size_t count,
                                    nullnet_style style, char **out, nullnet_error *error) {
    nn_text text;
    *out = NULL;
    nullnet_status status = nn_check_alike(results, count, error);
    if (status == NULLNET_OK)
        status = nn_report_begin(&text, style, out, error);
    if (status != NULLNET_OK)
        return status;
    if (style == NULLNET_STYLE_JSON)
        return nn_report_end(&text, nn_print_json(text.stream, document_of(results, count)), out,
                             error);
    if (style == NULLNET_STYLE_CSV)
        return nn_report_end(&text, nn_print_csv(text.stream, records_of(results, count)), out,
                             error);
    bool printed = style != NULLNET_STYLE_TABLE ||
                   nn_print_networks(text.stream, results, count, nn_grid_print);
    for (size_t i = 0; i < count; i++) {
        fputs(i == 0 && style == NULLNET_STYLE_TABLE ? "\n" : "", text.stream);
        nn_print_graph_line(text.stream, results[i]->origin);
        nn_print_test_notes(text.stream, results[i]);
    }
    return nn_report_end(&text, printed, out, error);
}
