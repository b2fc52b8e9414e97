/* The shortest description gives up at about twice the threshold of detection, where labels are too
 * unsure to be worth stating. Belief propagation sums over them, and so its likelihood, less a
 * charge for each parameter, is evidence that holds down to the threshold. */
#include <math.h>
#include <string.h>

#include "fit/propagation.h"
#include "fit/search.h"

/* Short cycles push a whole band of values past the bulk, and mislead belief propagation. A
 * spectrum with more than this is taken to be of that kind. */
constexpr int MOST_FAINT_BLOCKS = 29;
constexpr int FEW_BLOCKS = 6;
constexpr int SWEEPS_TO_IMPROVE = 30;
constexpr int SWEEPS_TO_FIND = 150;

constexpr double NATS_A_PARAMETER = 1.25;
constexpr double NATS_FOR_ANY_BLOCKS = 1.5;
/* Less than this may only be how the two methods charge for the same blocks. */
constexpr double CLEARLY_BETTER = 20;
constexpr double NEAR_THE_BULK = 1.05;
constexpr double WITHIN_THE_BULK = 0.99; /* times its edge */

static double charge_for(const nn_network *network, size_t k) {
    double more = (double)k - 1;
    double parameters = network->sides == 1 ? more * (more + 3) / 2 : more * (more + 2);
    return k > 1 ? NATS_FOR_ANY_BLOCKS + NATS_A_PARAMETER * parameters : 0;
}

/* Runs from those labels into the trial, and keeps that if it has the best evidence yet. */
static nullnet_status offer(nn_search *search, nn_partition *start, nn_propagation run,
                            bool *is_kept) {
    size_t k = start->k;
    nullnet_status status = nn_propagate(search->network, &run, start, &search->trial);
    double evidence = run.gain - charge_for(search->network, k);
    if (status != NULLNET_OK || search->trial.k < k || !(evidence > search->evidence))
        return status;
    *is_kept = !search->spectral_only && evidence > 0 &&
               (k != search->best.k || evidence > search->evidence + CLEARLY_BETTER);
    search->evidence = evidence;
    if (*is_kept)
        nn_keep_trial(search);
    return status;
}

static nullnet_status improve_best(nn_search *search) {
    nn_propagation run = {.corrected = search->corrected,
                          .sweeps = SWEEPS_TO_IMPROVE,
                          .least_gain = search->evidence};
    search->trial.length = search->best.length;
    return offer(search, &search->best, run, &(bool){false});
}

/* Blocks that link alike in both directions show sooner if an arc counts at both its ends. */
static nn_network without_directions(const nn_network *network, nn_arena *arena) {
    nn_network view = *network;
    uint32_t *starts = NN_TAKE(arena, (size_t)network->nodes + 1, uint32_t), end = 0;
    uint32_t *neighbours = NN_TAKE(arena, 2 * network->graph->count + 1, uint32_t);
    for (uint32_t node = 0; !arena->failed && node < network->nodes; starts[++node] = end)
        for (int side = 0; side < 2; end += nn_degree(network, side++, node))
            memcpy(neighbours + end,
                   network->lists[side].neighbours + network->lists[side].starts[node],
                   nn_degree(network, side, node) * sizeof *neighbours);
    view.sides = 1;
    view.arcs *= 2;
    view.lists[0] = view.lists[1] = (nullnet_adjacency){.starts = starts, .neighbours = neighbours};
    return view;
}

static nullnet_status find_spectrum(nn_search *search, bool ignores_directions,
                                    nn_spectrum *spectrum) {
    nn_arena arena = {};
    nn_network view =
        ignores_directions ? without_directions(search->network, &arena) : *search->network;
    nn_spectrum_options options = {.regularised = true,
                                   .for_faint_blocks = true,
                                   .allows_for_density = true,
                                   .wanted = search->given,
                                   .most = MOST_FAINT_BLOCKS};
    nullnet_status status =
        arena.failed ? nn_no_memory(view.error) : nn_find_spectrum(&view, options, spectrum);
    nn_arena_free(&arena);
    return status;
}

