/* The `strength` and `wiring-strength` nulls: the anchored chain of anchors.h. */
#include <math.h>

#include "base/error.h"
#include "base/random.h"
#include "null/anchors.h"
#include "null/diagnostics.h"
#include "null/sampler.h"

/* No graph with the data's strengths can be built without the data, so trial runs cannot choose. A
 * small graph has fewer weights that are alike, and can afford longer. Without switches, a weight
 * travels only by small exchanges, which takes about 50 attempts an edge. */
static double default_steps(size_t edges, bool keeps_wiring) {
    return fmin(fmax(round(5e4 / (double)edges), keeps_wiring ? 150 : 50), 400);
}

constexpr double GAPS_IN_A_STEM = 5;

typedef struct strength_plan {
    nn_anchors anchors;
    nn_chain chain;
} strength_plan;

typedef struct strength_worker {
    nn_walker walker;
    nn_scratch strengths;
} strength_worker;

static nullnet_status prepare(const nullnet_null_request *request, void *opaque,
                              nullnet_null_facts *facts, nullnet_error *error) {
    strength_plan *plan = opaque;
    bool keeps_wiring = request->data != nullptr;
    facts->approximate_strengths = true;
    facts->single_graph = request->graph->count < 2;
    if (facts->single_graph)
        return NULLNET_OK;
    plan->chain = (nn_chain){.name = keeps_wiring ? "wiring-strength" : "strength",
                             .moves = &nn_anchored_moves,
                             .job = request->job,
                             .data_edges = request->graph->count,
                             .setup = &plan->anchors,
                             .cost = 8,
                             .may_be_stuck = true,
                             .arms = request->arms};
    nullnet_random random;
    nn_chain_stream(&plan->chain, "anchors", 0, &random);
    if (!nn_anchors_create(&plan->anchors, request->graph, keeps_wiring, &random))
        return nn_no_memory(error);
    plan->chain.graph = plan->anchors.graph;
    double given = request->options.steps_per_edge,
           steps = given > 0 ? given : default_steps(request->graph->count, keeps_wiring);
    plan->chain.gap = (uint64_t)ceil(steps / GAPS_IN_A_STEM * (double)request->graph->count);
    nullnet_status status =
        nn_chain_prepare(&plan->chain, plan->chain.graph.edges, steps, facts, error);
    if (given == 0 && facts->mixing != NULLNET_MIXING_STUCK)
        facts->mixing = facts->mixing == NULLNET_MIXING_GIVEN ? NULLNET_MIXING_CHOSEN
                                                              : NULLNET_MIXING_UNSETTLED;
    return status;
}

static void release_plan(void *opaque) {
    strength_plan *plan = opaque;
    nn_chain_free(&plan->chain);
    nn_arena_free(&plan->anchors.arena);
}

static nullnet_status draw(const void *opaque_plan, void *opaque_worker, nullnet_random *random,
                           nullnet_sample *sample, nullnet_error *error) {
    const strength_plan *plan = opaque_plan;
    const nn_anchors *anchors = &plan->anchors;
    strength_worker *worker = opaque_worker;
    double *strengths = nn_scratch_reserve(&worker->strengths, anchors->count, sizeof *strengths);
    nullnet_status status =
        strengths ? nn_chain_draw(&plan->chain, &worker->walker, random, sample, error)
                  : nn_no_memory(error);
    if (status != NULLNET_OK)
        return status;
    nn_find_strengths(anchors, sample->graph.edges, strengths);
    double errors = 0, squares = 0;
    for (size_t i = 0; i < anchors->count; i++) {
        errors += (strengths[i] - anchors->strengths[i]) * (strengths[i] - anchors->strengths[i]);
        squares += anchors->strengths[i] * anchors->strengths[i];
    }
    sample->strength_error = squares > 0 ? sqrt(errors / squares) : 0;
    return NULLNET_OK;
}

static void release_worker(const void *plan, void *opaque) {
    strength_worker *worker = opaque;
    nn_walker_free(&worker->walker, &((const strength_plan *)plan)->chain);
    free(worker->strengths.data);
}

#define ANCHORED                                                                                   \
    .kinds = NULLNET_ANY_KIND, .uses = NULLNET_USES_WEIGHTS, .keeps = NULLNET_USES_WEIGHTS,        \
    .plan_size = sizeof(strength_plan), .prepare = prepare, .release_plan = release_plan,          \
    .worker_size = sizeof(strength_worker), .draw = draw, .release_worker = release_worker

const nullnet_null nn_null_strength = {
    .name = "strength",
    .holds_fixed =
        "every node's positive and negative degrees, the set of weights, and nearly its strengths",
    .randomises = NULLNET_USES_WEIGHTS | NULLNET_USES_EDGES,
    .revision = 1,
    ANCHORED,
};

const nullnet_null nn_null_wiring_strength = {
    .name = "wiring-strength",
    .holds_fixed = "every edge and its sign, the set of weights, and nearly each node's strength",
    .randomises = NULLNET_USES_WEIGHTS,
    .start = NULLNET_START_DERIVED,
    .two_mode_metrics = NN_METRICS_OF_WEBS,
    .data = "wiring",
    ANCHORED,
};

static bool has_strength_error(const nullnet_null *, const nullnet_null_facts *facts) {
    return facts->approximate_strengths;
}

static double strength_error_of(const nullnet_sample *sample) {
    return sample->strength_error;
}

const nn_diagnostic nn_diagnostic_strength_error = {
    .name = "strength_error",
    .words = "strengths are off by %.2g%% (root mean square)",
    .scale = 100,
    .applies = has_strength_error,
    .measure = strength_error_of,
};
