/* Fitting a graphon: a start from the spectrum, the number of blocks, the search, and an order of
 * the blocks that makes a readable picture. */
#include <math.h>
#include <string.h>

#include "base/sort.h"
#include "fit/fitters.h"
#include "fit/histogram.h"
#include "fit/spectrum.h"

constexpr int MOST_DIMENSIONS = 29;
constexpr int FEW_NODES = 64; /* too few for a risk to be estimated */

constexpr double TOLERATED_LOSS = 0.03; /* of all that blocks can explain */
constexpr double FEW_ASSIGNMENTS = 3e5;
constexpr double MOST_ASSIGNMENTS = 1e8;

typedef struct starter {
    nn_network *network;
    nn_spectrum spectrum;
    size_t dimensions;
    nn_sortable sorted;
} starter;

/* Distances between these follow those between the nodes' rows of probabilities. One dimension is
 * the degree, which has none of an eigenvector's noise from the neighbours. */
static double coordinate(const starter *starter, uint32_t node, size_t dimension) {
    if (starter->dimensions == 1)
        return sqrt(nn_degree(starter->network, 0, node) / starter->network->arcs);
    return node < starter->network->nodes ? nn_row(starter->spectrum.vectors[0], node)[dimension] *
                                                starter->spectrum.values[dimension]
                                          : 0;
}

static void find_longest_axis(const starter *starter, const uint32_t *nodes, size_t count,
                              double axis[MOST_DIMENSIONS]) {
    size_t size = starter->dimensions;
    double means[MOST_DIMENSIONS] = {}, products[MOST_DIMENSIONS][MOST_DIMENSIONS] = {},
           point[MOST_DIMENSIONS];
    for (size_t k = 0; k < count; k++) {
        for (size_t i = 0; i < size; i++)
            means[i] += (point[i] = coordinate(starter, nodes[k], i)) / (double)count;
        for (size_t i = 0; i < size; i++)
            for (size_t j = 0; j < size; j++)
                products[i][j] += point[i] * point[j];
    }
    for (size_t i = 0; i < size; i++)
        axis[i] = 1 / (1.0 + (double)i);
    for (int step = 0; step < 30; step++) {
        double squares = 0;
        for (size_t i = 0; i < size; i++) {
            point[i] = 0;
            for (size_t j = 0; j < size; j++)
                point[i] += (products[i][j] - (double)count * means[i] * means[j]) * axis[j];
            squares += point[i] * point[i];
        }
        for (size_t i = 0; squares > 0 && i < size; i++)
            axis[i] = point[i] / sqrt(squares);
    }
}

/* Halves the blocks from `first` to `end` across their longest axis, and so on down. */
static void split(starter *starter, nn_histogram *histogram, size_t first, size_t end) {
    if (end - first < 2)
        return;
    uint32_t *nodes = histogram->order + nn_block_start(histogram, first);
    size_t count = nn_block_start(histogram, end) - nn_block_start(histogram, first);
    double axis[MOST_DIMENSIONS];
    find_longest_axis(starter, nodes, count, axis);
    for (size_t k = 0; k < count; k++) {
        double position = 8;
        for (size_t i = 0; i < starter->dimensions; i++)
            position += axis[i] * coordinate(starter, nodes[k], i);
        starter->sorted.keys[k] = (uint64_t)(position * 0x1p28) << 32 | nodes[k];
    }
    nn_sort(&starter->sorted, count, 32);
    for (size_t k = 0; k < count; k++)
        nodes[k] = (uint32_t)starter->sorted.keys[k];
    split(starter, histogram, first, (first + end) / 2);
    split(starter, histogram, (first + end) / 2, end);
}

/* Returns the log-likelihood, or NaN if memory ran out. */
static double start(starter *starter, size_t k, nn_histogram *histogram) {
    nn_arena_free(&histogram->arena);
    if (!nn_histogram_create(histogram, starter->network, k))
        return NAN;
    split(starter, histogram, 0, k);
    return nn_histogram_count(histogram);
}

