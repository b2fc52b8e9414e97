/* A test as columns, and as a document. */
#include <math.h>

#include "render/render.h"
#include "render/words.h"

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
    nn_tabulate_test(report->result, false, tables);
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
    return nn_json_record(fields, NN_COUNT(fields));
}

const nn_report_kind nn_test_report = {.print_table = nn_test_as_table,
                                       .print_notes = print_notes,
                                       .document = document,
                                       .tabulate = tabulate,
                                       .rows_key = "results"};

nullnet_status nullnet_report_test(const nullnet_result *result, nullnet_style style, char **out,
                                   nullnet_error *error) {
    return nn_render_text(&(nn_report){.kind = &nn_test_report, .result = result}, style, out,
                          error);
}
