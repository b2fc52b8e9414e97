/* The state shared by the steps of reading an edge table: choosing its columns (edge_layout.c),
 * reading its rows (edge_table.c), and settling the lines that could be read two ways
 * (edge_doubts.c). Those are left until the rest is read, because the rest is the evidence. */
#ifndef NN_IO_TABLE_EDGE_TABLE_H
#define NN_IO_TABLE_EDGE_TABLE_H

#include "io/table/column_names.h"
#include "io/table/preamble.h"

enum {
    NN_PENDING_ROWS = 32
};

/* A row whose names are being prefetched. */
typedef struct nn_pending_row {
    nn_span from, to;
    double weight;
    nn_way way;
} nn_pending_row;

typedef struct nn_edge_table {
    nn_reader *reader;
    nn_rows rows;
    nn_preamble preamble;
    nn_name_index second_mode_names;
    nn_name_index *target_names; /* the reader's own, unless the table is two-mode */

    size_t from, to, weight, type; /* columns; the last two may be NN_NO_COLUMN */
    bool ends_assumed;             /* neither the header nor the user named them */
    size_t width;
    const char *width_from; /* the row that set it */

    const char *body;         /* the first line that is surely data */
    const char *first_row;    /* a row above the body that may be an edge or a header, or NULL */
    bool first_row_is_header; /* it was taken for one, on the strength of its types alone */
    size_t rows_read;
    nn_pending_row pending[NN_PENDING_ROWS];
    size_t pending_count;
} nn_edge_table;

/* Sets the columns and `body`. */
bool nn_choose_edge_layout(nn_edge_table *table);

/* Reads the whole body if it is only pairs of numbers. If not, it returns false and leaves the
 * table as it was, unless the reader has failed. */
bool nn_read_numbered_pairs(nn_edge_table *table);

/* Adds the edge in the current row. */
bool nn_add_edge_row(nn_edge_table *table);

/* Decides about the first row and the lines that begin with # or %, and checks the columns. */
bool nn_settle_doubts(nn_edge_table *table);

bool nn_is_node(nn_edge_table *table, nn_span name);

/* Refuses a table whose first rows suggest that its ends are not where they were taken to be. */
bool nn_check_edge_columns(nn_edge_table *table);

#endif
