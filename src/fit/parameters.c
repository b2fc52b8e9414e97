/* The parameters of a block model, given its labels. */
#include <math.h>

#include "fit/fitters.h"
#include "fit/tally.h"
#include "generate/odds.h"

/* With two sides, blocks of tails come first and blocks of heads after them. */
static bool solve_odds(const nn_tally *tally, const uint32_t *labels, nn_arena *arena,
                       nn_odds *odds, nn_odds_fit *fit) {
    const nn_network *network = tally->network;
    size_t sides = (size_t)network->sides, k = tally->k, blocks = sides * k, nodes = network->nodes;
    double *ends = NN_TAKE(arena, blocks * blocks, double);
    *odds = (nn_odds){.count = (uint32_t)(sides * nodes),
                      .twin = sides == 2 ? network->nodes : 0,
                      .nodes = NN_TAKE(arena, sides * nodes, nullnet_planted),
                      .blocks = blocks,
                      .rates = NN_TAKE(arena, blocks * blocks, double)};
    if (arena->failed)
        return false;
    for (size_t side = 0; side < sides; side++)
        for (uint32_t node = 0; node < nodes; node++)
            odds->nodes[side * nodes + node] =
                (nullnet_planted){.node = node,
                                  .group = (uint32_t)(side * k) + labels[node],
                                  .value = nn_degree(network, (int)side, node)};
    for (size_t a = 0; a < k; a++)
        for (size_t b = 0; b < k; b++)
            ends[a * blocks + blocks - k + b] = ends[(blocks - k + b) * blocks + a] =
                tally->arcs[a * tally->stride + b];
    fit->ends = ends;
    return nn_odds_solve(odds, fit);
}

double nn_saturation(const nn_tally *tally, const uint32_t *labels) {
    nn_arena arena = {};
    nn_odds odds;
    nn_odds_fit fit = {.most_classes = 128, .tolerance = 0.01};
    double excess = solve_odds(tally, labels, &arena, &odds, &fit)
                        ? fit.log_likelihood - nn_tally_likelihood(tally)
                        : NAN;
    nn_arena_free(&arena);
    return tally->network->independence * excess;
}

/* Thetas are scaled to a mean of 1 over the nodes of a block that have one. */
static bool set_corrections(const nn_tally *tally, const uint32_t *labels, nn_arena *arena,
                            nullnet_fit *fit) {
    const nn_network *network = tally->network;
    nn_odds odds;
    nn_odds_fit solved = {.most_classes = (size_t)fmin(fmax(2 * sqrt(network->arcs), 256),
                                                       tally->k <= 16 ? 1024 : 2048),
                          .most_work = 20000000,
                          .tolerance = 1e-4};
    size_t k = tally->k, nodes = network->graph->nodes;
    double *means = NN_TAKE(arena, 2 * k, double), *counts = NN_TAKE(arena, 2 * k, double);
    bool directed = network->graph->kind == NULLNET_DIRECTED;
    fit->theta = nn_allocate_zeroed(nodes, sizeof(double));
    fit->in_theta = directed ? nn_allocate_zeroed(nodes, sizeof(double)) : fit->theta;
    fit->rates = nn_allocate(k * k, sizeof(double));
    if (!fit->theta || !fit->in_theta || !fit->rates ||
        !solve_odds(tally, labels, arena, &odds, &solved))
        return false;
    for (const nullnet_planted *node = odds.nodes; node < odds.nodes + odds.count; node++) {
        means[node->group] += node->value;
        counts[node->group] += node->value > 0;
    }
    for (size_t block = 0; block < odds.blocks; block++)
        means[block] /= fmax(counts[block], 1);
    for (const nullnet_planted *node = odds.nodes; node < odds.nodes + odds.count; node++)
        if (node->value > 0)
            (node->group < k ? fit->theta : fit->in_theta)[network->node_at[node->node]] =
                node->value / means[node->group];
    for (size_t a = 0; a < k; a++)
        for (size_t b = 0, head = odds.blocks - k; b < k; b++, head++)
            fit->rates[a * k + b] = odds.rates[a * odds.blocks + head] * (means[a] * means[head]);
    fit->log_likelihood = solved.log_likelihood;
    return true;
}

nullnet_status nn_set_parameters(const nn_network *network, const uint32_t *labels, size_t k,
                                 size_t nodes, bool corrected, nullnet_fit *fit) {
    nn_arena arena = {};
    nn_tally tally = nn_take_tally(&arena, network, false, k);
    fit->k = (uint32_t)k;
    fit->labels = nn_allocate(network->graph->nodes, sizeof *fit->labels);
    fit->sizes = nn_allocate_zeroed(k, sizeof *fit->sizes);
    fit->matrix = nn_allocate(k * k, sizeof *fit->matrix);
    bool allocated = !arena.failed && fit->labels && fit->sizes && fit->matrix;
    if (allocated) {
        nn_tally_labels(&tally, labels, k, nodes);
        for (size_t node = 0; node < network->graph->nodes; node++)
            fit->labels[network->node_at[node]] = node < nodes ? labels[node] : NULLNET_NO_LABEL;
        for (size_t a = 0; a < k; a++) {
            fit->sizes[a] = (uint32_t)(tally.sizes[0][a] + tally.sizes[1][a]);
            for (size_t b = 0; b < k; b++)
                fit->matrix[a * k + b] =
                    tally.arcs[a * tally.stride + b] / fmax(nn_pairs_between(&tally, a, b), 1);
        }
        fit->log_likelihood = nn_tally_likelihood(&tally);
        allocated = !corrected || set_corrections(&tally, labels, &arena, fit);
    }
    nn_arena_free(&arena);
    return allocated ? NULLNET_OK : nn_no_memory(network->error);
}
