/* Which node of one network is which of another. */
#ifndef NN_IO_MATCHING_H
#define NN_IO_MATCHING_H

#include "graph/graph.h"
#include "io/name_index.h"

/* The node in `names` that is called as that one of `other`, or NN_NO_NODE. */
uint32_t nn_node_like(const nullnet_graph *other, uint32_t own, const nn_name_index *names);

/* Sets the number in the first of each node of the second, or NN_NO_NODE, and counts those in
 * common. Refuses two that hardly overlap, or whose names are only positions that cannot agree.
 * Messages call them by `titles`. */
nullnet_status nn_match_nodes(const nullnet_graph *first, const nullnet_graph *second,
                              const char *const titles[2], uint32_t *numbers, uint32_t *common,
                              nullnet_error *error);

/* Whether it was read from one, and so has its isolated nodes. */
bool nn_is_matrix(const nullnet_graph *graph);

#endif
