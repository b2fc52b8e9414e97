/* Random streams. Philox turns (seed, purpose, index) into the state of four xoshiro256++
 * generators (Blackman and Vigna 2021), which step together in one vector register. A stream thus
 * depends on those three values alone, never on the thread or on earlier samples. */
#ifndef NN_BASE_RANDOM_H
#define NN_BASE_RANDOM_H

#include <nullnet/random.h>

#include "base/kernel.h"

constexpr int NN_RANDOM_LANES = 4;
constexpr int NN_RANDOM_WORDS_PER_STEP = 2 * NN_RANDOM_LANES;
constexpr int NN_RANDOM_BUFFER = 8 * NN_RANDOM_WORDS_PER_STEP;

struct nullnet_random {
    uint64_t state[4][NN_RANDOM_LANES];
    uint32_t buffer[NN_RANDOM_BUFFER]; /* serves single draws */
    unsigned buffered;
    nullnet_cpu cpu; /* fills the buffer */
};

/* Streams with different purposes or indices are independent. */
void nn_random_start(nullnet_random *random, uint64_t seed, const char *purpose, uint64_t index);

/* Puts the items in uniformly random order. */
void nn_shuffle(nullnet_random *random, uint32_t *items, size_t count);

/* Standard normal; and gamma with a scale of 1 and a shape of at least 1. */
double nn_random_normal(nullnet_random *random);
double nn_random_gamma(nullnet_random *random, double shape);

/* Writes `count` random words. `count` is a multiple of NN_RANDOM_WORDS_PER_STEP. */
typedef void nn_random_words_fn(nullnet_random *random, uint32_t *out, size_t count);
NN_DECLARE_KERNEL(nn_random_words_fn, nn_random_words);

/* Writes values that are exactly uniform below `bound`: `count` of them, rounded up to a multiple
 * of NN_RANDOM_WORDS_PER_STEP. */
typedef void nn_random_fill_fn(nullnet_random *random, uint32_t bound, uint32_t *out, size_t count);
NN_DECLARE_KERNEL(nn_random_fill_fn, nn_random_fill);

#endif
