/* Setting up the chain of events.h, and drawing from it. */
#include "null/events.h"

#include <string.h>

#include "graph/graph.h"
#include "io/surroundings.h"

constexpr int SHORTEST_WINDOW = 32;

static nullnet_status list_events(nn_event_plan *plan, const nullnet_edge_list *data,
                                  bool uses_weights, nullnet_error *error) {
    double total = uses_weights ? 0 : (double)data->count;
    for (size_t i = 0; uses_weights && i < data->count; i++)
        total += data->weights[i];
    if (total > NULLNET_MAX_EVENTS)
        return NN_FAIL(error, NULLNET_TOO_LARGE,
                       "the counts add up to %.0f, and this null moves them one by one, up to %d",
                       total, NULLNET_MAX_EVENTS);
    nullnet_edge *events = NN_TAKE(&plan->arena, (size_t)total, nullnet_edge);
    uint32_t *totals = NN_TAKE(&plan->arena, data->nodes, uint32_t);
    if (plan->arena.failed)
        return nn_no_memory(error);
    nullnet_edge_list *graph = &plan->chain.graph;
    *graph = nn_shape_of(data);
    for (size_t i = 0; i < data->count; i++)
        for (size_t left = uses_weights ? (size_t)data->weights[i] : 1; left > 0; left--)
            events[graph->count++] = data->edges[i];
    graph->edges = events;
    nn_count_degrees(graph, totals);
    graph->degrees = totals;
    return NULLNET_OK;
}

/* A fault is mended once a sweep or so, if the cells that the mending needs are allowed. At this
 * price it is made no more often. */
static nullnet_status bar_pairs(nn_event_plan *plan, const nullnet_null_request *request,
                                nullnet_error *error) {
    nullnet_edge_list pairs;
    nullnet_status status =
        nn_read_forbidden(&request->options, request->network, &pairs, nullptr, error);
    if (status == NULLNET_OK && pairs.count > 0 &&
        !nn_edge_index_load(&plan->forbidden, &pairs, pairs.edges))
        status = nn_no_memory(error);
    double allowed = 1 - (double)pairs.count / (double)NN_MAX(nn_possible_edges(&pairs), 1);
    plan->price = allowed * allowed / (double)(plan->chain.graph.count + 1);
    free((void *)pairs.edges);
    return status;
}

/* From the totals alone: the ends are dealt in order, which piles the events into few cells. */
static nullnet_edge *build_extreme(nn_event_plan *plan) {
    const nullnet_edge_list *graph = &plan->chain.graph;
    nullnet_edge *extreme = NN_TAKE(&plan->arena, graph->count, nullnet_edge);
    uint32_t *heads = NN_TAKE(&plan->arena, graph->nodes, uint32_t);
    if (plan->arena.failed)
        return nullptr;
    for (size_t i = 0; graph->kind != NULLNET_UNDIRECTED && i < graph->count; i++)
        heads[graph->edges[i].to]++;
    size_t dealt = 0;
    for (int side = 0; side < 2; side++)
        for (uint32_t node = 0; node < graph->nodes; node++)
            for (uint32_t left = side ? heads[node] : graph->degrees[node] - heads[node]; left > 0;
                 left--, dealt++)
                *(dealt < graph->count ? &extreme[dealt].from : &extreme[dealt - graph->count].to) =
                    node;
    return extreme;
}

nullnet_status nn_event_plan_prepare(nn_event_plan *plan, const char *name, nn_event_rules rules,
                                     const nullnet_null_request *request, nullnet_null_facts *facts,
                                     nullnet_error *error) {
    const nullnet_edge_list *data = request->graph;
    nn_chain *chain = &plan->chain;
    *chain = (nn_chain){.name = name,
                        .moves = &nn_event_moves,
                        .job = request->job,
                        .setup = plan,
                        .cost = 8,
                        .may_be_stuck = true,
                        .trials_stray = true,
                        .arms = request->arms};
    plan->gives_weights = rules.uses_weights;
    for (size_t i = 0; rules.keeps_fill && i < data->count; i++)
        plan->fill += !rules.uses_weights || data->weights[i] > 0;
    nullnet_status status = list_events(plan, data, rules.uses_weights, error);
    if (status == NULLNET_OK)
        status = bar_pairs(plan, request, error);
    facts->single_graph = chain->graph.count < 2;
    if (status != NULLNET_OK || facts->single_graph)
        return status;
    chain->data_edges = chain->graph.count;
    chain->stride = NN_MAX(chain->graph.count / 2, SHORTEST_WINDOW);
    const nullnet_edge *extreme = build_extreme(plan);
    return extreme ? nn_chain_prepare(chain, extreme, request->options.steps_per_edge, facts, error)
                   : nn_no_memory(error);
}

void nn_event_plan_release(void *opaque) {
    nn_event_plan *plan = opaque;
    nn_chain_free(&plan->chain);
    nn_edge_index_free(&plan->forbidden);
    nn_arena_free(&plan->arena);
}

nullnet_status nn_event_plan_draw(const void *opaque_plan, void *opaque_worker,
                                  nullnet_random *random, nullnet_sample *sample,
                                  nullnet_error *error) {
    const nn_event_plan *plan = opaque_plan;
    nn_event_worker *worker = opaque_worker;
    nullnet_status status = nn_chain_draw(&plan->chain, &worker->walker, random, sample, error);
    if (status != NULLNET_OK || !plan->gives_weights)
        return status;
    size_t room = NN_MIN(sample->graph.count, nn_possible_edges(&sample->graph)) + 1;
    nullnet_edge *edges = nn_scratch_reserve(&worker->edges, room, sizeof *edges);
    double *weights = nn_scratch_reserve(&worker->weights, room, sizeof *weights);
    if (!edges || !weights)
        return nn_no_memory(error);
    sample->graph = nn_shape_of(&sample->graph);
    sample->graph.count = nn_list_filled_cells(worker->walker.state, edges, weights);
    sample->graph.edges = edges;
    sample->graph.weights = weights;
    return NULLNET_OK;
}

void nn_event_plan_release_worker(const void *plan, void *opaque) {
    nn_event_worker *worker = opaque;
    nn_walker_free(&worker->walker, &((const nn_event_plan *)plan)->chain);
    free(worker->edges.data);
    free(worker->weights.data);
}
