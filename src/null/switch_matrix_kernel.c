/* Edge switching in a bit matrix, for graphs whose matrix stays in the nearest caches. Small graphs
 * reject many attempts, unpredictably, so there is no branch: a rejected attempt flips no bits.
 * Only where nearly all are rejected does a branch pay. */
#include "null/switch.h"

NN_INLINE uint32_t bit_of(uint32_t u, uint32_t v, uint32_t row_bits, bool turnable) {
    return turnable ? NN_MIN(u, v) * row_bits + NN_MAX(u, v) : u * row_bits + v;
}

NN_INLINE uint64_t switch_block(nn_bit_matrix matrix, nullnet_edge *edges, const uint32_t *draws,
                                size_t block, bool turnable, bool mostly_rejected) {
    const size_t end_mask = turnable ? ~(size_t)0 : ~(size_t)1;
    uint64_t *words = matrix.words, accepted = 0;
    uint32_t row_bits = (uint32_t)(64 * matrix.row_words);
    uint32_t *ends = (uint32_t *)edges; /* a draw picks an end; its neighbour is the other end */
    for (size_t k = 0; k < block; k++) {
        size_t first = draws[2 * k] & end_mask, second = draws[2 * k + 1] & end_mask;
        uint32_t a = ends[first], b = ends[first ^ 1], c = ends[second], d = ends[second ^ 1];
        uint32_t ad = bit_of(a, d, row_bits, turnable), cb = bit_of(c, b, row_bits, turnable);
        uint64_t allowed = ~(words[ad / 64] >> ad % 64 | words[cb / 64] >> cb % 64) & 1;
        if (mostly_rejected && !allowed)
            continue;
        uint32_t ab = bit_of(a, b, row_bits, turnable), cd = bit_of(c, d, row_bits, turnable);
        words[ab / 64] ^= allowed << ab % 64;
        words[cd / 64] ^= allowed << cd % 64;
        words[ad / 64] ^= allowed << ad % 64;
        words[cb / 64] ^= allowed << cb % 64;
        uint32_t exchange = (b ^ d) & -(uint32_t)allowed;
        ends[first ^ 1] = b ^ exchange;
        ends[second ^ 1] = d ^ exchange;
        accepted += allowed;
    }
    return accepted;
}

NN_INLINE uint64_t switch_edges(nn_bit_matrix matrix, nullnet_edge *edges, bool turnable,
                                nn_schedule *schedule) {
    const size_t stretch = 128;
    uint32_t draws[2 * NN_SWITCH_BLOCK];
    uint64_t accepted = 0, done = 0;
    for (size_t block; (block = nn_next_draws(schedule, draws, 1)); done += block) {
        for (size_t k = 0; k < block; k += stretch)
            accepted += 4 * accepted < done + k
                            ? switch_block(matrix, edges, draws + 2 * k, NN_MIN(block - k, stretch),
                                           turnable, true)
                            : switch_block(matrix, edges, draws + 2 * k, NN_MIN(block - k, stretch),
                                           turnable, false);
    }
    return accepted;
}

uint64_t NN_KERNEL(nn_switch_matrix)(nn_bit_matrix matrix, nullnet_edge *edges, bool turnable,
                                     nn_schedule schedule) {
    return turnable ? switch_edges(matrix, edges, true, &schedule)
                    : switch_edges(matrix, edges, false, &schedule);
}
