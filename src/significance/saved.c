/* Opening a saved run. docs/clusters.md describes the format. */
#include <math.h>
#include <string.h>

#include "io/document.h"
#include "metric/panel.h"
#include "null/arms.h"
#include "significance/run.h"
#include "significance/saved_pairs.h"
#include "significance/scores.h"

static bool read_numbers(const json_t *array, size_t count, bool may_be_null, double *values) {
    bool whole = json_is_array(array) && json_array_size(array) == count;
    for (size_t i = 0; whole && i < count; i++) {
        values[i] = nn_number_in(json_array_get(array, i));
        whole = !isnan(values[i]) || (may_be_null && json_is_null(json_array_get(array, i)));
    }
    return whole;
}

static bool read_lengths(const json_t *record, nullnet_lengths *lengths) {
    size_t count = json_array_size(json_object_get(record, "longest"));
    lengths->count = (uint32_t)NN_MIN(count, NULLNET_MAX_LENGTH_BINS);
    return count == 0 ||
           (read_numbers(json_object_get(record, "longest"), lengths->count, false,
                         lengths->longest) &&
            read_numbers(json_object_get(record, "observed"), count, false, lengths->observed) &&
            read_numbers(json_object_get(record, "drawn"), count, false, lengths->drawn) &&
            read_numbers(json_object_get(record, "by_degrees"), count, false, lengths->by_degrees));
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
    facts->takes_steps = json_is_true(json_object_get(record, "takes_steps"));
    nullnet_arms *arms = &facts->arms;
    json_unpack(record, "{s[iii] sF}", "arms", &arms->length, &arms->before, &arms->after,
                "gap_per_edge", &facts->gap_per_edge);
    return nn_own_arm(*arms) < NN_MAX(arms->length, 1) && nullnet_mixing_name(facts->mixing) &&
           facts->variants <= NULLNET_MAX_VARIANTS && facts->enumerated <= NULLNET_MAX_SAMPLES &&
           read_lengths(json_object_get(record, "lengths"), &facts->lengths) &&
           read_numbers(kept, NULLNET_TRIAL_POINTS, true, facts->trial.edges_kept) &&
           read_numbers(products, NULLNET_TRIAL_POINTS, true, facts->trial.degree_product);
}

static bool are_lists(const json_t *lists, size_t count, size_t length) {
    bool whole = json_array_size(lists) == count;
    for (size_t i = 0; whole && i < count; i++)
        whole = json_array_size(json_array_get(lists, i)) == length;
    return whole;
}

static bool read_series(const json_t *lists, size_t first, nn_draws *draws) {
    bool whole = true;
    for (size_t i = 0; whole && i < json_array_size(lists); i++)
        whole =
            read_numbers(json_array_get(lists, i), draws->room, true, nn_series(draws, first + i));
    return whole;
}

static bool read_totals(const json_t *lists, nn_draws *draws) {
    double numbers[NN_RUNNING_NUMBERS];
    bool whole = true;
    for (size_t i = 0; whole && draws->running && i < draws->layout.columns; i++)
        whole = read_numbers(json_array_get(lists, i), NN_RUNNING_NUMBERS, true, numbers) &&
                nn_running_unpack(numbers, draws->room, &draws->running[i]);
    return whole;
}

/* A run that is older than a diagnostic has no figures for it. */
static bool read_diagnostics(const json_t *record, nn_draws *draws) {
    for (size_t i = 0; nullnet_diagnostic_at(i); i++) {
        if (!draws->layout.has_diagnostic[i])
            continue;
        const json_t *list = json_object_get(record, nullnet_diagnostic_at(i));
        double *series = nn_series(draws, nn_diagnostic_place(&draws->layout, i));
        if (list && !read_numbers(list, draws->room, true, series))
            return false;
        for (size_t sample = 0; !list && sample < draws->room; sample++)
            series[sample] = NAN;
    }
    return true;
}

static bool read_samples(const json_t *record, nn_draws *draws) {
    const nn_layout *layout = &draws->layout;
    return read_numbers(json_object_get(record, "observed"), layout->width, true,
                        draws->observed) &&
           read_series(json_object_get(record, "values"), 0, draws) &&
           read_totals(json_object_get(record, "totals"), draws) &&
           read_series(json_object_get(record, "extremes"), nn_extremes_place(layout), draws) &&
           (!draws->scores || read_numbers(json_object_get(record, "scores"), layout->columns, true,
                                           draws->scores)) &&
           (!layout->has_log_weight ||
            read_numbers(json_object_get(record, "log_weights"), draws->room, false,
                         nn_series(draws, nn_log_weight_place(layout)))) &&
           read_diagnostics(json_object_get(record, "diagnostics"), draws);
}

