#include "null/lengths.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/heap.h"
#include "base/random.h"
#include "base/sort.h"

constexpr int BINS = NULLNET_MAX_LENGTH_BINS;
/* A node's pairs are known by its nearest, and a sample of the rest. */
constexpr int MOST_NEAR = 255;
constexpr int FAR = 64;
constexpr int ROUNDS_WITHOUT_TILT = 8;
constexpr int ROUNDS = 32;

/* Edges crowd into the shortest lengths, so a bin holds only this share of the pairs that are
 * shorter still, and at most this share of all. */
constexpr double GROWTH = 0.3;
constexpr double WIDEST = 1.0 / 24;
/* The edges to expect in an empty bin. A few long edges more would shorten every path. */
constexpr double ALMOST_NONE = 0.005;
/* Counts are skewed, so an anchor would hold them below their mean. This much more undoes that. */
constexpr double SKEW = 0.3;

typedef struct pair_sample {
    uint32_t nodes, near, each;
    uint32_t *others; /* `each` for a node, the near ones first */
    uint8_t *bins;
    double far_weight;
} pair_sample;

static double weight_of(const pair_sample *pairs, size_t index) {
    return (index % pairs->each < pairs->near ? 1 : pairs->far_weight) / 2;
}

/* The heap has the farthest on top. `is_near` is false before and after. */
static void choose_others(const nn_length_bins *bins, const pair_sample *pairs, uint32_t node,
                          nn_heap heap, bool *is_near, nullnet_random *random) {
    uint32_t *others = pairs->others + (size_t)node * pairs->each;
    for (uint32_t other = 0; other < pairs->nodes; other++) {
        uint64_t key = ~nn_bits_of(nn_squared_length(bins->places, node, other));
        if (other == node || (heap.count == pairs->near && key <= heap.entries->key))
            continue;
        if (heap.count == pairs->near)
            nn_heap_pop(&heap);
        nn_heap_push(&heap, (nn_heap_entry){key, other});
    }
    for (uint32_t rank = pairs->near; rank-- > 0;)
        is_near[others[rank] = nn_heap_pop(&heap).item] = true;
    for (uint32_t i = pairs->near; i < pairs->each; i += others[i] != node && !is_near[others[i]])
        others[i] = nullnet_random_below(random, pairs->nodes);
    for (uint32_t rank = 0; rank < pairs->near; rank++)
        is_near[bins->nearest[(size_t)node * pairs->near + rank] = others[rank]] = false;
}

/* Returns the longest length that was seen; NaN if memory ran out. */
static double find_bounds(nn_length_bins *bins, const pair_sample *pairs) {
    size_t count = (size_t)pairs->nodes * pairs->each;
    nn_sortable sorted;
    if (!nn_sortable_create(&sorted, count, false)) {
        nn_sortable_free(&sorted);
        return NAN;
    }
    /* Lengths that differ only by rounding, as on a grid, share a key and so a bin. */
    const uint64_t dust = (UINT64_C(1) << 31) - 1;
    for (size_t i = 0; i < count; i++)
        sorted.keys[i] = ((nn_bits_of(nn_squared_length(bins->places, (uint32_t)(i / pairs->each),
                                                        pairs->others[i])) +
                           dust / 2) &
                          ~dust) |
                         (i % pairs->each >= pairs->near);
    nn_sort(&sorted, count, 31);
    double all = pairs->nodes * (pairs->nodes - 1.0) / 2, shorter = 0, next = pairs->nodes / 2.0,
           squared = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t bound = (sorted.keys[i] & ~dust) + dust / 2;
        memcpy(&squared, &bound, sizeof squared);
        shorter += (sorted.keys[i] & 1 ? pairs->far_weight : 1) / 2;
        if (shorter < next || bins->count + 1 == BINS || i + 1 == count ||
            sorted.keys[i + 1] >> 31 == sorted.keys[i] >> 31)
            continue;
        bins->bounds[bins->count++] = squared;
        next = shorter + fmax(fmin(GROWTH * shorter, WIDEST * all), pairs->nodes / 4.0);
    }
    for (size_t bin = bins->count++; bin < BINS; bin++)
        bins->bounds[bin] = INFINITY;
    nn_sortable_free(&sorted);
    return sqrt(squared);
}

/* One round of fitting the odds factors[u] factors[v] tilts[bin] to the degrees. Sets the edges
 * that they expect in each bin. */