static nullnet_status try_blocks(nn_search *search, const nn_spectrum *spectrum, size_t k,
                                 bool *is_kept) {
    *is_kept = false;
    if (k > search->network->nodes || !nn_can_propagate(search->network, k))
        return NULLNET_OK;
    nullnet_status status = nn_cluster(search, nn_embed(search, spectrum, k, true), k, 2);
    nn_propagation run = {.corrected = search->corrected,
                          .sweeps = SWEEPS_TO_FIND,
                          .least_gain = fmax(search->evidence, 0) + charge_for(search->network, k)};
    return status == NULLNET_OK ? offer(search, &search->trial, run, is_kept) : status;
}

static size_t count_beyond(const nn_spectrum *spectrum, double times_the_edge) {
    size_t count = 0;
    for (size_t i = 0; i < spectrum->count; i++)
        count += fabs(spectrum->values[i]) > times_the_edge * spectrum->bulk_edge;
    return count;
}

/* From the values that chance cannot explain, up to those that it might. If the last block found is
 * near the bulk, another may lie just within it. */
static nullnet_status try_each_number(nn_search *search, const nn_spectrum *spectrum) {
    if (spectrum->outliers > MOST_FAINT_BLOCKS)
        return NULLNET_OK;
    size_t sure = count_beyond(spectrum, 1.002 + 2 * pow(search->network->nodes, -2.0 / 3)),
           clear = count_beyond(spectrum, NEAR_THE_BULK),
           most = NN_MIN(count_beyond(spectrum, WITHIN_THE_BULK), MOST_FAINT_BLOCKS);
    nullnet_status status = NULLNET_OK;
    bool is_kept = true;
    for (size_t k = NN_MAX(sure, search->best.k + 1);
         status == NULLNET_OK && k <= most &&
         (k <= NN_MAX(spectrum->outliers, 2) || (is_kept && k > clear + 1));
         k++)
        status = try_blocks(search, spectrum, k, &is_kept);
    return status;
}

static nullnet_status start_from_spectrum(nn_search *search, bool ignores_directions) {
    nn_spectrum spectrum = {};
    nullnet_status status = find_spectrum(search, ignores_directions, &spectrum);
    nn_job_stage(search->network->job, "looking for faint blocks", 0);
    if (status == NULLNET_OK)
        status = search->given ? try_blocks(search, &spectrum, search->given, &(bool){false})
                               : try_each_number(search, &spectrum);
    nn_arena_free(&spectrum.arena);
    return status;
}

/* Among many clear blocks, a search for more would cost much and seldom pay. */
static bool may_hide_blocks(const nn_search *search) {
    size_t k = search->best.k, outliers = search->spectrum.outliers;
    bool are_clear = count_beyond(&search->spectrum, NEAR_THE_BULK) >= k;
    if (search->spectral_only || k > MOST_FAINT_BLOCKS)
        return false;
    return search->given
               ? k > 1 && !are_clear
               : outliers <= MOST_FAINT_BLOCKS && (k <= FEW_BLOCKS || !are_clear || outliers > k);
}

nullnet_status nn_search_for_faint_blocks(nn_search *search) {
    nn_network *network = search->network;
    bool can_propagate = search->best.k > 1 && nn_can_propagate(network, search->best.k);
    nullnet_status status = NULLNET_OK;
    search->evidence = search->one_block_length - search->best.length;
    if (can_propagate)
        status = improve_best(search);
    int views = !may_hide_blocks(search) ? 0 : network->graph->kind == NULLNET_DIRECTED ? 2 : 1;
    for (int view = 0; status == NULLNET_OK && view < views; view++)
        status = start_from_spectrum(search, view == 1);
    /* Labels are only as sure as the blocks themselves. */
    float doubt = (float)(1 / (1 + exp(search->evidence)));
    for (uint32_t node = 0; node < network->nodes; node++)
        search->best.confidence[node] +=
            doubt * (1 / (float)search->best.k - search->best.confidence[node]);
    return status == NULLNET_OK && isnan(search->best.length)
               ? nn_measure_partition(search, &search->best)
               : status;
}
