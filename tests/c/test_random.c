/* Random streams, bounded integers and binomial draws. */
#include "base/binomial.h"
#include "support/law.h"

static uint64_t rotate(uint64_t x, int bits) {
    return x << bits | x >> (64 - bits);
}

static uint64_t slow_xoshiro(uint64_t s[4]) {
    uint64_t result = rotate(s[0] + s[3], 23) + s[0];
    uint64_t next[4] = {s[0] ^ s[3] ^ s[1], s[1] ^ s[2] ^ s[0], s[2] ^ s[0] ^ s[1] << 17,
                        rotate(s[3] ^ s[1], 45)};
    memcpy(s, next, sizeof next);
    return result;
}

static void every_lane_is_xoshiro(void **state) {
    FOR_EACH_CPU(cpu) {
        nullnet_random random = stream(1), start = random;
        uint32_t words[100 * NN_RANDOM_WORDS_PER_STEP];
        NN_KERNEL_FOR(cpu, nn_random_words)(&random, words, NN_COUNT(words));
        for (size_t lane = 0; lane < NN_RANDOM_LANES; lane++) {
            uint64_t s[4];
            for (int word = 0; word < 4; word++)
                s[word] = start.state[word][lane];
            for (size_t step = 0; step < 100; step++) {
                uint64_t expected = slow_xoshiro(s);
                assert_memory_equal(words + step * NN_RANDOM_WORDS_PER_STEP + 2 * lane, &expected,
                                    8);
            }
        }
    }
}

/* Without rejection, this bound makes multiples of 3 twice as likely as other values. */
static void bounded_draws_are_unbiased(void **state) {
    enum {
        DRAWS = 30000
    };
    const uint32_t bound = 3U << 30;
    static uint32_t values[DRAWS], portable[DRAWS];
    law residues = {};
    for (int residue = 0; residue < 3; residue++)
        law_add(&residues, residue, 1);
    FOR_EACH_CPU(cpu) {
        nullnet_random random = stream(2);
        NN_KERNEL_FOR(cpu, nn_random_fill)(&random, bound, values, DRAWS);
        if (cpu == NULLNET_CPU_PORTABLE)
            memcpy(portable, values, sizeof values);
        assert_memory_equal(values, portable, sizeof values);
    }
    for (size_t i = 0; i < DRAWS; i++)
        law_observe(&residues, values[i] % 3);
    assert_true(law_score(&residues) < REJECTION_SCORE);

    nullnet_random random = stream(3);
    for (size_t i = 0; i < DRAWS; i++)
        law_observe(&residues, nullnet_random_below(&random, bound) % 3);
    assert_true(law_score(&residues) < REJECTION_SCORE);

    nn_random_words_portable(&random, values, DRAWS);
    for (size_t i = 0; i < DRAWS; i++)
        law_observe(&residues, ((uint64_t)values[i] * bound >> 32) % 3);
    assert_true(law_score(&residues) > REJECTION_SCORE);
    law_free(&residues);
}

static void a_fill_that_is_rounded_up_stays_in_bounds(void **state) {
    uint32_t values[NN_RANDOM_WORDS_PER_STEP];
    nullnet_random random = stream(4);
    nn_random_fill_portable(&random, 10, values, 3);
    for (size_t i = 0; i < NN_COUNT(values); i++)
        assert_in_range(values[i], 0, 9);
}

static void streams_differ_by_seed_purpose_and_index(void **state) {
    nullnet_random streams[4];
    nn_random_start(&streams[0], 1, "a", 0);
    nn_random_start(&streams[1], 2, "a", 0);
    nn_random_start(&streams[2], 1, "b", 0);
    nn_random_start(&streams[3], 1, "a", 1);
    double first = nullnet_random_unit(&streams[0]);
    for (int i = 1; i < 4; i++)
        assert_true(nullnet_random_unit(&streams[i]) != first);
}

static void binomial_draws_follow_the_mass_function(void **state) {
    const double cases[][2] = {{1, 0.5}, {15, 0.4}, {40, 0.99}, {100000, 0.3}, {1e9, 2e-9}};
    for (size_t i = 0; i < NN_COUNT(cases); i++) {
        double n = cases[i][0], p = cases[i][1];
        law exact = {};
        for (uint64_t successes = 0; successes <= (uint64_t)fmin(n, 40000); successes++) {
            double k = (double)successes;
            law_add(&exact, successes,
                    exp(lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1) + k * log(p) +
                        (n - k) * log1p(-p)));
        }
        nn_count_law binomial;
        assert_true(nn_binomial_create(&binomial, (uint64_t)n, p));
        nullnet_random random = stream(i);
        for (int draw = 0; draw < 100000; draw++)
            law_observe(&exact, nn_count_law_draw(&binomial, &random));
        assert_true(law_score(&exact) < REJECTION_SCORE);
        nn_count_law_free(&binomial);
        law_free(&exact);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_lane_is_xoshiro),
        cmocka_unit_test(bounded_draws_are_unbiased),
        cmocka_unit_test(a_fill_that_is_rounded_up_stays_in_bounds),
        cmocka_unit_test(streams_differ_by_seed_purpose_and_index),
        cmocka_unit_test(binomial_draws_follow_the_mass_function),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
