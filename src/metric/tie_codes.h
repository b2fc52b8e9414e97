/* Digraphs of up to four nodes as codes: two bits a pair, for the tie seen from its lower node. The
 * pairs come as 01, 02, 12, 03, 13, 23, so a triad's code is the first six bits. */
#ifndef NN_METRIC_TIE_CODES_H
#define NN_METRIC_TIE_CODES_H

#include "graph/ranked.h"

constexpr int NN_TRIAD_CODES = 1 << 6;
constexpr int NN_TETRAD_CODES = 1 << 12;

static inline unsigned nn_code(unsigned t01, unsigned t02, unsigned t12, unsigned t03, unsigned t13,
                               unsigned t23) {
    return t01 | t02 << 2 | t12 << 4 | t03 << 6 | t13 << 8 | t23 << 10;
}

/* The tie of node u to another node v. */
static inline unsigned nn_tie_in(unsigned code, unsigned u, unsigned v) {
    return u < v ? code >> (v * (v - 1) + 2 * u) & NN_MUTUAL
                 : nn_reversed(code >> (u * (u - 1) + 2 * v) & NN_MUTUAL);
}

typedef struct nn_tie_counts {
    uint32_t of[NN_MUTUAL + 1];
} nn_tie_counts;

static inline nn_tie_counts nn_count_ties(const nn_ranked *ranked, uint32_t rank) {
    uint32_t out = 0, in = 0, all = nn_ranked_degree(ranked, rank);
    for (uint32_t i = ranked->lists[rank].start; i < ranked->lists[rank].end; i++) {
        out += ranked->ties[i] == NN_OUT;
        in += ranked->ties[i] == NN_IN;
    }
    return (nn_tie_counts){{0, out, in, all - out - in}};
}

#endif
