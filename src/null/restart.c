/* The `restart` sampler: pair stubs at random, and start again from nothing at the first loop or
 * repeat. Every simple graph comes from equally many pairings, so it is exactly uniform. */
#include <math.h>
#include <string.h>

#include "graph/graph.h"
#include "null/degree.h"
#include "null/free_part.h"
#include "null/stubs.h"

/* A trial of this many pairs, or of this many whole graphs if that is more, must succeed. */
constexpr int TRIAL_PAIRS = 1 << 23;
constexpr int TRIAL_GRAPHS = 64;
constexpr int TRIAL_SUCCESSES = 3;
constexpr int PAIRS_BETWEEN_POLLS = 1 << 20;

/* Beyond this, by the asymptotic formula, no trial is needed. */
constexpr double HOPELESS_LOG_TRIES = 200;

typedef struct restart_plan {
    nn_free_part part;
    nullnet_job *job;
} restart_plan;

typedef struct restart_worker {
    nn_scratch ends, starts, filled, lists;
    nn_rejoin_space space;
} restart_worker;

static bool reset(const nullnet_edge_list *graph, restart_worker *worker) {
    uint32_t *starts = nn_scratch_reserve(&worker->starts, graph->nodes, sizeof *starts);
    if (!starts || !nn_scratch_reserve(&worker->ends, graph->count, sizeof(nullnet_edge)) ||
        !nn_scratch_zeroed(&worker->filled, graph->nodes, sizeof(uint32_t)) ||
        !nn_scratch_reserve(&worker->lists, 2 * graph->count, sizeof(uint32_t)))
        return false;
    memcpy(worker->ends.data, graph->edges, graph->count * sizeof(nullnet_edge));
    for (uint32_t node = 0, start = 0; node < graph->nodes; start += graph->degrees[node++])
        starts[node] = start;
    return true;
}

/* An undirected edge is recorded at its end of lower degree, which keeps the scans short. */
static uint32_t keeper_of(const nullnet_edge_list *graph, uint32_t u, uint32_t v) {
    bool turn =
        graph->kind != NULLNET_DIRECTED && (graph->degrees[v] < graph->degrees[u] ||
                                            (graph->degrees[v] == graph->degrees[u] && v < u));
    return turn ? v : u;
}

/* Returns how many edges it made; all of them if the graph is simple. */
static size_t try_once(const nullnet_edge_list *graph, restart_worker *worker,
                       nullnet_random *random) {
    uint32_t *ends = worker->ends.data, *filled = worker->filled.data,
             *starts = worker->starts.data;
    size_t made = 0;
    for (; made < graph->count; made++) {
        uint32_t left = (uint32_t)(graph->count - made), *pair = ends + 2 * made;
        uint32_t *pick =
            pair + 1 +
            (graph->kind == NULLNET_UNDIRECTED ? nullnet_random_below(random, 2 * left - 1)
                                               : 2 * nullnet_random_below(random, left));
        uint32_t u = pair[0], v = *pick, keeper = keeper_of(graph, u, v);
        *pick = pair[1];
        pair[1] = v;
        uint32_t *list = (uint32_t *)worker->lists.data + starts[keeper], other = u ^ v ^ keeper;
        bool clash = u == v;
        for (uint32_t i = 0; i < filled[keeper]; i++)
            clash |= list[i] == other;
        if (clash)
            break;
        list[filled[keeper]++] = other;
    }
    for (size_t i = 0; i < 2 * made; i++)
        filled[ends[i]] = 0;
    return made;
}

/* The expected number of loops and repeats in a pairing (Bollobas 1980). */
static double log_tries(const nullnet_edge_list *graph) {
    double pairs[2] = {0, 0}, m = (double)graph->count;
    for (uint32_t node = 0; node < graph->nodes; node++)
        pairs[node < graph->first_mode] += graph->degrees[node] * (graph->degrees[node] - 1.0);
    double excess = pairs[0] / (2 * m);
    if (graph->kind == NULLNET_TWO_MODE)
        return pairs[0] * pairs[1] / (2 * m * m);
    return graph->kind == NULLNET_UNDIRECTED ? excess / 2 + excess * excess / 4 : 0;
}

static nullnet_status prepare(const nullnet_null_request *request, void *opaque,
                              nullnet_null_facts *facts, nullnet_error *error) {
    restart_plan *plan = opaque;
    plan->job = request->job;
    nullnet_status status = nn_free_part_create(&plan->part, request->graph, error);
    const nullnet_edge_list *graph = &plan->part.graph;
    facts->single_graph = graph->count == 0;
    if (status != NULLNET_OK || facts->single_graph)
        return status;
    restart_worker worker = {};
    nullnet_random random;
    nn_random_start(&random, 0, "restart trial", 0);
    size_t budget = log_tries(graph) > HOPELESS_LOG_TRIES
                        ? 0
                        : NN_MAX(TRIAL_PAIRS, TRIAL_GRAPHS * graph->count);
    size_t successes = 0;
    if (!reset(graph, &worker))
        status = nn_no_memory(error);
    for (size_t pairs = 0; status == NULLNET_OK && pairs < budget && successes < TRIAL_SUCCESSES;) {
        size_t made = try_once(graph, &worker, &random);
        successes += made == graph->count;
        pairs += made + 1;
    }
    NN_FREE_SCRATCHES(&worker);
    if (status != NULLNET_OK || successes == TRIAL_SUCCESSES)
        return status;
    return NN_FAIL(
        error, NULLNET_TOO_LARGE,
        "the sampler 'restart' is hopeless for these degrees: almost every pairing of their stubs "
        "has a loop or a repeat; use --sampler switch");
}

static void release_plan(void *plan) {
    nn_free_part_free(&((restart_plan *)plan)->part);
}

static nullnet_status draw(const void *opaque_plan, void *opaque_worker, nullnet_random *random,
                           nullnet_sample *sample, nullnet_error *error) {
    const restart_plan *plan = opaque_plan;
    restart_worker *worker = opaque_worker;
    sample->graph = plan->part.graph;
    nullnet_status status = reset(&sample->graph, worker) ? NULLNET_OK : nn_no_memory(error);
    for (size_t pairs = 0, made;
         status == NULLNET_OK &&
         (made = try_once(&sample->graph, worker, random)) < sample->graph.count;) {
        if ((pairs += made + 1) > PAIRS_BETWEEN_POLLS) {
            pairs = 0;
            status = nn_job_poll(plan->job, error);
        }
    }
    sample->graph.edges = worker->ends.data;
    return status == NULLNET_OK
               ? nn_free_part_rejoin(&plan->part, &worker->space, &sample->graph, error)
               : status;
}

static void release_worker(const void *, void *worker) {
    NN_FREE_SCRATCHES((restart_worker *)worker);
}

const nullnet_null nn_null_degree_restart = {
    NN_DEGREE_NULL("restart"),
    .kinds = NULLNET_ANY_KIND,
    .plan_size = sizeof(restart_plan),
    .prepare = prepare,
    .release_plan = release_plan,
    .worker_size = sizeof(restart_worker),
    .draw = draw,
    .release_worker = release_worker,
};
