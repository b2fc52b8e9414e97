/* The maximum-entropy law with given expected degrees, and given expected edges between blocks: two
 * nodes link with odds that are the product of their weights and their blocks' rate (Park and
 * Newman 2004). The classic chance, that product itself, misses the degrees by the loops that it
 * leaves out, and exceeds 1 between hubs; this has neither fault, and tends to it in a sparse
 * graph. */
#ifndef NN_GENERATE_ODDS_H
#define NN_GENERATE_ODDS_H

#include "generate/pairs.h"

/* A digraph has each node twice: as a tail, and `twin` places later, in other blocks, as a head. */
typedef struct nn_odds {
    uint32_t count, twin;
    nullnet_planted *nodes; /* each one's block, and its weight */
    size_t blocks;
    double *rates; /* symmetric */
} nn_odds;

typedef struct nn_odds_fit {
    /* Edge ends between each two blocks, so those within one count twice; NULL for a single block
     * whose rate stays 1. */
    const double *ends;
    size_t most_classes; /* beyond this, nearly equal degrees are fitted together */
    size_t most_work;    /* in pairs of classes */
    double tolerance;
    double error; /* the largest relative one that is left */
    double log_likelihood;
} nn_odds_fit;

/* The weights start as the degrees. False if memory ran out. */
bool nn_odds_solve(nn_odds *odds, nn_odds_fit *fit);

/* `groups` are those of the odds' nodes. */
bool nn_odds_draw(const nn_odds *odds, const nn_groups *groups, nullnet_random *random,
                  nn_emitter *emitter);

#endif