/* Olhede and Wolfe's rule, from the slope of the middle of the sorted degrees. */
static double bandwidth_by_degrees(const nn_network *network) {
    double nodes = network->graph->nodes, reach = fmin(4, sqrt(nodes) / 8) * sqrt(nodes);
    double first = fmax(round(nodes / 2 - reach), 1), count = round(nodes / 2 + reach) - first + 1;
    double mean = 0, moment = 0, squares = 0, products = 0;
    for (size_t i = 0; i < (size_t)count; i++) {
        double degree = nn_degree(network, 0, (size_t)(nodes - first) - i);
        mean += degree / count;
        moment += degree * ((double)i - (count - 1) / 2);
    }
    for (uint32_t node = 0; node < network->nodes; node++) {
        double degree = nn_degree(network, 0, node);
        squares += degree * degree;
        for (uint32_t i = network->lists[0].starts[node]; i < network->lists[0].starts[node + 1];
             i++)
            products += degree * nn_degree(network, 0, network->lists[0].neighbours[i]);
    }
    double slope = moment / fmax(count * (count * count - 1) / 12, 0.5),
           density = network->arcs / nodes / (nodes - 1);
    double gradient = 2 * products / (squares * squares) * slope * (mean - slope / 2);
    return fmin(fmax(round(pow(gradient * gradient / density, -0.25)), 2), nodes);
}

/* The mean square of the degrees over their squared mean. */
static double degree_spread(const nn_network *network) {
    double squares = 0;
    for (uint32_t node = 0; node < network->nodes; node++)
        squares += pow(nn_degree(network, 0, node), 2);
    return squares * network->graph->nodes / (network->arcs * network->arcs);
}

/* Hubs could always use finer blocks. */
static double tolerated_loss(const nn_network *network) {
    return TOLERATED_LOSS * fmin(pow(degree_spread(network), 2), 5);
}

/* An estimate of the loss on a fresh graph: Akaike's charge for the probabilities, and one for what
 * the search will gain by fitting labels to noise. */
static double risk_of(starter *starter, size_t k, nn_histogram *histogram) {
    double blocks = (double)k;
    return blocks * (blocks + 1) / 2 + starter->network->graph->nodes * log(blocks) / 2 -
           start(starter, k, histogram);
}

/* The rule sees only degrees, and expects a smooth graphon. It stands unless another number of
 * blocks explains clearly more of the graph. Returns 0 if memory ran out. */
static size_t choose_blocks(starter *starter, size_t most, nn_histogram *histogram) {
    size_t by_rule = (size_t)round(starter->network->graph->nodes /
                                   bandwidth_by_degrees(starter->network)),
           best = 1;
    by_rule = NN_MIN(by_rule, most);
    double of_rule = risk_of(starter, by_rule, histogram), flat = risk_of(starter, 1, histogram),
           least = flat;
    for (size_t k = 2, worse = 0; !isnan(least) && k <= most && worse < 12; k += (k + 7) / 8) {
        double risk = risk_of(starter, k, histogram);
        best = risk < least ? k : best;
        worse = risk < least ? 0 : worse + 1;
        least = risk >= least ? least : risk;
    }
    if (isnan(least + of_rule))
        return 0;
    return of_rule - least <= tolerated_loss(starter->network) * (flat - least) ||
                   starter->network->graph->nodes < FEW_NODES
               ? by_rule
               : best;
}

static double share_of(const nn_histogram *histogram, size_t a, size_t b) {
    return histogram->ends[a * histogram->k + b] / fmax(nn_histogram_pairs(histogram, a, b), 1);
}

static double degree_of(const nn_histogram *histogram, size_t block) {
    double ends = 0;
    for (size_t other = 0; other < histogram->k; other++)
        ends += histogram->ends[block * histogram->k + other];
    return ends / histogram->sizes[block];
}

static void reverse(uint32_t *path, size_t first, size_t last) {
    for (; first < last; first++, last--) {
        uint32_t block = path[first];
        path[first] = path[last];
        path[last] = block;
    }
}

/* A short path through the blocks, by the distances between their rows, with its denser end first.
 * Stretches of it are reversed while that shortens it. */
