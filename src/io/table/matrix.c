/* The cells of an adjacency or two-mode matrix, with or without labels. */
#include "io/table/margins.h"
#include "io/table/matrix_nodes.h"
#include "io/table/tables.h"

typedef struct table {
    nn_matrix matrix;
    nn_rows *rows;
    size_t label_column; /* or NN_NO_COLUMN */
    size_t first_cell, width;
    const nullnet_column *packed; /* the first column, if each row's cells are side by side */
} table;

static bool add_label(nn_reader *reader, nn_strings *labels, nn_span label) {
    return nn_normalise(reader, &label) &&
           nn_allocated(reader, nn_strings_add(labels, label.data, label.length));
}

static bool is_total(nn_span label) {
    char key[NN_KEY_SIZE];
    return nn_is_one_of(nn_label_key(label, key), "total totals sum grandtotal");
}

/* Columns of text beside the labels or at the right are remarks; or if there is just one at the
 * right, perhaps the labels. */
static bool lay_out(table *table, nn_survey *survey) {
    nn_reader *reader = survey->reader;
    const nn_rows *head = &survey->head;
    nn_margins margins = nn_find_margins(survey);
    if (!margins.header || !margins.row_labels)
        return NN_REFUSE_ROW(head, head->start,
                             margins.header
                                 ? "the first column could be labels (--row-labels yes) or "
                                   "cells (--row-labels no); add the option that fits"
                                 : "the first row could be labels (--header yes) or cells "
                                   "(--header no); add the option that fits");
    bool has_header = margins.header == NULLNET_YES, has_labels = margins.row_labels == NULLNET_YES;
    size_t end = survey->is_even && survey->numeric_end > 1 ? survey->numeric_end : head->filled;
    table->width = survey->is_even ? survey->width : head->filled;
    table->first_cell =
        has_labels && has_header && survey->is_even ? survey->numeric_start : has_labels;
    table->matrix.columns = end - table->first_cell;
    table->label_column = has_labels           ? table->first_cell > 1 && nn_label_column(survey)
                          : end < table->width ? end
                                               : NN_NO_COLUMN;
    reader->layout.is_labelled = has_header || has_labels;
    if (head->filled > table->width || head->width < end)
        return NN_REFUSE_ROW(
            head, head->start,
            "this row of the matrix has %zu fields, but the others have %zu; is it "
            "a title, or cut short?",
            head->filled, table->width);
    if (has_header && is_total(nn_field(head, end - 1)))
        return NN_REFUSE_ROW(head, head->start, "the last column looks like totals; delete it");
    for (size_t column = table->first_cell; has_header && column < end; column++)
        if (!add_label(reader, &table->matrix.column_labels, nn_field(head, column)))
            return false;
    table->rows->next = has_header ? survey->body : head->start;
    table->rows->keeps_blank_rows = reader->source->is_array && !has_labels && !has_header;
    if (table->rows->keeps_blank_rows)
        table->rows->next = 0;
    /* Below the header, a line that begins with # or % is a row with such a label. */
    if (has_header && has_labels && reader->options->comments == NULLNET_DETECT)
        table->rows->dialect.comments = false;
    nn_span remark = nn_field(head, table->label_column + 1);
    if (has_labels && table->label_column + 1 < table->first_cell &&
        !NN_NOTE(reader, "column '%.*s'%s not used", NN_SHOW(remark),
                 table->label_column + 2 < table->first_cell ? " and the like" : ""))
        return false;
    return end + !has_labels >= table->width ||
           NN_NOTE(reader, "text from column %zu on not used",
                   nn_number_of_column(head, end + !has_labels));
}

/* Correlation tools leave the diagonal undefined, and it would be dropped anyway. */
static bool read_other_cell(table *table, size_t column, bool on_diagonal) {
    nn_matrix *matrix = &table->matrix;
    const nn_rows *rows = table->rows;
    nn_span cell = nn_field(rows, column);
    if (cell.length == 0 && !matrix->reader->source->is_array) {
        matrix->blanks += !on_diagonal;
        return true;
    }
    if (on_diagonal ? !nn_spells_gap(cell) && !nn_is_one_of(cell, "- x") : !nn_spells_missing(cell))
        return NN_REFUSE_ROW(rows, rows->start,
                             "'%.*s' in column %zu is not a finite number; a matrix needs one in "
                             "every cell, and 0 for no edge",
                             NN_SHOW(cell), nn_number_of_column(rows, column));
    nn_count_missing(matrix, on_diagonal,
                     matrix->missing[on_diagonal] ? 0 : nn_line_of(rows, rows->start),
                     nn_number_of_column(rows, column));
    return true;
}

