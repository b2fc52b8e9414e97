#include "significance/splitting.h"

#include <float.h>

#include "base/error.h"
#include "base/sort.h"
#include "significance/walks.h"

/* Of the points at a rung, the share that is to be above the next level, if ties allow. */
constexpr double SHARE_ABOVE = 0.25;
constexpr double BEST_ACCEPTANCE = 0.45;
constexpr double FIRST_STEP = 0.125;
constexpr double LONGEST_STEP = 0.5;
constexpr int TUNING_ROUNDS = 3;

/* Of the logarithm of p, if the data is at the top of the ladder. */
constexpr double WANTED_VARIANCE = 0.05;

/* Lengths of walks. */
constexpr int TUNING_LENGTH = 5;
constexpr int SURVEY_LENGTH = 16;
constexpr int SHORTEST = 48;
constexpr int PLATEAU_LENGTH = 128;
constexpr int LONGEST_TRIAL = 1 << 15;
constexpr int LONGEST = 1 << 17;

/* A trial is long enough once this many of its walks have been above the next level. */
constexpr int WALKS_THAT_RISE = 12;
constexpr int MOST_RUNGS = 2048;

typedef struct ladder {
    nn_rung *rungs;
    size_t count, capacity;
} ladder;

/* The mean share of the walks' points that were counted, and its variance over its square. */
typedef struct share {
    double mean, relative_variance;
    size_t walks; /* that counted any */
} share;

static share share_of(const nn_walks *team, size_t length, bool of_reaching) {
    double sum = 0, squares = 0;
    size_t walks = 0;
    for (const nn_walk *walk = team->walks; walk < team->walks + NN_WALKS; walk++) {
        double count = (double)(of_reaching ? walk->reaching : walk->above);
        sum += count;
        squares += count * count;
        walks += count > 0;
    }
    return (share){.mean = sum / (double)(NN_WALKS * length),
                   .relative_variance =
                       fmax(0, NN_WALKS * squares / (sum * sum) - 1) / (NN_WALKS - 1),
                   .walks = walks};
}

static nullnet_status tune_step(nn_walks *team, nn_rung *rung, nullnet_error *error) {
    nullnet_status status = NULLNET_OK;
    rung->length = TUNING_LENGTH;
    for (int round = 0; status == NULLNET_OK && round < TUNING_ROUNDS; round++) {
        status = nn_run_walks(team, 0, rung, error);
        double accepted = 0.5;
        for (size_t i = 0; i < NN_WALKS; i++)
            accepted += (double)team->walks[i].accepted;
        double factor = log(BEST_ACCEPTANCE) / log(accepted / (NN_WALKS * (TUNING_LENGTH - 1) + 1));
        rung->step = fmax(fmin(rung->step * fmin(factor, 4), LONGEST_STEP), 1e-12);
    }
    return status;
}

static nullnet_status find_next_level(nn_walks *team, nn_rung *rung, nullnet_error *error) {
    double values[NN_WALKS * SURVEY_LENGTH];
    for (size_t i = 0; i < NN_WALKS; i++)
        team->walks[i].values = values + i * SURVEY_LENGTH;
    rung->length = SURVEY_LENGTH;
    nullnet_status status = nn_run_walks(team, 0, rung, error);
    for (size_t i = 0; i < NN_WALKS; i++)
        team->walks[i].values = nullptr;
    if (status != NULLNET_OK)
        return status;
    nn_sort_numbers(values, NN_COUNT(values));
    size_t place = (size_t)((1 - SHARE_ABOVE) * (NN_WALKS * SURVEY_LENGTH));
    /* Where a value is common, a level just under it keeps more points than one at it. */
    size_t under = place, over = place;
    while (under > 0 && !nn_is_above(values[place], values[under]))
        under--;
    while (over < NN_COUNT(values) && !nn_is_above(values[over], values[place]))
        over++;
    bool is_better =
        4 * (NN_COUNT(values) - over) < NN_COUNT(values) - place && 4 * under > NN_COUNT(values);
    rung->next = fmax(values[is_better ? under : place], -DBL_MAX);
    return NULLNET_OK;
}

/* Runs ever longer trials until enough walks rise. Nothing may lie above the data's own value, so
 * there it gives up early and sets `*is_plateau`. */
static nullnet_status try_rung(nn_walks *team, nn_rung *rung, share *found, bool *is_plateau,
                               nullnet_error *error) {
    bool holds_data =
        !nn_is_above(team->splitting->observed, rung->next) && rung->level > -INFINITY;
    for (rung->length = 2 * (size_t)SURVEY_LENGTH;; rung->length *= 4) {
        nullnet_status status = nn_run_walks(team, 0, rung, error);
        *found = share_of(team, rung->length, false);
        *is_plateau = holds_data && found->walks == 0 && rung->length >= PLATEAU_LENGTH;
        if (status != NULLNET_OK || found->walks >= WALKS_THAT_RISE || *is_plateau ||
            rung->length >= LONGEST_TRIAL)
            return status;
    }
}

/* Each rung may add to the variance in proportion to how far it climbs. */
static size_t length_for(const nn_splitting *splitting, size_t tried, share found) {
    double allowed =
        WANTED_VARIANCE * log(fmin(found.mean, 0.5)) / log(fmin(splitting->least_p, 1e-6));
    return (size_t)fmin(fmax((double)tried * found.relative_variance / allowed, SHORTEST), LONGEST);
}

