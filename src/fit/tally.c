#include "fit/tally.h"

#include <math.h>
#include <string.h>

#include "platform/maths.h"

nn_tally nn_take_tally(nn_arena *arena, const nn_network *network, bool corrected,
                       size_t most_blocks) {
    size_t stride = nn_width_for(most_blocks);
    return (nn_tally){.network = network,
                      .corrected = corrected,
                      .k = most_blocks,
                      .stride = stride,
                      .arcs = NN_TAKE(arena, stride * stride, double),
                      .weights = {NN_TAKE(arena, stride, double), NN_TAKE(arena, stride, double)},
                      .sizes = {NN_TAKE(arena, stride, double), NN_TAKE(arena, stride, double)}};
}

void nn_clear_tally(nn_tally *tally) {
    memset(tally->arcs, 0, tally->stride * tally->stride * sizeof(double));
    for (int side = 0; side < 2; side++) {
        memset(tally->weights[side], 0, tally->stride * sizeof(double));
        memset(tally->sizes[side], 0, tally->stride * sizeof(double));
    }
}

static double pairs_of(const nn_tally *tally, double tails, double heads, bool same_block) {
    bool has_loops =
        same_block && !tally->corrected && tally->network->graph->kind != NULLNET_TWO_MODE;
    return tails * fmax(heads - has_loops, 0);
}

double nn_pairs_between(const nn_tally *tally, size_t from, size_t to) {
    return pairs_of(tally, tally->weights[0][from], tally->weights[1][to], from == to);
}

void nn_tally_labels(nn_tally *tally, const uint32_t *labels, size_t k, size_t nodes) {
    const nn_network *network = tally->network;
    nullnet_adjacency out = network->lists[0];
    tally->k = k;
    nn_clear_tally(tally);
    for (size_t node = 0; node < nodes; node++) {
        double *row = tally->arcs + labels[node] * tally->stride;
        row[0] += k == 1 ? nn_degree(network, 0, node) : 0;
        for (uint32_t i = out.starts[node]; k > 1 && i < out.starts[node + 1]; i++)
            row[labels[out.neighbours[i]]]++;
        for (int side = 0; side < 2; side++)
            tally->weights[side][labels[node]] += nn_weight_of(tally, side, node);
        tally->sizes[nn_mode_of(network, node)][labels[node]]++;
    }
}

/* Without directions each pair of blocks is met twice, and mutual arcs say one thing twice. */
static double share_of_pair(const nn_tally *tally) {
    return tally->network->independence * tally->network->sides / 2;
}

static double pair_likelihood(const nn_tally *tally, double arcs, double pairs) {
    if (arcs <= 0 || pairs <= 0 || (!tally->corrected && arcs >= pairs))
        return 0;
    return share_of_pair(tally) * (arcs * log(arcs / pairs) +
                                   (tally->corrected ? 0 : (pairs - arcs) * log1p(-arcs / pairs)));
}

double nn_tally_likelihood(const nn_tally *tally) {
    double sum = 0;
    for (size_t a = 0; a < tally->k; a++)
        for (size_t b = 0; b < tally->k; b++)
            sum += pair_likelihood(tally, tally->arcs[a * tally->stride + b],
                                   nn_pairs_between(tally, a, b));
    return sum / tally->network->independence;
}

/* The logarithm of the ways to share `items` among `bins`. */
static double sharing_length(double items, double bins) {
    return bins < 1 ? 0
                    : nn_log_factorial(items + bins - 1) - nn_log_factorial(items) -
                          nn_log_factorial(bins - 1);
}

/* A count that has been stated is not left to chance, which saves this much of its likelihood. */
static double stirling(double count) {
    return log1p(2 * NN_PI * count) / 2;
}

static double pair_length(const nn_tally *tally, double arcs, double tails, double heads,
                          bool same_block) {
    return arcs <= 0 ? 0
                     : -pair_likelihood(tally, arcs, pairs_of(tally, tails, heads, same_block)) -
                           share_of_pair(tally) * stirling(arcs);
}

static double block_length(const nn_tally *tally, const double weights[2], const double sizes[2]) {
    double length = -nn_log_factorial(sizes[0]) - nn_log_factorial(sizes[1]);
    return length + (tally->corrected
                         ? share_of_pair(tally) * (stirling(weights[0]) + stirling(weights[1]))
                         : 0);
}

/* Edges within blocks and between them are shared out separately, so that many well separated
 * blocks cost little. */
static double counts_length(const nn_tally *tally, double k, double arcs_within) {
    double share = share_of_pair(tally), edges = share * tally->network->arcs,
           within = share * arcs_within;
    double modes = tally->network->graph->kind == NULLNET_TWO_MODE ? 2 : 1;
    return modes * sharing_length(tally->network->nodes / modes, k) + (k > 1 ? log1p(edges) : 0) +
           sharing_length(within, k) + sharing_length(fmax(edges - within, 0), share * k * (k - 1));
}

