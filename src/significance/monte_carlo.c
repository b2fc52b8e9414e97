/* Threads finish samples in any order, but samples are admitted to the draws strictly by index, so
 * the stopping rule and every total are those of a single thread. */
#include "significance/monte_carlo.h"

#include <math.h>
#include <string.h>

#include "base/parallel.h"
#include "null/arms.h"
#include "null/diagnostics.h"
#include "platform/clock.h"
#include "platform/pages.h"
#include "platform/threads.h"
#include "significance/scores.h"

/* Storing the run takes at most a twentieth of the time. */
constexpr double SECONDS_BETWEEN_SAVES = 0.5;
constexpr double WAIT_PER_SECOND_OF_SAVING = 20;

/* Samples that finish before their turn wait in a ring: an arm for each thread, or more if small.
 */
constexpr int RING_BYTES = 1 << 17;

typedef struct slot {
    uint64_t attempts, accepted;
    bool is_filled;
} slot;

typedef struct simulation {
    const nn_engine *engine;
    const nn_scale *scales; /* if the draws have extremes */
    const nn_pair_scales *pair_scales;
    size_t step; /* between the numbers of samples */
    bool is_pilot;
    nullnet_arms arms;
    size_t first_walk; /* a task is a walk, or the part of it that the draws lack */
    size_t resumed;    /* samples that were there already */
    size_t length, slot_count;
    nn_loop loop;

    nn_mutex lock; /* guards the rest */
    nn_condition admitted;
    nn_draws *draws;
    slot *slots;
    double *records; /* by slot */
    nn_tails *tails; /* for the stopping rule, where values are kept */
    size_t wanted;   /* of the draws, once the stopping rule is met */
    bool has_failed;
    double next_save;
} simulation;

typedef struct worker {
    nn_sampler_worker *sampling; /* by variant and sampler; each keeps its place in an arm */
    nn_panel_space space;
    nn_scratch record;
} worker;

static bool stops_early(const simulation *simulation) {
    return simulation->engine->run->result.options.stop_early && !simulation->is_pilot;
}

static bool every_row_is_decided(simulation *simulation, size_t sample) {
    const nullnet_result *result = &simulation->engine->run->result;
    const nn_draws *draws = simulation->draws;
    bool decided = true;
    for (size_t column = 0; column < draws->layout.columns; column++) {
        size_t v = column % draws->layout.width;
        nn_tails *tails =
            draws->running ? &draws->running[column].tails : &simulation->tails[column];
        if (!draws->running)
            nn_tails_add(tails, draws->observed[v], nn_series(draws, column)[sample]);
        decided &=
            v >= result->observed->count || isnan(draws->observed[v]) ||
            nn_tails_decided(tails, nn_tail_of(&result->observed->values[v], result->options.tail));
    }
    return decided;
}

static float *pairs_in(const simulation *simulation, double *record) {
    const nn_layout *layout = &simulation->draws->layout;
    return layout->pairs ? (float *)(record + nn_record_length(layout)) : nullptr;
}

static void admit_in_order(simulation *simulation) {
    nn_draws *draws = simulation->draws;
    while (draws->count < simulation->wanted) {
        size_t place = draws->count % simulation->slot_count;
        slot *slot = &simulation->slots[place];
        if (!slot->is_filled)
            return;
        slot->is_filled = false;
        draws->attempts += slot->attempts;
        draws->accepted += slot->accepted;
        double *record = simulation->records + place * simulation->length;
        if (draws->layout.pairs)
            NN_KERNEL_FOR(simulation->engine->panel->job->run.cpu,
                          nn_tally_pairs)(&draws->pairs, pairs_in(simulation, record), draws->count,
                                          draws->count < draws->near_data, simulation->pair_scales);
        nn_draws_add(draws, record);
        if (stops_early(simulation) && every_row_is_decided(simulation, draws->count - 1)) {
            simulation->wanted = draws->count;
            simulation->loop.limit = 0;
            draws->stopped_early = draws->count < draws->room;
        }
    }
}

