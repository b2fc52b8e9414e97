/* The spectrum suggests the number of blocks and a start. Each trial
 * clusters the embedding, perhaps into too many blocks that it then merges, and refines them by
 * likelihood; the shortest description wins. One block is always among the trials, so a value that
 * strays past the bulk by chance makes no block. */
#include "fit/search.h"

#include <math.h>
#include <string.h>

#include "fit/fitters.h"
#include "fit/kmeans.h"
#include "fit/split.h"

constexpr int MOST_DIMENSIONS = 64;
constexpr int SWEEPS = 50;
constexpr int SWEEPS_BEFORE_MERGING = 6;
/* Below this, more trials cost next to nothing. */
constexpr int FEW_ARCS = 4096;
constexpr int ROUNDS_IF_FEW = 4;

constexpr double WORTH_A_ROUND = 2e-3; /* of all that the blocks have saved */

/* A digraph's node has both its left and right coordinates; a two-mode one has only its own. */
nn_tall nn_embed(nn_search *search, const nn_spectrum *spectrum, size_t dimensions,
                 bool on_sphere) {
    dimensions = NN_MIN(dimensions, spectrum->count);
    const nn_network *network = search->network;
    size_t offset =
        network->graph->kind == NULLNET_DIRECTED && spectrum->sides == 2 ? dimensions : 0;
    nn_tall points = {.rows = network->nodes, .width = nn_width_for(dimensions + offset)};
    points.values = nn_scratch_zeroed(&search->points, points.rows * points.width, sizeof(float));
    for (size_t node = 0; points.values && node < points.rows; node++) {
        float *point = nn_row(points, node), squares = 0;
        for (int side = 0; side < spectrum->sides; side++) {
            const float *own = nn_row(spectrum->vectors[side], node);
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

nullnet_status nn_cluster(nn_search *search, nn_tall points, size_t k, size_t starts) {
    search->trial.k = k;
    search->trial.length = NAN;
    for (uint32_t node = 0; node < search->network->nodes; node++)
        search->trial.confidence[node] = NAN;
    return points.values ? nn_kmeans(search->network, points, k, starts, search->trial.labels)
                         : nn_no_memory(search->network->error);
}

static nullnet_status cluster(nn_search *search, size_t dimensions, size_t k, bool on_sphere,
                              size_t starts) {
    return nn_cluster(search, nn_embed(search, &search->spectrum, dimensions, on_sphere), k,
                      starts);
}

/* Refining can empty a block that was asked for. Parting the two modes of another costs no
 * likelihood; failing that, the least sure node stands alone. */
static void add_block(const nn_network *network, nn_partition *partition) {
    uint32_t sizes[2][NULLNET_MAX_BLOCKS] = {}, *labels = partition->labels, mixed = 0,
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

nullnet_status nn_measure_partition(nn_search *search, nn_partition *partition) {
    nn_arena arena = {};
    nn_tally tally = nn_take_tally(&arena, search->network, search->corrected, partition->k);
    if (!arena.failed) {
        nn_tally_labels(&tally, partition->labels, partition->k, search->network->nodes);
        if (isnan(partition->length))
            partition->length = nn_description_length(&tally);
        partition->length -= search->corrected ? nn_saturation(&tally, partition->labels) : 0;
    }
    bool failed = arena.failed || isnan(partition->length);
    nn_arena_free(&arena);
    return failed ? nn_no_memory(search->network->error) : NULLNET_OK;
}

/* Keeps the trial if it is the best so far. */
static nullnet_status offer(nn_search *search) {
    nn_partition *trial = &search->trial;
    if (trial->k == search->best.k && search->best.length < INFINITY &&
        memcmp(trial->labels, search->best.labels,
               search->network->nodes * sizeof *trial->labels) == 0)
        return NULLNET_OK;
    nullnet_status status = nn_measure_partition(search, trial);
    if (status == NULLNET_OK && trial->length < search->best.length)
        nn_keep_trial(search);
    return status;
}

static nullnet_status refine_and_offer(nn_search *search) {
    nullnet_status status = nn_refine(search->network, search->corrected, SWEEPS, &search->trial);
    if (status != NULLNET_OK)
        return status;
    while (search->trial.k < search->given)
        add_block(search->network, &search->trial);
    /* Where the data do not support the given number, beliefs dissolve and leave labels that mean
     * nothing, so those are judged as they stand. */
    search->trial.length = search->given ? NAN : search->trial.length;
    return offer(search);
}

static nullnet_status merge_trial(nn_search *search) {
    nn_partition *trial = &search->trial;
    nn_arena arena = {};
    nn_tally tally = nn_take_tally(&arena, search->network, search->corrected, trial->k);
    uint32_t new_labels[2 * NULLNET_MAX_BLOCKS];
    if (!arena.failed)
        nn_tally_labels(&tally, trial->labels, trial->k, search->network->nodes);
    bool merged = !arena.failed && nn_merge_blocks(&tally, search->given, search->most, new_labels);
    for (size_t node = 0; merged && node < search->network->nodes; node++)
        trial->labels[node] = new_labels[trial->labels[node]];
    trial->k = tally.k;
    nn_arena_free(&arena);
    return merged ? NULLNET_OK : nn_no_memory(search->network->error);
}

static nullnet_status merge_and_offer(nn_search *search) {
    nullnet_status status =
        nn_refine(search->network, search->corrected, SWEEPS_BEFORE_MERGING, &search->trial);
    if (status == NULLNET_OK)
        status = merge_trial(search);
    return status == NULLNET_OK && (search->trial.k > 1 || search->given) ? refine_and_offer(search)
                                                                          : status;
}

/* Spare blocks let k-means miss none, at the price of splitting some. */
static nullnet_status try_with_spare_blocks(nn_search *search, size_t dimensions, size_t guess) {
    size_t k = NN_MIN(guess + NN_MAX(guess / 5, 2), search->network->nodes);
    nullnet_status status = cluster(search, dimensions, k, search->corrected, 1);
    return status == NULLNET_OK ? merge_and_offer(search) : status;
}

/* While that shortens the description by enough to go on for. */
static nullnet_status try_splitting(nn_search *search) {
    nullnet_status status = NULLNET_OK;
    nn_partition *trial = &search->trial, *best = &search->best;
    for (double before = INFINITY;
         status == NULLNET_OK && best->k > 1 &&
         before - best->length > WORTH_A_ROUND * fabs(search->one_block_length - best->length);) {
        before = best->length;
        trial->k = best->k;
        memcpy(trial->labels, best->labels, search->network->nodes * sizeof *trial->labels);
        if (!nn_split_blocks(search->network, trial))
            return nn_no_memory(search->network->error);
        if (trial->k > best->k || best->k > MOST_DIMENSIONS)
            status = merge_and_offer(search);
    }
    return status;
}

static nullnet_status run_trials(nn_search *search, size_t guess) {
    nullnet_status status = NULLNET_OK;
    int rounds = search->network->arcs < FEW_ARCS ? ROUNDS_IF_FEW : 1;
    for (int round = 0; status == NULLNET_OK && round < rounds; round++) {
        if (guess > 1 && (status = cluster(search, guess, guess, true, 2)) == NULLNET_OK)
            status = refine_and_offer(search);
        if (status == NULLNET_OK && search->given && round > 0 &&
            (status = cluster(search, guess + (size_t)round - 1, guess, true, 2)) == NULLNET_OK)
            status = offer(search);
        if (status == NULLNET_OK)
            status = try_with_spare_blocks(search, NN_MAX(guess, 2) + (size_t)round, guess);
    }
    /* The spectrum can miss blocks, so the search goes on while it finds more. */
    while (status == NULLNET_OK && search->best.k > guess && search->best.k < MOST_DIMENSIONS) {
        guess = search->best.k;
        status = try_with_spare_blocks(search, guess, guess + guess / 4);
    }
    return status == NULLNET_OK ? try_splitting(search) : status;
}

nullnet_status nn_search_for_blocks(nn_search *search, const char *method) {
    nn_network *network = search->network;
    bool published = strcmp(method, "spectral") == 0;
    nullnet_status status = offer(search);
    search->one_block_length = search->best.length;
    if (search->given > 1)
        search->best.length = INFINITY;
    nn_spectrum_options options = {.regularised = !published || !search->given,
                                   .wanted = search->given,
                                   .most = MOST_DIMENSIONS,
                                   .precise = published && search->given};
    if (status == NULLNET_OK)
        status = nn_find_spectrum(network, options, &search->spectrum);
    nn_job_stage(network->job, "fitting blocks", 0);
    size_t outliers = NN_MIN(search->spectrum.outliers, MOST_DIMENSIONS);
    if (status == NULLNET_OK && search->given != 1 && !(search->spectral_only && search->given))
        status = run_trials(search, search->given ? search->given : NN_MAX(outliers, 1));
    if (status == NULLNET_OK && published && !search->given) {
        nn_arena_free(&search->spectrum.arena);
        status = nn_find_spectrum(
            network,
            (nn_spectrum_options){.regularised = false, .wanted = search->best.k, .precise = true},
            &search->spectrum);
    }

    if (status == NULLNET_OK && search->spectral_only) {
        size_t k = search->given = search->given ? search->given : search->best.k;
        search->best.length = INFINITY;
        if ((status = cluster(search, k, k, !published, network->arcs < FEW_ARCS ? 10 : 3)) ==
            NULLNET_OK)
            status = offer(search);
    }
    return status;
}