/* Memory goes by the values that are there, not by a count that is declared. */
static bool has_its_lists(const nn_run *run, const json_t *record, const nullnet_null_facts *facts,
                          size_t count, nn_keeping *keeping) {
    const json_t *values = json_object_get(record, "values"),
                 *extremes = json_object_get(record, "extremes");
    size_t variants = nn_variants_of(facts), columns = nn_width_of(run->result.observed) * variants;
    *keeping = (nn_keeping){.values = json_is_array(values), .extremes = json_is_array(extremes)};
    if (run->pairs.count > 0 &&
        (variants > 1 ||
         !nn_has_pair_tallies(json_object_get(record, "pairs"), run->pairs.count, count,
                              run->result.options.correction == NULLNET_CORRECT_FDR)))
        return false;
    return (keeping->values
                ? are_lists(values, columns, count)
                : !nn_needs_values(run->result.observed, facts) &&
                      are_lists(json_object_get(record, "totals"), columns, NN_RUNNING_NUMBERS)) &&
           (!keeping->extremes ||
            are_lists(extremes, 2 * nn_count_families(run->result.observed) * variants, count));
}

static nullnet_status read_draws(nn_run *run, size_t null, json_t *record, nullnet_error *error) {
    nn_keeping keeping = {.values = true};
    if (json_is_null(record))
        return nn_make_room(run, null, 0, keeping) ? NULLNET_OK : nn_no_memory(error);
    json_int_t first, count, attempts, accepted;
    int stopped_early;
    nullnet_null_facts *facts = &run->result.nulls[null].facts;
    nn_draws *draws = &run->draws[null];
    bool whole =
        json_unpack(record, "{sI sI sI sI sb}", "first", &first, "count", &count, "attempts",
                    &attempts, "accepted", &accepted, "stopped_early", &stopped_early) == 0 &&
        read_facts(json_object_get(record, "facts"), facts) &&
        has_its_lists(run, record, facts, (size_t)count, &keeping);
    if (whole && !nn_make_room(run, null, (size_t)count, keeping))
        return nn_no_memory(error);
    draws->count = whole ? draws->room : 0;
    if (!whole || (size_t)first != draws->first || (size_t)count != draws->room ||
        !read_samples(record, draws) ||
        (draws->layout.pairs && !nn_read_pair_tallies(json_object_get(record, "pairs"), draws)) ||
        !nn_read_resolved(json_object_get(record, "resolved"), &draws->resolved))
        return NN_FAIL(error, NULLNET_BAD_INPUT, "its draws are damaged");
    draws->prepared = true;
    draws->with_weights = json_is_true(json_object_get(record, "with_weights"));
    draws->attempts = (uint64_t)attempts;
    draws->accepted = (uint64_t)accepted;
    draws->stopped_early = stopped_early;
    return NULLNET_OK;
}

/* It takes over the document. */
static nullnet_status open_run(json_t *document, const char *path, nullnet_result **result,
                               nullnet_error *error) {
    *result = nullptr;
    if (!nn_upgrade_run(document)) {
        json_decref(document);
        return NN_FAIL(error, NULLNET_BAD_INPUT, "%s: cannot open the saved run: it is damaged",
                       path ? path : "the text");
    }
    json_t *draws = json_incref(json_object_get(document, "draws")),
           *rows = json_incref(json_object_get(document, "rows"));
    json_object_del(document, "rows");
    json_object_del(document, "draws");
    nn_run *run;
    nullnet_error cause;
    nullnet_status status = nn_run_create(document, nullptr, &run, &cause);
    if (status == NULLNET_OK)
        status = nn_read_rows(run, rows, &cause);
    json_decref(rows);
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

static nullnet_status load(const char *path, const char *text, nullnet_result **result,
                           nullnet_error *error) {
    json_t *document;
    *result = nullptr;
    nullnet_status status =
        nn_document_read(path, text, "run", NULLNET_RUN_FORMAT_VERSION, &document, error);
    if (status != NULLNET_OK || !json_object_get(document, "runs"))
        return status == NULLNET_OK ? open_run(document, path, result, error) : status;
    json_decref(document);
    return NN_FAIL(error, NULLNET_BAD_INPUT,
                   "%s holds the runs of several networks; 'nullnet report' shows them",
                   path ? path : "the text");
}

nullnet_status nullnet_results_read(const char *path, nullnet_result ***results, size_t *count,
                                    nullnet_error *error) {
    json_t *document;
    *results = nullptr;
    *count = 0;
    nullnet_status status =
        nn_document_read(path, nullptr, "run", NULLNET_RUN_FORMAT_VERSION, &document, error);
    if (status != NULLNET_OK)
        return status;
    const json_t *runs = json_object_get(document, "runs");
    size_t length = NN_MAX(json_array_size(runs), 1), opened = 0;
    nullnet_result **list = nn_allocate_zeroed(length, sizeof(nullnet_result *));
    for (status = list ? NULLNET_OK : nn_no_memory(error); status == NULLNET_OK && opened < length;
         opened++)
        status =
            open_run(json_incref(json_array_size(runs) ? json_array_get(runs, opened) : document),
                     path, &list[opened], error);
    json_decref(document);
    while (status != NULLNET_OK && opened > 0)
        nullnet_result_free(list[--opened]);
    if (status != NULLNET_OK)
        free((void *)list);
    *results = status == NULLNET_OK ? list : nullptr;
    *count = opened;
    return status;
}

nullnet_status nullnet_result_read(const char *path, nullnet_result **result,
                                   nullnet_error *error) {
    return load(path, nullptr, result, error);
}

nullnet_status nullnet_result_parse(const char *text, nullnet_result **result,
                                    nullnet_error *error) {
    return load(nullptr, text, result, error);
}
