/* JSON with a list of objects for the nodes and one for the edges. */
#ifndef NN_IO_FORMATS_NODE_LINK_H
#define NN_IO_FORMATS_NODE_LINK_H

#include "io/formats/json.h"

bool nn_is_node_link(const json_t *value);
bool nn_read_node_link(nn_reader *reader, json_t *value);

#endif
