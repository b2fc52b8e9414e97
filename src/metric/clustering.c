/* Metrics of triangles. */
#include "metric/arithmetic.h"
#include "metric/shared.h"
#include "metric/workspace.h"

/* The most triangles that a node's ties could be part of. In a digraph that is every pair of its
 * arcs but a mutual one, closed either way (Fagiolo 2007). */
NN_INLINE int64_t possible_triangles(const nullnet_view *view, uint32_t node) {
    uint32_t degree = view->graph.degrees[node];
    if (view->graph.kind != NULLNET_DIRECTED)
        return nn_pairs_of(degree);
    return 2 * (nn_pairs_of(degree) - view->workspace->ties[node].of[NN_MUTUAL]);
}

NN_INLINE double closed_share(const nullnet_view *view, uint32_t node) {
    int64_t possible = possible_triangles(view, node);
    return (double)(int64_t)view->triangles[node] / (double)(possible + (possible == 0));
}

static uint64_t triangle_corners(const nullnet_view *view) {
    uint64_t corners = 0;
    for (uint32_t node = 0; node < view->graph.nodes; node++)
        corners += view->triangles[node];
    return corners;
}

/* The shares are added in fixed point, where addition is associative. */
nullnet_status nn_clustering(const nullnet_view *view, double *value) {
    const double one = 0x1p62;
    nn_int128 sum = 0;
    for (uint32_t node = 0; node < view->graph.nodes; node++)
        sum += (int64_t)(closed_share(view, node) * one);
    *value = nn_ratio((double)sum / one, view->graph.nodes);
    return NULLNET_OK;
}

static nullnet_status clustering_per_node(const nullnet_view *view, double *values) {
    for (uint32_t node = 0; node < view->graph.nodes; node++)
        values[node] = closed_share(view, node);
    return NULLNET_OK;
}

static double one_triangle(const nullnet_view *view, uint32_t node) {
    return 1 / (double)NN_MAX(possible_triangles(view, node), 1);
}

static double directed_transitivity(const nullnet_workspace *workspace, uint32_t nodes) {
    int64_t paths = 0, closed = 0;
    for (uint32_t node = 0; node < nodes; node++) {
        nn_tie_counts ties = workspace->ties[node];
        int64_t mutual = ties.of[NN_MUTUAL];
        paths += (ties.of[NN_OUT] + mutual) * (ties.of[NN_IN] + mutual) - mutual;
    }
    for (unsigned code = 0; code < NN_TRIAD_CODES; code++)
        for (unsigned u = 0; workspace->triangle_codes[code] > 0 && u < 3; u++)
            for (unsigned v = (u + 1) % 3; v != u; v = (v + 1) % 3)
                if (nn_tie_in(code, u, v) & nn_tie_in(code, v, 3 - u - v) &
                    nn_tie_in(code, u, 3 - u - v) & NN_OUT)
                    closed += (int64_t)workspace->triangle_codes[code];
    return nn_ratio((double)closed, (double)paths);
}

static nullnet_status transitivity(const nullnet_view *view, double *value) {
    int64_t pairs = 0;
    for (uint32_t node = 0; node < view->graph.nodes; node++)
        pairs += nn_pairs_of(view->graph.degrees[node]);
    *value = view->graph.kind == NULLNET_DIRECTED
                 ? directed_transitivity(view->workspace, view->graph.nodes)
                 : nn_ratio((double)triangle_corners(view), (double)pairs);
    return NULLNET_OK;
}

static nullnet_status triangles(const nullnet_view *view, double *value) {
    *value = (double)triangle_corners(view) / 3;
    return NULLNET_OK;
}

static nullnet_status triangles_per_node(const nullnet_view *view, double *values) {
    for (uint32_t node = 0; node < view->graph.nodes; node++)
        values[node] = (double)view->triangles[node];
    return NULLNET_OK;
}

const nullnet_metric nn_metric_clustering = {
    .name = "clustering",
    .definition = "mean local clustering; nodes of degree below 2 count as 0",
    .undefined_when = "the graph has no nodes",
    .kinds = NULLNET_UNDIRECTED | NULLNET_DIRECTED,
    .needs = NULLNET_NEED_TRIANGLES,
    .is_default = true,
    .compute = nn_clustering,
    .compute_per_node = clustering_per_node,
    .grain = one_triangle,
};

const nullnet_metric nn_metric_transitivity = {
    .name = "transitivity",
    .definition = "share of two-edge paths that a third edge closes",
    .undefined_when = "there is no path of two edges",
    .kinds = NULLNET_UNDIRECTED | NULLNET_DIRECTED,
    .needs = NULLNET_NEED_TRIANGLES,
    .is_default = true,
    .compute = transitivity,
};

const nullnet_metric nn_metric_triangles = {
    .name = "triangles",
    .definition = "number of triangles",
    .kinds = NULLNET_UNDIRECTED,
    .needs = NULLNET_NEED_TRIANGLES,
    .compute = triangles,
    .compute_per_node = triangles_per_node,
    .grain = nn_grain_of_count,
};
