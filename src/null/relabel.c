/* The `relabel` null, or quadratic assignment (Hubert and Schultz 1976): the nodes that two
 * networks have in common are matched at random. */
#include <nullnet/null.h>

#include "graph/company.h"
#include "graph/graph.h"
#include "null/permute.h"

typedef struct relabel_plan {
    const nullnet_edge_list *graph;
    uint32_t *common;
    uint32_t count, in_first_mode;
} relabel_plan;

typedef struct relabel_worker {
    nn_scratch order, owners;
} relabel_worker;

static nullnet_status prepare(const nullnet_null_request *request, void *opaque,
                              nullnet_null_facts *facts, nullnet_error *error) {
    if (!request->company || !request->company->is_common)
        return NN_FAIL(error, NULLNET_BAD_OPTION,
                       "the null model 'relabel' matches two networks at random, so it is for a "
                       "test with --against");
    relabel_plan *plan = opaque;
    const uint32_t *nodes_from = request->network->nodes_from;
    plan->graph = request->graph;
    if (!(plan->common = nn_allocate(plan->graph->nodes, sizeof *plan->common)))
        return nn_no_memory(error);
    for (uint32_t node = 0; node < plan->graph->nodes; node++) {
        if (request->company->is_common[nodes_from ? nodes_from[node] : node]) {
            plan->common[plan->count++] = node;
            plan->in_first_mode += node < plan->graph->first_mode;
        }
    }
    facts->takes_steps = true;
    return NULLNET_OK;
}

static void release_plan(void *plan) {
    free(((relabel_plan *)plan)->common);
}

static nullnet_status draw(const void *opaque_plan, void *opaque_worker, nullnet_random *random,
                           nullnet_sample *sample, nullnet_error *error) {
    const relabel_plan *plan = opaque_plan;
    relabel_worker *worker = opaque_worker;
    const uint32_t *order =
        nn_permute(&worker->order, plan->count, plan->in_first_mode, sample->step, random);
    uint32_t *owners = nn_scratch_reserve(&worker->owners, plan->graph->nodes, sizeof *owners);
    if (!order || !owners)
        return nn_no_memory(error);
    for (uint32_t node = 0; node < plan->graph->nodes; node++)
        owners[node] = node;
    for (uint32_t i = 0; i < plan->count; i++)
        owners[plan->common[i]] = plan->common[order[i]];
    sample->graph = *plan->graph;
    sample->attributes_from = owners;
    return NULLNET_OK;
}

static void release_worker(const void *, void *worker) {
    NN_FREE_SCRATCHES((relabel_worker *)worker);
}

const nullnet_null nn_null_relabel = {
    .name = "relabel",
    .holds_fixed = "both networks, up to which node of one is which of the other",
    .kinds = NULLNET_ANY_KIND,
    .start = NULLNET_START_MEASURED,
    .keeps = NULLNET_USES_WEIGHTS,
    .randomises = NULLNET_USES_NAMES,
    .plan_size = sizeof(relabel_plan),
    .prepare = prepare,
    .release_plan = release_plan,
    .worker_size = sizeof(relabel_worker),
    .draw = draw,
    .release_worker = release_worker,
};
