/* Laying out stubs, and moving between a pairing and a list of edges. */
#include "null/stubs.h"

#include <assert.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/sort.h"

static uint32_t head_role(const nn_stub_layout *layout, uint32_t layer) {
    bool oriented = layout->kind != NULLNET_UNDIRECTED && !(layer && layout->rules.mutual_layer);
    return (oriented ? NN_HEAD : 0) + layer;
}

/* The entries of `starts` for the two ends of edge `index`. */
static void find_groups(const nn_stub_layout *layout, const nullnet_edge *edges, size_t index,
                        size_t groups[2]) {
    uint32_t layer = index >= layout->count / 2 - layout->rules.second_layer;
    groups[0] = (size_t)edges[index].from * NN_ROLES + layer;
    groups[1] = (size_t)edges[index].to * NN_ROLES + head_role(layout, layer);
}

static size_t pool_of(const nn_stub_layout *layout, uint32_t stub) {
    const uint32_t *groups = layout->rules.groups;
    return (groups ? (size_t)groups[layout->stubs[stub].node] * NN_ROLES : 0) +
           layout->stubs[stub].role;
}

static bool fill_pools(nn_stub_layout *layout) {
    size_t pool_count = (layout->rules.groups ? (size_t)layout->nodes + 1 : 1) * NN_ROLES;
    uint32_t *sizes = nn_allocate_zeroed(2 * pool_count, sizeof *sizes);
    if (!sizes)
        return false;
    uint32_t *cursors = sizes + pool_count;
    for (uint32_t stub = 0; stub < layout->count; stub++)
        sizes[pool_of(layout, stub)]++;
    for (size_t pool = 1; pool < pool_count; pool++)
        cursors[pool] = cursors[pool - 1] + sizes[pool - 1];
    for (uint32_t stub = 0; stub < layout->count; stub++) {
        layout->stubs[stub].pool_start = cursors[pool_of(layout, stub)];
        layout->stubs[stub].pool_size = sizes[pool_of(layout, stub)];
    }
    for (uint32_t stub = 0; stub < layout->count; stub++)
        layout->pools[cursors[pool_of(layout, stub)]++] = stub;
    free(sizes);
    return true;
}

/* False if memory ran out; free the layout either way. */
static bool create_layout(nn_stub_layout *layout, const nullnet_edge_list *graph,
                          nn_stub_rules rules) {
    size_t group_count = ((size_t)graph->nodes + 1) * NN_ROLES;
    *layout = (nn_stub_layout){.rules = rules,
                               .kind = graph->kind,
                               .nodes = graph->nodes,
                               .count = (uint32_t)(2 * graph->count),
                               .starts = nn_allocate_zeroed(group_count + 1, sizeof(uint32_t)),
                               .stubs = nn_allocate(2 * graph->count, sizeof(nn_stub)),
                               .pools = nn_allocate(2 * graph->count, sizeof(uint32_t))};
    if (!layout->starts || !layout->stubs || !layout->pools)
        return false;
    for (size_t i = 0; i < graph->count; i++) {
        size_t groups[2];
        find_groups(layout, graph->edges, i, groups);
        layout->starts[groups[0] + 1]++;
        layout->starts[groups[1] + 1]++;
    }
    for (size_t group = 0; group < group_count; group++) {
        layout->starts[group + 1] += layout->starts[group];
        for (uint32_t stub = layout->starts[group]; stub < layout->starts[group + 1]; stub++)
            layout->stubs[stub] =
                (nn_stub){.node = (uint32_t)(group / NN_ROLES), .role = group % NN_ROLES};
    }
    return fill_pools(layout);
}

static void free_layout(nn_stub_layout *layout) {
    free(layout->starts);
    free(layout->stubs);
    free(layout->pools);
}

bool nn_pairing_load(const nn_chain *chain, void *state, const nullnet_edge *edges) {
    nn_pairing *pairing = state;
    const nn_stub_layout *layout = chain->setup;
    size_t group_count = (size_t)layout->nodes * NN_ROLES;
    if (!pairing->layout)
        *pairing = (nn_pairing){.layout = layout,
                                .mates = nn_allocate_zeroed(
                                    2 * (size_t)layout->count + NN_STUB_GROUP, sizeof(uint32_t)),
                                .cursors = nn_allocate(group_count, sizeof(uint32_t)),
                                .edges = nn_allocate(layout->count / 2, sizeof(nullnet_edge))};
    if (!pairing->mates || !pairing->cursors || !pairing->edges)
        return false;
    pairing->layout = layout;
    pairing->neighbours = pairing->mates + layout->count;
    memcpy(pairing->cursors, layout->starts, group_count * sizeof(uint32_t));
    for (size_t i = 0; i < layout->count / 2; i++) {
        size_t groups[2];
        find_groups(layout, edges, i, groups);
        uint32_t tail = pairing->cursors[groups[0]]++;
        nn_join(pairing, tail, pairing->cursors[groups[1]]++);
    }
    return true;
}

