/* Random integers in bulk. */
#include <assert.h>
#include <string.h>

#include "base/random.h"

typedef uint64_t lanes __attribute__((vector_size(NN_RANDOM_LANES * sizeof(uint64_t))));

void NN_KERNEL(nn_random_words)(nullnet_random *random, uint32_t *out, size_t count) {
    assert(count % NN_RANDOM_WORDS_PER_STEP == 0);
    lanes s0, s1, s2, s3;
    memcpy(&s0, random->state[0], sizeof s0);
    memcpy(&s1, random->state[1], sizeof s1);
    memcpy(&s2, random->state[2], sizeof s2);
    memcpy(&s3, random->state[3], sizeof s3);
    for (size_t i = 0; i < count; i += NN_RANDOM_WORDS_PER_STEP) {
        lanes sum = s0 + s3;
        lanes result = (sum << 23 | sum >> 41) + s0;
        memcpy(out + i, &result, sizeof result);
        lanes shifted = s1 << 17;
        s2 ^= s0;
        s3 ^= s1;
        s1 ^= s2;
        s0 ^= s3;
        s2 ^= shifted;
        s3 = s3 << 45 | s3 >> 19;
    }
    memcpy(random->state[0], &s0, sizeof s0);
    memcpy(random->state[1], &s1, sizeof s1);
    memcpy(random->state[2], &s2, sizeof s2);
    memcpy(random->state[3], &s3, sizeof s3);
}

/* Multiply and reject, without a branch: a rejected word becomes UINT32_MAX, which no bound
 * allows, and is redrawn in a second pass. */
void NN_KERNEL(nn_random_fill)(nullnet_random *random, uint32_t bound, uint32_t *out,
                               size_t count) {
    count += -count % NN_RANDOM_WORDS_PER_STEP;
    NN_KERNEL(nn_random_words)(random, out, count);
    uint32_t biased_below = -bound % bound;
    uint32_t any_rejected = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t rejected = -(uint32_t)(out[i] * bound < biased_below);
        out[i] = (uint32_t)((uint64_t)out[i] * bound >> 32) | rejected;
        any_rejected |= rejected;
    }
    if (!any_rejected)
        return;
    for (size_t i = 0; i < count; i++)
        if (out[i] == UINT32_MAX)
            out[i] = nullnet_random_below(random, bound);
}
