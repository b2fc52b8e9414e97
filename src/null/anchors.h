/* A chain on weighted graphs that holds each node's strength nearly fixed, by an exact law.
 *
 * An anchor is drawn once for each strength: the data's, plus normal noise of a set spread. The law
 * is then uniform over the graphs with the data's signed degrees and set of weights, times
 * exp(-(strength - anchor)^2 / (2 spread^2)) for each strength. Given the anchors, data from the
 * uniform law is itself a draw from this one, so p is exact at any run length.
 *
 * A weight stays at its place in the list of edges, which is sorted by weight, and moves change
 * only the ends. So a state is a list of edges, as in any other chain. */
#ifndef NN_NULL_ANCHORS_H
#define NN_NULL_ANCHORS_H

#include "base/arena.h"
#include "null/chain.h"

/* It is the chain's `setup`. A node has a strength for each sign, and in a digraph, each side. */
typedef struct nn_anchors {
    nullnet_edge_list graph; /* the data, by rising weight */
    size_t negative;         /* how many of its edges are */
    double *scaled;          /* the weights over the largest, so that squares cannot overflow */
    size_t count;            /* of strengths */
    double *strengths, *anchors;
    double *precisions; /* 1 / (2 spread^2) */
    bool keeps_wiring;  /* weights only exchange their places */
    /* With that, where the weights are skewed: the same for the sums of their logarithms. Weights
     * that are products of their nodes' sizes are in the null only then. */
    struct nn_anchors *logarithms;
    uint32_t *reaches; /* with that too: how many heavier weights each might be exchanged for */
    nn_arena arena;
} nn_anchors;

/* False if memory ran out; free the arena either way. */
bool nn_anchors_create(nn_anchors *anchors, const nullnet_edge_list *data, bool keeps_wiring,
                       nullnet_random *random);

/* Sets every strength, for the anchors' weights on these edges. */
void nn_find_strengths(const nn_anchors *anchors, const nullnet_edge *edges, double *strengths);

/* The strengths that edge `index` adds to, if it had these ends. */
static inline nullnet_edge nn_strengths_at(const nn_anchors *anchors, size_t index,
                                           nullnet_edge ends) {
    uint32_t heads = anchors->graph.kind == NULLNET_DIRECTED ? anchors->graph.nodes : 0;
    uint32_t first = index < anchors->negative ? anchors->graph.nodes + heads : 0;
    return (nullnet_edge){first + ends.from, first + heads + ends.to};
}

extern const nn_moves nn_anchored_moves;

#endif
