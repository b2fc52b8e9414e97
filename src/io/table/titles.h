/* Where a table begins: below any title, and past any empty columns. */
#ifndef NN_IO_TABLE_TITLES_H
#define NN_IO_TABLE_TITLES_H

#include "io/table/rows.h"

typedef struct nn_top {
    size_t head;    /* the place of the first row */
    bool is_header; /* it is in a comment, or it is the columns' names */
    size_t titles, indent;
} nn_top;

/* By the shape of the first rows alone. */
nn_top nn_find_top(const nn_rows *table);

#endif
