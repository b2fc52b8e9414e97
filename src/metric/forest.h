/* The trees that hang off an undirected graph's core. Every path into one passes through its root,
 * so the search for distances needs only the core, and how many nodes each tree has at each depth.
 */
#ifndef NN_METRIC_FOREST_H
#define NN_METRIC_FOREST_H

#include <nullnet/metric.h>

#include "base/memory.h"

/* The nodes of a tree at each depth, from its root at 0. */
typedef struct nn_tree_shape {
    uint32_t first, length; /* in the forest's `counts` */
} nn_tree_shape;

/* By node. A component that is a tree keeps one node, as a core with no edges. */
typedef struct nn_forest {
    const uint32_t *degrees; /* within the core; 0 outside it */
    const nn_tree_shape *shapes;
    const uint32_t *counts;
} nn_forest;

/* Also adds to pairs[d] the ordered pairs within one tree that are d apart. Linear time, but for a
 * product of the heights wherever two branches meet. False if memory ran out. */
bool nn_peel_forest(const nullnet_view *view, nn_scratch *space, nn_forest *forest,
                    uint64_t *pairs);

#endif