/* Called with the lock. Admitted values never change, so the other threads go on meanwhile; running
 * totals do, so those make them wait. A failure does not end the run, as a later try may succeed,
 * and the last is reported. */
static void save_if_due(simulation *simulation) {
    const nn_engine *engine = simulation->engine;
    if (!engine->store->path || simulation->is_pilot || nn_seconds() < simulation->next_save)
        return;
    nn_draws draws = *simulation->draws;
    double began = nn_seconds();
    simulation->next_save = INFINITY;
    bool has_totals = draws.running || draws.layout.pairs;
    if (!has_totals)
        nn_mutex_unlock(&simulation->lock);
    nn_store_run(engine->store, engine->run, engine->null, &draws, false, nullptr);
    if (!has_totals)
        nn_mutex_lock(&simulation->lock);
    double ended = nn_seconds();
    simulation->next_save =
        ended + fmax(SECONDS_BETWEEN_SAVES, WAIT_PER_SECOND_OF_SAVING * (ended - began));
}

/* As number `position` of the draws. `record` is NULL if the sample failed. Returns whether later
 * samples are of any use. */
static bool admit(simulation *simulation, size_t position, const nullnet_sample *sample,
                  const double *record) {
    const nullnet_job *job = simulation->engine->panel->job;
    nn_mutex_lock(&simulation->lock);
    simulation->has_failed |= !record;
    bool has_slot;
    while (!(has_slot = position < simulation->draws->count + simulation->slot_count) &&
           position < simulation->wanted && !simulation->has_failed && !job->cancelled)
        nn_condition_wait(&simulation->admitted, &simulation->lock);
    if (record && has_slot) {
        size_t place = position % simulation->slot_count;
        memcpy(simulation->records + place * simulation->length, record,
               simulation->length * sizeof *record);
        simulation->slots[place] =
            (slot){.attempts = sample->attempts, .accepted = sample->accepted, .is_filled = true};
        admit_in_order(simulation);
        nn_condition_wake_all(&simulation->admitted);
        save_if_due(simulation);
    }
    bool goes_on = has_slot && !simulation->has_failed;
    nn_mutex_unlock(&simulation->lock);
    return goes_on;
}

nullnet_status nn_measure_draw(const nn_engine *engine, const nn_sampler *sampler,
                               nn_sampler_worker *sampling, nn_panel_space *space,
                               nullnet_sample sample, nn_values out, nullnet_error *error) {
    const nn_panel *panel = engine->panel;
    nullnet_status status =
        nn_sampler_derive(sampler, nn_level_of(panel->graph, out.level), sampling, &sample, error);
    if (status != NULLNET_OK)
        return status;
    if (panel->needs & NULLNET_NEED_WEIGHTS && !sample.graph.weights)
        return nn_refuse_unweighted(sampler->null, error);
    if (!engine->run->draws[engine->null].with_weights)
        sample.graph.weights = nullptr;
    return nn_panel_evaluate(panel, &sample, false, space, out, error);
}

/* A null that draws the whole network does so once, and each level cuts that. Any other randomises
 * each level apart. Leaves in `sample` the draw of the engine's own sampler. */
static nullnet_status measure_sample(const simulation *simulation, worker *worker,
                                     nullnet_sample *sample, nn_values out, nullnet_error *error) {
    const nn_engine *engine = simulation->engine;
    const nullnet_graph *graph = engine->panel->graph;
    nn_sampler_worker *sampling =
        worker->sampling +
        (simulation->arms.length > 1 ? sample->variant : 0) * engine->sampler_count;
    nullnet_sample whole = *sample;
    nullnet_status status = NULLNET_OK;
    if (engine->sampler->facts.single_graph) {
        memcpy(out.values, simulation->draws->observed, engine->panel->width * sizeof *out.values);
        for (size_t pair = 0; out.rounded_pairs && pair < engine->panel->pair_count; pair++)
            out.rounded_pairs[pair] = (float)simulation->draws->pairs.observed[pair];
        *sample = (nullnet_sample){.index = whole.index, .variant = whole.variant};
        return NULLNET_OK;
    }
    for (out.level = 0; status == NULLNET_OK && out.level < nn_count_levels(graph); out.level++) {
        size_t own = NN_MIN(out.level, engine->sampler_count - 1);
        const nn_sampler *sampler = &engine->samplers[own];
        if (own == out.level)
            status = nn_sampler_draw_whole(sampler, &sampling[own], &whole, error);
        if (sampler == engine->sampler)
            *sample = whole;
        if (status == NULLNET_OK)
            status =
                nn_measure_draw(engine, sampler, &sampling[own], &worker->space, whole, out, error);
    }
    return status;
}

