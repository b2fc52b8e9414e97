#include "report/records.h"

#include <math.h>

#include "base/memory.h"
#include "base/text.h"
#include "report/words.h"

json_t *nn_measurement_records(const nullnet_measurement *measurement, bool weighted) {
    json_t *records = json_array();
    for (size_t v = 0; v < measurement->count; v++) {
        const nullnet_value *value = &measurement->values[v];
        const nn_field fields[] = {
            {"metric", json_string(value->name)},
            {"value", nn_json_number(value->value)},
            {"estimate", json_boolean(value->estimate)},
            {"reason", nn_json_text(value->reason)},
            {"error", nn_json_number(value->error)},
            {"uses_weights", json_boolean(weighted && value->reads_weights)}};
        records = nn_json_append(records, nn_json_record(fields, NN_COUNT(fields)));
    }
    return records;
}

static json_t *caveat_of(const nullnet_result *result, const nullnet_null_result *null,
                         const nullnet_value *value) {
    nn_text text;
    char *words = NULL;
    if (nn_text_open(&text, NULL) != NULLNET_OK)
        return NULL;
    nn_print_caveats(text.stream, result, null, value);
    json_t *caveat = nn_text_close(&text, &words, NULL) == NULLNET_OK
                         ? nn_json_text(*words ? words : NULL)
                         : NULL;
    free(words);
    return caveat;
}

/* It borrows the caveat. */
static json_t *row_record(const nullnet_result *result, const nullnet_null_result *null,
                          const nullnet_row *row, json_t *caveat) {
    const nullnet_value *value = &result->observed->values[row - null->rows];
    bool chain = null->facts.mixing != NULLNET_MIXING_NONE;
    const nn_field fields[] = {
        {"null", json_string(null->null->name)},

        {"metric", json_string(row->metric)},
        {"observed", nn_json_number(row->observed)},
        {"mean", nn_json_number(row->mean)},
        {"sd", nn_json_number(row->sd)},
        {"interval_low", nn_json_number(row->interval_low)},
        {"interval_high", nn_json_number(row->interval_high)},
        {"z", nn_json_number(row->z)},
        {"p", nn_json_number(row->p)},
        {"p_high", nn_json_number(row->p_high)},
        {"p_low", nn_json_number(row->p_low)},
        {"p_abs", nn_json_number(row->p_abs)},
        {"p_error", nn_json_number(row->p_error)},
        {"p_holm", nn_json_number(row->p_holm)},
        {"verdict", json_string(nn_verdict_words(row))},
        {"reason", row->reason ? json_string(row->reason) : json_null()},
        {"estimate", json_boolean(row->estimate)},
        {"samples", json_integer((json_int_t)row->samples)},
        {"sampler", null->null->sampler ? json_string(null->null->sampler) : json_null()},
        {"steps_per_edge", nn_json_number(chain ? null->facts.steps_per_edge : NAN)},
        {"acceptance_rate", nn_json_number(null->acceptance_rate)},
        {"effective_samples", nn_json_number(null->effective_samples)},
        {"strength_error", nn_json_number(null->strength_error)},
        {"tail", json_string(nullnet_tail_name(result->options.tail))},
        {"seed", json_integer((json_int_t)result->observed->seed)},
        {"partial", json_boolean(result->partial)},
        {"p_family", nn_json_number(row->p_family)},
        {"p_adjusted", nn_json_number(row->p_adjusted)},
        {"ratio", nn_json_number(row->ratio)},
        {"profile", nn_json_number(row->profile)},
        {"observed_low", nn_json_number(row->observed_low)},
        {"observed_high", nn_json_number(row->observed_high)},
        {"alias", value->alias ? json_string(value->alias) : json_null()},
        {"node", nn_json_text(value->node)},
        {"p_is_bound", json_boolean(row->p_is_bound)},
        {"observed_error", nn_json_number(row->observed_error)},
        {"uses_weights", json_boolean(row->uses_weights)},
        {"run_length", nn_json_text(chain ? nullnet_mixing_name(null->facts.mixing) : NULL)},
        {"shard",
         result->options.shard_count > 1
             ? json_sprintf("%zu of %zu", result->options.shard, result->options.shard_count)
             : json_null()},
        {"caveat", json_incref(caveat)},
    };
    return nn_json_record(fields, sizeof fields / sizeof *fields);
}

json_t *nn_test_records(const nullnet_result *result) {
    json_t *records = json_array();
    const nullnet_value *values = result->observed->values;
    for (const nullnet_null_result *null = result->nulls; null < result->nulls + result->null_count;
         null++) {
        json_t *caveat = NULL;
        for (size_t v = 0; v < result->observed->count; v++) {
            if (v == 0 || values[v].metric != values[v - 1].metric) {
                json_decref(caveat);
                caveat = caveat_of(result, null, &values[v]);
            }
            records = nn_json_append(records, row_record(result, null, &null->rows[v], caveat));
        }
        json_decref(caveat);
    }
    return records;
}
