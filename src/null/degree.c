/* The `degree` null, by a chain: uniform over the simple graphs with the data's degrees.
 *
 * Switches and trades cannot reverse a 3-cycle that is present in every such digraph (Berger and
 * Mueller-Hannemann 2010). The nodes of one are the only three with their out- and in-degrees, and
 * have the same other neighbours, so exchanging two of them reverses it. Each sample makes that
 * exchange, on a fair coin, in every such triple. Where there is no cycle it is a symmetry of the
 * null, and as it commutes with the chain, the chain stays reversible. */
#include "null/degree.h"

#include "base/error.h"
#include "base/sort.h"
#include "graph/degrees.h"
#include "graph/mobility.h"
#include "io/surroundings.h"
#include "null/events.h"
#include "null/free_part.h"
#include "null/sampler.h"
#include "null/stubs.h"
#include "null/switch.h"

typedef struct degree_plan {
    nn_stub_plan stubs; /* switching uses only its chain */
    nn_free_part part;
    bool can_switch;
    nullnet_edge *twins; /* two nodes of each triple */
    size_t twin_count;
} degree_plan;

typedef struct degree_worker {
    nn_walker walker;
    nn_rejoin_space space;
    nn_scratch renamed, names;
} degree_worker;

static bool find_twins(degree_plan *plan, const nullnet_degrees *degrees) {
    nn_sortable nodes;
    plan->twins = nn_allocate(degrees->first_count / 3, sizeof *plan->twins);
    bool allocated = nn_sortable_create(&nodes, degrees->first_count, true) && plan->twins;
    size_t count = allocated ? degrees->first_count : 0;
    for (uint32_t node = 0; node < count; node++) {
        nodes.keys[node] = (uint64_t)degrees->first[node] << 32 | degrees->second[node];
        nodes.payloads[node].index = node;
    }
    nn_sort(&nodes, count, 0);
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && nodes.keys[end] == nodes.keys[start])
            end++;
        if (end - start == 3)
            plan->twins[plan->twin_count++] = (nullnet_edge){
                (uint32_t)nodes.payloads[start].index, (uint32_t)nodes.payloads[start + 1].index};
    }
    nn_sortable_free(&nodes);
    return allocated;
}

/* Peeling leaves an undirected graph that can switch, or nothing; other kinds must be counted. */
static bool find_freedom(degree_plan *plan, const nullnet_degrees *degrees,
                         nullnet_null_facts *facts) {
    const nullnet_edge_list *moving = &plan->part.graph;
    nn_mobility mobility = {.switches = moving->count > 0};
    nn_scratch scratch = {};
    bool counted =
        moving->kind == NULLNET_UNDIRECTED || nn_count_mobility(moving, &scratch, &mobility);
    free(scratch.data);
    plan->can_switch = mobility.switches > 0;
    facts->single_graph = mobility.switches + mobility.reversals == 0;
    return counted && (moving->kind != NULLNET_DIRECTED || find_twins(plan, degrees));
}

static nullnet_status prepare_chain(degree_plan *plan, const nullnet_null_request *request,
                                    const nullnet_degrees *degrees, nullnet_null_facts *facts,
                                    nullnet_error *error) {
    const nullnet_edge_list *moving = &plan->part.graph;
    const nn_moves *moves = request->data;
    nn_chain *chain = &plan->stubs.chain;
    nullnet_status status = NULLNET_OK;
    if (moves) {
        status =
            nn_stub_plan_create(&plan->stubs, "degree", request, moving, (nn_stub_rules){}, error);
        chain->moves = moves;
        chain->may_be_stuck = false;
        chain->stride = moves == &nn_curveball_moves ? chain->data_edges : 0;
        chain->cost = moves == &nn_curveball_moves ? 4 : 1024;
    } else {
        bool in_rounds = request->options.steps_per_edge == 0;
        *chain = (nn_chain){.name = "degree",
                            .moves = nn_switch_moves(moving),
                            .job = request->job,
                            .graph = *moving,
                            .data_edges = request->graph->count,
                            .stride = in_rounds ? nn_round_length(moving->count) : 0,
                            .in_rounds = in_rounds,
                            .arms = request->arms};
    }
    nullnet_edge *extreme = nn_allocate(moving->count, sizeof *extreme);
    if (status == NULLNET_OK)
        status =
            extreme && nn_havel_hakimi(degrees, extreme)
                ? nn_chain_prepare(chain, extreme, request->options.steps_per_edge, facts, error)
                : nn_no_memory(error);
    free(extreme);
    return status;
}

