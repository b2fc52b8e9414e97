/* Each node holds a belief in each block. A sweep visits the nodes a few at a time, from the hubs
 * down, and sets their beliefs from those of their neighbours; the model's parameters are then
 * estimated afresh. Beliefs change in place, which keeps disassortative blocks from oscillating. */
#include "fit/sweeps.h"

#include <math.h>
#include <string.h>

constexpr int MOST_ROWS_AT_ONCE = 128;
constexpr int FEWEST_TURNS = 32;

constexpr double SETTLED = 1e-3; /* mean change of a node's beliefs in a sweep */
constexpr double PRIOR_ARCS = 0.1;
constexpr double IMPOSSIBLE = -1e30;

typedef struct refiner {
    nn_network *network;
    nn_tally tally, next;
    nn_tall beliefs, sums[2], scores;
    /* By side: what a neighbour in each block adds to the score of each, and what that block's
     * weight takes away. */
    nn_tall rewards[2], costs[2];
    nn_tall totals; /* the blocks' weights on the other side, as they change */
    float *priors[2], *fields[2];
} refiner;

void nn_estimate_prior(const double *sizes, size_t blocks, float *logs) {
    double nodes = 0, evidence = 0, k = (double)blocks;
    for (size_t a = 0; a < blocks; a++)
        nodes += sizes[a];
    for (size_t a = 0; a < blocks; a++)
        evidence += sizes[a] > 0 ? sizes[a] * log(sizes[a] * k / nodes) : 0;
    bool differ = evidence > (sqrt(k) + 1) / 2 * log1p(nodes);
    for (size_t a = 0; a < nn_width_for(blocks); a++)
        logs[a] = (float)(a >= blocks ? IMPOSSIBLE
                          : differ    ? log((sizes[a] + 0.5) / (nodes + k / 2))
                                      : -log(k));
}

static void estimate(refiner *refiner) {
    const nn_tally *tally = &refiner->tally;
    size_t k = tally->k;
    double all_weights[2] = {0, 0};
    for (size_t a = 0; a < tally->stride; a++) {
        for (int side = 0; side < 2; side++) {
            nn_row(refiner->totals, (size_t)side)[a] = (float)tally->weights[!side][a];
            all_weights[side] += tally->weights[side][a];
        }
    }
    for (int mode = 0; mode < 2; mode++)
        nn_estimate_prior(tally->sizes[mode], k, refiner->priors[mode]);
    double prior_pairs = PRIOR_ARCS * all_weights[0] * all_weights[1] / refiner->network->arcs;
    for (size_t a = 0; a < k; a++) {
        for (size_t b = 0; b < k; b++) {
            double rate = (tally->arcs[a * tally->stride + b] + PRIOR_ARCS) /
                          (nn_pairs_between(tally, a, b) + prior_pairs);
            double cost = tally->corrected ? rate : -log1p(-fmin(rate, 0.999));
            nn_row(refiner->costs[0], b)[a] = nn_row(refiner->costs[1], a)[b] = (float)cost;
            nn_row(refiner->rewards[0], b)[a] = nn_row(refiner->rewards[1], a)[b] =
                (float)(log(rate) + (tally->corrected ? 0 : cost));
        }
    }
}

static nn_tall gather(const refiner *refiner, int side, size_t first, size_t rows) {
    nn_tall sums = nn_rows_from(refiner->sums[side], 0, rows);
    refiner->network->kernels->gather(
        &(nn_gathering){.lists = nn_lists_from(refiner->network, side, first),
                        .in = refiner->beliefs,
                        .out = sums});
    return sums;
}

/* Leaves the new beliefs of those nodes in `scores`. */
static void score(const refiner *refiner, size_t first, nn_tall scores) {
    const nn_network *network = refiner->network;
    size_t width = scores.width;
    for (int side = 0; side < network->sides; side++)
        network->kernels->multiply(
            nn_rows_from(refiner->totals, (size_t)side, 1), refiner->costs[side],
            (nn_tall){.values = refiner->fields[side], .rows = 1, .width = width}, false);
    for (size_t row = 0; row < scores.rows; row++) {
        const float *prior = refiner->priors[nn_mode_of(network, first + row)];
        float *restrict out = nn_row(scores, row),
                        tail = nn_weight_of(&refiner->tally, 0, first + row),
                        head = nn_weight_of(&refiner->tally, 1, first + row);
        for (size_t a = 0; a < width; a++)
            out[a] = prior[a] - tail * refiner->fields[0][a] - head * refiner->fields[1][a];
    }
    for (int side = 0; side < network->sides; side++)
        network->kernels->multiply(gather(refiner, side, first, scores.rows),
                                   refiner->rewards[side], scores, true);
    network->kernels->normalise_exponentials(scores);
}

/* Adds those nodes to the next tally; `sums[0]` holds their successors' beliefs. */
static void count(refiner *refiner, size_t first, nn_tall beliefs) {
    nn_tally *next = &refiner->next;
    refiner->network->kernels->cross(beliefs, nn_rows_from(refiner->sums[0], 0, beliefs.rows),
                                     nullptr, next->arcs);
    for (size_t row = 0; row < beliefs.rows; row++) {
        double *restrict sizes = next->sizes[nn_mode_of(refiner->network, first + row)],
                         *restrict tails = next->weights[0], *restrict heads = next->weights[1];
        double tail = nn_weight_of(next, 0, first + row), head = nn_weight_of(next, 1, first + row);
        for (size_t a = 0; a < beliefs.width; a++) {
            double belief = nn_row(beliefs, row)[a];
            sizes[a] += belief;
            tails[a] += tail * belief;
            heads[a] += head * belief;
        }
    }
}

