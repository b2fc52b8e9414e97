/* The lines of an edge table that could be read two ways. They are left until the rest is read,
 * because the rest is the evidence. */
#ifndef NN_IO_TABLE_EDGE_DOUBTS_H
#define NN_IO_TABLE_EDGE_DOUBTS_H

#include "io/table/edge_rows.h"

/* Decides about the first row and the lines that begin with # or %, and refuses names that cannot
 * be meant. */
bool nn_settle_doubts(nn_edge_table *table);

#endif
