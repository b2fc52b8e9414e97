/* Metrics of shortest paths. */
#include "metric/arithmetic.h"
#include "metric/shared.h"

nullnet_status nn_path_length(const nullnet_view *view, double *value) {
    nn_int128 pairs = 0, total = 0;
    for (uint32_t distance = 1; distance <= view->distances.longest; distance++) {
        pairs += view->distances.pairs[distance];
        total += (nn_int128)view->distances.pairs[distance] * distance;
    }
    *value = nn_ratio((double)total, (double)pairs);
    return NULLNET_OK;
}

static nullnet_status efficiency(const nullnet_view *view, double *value) {
    double total = 0;
    for (uint32_t distance = view->distances.longest; distance > 0; distance--)
        total += (double)view->distances.pairs[distance] / distance;
    *value = nn_ratio(total, view->distances.sources * (view->graph.nodes - 1.0));
    return NULLNET_OK;
}

static nullnet_status closeness_per_node(const nullnet_view *view, double *values) {
    for (uint32_t node = 0; node < view->graph.nodes; node++)
        values[node] =
            nn_ratio(view->distances.closeness[node],
                     view->distances.sources - (!view->is_source || view->is_source[node]));
    return NULLNET_OK;
}

static nullnet_status diameter(const nullnet_view *view, double *value) {
    *value = view->distances.longest > 0 ? (double)view->distances.longest : NAN;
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
