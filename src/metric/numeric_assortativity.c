/* Whether linked nodes have similar values of a measurement (Newman 2003). */
#include "metric/arithmetic.h"
#include "metric/workspace.h"

/* A correlation this near 0 is the rounding of terms that cancel. */
constexpr double ROUNDING = 1e-13;

typedef struct side {
    double least, most;
    nn_sum sum, squares;
} side;

/* Edges with an unmeasured end are left out. Without directions, each counts both ways round. */
NN_INLINE nullnet_status correlate(const nullnet_view *view, const double *weights, double *value) {
    const nullnet_edge_list *graph = &view->graph;
    const bool directed = graph->kind == NULLNET_DIRECTED;
    side sides[2] = {{.least = INFINITY, .most = -INFINITY},
                     {.least = INFINITY, .most = -INFINITY}};
    side *tails = sides, *heads = sides + directed;
    double ends = 0;
    for (size_t i = 0; i < graph->count; i++) {
        double from = view->numbers[graph->edges[i].from], to = view->numbers[graph->edges[i].to];
        double weight = weights ? weights[i] : 1;
        if (isnan(from) || isnan(to) || weight == 0)
            continue;
        ends += directed ? weight : 2 * weight;
        for (int end = 0; end < 2; end++) {
            side *own = end ? heads : tails;
            double number = end ? to : from;
            own->least = number < own->least ? number : own->least;
            own->most = number > own->most ? number : own->most;
            nn_add(&own->sum, weight * number);
        }
    }
    *value = NAN;
    if (!(tails->least < tails->most && heads->least < heads->most))
        return NULLNET_OK;
    double tail_mean = nn_total(tails->sum) / ends, tail_scale = 1 / (tails->most - tails->least);
    double head_mean = nn_total(heads->sum) / ends, head_scale = 1 / (heads->most - heads->least);
    nn_sum products = {};
    for (size_t i = 0; i < graph->count; i++) {
        double from = (view->numbers[graph->edges[i].from] - tail_mean) * tail_scale,
               to = (view->numbers[graph->edges[i].to] - head_mean) * head_scale;
        if (isnan(from) || isnan(to))
            continue;
        double share = weights ? weights[i] / ends : 1;
        nn_add(&products, (directed ? 1 : 2) * share * from * to);
        nn_add(&tails->squares, share * from * from);
        nn_add(&heads->squares, share * to * to);
    }
    *value = nn_total(products) / sqrt(nn_total(tails->squares) * nn_total(heads->squares));
    *value = fabs(*value) < ROUNDING ? 0 : *value;
    return NULLNET_OK;
}

static nullnet_status numeric_assortativity(const nullnet_view *view, double *value) {
    return correlate(view, nullptr, value);
}

static nullnet_status weighted_assortativity(const nullnet_view *view, double *value) {
    *value = NAN;
    return nn_view_weighted(view)->has_negative ? NULLNET_OK
                                                : correlate(view, view->graph.weights, value);
}

const nullnet_metric nn_metric_numeric_assortativity = {
    .name = "numeric-assortativity",
    .definition = "correlation of a measured --attribute at the two ends of an edge",
    .undefined_when = "the attribute does not vary among the ends of edges",
    .kinds = NULLNET_ANY_KIND,
    .needs = NULLNET_NEED_NUMBERS,
    .is_default = true,
    .compute = numeric_assortativity,
};

const nullnet_metric nn_metric_weighted_numeric_assortativity = {
    .name = "weighted-numeric-assortativity",
    .definition = "numeric-assortativity, with each edge counting as its weight",
    .undefined_when =
        "a weight is negative, or the attribute does not vary among the ends of edges",
    .kinds = NULLNET_ANY_KIND,
    .needs = NULLNET_NEED_NUMBERS | NULLNET_NEED_WEIGHTS,
    .compute = weighted_assortativity,
};
