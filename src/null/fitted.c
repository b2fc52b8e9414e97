/* The nulls that are block models: `blocks` and `graphon`. They hold the degrees and the edges
 * between blocks exactly, since those are all that the likelihood depends on; the test then needs no
 * parameter.
 *
 * Blocks that are fitted are uncertain, and so is their number. A test therefore has a variant for
 * each of several partitions, with labels drawn rather than optimised, and rejects only if all do. */
#include <math.h>
#include <stdio.h>

#include "fit/gibbs.h"
#include "fit/histogram.h"
#include "graph/attributes.h"
#include "null/stubs.h"

enum {
    SPARE_BLOCKS = 2, /* beyond those found, for any that are too faint to find */
    COARSE_HISTOGRAMS = 4
};

typedef struct fitted_plan {
    nn_stub_plan variants[NULLNET_MAX_VARIANTS];
    char names[NULLNET_MAX_VARIANTS][16];
    uint32_t count;
} fitted_plan;

typedef struct builder {
    const nullnet_null_request *request;
    fitted_plan *plan;
    nullnet_null_facts *facts;
    nn_network network;
    uint32_t most; /* blocks in any variant */
    nullnet_error *error;
} builder;

/* The facts are those of the slowest variant that moves. */
static void merge_facts(nullnet_null_facts *all, const nullnet_null_facts *own, uint32_t blocks) {
    bool first = all->variants++ == 0, moves = own->mixing != NULLNET_MIXING_STUCK;
    bool is_worse = own->steps_per_edge > all->steps_per_edge ||
                    own->mixing == NULLNET_MIXING_TOO_SHORT;
    if (first || (moves && (is_worse || all->mixing == NULLNET_MIXING_STUCK))) {
        all->mixing = own->mixing;
        all->steps_per_edge = own->steps_per_edge;
        all->trial = own->trial;
    }
    all->blocks = first ? blocks : NN_MIN(all->blocks, blocks);
    all->most_blocks = NN_MAX(all->most_blocks, blocks);
}

/* Without labels, all nodes are one block. */
static nullnet_status add_variant(builder *builder, const uint32_t *labels, uint32_t blocks) {
    fitted_plan *plan = builder->plan;
    uint32_t index = plan->count++;
    snprintf(plan->names[index], sizeof plan->names[index], index ? "%s %u" : "%s",
             (const char *)builder->request->data, index);
    nullnet_null_facts own = {0};
    nullnet_status status = nn_stub_plan_prepare(
        &plan->variants[index], plan->names[index], builder->request, builder->request->graph,
        (nn_stub_rules){.groups = labels}, &own, builder->error);
    merge_facts(builder->facts, &own, blocks);
    return status;
}

/* Sets `*k`, if it is 0, to the number found. */
static nullnet_status add_fit(builder *builder, nullnet_fit_options options, bool draws,
                              uint32_t *k) {
    const nullnet_null_request *request = builder->request;
    nullnet_fit *fit;
    options.k = *k;
    nullnet_status status =
        nullnet_fit_model(request->network, &options, &request->job->run, &fit, builder->error);
    if (status == NULLNET_OK && draws)
        status = nn_draw_labels(&builder->network, fit->k, fit->labels);
    if (status == NULLNET_OK)
        status = add_variant(builder, fit->labels, *k = fit->k);
    nullnet_fit_free(fit);
    return status;
}

static nullnet_status add_drawn_blocks(builder *builder, uint32_t *k) {
    return *k <= NN_MIN(builder->most, NN_MIN(builder->network.nodes, NULLNET_MAX_BLOCKS))
               ? add_fit(builder, (nullnet_fit_options){.model = "blocks"}, true, k)
               : NULLNET_OK;
}

/* A search by exchanges would fit the labels to noise. */
static nullnet_status add_histogram(builder *builder, uint32_t k) {
    return add_fit(builder, (nullnet_fit_options){.model = "graphon", .method = "spectral"}, false,
                   &k);
}

/* Sets `*found` to the number of blocks that a fit finds. */
static nullnet_status add_block_models(builder *builder, uint32_t *found) {
    *found = 0;
    nullnet_status status = add_drawn_blocks(builder, found);
    for (uint32_t spare = 1; status == NULLNET_OK && spare <= SPARE_BLOCKS; spare++)
        status = add_drawn_blocks(builder, &(uint32_t){*found + spare});
    return status;
}

