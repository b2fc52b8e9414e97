/* Counting the maps of one plan, a root at a time. */
#ifndef NN_PATTERN_WALK_H
#define NN_PATTERN_WALK_H

#include "base/job.h"
#include "base/wide.h"
#include "pattern/cycles.h"

typedef struct nn_walk_space {
    nn_map_space map;
    nn_scratch cycles, memories[NN_PATTERN_NODES], keys[NN_PATTERN_NODES];
} nn_walk_space;

typedef struct nn_memory {
    struct nn_remembered *counts; /* NULL if the step has none */
    nn_uint128 *keys;             /* NULL if the index is the one key's image */
    unsigned bits;
} nn_memory;

typedef struct nn_walk {
    nn_map map;
    nn_cycle_counter cycles;
    nullnet_job *job;
    uint64_t most_work, next_poll;
    /* Once it is past its work or cancelled, counts are void, and `share_done` guesses how much of
     * the last root was done. */
    bool stopped;
    double share_done;
    nn_memory memories[NN_PATTERN_NODES];
    uint64_t clock, placed_at[NN_PATTERN_NODES];
} nn_walk;

/* False if memory ran out. */
bool nn_walk_create(nn_walk *walk, const nn_host *host, const nn_plan *plan, nullnet_job *job,
                    nn_walk_space *space);

/* That rank's share of the maps, counting one order of any twins. For a rooted plan, those that
 * take the root there. */
nn_wide nn_walk_from(nn_walk *walk, uint32_t root);

/* An estimate of the work above any remembered step, from random branches (Knuth 1975) that cost
 * about `budget` in all. */
double nn_sample_work(nn_walk *walk, double budget);

#endif
