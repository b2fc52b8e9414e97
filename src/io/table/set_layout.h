/* How a table holds sets of nodes. */
#ifndef NN_IO_TABLE_SET_LAYOUT_H
#define NN_IO_TABLE_SET_LAYOUT_H

#include "io/table/rows.h"

typedef enum nn_set_form {
    NN_ONE_SET,      /* every cell from `members` on */
    NN_ROW_A_SET,    /* as in GMT: a name, and the cells from `members` on */
    NN_ROW_A_MEMBER, /* a name, and the cell `members` */
    NN_COLUMN_A_SET  /* each from `members` on, under its name */
} nn_set_form;

typedef struct nn_set_layout {
    nn_set_form form;
    size_t name, members; /* columns */
    bool has_header;
    bool lacks_corner; /* the header is a cell short, as R leaves it beside row names */
} nn_set_layout;

/* The node of the reader's index that a cell names, or NN_NO_NODE. */
uint32_t nn_member_in(const nn_rows *rows, size_t column);

/* Opens the reader's table, and judges it by the nodes in the reader's index. Free the rows even on
 * failure. */
bool nn_find_set_layout(nn_reader *reader, nn_rows *rows, nn_set_layout *layout);

#endif
