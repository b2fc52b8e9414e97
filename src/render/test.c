/* A test as columns, and as a document. */
#include <math.h>

#include "metric/contrast.h"
#include "render/excerpt.h"
#include "render/render.h"
#include "render/words.h"
#include "significance/pair_rows.h"

static const char *caveat_of(nn_tables *tables, const nullnet_result *result,
                             const nullnet_null_result *null, const nullnet_value *value) {
    nn_text text;
    char *words = nullptr;
    if (nn_text_open(&text, nullptr) == NULLNET_OK) {
        nn_print_caveats(text.stream, result, null, value);
        nn_text_close(&text, &words, nullptr);
    }
    tables->arena.failed |= !words;
    const char *caveat = words && *words ? nn_keep_text(tables, words) : nullptr;
    free(words);
    return caveat;
}

static void add_caveats(nn_tables *tables, const nullnet_result *result,
                        const nullnet_null_result *null) {
    const nullnet_value *values = result->observed->values;
    const char **caveats = NN_ADD_CELLS(tables, "caveat", const char *);
    for (size_t v = 0; caveats && v < result->observed->count; v++)
        caveats[v] = v > 0 && values[v].metric == values[v - 1].metric
                         ? caveats[v - 1]
                         : caveat_of(tables, result, null, &values[v]);
}

static void add_group_means(nn_tables *tables, const nullnet_measurement *observed) {
    for (int group = 0; group < 2; group++) {
        double *means = NN_ADD_CELLS(tables, group ? "second_mean" : "first_mean", double);
        for (size_t v = 0; means && v < observed->count; v++)
            means[v] =
                observed->values[v].is_contrast ? observed->values[v].group_means[group] : NAN;
    }
}

static void add_null(nn_tables *tables, const nullnet_result *result,
                     const nullnet_null_result *null) {
    const nullnet_test_options *options = &result->options;
    const nullnet_row *rows = null->rows;
    bool chain = null->facts.mixing != NULLNET_MIXING_NONE;
    char shard[48];
    snprintf(shard, sizeof shard, "%zu of %zu", options->shard, options->shard_count);
    nn_add_text(tables, "null", null->null->name);
    NN_ADD_FIELD(tables, rows, metric);
    NN_ADD_FIELD(tables, rows, observed);
    NN_ADD_FIELD(tables, rows, mean);
    NN_ADD_FIELD(tables, rows, sd);
    NN_ADD_FIELD(tables, rows, interval_low);
    NN_ADD_FIELD(tables, rows, interval_high);
    NN_ADD_FIELD(tables, rows, z);
    NN_ADD_FIELD(tables, rows, p);
    NN_ADD_FIELD(tables, rows, p_high);
    NN_ADD_FIELD(tables, rows, p_low);
    NN_ADD_FIELD(tables, rows, p_abs);
    NN_ADD_FIELD(tables, rows, p_error);
    NN_ADD_FIELD(tables, rows, p_holm);
    const char **verdicts = NN_ADD_CELLS(tables, "verdict", const char *);
    for (size_t v = 0; verdicts && v < result->observed->count; v++)
        verdicts[v] = nn_verdict_words(&rows[v]);
    NN_ADD_FIELD(tables, rows, reason);
    NN_ADD_FIELD(tables, rows, estimate);
    NN_ADD_FIELD(tables, rows, samples);
    nn_add_text(tables, "sampler", null->null->sampler);
    nn_add_number(tables, "steps_per_edge", chain ? null->facts.steps_per_edge : NAN);
    nn_add_number(tables, "acceptance_rate", null->acceptance_rate);
    NN_ADD_FIELD(tables, rows, effective_samples);
    for (size_t i = 0; nullnet_diagnostic_at(i); i++)
        nn_add_number(tables, nullnet_diagnostic_at(i), null->diagnostics[i]);
    nn_add_text(tables, "tail", nullnet_tail_name(options->tail));
    nn_add_whole(tables, "seed", result->observed->seed, false);
    nn_add_truth(tables, "partial", result->partial);
    NN_ADD_FIELD(tables, rows, p_family);
    NN_ADD_FIELD(tables, rows, p_adjusted);
    NN_ADD_FIELD(tables, rows, ratio);
    NN_ADD_FIELD(tables, rows, profile);
    NN_ADD_FIELD(tables, rows, observed_low);
    NN_ADD_FIELD(tables, rows, observed_high);
    NN_ADD_FIELD(tables, result->observed->values, alias);
    NN_ADD_FIELD(tables, result->observed->values, node);
    NN_ADD_FIELD(tables, rows, p_is_bound);
    NN_ADD_FIELD(tables, rows, observed_error);
    NN_ADD_FIELD(tables, rows, uses_weights);
    nn_add_text(tables, "run_length", chain ? nullnet_mixing_name(null->facts.mixing) : nullptr);
    nn_add_text(tables, "shard", options->shard_count > 1 ? nn_keep_text(tables, shard) : nullptr);
    add_caveats(tables, result, null);
    nn_add_item_columns(tables, result->observed, options->metrics.per_pair);
    if (result->nulls->null->randomises == NULLNET_USES_GROUPS)
        add_group_means(tables, result->observed);
    if (options->min_p > 0)
        NN_ADD_FIELD(tables, rows, p_is_resolved);
}

