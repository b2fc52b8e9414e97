#include "table/columns.h"

#include <string.h>

#include "table/cells.h"

void nn_tables_free(nn_tables *tables) {
    for (size_t i = 0; i < tables->count; i++)
        free((void *)tables->parts[i].columns);
    free(tables->parts);
    nn_arena_free(&tables->arena);
    *tables = (nn_tables){};
}

void nn_begin_table(nn_tables *tables, size_t rows) {
    tables->arena.failed |= !NN_GROW(tables->parts, tables->capacity, tables->count + 1);
    if (tables->arena.failed)
        return;
    tables->parts[tables->count++] = (nullnet_table){.rows = rows};
    tables->column_capacity = 0;
}

void nn_add_column(nn_tables *tables, nullnet_column column) {
    if (tables->arena.failed)
        return;
    nullnet_table *table = &tables->parts[tables->count - 1];
    nullnet_column *columns = (nullnet_column *)table->columns;
    if (NN_GROW(columns, tables->column_capacity, table->width + 1))
        columns[table->width++] = column;
    else
        tables->arena.failed = true;
    table->columns = columns;
}

static size_t last_rows(const nn_tables *tables) {
    return tables->arena.failed ? 0 : tables->parts[tables->count - 1].rows;
}

static void add_constant(nn_tables *tables, nullnet_column column) {
    void *cell = nn_arena_take(&tables->arena, 1, column.size);
    column.cells = cell ? memcpy(cell, column.cells, column.size) : nullptr;
    nn_add_column(tables, column);
}

void nn_add_number(nn_tables *tables, const char *name, double number) {
    add_constant(tables, NN_COLUMN(name, number, 0));
}

void nn_add_whole(nn_tables *tables, const char *name, uint64_t whole, bool is_missing) {
    nullnet_column column = NN_COLUMN(name, whole, 0);
    bool *missing = is_missing ? NN_TAKE(&tables->arena, last_rows(tables), bool) : nullptr;
    column.missing = missing ? memset(missing, true, last_rows(tables)) : nullptr;
    add_constant(tables, column);
}

void nn_add_truth(nn_tables *tables, const char *name, bool truth) {
    add_constant(tables, NN_COLUMN(name, truth, 0));
}

void nn_add_text(nn_tables *tables, const char *name, const char *text) {
    add_constant(tables, NN_COLUMN(name, text, 0));
}

void *nn_add_cells(nn_tables *tables, const char *name, nullnet_cell_type type, size_t size) {
    void *cells = nn_arena_take(&tables->arena, last_rows(tables), size);
    nn_add_column(
        tables,
        (nullnet_column){
            .name = name, .type = type, .size = size, .stride = (ptrdiff_t)size, .cells = cells});
    return tables->arena.failed ? nullptr : cells;
}

const char *nn_keep_text(nn_tables *tables, const char *text) {
    return nn_arena_copy_text(&tables->arena, text);
}

static json_t *value_at(const nullnet_column *column, size_t row) {
    if (column->type == NULLNET_CELL_TEXT)
        return nn_json_text(nn_text_cell(column, row));
    double number = nn_number_cell(column, row);
    if (column->type == NULLNET_CELL_REAL || isnan(number))
        return nn_json_number(number);
    return column->type == NULLNET_CELL_TRUTH
               ? json_boolean(number != 0)
               : json_integer((json_int_t)nn_whole_cell(column, row));
}

json_t *nn_row_record(const nullnet_table *table, size_t row) {
    json_t *record = json_object();
    for (size_t i = 0; i < table->width; i++)
        record = nn_json_set(record, table->columns[i].name, value_at(&table->columns[i], row));
    return record;
}

json_t *nn_row_records(const nn_tables *tables) {
    json_t *records = tables->arena.failed ? nullptr : json_array();
    for (size_t i = 0; i < tables->count; i++)
        for (size_t row = 0; records && row < tables->parts[i].rows; row++)
            records = nn_json_append(records, nn_row_record(&tables->parts[i], row));
    return records;
}
