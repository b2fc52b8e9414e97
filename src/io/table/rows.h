/* A table, a row at a time, whether it is text (text_rows.c) or typed columns (column_rows.c). */
#ifndef NN_IO_TABLE_ROWS_H
#define NN_IO_TABLE_ROWS_H

#include "io/reader.h"
#include "io/values.h"

#define NN_NO_COLUMN SIZE_MAX

typedef struct nn_dialect {
    char separator;    /* ' ' stands for any run of spaces and tabs */
    bool quotes;       /* a field may be in double quotes, with any inside doubled */
    bool comments;     /* a line that begins with # or % is skipped */
    char decimal_mark; /* as for nn_spells_number */
} nn_dialect;

/* A place is an offset into the text, or the number of a row, counting any row of names. */
typedef struct nn_rows {
    nn_reader *reader;
    const nullnet_table *table; /* NULL for text */
    nn_dialect dialect;
    size_t origin;         /* the place of the table */
    size_t next;           /* set it to the place of a row to go there */
    size_t indent;         /* empty columns at the left, which are passed over */
    bool keeps_blank_rows; /* of typed columns; otherwise they are passed over too */
    size_t comments_skipped;

    /* The current row. Its fields are trimmed, and last until the next is read. */
    size_t start;
    bool follows_blank;
    size_t width;  /* all its fields */
    size_t filled; /* up to the last that is not empty */

    nn_span *fields; /* of text */
    size_t capacity;
    char *space, *space_end; /* for fields that had to be unquoted, or spelt */
} nn_rows;

/* The rows of the reader's source. For text, the separator and quoting are worked out. */
nn_rows nn_open_table(nn_reader *reader);

static inline nn_rows nn_rows_of_text(nn_reader *reader, nn_dialect dialect, size_t origin) {
    return (nn_rows){.reader = reader, .dialect = dialect, .origin = origin, .next = origin};
}

/* A second way through the same rows. */
static inline nn_rows nn_rows_like(const nn_rows *rows, nn_reader *reader, size_t place) {
    return (nn_rows){.reader = reader,
                     .table = rows->table,
                     .dialect = rows->dialect,
                     .origin = rows->origin,
                     .next = place,
                     .indent = rows->indent};
}

static inline void nn_rows_free(nn_rows *rows) {
    free(rows->fields);
    free(rows->space);
}

bool nn_next_text_row(nn_rows *rows);
bool nn_next_column_row(nn_rows *rows);
nn_span nn_column_field(const nn_rows *rows, size_t column);
bool nn_column_number(const nn_rows *rows, size_t column, double *number);

/* False at the end, and on failure: the reader's status tells which. */
static inline bool nn_next_row(nn_rows *rows) {
    return rows->table ? nn_next_column_row(rows) : nn_next_text_row(rows);
}

static inline bool nn_go_to_row(nn_rows *rows, size_t place) {
    rows->next = place;
    return nn_next_row(rows);
}

/* Empty past the row's end, and where a typed column has a value missing. */
static inline nn_span nn_field(const nn_rows *rows, size_t column) {
    if (column >= rows->width)
        return (nn_span){"", 0};
    return rows->table ? nn_column_field(rows, column) : rows->fields[column];
}

/* A finite number, however it is spelt. */
static inline bool nn_field_number(const nn_rows *rows, size_t column, double *number) {
    if (column >= rows->width)
        return false;
    return rows->table ? nn_column_number(rows, column, number)
                       : nn_spells_number(rows->fields[column], rows->dialect.decimal_mark, number);
}

static inline bool nn_is_number(const nn_rows *rows, size_t column) {
    double number;
    return nn_field_number(rows, column, &number);
}

/* Missing; or infinite, as the diagonal of Fisher's z is. */
static inline bool nn_spells_gap(nn_span cell) {
    return nn_spells_missing(cell) || nn_is_one_of(cell, "inf -inf");
}

static inline bool nn_is_text(const nn_rows *rows, size_t column) {
    return !nn_is_number(rows, column) && !nn_spells_gap(nn_field(rows, column)) &&
           !nn_spells_number(nn_field(rows, column), ',', &(double){});
}

static inline bool nn_rows_are_equal(const nn_rows *a, const nn_rows *b) {
    size_t column = 0;
    if (a->next - a->start != b->next - b->start)
        return false;
    while (column < a->filled && nn_span_equal(nn_field(a, column), nn_field(b, column)))
        column++;
    return column == a->filled && column == b->filled;
}

/* Whether those two fields outlast their row, as they do unless they were unquoted or spelt. */
static inline bool nn_fields_last(const nn_rows *rows, size_t a, size_t b) {
    return rows->table ? rows->table->columns[a + rows->indent].type == NULLNET_CELL_TEXT &&
                             rows->table->columns[b + rows->indent].type == NULLNET_CELL_TEXT
                       : rows->space_end == rows->space;
}

static inline bool nn_has_names(const nullnet_table *table) {
    return table && table->columns && table->width > 0 && table->columns->name;
}

/* As messages and --columns count them: from 1, and past a data frame's index. */
static inline size_t nn_number_of_column(const nn_rows *rows, size_t column) {
    return column + rows->indent + !(rows->table && rows->table->has_row_labels);
}

static inline size_t nn_line_of(const nn_rows *rows, size_t place) {
    return rows->table ? place + !nn_has_names(rows->table)
                       : nn_line_at(rows->reader->source, rows->reader->text.data + place);
}

#define NN_REFUSE_ROW(rows, place, ...)                                                            \
    (nn_reader_fail((rows)->reader, (rows)->reader->error ? nn_line_of(rows, place) : 0,           \
                    __VA_ARGS__),                                                                  \
     false)

static inline bool nn_is_comment_mark(char c) {
    return c == '#' || c == '%';
}

#endif
