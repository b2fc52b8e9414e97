/* What a block model's likelihood depends on, and the length of the description that it gives. */
#ifndef NN_FIT_TALLY_H
#define NN_FIT_TALLY_H

#include "fit/network.h"

/* Nodes may be shared among blocks, so nothing here need be whole. */
typedef struct nn_tally {
    const nn_network *network;
    bool corrected; /* for degrees */
    size_t k, stride;
    double *arcs;       /* from block to block */
    double *weights[2]; /* of each block's nodes as tails and as heads */
    double *sizes[2];   /* by mode */
} nn_tally;

nn_tally nn_take_tally(nn_arena *arena, const nn_network *network, bool corrected,
                       size_t most_blocks);
void nn_clear_tally(nn_tally *tally);

/* A node's degree on that side; or in a plain model, 1 if it could have an arc there. */
static inline float nn_weight_of(const nn_tally *tally, int side, size_t node) {
    const nn_network *network = tally->network;
    return tally->corrected ? (float)nn_degree(network, side, node)
                            : (float)(network->graph->kind != NULLNET_TWO_MODE ||
                                      nn_mode_of(network, node) == side);
}

/* The product of two blocks' weights, less any pairs of a node with itself. */
double nn_pairs_between(const nn_tally *tally, size_t from, size_t to);

/* Of the first `nodes` nodes. */
void nn_tally_labels(nn_tally *tally, const uint32_t *labels, size_t k, size_t nodes);

/* Up to a constant if the model is corrected, where it takes the arcs as Poisson counts (Karrer and
 * Newman 2011). */
double nn_tally_likelihood(const nn_tally *tally);

/* In nats, up to a constant: the labels, the counts of arcs, and the graph given those (Peixoto
 * 2017). */
double nn_description_length(const nn_tally *tally);

/* Merges the two blocks whose union shortens the description most, again and again: down to `most`
 * blocks, and on to `least` while it does shorten. Sets the new label of each old one. False if
 * memory ran out. */
bool nn_merge_blocks(nn_tally *tally, size_t least, size_t most, uint32_t *new_labels);

#endif
