/* Gibbs sampling of the logistic degree-corrected model, in which an arc from i to j has odds
 * x[i] x'[j] rates[a][b]. The Poisson form would be simpler, but misjudges dense graphs and hubs.
 *
 * Nodes of like degree form a class with one x, so what a node's absent arcs cost it in each block
 * is a lookup, and a sweep takes time linear in the edges. A cell is a class within a block. */
#include "fit/gibbs.h"

#include <math.h>
#include <string.h>

#include "fit/classes.h"

constexpr int SWEEPS = 100;
constexpr int FIRST_FITS = 40; /* of the parameters, before any label moves */
constexpr int MOST_CLASSES = 48;
constexpr int FEWEST_CLASSES = 12;
constexpr int MOST_CELLS = 768;

constexpr double PRIOR_OF_TWO_RATES = 5; /* its mean; 1 is no structure */

/* The tails or the heads. An undirected graph has one side, which faces itself. */
typedef struct side {
    size_t classes;
    uint32_t *class_of;
    double *degrees, *expected, *weights; /* by class: in all, as the model has it, and x */
    double *counts;                       /* of nodes, by cell */
    double *log_rates;                    /* by the other end's block, then by this end's */
    /* For each cell here, the cost of an absent arc with each cell of the other side. */
    float *costs;
    double *burdens; /* by cell: the cost of a node's lacking every arc */
    struct side *other;
} side;

typedef struct sampler {
    nn_network *network;
    size_t k;
    uint32_t *labels; /* by node of the network */
    side sides[2];
    double least_contrast;                     /* of two rates */
    double *rates, *arcs, *expected, *squares; /* from block to block */
    double *sizes, *scores;                    /* by mode and block; by block */
} sampler;

static bool create(sampler *sampler, nn_arena *arena) {
    const nn_network *network = sampler->network;
    size_t k = sampler->k;
    sampler->labels = NN_TAKE(arena, network->nodes, uint32_t);
    double **squares[] = {&sampler->rates, &sampler->arcs, &sampler->expected, &sampler->squares};
    for (size_t i = 0; i < NN_COUNT(squares); i++)
        *squares[i] = NN_TAKE(arena, k * k, double);
    sampler->sizes = NN_TAKE(arena, 2 * k, double);
    sampler->scores = NN_TAKE(arena, k, double);
    for (int index = 0; index < network->sides; index++) {
        sampler->sides[index].other = &sampler->sides[network->sides - 1 - index];
        sampler->sides[index].class_of = nn_classes_by_degree(
            network, index, NN_MAX(FEWEST_CLASSES, NN_MIN(MOST_CLASSES, MOST_CELLS / k)),
            &sampler->sides[index].classes, arena);
    }
    for (side *side = sampler->sides; side < sampler->sides + network->sides; side++) {
        side->degrees = NN_TAKE(arena, side->classes, double);
        side->expected = NN_TAKE(arena, side->classes, double);
        side->weights = NN_TAKE(arena, side->classes, double);
        side->counts = NN_TAKE(arena, side->classes * k, double);
        side->burdens = NN_TAKE(arena, side->classes * k, double);
        side->log_rates = NN_TAKE(arena, k * k, double);
        side->costs = NN_TAKE(arena, side->classes * k * side->other->classes * k, float);
    }
    return !arena->failed;
}

static void start_from(sampler *sampler, const uint32_t *labels) {
    const nn_network *network = sampler->network;
    size_t k = sampler->k;
    for (uint32_t node = 0; node < network->nodes; node++) {
        uint32_t block = sampler->labels[node] = labels[network->node_at[node]];
        sampler->sizes[(size_t)nn_mode_of(network, node) * k + block]++;
        for (int index = 0; index < network->sides; index++) {
            side *side = &sampler->sides[index];
            side->counts[side->class_of[node] * k + block]++;
            side->degrees[side->class_of[node]] += nn_degree(network, index, node);
            side->weights[side->class_of[node]]++;
        }
    }
    for (side *side = sampler->sides; side < sampler->sides + network->sides; side++)
        for (size_t class = 0; class < side->classes; class++)
            side->weights[class] =
                side->degrees[class] / side->weights[class] / sqrt(network->arcs);
    for (size_t i = 0; i < k * k; i++)
        sampler->rates[i] = 1;
}

static void count_arcs(sampler *sampler) {
    nullnet_adjacency out = sampler->network->lists[0];
    memset(sampler->arcs, 0, sampler->k * sampler->k * sizeof *sampler->arcs);
    for (uint32_t node = 0; node < sampler->network->nodes; node++)
        for (uint32_t i = out.starts[node]; i < out.starts[node + 1]; i++)
            sampler
                ->arcs[sampler->labels[node] * sampler->k + sampler->labels[out.neighbours[i]]]++;
}

static inline void expect_pairs(sampler *sampler, size_t tail_class, size_t head_class,
                                size_t blocks, double pairs) {
    side *tails = sampler->sides, *heads = tails->other;
    double odds = tails->weights[tail_class] * heads->weights[head_class] * sampler->rates[blocks];
    double chance = odds / (1 + odds);
    sampler->expected[blocks] += pairs * chance;
    sampler->squares[blocks] += pairs * chance * chance;
    tails->expected[tail_class] += pairs * chance;
    heads->expected[head_class] += heads == tails ? 0 : pairs * chance;
}

