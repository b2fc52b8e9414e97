/* Reports for spreadsheets (RFC 4180). */
#include "render/render.h"
#include "table/cells.h"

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

/* Spelling a number is most of the work, and a column often repeats one. */
typedef struct spelt_number {
    double number;
    char digits[NN_NUMBER_SIZE];
} spelt_number;

static void print_cell(FILE *out, const nullnet_column *column, size_t row, spelt_number *last) {
    if (column->type == NULLNET_CELL_TEXT) {
        const char *text = nn_text_cell(column, row);
        print_text(out, text ? text : "");
        return;
    }
    double number = nn_number_cell(column, row);
    if (!isfinite(number))
        return;
    if (column->type == NULLNET_CELL_TRUTH) {
        fputs(number != 0 ? "true" : "false", out);
    } else if (column->type == NULLNET_CELL_REAL) {
        if (!*last->digits || number != last->number || !signbit(number) != !signbit(last->number))
            nn_format_number(last->digits, last->number = number);
        fputs(last->digits, out);
    } else {
        char digits[NN_NUMBER_SIZE] = "";
        fputs(nn_format_count(digits + sizeof digits - 1, nn_whole_cell(column, row)), out);
    }
}

static void print_rows(FILE *out, const nullnet_table *table, spelt_number *last) {
    for (size_t row = 0; row < table->rows; row++) {
        for (size_t i = 0; i < table->width; i++) {
            print_cell(out, &table->columns[i], row, &last[i]);
            fputc(i + 1 < table->width ? ',' : '\n', out);
        }
    }
}

bool nn_print_csv(FILE *out, const nn_report *report) {
    nn_tables tables = {};
    for (size_t page = 0; !ferror(out) && nn_turn_page(report, page, &tables); page++) {
        size_t width = tables.parts->width;
        spelt_number *last = NN_TAKE(&tables.arena, width, spelt_number);
        if (!last)
            break;
        for (size_t i = 0; page == 0 && i < width; i++)
            fprintf(out, i + 1 < width ? "%s," : "%s\n", tables.parts->columns[i].name);
        for (size_t i = 0; i < tables.count; i++)
            print_rows(out, &tables.parts[i], last);
    }
    bool printed = !tables.arena.failed;
    nn_tables_free(&tables);
    return printed;
}
