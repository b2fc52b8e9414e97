/* Weighted nestedness (Almeida-Neto and Ulrich 2011). A row scores against a fuller one for each of
 * its cells that is below that row's. So each column is read from the fullest row down, counting
 * the greater cells that came before; and then each row, for the columns. */
#include <string.h>

#include "base/sort.h"
#include "metric/arithmetic.h"
#include "metric/workspace.h"

/* A cell, as one of its two nodes sees it. */
typedef struct cell {
    uint32_t fill; /* of the other node */
    uint32_t rank; /* of the weight, from 1 for the greatest */
} cell;

/* Returns the number of ranks. */
static uint32_t rank_weights(const nullnet_view *view, nn_sortable *sorted, uint32_t *ranks) {
    uint32_t count = 0;
    nn_sort_by_weight(&view->graph, sorted);
    for (size_t i = view->graph.count; i-- > 0;) {
        count += count == 0 || sorted->keys[i] != sorted->keys[i + 1];
        ranks[sorted->payloads[i].index] = count;
    }
    return count;
}

/* Lists each node's cells by falling fill, and leaves `ends` at the end of each list. */
static void list_cells(const nullnet_edge_list *graph, const uint32_t *ranks, nn_sortable *sorted,
                       uint32_t *ends, cell *cells) {
    for (uint32_t node = 0, start = 0; node < graph->nodes; start += graph->degrees[node++])
        ends[node] = start;
    for (int side = 0; side < 2; side++) {
        for (size_t i = 0; i < graph->count; i++) {
            nullnet_edge edge = graph->edges[i];
            uint32_t other = side ? NN_MIN(edge.from, edge.to) : NN_MAX(edge.from, edge.to);
            sorted->keys[i] = (uint64_t)graph->degrees[other] << 32 | (edge.from ^ edge.to ^ other);
            sorted->payloads[i].index = ranks[i];
        }
        nn_sort(sorted, graph->count, 32);
        for (size_t i = graph->count; i-- > 0;)
            cells[ends[(uint32_t)sorted->keys[i]]++] =
                (cell){.fill = (uint32_t)(sorted->keys[i] >> 32),
                       .rank = (uint32_t)sorted->payloads[i].index};
    }
}

/* In Fenwick's tree of how many cells have each rank. */
static void add_to_tree(uint32_t *tree, uint32_t size, uint32_t rank, uint32_t count) {
    for (; rank <= size; rank += rank & -rank)
        tree[rank] += count;
}

static double score_list(const cell *cells, uint32_t count, uint32_t *tree, uint32_t size) {
    double sum = 0;
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        uint64_t greater = 0;
        for (; end < count && cells[end].fill == cells[first].fill; end++)
            for (uint32_t rank = cells[end].rank - 1; rank > 0; rank &= rank - 1)
                greater += tree[rank];
        for (uint32_t i = first; i < end; i++)
            add_to_tree(tree, size, cells[i].rank, 1);
        sum += (double)greater / cells[first].fill;
    }
    if (size < 16 * count)
        memset(tree, 0, ((size_t)size + 1) * sizeof *tree);
    for (uint32_t i = 0; size >= 16 * count && i < count; i++)
        add_to_tree(tree, size, cells[i].rank, UINT32_MAX);
    return sum;
}

static nullnet_status weighted_nodf(const nullnet_view *view, double *value) {
    const nullnet_edge_list *graph = &view->graph;
    nn_sortable sorted = nn_take_sortable(view, graph->count);
    uint32_t *ranks = nn_take(view, graph->count, sizeof *ranks),
             *ends = nn_take(view, graph->nodes, sizeof *ends);
    cell *cells = nn_take(view, 2 * graph->count, sizeof *cells);
    if (nn_ran_out(view))
        return NULLNET_NO_MEMORY;
    *value = NAN;
    if (nn_view_weighted(view)->has_negative)
        return NULLNET_OK;
    uint32_t size = rank_weights(view, &sorted, ranks), rows = graph->first_mode;
    uint32_t *tree = nn_take_zeroed(view, (size_t)size + 1, sizeof *tree);
    if (!tree)
        return NULLNET_NO_MEMORY;
    list_cells(graph, ranks, &sorted, ends, cells);
    nn_sum sum = {};
    for (uint32_t node = 0; node < graph->nodes; node++)
        nn_add(&sum, score_list(cells + ends[node] - graph->degrees[node], graph->degrees[node],
                                tree, size));
    *value = nn_ratio(100 * nn_total(sum),
                      (double)(nn_pairs_of(rows) + nn_pairs_of(graph->nodes - rows)));
    return NULLNET_OK;
}

const nullnet_metric nn_metric_weighted_nodf = {
    .name = "weighted-nodf",
    .definition = "nestedness from 0 to 100, by decreasing fill and decreasing weights",
    .undefined_when = "a weight is negative, or neither mode has two nodes",
    .kinds = NULLNET_TWO_MODE,
    .needs = NULLNET_NEED_WEIGHTS,
    .compute = weighted_nodf,
};