static nullnet_status prepare(const nullnet_null_request *request, void *opaque,
                              nullnet_null_facts *facts, nullnet_error *error) {
    degree_plan *plan = opaque;
    nullnet_status status = nn_free_part_create(&plan->part, request->graph, error);
    if (status != NULLNET_OK)
        return status;
    nullnet_degrees *degrees = nn_degrees_of(&plan->part.graph);
    if (!degrees || !find_freedom(plan, degrees, facts))
        status = nn_no_memory(error);
    else if (plan->can_switch)
        status = prepare_chain(plan, request, degrees, facts, error);
    free(degrees);
    return status;
}

static void release_plan(void *opaque) {
    degree_plan *plan = opaque;
    nn_stub_plan_release(&plan->stubs);
    nn_free_part_free(&plan->part);
    free(plan->twins);
}

static bool exchange_twins(const degree_plan *plan, degree_worker *worker, nullnet_random *random,
                           nullnet_edge_list *graph) {
    uint32_t *names = nn_scratch_reserve(&worker->names, graph->nodes, sizeof *names);
    nullnet_edge *edges = nn_scratch_reserve(&worker->renamed, graph->count, sizeof *edges);
    if (!names || !edges)
        return false;
    for (uint32_t node = 0; node < graph->nodes; node++)
        names[node] = node;
    for (size_t i = 0; i < plan->twin_count; i++) {
        if (nullnet_random_below(random, 2)) {
            names[plan->twins[i].from] = plan->twins[i].to;
            names[plan->twins[i].to] = plan->twins[i].from;
        }
    }
    for (size_t i = 0; i < graph->count; i++)
        edges[i] = (nullnet_edge){names[graph->edges[i].from], names[graph->edges[i].to]};
    graph->edges = edges;
    return true;
}

static nullnet_status draw(const void *opaque_plan, void *opaque_worker, nullnet_random *random,
                           nullnet_sample *sample, nullnet_error *error) {
    const degree_plan *plan = opaque_plan;
    degree_worker *worker = opaque_worker;
    sample->graph = plan->part.graph;
    nullnet_status status =
        plan->can_switch ? nn_chain_draw(&plan->stubs.chain, &worker->walker, random, sample, error)
                         : NULLNET_OK;
    if (status != NULLNET_OK)
        return status;
    if (plan->twin_count > 0 && !exchange_twins(plan, worker, random, &sample->graph))
        return nn_no_memory(error);
    return nn_free_part_rejoin(&plan->part, &worker->space, &sample->graph, error);
}

static void release_worker(const void *plan, void *opaque) {
    degree_worker *worker = opaque;
    nn_stub_plan_release_walker(plan, &worker->walker);
    NN_FREE_SCRATCHES(&worker->space);
    free(worker->renamed.data);
    free(worker->names.data);
}

static nullnet_status prepare_barred(const nullnet_null_request *request, void *plan,
                                     nullnet_null_facts *facts, nullnet_error *error) {
    return nn_event_plan_prepare(plan, "degree", (nn_event_rules){.keeps_fill = true}, request,
                                 facts, error);
}

static const nullnet_null *stand_in(const nullnet_null_request *request) {
    static const nullnet_null barred = {.name = "degree", .prepare = prepare_barred, NN_BY_EVENTS};
    return nn_forbids(&request->options) ? &barred : nullptr;
}

#define BY_CHAIN(sampler, moves)                                                                   \
    {NN_DEGREE_NULL(sampler),                                                                      \
     .kinds = NULLNET_ANY_KIND,                                                                    \
     .plan_size = sizeof(degree_plan),                                                             \
     .prepare = prepare,                                                                           \
     .release_plan = release_plan,                                                                 \
     .worker_size = sizeof(degree_worker),                                                         \
     .draw = draw,                                                                                 \
     .release_worker = release_worker,                                                             \
     .data = (void *)(moves),                                                                      \
     .stand_in = stand_in,                                                                         \
     .options = nn_options_with_forbid}

const nullnet_null nn_null_degree = BY_CHAIN("switch", nullptr);
const nullnet_null nn_null_degree_curveball = BY_CHAIN("curveball", &nn_curveball_moves);
const nullnet_null nn_null_degree_mobility = BY_CHAIN("mobility", &nn_mobility_moves);