static const nullnet_column *find_packed(const table *table) {
    const nn_rows *rows = table->rows;
    const nullnet_column *first =
        rows->table ? rows->table->columns + rows->indent + table->first_cell : nullptr;
    for (size_t i = 0; first && i < table->matrix.columns; i++)
        if (first[i].type == NULLNET_CELL_TEXT || first[i].missing ||
            first[i].size != first->size || first[i].stride != first->stride ||
            first[i].cells != (const char *)first->cells + i * first->size)
            return nullptr;
    return first;
}

/* Most cells of most matrices are 0, and need no closer look. Returns the next that may not be. */
static size_t skip_zeros(const table *table, size_t column) {
    const nn_rows *rows = table->rows;
    const nullnet_column *first = table->packed;
    size_t columns = table->matrix.columns;
    if (first) {
        const char *cells = (const char *)first->cells +
                            (ptrdiff_t)(rows->start - nn_has_names(rows->table)) * first->stride;
        size_t at = column * first->size, end = columns * first->size;
        for (uint64_t word;
             at + sizeof word <= end && !*(uint64_t *)memcpy(&word, cells + at, sizeof word);)
            at += sizeof word;
        while (at < end && !cells[at])
            at++;
        return at >> __builtin_ctzll(first->size);
    }
    const nn_span *fields = rows->table ? nullptr : rows->fields + table->first_cell;
    while (fields && column < columns && fields[column].length == 1 && *fields[column].data == '0')
        column++;
    return column;
}

static bool read_row(table *table) {
    nn_matrix *matrix = &table->matrix;
    uint32_t row = (uint32_t)matrix->row_count;
    size_t zeros = matrix->columns - (row < matrix->columns);
    for (size_t column = 0; (column = skip_zeros(table, column)) < matrix->columns; column++) {
        size_t place = table->first_cell + column;
        double weight = 0;
        bool is_number = nn_field_number(table->rows, place, &weight);
        zeros -= column != row && (!is_number || weight != 0);
        if (is_number
                ? weight != 0 && !nn_add_edge(matrix->reader, row, (uint32_t)column, weight, NN_ARC)
                : !read_other_cell(table, place, column == row))
            return false;
    }
    matrix->zeros += zeros;
    return true;
}

static bool read_cells(table *table) {
    nn_matrix *matrix = &table->matrix;
    nn_rows *rows = table->rows;
    table->packed = find_packed(table);
    while (nn_next_row(rows)) {
        nn_span label = nn_field(rows, table->label_column);
        if (rows->filled == 1 && label.length > 0 && nn_is_comment_mark(*label.data))
            continue;
        if (rows->width < table->first_cell + matrix->columns || rows->filled > table->width)
            return NN_REFUSE_ROW(rows, rows->start,
                                 "this row of the matrix has %zu fields, but the first calls for "
                                 "%zu; is one of them a title, or cut short?",
                                 rows->filled, table->width);
        if (is_total(label))
            return NN_REFUSE_ROW(rows, rows->start, "this looks like a row of totals; delete it");
        if ((table->label_column != NN_NO_COLUMN &&
             !add_label(matrix->reader, &matrix->row_labels, label)) ||
            !read_row(table))
            return false;
        matrix->row_count++;
    }
    return matrix->reader->status == NULLNET_OK &&
           (matrix->row_count > 0 || NN_REFUSE(matrix->reader, nullptr, "the matrix has no rows"));
}

bool nn_read_matrix(nn_survey *survey) {
    table table = {.matrix.reader = survey->reader, .rows = &survey->rows};
    bool read =
        (survey->head.filled > 0 || NN_REFUSE(survey->reader, nullptr, "it holds no matrix")) &&
        lay_out(&table, survey) && read_cells(&table) && nn_add_matrix_nodes(&table.matrix);
    nn_strings_free(&table.matrix.row_labels);
    nn_strings_free(&table.matrix.column_labels);
    return read;
}
