/* Saved runs: the header, and each null's facts and draws. docs/clusters.md describes the format.
 */
#include <math.h>
#include <string.h>

#include <nullnet/io.h>

#include "base/text.h"
#include "io/document.h"
#include "significance/run.h"

static json_t *facts_record(const nullnet_null_facts *facts) {
    const nullnet_trial *trial = &facts->trial;
    return json_pack(
        "{sb ss sf sI sb sf sb sb sI sb s{sf so so}}", "single_graph", facts->single_graph,
        "run_length", nullnet_mixing_name(facts->mixing), "steps_per_edge", facts->steps_per_edge,
        "enumerated", (json_int_t)facts->enumerated, "importance_weighted",
        facts->importance_weighted, "data_log_weight", facts->data_log_weight, "multigraphs",
        facts->multigraphs, "approximate_strengths", facts->approximate_strengths, "blocks",
        (json_int_t)facts->blocks, "blocks_were_fitted", facts->blocks_were_fitted, "trial",
        "steps_per_edge", trial->steps_per_edge, "edges_kept",
        nn_json_numbers(trial->edges_kept, NULLNET_TRIAL_POINTS), "degree_product",
        nn_json_numbers(trial->degree_product, NULLNET_TRIAL_POINTS));
}

static json_t *draws_record(const nn_run *run, size_t null, const nn_draws *draws) {
    if (!draws->prepared)
        return json_null();
    json_t *values = json_array();
    for (size_t v = 0; v < run->result.observed->count; v++)
        values =
            nn_json_append(values, nn_json_numbers(draws->values + v * draws->room, draws->count));
    return json_pack(
        "{so sI sI sI sI sb so so so}", "facts", facts_record(&run->result.nulls[null].facts),
        "first", (json_int_t)draws->first, "count", (json_int_t)draws->count, "attempts",
        (json_int_t)draws->attempts, "accepted", (json_int_t)draws->accepted, "stopped_early",
        draws->stopped_early, "log_weights", nn_json_numbers(draws->log_weights, draws->count),
        "strength_errors", nn_json_numbers(draws->strength_errors, draws->count), "values", values);
}

static nullnet_status format(const nn_run *run, size_t null, const nn_draws *current, char **out,
                             nullnet_error *error) {
    json_t *draws = json_array();
    for (size_t i = 0; i < run->result.null_count; i++)
        draws = nn_json_append(draws, draws_record(run, i, i == null ? current : &run->draws[i]));
    json_t *document = nn_json_set(json_copy(run->header), "draws", draws);
    nn_text text;
    *out = NULL;
    nullnet_status status = document ? nn_text_open(&text, error) : nn_no_memory(error);
    if (status == NULLNET_OK) {
        bool dumped = json_dumpf(document, text.stream, JSON_COMPACT) == 0;
        fputc('\n', text.stream);
        status = nn_text_close(&text, out, error);
        if (!dumped) {
            free(*out);
            *out = NULL;
            status = nn_no_memory(error);
        }
    }
    json_decref(document);
    return status;
}

nullnet_status nullnet_result_format(const nullnet_result *result, char **text,
                                     nullnet_error *error) {
    return format(nn_run_of(result), 0, nn_run_of(result)->draws, text, error);
}

nullnet_status nn_save_run(const nn_run *run, size_t null, const nn_draws *current,
                           const char *path, nullnet_error *error) {
    char *text;
    nullnet_status status = format(run, null, current, &text, error);
    if (status == NULLNET_OK)
        status = nullnet_write_text(path, text, error);
    free(text);
    return status;
}

static bool read_numbers(const json_t *array, size_t count, bool may_be_null, double *values) {
    bool whole = json_is_array(array) && json_array_size(array) == count;
    for (size_t i = 0; whole && i < count; i++) {
        values[i] = nn_number_in(json_array_get(array, i));
        whole = !isnan(values[i]) || (may_be_null && json_is_null(json_array_get(array, i)));
    }
    return whole;
}

