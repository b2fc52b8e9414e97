/* Metrics of a two-mode table, whose rows are the first mode. Each is defined by a sum over pairs
 * of rows, but the sums rearrange into butterflies and degrees, so no pair is visited. */
#include "metric/arithmetic.h"
#include "metric/workspace.h"

static nullnet_status butterflies(const nullnet_view *view, double *value) {
    const nn_ranked *ranked = nn_view_ranked(view);
    uint32_t *spare = nn_take(view, ranked->nodes, sizeof *spare);
    if (nn_ran_out(view))
        return NULLNET_NO_MEMORY;
    *value = (double)nn_count_squares(ranked, spare);
    return NULLNET_OK;
}

/* The sum, over pairs of rows, of the squared number of columns that they share. */
static nn_int128 squared_overlaps(const nullnet_edge_list *graph, double butterflies) {
    nn_int128 sum = 2 * (nn_int128)butterflies;
    for (uint32_t column = graph->first_mode; column < graph->nodes; column++)
        sum += nn_pairs_of(graph->degrees[column]);
    return sum;
}

static nullnet_status s2(const nullnet_view *view, double *value) {
    nullnet_status status = butterflies(view, value);
    if (status == NULLNET_OK)
        *value = nn_ratio((double)squared_overlaps(&view->graph, *value),
                          (double)nn_pairs_of(view->graph.first_mode));
    return status;
}

/* Expands (r - S)(r' - S), for rows of totals r and r' that share S columns. */
static nullnet_status c_score(const nullnet_view *view, double *value) {
    const nullnet_edge_list *graph = &view->graph;
    nullnet_status status = butterflies(view, value);
    if (status != NULLNET_OK)
        return status;
    nn_int128 sum = squared_overlaps(graph, *value), earlier = 0;
    for (uint32_t row = 0; row < graph->first_mode; earlier += graph->degrees[row++])
        sum += earlier * graph->degrees[row];
    for (size_t i = 0; i < graph->count; i++) {
        nullnet_edge edge = graph->edges[i];
        sum -= graph->degrees[NN_MIN(edge.from, edge.to)] *
               (graph->degrees[NN_MAX(edge.from, edge.to)] - (int64_t)1);
    }
    *value = nn_ratio((double)sum, (double)nn_pairs_of(graph->first_mode));
    return NULLNET_OK;
}

/* A node's overlaps with all nodes of higher degree are the sum, over its neighbours, of how many
 * such nodes each has. Nodes are taken from the highest degree down, a whole degree at a time. */
static nullnet_status nodf(const nullnet_view *view, double *value) {
    const nn_ranked *ranked = nn_view_ranked(view);
    uint32_t *fuller = nn_take_zeroed(view, ranked->nodes, sizeof *fuller);
    if (nn_ran_out(view))
        return NULLNET_NO_MEMORY;
    double sum = 0;
    for (uint32_t end = ranked->nodes, first = end; end > 0; end = first) {
        uint32_t degree = nn_ranked_degree(ranked, end - 1);
        while (first > 0 && nn_ranked_degree(ranked, first - 1) == degree)
            first--;
        uint64_t overlaps = 0;
        for (uint32_t i = ranked->lists[first].start; i < ranked->lists[end - 1].end; i++)
            overlaps += fuller[ranked->neighbours[i]];
        for (uint32_t i = ranked->lists[first].start; i < ranked->lists[end - 1].end; i++)
            fuller[ranked->neighbours[i]]++;
        sum += degree > 0 ? (double)overlaps / degree : 0;
    }
    uint32_t rows = view->graph.first_mode;
    *value = nn_ratio(100 * sum, (double)(nn_pairs_of(rows) + nn_pairs_of(ranked->nodes - rows)));
    return NULLNET_OK;
}

static const char ONE_ROW[] = "the first mode has fewer than two nodes";

const nullnet_metric nn_metric_butterflies = {
    .name = "butterflies",
    .definition = "number of 2 by 2 complete subgraphs of a two-mode network",
    .kinds = NULLNET_TWO_MODE,
    .compute = butterflies,
};

const nullnet_metric nn_metric_nodf = {
    .name = "nodf",
    .definition = "nestedness from 0 to 100, by overlap and decreasing fill",
    .undefined_when = "neither mode has two nodes",
    .kinds = NULLNET_TWO_MODE,
    .compute = nodf,
};

const nullnet_metric nn_metric_c_score = {
    .name = "c-score",
    .definition = "mean number of checkerboards that a pair of rows (the first mode) makes",
    .undefined_when = ONE_ROW,
    .kinds = NULLNET_TWO_MODE,
    .compute = c_score,
};

const nullnet_metric nn_metric_s2 = {
    .name = "s2",
    .definition = "mean square of the number of columns that a pair of rows shares",
    .undefined_when = ONE_ROW,
    .kinds = NULLNET_TWO_MODE,
    .compute = s2,
};
