/* Threads finish samples in any order, but samples are admitted to the outcome strictly by index,
 * so the stopping rule and every total are those of a single thread. */
#include "significance/monte_carlo.h"

#include <math.h>
#include <string.h>

#include "base/parallel.h"
#include "platform/clock.h"
#include "platform/threads.h"
#include "significance/tails.h"

/* Storing the run takes at most a twentieth of the time. */
static const double SECONDS_BETWEEN_SAVES = 0.5, WAIT_PER_SECOND_OF_SAVING = 20;

typedef struct sample_record {
    uint64_t attempts, accepted;
    bool finished;
} sample_record;

typedef struct simulation {
    const nn_run *run;
    size_t null;
    const nn_sampler *sampler;
    const nn_panel *panel;
    const nn_store *store;
    size_t resumed; /* samples that were there already; tasks count from here */
    nn_loop loop;

    nn_mutex lock; /* guards the rest */
    nn_draws *draws;
    sample_record *records; /* by task */
    nn_tails *tails;
    double next_save;
} simulation;

typedef struct worker {
    nn_sampler_worker sampling;
    nn_panel_space space;
    nn_scratch values;
} worker;

static bool every_row_is_decided(simulation *simulation, size_t sample) {
    const nullnet_result *result = &simulation->run->result;
    const nn_draws *draws = simulation->draws;
    bool decided = true;
    for (size_t column = 0; column < draws->columns; column++) {
        size_t v = column % simulation->panel->width;
        nn_tails *tails = &simulation->tails[column];
        nn_tails_add(tails, draws->observed[v], draws->values[column * draws->room + sample]);
        decided &= v >= result->observed->count || isnan(draws->observed[v]) ||
                   nn_tails_decided(tails, result->options.tail);
    }
    return decided;
}

/* Returns whether it is this thread's turn to store the run, and if so sets what to store. */
static bool admit(simulation *simulation, size_t task, const nullnet_sample *sample,
                  const double *values, nn_draws *to_save) {
    nn_draws *draws = simulation->draws;
    size_t place = simulation->resumed + task;
    for (size_t v = 0; v < draws->columns; v++)
        draws->values[v * draws->room + place] = values[v];
    if (draws->log_weights)
        draws->log_weights[place] = sample->log_weight;
    if (draws->strength_errors)
        draws->strength_errors[place] = sample->strength_error;
    nn_mutex_lock(&simulation->lock);
    simulation->records[task] = (sample_record){sample->attempts, sample->accepted, true};
    for (size_t next; (next = draws->count - simulation->resumed) < simulation->loop.limit &&
                      simulation->records[next].finished;) {
        draws->attempts += simulation->records[next].attempts;
        draws->accepted += simulation->records[next].accepted;
        draws->count++;
        if (simulation->run->result.options.stop_early &&
            every_row_is_decided(simulation, draws->count - 1)) {
            simulation->loop.limit = next + 1;
            draws->stopped_early = draws->count < draws->room;
        }
    }
    bool saves = simulation->store->path && nn_seconds() >= simulation->next_save;
    if (saves) {
        simulation->next_save = INFINITY;
        *to_save = *draws;
    }
    nn_mutex_unlock(&simulation->lock);
    return saves;
}

/* The other threads go on meanwhile: the samples that have been admitted never change. A failure
 * does not end the run, as a later try may succeed, and the last is reported. */
static void save(simulation *simulation, const nn_draws *draws) {
    double began = nn_seconds();
    nn_store_run(simulation->store, simulation->run, simulation->null, draws, false, NULL);
    double ended = nn_seconds();
    nn_mutex_lock(&simulation->lock);
    simulation->next_save =
        ended + fmax(SECONDS_BETWEEN_SAVES, WAIT_PER_SECOND_OF_SAVING * (ended - began));
    nn_mutex_unlock(&simulation->lock);
}

