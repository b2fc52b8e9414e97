/* A table of node attributes: a column of node names, and a column for each attribute. */
#ifndef NN_IO_TABLE_ATTRIBUTES_H
#define NN_IO_TABLE_ATTRIBUTES_H

#include "io/reader.h"

/* Adds those of the table that the options give to the finished graph. */
bool nn_read_attribute_table(nn_reader *network);

/* Adds those of an opened table that is the network's own, and a node for any row that has none. */
bool nn_read_node_table(nn_reader *network, const nn_source *source);

#endif