/* The record has room after it for one variant's grains. */
static nullnet_status fill_record(const simulation *simulation, worker *worker,
                                  nullnet_sample *sample, double *record, nullnet_error *error) {
    const nn_engine *engine = simulation->engine;
    const nullnet_result *result = &engine->run->result;
    const nn_layout *layout = &simulation->draws->layout;
    size_t variants = nn_variants_of(&engine->sampler->facts),
           extremes = layout->extremes / variants;
    uint64_t attempts = 0, accepted = 0;
    for (size_t variant = 0; variant < variants; variant++) {
        nn_values out = {.values = record + variant * layout->width,
                         .grains = extremes ? record + simulation->length : nullptr,
                         .rounded_pairs = pairs_in(simulation, record)};
        sample->variant = (uint32_t)variant;
        nullnet_status status = measure_sample(simulation, worker, sample, out, error);
        if (status != NULLNET_OK)
            return status;
        if (extremes)
            nn_find_extremes(simulation->scales + variant * layout->width, result->observed,
                             extremes / 2, result->options.tail, out,
                             record + nn_extremes_place(layout) + variant * extremes);
        sample->attempts = attempts += sample->attempts;
        sample->accepted = accepted += sample->accepted;
    }
    if (layout->has_log_weight)
        record[nn_log_weight_place(layout)] = sample->log_weight;
    for (size_t i = 0; nn_diagnostic_at(i); i++)
        if (layout->has_diagnostic[i])
            record[nn_diagnostic_place(layout, i)] = nn_diagnostic_at(i)->measure(sample);
    return NULLNET_OK;
}

/* Where that walk begins among the draws, within what is left to draw. */
static size_t position_of(const simulation *simulation, size_t walk) {
    const nn_draws *draws = simulation->draws;
    size_t start = nn_walk_start(simulation->arms, walk);
    return NN_MIN(NN_MAX(start, draws->first + simulation->resumed) - draws->first, draws->room);
}

static size_t places_in_arms(const nn_engine *engine) {
    return nn_variants_of(&engine->sampler->facts) * engine->sampler_count;
}

static nullnet_status run_walk(void *shared, void *opaque, size_t task, nullnet_error *error) {
    simulation *simulation = shared;
    worker *worker = opaque;
    const nn_draws *draws = simulation->draws;
    nullnet_job *job = simulation->engine->panel->job;
    double *record = nn_scratch_reserve(&worker->record, simulation->length + draws->layout.width,
                                        sizeof *record);
    size_t walk = simulation->first_walk + task, end = position_of(simulation, walk + 1);
    if (!worker->sampling)
        worker->sampling =
            nn_allocate_zeroed(places_in_arms(simulation->engine), sizeof *worker->sampling);
    nullnet_status status = record && worker->sampling ? NULLNET_OK : nn_no_memory(error);
    for (size_t position = position_of(simulation, walk); position < end; position++) {
        nullnet_sample sample = {.index = draws->first + position * simulation->step};
        if (status == NULLNET_OK)
            status = fill_record(simulation, worker, &sample, record, error);
        if (!admit(simulation, position, &sample, status == NULLNET_OK ? record : nullptr))
            break;
        job->done++;
        if (position + 1 < end)
            status = nn_job_poll(job, error);
    }
    return status;
}

