/* From a typical graph, the chain runs until the presence of an edge says little of its presence at
 * the start. Most metrics depend on several edges at once, and so forget sooner still. The edges of
 * the largest hubs weigh most in them and move least, so those are watched apart. */
#include "null/gap.h"

#include <math.h>

#include "base/error.h"

enum {
    ALL_EDGES,
    HEAVY_EDGES,
    GAUGES,
    /* A small graph gives noisy shares, and can afford several runs. */
    EDGES_IN_ALL_RUNS = 4096,
    MOST_RUNS = 32
};

/* With these, 999 samples of real networks are worth 800 or more. */
static const double MOST_CORRELATION[GAUGES] = {[ALL_EDGES] = 0.12, [HEAVY_EDGES] = 0.2};

typedef struct watch {
    const nn_chain *chain;
    nn_edge_set *start;
    double heavy; /* the least degree that makes a node's edges so */
    nullnet_edge *picked;
    double at_start[GAUGES], by_chance[GAUGES];
} watch;

static double weight_of(const nn_chain *chain, nullnet_edge edge) {
    return NN_MAX(chain->graph.degrees[edge.from], chain->graph.degrees[edge.to]);
}

/* The mean, weighted by itself. */
static double heavy_weight(const nn_chain *chain, const nullnet_edge *edges) {
    double sum = 0, squares = 0;
    for (size_t i = 0; i < chain->graph.count; i++) {
        double weight = weight_of(chain, edges[i]);
        sum += weight;
        squares += weight * weight;
    }
    return squares / sum;
}

static void count_shared(const watch *watch, const nullnet_edge *edges, double shared[GAUGES]) {
    const nn_chain *chain = watch->chain;
    nn_edge_set_overlap_fn *overlap = NN_KERNEL_FOR(chain->job->run.cpu, nn_edge_set_overlap);
    size_t heavy = 0;
    for (size_t i = 0; i < chain->graph.count; i++) {
        watch->picked[heavy] = edges[i];
        heavy += weight_of(chain, edges[i]) >= watch->heavy;
    }
    shared[ALL_EDGES] = (double)overlap(watch->start, edges, chain->graph.count);
    shared[HEAVY_EDGES] = (double)overlap(watch->start, watch->picked, heavy);
}

/* Above 1 while either gauge remembers too much. */
static double memory_in(const watch *watch, const nullnet_edge *edges) {
    double shared[GAUGES], most = 0;
    count_shared(watch, edges, shared);
    for (int gauge = 0; gauge < GAUGES; gauge++) {
        double free = watch->at_start[gauge] - watch->by_chance[gauge];
        if (free > 0)
            most = fmax(most,
                        (shared[gauge] - watch->by_chance[gauge]) / free / MOST_CORRELATION[gauge]);
    }
    return most;
}

/* Sets the steps that it took, with a fraction of the last. */
static nullnet_status time_run(const watch *watch, nn_walker *walker, uint64_t step, double *steps,
                               nullnet_error *error) {
    const nn_chain *chain = watch->chain;
    double before = 1 / MOST_CORRELATION[ALL_EDGES];
    nullnet_status status = NULLNET_OK;
    for (*steps = 0; status == NULLNET_OK && *steps * (double)step < (double)chain->attempts;
         ++*steps) {
        status = nn_walker_advance(walker, chain, step, &walker->random, error);
        double now = memory_in(watch, chain->moves->edges(chain, walker->state));
        if (now <= 1) {
            *steps += (before - 1) / (before - now);
            break;
        }
        before = now;
        if (status == NULLNET_OK)
            status = nn_job_poll(chain->job, error);
    }
    return status;
}

nullnet_status nn_choose_gap(nn_chain *chain, const nullnet_edge *graphs, size_t count,
                             nn_edge_set *set, nullnet_error *error) {
    size_t edges = chain->graph.count, runs = NN_MIN(EDGES_IN_ALL_RUNS / edges + 1, MOST_RUNS);
    uint64_t step = nn_in_whole_steps(
        chain, chain->in_rounds ? 1 : NN_MAX(chain->attempts / 64, edges / 4 + 1));
    watch watch = {.chain = chain,
                   .start = set,
                   .heavy = heavy_weight(chain, graphs),
                   .picked = nn_allocate(edges + 1, sizeof(nullnet_edge))};
    nn_walker walker = {};
    nn_chain_stream(chain, "gap", 0, &walker.random);
    nn_job_stage(chain->job, "choosing the gap", 0);
    nullnet_status status = watch.picked ? NULLNET_OK : nn_no_memory(error);
    double total = 0;
    for (size_t run = 0; status == NULLNET_OK && run < runs; run++) {
        const nullnet_edge *start = graphs + run % count * edges;
        double steps = 0;
        nn_edge_set_clear(set);
        NN_KERNEL_FOR(chain->job->run.cpu, nn_edge_set_add)(set, start, edges);
        count_shared(&watch, start, watch.at_start);
        count_shared(&watch, graphs + (run + 1) % count * edges, watch.by_chance);
        status = nn_walker_place(&walker, chain, start, error);
        if (status == NULLNET_OK)
            status = time_run(&watch, &walker, step, &steps, error);
        total += steps;
    }
    chain->gap = NN_MIN((uint64_t)fmax(1, ceil(total / (double)runs)) * step, chain->attempts);
    nn_walker_free(&walker, chain);
    free(watch.picked);
    return status;
}
