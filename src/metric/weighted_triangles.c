/* Metrics of triangles with weights or signs. Each sums, at every node, the products of some value
 * along the three edges of its triangles. */
#include "graph/graph.h"
#include "metric/arithmetic.h"
#include "metric/workspace.h"

constexpr int CELLS_AN_EDGE = 12; /* up to which matrices are quicker than lists */

/* Each edge is looked at from its end of higher degree, whose neighbours are marked with their
 * values. That meets every triangle once from each side, and credits the corner opposite. */
static nullnet_status sum_by_lists(const nullnet_view *view, const double *values, double *sums) {
    nullnet_adjacency lists = nn_view_adjacency_with(view, values);
    const uint32_t *starts = lists.starts, *neighbours = lists.neighbours,
                   *degrees = view->graph.degrees;
    double *marks = nn_scratch_zeroed(&view->workspace->space->weighted.marks, view->graph.nodes,
                                      sizeof *marks);
    if (!starts || !marks)
        return NULLNET_NO_MEMORY;
    for (uint32_t u = 0; u < view->graph.nodes; u++) {
        for (uint32_t i = starts[u]; i < starts[u + 1]; i++)
            marks[neighbours[i]] = lists.weights[i];
        for (uint32_t i = starts[u]; i < starts[u + 1]; i++) {
            uint32_t v = neighbours[i];
            if (degrees[v] < degrees[u] || (degrees[v] == degrees[u] && v < u))
                for (uint32_t j = starts[v]; j < starts[v + 1]; j++)
                    sums[neighbours[j]] +=
                        lists.weights[i] * lists.weights[j] * marks[neighbours[j]];
        }
        for (uint32_t i = starts[u]; i < starts[u + 1]; i++)
            marks[neighbours[i]] = 0;
    }
    return NULLNET_OK;
}

/* Two rows of the upper half meet at a triangle's last corner, and credit its first two; two of the
 * lower half meet at its first, and credit the last. */
static void sum_at_panel(const nullnet_view *view, nn_real_matrix lower, nn_real_matrix upper,
                         size_t panel, double *products, double *sums) {
    const nn_matrix_kernels *kernels = nn_view_matrix_kernels(view);
    nn_stretch before = {0, panel + NN_PANEL}, after = {panel, upper.rows};
    kernels->multiply_rows(upper, panel, before, after, products);
    for (size_t i = panel; i < before.end; i++) {
        double own = 0;
        for (size_t j = 0; j < i; j++) {
            double sum = nn_cells(lower, i)[j] * products[NN_PANEL * j + i - panel];
            sums[j] += sum;
            own += sum;
        }
        sums[i] += own;
    }
    kernels->multiply_rows(lower, panel, after, before, products);
    for (size_t i = panel; i < before.end; i++)
        for (size_t j = i + 1; j < after.end; j++)
            sums[j] += nn_cells(upper, i)[j] * products[NN_PANEL * j + i - panel];
}

static nullnet_status sum_by_matrices(const nullnet_view *view, const double *values,
                                      double *sums) {
    const nullnet_edge_list *graph = &view->graph;
    nn_weighted_space *space = &view->workspace->space->weighted;
    nn_real_matrix lower = nn_matrix_in(&space->matrices[0], graph->nodes, graph->nodes),
                   upper = nn_matrix_in(&space->matrices[1], graph->nodes, graph->nodes);
    double *products = nn_scratch_reserve(&space->marks, NN_PANEL * upper.rows, sizeof *products);
    if (!lower.values || !upper.values || !products)
        return NULLNET_NO_MEMORY;
    for (size_t i = 0; i < graph->count; i++) {
        nullnet_edge edge = nn_in_order(graph, i);
        nn_cells(upper, edge.from)[edge.to] = nn_cells(lower, edge.to)[edge.from] = values[i];
    }
    for (size_t panel = 0; panel < upper.rows; panel += NN_PANEL) {
        sum_at_panel(view, lower, upper, panel, products, sums);
        if (panel >= 256 && nullnet_view_cancelled(view))
            return NULLNET_CANCELLED;
    }
    return NULLNET_OK;
}

/* `sums` are zeros, for the nodes in whole panels. Either array is NULL if memory ran out. */
static nullnet_status sum_at_corners(const nullnet_view *view, const double *values, double *sums) {
    uint64_t cells = (uint64_t)view->graph.nodes * view->graph.nodes;
    if (!values || !sums)
        return NULLNET_NO_MEMORY;
    return (cells <= CELLS_AN_EDGE * view->graph.count ? sum_by_matrices
                                                       : sum_by_lists)(view, values, sums);
}

