/* The `rows` and `columns` nulls: each node of one side picks its neighbours afresh. */
#include <nullnet/null.h>

#include "base/memory.h"
#include "graph/graph.h"

typedef struct side_plan {
    nullnet_edge_list shape; /* with its count */
    bool of_columns;
    uint32_t *degrees; /* on that side */
} side_plan;

typedef struct side_worker {
    nn_scratch edges, others;
} side_worker;

static nullnet_status prepare(const nullnet_null_request *request, void *opaque,
                              nullnet_null_facts *facts, nullnet_error *error) {
    const nullnet_edge_list *data = request->graph;
    side_plan *plan = opaque;
    *plan = (side_plan){.shape = nn_shape_of(data),
                        .of_columns = request->data != nullptr,
                        .degrees = nn_allocate_zeroed(data->nodes, sizeof *plan->degrees)};
    plan->shape.count = data->count;
    facts->single_graph = data->count == 0 || data->count == nn_possible_edges(data);
    for (size_t i = 0; plan->degrees && i < data->count; i++)
        plan->degrees[plan->of_columns ? data->edges[i].to : data->edges[i].from]++;
    return plan->degrees ? NULLNET_OK : nn_no_memory(error);
}

static void release_plan(void *plan) {
    free(((side_plan *)plan)->degrees);
}

/* The start of a shuffle is a uniform choice, whatever order the last one left. A digraph's node
 * picks among one fewer, and the last stands in for itself. */
static nullnet_status draw(const void *opaque_plan, void *opaque_worker, nullnet_random *random,
                           nullnet_sample *sample, nullnet_error *error) {
    const side_plan *plan = opaque_plan;
    const nullnet_edge_list *shape = &plan->shape;
    side_worker *worker = opaque_worker;
    uint32_t first = plan->of_columns ? 0 : shape->first_mode,
             choices = shape->kind == NULLNET_DIRECTED ? shape->nodes - 1
                       : plan->of_columns              ? shape->first_mode
                                                       : shape->nodes - first;
    nullnet_edge *edges = nn_scratch_reserve(&worker->edges, shape->count, sizeof *edges);
    uint32_t *others = nn_scratch_reserve(&worker->others, choices, sizeof *others);
    if (!edges || !others)
        return nn_no_memory(error);
    sample->graph = *shape;
    sample->graph.edges = edges;
    for (uint32_t i = 0; i < choices; i++)
        others[i] = first + i;
    for (uint32_t node = 0; node < shape->nodes; node++) {
        for (uint32_t i = 0; i < plan->degrees[node]; i++) {
            uint32_t pick = i + nullnet_random_below(random, choices - i), other = others[pick];
            others[pick] = others[i];
            others[i] = other;
            other = other == node ? choices : other;
            *edges++ = plan->of_columns ? (nullnet_edge){other, node} : (nullnet_edge){node, other};
        }
    }
    return NULLNET_OK;
}

static void release_worker(const void *, void *worker) {
    NN_FREE_SCRATCHES((side_worker *)worker);
}

#define ONE_SIDE                                                                                   \
    .kinds = NULLNET_TWO_MODE | NULLNET_DIRECTED, .two_mode_metrics = "nodf c-score",              \
    .plan_size = sizeof(side_plan), .prepare = prepare, .release_plan = release_plan,              \
    .worker_size = sizeof(side_worker), .draw = draw, .release_worker = release_worker

const nullnet_null nn_null_rows = {
    .name = "rows",
    .holds_fixed = "the degree of each row (the first mode), or each out-degree",
    ONE_SIDE,
};

const nullnet_null nn_null_columns = {
    .name = "columns",
    .holds_fixed = "the degree of each column (the second mode), or each in-degree",
    .data = "columns",
    ONE_SIDE,
};
