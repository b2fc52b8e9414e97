#include "significance/pair_tallies.h"

#include <float.h>
#include <math.h>

bool nn_pair_tallies_create(nn_pair_tallies *tallies, const nn_pair_list *list, size_t room,
                            bool pools) {
    nn_arena *arena = &tallies->arena;
    tallies->list = list;
    tallies->room = room;
    tallies->observed = NN_TAKE(arena, list->count, double);
    tallies->high = NN_TAKE(arena, list->count, uint32_t);
    tallies->low = NN_TAKE(arena, list->count, uint32_t);
    tallies->large = NN_TAKE(arena, list->count, uint32_t);
    tallies->sums = NN_TAKE(arena, list->count, double);
    tallies->squares = NN_TAKE(arena, list->count, double);
    tallies->scores = NN_TAKE(arena, list->count, float);
    if (pools) {
        tallies->pool = NN_TAKE(arena, list->family_count * NN_POOL_BINS, double);
        tallies->discoveries = NN_TAKE(arena, list->family_count * NN_POOL_BINS, double);
    } else {
        tallies->extremes = NN_TAKE(arena, 2 * list->family_count * room, double);
    }
    return !arena->failed;
}

void nn_pair_tallies_join(nn_pair_tallies *tallies, size_t count, const nn_pair_tallies *more,
                          size_t more_count) {
    const nn_pair_list *list = tallies->list;
    for (size_t pair = 0; pair < list->count; pair++) {
        tallies->observed[pair] = more->observed[pair];
        tallies->high[pair] += more->high[pair];
        tallies->low[pair] += more->low[pair];
        tallies->large[pair] += more->large[pair];
        tallies->sums[pair] += more->sums[pair];
        tallies->squares[pair] += more->squares[pair];
    }
    if (more_count > 0)
        memcpy(tallies->scores, more->scores, list->count * sizeof *more->scores);
    for (size_t bin = 0; tallies->pool && bin < list->family_count * NN_POOL_BINS; bin++)
        tallies->pool[bin] += more->pool[bin];
    for (size_t i = 0; tallies->extremes && i < 2 * list->family_count; i++)
        memcpy(nn_pair_extremes(tallies, i / 2, i % 2) + count,
               nn_pair_extremes(more, i / 2, i % 2), more_count * sizeof(double));
}

nn_running nn_running_of_pair(const nn_pair_tallies *tallies, size_t pair, size_t samples,
                              size_t summed) {
    return (nn_running){.tails = {.samples = samples,
                                  .high.extreme = tallies->high[pair],
                                  .low.extreme = tallies->low[pair],
                                  .abs.extreme = tallies->large[pair]},
                        .summed = summed,
                        .sum.high = tallies->sums[pair],
                        .squares.high = tallies->squares[pair],
                        .least = -DBL_MAX,
                        .most = DBL_MAX};
}

/* A pair that seldom varied in the pilot would drown the others, so a count's spread is at least 1,
 * and another weight's at least the usual one. */
static void set_family(nn_pair_scales *scales, const nn_pair_tallies *pilot, nn_pair_family family,
                       size_t samples) {
    double total = 0, varying = 0;
    bool are_counts = true;
    for (size_t pair = family.first; pair < family.first + family.count; pair++) {
        nn_running running = nn_running_of_pair(pilot, pair, samples, samples);
        double mean = nn_running_mean(&running, 0), spread = nn_running_sd(&running);
        scales->centres[pair] = (float)(scales->is_absolute ? fabs(mean) : mean);
        scales->factors[pair] = (float)spread;
        total += spread;
        varying += spread > 0;
        are_counts &= pilot->squares[pair] == floor(pilot->squares[pair]) &&
                      pilot->sums[pair] == floor(pilot->sums[pair]);
    }
    float least = are_counts || varying == 0 ? 1 : fmaxf((float)(total / varying), FLT_MIN);
    for (size_t pair = family.first; pair < family.first + family.count; pair++)
        scales->factors[pair] = 1 / fmaxf(scales->factors[pair], least);
}

void nn_set_pair_scales(nn_pair_scales *scales, const nn_pair_tallies *pilot, size_t samples) {
    for (size_t i = 0; i < pilot->list->family_count; i++)
        set_family(scales, pilot, pilot->list->families[i], samples);
}
