/* One pass of belief propagation over some nodes.
 *
 * Nodes take turns in a fixed order, so the two ends of an edge alternate, and the edge needs room
 * for only one message: a node reads its neighbour's, and leaves its own in that place. */
#ifndef NN_FIT_MESSAGES_H
#define NN_FIT_MESSAGES_H

#include "fit/tall.h"

/* A chance, as the low 5 bits of a float's exponent and 11 of its mantissa. */
typedef uint16_t nn_packed_chance;
constexpr int NN_PACKED_ONE = 31 << 11;

/* The nodes as tails, or as heads. */
typedef struct nn_message_side {
    nullnet_adjacency lists;
    const uint32_t *edges; /* beside the neighbours: the row of each one's message */
    const uint32_t *class_of;
    const float *weights;
    const float *sharpness; /* by class: how many times its evidence counts */
    nn_tall rates;          /* by the other end's block, then by this end's */
    nn_tall fields;         /* by class: the arcs that a unit of weight expects in each block */
    /* These are added to. */
    nn_tall arcs; /* with earlier nodes; laid out as `rates`, and yet to be multiplied by those */
    nn_tall changes; /* by class: in the weight of each block */
} nn_message_side;

typedef struct nn_message_pass {
    size_t k, first, end;
    int side_count;
    nn_message_side sides[2];
    nn_packed_chance *messages; /* rows as wide as the beliefs' */
    nn_tall beliefs;
    /* Each node as the fields have it. If degrees are given, an absent arc would have taken the
     * place of a real one, so that is its mean message; a belief there would set off oscillations.
     */
    nn_tall voices;
    bool corrected;
    const uint8_t *modes;
    nn_tall log_priors;      /* by mode */
    nn_tall heard, support;  /* room for a row for each arc of a node */
    bool measures;           /* whether to add to the last two below */
    nn_tall sizes;           /* by mode; added to, as the rest are */
    double change;           /* the sum of the changes in beliefs */
    double edge_gain, focus; /* the Bethe log-likelihood over one block's is their difference */
} nn_message_pass;

typedef void nn_pass_messages_fn(nn_message_pass *pass);
NN_DECLARE_KERNEL(nn_pass_messages_fn, nn_pass_messages);

#endif
