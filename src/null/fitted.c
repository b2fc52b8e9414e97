/* The nulls that are block models: `blocks` and `graphon`. They hold the degrees and the edges
 * between blocks exactly, since those are all that the likelihood depends on; the test then needs
 * no parameter.
 *
 * Blocks that are fitted are uncertain, and so is their number. A test therefore has a variant for
 * each of several partitions, with labels drawn rather than optimised, and rejects only if all do.
 */
#include <math.h>
#include <stdio.h>

#include "fit/gibbs.h"
#include "fit/histogram.h"
#include "graph/attributes.h"
#include "null/stubs.h"

constexpr int COARSE_HISTOGRAMS = 4;
/* Of the blocks that may be hidden. Smaller ones would be cliques, which a test should find. */
constexpr int FEWEST_HIDDEN = 3;
constexpr int MOST_HIDDEN = 11;
constexpr int LEAST_HIDDEN_SIZE = 8;

/* One whose labels are drawn. */
typedef struct partition {
    uint32_t spare; /* blocks beyond the number that was found or given */
    nn_block_rates rates;
} partition;

/* Blocks that are too faint to be found still add triangles, and the more so the more there are.
 * The first few serve a graphon too, whose histograms stand for the rest. */
static const partition IF_FOUND[] = {{1, NN_RATES_FREE}, {2, NN_RATES_FREE}, {7, NN_RATES_FREE}};
constexpr size_t FOR_GRAPHONS = 2;
/* A single draw shrinks faint blocks towards none. */
static const partition IF_GIVEN[] = {{0, NN_RATES_FREE}, {0, NN_RATES_TWO}};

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
    nullnet_error *error;
} builder;

/* The facts are those of the slowest variant that moves. */
static void merge_facts(nullnet_null_facts *all, const nullnet_null_facts *own, uint32_t blocks) {
    bool first = all->variants++ == 0, moves = own->mixing != NULLNET_MIXING_STUCK;
    bool is_worse =
        own->steps_per_edge > all->steps_per_edge || own->mixing == NULLNET_MIXING_TOO_SHORT;
    if (first || (moves && (is_worse || all->mixing == NULLNET_MIXING_STUCK))) {
        all->mixing = own->mixing;
        all->steps_per_edge = own->steps_per_edge;
        all->trial = own->trial;
    }
    all->arms = own->arms.length ? own->arms : all->arms;
    all->gap_per_edge = fmax(all->gap_per_edge, moves ? own->gap_per_edge : 0);
    all->blocks = first ? blocks : NN_MIN(all->blocks, blocks);
    all->most_blocks = NN_MAX(all->most_blocks, blocks);
}

/* Without labels, all nodes are one block. */
static nullnet_status add_variant(builder *builder, const uint32_t *labels, uint32_t blocks) {
    fitted_plan *plan = builder->plan;
    uint32_t index = plan->count++;
    snprintf(plan->names[index], sizeof plan->names[index], index ? "%s %u" : "%s",
             (const char *)builder->request->data, index);
    nullnet_null_facts own = {};
    nullnet_status status = nn_stub_plan_prepare(
        &plan->variants[index], plan->names[index], builder->request, builder->request->graph,
        (nn_stub_rules){.groups = labels}, &own, builder->error);
    merge_facts(builder->facts, &own, blocks);
    builder->facts->takes_steps = true;
    return status;
}

static const nn_block_rates *const AS_FITTED = nullptr, *const DRAWN =
                                                            &(const nn_block_rates){NN_RATES_FREE};

/* Draws the labels, if there are `rates`. Sets `*k`, if it is 0, to the number found. */
static nullnet_status add_fit(builder *builder, nullnet_fit_options options,
                              const nn_block_rates *rates, uint32_t *k) {
    const nullnet_null_request *request = builder->request;
    nullnet_fit *fit;
    options.k = *k;
    nullnet_status status =
        nullnet_fit_model(request->network, &options, &request->job->run, &fit, builder->error);
    if (status == NULLNET_OK && rates)
        status = nn_draw_labels(&builder->network, fit->k, *rates, fit->labels);
    if (status == NULLNET_OK)
        status = add_variant(builder, fit->labels, *k = fit->k);
    nullnet_fit_free(fit);
    return status;
}

/* A search by exchanges would fit the labels to noise. */
static nullnet_status add_histogram(builder *builder, uint32_t k) {
    return add_fit(builder, (nullnet_fit_options){.model = "graphon", .method = "spectral"},
                   AS_FITTED, &k);
}

static const nullnet_fit_options BLOCKS = {.model = "blocks"};

