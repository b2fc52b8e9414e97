/* Fitting a block model. The spectrum suggests the number of blocks and a start. Each trial
 * clusters the embedding, perhaps into too many blocks that it then merges, and refines them by
 * likelihood; the shortest description wins. One block is always among the trials, so a value that
 * strays past the bulk by chance makes no block. */
#include <math.h>
#include <string.h>

#include "fit/fitters.h"
#include "fit/kmeans.h"
#include "fit/spectrum.h"
#include "fit/sweeps.h"
#include "graph/attributes.h"

enum {
    SWEEPS = 50,
    SWEEPS_BEFORE_MERGING = 6,
    /* Below this, more trials cost next to nothing. */
    FEW_ARCS = 4096,
    ROUNDS_IF_FEW = 4
};

typedef struct search {
    nn_network *network;
    bool corrected;
    size_t given; /* the number of blocks, or 0 */
    nn_spectrum spectrum;
    nn_partition trial, best;
    double one_block_length;
    nn_scratch points;
} search;

/* A digraph's node has both its left and right coordinates; a two-mode one has only its own. */
static nn_tall embed(search *search, size_t dimensions, bool on_sphere) {
    const nn_network *network = search->network;
    size_t offset = network->graph->kind == NULLNET_DIRECTED ? dimensions : 0;
    nn_tall points = {.rows = network->nodes, .width = nn_width_for(dimensions + offset)};
    points.values = nn_scratch_zeroed(&search->points, points.rows * points.width, sizeof(float));
    for (size_t node = 0; points.values && node < points.rows; node++) {
        float *point = nn_row(points, node), squares = 0;
        for (int side = 0; side < network->sides; side++) {
            const float *own = nn_row(search->spectrum.vectors[side], node);
            for (size_t i = 0; i < dimensions; i++) {
                point[(size_t)side * offset + i] += own[i];
                squares += own[i] * own[i];
            }
        }
        float scale = on_sphere && squares > 1e-30F ? 1 / sqrtf(squares) : 1;
        for (size_t i = 0; i < points.width; i++)
            point[i] *= scale;
    }
    return points;
}

static nullnet_status cluster(search *search, size_t dimensions, size_t k, bool on_sphere,
                              size_t starts) {
    nn_tall points = embed(search, NN_MIN(dimensions, search->spectrum.count), on_sphere);
    search->trial.k = k;
    return points.values ? nn_kmeans(search->network, points, k, starts, search->trial.labels)
                         : nn_no_memory(search->network->error);
}

/* Refining can empty a block that was asked for. Parting the two modes of another costs no
 * likelihood; failing that, the least sure node stands alone. */
static void add_block(const nn_network *network, nn_partition *partition) {
    uint32_t sizes[2][NULLNET_MAX_BLOCKS] = {{0}}, *labels = partition->labels, mixed = 0,
             added = (uint32_t)partition->k++;
    for (uint32_t node = 0; node < network->nodes; node++)
        sizes[nn_mode_of(network, node)][labels[node]]++;
    while (mixed < added && !(sizes[0][mixed] && sizes[1][mixed]))
        mixed++;
    uint32_t least_sure = UINT32_MAX;
    for (uint32_t node = 0; node < network->nodes; node++) {
        if (labels[node] == mixed && nn_mode_of(network, node))
            labels[node] = added;
        else if (sizes[0][labels[node]] + sizes[1][labels[node]] > 1 &&
                 (least_sure == UINT32_MAX ||
                  partition->confidence[node] <= partition->confidence[least_sure]))
            least_sure = node;
    }
    if (mixed == added)
        labels[least_sure] = added;
}

static bool measure_labels(search *search) {
    nn_arena arena = {0};
    nn_tally tally = nn_take_tally(&arena, search->network, search->corrected, search->trial.k);
    bool allocated = !arena.failed;
    if (allocated) {
        nn_tally_labels(&tally, search->trial.labels, search->trial.k, search->network->nodes);
        search->trial.length = nn_description_length(&tally);
    }
    nn_arena_free(&arena);
    return allocated;
}

