/* Threads finish samples in any order, but samples are admitted to the outcome strictly by index,
 * so the stopping rule and every total are those of a single thread. */
#include "significance/monte_carlo.h"

#include <math.h>
#include <omp.h>

#include "base/parallel.h"
#include "graph/edge_set.h"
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
    const char *save;
    size_t resumed; /* samples that were there already; tasks count from here */
    nn_loop loop;

    pthread_mutex_t lock; /* guards the rest */
    nn_draws *draws;
    sample_record *records; /* by task */
    nn_tails *tails;
    double next_save;
} simulation;

typedef struct worker {
    void *null_worker;
    nn_panel_space space;
    nn_scratch values, simple_edges;
    nn_edge_set edge_set;
    size_t edge_set_capacity;
} worker;

static bool every_row_is_decided(simulation *simulation, size_t sample) {
    const nullnet_result *result = &simulation->run->result;
    bool decided = true;
    for (size_t v = 0; v < result->observed->count; v++) {
        double observed = result->observed->values[v].value;
        nn_tails_add(&simulation->tails[v], observed,
                     simulation->draws->values[v * simulation->draws->room + sample]);
        decided &= isnan(observed) || nn_tails_decided(&simulation->tails[v], result->options.tail);
    }
    return decided;
}

/* Returns whether it is this thread's turn to store the run, and if so sets what to store. */
static bool admit(simulation *simulation, size_t task, const nullnet_sample *sample,
                  const double *values, nn_draws *to_save) {
    nn_draws *draws = simulation->draws;
    size_t place = simulation->resumed + task;
    for (size_t v = 0; v < simulation->panel->width; v++)
        draws->values[v * draws->room + place] = isfinite(values[v]) ? values[v] : NAN;
    if (draws->log_weights)
        draws->log_weights[place] = sample->log_weight;
    if (draws->strength_errors)
        draws->strength_errors[place] = sample->strength_error;
    pthread_mutex_lock(&simulation->lock);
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
    bool saves = simulation->save && omp_get_wtime() >= simulation->next_save;
    if (saves) {
        simulation->next_save = INFINITY;
        *to_save = *draws;
    }
    pthread_mutex_unlock(&simulation->lock);
    return saves;
}

/* The other threads go on meanwhile: the samples that have been admitted never change. */
static nullnet_status save(simulation *simulation, const nn_draws *draws, nullnet_error *error) {
    double began = omp_get_wtime();
    nullnet_status status =
        nn_save_run(simulation->run, simulation->null, draws, simulation->save, error);
    double ended = omp_get_wtime();
    pthread_mutex_lock(&simulation->lock);
    simulation->next_save =
        ended + fmax(SECONDS_BETWEEN_SAVES, WAIT_PER_SECOND_OF_SAVING * (ended - began));
    pthread_mutex_unlock(&simulation->lock);
    return status;
}

/* As the data were when they were read. */
static bool simplify(worker *worker, nullnet_cpu cpu, nullnet_edge_list *graph) {
    if (worker->edge_set.table && graph->count <= worker->edge_set_capacity) {
        nn_edge_set_clear(&worker->edge_set);
    } else {
        nn_edge_set_free(&worker->edge_set);
        if (!nn_edge_set_create(&worker->edge_set, graph, worker->edge_set_capacity = graph->count))
            return false;
    }
    nullnet_edge *edges = nn_scratch_reserve(&worker->simple_edges, graph->count, sizeof *edges);
    if (!edges)
        return false;
    NN_KERNEL_FOR(cpu, nn_edge_set_add)(&worker->edge_set, graph->edges, graph->count);
    NN_KERNEL_FOR(cpu, nn_edge_set_export)(&worker->edge_set, edges);
    *graph = (nullnet_edge_list){graph->kind, graph->nodes, graph->first_mode,
                                 worker->edge_set.count, edges};
    return true;
}

static nullnet_status run_sample(void *shared, void *opaque, size_t task, nullnet_error *error) {
    simulation *simulation = shared;
    worker *worker = opaque;
    const nn_panel *panel = simulation->panel;
    double *values = nn_scratch_reserve(&worker->values, panel->width, sizeof *values);
    if (!values)
        return nn_no_memory(error);
    nullnet_sample sample;
    nullnet_status status =
        nn_sampler_draw(simulation->sampler, &worker->null_worker,
                        simulation->draws->first + simulation->resumed + task, &sample, error);
    if (status == NULLNET_OK && sample.is_multigraph &&
        !simplify(worker, panel->job->run.cpu, &sample.graph))
        return nn_no_memory(error);
    if (status == NULLNET_OK && simulation->sampler->facts.single_graph)
        for (size_t v = 0; v < panel->width; v++)
            values[v] = simulation->run->result.observed->values[v].value;
    else if (status == NULLNET_OK)
        status = nn_panel_evaluate(panel, &sample, false, &worker->space, values, error);
    nn_draws to_save;
    return status == NULLNET_OK && admit(simulation, task, &sample, values, &to_save)
               ? save(simulation, &to_save, error)
               : status;
}

static void finish_worker(void *shared, void *opaque) {
    worker *worker = opaque;
    nn_sampler_free_worker(((simulation *)shared)->sampler, worker->null_worker);
    NN_FREE_SCRATCHES(&worker->space);
    free(worker->values.data);
    free(worker->simple_edges.data);
    nn_edge_set_free(&worker->edge_set);
}

nullnet_status nn_simulate(nn_run *run, size_t null, const nn_sampler *sampler,
                           const nn_panel *panel, const char *save, nullnet_error *error) {
    nn_draws *draws = &run->draws[null];
    size_t tasks = draws->room - draws->count;
    simulation simulation = {run,
                             null,
                             sampler,
                             panel,
                             save,
                             draws->count,
                             {&simulation, tasks, sizeof(worker), run_sample, finish_worker},
                             PTHREAD_MUTEX_INITIALIZER,
                             draws,
                             calloc(tasks + 1, sizeof(sample_record)),
                             nn_allocate_zeroed(panel->width, sizeof(nn_tails)),
                             omp_get_wtime() + SECONDS_BETWEEN_SAVES / 5};
    for (size_t i = 0; simulation.tails && run->result.options.stop_early && i < draws->count; i++)
        draws->stopped_early = every_row_is_decided(&simulation, i) && tasks > 0;
    simulation.loop.limit = draws->stopped_early ? 0 : tasks;
    nn_job_stage(panel->job, sampler->null->name, tasks);
    nullnet_status status = simulation.records && simulation.tails
                                ? nn_loop_run(&simulation.loop, panel->job, error)
                                : nn_no_memory(error);
    pthread_mutex_destroy(&simulation.lock);
    free(simulation.records);
    free(simulation.tails);
    return status;
}