static void order_blocks(const nn_histogram *histogram, uint32_t *path) {
    size_t k = histogram->k;
    double *distances = histogram->terms;
    for (size_t a = 0; a < k; a++) {
        path[a] = (uint32_t)a;
        for (size_t b = 0; b <= a; b++) {
            double squares = 0;
            for (size_t c = 0; c < k; c++)
                squares += (share_of(histogram, a, c) - share_of(histogram, b, c)) *
                           (share_of(histogram, a, c) - share_of(histogram, b, c));
            distances[a * k + b] = distances[b * k + a] = sqrt(squares);
        }
    }
    for (bool shortened = true; shortened;) {
        shortened = false;
        for (size_t i = 0; i < k; i++) {
            for (size_t j = i + 1; j < k; j++) {
                const double *before = distances + path[i - (i > 0)] * k,
                             *after = distances + path[j + (j + 1 < k)] * k;
                if ((i > 0 ? before[path[j]] - before[path[i]] : 0) +
                        (j + 1 < k ? after[path[i]] - after[path[j]] : 0) <
                    -1e-12) {
                    reverse(path, i, j);
                    shortened = true;
                }
            }
        }
    }
    if (degree_of(histogram, path[0]) < degree_of(histogram, path[k - 1]))
        reverse(path, 0, k - 1);
}

static nullnet_status search(nn_histogram *histogram, nullnet_fit *fit) {
    nn_network *network = histogram->network;
    double assignments = nn_count_assignments(histogram->nodes, histogram->k);
    if (strcmp(fit->method, "histogram") == 0)
        fit->method = nullnet_fit_method_at("graphon", assignments <= FEW_ASSIGNMENTS ? 2 : 1);
    bool exhaustive = strcmp(fit->method, "exhaustive") == 0;
    if (exhaustive && assignments > MOST_ASSIGNMENTS)
        return NN_FAIL(network->error, NULLNET_TOO_LARGE,
                       "an exhaustive search is limited to %.0e assignments; leave out --method",
                       MOST_ASSIGNMENTS);
    nn_job_stage(network->job, "fitting the histogram", 0);
    nullnet_status status = exhaustive ? nn_search_exhaustively(histogram)
                            : strcmp(fit->method, "exchange") == 0
                                ? nn_search_by_exchanges(histogram)
                                : NULLNET_OK;
    if (status != NULLNET_OK)
        return status;
    uint32_t path[NULLNET_MAX_GRAPHON_BLOCKS] = {}, places[NULLNET_MAX_GRAPHON_BLOCKS] = {};
    order_blocks(histogram, path);
    for (uint32_t place = 0; place < histogram->k; place++)
        places[path[place]] = place;
    for (size_t node = 0; node < histogram->nodes; node++)
        histogram->labels[node] = places[histogram->labels[node]];
    if (fit->k_was_found && strcmp(fit->method, "spectral") != 0 && histogram->nodes >= FEW_NODES)
        status = nn_cut_out_peaks(histogram, tolerated_loss(network));
    return status == NULLNET_OK ? nn_set_parameters(network, histogram->labels, histogram->k,
                                                    histogram->nodes, false, fit)
                                : status;
}

nullnet_status nn_fit_graphon(nn_network *network, const nullnet_graph *,
                              const nullnet_fit_options *options, nullnet_fit *fit) {
    size_t nodes = network->graph->nodes, most = nn_most_histogram_blocks(network->graph->nodes);
    size_t k = options->bandwidth ? NN_MAX(nodes / options->bandwidth, 1) : options->k;
    if (k > most)
        return NN_FAIL(network->error, NULLNET_BAD_OPTION,
                       "a histogram of %zu nodes has at most %zu blocks", nodes, most);
    starter starter = {.network = network};
    nn_histogram histogram = {};
    nullnet_status status = nn_find_spectrum(network,
                                             (nn_spectrum_options){.regularised = true,
                                                                   .most = MOST_DIMENSIONS,
                                                                   .allows_for_density = true},
                                             &starter.spectrum);
    starter.dimensions = NN_MIN(NN_MAX(starter.spectrum.outliers, 1), MOST_DIMENSIONS);
    if (status == NULLNET_OK && (!nn_sortable_create(&starter.sorted, nodes, false) ||
                                 !(k = k ? k : choose_blocks(&starter, most, &histogram)) ||
                                 isnan(start(&starter, k, &histogram))))
        status = nn_no_memory(network->error);
    nn_sortable_free(&starter.sorted);
    nn_arena_free(&starter.spectrum.arena);
    if (status == NULLNET_OK)
        status = search(&histogram, fit);
    nn_arena_free(&histogram.arena);
    return status;
}
