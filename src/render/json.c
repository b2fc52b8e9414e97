/* Reports for programs. Rows are printed one at a time, so they take no memory. */
#include "render/render.h"

typedef struct margin {
    FILE *out;
    int width;
} margin;

/* Jansson hands over each line end apart from the text around it. */
static int put_indented(const char *text, size_t length, void *data) {
    const margin *margin = data;
    fwrite(text, 1, length, margin->out);
    if (*text == '\n')
        fprintf(margin->out, "%*s", margin->width, "");
    return 0;
}

static bool print_value(FILE *out, const json_t *value, int indent) {
    return value && json_dump_callback(value, put_indented, &(margin){out, indent},
                                       JSON_INDENT(2) | JSON_ENCODE_ANY) == 0;
}

static bool print_rows(FILE *out, const nn_report *report) {
    nn_tables tables = {};
    bool printed = true;
    size_t rows = 0;
    for (size_t page = 0; printed && nn_turn_page(report, page, &tables); page++) {
        for (const nullnet_table *part = tables.parts; part < tables.parts + tables.count; part++) {
            for (size_t row = 0; printed && row < part->rows; row++) {
                json_t *record = nn_row_record(part, row);
                fputs(rows++ ? ",\n    " : "[\n    ", out);
                printed = print_value(out, record, 4);
                json_decref(record);
            }
        }
    }
    printed &= !tables.arena.failed;
    fputs(rows ? "\n  ]" : "[]", out);
    nn_tables_free(&tables);
    return printed;
}

bool nn_print_json(FILE *out, const nn_report *report) {
    json_t *document = report->kind->document(report), *value;
    bool printed = document != nullptr;
    const char *key, *before = "{";
    json_object_foreach(document, key, value) {
        fprintf(out, "%s\n  \"%s\": ", before, key);
        printed &= nn_stands_for_rows(report, key, value) ? print_rows(out, report)
                                                          : print_value(out, value, 2);
        before = ",";
    }
    fputs(printed ? "\n}\n" : "", out);
    json_decref(document);
    return printed;
}

json_t *nn_note_list(void (*print)(FILE *, const nn_report *), const nn_report *report) {
    nn_text text;
    char *lines;
    if (nn_text_open(&text, nullptr) != NULLNET_OK)
        return nullptr;
    print(text.stream, report);
    if (nn_text_close(&text, &lines, nullptr) != NULLNET_OK)
        return nullptr;
    json_t *notes = json_array();
    for (const char *line = lines, *end; (end = strchr(line, '\n')); line = end + 1)
        notes = nn_json_append(notes, json_stringn(line, (size_t)(end - line)));
    free(lines);
    return notes;
}
