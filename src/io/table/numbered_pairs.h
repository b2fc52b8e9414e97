/* The commonest large tables: edges between plain numbers. */
#ifndef NN_IO_TABLE_NUMBERED_PAIRS_H
#define NN_IO_TABLE_NUMBERED_PAIRS_H

#include "io/table/edge_columns.h"

/* Reads all the rows from the next on, if they are such. If not, it returns false and leaves the
 * graph as it was, unless the reader has failed. */
bool nn_read_numbered_pairs(const nn_rows *rows, const nn_edge_columns *columns, nn_way way);

#endif