static double arcs_within(const nn_tally *tally) {
    double sum = 0;
    for (size_t a = 0; a < tally->k; a++)
        sum += tally->arcs[a * (tally->stride + 1)];
    return sum;
}

/* The terms of the description that involve either block, as they are or as one. */
static double length_around(const nn_tally *tally, size_t a, size_t b, bool merged) {
    const double *arcs = tally->arcs, *tails = tally->weights[0], *heads = tally->weights[1];
    size_t stride = tally->stride, both[2] = {a, b};
    double length = 0, other = merged;
    for (size_t i = 0; i < (merged ? 1U : 2U); i++) {
        size_t own = both[i];
        double weights[2] = {tails[own] + other * tails[b], heads[own] + other * heads[b]};
        double sizes[2] = {tally->sizes[0][own] + other * tally->sizes[0][b],
                           tally->sizes[1][own] + other * tally->sizes[1][b]};
        length += block_length(tally, weights, sizes);
        for (size_t c = 0; c < tally->k; c++) {
            double out = arcs[own * stride + c] + other * arcs[b * stride + c];
            if (c != a && c != b) {
                double outward = pair_length(tally, out, weights[0], heads[c], false);
                length +=
                    outward +
                    (tally->network->sides == 1
                         ? outward
                         : pair_length(tally, arcs[c * stride + own] + other * arcs[c * stride + b],
                                       tails[c], weights[1], false));
            } else if (!merged) {
                length += pair_length(tally, out, weights[0], heads[c], c == own);
            } else if (c == a) {
                length += pair_length(tally, out + arcs[a * stride + b] + arcs[b * stride + b],
                                      weights[0], weights[1], true);
            }
        }
    }
    return length;
}

double nn_description_length(const nn_tally *tally) {
    double length = counts_length(tally, (double)tally->k, arcs_within(tally));
    for (size_t a = 0; a < tally->k; a++) {
        length += block_length(tally, (double[]){tally->weights[0][a], tally->weights[1][a]},
                               (double[]){tally->sizes[0][a], tally->sizes[1][a]});
        for (size_t b = 0; b < tally->k; b++)
            length += pair_length(tally, tally->arcs[a * tally->stride + b], tally->weights[0][a],
                                  tally->weights[1][b], a == b);
    }
    return length;
}

static double merging_cost(const nn_tally *tally, size_t a, size_t b) {
    double k = (double)tally->k, within = arcs_within(tally);
    double between = tally->arcs[a * tally->stride + b] + tally->arcs[b * tally->stride + a];
    return length_around(tally, a, b, true) - length_around(tally, a, b, false) +
           counts_length(tally, k - 1, within + between) - counts_length(tally, k, within);
}

/* Adds line `b` of an array to line `a`, and moves the last line into its place. */
static void fold(double *values, size_t step, size_t a, size_t b, size_t last) {
    values[a * step] += values[b * step];
    values[b * step] = values[last * step];
}

static void fold_square(double *values, size_t stride, size_t a, size_t b, size_t last) {
    for (size_t c = 0; c <= last; c++)
        fold(values + c * stride, 1, a, b, last);
    for (size_t c = 0; c < last; c++)
        fold(values + c, stride, a, b, last);
}

/* A merge changes the costs of other pairs only a little, so they are kept until one is chosen. */
bool nn_merge_blocks(nn_tally *tally, size_t least, size_t most, uint32_t *new_labels) {
    size_t old_k = tally->k, stride = tally->stride;
    double *costs = nn_allocate_zeroed(stride * stride, sizeof *costs);
    if (!costs)
        return false;
    for (size_t b = 0; b < old_k; b++) {
        new_labels[b] = (uint32_t)b;
        for (size_t a = 0; a < b; a++)
            costs[a * stride + b] = costs[b * stride + a] = merging_cost(tally, a, b);
    }
    while (tally->k > NN_MAX(least, 1)) {
        size_t best = 1, last = tally->k - 1;
        for (size_t b = 1; b <= last; b++)
            for (size_t a = 0; a < b; a++)
                best = costs[a * stride + b] < costs[best] ? a * stride + b : best;
        size_t a = best / stride, b = best % stride;
        if (tally->k <= most && merging_cost(tally, a, b) >= 0)
            break;
        fold_square(tally->arcs, stride, a, b, last);
        fold_square(costs, stride, a, b, last);
        for (int side = 0; side < 2; side++) {
            fold(tally->weights[side], 1, a, b, last);
            fold(tally->sizes[side], 1, a, b, last);
        }
        for (size_t old = 0; old < old_k; old++)
            new_labels[old] = (uint32_t)(new_labels[old] == b      ? a
                                         : new_labels[old] == last ? b
                                                                   : new_labels[old]);
        tally->k--;
        for (size_t c = 0; c < tally->k; c++)
            costs[a * stride + c] = costs[c * stride + a] =
                c == a ? 0 : merging_cost(tally, NN_MIN(a, c), NN_MAX(a, c));
    }
    free(costs);
    return true;
}