/* Refines the trial, and keeps it if it is the best so far. */
static nullnet_status offer(search *search, unsigned sweeps) {
    nn_partition *trial = &search->trial;
    nullnet_status status = nn_refine(search->network, search->corrected, sweeps, trial);
    if (status != NULLNET_OK)
        return status;
    while (sweeps > 0 && trial->k < search->given)
        add_block(search->network, trial);
    /* Where the data do not support the given number, beliefs dissolve and leave labels that mean
     * nothing, so those are judged as they stand. */
    if (search->given && sweeps > 0 && !measure_labels(search))
        return nn_no_memory(search->network->error);
    if (trial->k == search->best.k && search->best.length < INFINITY &&
        memcmp(trial->labels, search->best.labels,
               search->network->nodes * sizeof *trial->labels) == 0)
        return NULLNET_OK;
    trial->length -=
        search->corrected ? nn_saturation(search->network, trial->labels, trial->k) : 0;
    if (isnan(trial->length))
        return nn_no_memory(search->network->error);
    if (trial->length < search->best.length) {
        nn_partition beaten = search->best;
        search->best = *trial;
        *trial = beaten;
    }
    return NULLNET_OK;
}

static nullnet_status merge_trial(search *search) {
    nn_partition *trial = &search->trial;
    nn_arena arena = {0};
    nn_tally tally = nn_take_tally(&arena, search->network, search->corrected, trial->k);
    uint32_t new_labels[2 * NULLNET_MAX_BLOCKS];
    if (!arena.failed)
        nn_tally_labels(&tally, trial->labels, trial->k, search->network->nodes);
    bool merged = !arena.failed && nn_merge_blocks(&tally, search->given, new_labels);
    for (size_t node = 0; merged && node < search->network->nodes; node++)
        trial->labels[node] = new_labels[trial->labels[node]];
    trial->k = tally.k;
    nn_arena_free(&arena);
    return merged ? NULLNET_OK : nn_no_memory(search->network->error);
}

/* Spare blocks let k-means miss none, at the price of splitting some. */
static nullnet_status try_with_spare_blocks(search *search, size_t dimensions, size_t guess) {
    size_t most = search->given ? 2 * NULLNET_MAX_BLOCKS : NULLNET_MAX_FOUND_BLOCKS;
    size_t k = NN_MIN(NN_MIN(guess + NN_MAX(guess / 5, 2), most), search->network->nodes);
    nullnet_status status = cluster(search, dimensions, k, search->corrected, 1);
    if (status == NULLNET_OK)
        status =
            nn_refine(search->network, search->corrected, SWEEPS_BEFORE_MERGING, &search->trial);
    if (status == NULLNET_OK)
        status = merge_trial(search);
    return status == NULLNET_OK && (search->trial.k > 1 || search->given) ? offer(search, SWEEPS)
                                                                          : status;
}

static nullnet_status run_trials(search *search, size_t guess) {
    nullnet_status status = NULLNET_OK;
    int rounds = search->network->arcs < FEW_ARCS ? ROUNDS_IF_FEW : 1;
    for (int round = 0; status == NULLNET_OK && round < rounds; round++) {
        if (guess > 1 && (status = cluster(search, guess, guess, true, 2)) == NULLNET_OK)
            status = offer(search, SWEEPS);
        if (status == NULLNET_OK && search->given && round > 0 &&
            (status = cluster(search, guess + (size_t)round - 1, guess, true, 2)) == NULLNET_OK)
            status = offer(search, 0);
        if (status == NULLNET_OK)
            status = try_with_spare_blocks(search, NN_MAX(guess, 2) + (size_t)round, guess);
    }
    /* The spectrum can miss blocks, so the search goes on while it finds more. */
    while (status == NULLNET_OK && search->best.k > guess &&
           search->best.k < NULLNET_MAX_FOUND_BLOCKS) {
        guess = search->best.k;
        status = try_with_spare_blocks(search, guess, guess + guess / 4);
    }
    return status;
}

