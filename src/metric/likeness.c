/* Metrics of how alike two networks are. */
#include <math.h>

#include "graph/graph.h"
#include "metric/workspace.h"

typedef struct comparison {
    double pairs, shared, products;
    nn_value_sums own, other;
} comparison;

static void add_value(nn_value_sums *sums, double value) {
    sums->sum += value;
    sums->squares += value * value;
}

/* Of the second network, among the nodes that a giant component or a projection has. */
static bool sum_among(const nullnet_view *view, const uint32_t *owners, nn_value_sums *sums) {
    const nullnet_edge_list *other = &view->workspace->against->graph;
    bool *is_present = nn_take_zeroed(view, other->nodes, sizeof *is_present);
    for (uint32_t node = 0; is_present && node < view->graph.nodes; node++)
        is_present[owners[node]] = true;
    *sums = (nn_value_sums){};
    for (size_t i = 0; is_present && i < other->count; i++)
        if (is_present[other->edges[i].from] && is_present[other->edges[i].to])
            add_value(sums, other->weights[i]);
    return is_present;
}

/* False if memory ran out. */
static bool compare(const nullnet_view *view, comparison *found) {
    const nn_against *against = view->workspace->against;
    const nullnet_edge_list *graph = &view->graph;
    const uint32_t *owners = view->attributes_from ? view->attributes_from : view->nodes_from;
    nullnet_edge_list common = {.kind = graph->kind};
    for (uint32_t node = 0; node < graph->nodes; node++) {
        bool is_common = against->is_common[owners ? owners[node] : node];
        common.nodes += is_common;
        common.first_mode += is_common && node < graph->first_mode;
    }
    *found = (comparison){.pairs = (double)nn_possible_edges(&common), .other = against->sums};
    for (size_t i = 0; i < graph->count; i++) {
        nullnet_edge edge = graph->edges[i];
        edge = owners ? (nullnet_edge){owners[edge.from], owners[edge.to]} : edge;
        if (!against->is_common[edge.from] || !against->is_common[edge.to])
            continue;
        double weight = graph->weights ? graph->weights[i] : 1;
        uint32_t match = nn_edge_index_find(&against->index, edge);
        add_value(&found->own, weight);
        if (match != NN_NO_EDGE) {
            found->shared++;
            found->products += weight * against->graph.weights[match];
        }
    }
    return !view->nodes_from || sum_among(view, owners, &found->other);
}

static nullnet_status shared_edges(const nullnet_view *view, double *value) {
    comparison found;
    if (!compare(view, &found))
        return NULLNET_NO_MEMORY;
    *value = found.shared;
    return NULLNET_OK;
}

/* NaN if all that is left is rounding. */
static double spread_of(nn_value_sums sums, double pairs) {
    double squares = sums.squares - sums.sum * sums.sum / pairs;
    return squares > 1e-11 * sums.squares ? sqrt(squares) : NAN;
}

static nullnet_status graph_correlation(const nullnet_view *view, double *value) {
    comparison found;
    if (!compare(view, &found))
        return NULLNET_NO_MEMORY;
    *value = (found.products - found.own.sum * found.other.sum / found.pairs) /
             spread_of(found.own, found.pairs) / spread_of(found.other, found.pairs);
    return NULLNET_OK;
}

const nullnet_metric nn_metric_graph_correlation = {
    .name = "graph-correlation",
    .definition = "correlation of the edges, or their weights, with those of --against",
    .undefined_when = "one network is the same for every pair",
    .kinds = NULLNET_ANY_KIND,
    .needs = NULLNET_NEED_AGAINST | NULLNET_NEED_ANY_WEIGHTS,
    .compute = graph_correlation,
};

const nullnet_metric nn_metric_shared_edges = {
    .name = "shared-edges",
    .definition = "edges that --against has too",
    .kinds = NULLNET_ANY_KIND,
    .needs = NULLNET_NEED_AGAINST,
    .compute = shared_edges,
};
