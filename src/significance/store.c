/* Storing a run. The samples' values are written straight from their arrays, so storing takes no
 * memory that grows with them. docs/clusters.md describes the format. */
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "io/document.h"
#include "io/write/sink.h"
#include "metric/panel.h"
#include "significance/run.h"
#include "significance/saved_pairs.h"

/* Where the text goes. */
typedef struct outlet {
    json_dump_callback_t put;
    void *data;
    bool failed; /* memory ran out */
} outlet;

static void put(outlet *out, const char *text) {
    out->put(text, strlen(text), out->data);
}

/* Writes an object's members, without its braces. */
static void put_members(outlet *out, const json_t *object) {
    out->failed |=
        !object || json_dump_callback(object, out->put, out->data, JSON_COMPACT | JSON_EMBED) != 0;
}

static void put_numbers(outlet *out, const char *before, const double *values, size_t count) {
    put(out, before);
    put(out, values ? "[" : "null");
    for (size_t i = 0; values && i < count; i++) {
        char digits[NN_NUMBER_SIZE];
        snprintf(digits, sizeof digits, isfinite(values[i]) ? ",%.17g" : ",null", values[i]);
        put(out, digits + (i == 0));
    }
    put(out, values ? "]" : "");
}

static void put_series(outlet *out, const char *key, const nn_draws *draws, size_t first,
                       size_t count) {
    put(out, key);
    for (size_t i = 0; i < count; i++)
        put_numbers(out, i ? "," : "[", nn_series(draws, first + i), draws->count);
    put(out, count ? "]" : "null");
}

static void put_totals(outlet *out, const nn_draws *draws) {
    put(out, ",\"totals\":");
    for (size_t column = 0; draws->running && column < draws->layout.columns; column++) {
        double numbers[NN_RUNNING_NUMBERS];
        nn_running_pack(&draws->running[column], numbers);
        put_numbers(out, column ? "," : "[", numbers, NN_RUNNING_NUMBERS);
    }
    put(out, draws->running ? "]" : "null");
}

static void put_diagnostics(outlet *out, const nn_draws *draws) {
    put(out, ",\"diagnostics\":{");
    for (size_t i = 0, written = 0; nullnet_diagnostic_at(i); i++) {
        if (!draws->layout.has_diagnostic[i])
            continue;
        put(out, written++ ? ",\"" : "\"");
        put(out, nullnet_diagnostic_at(i));
        put_numbers(out, "\":", nn_series(draws, nn_diagnostic_place(&draws->layout, i)),
                    draws->count);
    }
    put(out, "}");
}

static json_t *facts_record(const nullnet_null_facts *facts) {
    const nn_field trial[] = {
        {"steps_per_edge", json_real(facts->trial.steps_per_edge)},
        {"edges_kept", nn_json_numbers(facts->trial.edges_kept, NULLNET_TRIAL_POINTS)},
        {"degree_product", nn_json_numbers(facts->trial.degree_product, NULLNET_TRIAL_POINTS)}};
    const nullnet_lengths *lengths = &facts->lengths;
    const nn_field bins[] = {{"longest", nn_json_numbers(lengths->longest, lengths->count)},
                             {"observed", nn_json_numbers(lengths->observed, lengths->count)},
                             {"drawn", nn_json_numbers(lengths->drawn, lengths->count)},
                             {"by_degrees", nn_json_numbers(lengths->by_degrees, lengths->count)}};
    const nn_field fields[] = {
        {"single_graph", json_boolean(facts->single_graph)},
        {"run_length", json_string(nullnet_mixing_name(facts->mixing))},
        {"steps_per_edge", json_real(facts->steps_per_edge)},
        {"enumerated", json_integer((json_int_t)facts->enumerated)},
        {"importance_weighted", json_boolean(facts->importance_weighted)},
        {"data_log_weight", json_real(facts->data_log_weight)},
        {"multigraphs", json_boolean(facts->multigraphs)},
        {"approximate_strengths", json_boolean(facts->approximate_strengths)},
        {"blocks", json_integer(facts->blocks)},
        {"blocks_were_fitted", json_boolean(facts->blocks_were_fitted)},
        {"variants", json_integer(facts->variants)},
        {"most_blocks", json_integer(facts->most_blocks)},
        {"arms", json_pack("[iii]", facts->arms.length, facts->arms.before, facts->arms.after)},
        {"gap_per_edge", json_real(facts->gap_per_edge)},
        {"takes_steps", json_boolean(facts->takes_steps)},
        {"lengths", nn_json_record(bins, NN_COUNT(bins))},
        {"trial", nn_json_record(trial, NN_COUNT(trial))}};
    return nn_json_record(fields, NN_COUNT(fields));
}

