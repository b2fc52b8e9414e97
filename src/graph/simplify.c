/* Each edge is packed into one integer, (first node, second node, whether the list gave it the
 * other way round), so that a radix sort brings repeats together. */
#include "graph/simplify.h"

#include <math.h>

#include "base/memory.h"
#include "base/sort.h"
#include "graph/graph.h"

static size_t pack(const nullnet_graph *graph, unsigned node_bits, nn_sortable out) {
    bool directed = graph->list.kind == NULLNET_DIRECTED;
    size_t count = 0;
    for (size_t i = 0; i < graph->list.count; i++) {
        uint64_t from = graph->edges[i].from, to = graph->edges[i].to;
        uint64_t forward = (from << node_bits | to) << 1;
        uint64_t backward = (to << node_bits | from) << 1 | 1;
        out.keys[count] = directed ? forward : NN_MIN(forward, backward);
        if (graph->weights)
            out.payloads[count].weight = graph->weights[i];
        count += from != to;
    }
    return count;
}

/* Totals the weights of the edge at `*at` in each direction, and moves past its repeats. */
static void total_weights(nn_sortable sorted, size_t count, size_t *at, double totals[2]) {
    totals[0] = totals[1] = 0;
    for (uint64_t edge = sorted.keys[*at] >> 1; *at < count && sorted.keys[*at] >> 1 == edge; ++*at)
        totals[sorted.keys[*at] & 1] += sorted.payloads[*at].weight;
}

/* To single precision: a program may round the two halves of a symmetric matrix differently. */
static bool are_same(const double totals[2]) {
    return fabs(totals[0] - totals[1]) <= fmin(0.5, 2e-7 * fabs(totals[0] + totals[1]));
}

static nullnet_status merge_weights(nullnet_graph *graph, nn_sortable sorted, size_t count,
                                    bool mirrored, nullnet_error *error) {
    size_t kept = 0;
    for (size_t at = 0; at < count; kept++) {
        double totals[2];
        total_weights(sorted, count, &at, totals);
        graph->weights[kept] = mirrored && are_same(totals) ? totals[0] : totals[0] + totals[1];
        if (!isfinite(graph->weights[kept]))
            return NN_FAIL(error, NULLNET_BAD_INPUT, "the weights of a repeated edge overflow");
    }
    if (count > kept + (mirrored ? graph->listed_both_ways : 0))
        return nn_graph_note(graph, error, "weights of repeated edges added up");
    return NULLNET_OK;
}

static nullnet_edge unpack(uint64_t key, unsigned node_bits) {
    return (nullnet_edge){(uint32_t)(key >> (node_bits + 1)),
                          (uint32_t)(key >> 1 & ((1U << node_bits) - 1))};
}

/* Counts the repeats of the edge at `*at` in each direction, and moves past them. */
static void count_repeats(const uint64_t *keys, size_t count, size_t *at, size_t repeats[2]) {
    repeats[0] = repeats[1] = 0;
    for (uint64_t edge = keys[*at] >> 1; *at < count && keys[*at] >> 1 == edge; ++*at)
        repeats[keys[*at] & 1]++;
}

/* Moves to the next edge that is listed more than once. */
static bool find_repeated(const uint64_t *keys, size_t count, size_t *at) {
    size_t next = *at + 1;
    while (next < count && keys[next] >> 1 != keys[next - 1] >> 1)
        next++;
    *at = next - 1;
    return next < count;
}

/* Whether an edge's second direction only repeats its first. With weights, that is so if they agree
 * wherever both are listed. Without, random pairs of stubs would pass that, so all must be listed.
 * Sets `*first` to the first edge that is repeated. */
static bool is_mirrored(nullnet_graph *graph, nn_sortable sorted, size_t count, size_t *first) {
    bool agree = true;
    size_t listed = 0;
    graph->listed_both_ways = *first = 0;
    find_repeated(sorted.keys, count, first);
    for (size_t at = *first; find_repeated(sorted.keys, count, &at);) {
        size_t repeats[2], start = at;
        double totals[2] = {0, 0};
        count_repeats(sorted.keys, count, &at, repeats);
        bool both_ways = repeats[0] > 0 && repeats[1] > 0;
        graph->listed_both_ways += both_ways;
        listed += at - start;
        if (graph->weights && both_ways)
            total_weights(sorted, count, &start, totals);
        agree &= graph->weights ? are_same(totals) : repeats[0] == repeats[1];
    }
    return agree && (graph->weights || listed == count);
}

static bool add_surplus(nullnet_graph *graph, nullnet_edge edge, size_t copies) {
    if (copies > 0 &&
        !NN_GROW(graph->surplus, graph->surplus_capacity, graph->surplus_count + copies))
        return false;
    while (copies-- > 0)
        graph->surplus[graph->surplus_count++] = edge;
    return true;
}

/* Call it while the graph's edges are still as they were listed. */
static bool keep_surplus(nullnet_graph *graph, const uint64_t *keys, size_t count, size_t first,
                         unsigned node_bits, bool mirrored) {
    bool kept = true;
    for (size_t i = 0; kept && count < graph->list.count && i < graph->list.count; i++)
        kept = graph->edges[i].from != graph->edges[i].to || add_surplus(graph, graph->edges[i], 1);
    size_t repeats[2];
    for (size_t at = first; kept && find_repeated(keys, count, &at);) {
        count_repeats(keys, count, &at, repeats);
        kept =
            add_surplus(graph, unpack(keys[at - 1], node_bits),
                        (mirrored ? NN_MAX(repeats[0], repeats[1]) : repeats[0] + repeats[1]) - 1);
    }
    return kept;
}

static size_t unpack_distinct(const uint64_t *keys, size_t count, unsigned node_bits,
                              nullnet_edge *edges) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        edges[kept] = unpack(keys[i], node_bits);
        kept += i + 1 == count || keys[i + 1] >> 1 != keys[i] >> 1;
    }
    return kept;
}

nullnet_status nn_simplify(nullnet_graph *graph, nullnet_error *error) {
    size_t listed = graph->list.count;
    nn_sortable items;
    if (!nn_sortable_create(&items, listed, graph->weights != nullptr)) {
        nn_sortable_free(&items);
        return nn_no_memory(error);
    }
    unsigned node_bits = 1;
    while (graph->list.nodes >> node_bits)
        node_bits++;
    size_t count = pack(graph, node_bits, items);
    nn_sort(&items, count, 1);
    size_t first;
    bool mirrored = is_mirrored(graph, items, count, &first);
    if (!keep_surplus(graph, items.keys, count, first, node_bits, mirrored)) {
        nn_sortable_free(&items);
        return nn_no_memory(error);
    }
    graph->list.count = unpack_distinct(items.keys, count, node_bits, graph->edges);
    graph->loops_dropped += listed - count;
    graph->repeats_merged += count - graph->list.count;
    nullnet_status status =
        graph->weights ? merge_weights(graph, items, count, mirrored, error) : NULLNET_OK;
    nn_sortable_free(&items);
    return status;
}
