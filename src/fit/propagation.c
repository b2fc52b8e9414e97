/* An arc from i in block a to j in block b is expected rates[a][b] times as often as with no
 * blocks. Arcs pass messages; absent arcs act through a field, which is renewed every few nodes so
 * that it does not overshoot. After each sweep the rates and sizes are estimated afresh. */
#include "fit/propagation.h"

#include <math.h>
#include <string.h>

#include "fit/classes.h"
#include "fit/messages.h"

constexpr int CLASSES = NN_CHANCE_CLASSES;
constexpr int MOST_ARCS_AT_ONCE = 4096;
constexpr int FEWEST_TURNS = 32;
constexpr int SWEEPS_A_CHECK = 5;
constexpr int CHECKS_AHEAD = 8;
constexpr int EDGES_BEYOND_THE_END = 16; /* for the kernel to prefetch */
constexpr int MOST_BYTES = 1 << 30;

constexpr double LEAST_PRIOR_ARCS = 0.1;
constexpr double MOST_PRIOR_ARCS = 100;
constexpr double LEAST_RATE = 1e-6;
constexpr double MOST_CROWDING = 0.75;
constexpr double SETTLED = 0.015; /* the root mean square of the change that is still to come */
constexpr double SLOWEST_FALL = 0.9;

typedef struct propagator {
    nn_network *network;
    nn_chances chances;
    nn_message_pass pass;
    float sharpness[2][CLASSES];
    /* By side, class and block: the weight there, and what a unit of weight on the other side
     * would expect to meet of it. */
    double *weights[2];
    nn_tall rounded_weights, met;
    double *arcs[2], *sizes, *pairs; /* a sweep's sums; the first laid out as the rates */
} propagator;

static size_t most_arcs_of_a_node(const nn_network *network) {
    return nn_most_degree(network, 0) + (network->sides == 2 ? nn_most_degree(network, 1) : 0);
}

bool nn_can_propagate(const nn_network *network, size_t k) {
    return nn_width_for(k) *
               (network->graph->count * sizeof(nn_packed_chance) +
                2 * (network->nodes + most_arcs_of_a_node(network)) * sizeof(float)) <=
           MOST_BYTES;
}

/* An edge gets its number from its tail, or its earlier end; lists rise, so the other ends meet
 * those numbers in turn. Its first message is from the end whose turn comes later. */
static void number_edges(propagator *run, const uint32_t *labels, uint32_t *next,
                         uint32_t *edges[2]) {
    const nn_network *network = run->network;
    bool undirected = network->sides == 1;
    uint32_t count = 0, *heads = edges[1] ? edges[1] : edges[0];
    for (uint32_t node = 0; node < network->nodes; node++) {
        nullnet_adjacency out = network->lists[0];
        next[node] = count;
        for (uint32_t i = out.starts[node]; i < out.starts[node + 1]; i++) {
            uint32_t later = NN_MAX(node, out.neighbours[i]);
            if (undirected && later == node)
                continue;
            run->pass.messages[count * run->pass.beliefs.width + labels[later]] = NN_PACKED_ONE;
            edges[0][i] = count++;
        }
    }
    for (uint32_t node = 0; node < network->nodes; node++) {
        nullnet_adjacency in = network->lists[1];
        for (uint32_t i = in.starts[node]; i < in.starts[node + 1]; i++)
            if (!undirected || in.neighbours[i] < node)
                heads[i] = next[in.neighbours[i]]++;
    }
}

static void take_side(propagator *run, int side, uint32_t *edges, nn_arena *arena) {
    size_t k = run->pass.k, width = nn_width_for(k);
    /* A pair's variance is p(1 - p), so a dense graph says more than Poisson counts would. */
    for (size_t class = 0; class < CLASSES; class++)
        run->sharpness[side][class] =
            (float)(run->network->independence /
                    (1 - fmin(run->chances.crowding[side][class], MOST_CROWDING)));
    run->weights[side] = NN_TAKE(arena, CLASSES * width, double);
    run->arcs[side] = NN_TAKE(arena, k * width, double);
    run->pass.sides[side] = (nn_message_side){.lists = run->network->lists[side],
                                              .edges = edges,
                                              .class_of = run->chances.class_of[side],
                                              .weights = run->chances.weights[side],
                                              .sharpness = run->sharpness[side],
                                              .rates = nn_take_tall(arena, k, k),
                                              .fields = nn_take_tall(arena, CLASSES, k),
                                              .arcs = nn_take_tall(arena, k, k),
                                              .changes = nn_take_tall(arena, CLASSES, k)};
}

