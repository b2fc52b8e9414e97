/* One measurement or several, as columns, and as a document. */
#include "render/render.h"
#include "render/words.h"

static void tabulate_one(const nn_measured *measured, bool named, nn_tables *tables) {
    const nullnet_measurement *measurement = measured->measurement;
    const nullnet_value *values = measurement->values;
    nn_begin_table(tables, measurement->count);
    if (named)
        nn_add_text(tables, "network", measured->origin.source);
    nn_add_column(tables, NN_COLUMN("metric", values->name, sizeof *values));
    NN_ADD_FIELD(tables, values, value);
    NN_ADD_FIELD(tables, values, estimate);
    NN_ADD_FIELD(tables, values, reason);
    NN_ADD_FIELD(tables, values, error);
    if (measured->origin.weighted)
        nn_add_column(tables, NN_COLUMN("uses_weights", values->reads_weights, sizeof *values));
    else
        nn_add_truth(tables, "uses_weights", false);
    if (values->domain == NULLNET_DOMAIN_PAIR)
        NN_ADD_FIELD(tables, values, node);
    nn_add_item_columns(tables, measurement, values->domain == NULLNET_DOMAIN_PAIR);
}

static const nn_measured *measured_at(const nn_report *report, size_t index) {
    return (const nn_measured *)report->result + index;
}

static void tabulate(const nn_report *report, nn_tables *tables) {
    for (size_t i = 0; i < report->count; i++)
        tabulate_one(measured_at(report, i), report->kind != &nn_measurement_report, tables);
}

static void print_caveats(FILE *out, const nn_report *report) {
    nn_print_notes_without_test(out, measured_at(report, 0)->origin,
                                measured_at(report, 0)->measurement);
}

static void print_notes(FILE *out, const nn_report *report) {
    for (size_t i = 0; i < report->count; i++) {
        nn_print_graph_line(out, measured_at(report, i)->origin);
        print_caveats(out, &(nn_report){.result = measured_at(report, i)});
    }
}

static json_t *document(const nn_report *report) {
    const nullnet_measurement *measurement = measured_at(report, 0)->measurement;
    json_t *metrics = json_object(), *reasons = json_object(), *estimates = json_array(),
           *errors = json_object();
    for (size_t v = 0; v < measurement->count; v++) {
        const nullnet_value *value = &measurement->values[v];
        metrics = nn_json_set(metrics, value->name, nn_json_number(value->value));
        if (value->reason)
            reasons = nn_json_set(reasons, value->name, json_string(value->reason));
        if (value->estimate) {
            estimates = nn_json_append(estimates, json_string(value->name));
            errors = nn_json_set(errors, value->name, nn_json_number(value->error));
        }
    }
    /* The seed matters only to estimates. Leaving it out keeps exact output repeatable. */
    const nn_field fields[] = {
        {"version", json_string(nullnet_version())},
        {"graph", nn_origin_record(measured_at(report, 0)->origin)},
        {"metrics", metrics},
        {"reason", reasons},
        {"estimates", estimates},
        {"errors", errors},
        {"sources", nn_json_count(measurement->sources)},
        {"seed", measurement->sources ? json_integer((json_int_t)measurement->seed) : json_null()},
        {"notes", nn_note_list(print_caveats, report)}};
    return nn_json_record(fields, NN_COUNT(fields));
}

const nn_report_kind nn_measurement_report = {.print_table = nn_measurement_as_table,
                                              .print_notes = print_notes,
                                              .document = document,
                                              .tabulate = tabulate};

static json_t *document_of_several(const nn_report *report) {
    json_t *networks = json_array();
    for (size_t i = 0; i < report->count; i++)
        networks =
            nn_json_append(networks, document(&(nn_report){.result = measured_at(report, i)}));
    return json_pack("{ss so}", "version", nullnet_version(), "networks", networks);
}

static bool print_several(FILE *out, const nn_report *report) {
    bool printed = nn_print_measured_networks(out, report->result, report->count);
    fputc('\n', out);
    print_notes(out, report);
    return printed;
}

const nn_report_kind nn_measurements_report = {.print_table = print_several,
                                               .print_notes = print_notes,
                                               .document = document_of_several,
                                               .tabulate = tabulate};

nullnet_status nullnet_report_measurement(const nullnet_graph *graph,
                                          const nullnet_measurement *measurement,
                                          nullnet_style style, char **out, nullnet_error *error) {
    nn_report report = {.kind = &nn_measurement_report,
                        .result = &(nn_measured){nullnet_graph_origin(graph), measurement},
                        .count = 1};
    return nn_render_text(&report, style, out, error);
}
