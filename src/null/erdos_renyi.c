/* The `gnm` and `gnp` nulls. G(n,p) is G(n,m) with a binomial m. */
#include <nullnet/null.h>

#include "base/binomial.h"
#include "base/job.h"
#include "generate/gnm.h"
#include "graph/graph.h"
#include "io/surroundings.h"
#include "null/sampler.h"

typedef struct uniform_plan {
    nullnet_edge_list shape;
    nullnet_cpu cpu;
    nn_count_law edge_law; /* for gnp */
    nullnet_edge_list forbidden;
} uniform_plan;

static nullnet_status prepare_gnm(const nullnet_null_request *request, void *opaque,
                                  nullnet_null_facts *facts, nullnet_error *error) {
    uniform_plan *plan = opaque;
    const nullnet_edge_list *data = request->graph;
    plan->shape = (nullnet_edge_list){.kind = data->kind,
                                      .nodes = data->nodes,
                                      .first_mode = data->first_mode,
                                      .count = data->count};
    plan->cpu = request->job->run.cpu;
    nullnet_status status = nn_forbids(&request->options)
                                ? nn_read_forbidden(&request->options, request->network,
                                                    &plan->forbidden, nullptr, error)
                                : NULLNET_OK;
    facts->single_graph =
        data->count == 0 || data->count + plan->forbidden.count == nn_possible_edges(data);
    return status;
}

static nullnet_status prepare_gnp(const nullnet_null_request *request, void *opaque,
                                  nullnet_null_facts *facts, nullnet_error *error) {
    uniform_plan *plan = opaque;
    nullnet_status status = prepare_gnm(request, plan, facts, error);
    if (status != NULLNET_OK || facts->single_graph)
        return status;
    uint64_t pairs = nn_possible_edges(&plan->shape);
    if (!nn_binomial_create(&plan->edge_law, pairs, (double)plan->shape.count / (double)pairs))
        return nn_no_memory(error);
    return nn_check_size(plan->shape.nodes, plan->edge_law.most, error);
}

static void release_plan(void *plan) {
    nn_count_law_free(&((uniform_plan *)plan)->edge_law);
    free((void *)((uniform_plan *)plan)->forbidden.edges);
}

static nullnet_status draw(const void *opaque, void *worker, nullnet_random *random,
                           nullnet_sample *sample, nullnet_error *error) {
    const uniform_plan *plan = opaque;
    sample->graph = plan->shape;
    if (plan->edge_law.cumulative)
        sample->graph.count = nn_count_law_draw(&plan->edge_law, random);
    bool drawn = plan->forbidden.count > 0 ? nn_gnm_draw_avoiding(worker, plan->cpu, random,
                                                                  &plan->forbidden, &sample->graph)
                                           : nn_gnm_draw(worker, plan->cpu, random, &sample->graph);
    return drawn ? NULLNET_OK : nn_no_memory(error);
}

static void release_worker(const void *, void *worker) {
    nn_gnm_space_free(worker);
}

const nullnet_null nn_null_gnm = {
    .name = "gnm",
    .holds_fixed = "the numbers of nodes and edges",
    .kinds = NULLNET_ANY_KIND,
    .plan_size = sizeof(uniform_plan),
    .prepare = prepare_gnm,
    .release_plan = release_plan,
    .options = nn_options_with_forbid,
    .worker_size = sizeof(nn_gnm_space),
    .draw = draw,
    .release_worker = release_worker,
};

const nullnet_null nn_null_gnp = {
    .name = "gnp",
    .holds_fixed = "the number of nodes, and the number of edges on average",
    .kinds = NULLNET_ANY_KIND,
    .plan_size = sizeof(uniform_plan),
    .prepare = prepare_gnp,
    .release_plan = release_plan,
    .worker_size = sizeof(nn_gnm_space),
    .draw = draw,
    .release_worker = release_worker,
};