/* Sets the arcs that the parameters expect, between blocks and at each class. */
static void expect(sampler *sampler) {
    const side *tails = sampler->sides, *heads = tails->other;
    size_t k = sampler->k;
    memset(sampler->expected, 0, k * k * sizeof(double));
    memset(sampler->squares, 0, k * k * sizeof(double));
    memset(tails->expected, 0, tails->classes * sizeof(double));
    memset(heads->expected, 0, heads->classes * sizeof(double));
    for (size_t from = 0; from < tails->classes * k; from++)
        for (size_t class = 0; tails->counts[from] > 0 && class < heads->classes; class++)
            for (size_t block = 0; block < k; block++)
                if (heads->counts[class * k + block] > 0)
                    expect_pairs(sampler, from / k, class, from % k * k + block,
                                 tails->counts[from] * heads->counts[class * k + block]);
    for (uint32_t node = 0; node < sampler->network->nodes; node++)
        expect_pairs(sampler, tails->class_of[node], heads->class_of[node],
                     sampler->labels[node] * (k + 1), -1);
}

/* The same as below, with all the pairs inside blocks together, and all those between. */
static void draw_two_rates(sampler *sampler, bool at_random) {
    size_t k = sampler->k;
    double share = sampler->network->sides == 1 ? 0.5 : 1, arcs[] = {1, 1};
    double waited[] = {1 / PRIOR_OF_TWO_RATES, 1 / PRIOR_OF_TWO_RATES};
    for (size_t at = 0; at < k * k; at++) {
        arcs[at % (k + 1) == 0] += share * sampler->arcs[at];
        waited[at % (k + 1) == 0] += share * fmax(sampler->expected[at], 0) / sampler->rates[at];
    }
    for (size_t inside = 0; at_random && inside < 2; inside++)
        arcs[inside] = nn_random_gamma(&sampler->network->random, arcs[inside]);
    double contrast = fmax(arcs[1] / waited[1] / (arcs[0] / waited[0]), sampler->least_contrast),
           between = (arcs[0] + arcs[1]) / (waited[0] + contrast * waited[1]);
    for (size_t at = 0; at < k * k; at++)
        sampler->rates[at] = at % (k + 1) == 0 ? contrast * between : between;
}

/* A rate has an exponential prior. Given an exponential waiting time for each pair, its posterior
 * is a gamma law; the sum of those times is drawn as one gamma variable. */
static void draw_rates(sampler *sampler, bool at_random) {
    nullnet_random *random = &sampler->network->random;
    size_t k = sampler->k;
    bool symmetric = sampler->network->sides == 1;
    for (size_t a = 0; a < k; a++) {
        for (size_t b = symmetric ? a : 0; b < k; b++) {
            size_t at = a * k + b;
            double share = symmetric && a == b ? 0.5 : 1,
                   expected = share * fmax(sampler->expected[at], 0);
            double arcs = share * sampler->arcs[at] + 1, waited = expected / sampler->rates[at];
            if (at_random && expected > 0 && sampler->squares[at] > 0) {
                double shape = fmax(1, expected * expected / (share * sampler->squares[at]));
                waited *= nn_random_gamma(random, shape) / shape;
            }
            sampler->rates[at] = (at_random ? nn_random_gamma(random, arcs) : arcs) / (waited + 1);
            sampler->rates[symmetric ? b * k + a : at] = sampler->rates[at];
        }
    }
}

/* Both ends of an arc move at once, so each goes half way. */
static void fit_weights(sampler *sampler) {
    expect(sampler);
    for (side *side = sampler->sides; side < sampler->sides + sampler->network->sides; side++)
        for (size_t class = 0; class < side->classes; class++)
            if (side->expected[class] > 0)
                side->weights[class] *= sqrt(side->degrees[class] / side->expected[class]);
}

static const float *costs_of(const sampler *sampler, const side *side, size_t cell) {
    return side->costs + cell * side->other->classes * sampler->k;
}

/* For that many more nodes in one cell of a side. */
static void add_burdens(const sampler *sampler, const side *side, size_t cell, double nodes) {
    const float *costs = costs_of(sampler, side, cell);
    for (size_t i = 0; i < side->other->classes * sampler->k; i++)
        side->other->burdens[i] += nodes * costs[i];
}

