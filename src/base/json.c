#include "base/json.h"

#include <math.h>

#include <utf8proc.h>

json_t *nn_json_number(double number) {
    return isfinite(number) ? json_real(number) : json_null();
}

json_t *nn_json_count(size_t count) {
    return count ? json_integer((json_int_t)count) : json_null();
}

json_t *nn_json_append(json_t *array, json_t *item) {
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return nullptr;
}

json_t *nn_json_join(json_t *object, json_t *more) {
    if (json_object_update_new(object, more) == 0)
        return object;
    json_decref(object);
    return nullptr;
}

json_t *nn_json_set(json_t *object, const char *key, json_t *value) {
    if (json_object_set_new(object, key, value) == 0)
        return object;
    json_decref(object);
    return nullptr;
}

json_t *nn_json_record(const nn_field *fields, size_t count) {
    json_t *record = json_object();
    for (size_t i = 0; i < count; i++)
        record = nn_json_set(record, fields[i].key, fields[i].value);
    return record;
}

json_t *nn_json_numbers(const double *values, size_t count) {
    json_t *array = values ? json_array() : json_null();
    for (size_t i = 0; values && i < count; i++)
        array = nn_json_append(array, nn_json_number(values[i]));
    return array;
}

json_t *nn_json_text(const char *text) {
    bool is_text = text && utf8proc_decompose((const utf8proc_uint8_t *)text, 0, nullptr, 0,
                                              UTF8PROC_NULLTERM) >= 0;
    return is_text ? json_string(text) : json_null();
}

const char *nn_text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

double nn_number_in(const json_t *value) {
    return json_is_number(value) ? json_number_value(value) : NAN;
}
