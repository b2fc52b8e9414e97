/* The histogram's counts, kept up to date through exchanges; and the exhaustive search. */
#include "fit/histogram.h"

#include <math.h>
#include <string.h>

#include "platform/maths.h"

bool nn_histogram_create(nn_histogram *histogram, nn_network *network, size_t k) {
    size_t nodes = network->graph->nodes;
    nn_arena arena = {};
    *histogram = (nn_histogram){.network = network,
                                .nodes = nodes,
                                .k = k,
                                .order = NN_TAKE(&arena, nodes, uint32_t),
                                .labels = NN_TAKE(&arena, nodes, uint32_t),
                                .ends = NN_TAKE(&arena, k * k, double),
                                .terms = NN_TAKE(&arena, k * k, double),
                                .sizes = NN_TAKE(&arena, k, double),
                                .counts = NN_TAKE(&arena, 4 * k, double)};
    histogram->arena = arena;
    for (uint32_t node = 0; histogram->order && node < nodes; node++)
        histogram->order[node] = node;
    return !arena.failed;
}

static double size_of(const nn_histogram *histogram, size_t block) {
    return (double)(nn_block_start(histogram, block + 1) - nn_block_start(histogram, block));
}

double nn_histogram_pairs(const nn_histogram *histogram, size_t a, size_t b) {
    return histogram->sizes[a] * (histogram->sizes[b] - (a == b));
}

static double term_of(const nn_histogram *histogram, size_t a, size_t b, double ends) {
    double pairs = nn_histogram_pairs(histogram, a, b), share = ends / pairs;
    return ends > 0 && ends < pairs
               ? (ends * log(share) + (pairs - ends) * log(1 - share)) * (a == b ? 0.5 : 1)
               : 0;
}

static void add_neighbours(const nn_histogram *histogram, uint32_t node, double sign,
                           double *counts) {
    nullnet_adjacency lists = histogram->network->lists[0];
    for (uint32_t i = lists.starts[node]; i < lists.starts[node + 1]; i++)
        counts[histogram->labels[lists.neighbours[i]]] += sign;
}

double nn_histogram_count(nn_histogram *histogram) {
    size_t k = histogram->k;
    for (uint32_t block = 0; block < k; block++) {
        histogram->sizes[block] = size_of(histogram, block);
        for (size_t place = nn_block_start(histogram, block);
             place < nn_block_start(histogram, block + 1); place++)
            histogram->labels[histogram->order[place]] = block;
    }
    memset(histogram->ends, 0, k * k * sizeof *histogram->ends);
    for (uint32_t node = 0; node < histogram->nodes; node++)
        add_neighbours(histogram, node, 1, histogram->ends + histogram->labels[node] * k);
    double sum = 0;
    for (size_t a = 0; a < k; a++)
        for (size_t b = a; b < k; b++)
            sum += histogram->terms[a * k + b] = histogram->terms[b * k + a] =
                term_of(histogram, a, b, histogram->ends[a * k + b]);
    return sum;
}

static bool are_linked(const nn_network *network, uint32_t u, uint32_t v) {
    const uint32_t *at = network->lists[0].neighbours + network->lists[0].starts[u];
    uint32_t span = nn_degree(network, 0, u);
    for (; span > 1; span -= span / 2)
        at += at[span / 2] <= v ? span / 2 : 0;
    return span > 0 && *at == v;
}