void nn_add_item_columns(nn_tables *tables, const nullnet_measurement *measurement, bool of_pairs) {
    const nullnet_value *values = measurement->values;
    if (nn_has_set_rows(measurement)) {
        NN_ADD_FIELD(tables, values, set);
        NN_ADD_FIELD(tables, values, members);
        NN_ADD_FIELD(tables, values, absent);
    }
    if (nn_has_set_rows(measurement) || of_pairs)
        NN_ADD_FIELD(tables, values, other);
}

static void add_pairs(nn_tables *tables, const nullnet_result *result, size_t null, size_t first,
                      size_t count) {
    nullnet_rows pairs = nn_pair_rows(result, null, first, count, true, &tables->arena);
    const nn_excerpt *excerpt = nn_excerpt_of(result, null, pairs, &tables->arena);
    if (excerpt)
        nn_tabulate_test(&excerpt->result, false, tables);
}

void nn_tabulate_test(const nullnet_result *result, bool named, nn_tables *tables) {
    for (size_t i = 0; i < result->null_count; i++) {
        nn_begin_table(tables, result->observed->count);
        if (named)
            nn_add_text(tables, "network", result->origin.source);
        add_null(tables, result, &result->nulls[i]);
    }
}

static void tabulate(const nn_report *report, nn_tables *tables) {
    const nullnet_result *result = report->result;
    if (result->pair_count == 0)
        nn_tabulate_test(result, false, tables);
    for (size_t null = 0; result->pair_count > 0 && null < result->null_count; null++)
        add_pairs(tables, result, null, 0, result->pair_count);
}

static bool tabulate_page(const nn_report *report, size_t page, nn_tables *tables) {
    const nullnet_result *result = report->result;
    size_t pages = (result->pair_count + NN_PAIRS_A_PAGE - 1) / NN_PAIRS_A_PAGE;
    if (page >= NN_MAX(pages * result->null_count, 1))
        return false;
    if (pages > 0)
        add_pairs(tables, result, page / pages, page % pages * NN_PAIRS_A_PAGE, NN_PAIRS_A_PAGE);
    else
        tabulate(report, tables);
    return true;
}

static void print_caveats(FILE *out, const nn_report *report) {
    nn_print_test_notes(out, report->result);
}

static void print_notes(FILE *out, const nn_report *report) {
    const nullnet_result *result = report->result;
    nn_print_graph_line(out, result->origin);
    print_caveats(out, report);
}