static bool create(propagator *run, bool corrected, const nn_partition *start, nn_arena *arena) {
    nn_network *network = run->network;
    size_t k = start->k, width = nn_width_for(k), most_arcs = most_arcs_of_a_node(network);
    if (!nn_find_chances(network, corrected, &run->chances, arena))
        return false;
    uint8_t *modes = NN_TAKE(arena, network->nodes, uint8_t);
    run->pass = (nn_message_pass){
        .k = k,
        .side_count = network->sides,
        .messages = NN_TAKE(arena, network->graph->count * width, nn_packed_chance),
        .beliefs = nn_take_tall(arena, network->nodes, k),
        .voices = nn_take_tall(arena, network->nodes, k),
        .corrected = corrected,
        .modes = modes,
        .log_priors = nn_take_tall(arena, 2, k),
        .heard = nn_take_tall(arena, most_arcs, k),
        .support = nn_take_tall(arena, most_arcs, k),
        .sizes = nn_take_tall(arena, 2, k)};
    run->rounded_weights = nn_take_tall(arena, CLASSES, k);
    run->met = nn_take_tall(arena, CLASSES, k);
    run->sizes = NN_TAKE(arena, 2 * width, double);
    run->pairs = NN_TAKE(arena, k * width, double);
    uint32_t *edges[2] = {nullptr, nullptr}, *next = NN_TAKE(arena, network->nodes, uint32_t);
    for (int side = 0; side < network->sides; side++) {
        edges[side] = NN_TAKE(arena, (size_t)network->arcs + EDGES_BEYOND_THE_END, uint32_t);
        take_side(run, side, edges[side], arena);
    }
    if (arena->failed || !edges[0])
        return false;
    number_edges(run, start->labels, next, edges);
    for (uint32_t node = 0; node < network->nodes; node++)
        modes[node] = (uint8_t)nn_mode_of(network, node);
    return true;
}

static void weigh_blocks(propagator *run, nn_tall chances) {
    for (int s = 0; s < run->pass.side_count; s++) {
        const nn_message_side *side = &run->pass.sides[s];
        memset(run->weights[s], 0, CLASSES * chances.width * sizeof(double));
        for (size_t node = 0; node < chances.rows; node++) {
            double *sums = run->weights[s] + side->class_of[node] * chances.width;
            for (size_t a = 0; a < chances.width; a++)
                sums[a] += side->weights[node] * nn_row(chances, node)[a];
        }
    }
}

/* Sets the sums as a sweep would, if every label were sure. */
static void start_from(propagator *run, const uint32_t *labels) {
    size_t width = run->pass.beliefs.width;
    for (uint32_t node = 0; node < run->network->nodes; node++) {
        nn_row(run->pass.voices, node)[labels[node]] = 1;
        run->sizes[run->pass.modes[node] * width + labels[node]]++;
        for (int s = 0; s < run->pass.side_count; s++) {
            const nn_message_side *side = &run->pass.sides[s];
            for (uint32_t i = side->lists.starts[node];
                 i < side->lists.starts[node + 1] && side->lists.neighbours[i] < node; i++)
                run->arcs[s][labels[side->lists.neighbours[i]] * width + labels[node]]++;
        }
    }
    weigh_blocks(run, run->pass.voices);
}

/* Sets `met`, for the classes of that side. */
static void meet(propagator *run, int side) {
    const double *weights = run->weights[run->pass.side_count - 1 - side];
    for (size_t i = 0; i < CLASSES * run->met.width; i++)
        run->rounded_weights.values[i] = (float)weights[i];
    run->network->kernels->multiply(run->chances.scales[side], run->rounded_weights, run->met,
                                    false);
}