static nullnet_status measure_sample(const simulation *simulation, worker *worker,
                                     nullnet_sample *sample, double *values, nullnet_error *error) {
    const nn_panel *panel = simulation->panel;
    if (simulation->sampler->facts.single_graph) {
        memcpy(values, simulation->draws->observed, panel->width * sizeof *values);
        return NULLNET_OK;
    }
    if (panel->needs & NULLNET_NEED_WEIGHTS && !sample->graph.weights)
        return nn_refuse_unweighted(simulation->sampler->null, error);
    if (!simulation->draws->with_weights)
        sample->graph.weights = NULL;
    return nn_panel_evaluate(panel, sample, false, &worker->space, values, error);
}

static nullnet_status run_sample(void *shared, void *opaque, size_t task, nullnet_error *error) {
    simulation *simulation = shared;
    worker *worker = opaque;
    size_t width = simulation->panel->width, columns = simulation->draws->columns;
    double *values = nn_scratch_reserve(&worker->values, columns, sizeof *values);
    nullnet_status status = values ? NULLNET_OK : nn_no_memory(error);
    nullnet_sample sample = {.index = simulation->draws->first + simulation->resumed + task};
    uint64_t attempts = 0, accepted = 0;
    for (; status == NULLNET_OK && sample.variant * width < columns; sample.variant++) {
        status = nn_sampler_draw(simulation->sampler, &worker->sampling, &sample, error);
        if (status == NULLNET_OK)
            status =
                measure_sample(simulation, worker, &sample, values + sample.variant * width, error);
        sample.attempts = attempts += sample.attempts;
        sample.accepted = accepted += sample.accepted;
    }
    nn_draws to_save;
    if (status == NULLNET_OK && admit(simulation, task, &sample, values, &to_save))
        save(simulation, &to_save);
    return status;
}

static void finish_worker(void *shared, void *opaque) {
    worker *worker = opaque;
    nn_sampler_free_worker(((simulation *)shared)->sampler, &worker->sampling);
    NN_FREE_SCRATCHES(&worker->space);
    free(worker->values.data);
}

nullnet_status nn_refuse_unweighted(const nullnet_null *null, nullnet_error *error) {
    return NN_FAIL(
        error, NULLNET_BAD_OPTION,
        "the null model '%s' has no weights for a weighted metric; use --null weights or "
        "--null strength",
        null->name);
}

nullnet_status nn_simulate(nn_run *run, size_t null, const nn_sampler *sampler,
                           const nn_panel *panel, const nn_store *store, nullnet_error *error) {
    nn_draws *draws = &run->draws[null];
    size_t tasks = draws->room - draws->count;
    simulation simulation = {.run = run,
                             .null = null,
                             .sampler = sampler,
                             .panel = panel,
                             .store = store,
                             .resumed = draws->count,
                             .loop = {.shared = &simulation,
                                      .worker_size = sizeof(worker),
                                      .run = run_sample,
                                      .finish = finish_worker},
                             .lock = NN_MUTEX_INITIAL,
                             .draws = draws,
                             .records = calloc(tasks + 1, sizeof(sample_record)),
                             .tails = nn_allocate_zeroed(draws->columns, sizeof(nn_tails)),
                             .next_save = nn_seconds() + SECONDS_BETWEEN_SAVES / 5};
    for (size_t i = 0; simulation.tails && run->result.options.stop_early && i < draws->count; i++)
        draws->stopped_early = every_row_is_decided(&simulation, i) && tasks > 0;
    simulation.loop.limit = draws->stopped_early ? 0 : tasks;
    nn_job_stage(panel->job, sampler->null->name, tasks);
    nullnet_status status = simulation.records && simulation.tails
                                ? nn_loop_run(&simulation.loop, panel->job, error)
                                : nn_no_memory(error);
    nn_mutex_free(&simulation.lock);
    free(simulation.records);
    free(simulation.tails);
    return status;
}
