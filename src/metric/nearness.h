/* Distances from nodes to the nearest member of a set, ignoring direction. A search from the node
 * meets a ball around the set, which grows whenever the searches have cost as much as growing it
 * would. So a few questions cost little, and many no more than one search of the whole graph. */
#ifndef NN_METRIC_NEARNESS_H
#define NN_METRIC_NEARNESS_H

#include "metric/workspace.h"

/* Ranks in a nn_ranked. */
typedef struct nn_members {
    const uint32_t *ranks;
    uint32_t count;
} nn_members;

/* Over the nodes that have a path. */
typedef struct nn_distance_sum {
    uint64_t total, count;
} nn_distance_sum;

typedef struct nn_ball {
    const nn_ranked *graph;
    uint32_t *depths; /* 1 + the distance, of a node in the ball or already asked about; or 0 */
    uint32_t *nodes, size, rim, radius; /* those from `rim` on are at the radius */
    uint32_t *asked, asked_count;
    uint64_t rim_arcs, spent;
    uint32_t *queue, *visits, visit;
} nn_ball;

/* It takes five arrays of the view; ask nn_ran_out. */
nn_ball nn_take_ball(const nullnet_view *view);

void nn_centre_ball(nn_ball *ball, nn_members centre);
nn_distance_sum nn_distances_to_centre(nn_ball *ball, nn_members from);

/* From each member to the nearest other. The ball needs centring afterwards. */
nn_distance_sum nn_distances_within(nn_ball *ball, nn_members set);

#endif
