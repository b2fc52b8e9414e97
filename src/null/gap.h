/* How far apart the samples of an arm must be. */
#ifndef NN_NULL_GAP_H
#define NN_NULL_GAP_H

#include "null/walker.h"

/* Sets the gap of a chain whose `attempts` are set, from `count` typical graphs that owe nothing to
 * the data or to each other. `set` is any edge set with room for one. */
nullnet_status nn_choose_gap(nn_chain *chain, const nullnet_edge *graphs, size_t count,
                             nn_edge_set *set, nullnet_error *error);

#endif
