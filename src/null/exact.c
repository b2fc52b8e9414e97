/* The `exact` sampler lists every graph of a small null, by deciding one possible edge at a time. A
 * test then uses each once; plain samples are drawn from the list. */
#include <string.h>

#include "graph/degrees.h"
#include "graph/graph.h"
#include "null/degree.h"
#include "null/free_part.h"

constexpr int MOST_GRAPHS = 2000000;
constexpr int MOST_STORED_EDGES = 30000000;
constexpr int MOST_PAIRS = 5000;
constexpr int MOST_DECISIONS = 200000000;

typedef struct exact_plan {
    nn_free_part part;
    bool in_order;
    nullnet_edge *graphs;
    size_t graph_count, capacity;
} exact_plan;

/* For `gnm`, all ends draw on one allowance. */
typedef struct search {
    exact_plan *plan;
    const nullnet_edge_list *graph;
    nullnet_edge pairs[MOST_PAIRS], ends[MOST_PAIRS]; /* `ends` index the next two arrays */
    uint32_t *wanted, *undecided;
    nullnet_edge chosen[MOST_PAIRS];
    size_t decisions;
    nullnet_status status;
} search;

static void keep_graph(search *search) {
    exact_plan *plan = search->plan;
    size_t count = search->graph->count, stored = plan->graph_count * count;
    if (plan->graph_count == MOST_GRAPHS || stored + count > MOST_STORED_EDGES)
        search->status = NULLNET_TOO_LARGE;
    else if (!NN_GROW(plan->graphs, plan->capacity, stored + count))
        search->status = NULLNET_NO_MEMORY;
    else
        memcpy(plan->graphs + plan->graph_count++ * count, search->chosen,
               count * sizeof(nullnet_edge));
}

static void decide(search *search, size_t pair, size_t chosen) {
    if (++search->decisions > MOST_DECISIONS)
        search->status = NULLNET_TOO_LARGE;
    if (search->status == NULLNET_OK && chosen == search->graph->count)
        keep_graph(search);
    if (search->status != NULLNET_OK || chosen == search->graph->count)
        return;
    uint32_t u = search->ends[pair].from, v = search->ends[pair].to, *wanted = search->wanted;
    search->undecided[u]--;
    search->undecided[v]--;
    if (wanted[u] > 0 && wanted[v] > 0) {
        wanted[u]--;
        wanted[v]--;
        search->chosen[chosen] = search->pairs[pair];
        decide(search, pair + 1, chosen + 1);
        wanted[u]++;
        wanted[v]++;
    }
    if (wanted[u] <= search->undecided[u] && wanted[v] <= search->undecided[v])
        decide(search, pair + 1, chosen);
    search->undecided[u]++;
    search->undecided[v]++;
}

static void list_pairs(search *search, bool fixed_degrees) {
    const nullnet_edge_list *graph = search->graph;
    uint32_t shift = graph->kind == NULLNET_DIRECTED ? graph->nodes : 0;
    size_t count = 0;
    for (uint32_t from = 0; from < nn_possible_tails(graph); from++) {
        for (uint32_t to = nn_first_possible_head(graph, from); to < graph->nodes; to++) {
            if (from == to)
                continue;
            nullnet_edge ends =
                fixed_degrees ? (nullnet_edge){from, to + shift} : (nullnet_edge){0, 1};
            search->pairs[count] = (nullnet_edge){from, to};
            search->ends[count++] = ends;
            search->undecided[ends.from]++;
            search->undecided[ends.to]++;
        }
    }
    for (size_t i = 0; i < graph->count; i++) {
        search->wanted[fixed_degrees ? graph->edges[i].from : 0]++;
        search->wanted[fixed_degrees ? graph->edges[i].to + shift : 1]++;
    }
}

static nullnet_status list_graphs(exact_plan *plan, bool fixed_degrees) {
    const nullnet_edge_list *graph = &plan->part.graph;
    if (nn_possible_edges(graph) > MOST_PAIRS)
        return NULLNET_TOO_LARGE;
    search *search = calloc(1, sizeof *search);
    uint32_t *counts = nn_allocate_zeroed(4 * (size_t)graph->nodes, sizeof *counts);
    nullnet_status status = NULLNET_NO_MEMORY;
    if (search && counts) {
        search->plan = plan;
        search->graph = graph;
        search->wanted = counts;
        search->undecided = counts + 2 * (size_t)graph->nodes;
        list_pairs(search, fixed_degrees);
        decide(search, 0, 0);
        status = search->status;
    }
    free(search);
    free(counts);
    return status;
}

static nullnet_status prepare(const nullnet_null_request *request, void *opaque,
                              nullnet_null_facts *facts, nullnet_error *error) {
    exact_plan *plan = opaque;
    bool fixed_degrees = request->data == nullptr;
    plan->in_order = request->for_test;
    plan->part.graph = nn_shape_of(request->graph);
    plan->part.graph.count = request->graph->count;
    nullnet_status status =
        fixed_degrees ? nn_free_part_create(&plan->part, request->graph, error) : NULLNET_OK;
    if (status == NULLNET_OK && plan->part.graph.count > 0)
        status = list_graphs(plan, fixed_degrees);
    facts->single_graph = plan->graph_count <= 1;
    facts->enumerated = NN_MAX(plan->graph_count, 1);
    if (status == NULLNET_TOO_LARGE)
        return NN_FAIL(
            error, status,
            "this null is too large for the sampler 'exact', which lists at most %d graphs on %d "
            "possible edges; leave --sampler out",
            MOST_GRAPHS, MOST_PAIRS);
    return status == NULLNET_OK ? status : nn_no_memory(error);
}

static void release_plan(void *opaque) {
    exact_plan *plan = opaque;
    nn_free_part_free(&plan->part);
    free(plan->graphs);
}

static nullnet_status draw(const void *opaque, void *worker, nullnet_random *random,
                           nullnet_sample *sample, nullnet_error *error) {
    const exact_plan *plan = opaque;
    size_t index =
        plan->in_order ? sample->index : nullnet_random_below(random, (uint32_t)plan->graph_count);
    sample->graph = plan->part.graph;
    sample->graph.edges = plan->graphs + index * sample->graph.count;
    return nn_free_part_rejoin(&plan->part, worker, &sample->graph, error);
}

static void release_worker(const void *, void *worker) {
    NN_FREE_SCRATCHES((nn_rejoin_space *)worker);
}

#define BY_LISTING                                                                                 \
    .kinds = NULLNET_ANY_KIND, .plan_size = sizeof(exact_plan), .prepare = prepare,                \
    .release_plan = release_plan, .worker_size = sizeof(nn_rejoin_space), .draw = draw,            \
    .release_worker = release_worker

const nullnet_null nn_null_degree_exact = {NN_DEGREE_NULL("exact"), BY_LISTING};
const nullnet_null nn_null_gnm_exact = {.name = "gnm",
                                        .sampler = "exact",
                                        .holds_fixed = "the numbers of nodes and edges",
                                        BY_LISTING,
                                        .data = "any degrees"};
