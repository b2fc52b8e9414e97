/* The `dyads` null, U|MAN (Holland and Leinhardt 1976): the linked pairs are a G(n,m), of which a
 * uniform choice is mutual, and each of the rest points either way. */
#include <nullnet/null.h>

#include "base/job.h"
#include "generate/gnm.h"
#include "graph/graph.h"

typedef struct dyads_plan {
    uint32_t nodes, arcs, mutual;
    nullnet_cpu cpu;
} dyads_plan;

typedef struct dyads_worker {
    nn_gnm_space space;
    nn_scratch arcs;
} dyads_worker;

static nullnet_status prepare(const nullnet_null_request *request, void *opaque,
                              nullnet_null_facts *facts, nullnet_error *) {
    const nullnet_edge_list *data = request->graph;
    dyads_plan *plan = opaque;
    *plan = (dyads_plan){
        .nodes = data->nodes, .arcs = (uint32_t)data->count, .cpu = request->job->run.cpu};
    for (const nullnet_edge *arc = data->edges; arc < data->edges + data->count; arc++)
        plan->mutual += arc->from < arc->to && nn_has_reverse(data, *arc);
    facts->single_graph = data->count == 0 || data->count == nn_possible_edges(data);
    return NULLNET_OK;
}

static nullnet_status draw(const void *opaque_plan, void *opaque_worker, nullnet_random *random,
                           nullnet_sample *sample, nullnet_error *error) {
    const dyads_plan *plan = opaque_plan;
    dyads_worker *worker = opaque_worker;
    uint32_t linked = plan->arcs - plan->mutual;
    nullnet_edge_list pairs = {.kind = NULLNET_UNDIRECTED, .nodes = plan->nodes, .count = linked};
    nullnet_edge *arcs = nn_scratch_reserve(&worker->arcs, (size_t)plan->arcs + 1, sizeof *arcs);
    if (!arcs || !nn_gnm_draw(&worker->space, plan->cpu, random, &pairs))
        return nn_no_memory(error);
    sample->graph = (nullnet_edge_list){
        .kind = NULLNET_DIRECTED, .nodes = plan->nodes, .count = plan->arcs, .edges = arcs};
    for (uint32_t i = 0, mutual = plan->mutual; i < linked; i++) {
        uint32_t drawn = nullnet_random_below(random, 2 * (linked - i));
        bool is_mutual = drawn / 2 < mutual;
        arcs[drawn % 2] = pairs.edges[i];
        arcs[1 - drawn % 2] = (nullnet_edge){pairs.edges[i].to, pairs.edges[i].from};
        arcs += 1 + is_mutual;
        mutual -= is_mutual;
    }
    return NULLNET_OK;
}

static void release_worker(const void *, void *opaque) {
    dyads_worker *worker = opaque;
    nn_gnm_space_free(&worker->space);
    free(worker->arcs.data);
}

const nullnet_null nn_null_dyads = {
    .name = "dyads",
    .holds_fixed = "the numbers of mutual, one-way and empty pairs",
    .kinds = NULLNET_DIRECTED,
    .plan_size = sizeof(dyads_plan),
    .prepare = prepare,
    .worker_size = sizeof(dyads_worker),
    .draw = draw,
    .release_worker = release_worker,
};