/* The data says only where to stop building. */
static nullnet_status build_ladder(nn_walks *team, ladder *ladder, nullnet_error *error) {
    const nn_splitting *splitting = team->splitting;
    nn_rung rung = {.level = -INFINITY, .step = FIRST_STEP};
    nullnet_status status = nn_scatter_walks(team, 0, nullptr, error);
    for (double chance = 1; status == NULLNET_OK; rung.level = rung.next) {
        share found = {};
        bool is_plateau = false,
             is_last = chance < splitting->least_p || ladder->count == MOST_RUNGS;
        rung.next = INFINITY;
        status = tune_step(team, &rung, error);
        if (status == NULLNET_OK && !is_last)
            status = find_next_level(team, &rung, error);
        if (status == NULLNET_OK && !is_last)
            status = try_rung(team, &rung, &found, &is_plateau, error);
        if (status != NULLNET_OK || is_plateau)
            return status;
        rung.length = found.walks ? length_for(splitting, rung.length, found) : PLATEAU_LENGTH;
        if (!NN_GROW(ladder->rungs, ladder->capacity, ladder->count + 1))
            return nn_no_memory(error);
        ladder->rungs[ladder->count++] = rung;
        if (found.walks == 0 || !nn_is_above(splitting->observed, rung.next))
            return NULLNET_OK;
        chance *= found.mean;
        status = nn_resample_walks(team, 0, error);
    }
    return status;
}

/* The walk through a point that is at a random place along it. It ends at its own start. */
static nullnet_status walk_through(const nn_splitting *splitting, void *worker, const nn_rung *rung,
                                   const nn_point *point, nullnet_random *random, nn_walk *walk,
                                   nullnet_error *error) {
    size_t before = nullnet_random_below(random, (uint32_t)rung->length);
    nullnet_status status =
        nn_copy_point(&walk->at, point) && nn_count_point(splitting, rung, random, walk)
            ? nn_walk_on(splitting, worker, rung, rung->length - 1 - before, random, walk, error)
            : nn_no_memory(error);
    if (status == NULLNET_OK)
        status = nn_copy_point(&walk->at, point)
                     ? nn_walk_on(splitting, worker, rung, before, random, walk, error)
                     : nn_no_memory(error);
    return status != NULLNET_OK || nn_copy_point(&walk->kept, point) ? status : nn_no_memory(error);
}

/* Sets the data's walk at each rung, and the hub that the lowest leads to. */
static nullnet_status walk_down(nn_walks *team, const ladder *ladder, nn_walk *own, nn_state *hub,
                                nullnet_error *error) {
    const nn_splitting *splitting = team->splitting;
    nullnet_random random;
    nn_walks_stream(team, &random);
    void *worker = nn_allocate_zeroed(1, splitting->worker_size);
    if (!worker)
        return nn_no_memory(error);
    nn_point data = {.value = splitting->observed};
    double unused;
    nullnet_status status = splitting->move(
        splitting->shared, worker, (nn_null_step){.to = &data.state}, &random, &unused, error);
    for (size_t k = ladder->count; status == NULLNET_OK && k-- > 0;)
        status =
            walk_through(splitting, worker, &ladder->rungs[k],
                         k + 1 < ladder->count ? &own[k + 1].at : &data, &random, &own[k], error);
    if (status == NULLNET_OK)
        status = splitting->move(splitting->shared, worker,
                                 (nn_null_step){.from = &own->at.state, .size = 1, .to = hub},
                                 &random, &unused, error);
    free(data.state.bytes.data);
    splitting->finish(splitting->shared, worker);
    free(worker);
    return status;
}

static nullnet_status climb(nn_walks *team, const ladder *ladder, nn_walk *own, nn_small_p *result,
                            nullnet_error *error) {
    nn_state hub = {};
    nullnet_status status = walk_down(team, ladder, own, &hub, error);
    if (status == NULLNET_OK)
        status = nn_scatter_walks(team, 1, &hub, error);
    free(hub.bytes.data);
    double p = 1, variance = 0;
    for (size_t k = 0; status == NULLNET_OK && k < ladder->count; k++) {
        bool is_top = k + 1 == ladder->count;
        nn_walk_free(team->walks);
        team->walks[0] = own[k];
        own[k] = (nn_walk){};
        status = nn_run_walks(team, 1, &ladder->rungs[k], error);
        share found = share_of(team, ladder->rungs[k].length, is_top);
        p *= found.mean;
        variance += found.relative_variance;
        *result = (nn_small_p){.p = p, .error = p * sqrt(variance), .is_bound = found.walks == 1};
        if (status == NULLNET_OK && !is_top)
            status = nn_resample_walks(team, 1, error);
    }
    return status;
}

nullnet_status nn_split(const nn_splitting *splitting, nn_small_p *result, nullnet_error *error) {
    nn_walks team = {.splitting = splitting};
    ladder ladder = {};
    nullnet_status status = build_ladder(&team, &ladder, error);
    nn_walk *own = nn_allocate_zeroed(ladder.count, sizeof *own);
    /* How many streams the ladder took depends on the data. */
    team.batch = UINT64_C(1) << 32;
    if (status == NULLNET_OK)
        status = own ? climb(&team, &ladder, own, result, error) : nn_no_memory(error);
    for (size_t k = 0; own && k < ladder.count; k++)
        nn_walk_free(&own[k]);
    free(own);
    free(ladder.rungs);
    nn_walks_free(&team);
    return status;
}
