/* Reading an outcome: as text, a page, columns or fields. */
#include "task/task.h"

void nn_show(nullnet_request *request, nn_report report) {
    request->report = report;
    request->outcome.has_report = true;
}

void nn_show_test(nullnet_request *request, const nullnet_result *result) {
    request->outcome.result = result;
    nn_show(request, (nn_report){.kind = &nn_test_report, .result = result});
}

void nn_show_tests(nullnet_request *request) {
    nn_show(request, (nn_report){.kind = &nn_tests_report,
                                 .result = (const void *)request->made.results,
                                 .count = request->made.result_count});
}

void nn_show_fit(nullnet_request *request, const nullnet_graph *graph, const nullnet_fit *fit) {
    request->outcome.fit = fit;
    nn_show(request, (nn_report){.kind = &nn_fit_report, .result = fit, .graph = graph});
}

nullnet_status nn_expect_results(nullnet_request *request, size_t count, nullnet_error *error) {
    request->made.results = NN_TAKE(&request->arena, count, nullnet_result *);
    return request->made.results ? NULLNET_OK : nn_no_memory(error);
}

static const nn_report *report_of(const nullnet_outcome *outcome) {
    return &((const nullnet_request *)outcome)->report;
}

nullnet_status nullnet_outcome_text(const nullnet_outcome *outcome, nullnet_style style,
                                    char **text, nullnet_error *error) {
    return nn_render_text(report_of(outcome), style, text, error);
}

nullnet_status nullnet_outcome_print(const nullnet_outcome *outcome, nullnet_style style,
                                     FILE *stream, nullnet_error *error) {
    return nn_render(report_of(outcome), style, stream, error);
}

nullnet_status nullnet_outcome_save(const nullnet_outcome *outcome, const char *path, bool force,
                                    nullnet_error *error) {
    const nn_report *report = report_of(outcome);
    if (outcome->result)
        return nullnet_result_save(outcome->result, path, force, error);
    return report->kind == &nn_tests_report
               ? nullnet_results_save((const nullnet_result *const *)report->result, report->count,
                                      path, force, error)
               : NN_FAIL(error, NULLNET_BAD_OPTION, "this result is no test");
}

nullnet_status nullnet_outcome_page(const nullnet_outcome *outcome, nullnet_page **page,
                                    nullnet_error *error) {
    const nn_report *report = report_of(outcome);
    const char *recipe = ((const nullnet_request *)outcome)->caller.recipe;
    *page = nullptr;
    if (outcome->result)
        return nullnet_page_of_tests(&outcome->result, 1, page, error);
    if (outcome->fit)
        return nullnet_page_of_fit(report->graph, outcome->fit, report->graph ? recipe : nullptr,
                                   page, error);
    if (report->kind == &nn_tests_report)
        return nullnet_page_of_tests((const nullnet_result *const *)report->result, report->count,
                                     page, error);
    return report->kind == &nn_sweep_report
               ? nullnet_page_of_sweep(report->result, recipe, page, error)
               : NN_FAIL(error, NULLNET_BAD_OPTION, "this result has no page");
}

nullnet_status nullnet_outcome_tables(nullnet_outcome *outcome, const nullnet_table **tables,
                                      size_t *count, nullnet_error *error) {
    const nn_report *report = report_of(outcome);
    nn_tables *own = &((nullnet_request *)outcome)->tables;
    if (own->count == 0 && report->kind->tabulate)
        report->kind->tabulate(report, own);
    bool failed = own->arena.failed;
    if (failed)
        nn_tables_free(own);
    *tables = own->parts;
    *count = own->count;
    return failed ? nn_no_memory(error) : NULLNET_OK;
}

static nullnet_field field_of(const char *name, const json_t *value) {
    static const nullnet_field_type TYPES[] = {
        [JSON_OBJECT] = NULLNET_FIELD_RECORD, [JSON_ARRAY] = NULLNET_FIELD_LIST,
        [JSON_STRING] = NULLNET_FIELD_TEXT,   [JSON_INTEGER] = NULLNET_FIELD_WHOLE,
        [JSON_REAL] = NULLNET_FIELD_REAL,     [JSON_TRUE] = NULLNET_FIELD_TRUTH,
        [JSON_FALSE] = NULLNET_FIELD_TRUTH,   [JSON_NULL] = NULLNET_FIELD_NONE};
    return (nullnet_field){.name = name,
                           .type = TYPES[json_typeof(value)],
                           .whole = json_is_true(value) ? 1 : json_integer_value(value),
                           .real = json_real_value(value),
                           .text = json_string_value(value),
                           .items = value};
}

/* `report` is NULL but for its own document. */
static bool visit_each(json_t *items, const nn_report *report, nullnet_field_fn *visit,
                       void *data) {
    const char *key;
    json_t *value;
    json_object_foreach(items, key, value) {
        nullnet_field field = field_of(key, value);
        if (report && nn_stands_for_rows(report, key, value))
            field.type = NULLNET_FIELD_ROWS;
        if (!visit(&field, data))
            return false;
    }
    for (size_t i = 0; i < json_array_size(items); i++) {
        nullnet_field field = field_of(nullptr, json_array_get(items, i));
        if (!visit(&field, data))
            return false;
    }
    return true;
}

bool nullnet_field_each(const nullnet_field *field, nullnet_field_fn *visit, void *data) {
    return visit_each((json_t *)field->items, nullptr, visit, data);
}

nullnet_status nullnet_outcome_fields(const nullnet_outcome *outcome, nullnet_field_fn *visit,
                                      void *data, nullnet_error *error) {
    const nn_report *report = report_of(outcome);
    json_t *document = report->kind->document(report);
    if (!document)
        return nn_no_memory(error);
    bool finished = visit_each(document, report, visit, data);
    json_decref(document);
    return finished ? NULLNET_OK : NN_FAIL(error, NULLNET_CANCELLED, "interrupted");
}