static nullnet_status add_blocks(builder *builder) {
    const nullnet_null_request *request = builder->request;
    const char *attribute = request->options.attribute;
    uint32_t k = request->options.k;
    bool given = false;
    nullnet_status status =
        k ? NULLNET_OK : nn_has_categories(request->network, attribute, &given, builder->error);
    if (status != NULLNET_OK)
        return status;
    builder->facts->blocks_were_fitted = !given;
    if (given)
        return add_fit(
            builder,
            (nullnet_fit_options){.model = "blocks", .method = "attribute", .attribute = attribute},
            false, &k);
    if (k || !request->for_test)
        return add_fit(builder, (nullnet_fit_options){.model = "blocks"}, request->for_test, &k);
    return add_block_models(builder, &k);
}

/* "Some graphon" cannot be rejected, so the null is a step function of at most so many steps. */
static nullnet_status add_graphons(builder *builder) {
    const nullnet_null_request *request = builder->request;
    uint32_t nodes = request->graph->nodes, given = request->options.k, found;
    builder->facts->blocks_were_fitted = true;
    if (!request->for_test)
        return add_histogram(builder, given);
    uint32_t finest =
        given ? given : NN_MIN((uint32_t)(2 * sqrt(nodes)), nn_most_histogram_blocks(nodes));
    builder->most = given ? given : UINT32_MAX;
    nullnet_status status = add_histogram(builder, finest);
    if (status == NULLNET_OK && finest > 1)
        status = add_variant(builder, NULL, 1);
    for (uint32_t k = 2; status == NULLNET_OK && k < finest && k <= 1 << COARSE_HISTOGRAMS; k *= 2)
        status = add_histogram(builder, k);
    if (status != NULLNET_OK || given)
        return status == NULLNET_OK ? add_drawn_blocks(builder, &given) : status;
    status = add_block_models(builder, &found);
    return status == NULLNET_OK ? add_drawn_blocks(builder, &(uint32_t){2 * found + 2}) : status;
}

static nullnet_status prepare(const nullnet_null_request *request, void *plan,
                              nullnet_null_facts *facts, nullnet_status (*add)(builder *),
                              nullnet_error *error) {
    facts->single_graph =
        request->graph->count < 2 || request->graph->count == nn_possible_edges(request->graph);
    if (facts->single_graph)
        return NULLNET_OK;
    builder builder = {
        .request = request, .plan = plan, .facts = facts, .most = UINT32_MAX, .error = error};
    nullnet_status status = nn_network_create(&builder.network, request->graph, request->job, error);
    nn_random_start(&builder.network.random, request->job->run.seed, "labels of blocks", 0);
    if (status == NULLNET_OK)
        status = add(&builder);
    nn_arena_free(&builder.network.arena);
    return status;
}

static nullnet_status prepare_blocks(const nullnet_null_request *request, void *plan,
                                     nullnet_null_facts *facts, nullnet_error *error) {
    return prepare(request, plan, facts, add_blocks, error);
}

static nullnet_status prepare_graphon(const nullnet_null_request *request, void *plan,
                                      nullnet_null_facts *facts, nullnet_error *error) {
    return prepare(request, plan, facts, add_graphons, error);
}

static void release_plan(void *opaque) {
    fitted_plan *plan = opaque;
    for (uint32_t i = 0; i < plan->count; i++)
        nn_stub_plan_release(&plan->variants[i]);
}

static nullnet_status draw(const void *plan, void *walker, nullnet_random *random,
                           nullnet_sample *sample, nullnet_error *error) {
    return nn_stub_plan_draw(&((const fitted_plan *)plan)->variants[sample->variant], walker, random,
                             sample, error);
}

#define FITTED(model)                                                                              \
    .name = (model), .data = (model), .revision = 1, .plan_size = sizeof(fitted_plan),             \
    .release_plan = release_plan, .worker_size = sizeof(nn_walker), .draw = draw,                  \
    .release_worker = nn_stub_plan_release_walker

const nullnet_null nn_null_blocks = {
    FITTED("blocks"),
    .holds_fixed = "every node's degree and block, and the number of edges between each two blocks",
    .kinds = NULLNET_ANY_KIND,
    .prepare = prepare_blocks,
};

const nullnet_null nn_null_graphon = {
    FITTED("graphon"),
    .holds_fixed = "every degree, and the edges between the steps of a step function, at each of "
                   "several resolutions",
    .kinds = NULLNET_UNDIRECTED,
    .prepare = prepare_graphon,
};