static void fit_round(const pair_sample *pairs, const uint32_t *degrees, const double *tilts,
                      double *factors, double *expected) {
    memset(expected, 0, BINS * sizeof *expected);
    for (size_t node = 0, i = 0; node < pairs->nodes; node++) {
        double edges = 0;
        for (size_t place = 0; place < pairs->each; place++, i++) {
            double odds = factors[node] * factors[pairs->others[i]] * tilts[pairs->bins[i]],
                   share = weight_of(pairs, place) * odds / (1 + odds);
            expected[pairs->bins[i]] += share;
            edges += 2 * share;
        }
        factors[node] *= edges > 0 ? sqrt(degrees[node] / edges) : 1;
    }
}

static void tilt_targets(nn_length_bins *bins, const pair_sample *pairs,
                         const nullnet_edge_list *data, double *factors, nullnet_lengths *shown) {
    const double *observed = shown->observed;
    double tilts[BINS], expected[BINS];
    for (size_t bin = 0; bin < BINS; bin++)
        tilts[bin] = 1;
    for (uint32_t node = 0; node < data->nodes; node++)
        factors[node] = data->degrees[node] / sqrt(2.0 * (double)data->count);
    for (int round = 0; round < ROUNDS_WITHOUT_TILT; round++)
        fit_round(pairs, data->degrees, tilts, factors, shown->by_degrees);
    for (int round = 0; round < ROUNDS; round++) {
        fit_round(pairs, data->degrees, tilts, factors, expected);
        for (size_t bin = 0; bin < bins->count; bin++)
            tilts[bin] *= (observed[bin] > 0 ? observed[bin] + SKEW : ALMOST_NONE) /
                          fmax(expected[bin], ALMOST_NONE / 10);
    }
    for (size_t bin = 0; bin < bins->count; bin++)
        bins->targets[bin] += log(tilts[bin]);
}

void nn_count_lengths(const nn_length_bins *bins, const nullnet_edge *edges, size_t count,
                      double *counts) {
    for (size_t i = 0; i < count; i++)
        counts[nn_bin_of(bins, edges[i].from, edges[i].to)]++;
}

nullnet_status nn_anchor_lengths(nn_length_bins *bins, const nullnet_edge_list *data,
                                 nullnet_random *random, nullnet_job *job, nullnet_lengths *shown,
                                 nullnet_error *error) {
    nn_arena arena = {};
    uint32_t nodes = data->nodes, near = bins->near_count = NN_MIN(nodes - 1, MOST_NEAR);
    pair_sample pairs = {.nodes = nodes,
                         .near = near,
                         .each = near + (near + 1 < nodes ? FAR : 0),
                         .far_weight = (nodes - 1.0 - near) / FAR};
    pairs.others = NN_TAKE(&arena, (size_t)nodes * pairs.each, uint32_t);
    pairs.bins = NN_TAKE(&arena, (size_t)nodes * pairs.each, uint8_t);
    bins->nearest = NN_TAKE(&bins->arena, (size_t)nodes * near, uint32_t);
    nn_heap heap = {.entries = NN_TAKE(&arena, near + 1, nn_heap_entry)};
    bool *is_near = NN_TAKE(&arena, nodes, bool);
    double *factors = NN_TAKE(&arena, nodes, double);
    nullnet_status status = arena.failed || bins->arena.failed ? nn_no_memory(error) : NULLNET_OK;
    for (uint32_t node = 0; status == NULLNET_OK && node < nodes; node++) {
        choose_others(bins, &pairs, node, heap, is_near, random);
        status = nn_job_poll(job, error);
    }
    double longest = status == NULLNET_OK ? find_bounds(bins, &pairs) : 0;
    if (isnan(longest))
        status = nn_no_memory(error);
    if (status == NULLNET_OK) {
        for (size_t i = 0; i < (size_t)nodes * pairs.each; i++)
            pairs.bins[i] = (uint8_t)nn_bin_of(bins, (uint32_t)(i / pairs.each), pairs.others[i]);
        shown->count = (uint32_t)bins->count;
        nn_count_lengths(bins, data->edges, data->count, shown->observed);
        for (size_t bin = 0; bin < bins->count; bin++) {
            shown->longest[bin] = fmin(sqrt(bins->bounds[bin]), longest);
            bins->targets[bin] = shown->observed[bin] + nn_random_normal(random);
        }
        tilt_targets(bins, &pairs, data, factors, shown);
    }
    nn_arena_free(&arena);
    return status;
}