/* Sets the view's corners: sums of geometric means, which have the sign of the product (Onnela et
 * al. 2005; Costantini and Perugini 2014). */
static nullnet_status find_corners(const nullnet_view *view, const double **corners) {
    nn_weighted *weighted = nn_view_weighted(view);
    if ((*corners = weighted->corners))
        return NULLNET_OK;
    double *sums = nn_scratch_zeroed(&view->workspace->space->weighted.corners,
                                     nn_in_panels(view->graph.nodes), sizeof *sums);
    *corners = weighted->corners = sums;
    return sum_at_corners(view, nn_view_roots(view), sums);
}

static nullnet_status clustering_per_node(const nullnet_view *view, double *values) {
    const double *corners;
    nullnet_status status = find_corners(view, &corners);
    for (uint32_t node = 0; status == NULLNET_OK && node < view->graph.nodes; node++)
        values[node] =
            nn_view_weighted(view)->largest == 0
                ? NAN
                : corners[node] / (double)NN_MAX(nn_pairs_of(view->graph.degrees[node]), 1);
    return status;
}

nullnet_status nn_weighted_clustering(const nullnet_view *view, double *value) {
    return nn_mean_over_nodes(view, clustering_per_node, value);
}

static nullnet_status weighted_transitivity(const nullnet_view *view, double *value) {
    const double *corners;
    nullnet_status status = find_corners(view, &corners);
    nn_sum closed = {};
    double pairs = 0;
    for (uint32_t node = 0; status == NULLNET_OK && node < view->graph.nodes; node++) {
        nn_add(&closed, corners[node]);
        pairs += (double)nn_pairs_of(view->graph.degrees[node]);
    }
    *value = nn_ratio(nn_total(closed), pairs);
    return status;
}

/* By node: its balanced triangles, less the others. A weight of 0 counts as positive. */
static nullnet_status sum_signs(const nullnet_view *view, double **sums) {
    double *signs = nn_take(view, view->graph.count, sizeof *signs);
    for (size_t i = 0; signs && i < view->graph.count; i++)
        signs[i] = view->graph.weights[i] < 0 ? -1 : 1;
    *sums = nn_take_zeroed(view, nn_in_panels(view->graph.nodes), sizeof **sums);
    return sum_at_corners(view, signs, *sums);
}

static nullnet_status balance(const nullnet_view *view, double *value) {
    double *sums, excess = 0, all = 0;
    nullnet_status status = sum_signs(view, &sums);
    for (uint32_t node = 0; status == NULLNET_OK && node < view->graph.nodes; node++) {
        excess += sums[node];
        all += (double)view->triangles[node];
    }
    *value = nn_ratio(all + excess, 2 * all);
    return status;
}

static nullnet_status balance_per_node(const nullnet_view *view, double *values) {
    double *sums;
    nullnet_status status = sum_signs(view, &sums);
    for (uint32_t node = 0; status == NULLNET_OK && node < view->graph.nodes; node++)
        values[node] = (1 + nn_ratio(sums[node], (double)view->triangles[node])) / 2;
    return status;
}

const nullnet_metric nn_metric_weighted_clustering = {
    .name = "weighted-clustering",
    .definition = "mean local clustering, a triangle counting as its weights' geometric mean over "
                  "the largest",
    .undefined_when = "there is no weight but 0",
    .kinds = NULLNET_UNDIRECTED,
    .needs = NULLNET_NEED_WEIGHTS,
    .is_default = true,
    .compute = nn_weighted_clustering,
    .compute_per_node = clustering_per_node,
};

const nullnet_metric nn_metric_weighted_transitivity = {
    .name = "weighted-transitivity",
    .definition = "transitivity, a triangle counting as in weighted-clustering",
    .undefined_when = "no two edges meet",
    .kinds = NULLNET_UNDIRECTED,
    .needs = NULLNET_NEED_WEIGHTS,
    .compute = weighted_transitivity,
};

const nullnet_metric nn_metric_balance = {
    .name = "balance",
    .definition = "share of the triangles that have no negative edge, or two",
    .undefined_when = "there are no triangles",
    .kinds = NULLNET_UNDIRECTED,
    .needs = NULLNET_NEED_WEIGHTS | NULLNET_NEED_TRIANGLES,
    .compute = balance,
    .compute_per_node = balance_per_node,
};
