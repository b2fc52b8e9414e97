#include "base/random.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include <Random123/philox.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

void nn_random_start(nullnet_random *random, uint64_t seed, const char *purpose, uint64_t index) {
    philox4x64_key_t key = {{seed, XXH64(purpose, strlen(purpose), 0)}};
    for (unsigned lane = 0; lane < NN_RANDOM_LANES; lane++) {
        philox4x64_ctr_t counter = {{index, lane, 0, 0}};
        philox4x64_ctr_t bits = philox4x64(counter, key);
        for (unsigned word = 0; word < 4; word++)
            random->state[word][lane] = bits.v[word];
    }
    random->buffered = 0;
    random->cpu = nn_best_cpu();
}

static inline uint32_t next_word(nullnet_random *random) {
    if (random->buffered == 0) {
        NN_KERNEL_FOR(random->cpu, nn_random_words)(random, random->buffer, NN_RANDOM_BUFFER);
        random->buffered = NN_RANDOM_BUFFER;
    }
    return random->buffer[--random->buffered];
}

/* Multiply and reject (Lemire 2019). The first comparison nearly always spares the division. */
uint32_t nullnet_random_below(nullnet_random *random, uint32_t bound) {
    for (;;) {
        uint64_t product = (uint64_t)next_word(random) * bound;
        if ((uint32_t)product >= bound || (uint32_t)product >= -bound % bound)
            return (uint32_t)(product >> 32);
    }
}

double nullnet_random_unit(nullnet_random *random) {
    uint64_t high = next_word(random);
    uint64_t low = next_word(random);
    return (double)((high << 32 | low) >> 11) * 0x1p-53;
}

void nn_shuffle(nullnet_random *random, uint32_t *items, size_t count) {
    for (size_t left = count; left > 1; left--) {
        uint32_t pick = nullnet_random_below(random, (uint32_t)left), item = items[pick];
        items[pick] = items[left - 1];
        items[left - 1] = item;
    }
}

/* The ratio of uniforms (Kinderman and Monahan 1977). A logarithm only decides whether to keep a
 * draw, so the value does not vary with the maths library. */
double nn_random_normal(nullnet_random *random) {
    const double widest = 0.8577638849607069; /* sqrt(2 / e) */
    for (;;) {
        double u = (next_word(random) + 0.5) * 0x1p-32;
        double x = widest * ((next_word(random) + 0.5) * 0x1p-31 - 1) / u;
        /* The first test is a tangent to the second, and spares most logarithms. */
        if (x * x <= 5 - 5.1361016667509656 * u || x * x <= -4 * log(u))
            return x;
    }
}

/* Marsaglia and Tsang (2000). */
double nn_random_gamma(nullnet_random *random, double shape) {
    assert(shape >= 1);
    double mode = shape - 1.0 / 3;
    for (;;) {
        double x = nn_random_normal(random), root = 1 + x / sqrt(9 * mode);
        double cube = root * root * root;
        if (root > 0 &&
            log(1 - nullnet_random_unit(random)) < x * x / 2 + mode * (1 - cube + log(cube)))
            return mode * cube;
    }
}
