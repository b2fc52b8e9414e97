/* A graph as a pairing of stubs, for the chains that need neighbour lists or extra rules.
 *
 * Every move keeps each node's stubs, so the lists never change in length or place: a move only
 * changes which stub is the mate of which. Whether two nodes are linked is a scan of the shorter
 * list, which also counts repeated edges. */
#ifndef NN_NULL_STUBS_H
#define NN_NULL_STUBS_H

#include "base/random.h"
#include "null/chain.h"

/* Edges may come in two layers that never mix, such as positive and negative. All zeros is one
 * layer of a simple graph. */
typedef struct nn_stub_rules {
    size_t second_layer; /* how many of the edges, at the end of the list, are in it */
    bool mutual_layer;   /* its edges stand for mutual arcs, and no other two arcs may be mutual */
    /* NULL, or a number for each node, at most that of the nodes. Only stubs of one group then
     * exchange their mates. Read only while the layout is made. */
    const uint32_t *groups;
    bool loops, repeats, vertex_labelled, never_simple;
} nn_stub_rules;

/* A node's stubs are ordered by role: tails of each layer, then heads of each layer. An undirected
 * edge has two tails. */
constexpr int NN_SECOND_LAYER = 1;
constexpr int NN_HEAD = 2;
constexpr int NN_ROLES = 4;

/* Neighbours are compared this many at a time, so as many more can be read past the last. */
constexpr int NN_STUB_GROUP = 8;

typedef struct nn_stub {
    uint32_t node, role;
    uint32_t pool_start, pool_size; /* the stubs that it may exchange mates with, in `pools` */
} nn_stub;

/* What all graphs of a chain share. It is the chain's `setup`, or the start of it. */
typedef struct nn_stub_layout {
    nn_stub_rules rules;
    nullnet_kind kind;
    uint32_t nodes, count;
    uint32_t *starts; /* by node * NN_ROLES + role. Node `nodes`, with no stubs, stands for none. */
    nn_stub *stubs;
    uint32_t *pools;
} nn_stub_layout;

/* A chain's state, or the start of it. */
typedef struct nn_pairing {
    const nn_stub_layout *layout;
    uint32_t *mates, *neighbours; /* by stub, in one block */
    uint32_t *cursors;
    nullnet_edge *edges;
} nn_pairing;

/* For nn_moves. One pairing may serve several chains on the same numbers of nodes and edges. */
bool nn_pairing_load(const nn_chain *chain, void *state, const nullnet_edge *edges);
const nullnet_edge *nn_pairing_edges(const nn_chain *chain, void *state);
void nn_pairing_release(void *state);

typedef struct nn_stub_range {
    uint32_t first, end;
} nn_stub_range;

static inline nn_stub_range nn_stubs_of(const nn_stub_layout *layout, uint32_t node,
                                        uint32_t first_role, uint32_t roles) {
    const uint32_t *starts = layout->starts + (size_t)node * NN_ROLES + first_role;
    return (nn_stub_range){starts[0], starts[roles]};
}

static inline nn_stub_range nn_tails_of(const nn_stub_layout *layout, uint32_t node) {
    return nn_stubs_of(layout, node, 0, NN_HEAD);
}

static inline nn_stub_range nn_heads_of(const nn_stub_layout *layout, uint32_t node) {
    return nn_stubs_of(layout, node, NN_HEAD, NN_HEAD);
}

static inline void nn_join(nn_pairing *pairing, uint32_t s, uint32_t t) {
    pairing->mates[s] = t;
    pairing->mates[t] = s;
    pairing->neighbours[s] = pairing->layout->stubs[t].node;
    pairing->neighbours[t] = pairing->layout->stubs[s].node;
}

/* Hides an edge from the neighbour lists, until its stubs are joined again. */
static inline void nn_part(nn_pairing *pairing, uint32_t s, uint32_t t) {
    pairing->neighbours[s] = pairing->neighbours[t] = pairing->layout->nodes;
}

/* Two or three edges, as stubs, and the mates that the first stubs would get instead. */
typedef struct nn_move {
    uint32_t size;
    uint32_t stubs[3], old_mates[3], new_mates[3];
} nn_move;

/* Draws a switch, or where its two arcs lie on a 3-cycle, the reversal of that. False if the rules
 * forbid it. A move and its inverse are equally likely, and in a simple graph with one pool a role,
 * so are all moves. */
bool nn_propose(const nn_pairing *pairing, nullnet_random *random, nn_move *move);

/* The same for two given stubs of one pool. */
bool nn_propose_between(const nn_pairing *pairing, uint32_t s, uint32_t t, nullnet_random *random,
                        nn_move *move);

constexpr int NN_SCOUTED = 32;
constexpr int NN_FEWEST_STUBS_TO_SCOUT = 1 << 17;

/* In a graph too large for the cache, fetches what the next so many proposals will read. Each makes
 * five reads that wait on one another; here they wait side by side. */
void nn_scout(const nn_pairing *pairing, const nullnet_random *random);

static inline void nn_set_mates(nn_pairing *pairing, const nn_move *move, const uint32_t *mates) {
    for (uint32_t i = 0; i < move->size; i++)
        nn_join(pairing, move->stubs[i], mates[i]);
}

/* A null whose samples are runs of a chain on stubs. Its plan may begin with this. */
typedef struct nn_stub_plan {
    nn_stub_layout layout;
    nn_chain chain;
} nn_stub_plan;

/* Makes every proposal that the rules allow; or for `vertex_labelled`, a share of them. */
extern const nn_moves nn_stub_switch_moves;
extern const nn_moves nn_curveball_moves, nn_mobility_moves;

/* Lays `graph` out, which must outlive the plan, and sets up the chain, short of preparing it. */
nullnet_status nn_stub_plan_create(nn_stub_plan *plan, const char *name,
                                   const nullnet_null_request *request,
                                   const nullnet_edge_list *graph, nn_stub_rules rules,
                                   nullnet_error *error);
/* The same, and then prepares the chain. */
nullnet_status nn_stub_plan_prepare(nn_stub_plan *plan, const char *name,
                                    const nullnet_null_request *request,
                                    const nullnet_edge_list *graph, nn_stub_rules rules,
                                    nullnet_null_facts *facts, nullnet_error *error);

/* For nullnet_null, with an nn_walker as the worker or the start of it. */
void nn_stub_plan_release(void *opaque);
nullnet_status nn_stub_plan_draw(const void *plan, void *walker, nullnet_random *random,
                                 nullnet_sample *sample, nullnet_error *error);
void nn_stub_plan_release_walker(const void *plan, void *walker);

#endif
