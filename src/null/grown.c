/* The nulls that are generators fitted to the data: `chung-lu` and `pa`. */
#include "generate/models.h"
#include "graph/graph.h"
#include "null/degree.h"

typedef struct grown_plan {
    nullnet_edge_list shape; /* with the data's count of edges */
    nullnet_job *job;
    nn_groups groups;
} grown_plan;

typedef struct grown_worker {
    nn_emitter emitter;
    nn_scratch edges, nodes;
} grown_worker;

static nullnet_status prepare_shape(const nullnet_null_request *request, void *opaque,
                                    nullnet_null_facts *facts, nullnet_error *) {
    grown_plan *plan = opaque;
    *plan = (grown_plan){.shape = nn_shape_of(request->graph), .job = request->job};
    plan->shape.count = request->graph->count;
    facts->single_graph =
        plan->shape.count == 0 || plan->shape.count == nn_possible_edges(&plan->shape);
    return NULLNET_OK;
}

static nullnet_status prepare_chung_lu(const nullnet_null_request *request, void *opaque,
                                       nullnet_null_facts *facts, nullnet_error *error) {
    grown_plan *plan = opaque;
    prepare_shape(request, plan, facts, error);
    double *degrees = nn_allocate(plan->shape.nodes, sizeof *degrees);
    if (!degrees)
        return nn_no_memory(error);
    for (uint32_t node = 0; node < plan->shape.nodes; node++)
        degrees[node] = request->graph->degrees[node];
    nullnet_status status = nn_chung_lu_fit(&plan->groups, degrees, plan->shape.nodes, error);
    free(degrees);
    return status;
}

/* Given their degrees, Chung-Lu graphs are uniform. Independent edges would count the noise in the
 * data's degrees twice, and reject the model's own graphs. */
static const nullnet_null *exact_test(const nullnet_null_request *request) {
    return request->for_test ? &nn_null_degree : nullptr;
}

static void release_plan(void *plan) {
    nn_groups_free(&((grown_plan *)plan)->groups);
}

static nullnet_status draw_chung_lu(const void *opaque, void *worker, nullnet_random *random,
                                    nullnet_sample *sample, nullnet_error *error) {
    const grown_plan *plan = opaque;
    nn_emitter *emitter = &((grown_worker *)worker)->emitter;
    *emitter = (nn_emitter){.job = plan->job,
                            .error = error,
                            .shape = plan->shape,
                            .edges = emitter->edges,
                            .capacity = emitter->capacity};
    if (nn_emitter_expect(emitter, (double)plan->shape.count))
        nn_chung_lu_draw(&plan->groups, random, emitter);
    sample->graph = nn_emitted(emitter);
    return emitter->status;
}

/* The nodes arrive in random order, so that no node of the data is favoured. */
static nullnet_status draw_pa(const void *opaque_plan, void *opaque_worker, nullnet_random *random,
                              nullnet_sample *sample, nullnet_error *error) {
    grown_worker *worker = opaque_worker;
    nullnet_edge_list *graph = &sample->graph;
    *graph = ((const grown_plan *)opaque_plan)->shape;
    nullnet_edge *edges = nn_scratch_reserve(&worker->edges, graph->count, sizeof *edges);
    uint32_t *nodes = nn_scratch_reserve(&worker->nodes, graph->nodes, sizeof *nodes);
    if (!edges || !nodes)
        return nn_no_memory(error);
    nn_attach(graph, random, nodes, edges);
    for (uint32_t node = 0; node < graph->nodes; node++)
        nodes[node] = node;
    nn_shuffle(random, nodes, graph->nodes);
    for (size_t i = 0; i < graph->count; i++)
        edges[i] = (nullnet_edge){nodes[edges[i].from], nodes[edges[i].to]};
    graph->edges = edges;
    return NULLNET_OK;
}

static void release_worker(const void *, void *opaque) {
    grown_worker *worker = opaque;
    free(worker->emitter.edges);
    free(worker->edges.data);
    free(worker->nodes.data);
}

#define BY_GENERATOR                                                                               \
    .kinds = NULLNET_UNDIRECTED, .plan_size = sizeof(grown_plan), .release_plan = release_plan,    \
    .worker_size = sizeof(grown_worker), .release_worker = release_worker

const nullnet_null nn_null_chung_lu = {
    .name = "chung-lu",
    .holds_fixed = "the degree of every node: exactly in a test, and on average in a lone sample",
    .revision = 1,
    .stand_in = exact_test,
    .prepare = prepare_chung_lu,
    .draw = draw_chung_lu,
    BY_GENERATOR,
};

const nullnet_null nn_null_pa = {
    .name = "pa",
    .holds_fixed = "the numbers of nodes and edges, grown by preferential attachment",
    .prepare = prepare_shape,
    .draw = draw_pa,
    BY_GENERATOR,
};
