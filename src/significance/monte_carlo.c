/* Threads finish samples in any order, but samples are admitted to the draws strictly by index, so
 * the stopping rule and every total are those of a single thread. */
#include "significance/monte_carlo.h"

#include <math.h>
#include <string.h>

#include "base/parallel.h"
#include "null/diagnostics.h"
#include "platform/clock.h"
#include "platform/pages.h"
#include "platform/threads.h"
#include "significance/scores.h"

/* Storing the run takes at most a twentieth of the time. */
static const double SECONDS_BETWEEN_SAVES = 0.5, WAIT_PER_SECOND_OF_SAVING = 20;

/* Samples that finish before their turn wait in a ring: one for each thread, or more if small. */
enum {
    RING_BYTES = 1 << 17
};

typedef struct slot {
    uint64_t attempts, accepted;
    bool is_filled;
} slot;

typedef struct simulation {
    const nn_engine *engine;
    const nn_scale *scales; /* if the draws have extremes */
    size_t step;            /* between the numbers of samples */
    bool is_pilot;
    size_t resumed; /* samples that were there already; tasks count from here */
    size_t length, slot_count;
    nn_loop loop;

    nn_mutex lock; /* guards the rest */
    nn_condition admitted;
    nn_draws *draws;
    slot *slots;
    double *records; /* by slot */
    nn_tails *tails; /* for the stopping rule, where values are kept */
    bool has_failed;
    double next_save;
} simulation;

typedef struct worker {
    nn_sampler_worker sampling;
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
        decided &= v >= result->observed->count || isnan(draws->observed[v]) ||
                   nn_tails_decided(tails, result->options.tail);
    }
    return decided;
}

static size_t next_task(const simulation *simulation) {
    return simulation->draws->count - simulation->resumed;
}

