/* Metrics of shortest paths. */
#include <string.h>

#include "metric/arithmetic.h"
#include "metric/shared.h"
#include "metric/workspace.h"

constexpr int SWEEPS = 4;

nn_pair_sums nn_sum_pairs(const nullnet_view *view) {
    if (view->is_source)
        return view->workspace->estimate;
    nn_int128 pairs = 0, total = 0;
    double closeness = 0;
    for (uint32_t distance = view->distances.longest; distance > 0; distance--) {
        pairs += view->distances.pairs[distance];
        total += (nn_int128)view->distances.pairs[distance] * distance;
        closeness += (double)view->distances.pairs[distance] / distance;
    }
    return (nn_pair_sums){
        .joined = (double)pairs, .distance = (double)total, .closeness = closeness};
}

nullnet_status nn_path_length(const nullnet_view *view, double *value) {
    nn_pair_sums sums = nn_sum_pairs(view);
    *value = nn_ratio(sums.distance, sums.joined);
    return NULLNET_OK;
}

static nullnet_status efficiency(const nullnet_view *view, double *value) {
    *value = nn_ratio(nn_sum_pairs(view).closeness, view->graph.nodes * (view->graph.nodes - 1.0));
    return NULLNET_OK;
}

static nullnet_status closeness_per_node(const nullnet_view *view, double *values) {
    for (uint32_t node = 0; node < view->graph.nodes; node++)
        values[node] =
            nn_ratio(view->distances.closeness[node],
                     view->distances.sources - (!view->is_source || view->is_source[node]));
    return NULLNET_OK;
}

/* Moves `*rank` to a node that is farthest from it, and returns how far that is. */
static uint32_t sweep(const nn_ranked *lists, uint32_t *rank, uint32_t *queue, uint32_t *levels) {
    memset(levels, 0, lists->nodes * sizeof *levels);
    levels[queue[0] = *rank] = 1;
    for (uint32_t head = 0, tail = 1; head < tail; head++) {
        nn_ranked_list list = lists->lists[ *rank = queue[head]];
        for (uint32_t i = list.start; i < list.end; i++)
            if (!levels[lists->neighbours[i]])
                levels[queue[tail++] = lists->neighbours[i]] = levels[*rank] + 1;
    }
    return levels[*rank] - 1;
}

/* Random sources are seldom at the edge of a graph, so an estimate also searches to and fro from
 * the largest hub (Magnien, Latapy and Habib 2009). */
static nullnet_status diameter(const nullnet_view *view, double *value) {
    uint32_t longest = view->distances.longest, rank = view->graph.nodes - 1;
    uint32_t *spare =
        view->is_source ? nn_take(view, view->graph.nodes, 2 * sizeof *spare) : nullptr;
    for (int turn = 0; view->is_source && turn < SWEEPS; turn++) {
        const nn_ranked *lists = nn_view_one_way(view, turn % 2 ? NN_IN : NN_OUT);
        if (!spare || nn_ran_out(view))
            return NULLNET_NO_MEMORY;
        uint32_t reach = sweep(lists, &rank, spare, spare + view->graph.nodes);
        longest = NN_MAX(longest, reach);
    }
    *value = longest > 0 ? (double)longest : NAN;
    return NULLNET_OK;
}

static const char NO_PATHS[] = "no two nodes are joined by a path";
static const char NO_PAIRS[] = "the graph has fewer than two nodes";

const nullnet_metric nn_metric_path_length = {
    .name = "path-length",
    .definition = "mean distance over the pairs that a path joins",
    .undefined_when = NO_PATHS,
    .kinds = NULLNET_ANY_KIND,
    .needs = NULLNET_NEED_DISTANCES,
    .is_default = true,
    .compute = nn_path_length,
};

const nullnet_metric nn_metric_efficiency = {
    .name = "efficiency",
    .definition = "mean of 1/distance over all pairs; 0 for a pair with no path",
    .undefined_when = NO_PAIRS,
    .kinds = NULLNET_ANY_KIND,
    .needs = NULLNET_NEED_DISTANCES,
    .compute = efficiency,
    .compute_per_node = closeness_per_node,
};

const nullnet_metric nn_metric_closeness = {
    .name = "closeness",
    .definition = "mean harmonic closeness: another name for efficiency",
    .undefined_when = NO_PAIRS,
    .kinds = NULLNET_ANY_KIND,
    .needs = NULLNET_NEED_DISTANCES,
    .compute = efficiency,
    .compute_per_node = closeness_per_node,
};

const nullnet_metric nn_metric_diameter = {
    .name = "diameter",
    .definition = "longest distance between two nodes that a path joins",
    .undefined_when = NO_PATHS,
    .kinds = NULLNET_ANY_KIND,
    .needs = NULLNET_NEED_DISTANCES,
    .compute = diameter,
};
