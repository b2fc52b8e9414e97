/* Turning the rows of an edge table into edges. */
#ifndef NN_IO_TABLE_EDGE_ROWS_H
#define NN_IO_TABLE_EDGE_ROWS_H

#include "io/table/edge_columns.h"

constexpr int NN_PENDING_ROWS = 32;

/* A row whose names are being prefetched. */
typedef struct nn_pending_row {
    nn_span from, to;
    double weight;
    nn_way way;
} nn_pending_row;

typedef struct nn_edge_table {
    nn_reader *reader;
    nn_survey *survey;
    nn_rows *rows;
    nn_edge_columns columns;
    size_t width;
    nn_way way; /* unless a column says */
    nn_name_index second_mode_names;
    nn_name_index *target_names; /* the reader's own, unless the table is two-mode */
    nn_declared_counts counts;

    size_t rows_read, lone_ends;
    nn_pending_row pending[NN_PENDING_ROWS];
    size_t pending_count;
} nn_edge_table;

/* Reads the rows below the head. */
bool nn_read_edge_rows(nn_edge_table *table);

/* Adds the edge in the current row. */
bool nn_add_edge_row(nn_edge_table *table);

#endif
