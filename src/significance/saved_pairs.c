#include "significance/saved_pairs.h"

#include <float.h>

#include "base/span.h"
#include "base/text.h"

typedef struct array {
    const char *key;
    size_t count;
    double *reals;
    uint32_t *counts;
    float *scores;
} array;

constexpr int ARRAYS = 8;

static void list_arrays(const nn_draws *draws, array arrays[ARRAYS]) {
    const nn_pair_tallies *own = &draws->pairs;
    size_t pairs = own->list->count, families = own->list->family_count;
    const array all[ARRAYS] = {
        {"observed", pairs, own->observed},
        {"high", pairs, .counts = own->high},
        {"low", pairs, .counts = own->low},
        {"abs", pairs, .counts = own->large},
        {"sums", pairs, own->sums},
        {"squares", pairs, own->squares},
        {"scores", pairs, .scores = own->scores},
        own->pool ? (array){"pool", families * NN_POOL_BINS, own->pool}
                  : (array){"extremes", 2 * families * draws->count, own->extremes}};
    memcpy(arrays, all, sizeof all);
}

/* Each run of extremes has room for samples that are yet to come. */
static size_t place_in(const array *array, const nn_draws *draws, size_t index) {
    return array->reals && array->reals == draws->pairs.extremes
               ? index / draws->count * draws->pairs.room + index % draws->count
               : index;
}

static const char *spell(double number, bool is_float, char digits[NN_NUMBER_SIZE]) {
    if (number != floor(number) || fabs(number) > 0x1p53) {
        snprintf(digits, NN_NUMBER_SIZE, is_float ? "%.9g" : "%.17g",
                 fmax(fmin(number, DBL_MAX), -DBL_MAX));
        return digits;
    }
    digits[NN_NUMBER_SIZE - 1] = '\0';
    char *start = nn_format_count(digits + NN_NUMBER_SIZE - 1, (uint64_t)fabs(number));
    if (number < 0)
        *--start = '-';
    return start;
}

void nn_put_pair_tallies(const nn_draws *draws, json_dump_callback_t put, void *data) {
    array arrays[ARRAYS];
    list_arrays(draws, arrays);
    for (const array *own = arrays; own < arrays + ARRAYS; own++) {
        char digits[NN_NUMBER_SIZE];
        put(digits,
            (size_t)snprintf(digits, sizeof digits, "%s\"%s\":\"", own > arrays ? "," : "",
                             own->key),
            data);
        for (size_t i = 0; i < own->count; i++) {
            size_t place = place_in(own, draws, i);
            const char *text = spell(own->reals    ? own->reals[place]
                                     : own->counts ? (double)own->counts[place]
                                                   : own->scores[place],
                                     own->scores, digits);
            put(" ", i > 0, data);
            put(text, strlen(text), data);
        }
        put("\"", 1, data);
    }
}

bool nn_has_pair_tallies(const json_t *record, size_t pairs, size_t samples, bool pools) {
    return json_string_length(json_object_get(record, "observed")) >= pairs &&
           (pools || json_string_length(json_object_get(record, "extremes")) >= samples);
}

static bool read_array(const json_t *text, const array *array, const nn_draws *draws) {
    if (!json_is_string(text))
        return false;
    nn_span rest = {json_string_value(text), json_string_length(text)};
    for (size_t i = 0; i < array->count; i++) {
        double number;
        size_t place = place_in(array, draws, i);
        if (!nn_parse_number(nn_next_word(&rest), false, &number) ||
            (array->counts && !(number >= 0 && number <= (double)draws->count)))
            return false;
        if (array->reals)
            array->reals[place] = number;
        else if (array->counts)
            array->counts[place] = (uint32_t)number;
        else
            array->scores[place] = (float)fmax(fmin(number, FLT_MAX), -FLT_MAX);
    }
    return rest.length == 0;
}

bool nn_read_pair_tallies(const json_t *record, nn_draws *draws) {
    array arrays[ARRAYS];
    list_arrays(draws, arrays);
    bool is_whole = true;
    for (size_t i = 0; is_whole && i < ARRAYS; i++)
        is_whole = read_array(json_object_get(record, arrays[i].key), &arrays[i], draws);
    return is_whole;
}

json_t *nn_resolved_record(const nn_resolutions *resolved) {
    json_t *rows = json_array();
    for (size_t i = 0; i < resolved->count; i++) {
        nn_resolved own = resolved->items[i];
        rows = nn_json_append(rows, json_pack("[Isffb]", (json_int_t)own.column,
                                              nullnet_tail_name(own.tail), own.found.p,
                                              own.found.error, own.found.is_bound));
    }
    return json_pack("{sb so}", "complete", resolved->is_complete, "rows", rows);
}

bool nn_read_resolved(const json_t *record, nn_resolutions *resolved) {
    const json_t *rows = json_object_get(record, "rows");
    resolved->is_complete = json_is_true(json_object_get(record, "complete"));
    for (size_t i = 0; i < json_array_size(rows); i++) {
        nn_resolved own = {.tail = NULLNET_TAIL_HIGH};
        json_int_t column;
        const char *tail;
        int is_bound;
        if (json_unpack(json_array_get(rows, i), "[IsFFb]", &column, &tail, &own.found.p,
                        &own.found.error, &is_bound) != 0 ||
            !(own.found.p >= 0 && own.found.p <= 1))
            return false;
        while (own.tail < NULLNET_TAIL_ABS && strcmp(tail, nullnet_tail_name(own.tail)) != 0)
            own.tail++;
        own.column = (size_t)column;
        own.found.is_bound = is_bound;
        if (!nn_add_resolved(resolved, own))
            return false;
    }
    return nn_join_resolved(resolved, &(nn_resolutions){});
}
