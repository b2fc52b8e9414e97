/* Typed columns as rows. A number is spelt only if someone asks for its text. */
#include "base/text.h"
#include "io/table/rows.h"
#include "table/cells.h"

static const nullnet_column *column_at(const nn_rows *rows, size_t column) {
    return &rows->table->columns[column + rows->indent];
}

/* SIZE_MAX for the row of names. */
static size_t row_of(const nn_rows *rows) {
    return rows->start - nn_has_names(rows->table);
}

static bool holds_text(const nn_rows *rows, const nullnet_column *column) {
    return column->type == NULLNET_CELL_TEXT || row_of(rows) == SIZE_MAX;
}

/* pandas gives a column with no heading one such as "Unnamed: 0". */
static nn_span text_in(const nn_rows *rows, const nullnet_column *column) {
    size_t row = row_of(rows);
    const char *text = row == SIZE_MAX ? column->name : nn_text_cell(column, row);
    nn_span span = nn_trim(nn_span_of(text ? text : ""));
    return row == SIZE_MAX && nn_starts_with(span, "unnamed: ") ? nn_span_of("") : span;
}

static bool is_empty(const nn_rows *rows, const nullnet_column *column) {
    return holds_text(rows, column) ? text_in(rows, column).length == 0
                                    : isnan(nn_number_cell(column, row_of(rows)));
}

bool nn_next_column_row(nn_rows *rows) {
    const nullnet_table *table = rows->table;
    if (!rows->space &&
        !nn_allocated(rows->reader, (rows->space = calloc(table->width + 1, NN_NUMBER_SIZE))))
        return false;
    rows->width = table->width - rows->indent;
    for (rows->follows_blank = false; rows->next < table->rows + nn_has_names(table);
         rows->follows_blank = true) {
        rows->start = rows->next++;
        rows->filled = rows->width;
        while (rows->filled > 0 && is_empty(rows, column_at(rows, rows->filled - 1)))
            rows->filled--;
        if (rows->filled > 0 || rows->keeps_blank_rows)
            return true;
    }
    return false;
}

nn_span nn_column_field(const nn_rows *rows, size_t column) {
    const nullnet_column *own = column_at(rows, column);
    if (holds_text(rows, own))
        return text_in(rows, own);
    char *digits = rows->space + column * NN_NUMBER_SIZE, *end = digits + NN_NUMBER_SIZE;
    double number = nn_number_cell(own, row_of(rows));
    if (own->type == NULLNET_CELL_REAL || isnan(number))
        return nn_spell_number(digits, number);
    uint64_t whole = nn_whole_cell(own, row_of(rows));
    char *start = nn_format_count(end, number < 0 ? -whole : whole);
    if (number < 0)
        *--start = '-';
    return nn_span_between(start, end);
}

bool nn_column_number(const nn_rows *rows, size_t column, double *number) {
    const nullnet_column *own = column_at(rows, column);
    return holds_text(rows, own)
               ? nn_spells_number(text_in(rows, own), rows->dialect.decimal_mark, number)
               : isfinite(*number = nn_number_cell(own, row_of(rows)));
}