const nullnet_edge *nn_pairing_edges(const nn_chain *chain, void *state) {
    nn_pairing *pairing = state;
    const nn_stub_layout *layout = chain->setup;
    size_t next[2] = {0, layout->count / 2 - layout->rules.second_layer};
    for (uint32_t s = 0; s < layout->count; s++) {
        assert(pairing->mates[pairing->mates[s]] == s);
        nn_stub stub = layout->stubs[s];
        if (stub.role < NN_HEAD &&
            (head_role(layout, stub.role) >= NN_HEAD || s < pairing->mates[s]))
            pairing->edges[next[stub.role]++] = (nullnet_edge){stub.node, pairing->neighbours[s]};
    }
    assert(next[1] == layout->count / 2);
    return pairing->edges;
}

void nn_pairing_release(void *state) {
    nn_pairing *pairing = state;
    free(pairing->mates);
    free(pairing->cursors);
    free(pairing->edges);
}

nullnet_status nn_stub_plan_create(nn_stub_plan *plan, const char *name,
                                   const nullnet_null_request *request,
                                   const nullnet_edge_list *graph, nn_stub_rules rules,
                                   nullnet_error *error) {
    plan->chain = (nn_chain){.name = name,
                             .moves = &nn_stub_switch_moves,
                             .job = request->job,
                             .graph = *graph,
                             .data_edges = request->graph->count,
                             .setup = &plan->layout,
                             .cost = 8,
                             .arms = request->arms,
                             .may_be_stuck = true,
                             .avoids_simple = rules.never_simple};
    plan->chain.graph.weights = nullptr;
    return create_layout(&plan->layout, graph, rules) ? NULLNET_OK : nn_no_memory(error);
}

/* The place in `pools` where the pool of each end of edge `index` starts. */
static uint64_t pools_of_edge(const nn_stub_layout *layout, const nullnet_edge *edges,
                              size_t index) {
    size_t groups[2];
    find_groups(layout, edges, index, groups);
    nn_stub tail = layout->stubs[layout->starts[groups[0]]],
            head = layout->stubs[layout->starts[groups[1]]];
    bool turn = tail.role == head.role && tail.pool_start > head.pool_start;
    return (uint64_t)(turn ? head : tail).pool_start << 32 | (turn ? tail : head).pool_start;
}

/* A multigraph with as many edges between each two pools as the chain's graph, and nothing else of
 * it. Stubs are dealt in order, so it is full of loops and repeats, which the moves then undo. */
static bool build_extreme(const nn_stub_plan *plan, nullnet_edge *extreme) {
    const nn_stub_layout *layout = &plan->layout;
    const nullnet_edge_list *graph = &plan->chain.graph;
    const size_t bounds[] = {0, graph->count - layout->rules.second_layer, graph->count};
    uint32_t *dealt = nn_allocate_zeroed(layout->count, sizeof *dealt);
    nn_sortable pairs;
    bool allocated = nn_sortable_create(&pairs, graph->count, false) && dealt;
    for (size_t layer = 0; allocated && layer < 2; layer++) {
        size_t first = bounds[layer], count = bounds[layer + 1] - first;
        for (size_t i = 0; i < count; i++)
            pairs.keys[i] = pools_of_edge(layout, graph->edges, first + i);
        nn_sort(&pairs, count, 0);
        for (size_t i = 0; i < count; i++) {
            uint32_t tails = (uint32_t)(pairs.keys[i] >> 32), heads = (uint32_t)pairs.keys[i];
            extreme[first + i].from = layout->stubs[layout->pools[tails + dealt[tails]++]].node;
            extreme[first + i].to = layout->stubs[layout->pools[heads + dealt[heads]++]].node;
        }
    }
    nn_sortable_free(&pairs);
    free(dealt);
    return allocated;
}

nullnet_status nn_stub_plan_prepare(nn_stub_plan *plan, const char *name,
                                    const nullnet_null_request *request,
                                    const nullnet_edge_list *graph, nn_stub_rules rules,
                                    nullnet_null_facts *facts, nullnet_error *error) {
    facts->single_graph = graph->count < 2;
    if (facts->single_graph)
        return NULLNET_OK;
    nullnet_edge *extreme = nn_allocate(graph->count, sizeof *extreme);
    nullnet_status status = nn_stub_plan_create(plan, name, request, graph, rules, error);
    plan->chain.trials_stray = true;
    if (status == NULLNET_OK)
        status = extreme && build_extreme(plan, extreme)
                     ? nn_chain_prepare(&plan->chain, extreme, request->options.steps_per_edge,
                                        facts, error)
                     : nn_no_memory(error);
    free(extreme);
    return status;
}

void nn_stub_plan_release(void *opaque) {
    nn_stub_plan *plan = opaque;
    nn_chain_free(&plan->chain);
    free_layout(&plan->layout);
}

nullnet_status nn_stub_plan_draw(const void *plan, void *walker, nullnet_random *random,
                                 nullnet_sample *sample, nullnet_error *error) {
    return nn_chain_draw(&((const nn_stub_plan *)plan)->chain, walker, random, sample, error);
}

void nn_stub_plan_release_walker(const void *plan, void *walker) {
    nn_walker_free(walker, &((const nn_stub_plan *)plan)->chain);
}
