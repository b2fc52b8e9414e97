/* The report on a degree sequence. */
#include <math.h>

#include "base/text.h"
#include "graph/degrees.h"
#include "render/render.h"

static bool print_table(FILE *out, const nn_report *shown) {
    const nullnet_degrees_report *report = shown->result;
    nullnet_edge_list shape = nn_shape_of_degrees(report->degrees);
    if (report->failure) {
        fprintf(out, "Not graphical: %s.\n", report->failure);
        return true;
    }
    fprintf(out,
            "Graphical: some simple %s graph with %u node%s and %zu edge%s has these degrees.\n",
            nullnet_kind_name(shape.kind), shape.nodes, nn_plural(shape.nodes), shape.count,
            nn_plural(shape.count));
    if (report->asks_connected)
        fprintf(out, "%s%s.\n",
                report->connected_failure ? "But no connected one does: "
                                          : "So does a connected one",
                report->connected_failure ? report->connected_failure : "");
    const nullnet_graph_count *count = report->count;
    if (count && count->samples == 0) {
        fprintf(out, "Labelled graphs with them: exactly %.0f.\n", pow(10, count->log10_count));
    } else if (count) {
        double exponent = floor(count->log10_count),
               digits = pow(10, count->log10_count - exponent);
        fprintf(out,
                "Labelled graphs with them: (%.4g +/- %.2g)e%.0f, one standard error, from %zu "
                "samples (%.0f effective). Seed %llu.\n",
                digits, digits * count->relative_error, exponent, count->samples,
                count->effective_samples, (unsigned long long)report->seed);
    }
    return true;
}

static json_t *edge_pairs(const nullnet_graph *graph) {
    const nullnet_edge_list *list = nullnet_graph_edges(graph);
    json_t *pairs = json_array();
    for (size_t i = 0; pairs && i < list->count; i++)
        pairs = nn_json_append(pairs, json_pack("[ii]", list->edges[i].from, list->edges[i].to));
    return pairs;
}

static json_t *document(const nn_report *shown) {
    const nullnet_degrees_report *report = shown->result;
    nullnet_edge_list shape = nn_shape_of_degrees(report->degrees);
    nullnet_graph_count count =
        report->count ? *report->count
                      : (nullnet_graph_count){.log10_count = NAN, .relative_error = NAN};
    const char *reason = report->failure ? report->failure : report->connected_failure;
    bool sampled = count.samples > 0;
    const nn_field fields[] = {
        {"graphical", json_boolean(!report->failure)},
        {"connected", report->asks_connected ? json_boolean(!reason) : json_null()},
        {"reason", nn_json_text(reason)},
        {"kind", json_string(nullnet_kind_name(shape.kind))},
        {"nodes", json_integer(shape.nodes)},
        {"log10_count", nn_json_number(count.log10_count)},
        {"log10_error", nn_json_number(count.relative_error / log(10))},
        {"relative_error", nn_json_number(count.relative_error)},
        {"effective_samples", nn_json_number(sampled ? count.effective_samples : NAN)},
        {"seed", sampled ? json_integer((json_int_t)report->seed) : json_null()},
        {"edges", report->realisation ? edge_pairs(report->realisation) : json_null()}};
    return nn_json_record(fields, NN_COUNT(fields));
}

const nn_report_kind nn_degrees_report = {.print_table = print_table, .document = document};

nullnet_status nullnet_report_degrees(const nullnet_degrees_report *report, nullnet_style style,
                                      char **out, nullnet_error *error) {
    return nn_render_text(&(nn_report){.kind = &nn_degrees_report, .result = report},
                          style == NULLNET_STYLE_NOTES ? NULLNET_STYLE_TABLE : style, out, error);
}
