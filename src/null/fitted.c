/* The nulls that are models fitted to the data: `blocks` and `graphon`. They hold the degrees and
 * the edges between blocks exactly, since those are all that a block model's likelihood depends on;
 * the test then needs no parameter. Drawing edges afresh from fitted parameters would count the
 * noise in the degrees twice, and reject true models. */
#include <stdlib.h>
#include <string.h>

#include <nullnet/fit.h>

#include "graph/graph.h"
#include "null/stubs.h"

static nullnet_status prepare(const nullnet_null_request *request, void *plan,
                              nullnet_null_facts *facts, nullnet_error *error) {
    facts->single_graph =
        request->graph->count < 2 || request->graph->count == nn_possible_edges(request->graph);
    if (facts->single_graph)
        return NULLNET_OK;
    /* A search by exchanges fits the labels to noise, which would tilt the null. */
    nullnet_fit_options options = {request->data,
                                   strcmp(request->data, "graphon") == 0 ? "spectral" : NULL,
                                   request->options.k};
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
    facts->blocks_were_fitted = strcmp(fit->method, "attribute") != 0;
    status = nn_stub_plan_prepare(plan, fit->model, request, request->graph,
                                  (nn_stub_rules){.groups = fit->labels}, facts, error);
    nullnet_fit_free(fit);
    return status;
}

#define FITTED(model)                                                                              \
    .name = (model), .data = (model), .plan_size = sizeof(nn_stub_plan), .prepare = prepare,       \
    .release_plan = nn_stub_plan_release, .worker_size = sizeof(nn_walker),                        \
    .draw = nn_stub_plan_draw, .release_worker = nn_stub_plan_release_walker

const nullnet_null nn_null_blocks = {
    FITTED("blocks"),
    .holds_fixed = "every node's degree and block, and the number of edges between each two blocks",
    .kinds = NULLNET_ANY_KIND,
};

const nullnet_null nn_null_graphon = {
    FITTED("graphon"),
    .holds_fixed =
        "every node's degree and place in a fitted graphon, and the edges between places",
    .kinds = NULLNET_UNDIRECTED,
};