/* Returns the sum of the changes. */
static double adopt(refiner *refiner, size_t first, nn_tall scores) {
    float changes[NN_LANES] = {}, *restrict heads = nn_row(refiner->totals, 0),
          *restrict tails = nn_row(refiner->totals, 1);
    for (size_t row = 0; row < scores.rows; row++) {
        float *restrict beliefs = nn_row(refiner->beliefs, first + row);
        const float *restrict new = nn_row(scores, row);
        float tail = nn_weight_of(&refiner->tally, 0, first + row),
              head = nn_weight_of(&refiner->tally, 1, first + row);
        for (size_t column = 0; column < scores.width; column += NN_LANES) {
            for (size_t lane = 0; lane < NN_LANES; lane++) {
                float change = new[column + lane] - beliefs[column + lane];
                beliefs[column + lane] = new[column + lane];
                heads[column + lane] += head * change;
                tails[column + lane] += tail * change;
                changes[lane] += fabsf(change);
            }
        }
    }
    double sum = 0;
    for (size_t lane = 0; lane < NN_LANES; lane++)
        sum += changes[lane];
    return sum;
}

/* Updates the beliefs if asked, and tallies them. Returns their mean change. */
static double sweep(refiner *refiner, bool updates) {
    size_t nodes = refiner->network->nodes;
    double change = 0;
    nn_clear_tally(&refiner->next);
    for (size_t first = 0; first < nodes; first += refiner->scores.rows) {
        nn_tall beliefs = nn_rows_from(refiner->beliefs, first, refiner->scores.rows);
        if (updates) {
            score(refiner, first, nn_rows_from(refiner->scores, 0, beliefs.rows));
            change += adopt(refiner, first, nn_rows_from(refiner->scores, 0, beliefs.rows));
        } else {
            gather(refiner, 0, first, beliefs.rows);
        }
        count(refiner, first, beliefs);
    }
    nn_tally done = refiner->next;
    refiner->next = refiner->tally;
    refiner->tally = done;
    for (size_t a = 0; refiner->network->sides == 1 && a < done.k; a++)
        for (size_t b = 0; b < a; b++)
            done.arcs[a * done.stride + b] = done.arcs[b * done.stride + a] =
                (done.arcs[a * done.stride + b] + done.arcs[b * done.stride + a]) / 2;
    return change / 2 / (double)nodes;
}

void nn_choose_labels(nn_tall beliefs, nn_partition *partition) {
    uint32_t numbers[2 * NULLNET_MAX_BLOCKS] = {}, used = 0;
    for (size_t node = 0; node < beliefs.rows; node++) {
        const float *own = nn_row(beliefs, node);
        size_t best = 0;
        for (size_t a = 1; a < partition->k; a++)
            best = own[a] > own[best] ? a : best;
        numbers[best] = numbers[best] ? numbers[best] : ++used;
        partition->labels[node] = numbers[best] - 1;
        partition->confidence[node] = own[best];
    }
    partition->k = used;
}

static double entropy_of(nn_tall beliefs) {
    double entropy = 0;
    for (const float *at = beliefs.values; at < nn_row(beliefs, beliefs.rows); at++)
        entropy -= *at > 1e-4F ? *at * log((double)*at) : 0;
    return entropy;
}

nullnet_status nn_refine(nn_network *network, bool corrected, unsigned sweeps,
                         nn_partition *partition) {
    nn_arena arena = {};
    size_t k = partition->k, rows = NN_MIN(network->nodes / FEWEST_TURNS + 1, MOST_ROWS_AT_ONCE);
    refiner refiner = {.network = network,
                       .tally = nn_take_tally(&arena, network, corrected, k),
                       .next = nn_take_tally(&arena, network, corrected, k),
                       .beliefs = nn_take_tall(&arena, network->nodes, k),
                       .scores = nn_take_tall(&arena, rows, k),
                       .totals = nn_take_tall(&arena, 2, k)};
    for (int side = 0; side < 2; side++) {
        refiner.sums[side] = nn_take_tall(&arena, rows, k);
        refiner.rewards[side] = nn_take_tall(&arena, k, k);
        refiner.costs[side] = nn_take_tall(&arena, k, k);
        refiner.priors[side] = NN_TAKE(&arena, nn_width_for(k), float);
        refiner.fields[side] = NN_TAKE(&arena, nn_width_for(k), float);
    }
    if (arena.failed) {
        nn_arena_free(&arena);
        return nn_no_memory(network->error);
    }
    for (size_t node = 0; node < network->nodes; node++)
        nn_row(refiner.beliefs, node)[partition->labels[node]] = 1;
    nn_tally_labels(&refiner.tally, partition->labels, k, network->nodes);
    nullnet_status status = NULLNET_OK;
    double change = 1;
    for (unsigned done = 0; status == NULLNET_OK && done < sweeps && change > SETTLED; done++) {
        estimate(&refiner);
        change = sweep(&refiner, true);
        status = nn_job_poll(network->job, network->error);
    }
    sweep(&refiner, false);
    partition->length = nn_description_length(&refiner.tally) - entropy_of(refiner.beliefs);
    nn_choose_labels(refiner.beliefs, partition);
    nn_arena_free(&arena);
    return status;
}
