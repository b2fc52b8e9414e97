/* Metrics of shortest paths in a weighted graph. */
#include "metric/arithmetic.h"
#include "metric/estimate.h"
#include "metric/workspace.h"

typedef struct tally {
    nn_arrivals *arrivals;
    nn_arrivals squares;
} tally;

static void add_arrivals(const nn_routes *routes, void *opaque) {
    tally *tally = opaque;
    nn_arrivals squares = {.joined = (double)routes->count - 1};
    for (const uint32_t *node = routes->reached; node < routes->reached + routes->count; node++) {
        if (*node == routes->source)
            continue;
        double distance = routes->distances[*node], closeness = 1 / distance;
        nn_arrivals *own = &tally->arrivals[*node];
        own->joined++;
        own->distance += distance;
        own->closeness += closeness;
        squares.distance += distance * distance;
        squares.closeness += closeness * closeness;
    }
    tally->squares.joined += squares.joined;
    tally->squares.distance += squares.distance;
    tally->squares.closeness += squares.closeness;
}

/* Of one field of the arrivals. */
static double total_of(const nullnet_view *view, const double *from, const double *to,
                       double squares) {
    const size_t stride = sizeof(nn_arrivals) / sizeof(double);
    if (view->is_source)
        return nn_estimate_total(view, (nn_sampled_pairs){.from_sources = from,
                                                          .to_sources = to,
                                                          .stride = stride,
                                                          .squares = squares});
    nn_sum total = {};
    for (uint32_t node = 0; node < view->graph.nodes; node++)
        nn_add(&total, from[node * stride]);
    return nn_total(total);
}

/* Sets the view's arrivals and their totals, which a negative weight leaves NULL and NaN. */
static nullnet_status find_arrivals(const nullnet_view *view) {
    nn_weighted *weighted = nn_view_weighted(view);
    if (weighted->has_negative)
        weighted->totals = (nn_arrivals){.joined = NAN, .distance = NAN, .closeness = NAN};
    if (weighted->has_negative || weighted->arrivals)
        return NULLNET_OK;
    size_t nodes = (size_t)view->graph.nodes + 1;
    bool both_ways = view->is_source && view->graph.kind == NULLNET_DIRECTED;
    nn_arrivals *from = nn_scratch_zeroed(&view->workspace->space->weighted.arrivals,
                                          (both_ways ? 2 : 1) * nodes, sizeof *from);
    if (!from)
        return NULLNET_NO_MEMORY;
    nn_arrivals *to = both_ways ? from + nodes : from;
    tally ways[] = {{.arrivals = from}, {.arrivals = to}};
    nullnet_status status = NULLNET_OK;
    for (int way = 0; status == NULLNET_OK && way <= both_ways; way++)
        status = nn_search_routes(view, (nn_route_search){.graph = view->graph,
                                                          .is_source = view->is_source,
                                                          .backward = way,
                                                          .visit = add_arrivals,
                                                          .data = &ways[way]});
    weighted->arrivals = from;
    weighted->totals = (nn_arrivals){
        .joined = total_of(view, &from->joined, &to->joined, ways->squares.joined),
        .distance = total_of(view, &from->distance, &to->distance, ways->squares.distance),
        .closeness = total_of(view, &from->closeness, &to->closeness, ways->squares.closeness)};
    return status;
}

nullnet_status nn_weighted_path_length(const nullnet_view *view, double *value) {
    nullnet_status status = find_arrivals(view);
    nn_arrivals totals = nn_view_weighted(view)->totals;
    *value = nn_ratio(totals.distance, totals.joined);
    return status;
}

static nullnet_status weighted_efficiency(const nullnet_view *view, double *value) {
    nullnet_status status = find_arrivals(view);
    *value = nn_ratio(nn_view_weighted(view)->totals.closeness,
                      view->graph.nodes * (view->graph.nodes - 1.0));
    return status;
}

static nullnet_status efficiency_per_node(const nullnet_view *view, double *values) {
    nullnet_status status = find_arrivals(view);
    const nn_arrivals *arrivals = nn_view_weighted(view)->arrivals;
    double sources = 0;
    for (uint32_t node = 0; node < view->graph.nodes; node++)
        sources += !view->is_source || view->is_source[node];
    for (uint32_t node = 0; node < view->graph.nodes; node++)
        values[node] = arrivals ? nn_ratio(arrivals[node].closeness,
                                           sources - (!view->is_source || view->is_source[node]))
                                : NAN;
    return status;
}

const nullnet_metric nn_metric_weighted_path_length = {
    .name = "weighted-path-length",
    .definition = "mean distance over the pairs that a path joins, an edge being 1/weight long",
    .undefined_when = "a weight is negative, or none is positive",
    .kinds = NULLNET_ANY_KIND,
    .needs = NULLNET_NEED_WEIGHTS | NULLNET_NEED_SOURCES,
    .is_default = true,
    .compute = nn_weighted_path_length,
};

const nullnet_metric nn_metric_weighted_efficiency = {
    .name = "weighted-efficiency",
    .definition = "mean of 1/distance over all pairs, an edge being 1/weight long",
    .undefined_when = "a weight is negative, or there are under two nodes",
    .kinds = NULLNET_ANY_KIND,
    .needs = NULLNET_NEED_WEIGHTS | NULLNET_NEED_SOURCES,
    .compute = weighted_efficiency,
    .compute_per_node = efficiency_per_node,
};
