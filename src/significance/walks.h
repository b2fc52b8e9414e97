/* The walks of splitting: runs of a null's chain that stay above a level. */
#ifndef NN_SIGNIFICANCE_WALKS_H
#define NN_SIGNIFICANCE_WALKS_H

#include "significance/splitting.h"
#include "significance/tails.h"

constexpr int NN_WALKS = 32;

typedef struct nn_point {
    nn_state state;
    double value;
} nn_point;

typedef struct nn_rung {
    double level, next; /* its walks stay above the first; -INFINITY holds them nowhere */
    double step;        /* its size */
    size_t length;      /* of a walk, in points */
} nn_rung;

/* Starts as all zeros. */
typedef struct nn_walk {
    nn_point at, kept; /* where it is; and one of its points above the next level, at random */
    nn_state proposed;
    size_t above, reaching; /* its points above the next level, and at least as high as the data */
    size_t accepted;
    double *values; /* NULL, or room for that of each point */
} nn_walk;

static inline bool nn_is_above(double value, double level) {
    return value > level && (isinf(level) || !nn_ties(level, value));
}

/* False if memory ran out. */
static inline bool nn_copy_point(nn_point *to, const nn_point *from) {
    to->value = from->value;
    return nn_state_set(&to->state, from->state.bytes.data, from->state.length);
}

/* One team of walks, and the streams that they have used. */
typedef struct nn_walks {
    const nn_splitting *splitting;
    uint64_t batch; /* each use of the team takes the streams of the next */
    nn_walk walks[NN_WALKS];
} nn_walks;

void nn_walks_free(nn_walks *team);
void nn_walk_free(nn_walk *walk);

/* The stream for what is not any walk's. */
void nn_walks_stream(nn_walks *team, nullnet_random *random);

/* Puts each walk from number `first` on a whole step from that state; or with NULL, from afar. */
nullnet_status nn_scatter_walks(nn_walks *team, size_t first, const nn_state *from,
                                nullnet_error *error);

/* Runs each from number `first` on for the rung's length, counting its start, with fresh counts. */
nullnet_status nn_run_walks(nn_walks *team, size_t first, const nn_rung *rung,
                            nullnet_error *error);

/* Moves each from number `first` on to the kept point of a walk, chosen by its count above. */
nullnet_status nn_resample_walks(nn_walks *team, size_t first, nullnet_error *error);

/* Goes on from where the walk is, adding each new point to its counts. */
nullnet_status nn_walk_on(const nn_splitting *splitting, void *worker, const nn_rung *rung,
                          size_t steps, nullnet_random *random, nn_walk *walk,
                          nullnet_error *error);
/* Adds the point where it is. False if memory ran out. */
bool nn_count_point(const nn_splitting *splitting, const nn_rung *rung, nullnet_random *random,
                    nn_walk *walk);

#endif