static void put_draws(outlet *out, const nn_run *run, size_t null, const nn_draws *draws) {
    if (!draws->prepared) {
        put(out, "null");
        return;
    }
    const nn_field fields[] = {{"facts", facts_record(&run->result.nulls[null].facts)},
                               {"first", json_integer((json_int_t)draws->first)},
                               {"count", json_integer((json_int_t)draws->count)},
                               {"attempts", json_integer((json_int_t)draws->attempts)},
                               {"accepted", json_integer((json_int_t)draws->accepted)},
                               {"stopped_early", json_boolean(draws->stopped_early)},
                               {"with_weights", json_boolean(draws->with_weights)},
                               {"resolved", nn_resolved_record(&draws->resolved)}};
    json_t *record = nn_json_record(fields, NN_COUNT(fields));
    put(out, "{");
    put_members(out, record);
    json_decref(record);
    const nn_layout *layout = &draws->layout;
    put_numbers(out, ",\"observed\":", draws->observed, layout->width);
    put_numbers(out, ",\"log_weights\":",
                layout->has_log_weight ? nn_series(draws, nn_log_weight_place(layout)) : nullptr,
                draws->count);
    put_diagnostics(out, draws);
    put_numbers(out, ",\"scores\":", draws->scores, layout->columns);
    put_series(out, ",\"extremes\":", draws, nn_extremes_place(layout), layout->extremes);
    put_series(out, ",\"values\":", draws, 0, layout->keeps_values ? layout->columns : 0);
    put_totals(out, draws);
    if (layout->pairs) {
        put(out, ",\"pairs\":{");
        nn_put_pair_tallies(draws, out->put, out->data);
        put(out, "}");
    }
    put(out, "}");
}

static void put_rows(outlet *out, const nullnet_measurement *observed) {
    for (size_t v = 0; v < nn_width_of(observed); v++) {
        json_t *record = nn_value_record(&observed->values[v]);
        put(out, v ? "},{" : ",\"rows\":[{");
        put_members(out, record);
        json_decref(record);
    }
    put(out, "}]");
}

/* Call it in the plain locale. False if memory ran out. */
static bool put_run(outlet out, const nn_run *run, size_t null, const nn_draws *current) {
    put(&out, "{");
    put_members(&out, run->header);
    put_rows(&out, run->result.observed);
    for (size_t i = 0; i < run->result.null_count; i++) {
        put(&out, i ? "," : ",\"draws\":[");
        put_draws(&out, run, i, i == null ? current : &run->draws[i]);
    }
    put(&out, "]}\n");
    return !out.failed;
}

static int put_in_stream(const char *text, size_t length, void *stream) {
    fwrite(text, 1, length, stream);
    return 0;
}

static int put_in_sink(const char *text, size_t length, void *sink) {
    nn_put_span(sink, (nn_span){text, length});
    return 0;
}

nullnet_status nullnet_result_format(const nullnet_result *result, char **out,
                                     nullnet_error *error) {
    const nn_run *run = nn_run_of(result);
    nn_text text;
    *out = nullptr;
    nullnet_status status = nn_text_open(&text, error);
    if (status != NULLNET_OK)
        return status;
    text.failed = !put_run((outlet){.put = put_in_stream, .data = text.stream}, run, 0, run->draws);
    return nn_text_close(&text, out, error);
}

/* An enumeration's length is not the user's choice, so it counts as no more than was asked for. */
static size_t count_samples(const nn_run *run, size_t null, const nn_draws *current) {
    size_t samples = 0;
    for (size_t i = 0; i < run->result.null_count; i++)
        samples +=
            NN_MIN((i == null ? current : &run->draws[i])->count, run->result.options.samples);
    return samples;
}

static nullnet_status open_store(nn_store *store, const nn_run *run, size_t samples, bool force,
                                 nullnet_error *error) {
    const char *path = store->path;
    nullnet_status status =
        nullnet_guard_output(&(nullnet_guard){.force = force}, path, NULLNET_OUTPUT_RUN, error);
    if (status == NULLNET_OK)
        status = nullnet_write_text(path, nullptr, error);
    if (status != NULLNET_OK || force || nn_kind_of_file(path) != NULLNET_OUTPUT_RUN)
        return status;
    nullnet_result *result;
    nullnet_result_read(path, &result, nullptr);
    const nn_run *old = nn_run_of(result);
    store->held = old ? count_samples(old, 0, old->draws) : 0;
    bool may_stop_sooner =
        store->held > 0 && run->result.options.stop_early && !result->options.stop_early;
    const char *loss = !old                                         ? "a run that cannot be opened"
                       : nn_runs_differ_in(run, old, "fingerprint") ? "a run of another network"
                       : nn_runs_differ_in(run, old, "shard")       ? "another shard"
                       : store->held > samples || may_stop_sooner   ? "a longer run"
                                                                    : nullptr;
    nullnet_result_free(result);
    return loss ? NN_FAIL(error, NULLNET_BAD_OPTION,
                          "%s holds %s, which would be lost; choose another name, or add --force",
                          path, loss)
                : NULLNET_OK;
}