static bool read_facts(json_t *record, nullnet_null_facts *facts) {
    int single, weighted, multigraphs, approximate, fitted;
    json_int_t enumerated, blocks;
    json_t *kept, *products;
    const char *mixing;
    if (json_unpack(record, "{sb ss sF sI sb sF sb sb sI sb s{sF so so}}", "single_graph", &single,
                    "run_length", &mixing, "steps_per_edge", &facts->steps_per_edge, "enumerated",
                    &enumerated, "importance_weighted", &weighted, "data_log_weight",
                    &facts->data_log_weight, "multigraphs", &multigraphs, "approximate_strengths",
                    &approximate, "blocks", &blocks, "blocks_were_fitted", &fitted, "trial",
                    "steps_per_edge", &facts->trial.steps_per_edge, "edges_kept", &kept,
                    "degree_product", &products) != 0)
        return false;
    while (nullnet_mixing_name(facts->mixing) &&
           strcmp(nullnet_mixing_name(facts->mixing), mixing) != 0)
        facts->mixing++;
    facts->single_graph = single;
    facts->enumerated = (size_t)enumerated;
    facts->importance_weighted = weighted;
    facts->multigraphs = multigraphs;
    facts->approximate_strengths = approximate;
    facts->blocks = (uint32_t)blocks;
    facts->blocks_were_fitted = fitted;
    return nullnet_mixing_name(facts->mixing) && facts->enumerated <= NULLNET_MAX_SAMPLES &&
           read_numbers(kept, NULLNET_TRIAL_POINTS, true, facts->trial.edges_kept) &&
           read_numbers(products, NULLNET_TRIAL_POINTS, true, facts->trial.degree_product);
}

/* Memory goes by the values that are there, not by a count that is declared. */
static nullnet_status read_draws(nn_run *run, size_t null, json_t *record, nullnet_error *error) {
    json_int_t first, count = 0, attempts, accepted;
    int stopped_early;
    json_t *values = NULL, *row;
    size_t width = run->result.observed->count, v;
    bool prepared = !json_is_null(record);
    bool whole =
        !prepared || (json_unpack(record, "{sI sI sI sI sb so}", "first", &first, "count", &count,
                                  "attempts", &attempts, "accepted", &accepted, "stopped_early",
                                  &stopped_early, "values", &values) == 0 &&
                      json_array_size(values) == width &&
                      read_facts(json_object_get(record, "facts"), &run->result.nulls[null].facts));
    json_array_foreach(values, v, row)
        whole &= json_array_size(row) == (size_t)count;
    if (whole && !nn_make_room(run, null, (size_t)count))
        return nn_no_memory(error);
    nn_draws *draws = &run->draws[null];
    if (whole && prepared) {
        whole = (size_t)first == draws->first && (size_t)count == draws->room;
        for (v = 0; whole && v < width; v++)
            whole = read_numbers(json_array_get(values, v), draws->room, true,
                                 draws->values + v * draws->room);
        whole =
            whole &&
            (!draws->log_weights || read_numbers(json_object_get(record, "log_weights"),
                                                 draws->room, false, draws->log_weights)) &&
            (!draws->strength_errors || read_numbers(json_object_get(record, "strength_errors"),
                                                     draws->room, false, draws->strength_errors));
        draws->prepared = true;
        draws->count = draws->room;
        draws->attempts = (uint64_t)attempts;
        draws->accepted = (uint64_t)accepted;
        draws->stopped_early = stopped_early;
    }
    return whole ? NULLNET_OK : NN_FAIL(error, NULLNET_BAD_INPUT, "its draws are damaged");
}

static nullnet_status load(const char *path, const char *text, nullnet_result **result,
                           nullnet_error *error) {
    json_t *document;
    *result = NULL;
    nullnet_status status =
        nn_document_read(path, text, "run", NULLNET_RUN_FORMAT_VERSION, &document, error);
    if (status != NULLNET_OK)
        return status;
    json_t *draws = json_incref(json_object_get(document, "draws"));
    json_object_del(document, "draws");
    nn_run *run;
    nullnet_error cause;
    status = nn_run_create(document, NULL, &run, &cause);
    for (size_t i = 0; status == NULLNET_OK && i < run->result.null_count; i++)
        status = read_draws(run, i, json_array_get(draws, i), &cause);
    json_decref(draws);
    if (status == NULLNET_OK)
        status = nn_conclude(run, &cause);
    if (status != NULLNET_OK)
        nn_error_set(error, "%s: cannot open the saved run: %s", path ? path : "the text",
                     cause.message);
    return nn_hand_over(run, status, result);
}

nullnet_status nullnet_result_read(const char *path, nullnet_result **result,
                                   nullnet_error *error) {
    return load(path, NULL, result, error);
}

nullnet_status nullnet_result_parse(const char *text, nullnet_result **result,
                                    nullnet_error *error) {
    return load(NULL, text, result, error);
}