static nullnet_status find_best(search *search, const char *method) {
    nn_network *network = search->network;
    bool published = strcmp(method, "spectral") == 0,
         spectral_only = published || strcmp(method, "regularised") == 0;
    nullnet_status status = offer(search, 0);
    search->one_block_length = search->best.length;
    if (search->given > 1)
        search->best.length = INFINITY;
    nn_spectrum_options options = {.regularised = !published || !search->given,
                                   .wanted = search->given,
                                   .most = NULLNET_MAX_FOUND_BLOCKS,
                                   .precise = published && search->given};
    if (status == NULLNET_OK)
        status = nn_find_spectrum(network, options, &search->spectrum);
    nn_job_stage(network->job, "fitting blocks", 0);
    size_t outliers = NN_MIN(search->spectrum.outliers, NULLNET_MAX_FOUND_BLOCKS);
    if (status == NULLNET_OK && search->given != 1 && !(spectral_only && search->given))
        status = run_trials(search, search->given ? search->given : NN_MAX(outliers, 1));
    if (status == NULLNET_OK && published && !search->given) {
        nn_arena_free(&search->spectrum.arena);
        status = nn_find_spectrum(
            network,
            (nn_spectrum_options){.regularised = false, .wanted = search->best.k, .precise = true},
            &search->spectrum);
    }

    if (status == NULLNET_OK && spectral_only) {
        size_t k = search->given = search->given ? search->given : search->best.k;
        search->best.length = INFINITY;
        if ((status = cluster(search, k, k, !published, network->arcs < 1e5 ? 10 : 3)) ==
            NULLNET_OK)
            status = offer(search, 0);
    }
    return status;
}

/* Numbers the blocks from the largest down. */
static void sort_blocks(const nn_network *network, nn_partition *partition) {
    uint32_t sizes[NULLNET_MAX_BLOCKS] = {0}, ranks[NULLNET_MAX_BLOCKS] = {0};
    for (size_t node = 0; node < network->nodes; node++)
        sizes[partition->labels[node]]++;
    for (size_t a = 0; a < partition->k; a++)
        for (size_t b = 0; b < partition->k; b++)
            ranks[a] += sizes[b] > sizes[a] || (sizes[b] == sizes[a] && b < a);
    for (size_t node = 0; node < network->nodes; node++)
        partition->labels[node] = ranks[partition->labels[node]];
}

static bool keep_embedding(search *search, nullnet_fit *fit) {
    const nn_network *network = search->network;
    size_t dimensions = NN_MIN(fit->k, search->spectrum.count);
    nn_tall points = embed(search, dimensions, false);
    fit->dimensions = dimensions * (network->graph->kind == NULLNET_DIRECTED ? 2 : 1);
    fit->embedding = nn_allocate_zeroed(network->graph->nodes * fit->dimensions, sizeof(double));
    for (size_t node = 0; points.values && fit->embedding && node < network->nodes; node++)
        for (size_t i = 0; i < fit->dimensions; i++)
            fit->embedding[network->node_at[node] * fit->dimensions + i] = nn_row(points, node)[i];
    return points.values && fit->embedding;
}

static nullnet_status describe(search *search, bool with_embedding, nullnet_fit *fit) {
    const nn_network *network = search->network;
    const nn_spectrum *spectrum = &search->spectrum;
    sort_blocks(network, &search->best);
    nullnet_status status = nn_set_parameters(network, search->best.labels, search->best.k,
                                              network->nodes, search->corrected, fit);
    if (status != NULLNET_OK)
        return status;
    fit->description_length = search->best.length - search->one_block_length;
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
        fit->confidence[network->node_at[node]] =
            node < network->nodes ? search->best.confidence[node] : NAN;
    return NULLNET_OK;
}

/* Nodes without the attribute are a block of their own. */
static nullnet_status fit_to_attribute(nn_network *network, const nullnet_graph *graph,
                                       const char *attribute, nullnet_fit *fit) {
    uint32_t *codes = NULL, nodes = network->graph->nodes, k = 0;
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
    search search = {.network = network, .corrected = !plain, .given = options->k};
    search.trial = (nn_partition){.k = 1,
                                  .labels = NN_TAKE(&network->arena, network->nodes, uint32_t),
                                  .confidence = NN_TAKE(&network->arena, network->nodes, float)};
    search.best = (nn_partition){.k = 0,
                                 .labels = NN_TAKE(&network->arena, network->nodes, uint32_t),
                                 .confidence = NN_TAKE(&network->arena, network->nodes, float),
                                 .length = INFINITY};
    nullnet_status status =
        network->arena.failed ? nn_no_memory(network->error) : find_best(&search, fit->method);
    if (status == NULLNET_OK)
        status = describe(&search, options->embedding, fit);
    fit->k_at_limit = fit->k_was_found &&
                      NN_MAX(fit->k, search.spectrum.outliers) >= NULLNET_MAX_FOUND_BLOCKS &&
                      fit->k >= NULLNET_MAX_FOUND_BLOCKS / 2;
    nn_arena_free(&search.spectrum.arena);
    free(search.points.data);
    return status;
}
