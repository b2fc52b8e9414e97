/* Fitting a block model: a search for its labels, and then all that follows from them. */
#include <math.h>
#include <string.h>

#include "fit/fitters.h"
#include "fit/search.h"
#include "graph/attributes.h"

/* Numbers the blocks from the largest down. */
static void sort_blocks(const nn_network *network, nn_partition *partition) {
    uint32_t sizes[NULLNET_MAX_BLOCKS] = {}, ranks[NULLNET_MAX_BLOCKS] = {};
    for (size_t node = 0; node < network->nodes; node++)
        sizes[partition->labels[node]]++;
    for (size_t a = 0; a < partition->k; a++)
        for (size_t b = 0; b < partition->k; b++)
            ranks[a] += sizes[b] > sizes[a] || (sizes[b] == sizes[a] && b < a);
    for (size_t node = 0; node < network->nodes; node++)
        partition->labels[node] = ranks[partition->labels[node]];
}

static bool keep_embedding(nn_search *search, nullnet_fit *fit) {
    const nn_network *network = search->network;
    size_t dimensions = NN_MIN(fit->k, search->spectrum.count);
    nn_tall points = nn_embed(search, &search->spectrum, dimensions, false);
    fit->dimensions = dimensions * (network->graph->kind == NULLNET_DIRECTED ? 2 : 1);
    fit->embedding = nn_allocate_zeroed(network->graph->nodes * fit->dimensions, sizeof(double));
    for (size_t node = 0; points.values && fit->embedding && node < network->nodes; node++)
        for (size_t i = 0; i < fit->dimensions; i++)
            fit->embedding[network->node_at[node] * fit->dimensions + i] = nn_row(points, node)[i];
    return points.values && fit->embedding;
}

static nullnet_status describe(nn_search *search, bool with_embedding, nullnet_fit *fit) {
    const nn_network *network = search->network;
    const nn_spectrum *spectrum = &search->spectrum;
    sort_blocks(network, &search->best);
    nullnet_status status = nn_set_parameters(network, search->best.labels, search->best.k,
                                              network->nodes, search->corrected, fit);
    if (status != NULLNET_OK)
        return status;
    fit->description_length = search->best.length - search->one_block_length;
    fit->evidence = search->evidence;
    fit->bulk_edge = spectrum->bulk_edge;
    fit->spectrum_count = spectrum->count;
    fit->spectrum = nn_allocate(spectrum->count, sizeof *fit->spectrum);
    fit->confidence = nn_allocate(network->graph->nodes, sizeof *fit->confidence);
    if (!fit->spectrum || !fit->confidence || (with_embedding && !keep_embedding(search, fit)))
        return nn_no_memory(network->error);
    memcpy(fit->spectrum, spectrum->values, spectrum->count * sizeof *fit->spectrum);
    if (fit->k < spectrum->count)
        fit->gap = fabs(spectrum->values[fit->k - 1]) - fabs(spectrum->values[fit->k]);
    for (size_t node = 0; node < network->graph->nodes; node++)
        fit->confidence[network->node_at[node]] = node >= network->nodes ? NAN
                                                  : fit->k == 1 ? 1
                                                                : search->best.confidence[node];
    return NULLNET_OK;
}

/* Nodes without the attribute are a block of their own. */
static nullnet_status fit_to_attribute(nn_network *network, const nullnet_graph *graph,
                                       const char *attribute, nullnet_fit *fit) {
    uint32_t *codes = nullptr, nodes = network->graph->nodes, k = 0;
    nullnet_status status = nn_attribute_codes(graph, attribute, &codes, network->error);
    uint32_t *labels = NN_TAKE(&network->arena, nodes, uint32_t),
             *numbers = NN_TAKE(&network->arena, (size_t)nodes + 1, uint32_t);
    if (status == NULLNET_OK && network->arena.failed)
        status = nn_no_memory(network->error);
    for (uint32_t node = 0; status == NULLNET_OK && node < network->nodes; node++) {
        uint32_t *number = &numbers[NN_MIN(codes[network->node_at[node]], nodes)];
        *number = *number ? *number : ++k;
        labels[node] = *number - 1;
    }
    free(codes);
    if (k > NULLNET_MAX_GRAPHON_BLOCKS)
        return NN_FAIL(network->error, NULLNET_TOO_LARGE,
                       "the attribute has %u values, and the limit for blocks is %d", k,
                       NULLNET_MAX_GRAPHON_BLOCKS);
    return status == NULLNET_OK ? nn_set_parameters(network, labels, k, network->nodes, true, fit)
                                : status;
}

/* Each node has a belief in each block, and a vast network has room for fewer. */
static size_t most_to_find(const nn_network *network) {
    return NN_MIN(NN_MAX((1U << 27) / network->nodes, 64), NULLNET_MAX_FOUND_BLOCKS);
}

nullnet_status nn_fit_blocks(nn_network *network, const nullnet_graph *graph,
                             const nullnet_fit_options *options, nullnet_fit *fit) {
    if (strcmp(fit->method, "attribute") == 0)
        return fit_to_attribute(network, graph, options->attribute, fit);
    if (options->k > NN_MIN(network->nodes, NULLNET_MAX_BLOCKS))
        return NN_FAIL(
            network->error, NULLNET_BAD_OPTION, "--k must be at most %u%s",
            NN_MIN(network->nodes, NULLNET_MAX_BLOCKS),
            network->nodes < NULLNET_MAX_BLOCKS ? ", the number of nodes that have an edge" : "");
    bool plain = strcmp(fit->method, "plain") == 0 || strcmp(fit->method, "spectral") == 0;
    nn_search search = {.network = network,
                        .corrected = !plain,
                        .spectral_only = strcmp(fit->method, "spectral") == 0 ||
                                         strcmp(fit->method, "regularised") == 0,
                        .given = options->k,
                        .most = options->k ? options->k : most_to_find(network)};
    search.trial = (nn_partition){.k = 1,
                                  .length = NAN,
                                  .labels = NN_TAKE(&network->arena, network->nodes, uint32_t),
                                  .confidence = NN_TAKE(&network->arena, network->nodes, float)};
    search.best = (nn_partition){.k = 0,
                                 .labels = NN_TAKE(&network->arena, network->nodes, uint32_t),
                                 .confidence = NN_TAKE(&network->arena, network->nodes, float),
                                 .length = INFINITY};
    nullnet_status status = network->arena.failed ? nn_no_memory(network->error)
                                                  : nn_search_for_blocks(&search, fit->method);
    if (status == NULLNET_OK)
        status = nn_search_for_faint_blocks(&search);
    if (status == NULLNET_OK)
        status = describe(&search, options->embedding, fit);
    fit->k_at_limit = fit->k_was_found && fit->k >= search.most - search.most / 8;
    nn_arena_free(&search.spectrum.arena);
    free(search.points.data);
    return status;
}