/* The arcs that no blocks would give, by the head's block and then the tail's. */
static void count_pairs(propagator *run) {
    size_t k = run->pass.k, width = run->met.width;
    meet(run, 0);
    memset(run->pairs, 0, k * width * sizeof *run->pairs);
    for (size_t class = 0; class < CLASSES; class++)
        for (size_t b = 0; b < k; b++)
            for (size_t a = 0; a < k; a++)
                run->pairs[b * width + a] +=
                    run->weights[0][class * width + a] * nn_row(run->met, class)[b];
}

/* A gamma law for rates, as the arcs and pairs that would give the same knowledge. */
typedef struct prior {
    double arcs, pairs;
} prior;

/* Of the rates within blocks, or of those between. Rates that differ by no more than their noise
 * are pooled, or many blocks would take that noise for a signal. */
static prior prior_of(const propagator *run, bool within) {
    size_t k = run->pass.k, width = run->met.width;
    double arcs = 0, pairs = 0, square_pairs = 0, scatter = 0, cells = 0;
    for (size_t b = 0; b < k; b++) {
        for (size_t a = 0; a < k; a++) {
            double own_arcs = run->arcs[0][b * width + a], own_pairs = run->pairs[b * width + a];
            if ((a == b) == within && own_pairs > 0) {
                arcs += own_arcs;
                pairs += own_pairs;
                square_pairs += own_pairs * own_pairs;
                scatter += own_arcs * own_arcs / own_pairs;
                cells++;
            }
        }
    }
    double mean = (arcs + LEAST_PRIOR_ARCS) / (pairs + LEAST_PRIOR_ARCS);
    double noise = mean * (cells - 1) * (within && run->pass.side_count == 1 ? 2 : 1);
    double variance = (scatter - mean * arcs - noise) / fmax(pairs - square_pairs / pairs, 1);
    double shape =
        fmax(mean * mean / fmax(variance, mean * mean / MOST_PRIOR_ARCS), LEAST_PRIOR_ARCS);
    return (prior){.arcs = shape, .pairs = shape / mean};
}

static void estimate(propagator *run) {
    nn_message_pass *pass = &run->pass;
    size_t k = pass->k, width = run->met.width;
    int last = pass->side_count - 1;
    count_pairs(run);
    /* Each edge was counted at its later end. */
    for (size_t b = 0; b < k; b++)
        for (size_t a = last ? 0 : b; a < k; a++)
            run->arcs[0][b * width + a] = run->arcs[last][a * width + b] =
                run->arcs[0][b * width + a] + run->arcs[last][a * width + b];
    prior priors[] = {prior_of(run, false), prior_of(run, true)};
    for (size_t b = 0; b < k; b++) {
        for (size_t a = 0; a < k; a++) {
            double rate = (run->arcs[0][b * width + a] + priors[a == b].arcs) /
                          (fmax(run->pairs[b * width + a], 0) + priors[a == b].pairs);
            nn_row(pass->sides[0].rates, b)[a] = nn_row(pass->sides[last].rates, a)[b] =
                (float)fmax(rate, LEAST_RATE);
        }
        for (size_t a = k; a < width; a++)
            nn_row(pass->sides[0].rates, b)[a] = nn_row(pass->sides[last].rates, b)[a] = 1;
    }
    for (size_t mode = 0; mode < 2; mode++)
        nn_estimate_prior(run->sizes + mode * width, k, nn_row(pass->log_priors, mode));
}

/* Floats would lose the small terms of a whole sweep. */
static void drain(nn_tall part, double *sums) {
    for (size_t i = 0; i < part.rows * part.width; i++) {
        sums[i] += part.values[i];
        part.values[i] = 0;
    }
}

/* With no more arcs in a turn than the graph has nodes, the field's feedback stays below 1. */
static size_t end_of_turn(const nn_network *network, size_t first) {
    double left = fmin(fmin(network->arcs / FEWEST_TURNS, network->nodes), MOST_ARCS_AT_ONCE);
    size_t end = first;
    for (; end < network->nodes && left > 0; end++)
        left -= NN_MAX(nn_degree(network, 0, end), nn_degree(network, 1, end));
    return end;
}

