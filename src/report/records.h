/* Results as JSON values. The JSON and CSV printers share them, so their fields cannot differ. Each
 * returns a new reference, or NULL if memory ran out. */
#ifndef NN_REPORT_RECORDS_H
#define NN_REPORT_RECORDS_H

#include <nullnet/report.h>

#include "base/json.h"
#include "io/document.h"

json_t *nn_test_document(const nullnet_result *result);
json_t *nn_degrees_record(const nullnet_degrees_report *report);

/* These print the value and release it. False if it is NULL, or memory ran out. */
bool nn_print_json(FILE *out, json_t *document);
/* `records` are flat objects with the same keys. */
bool nn_print_csv(FILE *out, json_t *records);
bool nn_print_csv_row(FILE *out, json_t *record, bool with_heading);

/* Arrays of flat objects with the same keys. */
json_t *nn_measurement_records(const nullnet_measurement *measurement, bool weighted);
json_t *nn_test_records(const nullnet_result *result);

#endif