static json_t *null_record(const nullnet_null_result *null) {
    const nullnet_null_facts *facts = &null->facts;
    const nn_field fields[] = {
        {"name", nn_json_text(null->null->name)},
        {"holds_fixed", nn_json_text(null->null->holds_fixed)},
        {"samples", json_integer((json_int_t)null->samples)},
        {"samples_needed", json_integer((json_int_t)null->samples_needed)},
        {"stopped_early", json_boolean(null->stopped_early)},
        {"single_graph", json_boolean(facts->single_graph)},
        {"run_length", nn_json_text(facts->mixing ? nullnet_mixing_name(facts->mixing) : nullptr)},
        {"blocks", nn_json_count(facts->blocks)},
        {"most_blocks", nn_json_count(NN_MAX(facts->blocks, facts->most_blocks))},
        {"arm_length", nn_json_count(facts->arms.length)},
        {"gap_per_edge", nn_json_number(facts->gap_per_edge > 0 ? facts->gap_per_edge : NAN)}};
    return nn_json_record(fields, NN_COUNT(fields));
}

/* By the name of each row of `nbs`, its pairs with their t. */
static json_t *components_record(const nullnet_result *result, const json_t *cohort) {
    const json_t *nodes = json_object_get(json_object_get(cohort, "components"), "nodes");
    const nullnet_measurement *observed = result->observed;
    size_t first = nn_first_component(observed);
    json_t *components = json_object();
    for (size_t v = first; v < observed->count; v++)
        components = nn_json_set(components, observed->values[v].name, json_array());
    nn_component_pair pair;
    for (size_t i = 0; components && nn_component_pair_at(result, i, &pair); i++) {
        json_t *record = json_pack("[OOf]", json_array_get(nodes, pair.ends.from),
                                   json_array_get(nodes, pair.ends.to), pair.t);
        if (json_array_append_new(
                json_object_get(components, observed->values[first + pair.component].name),
                record) != 0) {
            json_decref(components);
            return nullptr;
        }
    }
    return components;
}

static json_t *contrast_record(const nullnet_result *result) {
    const json_t *cohort = nn_cohort_of(result);
    return !cohort ? json_object()
                   : json_pack("{s[ss] sb so}", "groups", nn_name_of_group(cohort, false),
                               nn_name_of_group(cohort, true), "paired",
                               json_is_true(json_object_get(cohort, "paired")), "components",
                               components_record(result, cohort));
}

static json_t *document(const nn_report *report) {
    const nullnet_result *result = report->result;
    const nullnet_test_options *options = &result->options;
    json_t *nulls = json_array();
    for (size_t i = 0; i < result->null_count; i++)
        nulls = nn_json_append(nulls, null_record(&result->nulls[i]));
    const nn_field fields[] = {
        {"version", json_string(nullnet_version())},
        {"graph", nn_origin_record(result->origin)},
        {"seed", json_integer((json_int_t)result->observed->seed)},
        {"tail", json_string(nullnet_tail_name(options->tail))},
        {"alpha", json_real(options->alpha)},
        {"sources", nn_json_count(result->observed->sources)},
        {"partial", json_boolean(result->partial)},
        {"shard", options->shard_count > 1
                      ? json_pack("[ii]", (int)options->shard, (int)options->shard_count)
                      : json_null()},
        {"nulls", nulls},
        {"results", json_true()},
        {"notes", nn_note_list(print_caveats, report)}};
    return nn_json_join(nn_json_record(fields, NN_COUNT(fields)), contrast_record(result));
}

const nn_report_kind nn_test_report = {.print_table = nn_test_as_table,
                                       .print_notes = print_notes,
                                       .document = document,
                                       .tabulate = tabulate,
                                       .rows_key = "results",
                                       .tabulate_page = tabulate_page};

nullnet_status nullnet_report_test(const nullnet_result *result, nullnet_style style, char **out,
                                   nullnet_error *error) {
    return nn_render_text(&(nn_report){.kind = &nn_test_report, .result = result}, style, out,
                          error);
}
