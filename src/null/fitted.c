/* The nulls that are models fitted to the data: `blocks` and `graphon`. Each node keeps its block.
 */
#include "generate/fitted.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "graph/graph.h"

typedef struct fitted_plan {
    nullnet_edge_list shape; /* with the data's count of edges */
    nullnet_job *job;
    nn_block_law law;
} fitted_plan;

static nullnet_status prepare(const nullnet_null_request *request, void *opaque,
                              nullnet_null_facts *facts, nullnet_error *error) {
    fitted_plan *plan = opaque;
    *plan = (fitted_plan){nn_shape_of(request->graph), request->job};
    plan->shape.count = request->graph->count;
    facts->single_graph =
        plan->shape.count == 0 || plan->shape.count == nn_possible_edges(&plan->shape);
    if (facts->single_graph)
        return NULLNET_OK;
    nullnet_fit_options options = {request->data, .k = request->options.k};
    if (strcmp(options.model, "blocks") == 0 && !options.k &&
        (request->options.attribute || request->network->has_attribute_table))
        options = (nullnet_fit_options){options.model, "attribute",
                                        .attribute = request->options.attribute};
    nullnet_fit *fit;
    nullnet_status status =
        nullnet_fit_model(request->network, &options, &request->job->run, &fit, error);
    if (status != NULLNET_OK)
        return status;
    facts->blocks = fit->k;
    facts->blocks_were_fitted = !options.method;
    status = nn_block_law_create(&plan->law, fit) ? NULLNET_OK : nn_no_memory(error);
    nullnet_fit_free(fit);
    return status;
}

static void release_plan(void *plan) {
    nn_block_law_free(&((fitted_plan *)plan)->law);
}

static nullnet_status draw(const void *opaque, void *worker, nullnet_random *random,
                           nullnet_sample *sample, nullnet_error *error) {
    const fitted_plan *plan = opaque;
    nn_emitter *emitter = worker;
    *emitter = (nn_emitter){plan->job, error, .shape = plan->shape, .edges = emitter->edges,
                            .capacity = emitter->capacity};
    if (nn_emitter_expect(emitter, (double)plan->shape.count))
        nn_odds_draw(&plan->law.odds, &plan->law.groups, random, emitter);
    sample->graph = nn_emitted(emitter);
    return emitter->status;
}

static void release_worker(const void *plan, void *emitter) {
    (void)plan;
    free(((nn_emitter *)emitter)->edges);
}

#define FITTED(model)                                                                              \
    .name = (model), .data = (model), .plan_size = sizeof(fitted_plan), .prepare = prepare,        \
    .release_plan = release_plan, .worker_size = sizeof(nn_emitter), .draw = draw,                 \
    .release_worker = release_worker

const nullnet_null nn_null_blocks = {
    FITTED("blocks"),
    .holds_fixed = "each node's block, and on average its degree and the edges between blocks",
    .kinds = NULLNET_ANY_KIND,
};

const nullnet_null nn_null_graphon = {
    FITTED("graphon"),
    .holds_fixed = "each node's place in a fitted graphon, and on average the edges between places",
    .kinds = NULLNET_UNDIRECTED,
};
