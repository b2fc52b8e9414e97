/* A chain on tables of counts, kept as a list of their events: an edge for each unit of a cell. Two
 * events exchange an end, which keeps every total, and leaves each pairing of ends equally likely.
 *
 * Loops and forbidden cells, or a fixed number of filled ones, can cut the tables into parts that
 * no such move joins. So the chain may break those rules, at a steep price, and is only seen when
 * it keeps them all. Any table can then reach any other, and the law is unchanged. With as many
 * filled cells as events, the tables are the simple graphs with given degrees. */
#ifndef NN_NULL_EVENTS_H
#define NN_NULL_EVENTS_H

#include "base/arena.h"
#include "graph/edge_index.h"
#include "null/chain.h"

typedef struct nn_event_rules {
    bool uses_weights; /* as counts, which they are known to be; otherwise an edge is one event */
    bool keeps_fill;
} nn_event_rules;

typedef struct nn_event_plan {
    nn_chain chain;
    nn_edge_index forbidden;
    size_t fill;  /* to keep, or 0 */
    double price; /* the chance of accepting one more fault */
    bool gives_weights;
    nn_arena arena;
} nn_event_plan;

typedef struct nn_event_worker {
    nn_walker walker;
    nn_scratch edges, weights;
} nn_event_worker;

/* It bars the pairs that the request's options forbid. */
nullnet_status nn_event_plan_prepare(nn_event_plan *plan, const char *name, nn_event_rules rules,
                                     const nullnet_null_request *request, nullnet_null_facts *facts,
                                     nullnet_error *error);

/* For nullnet_null. */
void nn_event_plan_release(void *opaque);
nullnet_status nn_event_plan_draw(const void *plan, void *worker, nullnet_random *random,
                                  nullnet_sample *sample, nullnet_error *error);
void nn_event_plan_release_worker(const void *plan, void *opaque);

#define NN_BY_EVENTS                                                                               \
    .plan_size = sizeof(nn_event_plan), .release_plan = nn_event_plan_release,                     \
    .worker_size = sizeof(nn_event_worker), .draw = nn_event_plan_draw,                            \
    .release_worker = nn_event_plan_release_worker

/* The moves, whose state can list its filled cells. Both arrays have room for them and one more. */
extern const nn_moves nn_event_moves;
size_t nn_list_filled_cells(const void *state, nullnet_edge *edges, double *counts);

#endif