/* Leaves out any that the network is too small for. */
static nullnet_status add_partitions(builder *builder, uint32_t k, const partition *partitions,
                                     size_t count) {
    nullnet_status status = NULLNET_OK;
    for (const partition *own = partitions; status == NULLNET_OK && own < partitions + count; own++)
        if (k + own->spare <= NN_MIN(builder->network.nodes, NULLNET_MAX_BLOCKS))
            status = add_fit(builder, BLOCKS, &own->rates, &(uint32_t){k + own->spare});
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
            AS_FITTED, &k);
    status = add_fit(builder, BLOCKS, request->for_test ? DRAWN : AS_FITTED, &k);
    if (status != NULLNET_OK || !request->for_test || request->options.k == 1)
        return status;
    if (request->options.k)
        return add_partitions(builder, k, IF_GIVEN, NN_COUNT(IF_GIVEN));
    uint32_t most = NN_MIN(builder->network.nodes / LEAST_HIDDEN_SIZE, k + MOST_HIDDEN);
    partition hidden = {NN_MAX(most, k + FEWEST_HIDDEN) - k, NN_RATES_AT_THRESHOLD};
    status = add_partitions(builder, k, IF_FOUND, NN_COUNT(IF_FOUND));
    return status == NULLNET_OK ? add_partitions(builder, k, &hidden, 1) : status;
}

/* "Some graphon" cannot be rejected, so the null is a step function of at most so many steps. */
static nullnet_status add_graphons(builder *builder) {
    const nullnet_null_request *request = builder->request;
    uint32_t nodes = request->graph->nodes, given = request->options.k, found = 0;
    builder->facts->blocks_were_fitted = true;
    if (!request->for_test)
        return add_histogram(builder, given);
    uint32_t finest =
        given ? given : NN_MIN((uint32_t)(2 * sqrt(nodes)), nn_most_histogram_blocks(nodes));
    nullnet_status status = add_histogram(builder, finest);
    if (status == NULLNET_OK && finest > 1)
        status = add_variant(builder, nullptr, 1);
    for (uint32_t k = 2; status == NULLNET_OK && k < finest && k <= 1 << COARSE_HISTOGRAMS; k *= 2)
        status = add_histogram(builder, k);
    if (status != NULLNET_OK || given)
        return status == NULLNET_OK ? add_partitions(builder, given, IF_GIVEN, 1) : status;
    status = add_fit(builder, BLOCKS, DRAWN, &found);
    if (status == NULLNET_OK)
        status = add_partitions(builder, found, IF_FOUND, FOR_GRAPHONS);
    return status == NULLNET_OK
               ? add_partitions(builder, found, &(partition){found + 2, NN_RATES_FREE}, 1)
               : status;
}

static nullnet_status prepare(const nullnet_null_request *request, void *plan,
                              nullnet_null_facts *facts, nullnet_status (*add)(builder *),
                              nullnet_error *error) {
    facts->single_graph =
        request->graph->count < 2 || request->graph->count == nn_possible_edges(request->graph);
    if (facts->single_graph)
        return NULLNET_OK;
    builder builder = {.request = request, .plan = plan, .facts = facts, .error = error};
    nullnet_status status =
        nn_network_create(&builder.network, request->graph, request->job, error);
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
    return nn_stub_plan_draw(&((const fitted_plan *)plan)->variants[sample->variant], walker,
                             random, sample, error);
}

#define FITTED(model)                                                                              \
    .name = (model), .data = (model), .revision = 1, .plan_size = sizeof(fitted_plan),             \
    .release_plan = release_plan, .worker_size = sizeof(nn_walker), .draw = draw,                  \
    .release_worker = nn_stub_plan_release_walker

static const nullnet_option BLOCK_COUNT = {
    .name = "k",
    .value = "K",
    .help = "the number of blocks, for blocks and graphon (default: found)",
    .type = NULLNET_OPTION_WHOLE,
    .traits = NULLNET_OPTION_SAVED,
    NULLNET_FIELD(nullnet_null_options, k),
    .least = 1,
    .most = UINT32_MAX};

const nullnet_null nn_null_blocks = {
    FITTED("blocks"),
    .holds_fixed = "every node's degree and block, and the number of edges between each two blocks",
    .kinds = NULLNET_ANY_KIND,
    .prepare = prepare_blocks,
    .options = (const nullnet_option *const[]){&BLOCK_COUNT, nullptr},
};

const nullnet_null nn_null_graphon = {
    FITTED("graphon"),
    .holds_fixed = "every degree, and the edges between the steps of a step function, at each of "
                   "several resolutions",
    .kinds = NULLNET_UNDIRECTED,
    .prepare = prepare_graphon,
    .options = (const nullnet_option *const[]){&BLOCK_COUNT, nullptr},
};
