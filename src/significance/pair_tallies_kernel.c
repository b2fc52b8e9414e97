/* Adding a sample to the tallies of all pairs, in loops that the compiler turns into vectors. */
#include <math.h>

#include "significance/pair_tallies.h"

constexpr int LANES = 16;

/* A stretch stays in the cache for all of its passes. */
constexpr size_t STRETCH = 1024;

static void count_tails(const float *restrict values, const double *restrict observed,
                        uint32_t *restrict high, uint32_t *restrict low, uint32_t *restrict large,
                        size_t count) {
    for (size_t i = 0; i < count; i++) {
        float own = (float)observed[i];
        high[i] += values[i] >= own;
        low[i] += values[i] <= own;
        large[i] += fabsf(values[i]) >= fabsf(own);
    }
}

static void add_moments(const float *restrict values, const double *restrict observed,
                        double *restrict sums, double *restrict squares, size_t count) {
    for (size_t i = 0; i < count; i++) {
        double difference = (double)values[i] - (double)(float)observed[i];
        sums[i] += difference;
        squares[i] += difference * difference;
    }
}

static void widen(float *restrict scores, size_t count, float *restrict most,
                  float *restrict least) {
    for (size_t i = count; i % LANES != 0; i++)
        scores[i] = scores[0];
    for (size_t first = 0; first < count; first += LANES) {
#pragma GCC unroll 1
        for (size_t lane = 0; lane < LANES; lane++) {
            most[lane] = NN_MAX(scores[first + lane], most[lane]);
            least[lane] = NN_MIN(scores[first + lane], least[lane]);
        }
    }
}

static void tally_family(nn_pair_tallies *tallies, size_t index, const float *values,
                         size_t position, bool is_near_data, const nn_pair_scales *given) {
    nn_pair_family family = tallies->list->families[index];
    float scores[STRETCH], most[LANES], least[LANES];
    for (size_t lane = 0; lane < LANES; lane++)
        least[lane] = -(most[lane] = -INFINITY);
    for (size_t first = family.first, end = first + family.count; first < end; first += STRETCH) {
        size_t count = NN_MIN(end - first, STRETCH);
        count_tails(values + first, tallies->observed + first, tallies->high + first,
                    tallies->low + first, tallies->large + first, count);
        if (!is_near_data)
            add_moments(values + first, tallies->observed + first, tallies->sums + first,
                        tallies->squares + first, count);
        if (!given)
            continue;
        nn_pair_scales scales = *given;
        for (size_t i = 0; i < count; i++)
            scores[i] = nn_pair_score(&scales, first + i, values[first + i]);
        if (!tallies->pool)
            widen(scores, count, most, least);
        for (size_t i = 0; tallies->pool && i < count; i++)
            tallies->pool[index * NN_POOL_BINS + nn_bin_of(scores[i])]++;
    }
    for (size_t lane = 1; lane < LANES; lane++) {
        most[0] = NN_MAX(most[0], most[lane]);
        least[0] = NN_MIN(least[0], least[lane]);
    }
    if (given && !tallies->pool) {
        nn_pair_extremes(tallies, index, false)[position] = most[0];
        nn_pair_extremes(tallies, index, true)[position] = least[0];
    }
}

void NN_KERNEL(nn_tally_pairs)(nn_pair_tallies *tallies, const float *values, size_t position,
                               bool is_near_data, const nn_pair_scales *scales) {
    for (size_t family = 0; family < tallies->list->family_count; family++)
        tally_family(tallies, family, values, position, is_near_data, scales);
}
