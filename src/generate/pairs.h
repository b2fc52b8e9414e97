/* Linking pairs independently, in time that goes with the edges and not the pairs: jump from one
 * candidate to the next by a geometric draw (Batagelj and Brandes 2005), and where chances differ,
 * jump at their upper bound and keep each candidate with the ratio (Miller and Hagberg 2011). */
#ifndef NN_GENERATE_PAIRS_H
#define NN_GENERATE_PAIRS_H

#include <math.h>

#include "base/random.h"
#include "generate/emitter.h"

/* Places in an order of the nodes. */
typedef struct nn_places {
    uint32_t first, end;
} nn_places;

typedef double nn_chance_fn(void *model, uint32_t row, uint32_t column);

/* Links each place in `rows` to each other one in `columns`. If those are the same places, and the
 * graph is not directed, each pair comes once. `chance` may be NULL if it is always `bound`, and
 * `nodes`, the node at each place, NULL if places are nodes. */
NN_INLINE bool nn_link_pairs(nn_emitter *emitter, nullnet_random *random, nn_places rows,
                             nn_places columns, double bound, nn_chance_fn *chance, void *model,
                             const uint32_t *nodes) {
    uint64_t height = rows.end - rows.first, width = columns.end - columns.first;
    if (!(bound > 0) || height == 0 || width == 0)
        return true;
    bool triangle = rows.first == columns.first && emitter->shape.kind != NULLNET_DIRECTED;
    double scale = bound < 1 ? 1 / log1p(-bound) : 0, pairs = (double)(height * width);
    for (uint64_t row = 0, column = 0;; column++) {
        double jump = log(1 - nullnet_random_unit(random)) * scale;
        if (!(jump < pairs))
            return true;
        column += (uint64_t)(int64_t)jump;
        while (triangle && row < height && column >= row)
            column -= row++;
        if (!triangle && column >= width) {
            row += column / width;
            column %= width;
        }
        if (row >= height)
            return true;
        uint32_t u = rows.first + (uint32_t)row, v = columns.first + (uint32_t)column;
        if (u == v || (chance && nullnet_random_unit(random) * bound >= chance(model, u, v)))
            continue;
        if (nodes ? nodes[u] != nodes[v] && !nn_emit(emitter, nodes[u], nodes[v])
                  : !nn_emit(emitter, u, v))
            return false;
    }
}

/* Nodes in groups of one block and nearly one weight, so that a pair of groups has a tight bound.
 * Nodes of weight 0 are left out. */
typedef struct nn_group {
    nn_places places;
    uint32_t block;
    double heaviest;
} nn_group;

typedef struct nn_groups {
    uint32_t *nodes; /* by place */
    double *weights; /* by place */
    nn_group *groups;
    size_t count;
} nn_groups;

/* Reads each node's group as its block, and its value as its weight. False if memory ran out; free
 * the groups either way. */
bool nn_groups_create(nn_groups *groups, const nullnet_planted *nodes, uint32_t count);
void nn_groups_free(nn_groups *groups);

#endif
