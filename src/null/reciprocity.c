/* The `reciprocity` null (Milo et al. 2002): one-way arcs switch among themselves, and so do mutual
 * pairs, and no switch may land on two nodes that are already linked either way. */
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "graph/graph.h"
#include "null/stubs.h"

typedef struct reciprocity_plan {
    nn_stub_plan stubs;
    const nullnet_edge_list *data;
    nullnet_edge *links; /* the one-way arcs, then each mutual pair once */
} reciprocity_plan;

typedef struct reciprocity_worker {
    nn_walker walker;
    nn_scratch arcs;
} reciprocity_worker;

static nullnet_status prepare(const nullnet_null_request *request, void *opaque,
                              nullnet_null_facts *facts, nullnet_error *error) {
    reciprocity_plan *plan = opaque;
    const nullnet_edge_list *data = plan->data = request->graph;
    plan->links = nn_allocate(data->count, sizeof *plan->links);
    if (!plan->links)
        return nn_no_memory(error);
    size_t one_way = 0, mutual = 0;
    for (size_t i = 0; i < data->count; i++) {
        nullnet_edge arc = data->edges[i];
        if (!nn_has_reverse(data, arc))
            plan->links[one_way++] = arc;
        else if (arc.from < arc.to)
            plan->links[data->count - ++mutual] = arc;
    }
    memmove(plan->links + one_way, plan->links + data->count - mutual,
            mutual * sizeof *plan->links);
    nullnet_edge_list links = *data;
    links.edges = plan->links;
    links.count = one_way + mutual;
    return nn_stub_plan_prepare(&plan->stubs, "reciprocity", request, &links,
                                (nn_stub_rules){.second_layer = mutual, .mutual_layer = true},
                                facts, error);
}

static void release_plan(void *plan) {
    nn_stub_plan_release(plan);
    free(((reciprocity_plan *)plan)->links);
}

static nullnet_status draw(const void *opaque_plan, void *opaque_worker, nullnet_random *random,
                           nullnet_sample *sample, nullnet_error *error) {
    const reciprocity_plan *plan = opaque_plan;
    reciprocity_worker *worker = opaque_worker;
    nullnet_edge *arcs = nn_scratch_reserve(&worker->arcs, plan->data->count, sizeof *arcs);
    nullnet_status status =
        arcs ? nn_stub_plan_draw(plan, worker, random, sample, error) : nn_no_memory(error);
    if (status != NULLNET_OK)
        return status;
    size_t links = sample->graph.count, mutual = plan->data->count - links;
    memcpy(arcs, sample->graph.edges, links * sizeof *arcs);
    for (size_t i = links; i < plan->data->count; i++)
        arcs[i] = (nullnet_edge){arcs[i - mutual].to, arcs[i - mutual].from};
    sample->graph.edges = arcs;
    sample->graph.count = plan->data->count;
    return NULLNET_OK;
}

static void release_worker(const void *plan, void *worker) {
    nn_stub_plan_release_walker(plan, worker);
    free(((reciprocity_worker *)worker)->arcs.data);
}

const nullnet_null nn_null_reciprocity = {
    .name = "reciprocity",
    .holds_fixed = "every node's numbers of mutual, incoming and outgoing arcs",
    .kinds = NULLNET_DIRECTED,
    .revision = 1,
    .plan_size = sizeof(reciprocity_plan),
    .prepare = prepare,
    .release_plan = release_plan,
    .worker_size = sizeof(reciprocity_worker),
    .draw = draw,
    .release_worker = release_worker,
};