static void sweep(propagator *run, bool measures) {
    nn_message_pass *pass = &run->pass;
    size_t width = run->met.width;
    pass->measures = measures;
    pass->change = pass->edge_gain = pass->focus = 0;
    memset(run->sizes, 0, 2 * width * sizeof *run->sizes);
    for (int s = 0; s < pass->side_count; s++)
        memset(run->arcs[s], 0, pass->k * width * sizeof(double));
    for (pass->first = 0; pass->first < run->network->nodes; pass->first = pass->end) {
        for (int s = 0; s < pass->side_count; s++) {
            meet(run, s);
            run->network->kernels->multiply(run->met, pass->sides[s].rates, pass->sides[s].fields,
                                            false);
        }
        pass->end = end_of_turn(run->network, pass->first);
        NN_KERNEL_FOR(run->network->job->run.cpu, nn_pass_messages)(pass);
        for (int s = 0; s < pass->side_count; s++) {
            drain(pass->sides[s].changes, run->weights[s]);
            drain(pass->sides[s].arcs, run->arcs[s]);
        }
        drain(pass->sizes, run->sizes);
    }
    for (int s = 0; s < pass->side_count; s++)
        for (size_t i = 0; i < pass->k * width; i++)
            run->arcs[s][i] *= pass->sides[s].rates.values[i];
}

/* After a sweep that measured. Arcs that are expected count against a model, and the sharpness
 * that every class has applies to all that the edges say. */
static double gain_of(propagator *run) {
    const nn_message_pass *pass = &run->pass;
    double excess = -run->network->arcs, sharpness = INFINITY;
    weigh_blocks(run, pass->beliefs);
    count_pairs(run);
    weigh_blocks(run, pass->voices);
    for (size_t i = 0; i < pass->k * run->met.width; i++)
        excess += run->pairs[i] * pass->sides[0].rates.values[i];
    for (int s = 0; s < pass->side_count; s++)
        for (size_t class = 0; class < CLASSES; class++)
            if (run->chances.crowding[s][class] > 0)
                sharpness = fmin(sharpness, run->sharpness[s][class]);
    return sharpness * (pass->edge_gain - excess * pass->side_count / 2) - pass->focus;
}

/* After one more sweep, if the changes go on falling as they have. */
static bool will_settle(double change, double before) {
    double ratio = change < SLOWEST_FALL * before ? change / before : SLOWEST_FALL;
    return change * ratio * ratio / (1 - ratio) < SETTLED;
}

static nullnet_status iterate(propagator *run, nn_propagation *options) {
    nullnet_status status = NULLNET_OK;
    bool goes_on = true;
    double change_before = 0;
    options->gain = -INFINITY;
    for (unsigned done = 1; status == NULLNET_OK && goes_on; done++) {
        double change = sqrt(run->pass.change / run->network->nodes);
        goes_on = done < options->sweeps && (done <= 2 || !will_settle(change, change_before));
        change_before = change;
        estimate(run);
        sweep(run, !goes_on || (done % SWEEPS_A_CHECK == 0 && options->gain < options->least_gain));
        if (run->pass.measures) {
            double before = options->gain;
            options->gain = gain_of(run);
            goes_on &=
                options->gain + CHECKS_AHEAD * (options->gain - before) > options->least_gain;
        }
        status = nn_job_poll(run->network->job, run->network->error);
    }
    return status;
}

nullnet_status nn_propagate(nn_network *network, nn_propagation *options, nn_partition *start,
                            nn_partition *likeliest) {
    nn_arena arena = {};
    propagator run = {.network = network};
    if (!create(&run, options->corrected, start, &arena)) {
        nn_arena_free(&arena);
        return nn_no_memory(network->error);
    }
    start_from(&run, start->labels);
    nullnet_status status = iterate(&run, options);
    for (uint32_t node = 0; node < network->nodes; node++)
        start->confidence[node] = nn_row(run.pass.beliefs, node)[start->labels[node]];
    likeliest->k = start->k;
    nn_choose_labels(run.pass.beliefs, likeliest);
    nn_arena_free(&arena);
    return status;
}