nullnet_status nn_store_open(nn_store *store, const nn_run *run, const char *path, bool force,
                             nullnet_error *error) {
    const nullnet_test_options *options = &run->result.options;
    size_t share = (options->samples + options->shard_count - 1) / options->shard_count;
    *store = (nn_store){.path = path};
    return open_store(store, run, share * options->null_count, force, error);
}

nullnet_status nn_store_run(const nn_store *store, const nn_run *run, size_t null,
                            const nn_draws *current, bool is_finished, nullnet_error *error) {
    if (!is_finished && count_samples(run, null, current) < store->held)
        return NN_FAIL(error, NULLNET_IO_ERROR, "%s holds more samples, and is left as it was",
                       store->path);
    nn_plain_locale locale;
    nn_sink *sink = calloc(1, sizeof *sink);
    if (!sink || !nn_locale_enter(&locale)) {
        free(sink);
        return nn_no_memory(error);
    }
    sink->durable = true;
    nullnet_status status = nn_sink_open(sink, store->path, error);
    if (status == NULLNET_OK)
        status = put_run((outlet){.put = put_in_sink, .data = sink}, run, null, current)
                     ? nn_sink_commit(sink, error)
                     : nn_no_memory(error);
    nn_locale_leave(&locale);
    nn_sink_free(sink);
    free(sink);
    return status;
}

nullnet_status nullnet_result_save(const nullnet_result *result, const char *path, bool force,
                                   nullnet_error *error) {
    const nn_run *run = nn_run_of(result);
    nn_store store = {.path = path};
    nullnet_status status =
        open_store(&store, run, count_samples(run, 0, run->draws), force, error);
    return status == NULLNET_OK ? nn_store_run(&store, run, 0, run->draws, true, error) : status;
}

static bool is_made_up_for(const nullnet_result *old, const nullnet_result *const *results,
                           size_t count) {
    const nn_run *run = nn_run_of(old);
    for (const nullnet_result *const *own = results; own < results + count; own++)
        if (!nn_runs_differ_in(nn_run_of(*own), run, "fingerprint") &&
            count_samples(nn_run_of(*own), 0, nn_run_of(*own)->draws) >=
                count_samples(run, 0, run->draws))
            return true;
    return false;
}

static nullnet_status check_replacing(const nullnet_result *const *results, size_t count,
                                      const char *path, nullnet_error *error) {
    nullnet_result **old;
    size_t held;
    bool is_safe = nullnet_results_read(path, &old, &held, nullptr) == NULLNET_OK;
    for (size_t i = 0; i < held; i++) {
        is_safe &= is_made_up_for(old[i], results, count);
        nullnet_result_free(old[i]);
    }
    free((void *)old);
    return is_safe ? NULLNET_OK
                   : NN_FAIL(error, NULLNET_BAD_OPTION,
                             "%s holds other or longer runs, which would be lost; choose another "
                             "name, or add --force",
                             path);
}

nullnet_status nullnet_results_save(const nullnet_result *const *results, size_t count,
                                    const char *path, bool force, nullnet_error *error) {
    nullnet_status status =
        nullnet_guard_output(&(nullnet_guard){.force = force}, path, NULLNET_OUTPUT_RUN, error);
    if (status == NULLNET_OK && !force && nn_kind_of_file(path) == NULLNET_OUTPUT_RUN)
        status = check_replacing(results, count, path, error);
    nn_text text;
    if (status != NULLNET_OK || (status = nn_text_open(&text, error)) != NULLNET_OK)
        return status;
    fprintf(text.stream, "{\"format\":\"nullnet-run\",\"format_version\":%d,\"runs\":[",
            NULLNET_RUN_FORMAT_VERSION);
    for (size_t i = 0; i < count; i++) {
        const nn_run *run = nn_run_of(results[i]);
        fputs(i > 0 ? "," : "", text.stream);
        text.failed |=
            !put_run((outlet){.put = put_in_stream, .data = text.stream}, run, 0, run->draws);
    }
    fputs("]}\n", text.stream);
    char *whole;
    status = nn_text_close(&text, &whole, error);
    if (status == NULLNET_OK) {
        status = nullnet_write_text(path, whole, error);
        free(whole);
    }
    return status;
}
