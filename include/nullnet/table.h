/* Tables of typed columns, as data frames and arrays hold them: a network on its way in, or a
 * result on its way out. */
#ifndef NULLNET_TABLE_H
#define NULLNET_TABLE_H

#include <nullnet/base.h>

typedef enum nullnet_cell_type {
    NULLNET_CELL_REAL = 'f',     /* of 4 or 8 bytes; NaN is missing */
    NULLNET_CELL_INTEGER = 'i',  /* of 1, 2, 4 or 8 bytes */
    NULLNET_CELL_UNSIGNED = 'u', /* the same */
    NULLNET_CELL_TRUTH = 'b',    /* a bool */
    NULLNET_CELL_TEXT = 't'      /* a pointer to UTF-8 that ends in a NUL; NULL is missing */
} nullnet_cell_type;

typedef struct nullnet_column {
    const char *name; /* NULL in every column or in none */
    nullnet_cell_type type;
    size_t size;      /* of a cell, in bytes */
    ptrdiff_t stride; /* from one cell to the next, in bytes; 0 if all are one */
    const void *cells;
    const bool *missing; /* one for each row, or NULL */
} nullnet_column;

typedef struct nullnet_table {
    size_t rows, width;
    const nullnet_column *columns;
    bool has_row_labels;  /* the first column stands apart, as an index or as row names */
    bool counts_from_one; /* nodes without labels are numbered as in R, and not from 0 */
} nullnet_table;

#endif