static void tabulate(sampler *sampler) {
    side *tails = sampler->sides, *heads = tails->other;
    size_t k = sampler->k, tail_cells = tails->classes * k, head_cells = heads->classes * k;
    for (size_t a = 0; a < k; a++)
        for (size_t b = 0; b < k; b++)
            tails->log_rates[b * k + a] = heads->log_rates[a * k + b] =
                log(sampler->rates[a * k + b]);
    for (size_t from = 0; from < tail_cells; from++)
        for (size_t to = tails == heads ? from : 0; to < head_cells; to++)
            tails->costs[from * head_cells + to] = heads->costs[to * tail_cells + from] =
                (float)log(1 + tails->weights[from / k] * heads->weights[to / k] *
                                   sampler->rates[from % k * k + to % k]);
    for (side *side = tails; side <= heads; side++) {
        memset(side->other->burdens, 0, side->other->classes * k * sizeof(double));
        for (size_t cell = 0; cell < side->classes * k; cell++)
            if (side->counts[cell] > 0)
                add_burdens(sampler, side, cell, side->counts[cell]);
    }
}

/* Adds to the node's log-likelihood in each block. Its burden includes a pair with itself. */
static void score_side(sampler *sampler, int index, uint32_t node) {
    const side *side = &sampler->sides[index];
    nullnet_adjacency list = sampler->network->lists[index];
    size_t k = sampler->k, first_cell = side->class_of[node] * k;
    const float *itself =
        costs_of(sampler, side->other, side->other->class_of[node] * k + sampler->labels[node]);
    for (size_t block = 0; block < k; block++)
        sampler->scores[block] += itself[first_cell + block] - side->burdens[first_cell + block];
    for (uint32_t i = list.starts[node]; i < list.starts[node + 1]; i++) {
        const double *log_rates = side->log_rates + sampler->labels[list.neighbours[i]] * k;
        for (size_t block = 0; block < k; block++)
            sampler->scores[block] += log_rates[block];
    }
}

static uint32_t draw_block(sampler *sampler, uint32_t node, const double *sizes) {
    double *scores = memset(sampler->scores, 0, sampler->k * sizeof *scores), top = -INFINITY;
    for (int index = 0; index < sampler->network->sides; index++)
        score_side(sampler, index, node);
    for (size_t block = 0; block < sampler->k; block++)
        top = fmax(top, scores[block]);
    /* The prior leans to equal blocks, or a faint one would dwindle away. */
    double total = 0, leaning = 1 + (double)sampler->network->nodes / (double)sampler->k;
    for (size_t block = 0; block < sampler->k; block++)
        scores[block] = total += (sizes[block] + leaning) * exp(scores[block] - top);
    double drawn = total * nullnet_random_unit(&sampler->network->random);
    uint32_t block = 0;
    while (block + 1 < sampler->k && scores[block] <= drawn)
        block++;
    return block;
}

static void sweep(sampler *sampler) {
    const nn_network *network = sampler->network;
    size_t k = sampler->k;
    for (uint32_t node = 0; node < network->nodes; node++) {
        double *sizes = sampler->sizes + (size_t)nn_mode_of(network, node) * k;
        uint32_t old = sampler->labels[node];
        sizes[old]--;
        uint32_t new = sampler->labels[node] = draw_block(sampler, node, sizes);
        sizes[new]++;
        for (side *side = sampler->sides; new != old && side < sampler->sides + network->sides;
             side++) {
            size_t first_cell = side->class_of[node] * k;
            side->counts[first_cell + old]--;
            side->counts[first_cell + new]++;
            add_burdens(sampler, side, first_cell + old, -1);
            add_burdens(sampler, side, first_cell + new, 1);
        }
    }
}

/* The ratio of the two rates at which k equal blocks can just be found. */
static double contrast_at_threshold(const nn_network *network, size_t k) {
    double ends = 0, squares = 0;
    for (uint32_t node = 0; node < network->nodes; node++) {
        double degree = network->graph->degrees[network->node_at[node]];
        ends += degree;
        squares += degree * degree;
    }
    double lambda = fmin(1 / sqrt(fmax(squares / ends - 1, 1)), 0.9);
    return (1 + ((double)k - 1) * lambda) / (1 - lambda);
}

nullnet_status nn_draw_labels(nn_network *network, size_t k, nn_block_rates rates,
                              uint32_t *labels) {
    if (k < 2)
        return NULLNET_OK;
    nn_arena arena = {};
    sampler sampler = {.network = network,
                       .k = k,
                       .least_contrast =
                           rates == NN_RATES_AT_THRESHOLD ? contrast_at_threshold(network, k) : 0};
    nullnet_status status = create(&sampler, &arena) ? NULLNET_OK : nn_no_memory(network->error);
    if (status == NULLNET_OK)
        start_from(&sampler, labels);
    nn_job_stage(network->job, "drawing the blocks", SWEEPS);
    for (int round = -FIRST_FITS; status == NULLNET_OK && round < SWEEPS; round++) {
        if (round == -FIRST_FITS || round > 0)
            count_arcs(&sampler);
        fit_weights(&sampler);
        expect(&sampler);
        (rates == NN_RATES_FREE ? draw_rates : draw_two_rates)(&sampler, round >= 0);
        if (round >= 0) {
            tabulate(&sampler);
            sweep(&sampler);
            network->job->done++;
        }
        status = nn_job_poll(network->job, network->error);
    }
    for (uint32_t node = 0; status == NULLNET_OK && node < network->nodes; node++)
        labels[network->node_at[node]] = sampler.labels[node];
    nn_arena_free(&arena);
    return status;
}
