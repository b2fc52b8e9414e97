/* The edge switch.
 *
 * An attempt takes two edges from its schedule, (a, b) and (c, d), turns the second round on a fair
 * coin, and replaces them with (a, d) and (c, b) unless that would make a loop or a repeat. Ends
 * that coincide need no test of their own: they propose a loop or an edge that exists. Every
 * attempt is a step, so the chain is reversible, aperiodic and uniform (Taylor 1981). Arcs
 * and two-mode edges are never turned round.
 *
 * Two kernels do this. Each returns how many attempts succeeded, and needs at least one edge. */
#ifndef NN_NULL_SWITCH_H
#define NN_NULL_SWITCH_H

#include "base/random.h"
#include "graph/bit_matrix.h"
#include "graph/edge_set.h"
#include "null/chain.h"
#include "null/schedule.h"

typedef uint64_t nn_switch_hashed_fn(nn_edge_set *set, nn_schedule schedule);
NN_DECLARE_KERNEL(nn_switch_hashed_fn, nn_switch_hashed);

/* The matrix has a bit for each edge, in the row of its first end, or of its smaller end if edges
 * may be turned round; and a full diagonal. */
typedef uint64_t nn_switch_matrix_fn(nn_bit_matrix matrix, nullnet_edge *edges, bool turnable,
                                     nn_schedule schedule);
NN_DECLARE_KERNEL(nn_switch_matrix_fn, nn_switch_matrix);

extern const nn_moves nn_switch_hashed_moves, nn_switch_matrix_moves;

/* The faster of the two for a graph of this size. */
const nn_moves *nn_switch_moves(const nullnet_edge_list *graph);

#endif
