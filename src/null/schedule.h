/* Which edges the switching kernels pair, a block at a time. A draw is twice an edge's index, plus
 * a coin that turns it round.
 *
 * Either each pair is drawn at random, or a round pairs every edge once (Allendorf et al. 2022),
 * which leaves none untouched and so forgets a graph in half the attempts or fewer. A round
 * reflects the list, as a ring, about a random point, and works outward from there. The opposite
 * point gives the same pairs in reverse, so a round is reversible. A few pairs are skipped, so that
 * any one switch can be all that a round does. */
#ifndef NN_NULL_SCHEDULE_H
#define NN_NULL_SCHEDULE_H

#include "base/memory.h"
#include "base/random.h"

constexpr int NN_SWITCH_BLOCK = 2048;

/* In attempts; a round makes one or two fewer. */
static inline uint64_t nn_round_length(size_t edges) {
    return (edges + 1) / 2;
}

typedef struct nn_schedule {
    uint32_t edges;
    bool in_rounds;
    uint64_t attempts; /* that are left, after any round in progress; of whole rounds, for those */
    nullnet_random *random;
    uint32_t falling, rising, pairs_left;
} nn_schedule;

NN_INLINE void nn_begin_round(nn_schedule *schedule) {
    uint32_t edges = schedule->edges, point = nullnet_random_below(schedule->random, 2 * edges);
    schedule->attempts -= nn_round_length(edges);
    schedule->falling = ((point + 1) / 2 + edges - 1) % edges;
    schedule->rising = (point / 2 + 1) % edges;
    schedule->pairs_left = (edges - 1 + point % 2) / 2;
}

/* A pair of one edge is skipped. A short list skips a pair or two a round, lest it be periodic. */
NN_INLINE void nn_pair_block(nn_schedule *schedule, uint32_t *restrict draws, uint32_t count,
                             const uint32_t batch) {
    enum {
        LANES = NN_RANDOM_WORDS_PER_STEP
    };
    uint32_t words[NN_SWITCH_BLOCK];
    const uint32_t edges = schedule->edges, falling = schedule->falling, rising = schedule->rising,
                   skipped_below = UINT32_MAX / NN_MIN(NN_MAX(edges / 2, 2), 32),
                   padded = (count + LANES - 1) / LANES * LANES;
    NN_KERNEL(nn_random_words)(schedule->random, words, padded);
    for (uint32_t start = 0; start < count; start += LANES) {
        uint32_t *out = draws + 2 * start;
        const uint32_t *own = words + start;
#pragma omp simd
        for (uint32_t k = 0; k < LANES; k++) {
            uint32_t step = NN_MIN(start + k, count - 1), first = falling - step,
                     second = rising + step;
            first = NN_MIN(first, first + edges);
            second = NN_MIN(second, second - edges);
            second = own[k] < skipped_below ? first : second;
            out[batch == 1 ? 2 * k : k] = 2 * first + (own[k] & 1);
            out[batch == 1 ? 2 * k + 1 : LANES + k] = 2 * second + (own[k] >> 1 & 1);
        }
    }
    schedule->falling = (falling + edges - count) % edges;
    schedule->rising = (rising + count) % edges;
    schedule->pairs_left -= count;
}

/* Writes the draws of up to a block of attempts, and returns how many, or 0 at the end. The first
 * draws of `batch` attempts come before their second ones; it is 1 or NN_RANDOM_WORDS_PER_STEP. */
NN_INLINE size_t nn_next_draws(nn_schedule *schedule, uint32_t *draws, const uint32_t batch) {
    if (!schedule->in_rounds) {
        size_t count = (size_t)NN_MIN(schedule->attempts, NN_SWITCH_BLOCK);
        NN_KERNEL(nn_random_fill)
        (schedule->random, 2 * schedule->edges, draws, 2 * ((count + batch - 1) / batch * batch));
        schedule->attempts -= count;
        return count;
    }
    while (schedule->pairs_left == 0 && schedule->attempts > 0)
        nn_begin_round(schedule);
    uint32_t count = NN_MIN(schedule->pairs_left, NN_SWITCH_BLOCK);
    if (count > 0)
        nn_pair_block(schedule, draws, count, batch);
    return count;
}

#endif