static void admit_in_order(simulation *simulation) {
    nn_draws *draws = simulation->draws;
    for (size_t task; (task = next_task(simulation)) < simulation->loop.limit;) {
        size_t place = task % simulation->slot_count;
        slot *slot = &simulation->slots[place];
        if (!slot->is_filled)
            return;
        slot->is_filled = false;
        draws->attempts += slot->attempts;
        draws->accepted += slot->accepted;
        nn_draws_add(draws, simulation->records + place * simulation->length);
        if (stops_early(simulation) && every_row_is_decided(simulation, draws->count - 1)) {
            simulation->loop.limit = task + 1;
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
    if (!draws.running)
        nn_mutex_unlock(&simulation->lock);
    nn_store_run(engine->store, engine->run, engine->null, &draws, false, NULL);
    if (!draws.running)
        nn_mutex_lock(&simulation->lock);
    double ended = nn_seconds();
    simulation->next_save =
        ended + fmax(SECONDS_BETWEEN_SAVES, WAIT_PER_SECOND_OF_SAVING * (ended - began));
}

/* `record` is NULL if the sample failed. */
static void admit(simulation *simulation, size_t task, const nullnet_sample *sample,
                  const double *record) {
    const nullnet_job *job = simulation->engine->panel->job;
    nn_mutex_lock(&simulation->lock);
    simulation->has_failed |= !record;
    bool has_slot;
    while (!(has_slot = task < next_task(simulation) + simulation->slot_count) &&
           task < simulation->loop.limit && !simulation->has_failed && !job->cancelled)
        nn_condition_wait(&simulation->admitted, &simulation->lock);
    if (record && has_slot) {
        size_t place = task % simulation->slot_count;
        memcpy(simulation->records + place * simulation->length, record,
               simulation->length * sizeof *record);
        simulation->slots[place] =
            (slot){.attempts = sample->attempts, .accepted = sample->accepted, .is_filled = true};
        admit_in_order(simulation);
        nn_condition_wake_all(&simulation->admitted);
        save_if_due(simulation);
    }
    nn_mutex_unlock(&simulation->lock);
}

static nullnet_status measure_sample(const simulation *simulation, worker *worker,
                                     nullnet_sample *sample, nn_values out, nullnet_error *error) {
    const nn_panel *panel = simulation->engine->panel;
    const nn_sampler *sampler = simulation->engine->sampler;
    if (sampler->facts.single_graph) {
        memcpy(out.values, simulation->draws->observed, panel->width * sizeof *out.values);
        return NULLNET_OK;
    }
    if (panel->needs & NULLNET_NEED_WEIGHTS && !sample->graph.weights)
        return nn_refuse_unweighted(sampler->null, error);
    if (!simulation->draws->with_weights)
        sample->graph.weights = NULL;
    return nn_panel_evaluate(panel, sample, false, &worker->space, out, error);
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
                         .grains = extremes ? record + simulation->length : NULL};
        sample->variant = (uint32_t)variant;
        nullnet_status status = nn_sampler_draw(engine->sampler, &worker->sampling, sample, error);
        if (status == NULLNET_OK)
            status = measure_sample(simulation, worker, sample, out, error);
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

static nullnet_status run_sample(void *shared, void *opaque, size_t task, nullnet_error *error) {
    simulation *simulation = shared;
    worker *worker = opaque;
    const nn_draws *draws = simulation->draws;
    double *record = nn_scratch_reserve(&worker->record, simulation->length + draws->layout.width,
                                        sizeof *record);
    nullnet_sample sample = {.index =
                                 draws->first + (simulation->resumed + task) * simulation->step};
    nullnet_status status =
        record ? fill_record(simulation, worker, &sample, record, error) : nn_no_memory(error);
    admit(simulation, task, &sample, status == NULLNET_OK ? record : NULL);
    return status;
}

/* A thread that was cancelled may leave with a task that others are waiting for. */
static void finish_worker(void *shared, void *opaque) {
    simulation *simulation = shared;
    worker *worker = opaque;
    nn_mutex_lock(&simulation->lock);
    nn_condition_wake_all(&simulation->admitted);
    nn_mutex_unlock(&simulation->lock);
    nn_sampler_free_worker(simulation->engine->sampler, &worker->sampling);
    NN_FREE_SCRATCHES(&worker->space);
    free(worker->record.data);
}

nullnet_status nn_refuse_unweighted(const nullnet_null *null, nullnet_error *error) {
    return NN_FAIL(
        error, NULLNET_BAD_OPTION,
        "the null model '%s' has no weights for a weighted metric; use --null weights or "
        "--null strength",
        null->name);
}

/* What the threads of one stage free is in the wrong shapes for the next, so it would add up. */
static void end_stage(const nn_draws *draws) {
    if (draws->layout.columns > NULLNET_MANY_ROWS)
        nn_return_freed_memory();
}

/* Of a simulation whose engine, draws, step and any scales are set. */
static nullnet_status fill_draws(simulation *simulation, const char *stage, nullnet_error *error) {
    nn_draws *draws = simulation->draws;
    nullnet_job *job = simulation->engine->panel->job;
    size_t tasks = draws->room - draws->count, length = nn_record_length(&draws->layout),
           slots = NN_MIN(NN_MAX(RING_BYTES / sizeof(double) / length, job->run.threads), tasks);
    bool counts_tails = stops_early(simulation) && !draws->running;
    nn_arena arena = {0};
    simulation->resumed = draws->count;
    simulation->length = length;
    simulation->slot_count = slots;
    simulation->loop = (nn_loop){.shared = simulation,
                                 .worker_size = sizeof(worker),
                                 .run = run_sample,
                                 .finish = finish_worker};
    simulation->slots = NN_TAKE(&arena, slots, slot);
    simulation->records = NN_TAKE(&arena, slots * length, double);
    simulation->tails = NN_TAKE(&arena, counts_tails ? draws->layout.columns : 0, nn_tails);
    simulation->next_save = nn_seconds() + SECONDS_BETWEEN_SAVES / 5;
    for (size_t i = 0; !arena.failed && counts_tails && i < draws->count; i++)
        draws->stopped_early = every_row_is_decided(simulation, i) && tasks > 0;
    if (stops_early(simulation) && draws->running && draws->count > 0)
        draws->stopped_early = every_row_is_decided(simulation, 0) && tasks > 0;
    simulation->loop.limit = draws->stopped_early ? 0 : tasks;
    end_stage(draws);
    nn_job_stage(job, stage, tasks);
    nullnet_status status =
        arena.failed ? nn_no_memory(error) : nn_loop_run(&simulation->loop, job, error);
    nn_condition_free(&simulation->admitted);
    nn_mutex_free(&simulation->lock);
    nn_arena_free(&arena);
    end_stage(draws);
    return status;
}

#define SIMULATION(...)                                                                            \
    (&(simulation){.lock = NN_MUTEX_INITIAL, .admitted = NN_CONDITION_INITIAL, __VA_ARGS__})

/* The pilot's numbers follow those of any test; an enumeration has no others, so it takes some of
 * its own. Its totals are about 0, as the data must have no say. */
static nullnet_status find_scales(const nn_engine *engine, nn_scale *scales, nullnet_error *error) {
    const nullnet_measurement *measurement = engine->run->result.observed;
    const nn_draws *draws = &engine->run->draws[engine->null];
    size_t enumerated = engine->sampler->facts.enumerated, width = draws->layout.width;
    nn_draws pilot = {.with_weights = draws->with_weights,
                      .first = enumerated ? 0 : NULLNET_MAX_SAMPLES,
                      .room = NN_PILOT_SAMPLES,
                      .layout = {.width = width, .columns = draws->layout.columns}};
    pilot.room = enumerated ? NN_MIN(enumerated, pilot.room) : pilot.room;
    nullnet_status status =
        nn_draws_allocate(&pilot, measurement) ? NULLNET_OK : nn_no_memory(error);
    if (status == NULLNET_OK) {
        memset(pilot.observed, 0, width * sizeof *pilot.observed);
        status = fill_draws(SIMULATION(.engine = engine, .draws = &pilot, .is_pilot = true,
                                       .step = NN_MAX(enumerated / pilot.room, 1)),
                            "scaling the rows", error);
    }
    for (size_t first = 0; status == NULLNET_OK && first < pilot.layout.columns; first += width)
        nn_set_scales(scales + first, measurement, pilot.running + first);
    nn_draws_free(&pilot);
    return status;
}

static nullnet_status score_data(const nn_engine *engine, const nn_scale *scales,
                                 nullnet_error *error) {
    nn_draws *draws = &engine->run->draws[engine->null];
    size_t width = draws->layout.width;
    double *values = nn_allocate(2 * width, sizeof *values);
    nullnet_status status = values
                                ? nn_panel_evaluate_data(engine->panel, draws->with_weights,
                                                         (nn_values){values, values + width}, error)
                                : nn_no_memory(error);
    for (size_t column = 0; status == NULLNET_OK && column < draws->layout.columns; column++)
        draws->scores[column] =
            nn_score(&scales[column], engine->run->result.options.tail,
                     draws->observed[column % width], values[width + column % width]);
    free(values);
    return status;
}

nullnet_status nn_simulate(const nn_engine *engine, nullnet_error *error) {
    nn_draws *draws = &engine->run->draws[engine->null];
    nn_scale *scales = draws->scores ? nn_allocate(draws->layout.columns, sizeof *scales) : NULL;
    nullnet_status status = !draws->scores ? NULLNET_OK
                            : scales       ? find_scales(engine, scales, error)
                                           : nn_no_memory(error);
    if (status == NULLNET_OK && scales)
        status = score_data(engine, scales, error);
    if (status == NULLNET_OK)
        status =
            fill_draws(SIMULATION(.engine = engine, .draws = draws, .scales = scales, .step = 1),
                       engine->sampler->null->name, error);
    free(scales);
    return status;
}
