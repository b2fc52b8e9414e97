/* Results as JSON values. The JSON and CSV printers share them, so their fields cannot differ. Each
 * returns a new reference, or NULL if memory ran out. */
#ifndef NN_REPORT_RECORDS_H
#define NN_REPORT_RECORDS_H

#include <jansson.h>

#include <nullnet/report.h>

/* NaN becomes null. */
json_t *nn_json_number(double number);

/* These take over both references. */
json_t *nn_json_append(json_t *array, json_t *item);
json_t *nn_json_join(json_t *object, json_t *more);
json_t *nn_json_set(json_t *object, const char *key, json_t *value);

typedef struct nn_field {
    const char *key;
    json_t *value;
} nn_field;

/* Takes over the values. */
json_t *nn_json_record(const nn_field *fields, size_t count);

json_t *nn_degrees_record(const nullnet_degrees_report *report);

json_t *nn_graph_record(const nullnet_graph *graph);

/* These print the value and release it. False if it is NULL, or memory ran out. */
bool nn_print_json(FILE *out, json_t *document);
/* `records` are flat objects with the same keys. */
bool nn_print_csv(FILE *out, json_t *records);
bool nn_print_csv_row(FILE *out, json_t *record, bool with_heading);

/* Arrays of flat objects with the same keys. */
json_t *nn_measurement_records(const nullnet_measurement *measurement);
json_t *nn_test_records(const nullnet_graph *graph, const nullnet_result *result);

#endif
