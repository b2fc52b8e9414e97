/* Reports for spreadsheets (RFC 4180). */
#include <string.h>

#include "base/text.h"
#include "report/records.h"
#include "report/styles.h"

/* A leading apostrophe stops a spreadsheet from running text as a formula. */
static void print_text(FILE *out, const char *text) {
    bool formula = nn_begins_formula(text[strspn(text, " \t\r\n")]);
    if (!formula && !strpbrk(text, ",\"\r\n")) {
        fputs(text, out);
        return;
    }
    fputs(formula ? "\"'" : "\"", out);
    for (; *text; text++)
        fprintf(out, *text == '"' ? "%c\"" : "%c", *text);
    fputc('"', out);
}

static void print_number(FILE *out, double number) {
    char digits[NN_NUMBER_SIZE];
    nn_format_number(digits, number);
    fputs(digits, out);
}

static void print_cell(FILE *out, const json_t *value) {
    if (json_is_string(value))
        print_text(out, json_string_value(value));
    else if (json_is_integer(value))
        fprintf(out, "%" JSON_INTEGER_FORMAT, json_integer_value(value));
    else if (json_is_real(value))
        print_number(out, json_real_value(value));
    else if (json_is_boolean(value))
        fputs(json_is_true(value) ? "true" : "false", out);
}

static void print_line(FILE *out, json_t *record, bool keys) {
    const char *separator = "";
    for (void *field = json_object_iter(record); field;
         field = json_object_iter_next(record, field), separator = ",") {
        fputs(separator, out);
        if (keys)
            fputs(json_object_iter_key(field), out);
        else
            print_cell(out, json_object_iter_value(field));
    }
    fputc('\n', out);
}

bool nn_print_csv_row(FILE *out, json_t *record, bool with_heading) {
    if (!record)
        return false;
    if (with_heading)
        print_line(out, record, true);
    print_line(out, record, false);
    json_decref(record);
    return true;
}

bool nn_print_csv(FILE *out, json_t *records) {
    if (!records)
        return false;
    for (size_t i = 0; i < json_array_size(records); i++)
        nn_print_csv_row(out, json_incref(json_array_get(records, i)), i == 0);
    json_decref(records);
    return true;
}

bool nn_measurement_as_csv(FILE *out, const nullnet_graph *graph,
                           const nullnet_measurement *measurement) {
    return nn_print_csv(out,
                        nn_measurement_records(measurement, nullnet_graph_edges(graph)->weights));
}

bool nn_test_as_csv(FILE *out, const nullnet_result *result) {
    return nn_print_csv(out, nn_test_records(result));
}
