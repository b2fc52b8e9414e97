/* A Markov chain on graphs, and one thread's walk along it. */
#ifndef NN_NULL_WALKER_H
#define NN_NULL_WALKER_H

#include <math.h>

#include <nullnet/null.h>

#include "base/job.h"
#include "base/memory.h"
#include "base/random.h"
#include "graph/edge_set.h"

typedef struct nn_chain nn_chain;

/* One kind of move. Its state is a zeroed block of `state_size` bytes, private to a thread. */
typedef struct nn_moves {
    size_t state_size;
    /* Sets the state to a graph of the chain's size. False if memory ran out. */
    bool (*load)(const nn_chain *chain, void *state, const nullnet_edge *edges);
    /* Returns how many of the attempts changed the graph. */
    uint64_t (*advance)(const nn_chain *chain, void *state, uint64_t attempts,
                        nullnet_random *random);
    /* The current graph, valid until the next call. */
    const nullnet_edge *(*edges)(const nn_chain *chain, void *state);
    void (*release)(void *state);
} nn_moves;

struct nn_chain {
    /* Filled in by the null model. */
    const char *name; /* keeps the random streams of different chains apart */
    const nn_moves *moves;
    nullnet_job *job;
    nullnet_edge_list graph; /* the part of the data that moves, with its degrees */
    size_t data_edges;       /* run lengths are stated per edge of the data */
    const void *setup;       /* for the moves */
    uint64_t stride;         /* if not 0, attempts are made in whole steps of this many */
    unsigned cost;           /* of an attempt, in plain switches; 0 stands for 1 */

    bool may_be_stuck;  /* it is not known that any move is possible */
    bool trials_stray;  /* they start from a graph that breaks the rules, and first leave it */
    bool avoids_simple; /* the law is conditioned on there being a loop or a repeat */

    bool in_rounds; /* a stride pairs the edges by their order, which is thus part of the state */
    nullnet_arms arms;

    uint64_t attempts; /* in a stem, the run between the hub and an arm */
    uint64_t gap;      /* between the samples of an arm */
    nullnet_edge *hub;
    nullnet_edge *afar;     /* where trial runs start */
    nullnet_edge *shuffled; /* the data, for rounds */
};

/* A thread's position in the chain. Starts as all zeros. */
typedef struct nn_walker {
    void *state;
    uint64_t accepted;  /* since it was last placed */
    nn_edge_set simple; /* if the chain avoids simple graphs */
    nn_scratch earlier;

    /* In arms: the chain and the sample that it can go on to, and the stream of its walk. */
    const nn_chain *chain;
    size_t next_sample;
    nullnet_random random;
} nn_walker;

nullnet_status nn_walker_place(nn_walker *walker, const nn_chain *chain, const nullnet_edge *edges,
                               nullnet_error *error);
nullnet_status nn_walker_advance(nn_walker *walker, const nn_chain *chain, uint64_t attempts,
                                 nullnet_random *random, nullnet_error *error);
void nn_walker_free(nn_walker *walker, const nn_chain *chain);

/* Metropolis's rule. A rise in energy past 37 is accepted less often than a double can say. */
static inline bool nn_metropolis_accepts(double rise, nullnet_random *random) {
    if (rise <= 0 || !(rise < 37))
        return rise <= 0;
    /* Two bounds on the exponential settle most draws. */
    double drawn = nullnet_random_unit(random);
    return drawn < 1 - rise || (drawn * (1 + rise * (1 + rise / 2)) < 1 && drawn < exp(-rise));
}

/* Rounded up to a multiple of the chain's stride. */
uint64_t nn_in_whole_steps(const nn_chain *chain, uint64_t attempts);

/* As a run length is stated. Rounds are in halves of an attempt for each edge that moves. */
double nn_per_edge(const nn_chain *chain, uint64_t attempts);

/* Starts the stream that this chain uses for `purpose`. */
void nn_chain_stream(const nn_chain *chain, const char *purpose, uint64_t index,
                     nullnet_random *random);

#endif
