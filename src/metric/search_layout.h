/* A graph, or its core, laid out for the search kernel. Nodes are renumbered by group, so that a
 * search touches only its own; within that by the shape of their trees; and then by degree, so that
 * loop lengths are predictable. A group is a large component, or small ones that fill a batch. */
#ifndef NN_METRIC_SEARCH_LAYOUT_H
#define NN_METRIC_SEARCH_LAYOUT_H

#include "metric/search.h"

/* Nodes with no edge in the core are left out. */
typedef struct nn_search_layout {
    nn_search search; /* with its graph and shapes */
    uint32_t group_count;
    const uint32_t *group_ends, *group_levels;
    const uint32_t *visit_order; /* old numbers, breadth first in each group */
    const uint32_t *new_number;  /* `search.nodes` for one that is left out */
    uint32_t *sources, *along;
    nn_lane *lanes;
} nn_search_layout;

/* `forest` may be NULL. False if memory ran out. */
bool nn_lay_out_search(const nullnet_view *view, const nn_forest *forest, nn_distance_space *space,
                       nn_search_layout *layout);

/* The search of one group, with all its lanes. They last until the next call. */
nn_search nn_search_of_group(const nullnet_view *view, const nn_search_layout *layout,
                             uint32_t group);

#endif
