/* The public face of the printers. */
#include <nullnet/report.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"
#include "report/styles.h"
#include "report/words.h"

static bool measurement_as_notes(FILE *out, const nullnet_graph *graph,
                                 const nullnet_measurement *measurement) {
    nn_print_graph_line(out, nullnet_graph_origin(graph));
    nn_print_notes_without_test(out, graph, measurement);
    return true;
}

static bool test_as_notes(FILE *out, const nullnet_result *result) {
    nn_print_graph_line(out, result->origin);
    nn_print_test_notes(out, result);
    return true;
}

static const struct {
    nn_measurement_printer *measurement;
    nn_test_printer *test;
} STYLES[] = {
    [NULLNET_STYLE_TABLE] = {nn_measurement_as_table, nn_test_as_table},
    [NULLNET_STYLE_JSON] = {nn_measurement_as_json, nn_test_as_json},
    [NULLNET_STYLE_CSV] = {nn_measurement_as_csv, nn_test_as_csv},
    [NULLNET_STYLE_NOTES] = {measurement_as_notes, test_as_notes},
};

nullnet_status nn_report_begin(nn_text *text, nullnet_style style, char **out,
                               nullnet_error *error) {
    *out = NULL;
    if ((size_t)style >= NN_COUNT(STYLES))
        return NN_FAIL(error, NULLNET_BAD_OPTION, "the style is not a nullnet_style");
    nullnet_status status = nn_text_open(text, error);
    text->for_terminal = style == NULLNET_STYLE_TABLE || style == NULLNET_STYLE_NOTES;
    return status;
}

nullnet_status nn_report_end(nn_text *text, bool printed, char **out, nullnet_error *error) {
    text->failed = !printed;
    return nn_text_close(text, out, error);
}

nullnet_status nullnet_report_graph(const nullnet_graph *graph, char **out, nullnet_error *error) {
    nn_text text;
    nullnet_status status = nn_report_begin(&text, NULLNET_STYLE_TABLE, out, error);
    if (status != NULLNET_OK)
        return status;
    nn_print_graph_line(text.stream, nullnet_graph_origin(graph));
    return nn_report_end(&text, true, out, error);
}

nullnet_status nullnet_report_measurement(const nullnet_graph *graph,
                                          const nullnet_measurement *measurement,
                                          nullnet_style style, char **out, nullnet_error *error) {
    nn_text text;
    nullnet_status status = nn_report_begin(&text, style, out, error);
    if (status != NULLNET_OK)
        return status;
    return nn_report_end(&text, STYLES[style].measurement(text.stream, graph, measurement), out,
                         error);
}

nullnet_status nullnet_report_test(const nullnet_result *result, nullnet_style style, char **out,
                                   nullnet_error *error) {
    nn_text text;
    nullnet_status status = nn_report_begin(&text, style, out, error);
    if (status != NULLNET_OK)
        return status;
    return nn_report_end(&text, STYLES[style].test(text.stream, result), out, error);
}

nullnet_status nullnet_report_sampling(const nullnet_graph *graph,
                                       const nullnet_null_result *sampling, uint64_t seed,
                                       char **out, nullnet_error *error) {
    nn_text text;
    nullnet_status status = nn_report_begin(&text, NULLNET_STYLE_TABLE, out, error);
    if (status != NULLNET_OK)
        return status;
    nn_print_sampling_notes(text.stream, graph, sampling, seed);
    return nn_report_end(&text, true, out, error);
}

nullnet_status nullnet_report_degrees(const nullnet_degrees_report *report, nullnet_style style,
                                      char **out, nullnet_error *error) {
    nn_text text;
    nullnet_status status = nn_report_begin(&text, style, out, error);
    if (status != NULLNET_OK)
        return status;
    return nn_report_end(&text,
                         (style == NULLNET_STYLE_JSON ? nn_degrees_as_json
                                                      : nn_degrees_as_table)(text.stream, report),
                         out, error);
}