/* A thread that was cancelled may leave with a task that others are waiting for. */
static void finish_worker(void *shared, void *opaque) {
    simulation *simulation = shared;
    worker *worker = opaque;
    nn_mutex_lock(&simulation->lock);
    nn_condition_wake_all(&simulation->admitted);
    nn_mutex_unlock(&simulation->lock);
    const nn_engine *engine = simulation->engine;
    for (size_t i = 0; worker->sampling && i < places_in_arms(engine); i++)
        nn_sampler_free_worker(&engine->samplers[i % engine->sampler_count], &worker->sampling[i]);
    free(worker->sampling);
    NN_FREE_SCRATCHES(&worker->space);
    free(worker->record.data);
}

nullnet_status nn_refuse_unweighted(const nullnet_null *null, nullnet_error *error) {
    return NN_FAIL(error, NULLNET_BAD_OPTION,
                   "the null model '%s' has no weights for a weighted metric; use --null strength, "
                   "wiring-strength or weights, or for counts, margins",
                   null->name);
}

/* What the threads of one stage free is in the wrong shapes for the next, so it would add up. */
static void end_stage(const nn_draws *draws) {
    if (nn_count_tested(draws) > NULLNET_MANY_ROWS)
        nn_return_freed_memory();
}

/* Of a simulation whose engine, draws, step and any scales are set. */
static nullnet_status fill_draws(simulation *simulation, const char *stage, nullnet_error *error) {
    nn_draws *draws = simulation->draws;
    nullnet_job *job = simulation->engine->panel->job;
    nullnet_arms arms = simulation->arms = simulation->engine->sampler->facts.arms;
    size_t missing = draws->room - draws->count,
           length = nn_record_length(&draws->layout) + (draws->layout.pairs + 1) / 2,
           slots = NN_MIN(NN_MAX(RING_BYTES / sizeof(double) / length,
                                 (job->run.threads - 1) * NN_MAX(arms.length, 1) + 1),
                          missing);
    bool counts_tails = stops_early(simulation) && !draws->running;
    nn_arena arena = {};
    simulation->resumed = draws->count;
    simulation->length = length;
    simulation->slot_count = slots;
    simulation->loop = (nn_loop){.shared = simulation,
                                 .worker_size = sizeof(worker),
                                 .run = run_walk,
                                 .counts_itself = true,
                                 .finish = finish_worker};
    simulation->slots = NN_TAKE(&arena, slots, slot);
    simulation->records = NN_TAKE(&arena, slots * length, double);
    simulation->tails = NN_TAKE(&arena, counts_tails ? draws->layout.columns : 0, nn_tails);
    simulation->next_save = nn_seconds() + SECONDS_BETWEEN_SAVES / 5;
    for (size_t i = 0; !arena.failed && counts_tails && i < draws->count; i++)
        draws->stopped_early = every_row_is_decided(simulation, i) && missing > 0;
    if (stops_early(simulation) && draws->running && draws->count > 0)
        draws->stopped_early = every_row_is_decided(simulation, 0) && missing > 0;
    simulation->wanted = draws->room;
    simulation->first_walk = nn_walk_of(arms, draws->first + draws->count);
    if (missing > 0 && !draws->stopped_early)
        simulation->loop.limit =
            nn_walk_of(arms, draws->first + draws->room - 1) + 1 - simulation->first_walk;
    end_stage(draws);
    nn_job_stage(job, stage, missing);
    nullnet_status status =
        arena.failed ? nn_no_memory(error) : nn_loop_run(&simulation->loop, job, error);
    nn_condition_free(&simulation->admitted);
    nn_mutex_free(&simulation->lock);
    nn_arena_free(&arena);
    end_stage(draws);
    return status;
}

nullnet_status nn_fill_draws(const nn_engine *engine, nn_filling filling, nullnet_error *error) {
    return fill_draws(&(simulation){.lock = NN_MUTEX_INITIAL,
                                    .admitted = NN_CONDITION_INITIAL,
                                    .engine = engine,
                                    .draws = filling.draws,
                                    .scales = filling.scales,
                                    .pair_scales = filling.pair_scales,
                                    .step = NN_MAX(filling.step, 1),
                                    .is_pilot = filling.is_pilot},
                      filling.is_pilot ? "scaling the rows" : engine->sampler->null->name, error);
}
