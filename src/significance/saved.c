/* Opening a saved run. docs/clusters.md describes the format. */
#include <math.h>
#include <string.h>

#include "io/document.h"
#include "metric/panel.h"
#include "significance/run.h"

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
    facts->variants = (uint32_t)json_integer_value(json_object_get(record, "variants"));
    facts->most_blocks = (uint32_t)json_integer_value(json_object_get(record, "most_blocks"));
    return nullnet_mixing_name(facts->mixing) && facts->variants <= NULLNET_MAX_VARIANTS &&
           facts->enumerated <= NULLNET_MAX_SAMPLES &&
           read_numbers(kept, NULLNET_TRIAL_POINTS, true, facts->trial.edges_kept) &&
           read_numbers(products, NULLNET_TRIAL_POINTS, true, facts->trial.degree_product);
}

/* Memory goes by the values that are there, not by a count that is declared. */
static nullnet_status read_draws(nn_run *run, size_t null, json_t *record, nullnet_error *error) {
    json_int_t first, count = 0, attempts, accepted;
    int stopped_early;
    json_t *values = NULL, *row;
    size_t width = nn_width_of(run->result.observed), v;
    nullnet_null_facts *facts = &run->result.nulls[null].facts;
    bool prepared = !json_is_null(record);
    bool whole =
        !prepared || (json_unpack(record, "{sI sI sI sI sb so}", "first", &first, "count", &count,
                                  "attempts", &attempts, "accepted", &accepted, "stopped_early",
                                  &stopped_early, "values", &values) == 0 &&
                      read_facts(json_object_get(record, "facts"), facts) &&
                      json_array_size(values) == width * nn_variants_of(facts));
    json_array_foreach(values, v, row)
        whole &= json_array_size(row) == (size_t)count;
    if (whole && !nn_make_room(run, null, (size_t)count))
        return nn_no_memory(error);
    nn_draws *draws = &run->draws[null];
    if (whole && prepared) {
        whole = (size_t)first == draws->first && (size_t)count == draws->room &&
                read_numbers(json_object_get(record, "observed"), width, true, draws->observed);
        for (v = 0; whole && v < draws->columns; v++)
            whole = read_numbers(json_array_get(values, v), draws->room, true,
                                 draws->values + v * draws->room);
        whole =
            whole &&
            (!draws->log_weights || read_numbers(json_object_get(record, "log_weights"),
                                                 draws->room, false, draws->log_weights)) &&
            (!draws->strength_errors || read_numbers(json_object_get(record, "strength_errors"),
                                                     draws->room, false, draws->strength_errors));
        draws->prepared = true;
        draws->with_weights = json_is_true(json_object_get(record, "with_weights"));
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
    if (!nn_upgrade_run(document)) {
        json_decref(document);
        return NN_FAIL(error, NULLNET_BAD_INPUT, "%s: cannot open the saved run: it is damaged",
                       path ? path : "the text");
    }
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
