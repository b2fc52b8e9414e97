/* Reports for programs. */
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "report/records.h"
#include "report/styles.h"
#include "report/words.h"

bool nn_print_json(FILE *out, json_t *document) {
    bool printed = document && json_dumpf(document, out, JSON_INDENT(2)) == 0;
    fputc('\n', out);
    json_decref(document);
    return printed;
}

/* The notes of `result`, or if that is NULL, of the graph's measurement. */
static json_t *note_list(const nullnet_graph *graph, const nullnet_measurement *measurement,
                         const nullnet_result *result, bool *complete) {
    nn_text text;
    char *lines;
    if (nn_text_open(&text, NULL) != NULLNET_OK)
        return NULL;
    if (result)
        nn_print_test_notes(text.stream, result);
    else
        nn_print_notes_without_test(text.stream, graph, measurement);
    if (nn_text_close(&text, &lines, NULL) != NULLNET_OK)
        return NULL;
    json_t *notes = json_array();
    for (const char *line = lines, *end; (end = strchr(line, '\n')); line = end + 1)
        *complete &= json_array_append_new(notes, json_stringn(line, (size_t)(end - line))) == 0;
    free(lines);
    return notes;
}

static json_t *count_or_null(size_t count) {
    return count ? json_integer((json_int_t)count) : json_null();
}

bool nn_measurement_as_json(FILE *out, const nullnet_graph *graph,
                            const nullnet_measurement *measurement) {
    json_t *metrics = json_object(), *reasons = json_object(), *estimates = json_array(),
           *errors = json_object();
    bool complete = true;
    for (size_t v = 0; v < measurement->count; v++) {
        const nullnet_value *value = &measurement->values[v];
        complete &= json_object_set_new(metrics, value->name, nn_json_number(value->value)) == 0;
        if (value->reason)
            complete &= json_object_set_new(reasons, value->name, json_string(value->reason)) == 0;
        if (value->estimate)
            complete &= json_array_append_new(estimates, json_string(value->name)) == 0 &&
                        json_object_set_new(errors, value->name, nn_json_number(value->error)) == 0;
    }
    /* The seed matters only to estimates. Leaving it out keeps exact output repeatable. */
    json_t *seed = measurement->sources ? json_integer((json_int_t)measurement->seed) : json_null();
    json_t *document = json_pack("{ss so so so so so so so so}", "version", nullnet_version(),
                                 "graph", nn_origin_record(nullnet_graph_origin(graph)), "metrics",
                                 metrics, "reason", reasons, "estimates", estimates, "errors",
                                 errors, "sources", count_or_null(measurement->sources), "seed",
                                 seed, "notes", note_list(graph, measurement, NULL, &complete));
    return nn_print_json(out, document) && complete;
}

static json_t *null_record(const nullnet_null_result *null) {
    return json_pack("{ss ss? sI sI sb sb ss? so so}", "name", null->null->name, "holds_fixed",
                     null->null->holds_fixed, "samples", (json_int_t)null->samples,
                     "samples_needed", (json_int_t)null->samples_needed, "stopped_early",
                     null->stopped_early, "single_graph", null->facts.single_graph, "run_length",
                     null->facts.mixing ? nullnet_mixing_name(null->facts.mixing) : NULL, "blocks",
                     count_or_null(null->facts.blocks), "most_blocks",
                     count_or_null(NN_MAX(null->facts.blocks, null->facts.most_blocks)));
}

json_t *nn_test_document(const nullnet_result *result) {
    json_t *nulls = json_array();
    bool complete = true;
    for (size_t i = 0; i < result->null_count; i++)
        complete &= json_array_append_new(nulls, null_record(&result->nulls[i])) == 0;
    json_t *document = json_pack(
        "{ss so sI ss sf so sb so so so so}", "version", nullnet_version(), "graph",
        nn_origin_record(result->origin), "seed", (json_int_t)result->observed->seed, "tail",
        nullnet_tail_name(result->options.tail), "alpha", result->options.alpha, "sources",
        count_or_null(result->observed->sources), "partial", result->partial, "shard",
        result->options.shard_count > 1
            ? json_pack("[ii]", (int)result->options.shard, (int)result->options.shard_count)
            : json_null(),
        "nulls", nulls, "results", nn_test_records(result), "notes",
        note_list(NULL, NULL, result, &complete));
    if (complete)
        return document;
    json_decref(document);
    return NULL;
}

bool nn_test_as_json(FILE *out, const nullnet_result *result) {
    return nn_print_json(out, nn_test_document(result));
}

bool nn_degrees_as_json(FILE *out, const nullnet_degrees_report *report) {
    return nn_print_json(out, nn_degrees_record(report));
}
