/* Threads finish samples in any order, but samples are admitted to the outcome strictly by index,
 * so the stopping rule and every total are those of a single thread. */
#include "significance/monte_carlo.h"

#include <math.h>

#include "base/error.h"
#include "base/parallel.h"
#include "graph/edge_set.h"
#include "significance/tails.h"

typedef struct sample_record {
    uint64_t attempts, accepted;
    double strength_error;
    bool finished;
} sample_record;

typedef struct loop_state {
    nn_simulation *simulation;
    nn_loop loop;
    pthread_mutex_t lock; /* guards the records, the tails and the outcome */
    sample_record *records;
    nn_tails *tails;
} loop_state;

typedef struct worker {
    void *null_worker;
    nn_panel_space space;
    nn_scratch values, simple_edges;
    nn_edge_set edge_set;
} worker;

static bool every_row_is_decided(loop_state *state, size_t sample) {
    const nn_simulation *simulation = state->simulation;
    bool decided = true;
    for (size_t v = 0; v < simulation->panel->width; v++) {
        double observed = simulation->observed->values[v].value;
        nn_tails_add(&state->tails[v], observed,
                     simulation->values[v * simulation->options->samples + sample]);
        decided &= isnan(observed) || nn_tails_decided(&state->tails[v], simulation->options->tail);
    }
    return decided;
}

static void admit(loop_state *state, size_t index, const nullnet_sample *sample,
                  const double *values) {
    nn_simulation *simulation = state->simulation;
    size_t planned = simulation->options->samples;
    pthread_mutex_lock(&state->lock);
    for (size_t v = 0; v < simulation->panel->width; v++)
        simulation->values[v * planned + index] = isfinite(values[v]) ? values[v] : NAN;
    state->records[index] =
        (sample_record){sample->attempts, sample->accepted, sample->strength_error, true};
    if (simulation->log_weights)
        simulation->log_weights[index] = sample->log_weight;
    while (simulation->completed < state->loop.limit &&
           state->records[simulation->completed].finished) {
        size_t next = simulation->completed++;
        simulation->attempts += state->records[next].attempts;
        simulation->accepted += state->records[next].accepted;
        simulation->strength_errors += state->records[next].strength_error;
        if (simulation->options->stop_early && every_row_is_decided(state, next)) {
            state->loop.limit = simulation->completed;
            simulation->stopped_early = simulation->completed < planned;
        }
    }
    pthread_mutex_unlock(&state->lock);
}

/* As the data were when they were read. A null's multigraphs all have one number of edges. */
static bool simplify(worker *worker, nullnet_cpu cpu, nullnet_edge_list *graph) {
    if (worker->edge_set.table)
        nn_edge_set_clear(&worker->edge_set);
    else if (!nn_edge_set_create(&worker->edge_set, graph, graph->count))
        return false;
    nullnet_edge *edges = nn_scratch_reserve(&worker->simple_edges, graph->count, sizeof *edges);
    if (!edges)
        return false;
    NN_KERNEL_FOR(cpu, nn_edge_set_add)(&worker->edge_set, graph->edges, graph->count);
    NN_KERNEL_FOR(cpu, nn_edge_set_export)(&worker->edge_set, edges);
    *graph = (nullnet_edge_list){graph->kind, graph->nodes, graph->first_mode,
                                 worker->edge_set.count, edges};
    return true;
}

static nullnet_status run_sample(void *shared, void *opaque, size_t index, nullnet_error *error) {
    loop_state *state = shared;
    worker *worker = opaque;
    const nn_simulation *simulation = state->simulation;
    double *values = nn_scratch_reserve(&worker->values, simulation->panel->width, sizeof *values);
    if (!values)
        return nn_no_memory(error);
    nullnet_sample sample;
    nullnet_status status =
        nn_sampler_draw(simulation->sampler, &worker->null_worker, index, &sample, error);
    if (status == NULLNET_OK && sample.is_multigraph &&
        !simplify(worker, simulation->panel->job->run.cpu, &sample.graph))
        return nn_no_memory(error);
    if (status == NULLNET_OK && simulation->sampler->facts.single_graph)
        for (size_t v = 0; v < simulation->panel->width; v++)
            values[v] = simulation->observed->values[v].value;
    else if (status == NULLNET_OK)
        status =
            nn_panel_evaluate(simulation->panel, &sample, false, &worker->space, values, error);
    if (status == NULLNET_OK)
        admit(state, index, &sample, values);
    return status;
}

static void finish_worker(void *shared, void *opaque) {
    worker *worker = opaque;
    nn_sampler_free_worker(((loop_state *)shared)->simulation->sampler, worker->null_worker);
    NN_FREE_SCRATCHES(&worker->space);
    free(worker->values.data);
    free(worker->simple_edges.data);
    nn_edge_set_free(&worker->edge_set);
}

nullnet_status nn_simulate(nn_simulation *simulation, nullnet_error *error) {
    size_t samples = simulation->options->samples;
    loop_state state = {.simulation = simulation,
                        .loop = {.shared = &state,
                                 .limit = samples,
                                 .worker_size = sizeof(worker),
                                 .run = run_sample,
                                 .finish = finish_worker},
                        .lock = PTHREAD_MUTEX_INITIALIZER,
                        .records = calloc(samples, sizeof(sample_record)),
                        .tails = nn_allocate_zeroed(simulation->panel->width, sizeof(nn_tails))};
    nullnet_job *job = simulation->panel->job;
    nn_job_stage(job, simulation->sampler->null->name, samples);
    nullnet_status status =
        state.records && state.tails ? nn_loop_run(&state.loop, job, error) : nn_no_memory(error);
    pthread_mutex_destroy(&state.lock);
    free(state.records);
    free(state.tails);
    return status;
}
