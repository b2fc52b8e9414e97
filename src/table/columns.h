/* A result's rows as typed columns. A column points into the result wherever it can. */
#ifndef NN_TABLE_COLUMNS_H
#define NN_TABLE_COLUMNS_H

#include <nullnet/table.h>

#include "base/arena.h"
#include "base/json.h"

/* Tables with the same columns, whose rows follow one another. Starts as all zeros. After a lack of
 * memory every call does nothing, and `arena.failed` is set. */
typedef struct nn_tables {
    nullnet_table *parts;
    size_t count, capacity;
    size_t column_capacity; /* of the last part */
    nn_arena arena;         /* for cells that the result does not hold */
} nn_tables;

void nn_tables_free(nn_tables *tables);

/* Columns are added to the part that was begun last. */
void nn_begin_table(nn_tables *tables, size_t rows);
void nn_add_column(nn_tables *tables, nullnet_column column);

#define NN_CELL_TYPE(cell)                                                                         \
    _Generic((cell),                                                                               \
        double: NULLNET_CELL_REAL,                                                                 \
        bool: NULLNET_CELL_TRUTH,                                                                  \
        const char *: NULLNET_CELL_TEXT,                                                           \
        char *: NULLNET_CELL_TEXT,                                                                 \
        default: NULLNET_CELL_UNSIGNED)

/* The column of the cell `first`, and of those that follow it `step` bytes apart. */
#define NN_COLUMN(title, first, step)                                                              \
    ((nullnet_column){.name = (title),                                                             \
                      .type = NN_CELL_TYPE(first),                                                 \
                      .size = sizeof(first),                                                       \
                      .stride = (ptrdiff_t)(step),                                                 \
                      .cells = (const void *)&(first)})

/* One field of an array of structs, under the field's name. */
#define NN_ADD_FIELD(tables, array, field)                                                         \
    nn_add_column(tables, NN_COLUMN(#field, (array)->field, sizeof *(array)))

/* Columns with one value in every row. The text is borrowed. */
void nn_add_number(nn_tables *tables, const char *name, double number);
void nn_add_whole(nn_tables *tables, const char *name, uint64_t whole, bool is_missing);
void nn_add_truth(nn_tables *tables, const char *name, bool truth);
void nn_add_text(nn_tables *tables, const char *name, const char *text);

/* Adds a column for the caller to fill. NULL if memory ran out. */
#define NN_ADD_CELLS(tables, name, type)                                                           \
    ((type *)nn_add_cells(tables, name, NN_CELL_TYPE((type){}), sizeof(type)))
void *nn_add_cells(nn_tables *tables, const char *name, nullnet_cell_type type, size_t size);

/* A copy that lasts as long as the tables. NULL if memory ran out. */
const char *nn_keep_text(nn_tables *tables, const char *text);

/* A row as an object, and all rows as a list of those. NULL if memory ran out. */
json_t *nn_row_record(const nullnet_table *table, size_t row);
json_t *nn_row_records(const nn_tables *tables);

#endif
