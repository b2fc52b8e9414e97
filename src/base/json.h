/* Building JSON values. Each function returns a new reference, or NULL if memory ran out; and takes
 * over the references that it is given, which may be NULL. */
#ifndef NN_BASE_JSON_H
#define NN_BASE_JSON_H

#include <jansson.h>

/* NaN becomes null. */
json_t *nn_json_number(double number);
/* 0 becomes null. */
json_t *nn_json_count(size_t count);
/* null if there are no `values`. */
json_t *nn_json_numbers(const double *values, size_t count);
/* null if there is no text, or it is not UTF-8, as a file's name need not be. */
json_t *nn_json_text(const char *text);

json_t *nn_json_append(json_t *array, json_t *item);
json_t *nn_json_join(json_t *object, json_t *more);
json_t *nn_json_set(json_t *object, const char *key, json_t *value);

typedef struct nn_field {
    const char *key;
    json_t *value;
} nn_field;

json_t *nn_json_record(const nn_field *fields, size_t count);

/* These borrow. The text under a key, or NULL; and the number, or NaN for anything else. */
const char *nn_text_at(const json_t *object, const char *key);
double nn_number_in(const json_t *value);

#endif