double nn_histogram_exchange(nn_histogram *histogram, size_t first, size_t second, double least) {
    uint32_t u = histogram->order[first], v = histogram->order[second];
    size_t k = histogram->k, blocks[2] = {histogram->labels[u], histogram->labels[v]},
           a = blocks[0], b = blocks[1];
    /* What block a gains and b loses, by the block at the other end; and then the reverse. */
    double *changes = memset(histogram->counts, 0, k * sizeof *changes), *terms = changes + 2 * k;
    double linked = are_linked(histogram->network, u, v), gain = 0;
    add_neighbours(histogram, v, 1, changes);
    add_neighbours(histogram, u, -1, changes);
    double in_a = changes[a] - linked, in_b = changes[b] + linked;
    for (size_t c = 0; c < k; c++)
        changes[k + c] = -changes[c];
    changes[a] = 2 * in_a;
    changes[k + b] = -2 * in_b;
    changes[b] = in_b - in_a;
    changes[k + a] = 0;
    for (size_t side = 0; side < 2; side++) {
        for (size_t c = 0, own = blocks[side]; c < k; c++) {
            if (changes[side * k + c] == 0)
                continue;
            terms[side * k + c] =
                term_of(histogram, own, c, histogram->ends[own * k + c] + changes[side * k + c]);
            gain += terms[side * k + c] - histogram->terms[own * k + c];
        }
    }
    if (!(gain > least))
        return gain;
    for (size_t side = 0; side < 2; side++) {
        for (size_t c = 0, own = blocks[side]; c < k; c++) {
            if (changes[side * k + c] == 0)
                continue;
            histogram->ends[c * k + own] = histogram->ends[own * k + c] += changes[side * k + c];
            histogram->terms[c * k + own] = histogram->terms[own * k + c] = terms[side * k + c];
        }
    }
    histogram->labels[histogram->order[first] = v] = (uint32_t)a;
    histogram->labels[histogram->order[second] = u] = (uint32_t)b;
    return gain;
}

/* Blocks of one size can trade names. */
double nn_count_assignments(size_t nodes, size_t k) {
    size_t size = nodes / k, larger = nodes % k;
    return exp(nn_log_factorial((double)nodes) - (double)k * nn_log_factorial((double)size) -
               (double)larger * log((double)size + 1) - nn_log_factorial((double)larger) -
               nn_log_factorial((double)(k - larger)));
}

typedef struct lister {
    nn_histogram *histogram;
    uint32_t *filled, *best_order;
    double best;
    uint64_t tried;
    nullnet_status status;
} lister;

/* Of several empty blocks of one size, only the first may be opened. */
static bool may_join(const lister *lister, size_t block) {
    const double *sizes = lister->histogram->sizes;
    bool may = lister->filled[block] < sizes[block];
    for (size_t earlier = 0; lister->filled[block] == 0 && earlier < block; earlier++)
        may &= lister->filled[earlier] > 0 || sizes[earlier] != sizes[block];
    return may;
}

static void list_from(lister *lister, uint32_t node) {
    nn_histogram *histogram = lister->histogram;
    if (node == histogram->nodes) {
        double likelihood = nn_histogram_count(histogram);
        if (likelihood > lister->best + 1e-9) {
            lister->best = likelihood;
            memcpy(lister->best_order, histogram->order, histogram->nodes * sizeof(uint32_t));
        }
        if (++lister->tried % 4096 == 0)
            lister->status = nn_job_poll(histogram->network->job, histogram->network->error);
        return;
    }
    for (size_t block = 0; lister->status == NULLNET_OK && block < histogram->k; block++) {
        if (!may_join(lister, block))
            continue;
        histogram->order[nn_block_start(histogram, block) + lister->filled[block]++] = node;
        list_from(lister, node + 1);
        lister->filled[block]--;
    }
}

nullnet_status nn_search_exhaustively(nn_histogram *histogram) {
    if (histogram->k == 1 || histogram->k == histogram->nodes)
        return NULLNET_OK;
    lister lister = {.histogram = histogram,
                     .filled = NN_TAKE(&histogram->arena, histogram->k, uint32_t),
                     .best_order = NN_TAKE(&histogram->arena, histogram->nodes, uint32_t),
                     .best = -INFINITY};
    if (histogram->arena.failed)
        return nn_no_memory(histogram->network->error);
    list_from(&lister, 0);
    histogram->order = lister.best_order;
    nn_histogram_count(histogram);
    return lister.status;
}
