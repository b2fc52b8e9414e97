/* Modularity and assortativity by category, with each edge counting as its weight. */
#include <string.h>

#include "graph/graph.h"
#include "metric/arithmetic.h"
#include "metric/shared.h"
#include "metric/workspace.h"

/* Of the weights of one sign: all, those between like ends, and what chance gives of those. */
typedef struct mixing {
    double all, alike, by_chance;
} mixing;

static void weigh_mixing(const nullnet_edge_list *graph, const uint32_t *labels, bool is_one_way,
                         double *spare, mixing signs[2]) {
    size_t nodes = graph->nodes;
    double (*totals)[2][2] = memset(spare, 0, nodes * sizeof *totals); /* by label, sign and side */
    signs[0] = signs[1] = (mixing){};
    for (size_t i = 0; i < graph->count; i++) {
        nullnet_edge edge = nn_in_order(graph, i);
        uint32_t from = labels[edge.from], to = labels[edge.to];
        double weight = graph->weights ? graph->weights[i] : 1;
        if (from == NULLNET_NO_LABEL || to == NULLNET_NO_LABEL)
            continue;
        totals[from][weight < 0][0] += fabs(weight);
        totals[to][weight < 0][1] += fabs(weight);
        signs[weight < 0].alike += from == to ? fabs(weight) : 0;
    }
    for (int sign = 0; sign < 2; sign++) {
        mixing *own = &signs[sign];
        for (size_t label = 0; label < nodes; label++)
            own->all += totals[label][sign][0];
        for (size_t label = 0; own->all > 0 && label < nodes; label++) {
            const double *sides = totals[label][sign];
            double mean = (sides[0] + sides[1]) / 2;
            own->by_chance += is_one_way ? sides[0] / own->all * sides[1] : mean / own->all * mean;
        }
    }
}

/* What cancels to within rounding is 0, so that it ties. */
static double without_dust(double value) {
    return fabs(value) < 1e-13 ? 0 : value;
}

/* Negative weights count for less than positive ones (Rubinov and Sporns 2011). */
double nn_weighted_modularity(const nullnet_edge_list *graph, const uint32_t *labels, bool by_modes,
                              double *spare) {
    mixing signs[2];
    weigh_mixing(graph, labels, by_modes || graph->kind == NULLNET_DIRECTED, spare, signs);
    return without_dust(nn_ratio(signs[0].alike - signs[0].by_chance, signs[0].all) -
                        nn_ratio(signs[1].alike - signs[1].by_chance, signs[0].all + signs[1].all));
}

static nullnet_status modularity(const nullnet_view *view, double *value) {
    double *spare = nn_take(view, view->graph.nodes, 4 * sizeof *spare);
    if (!spare)
        return NULLNET_NO_MEMORY;
    *value = nn_weighted_modularity(&view->graph, view->labels, false, spare);
    return NULLNET_OK;
}

static nullnet_status assortativity(const nullnet_view *view, double *value) {
    double *spare = nn_take(view, view->graph.nodes, 4 * sizeof *spare);
    if (!spare)
        return NULLNET_NO_MEMORY;
    mixing signs[2];
    weigh_mixing(&view->graph, view->labels, view->graph.kind == NULLNET_DIRECTED, spare, signs);
    double room = without_dust(1 - nn_ratio(signs->by_chance, signs->all)) * signs->all;
    *value = signs[1].all > 0 ? NAN : without_dust(nn_ratio(signs->alike - signs->by_chance, room));
    return NULLNET_OK;
}

static nullnet_status best_modularity(const nullnet_view *view, double *value) {
    return nn_weighted_leiden(view, false, value);
}

static nullnet_status barber_modularity(const nullnet_view *view, double *value) {
    return nn_weighted_leiden(view, true, value);
}

const nullnet_metric nn_metric_weighted_modularity = {
    .name = "weighted-modularity",
    .definition = "modularity by weight, of --attribute; without one, the greatest that is found",
    .undefined_when = "no positive weight joins two nodes that have the attribute",
    .kinds = NULLNET_ANY_KIND,
    .needs = NULLNET_NEED_WEIGHTS | NULLNET_NEED_LABELS,
    .compute = modularity,
    .part_alias = nn_alias_by_attribute,
    .without_labels =
        &(const nullnet_metric){.name = "weighted-modularity",
                                .undefined_when = "no weight is positive, or an arc's is negative",
                                .kinds = NULLNET_ANY_KIND,
                                .needs = NULLNET_NEED_WEIGHTS,
                                .compute = best_modularity,
                                .part_alias = nn_alias_by_search},
};

const nullnet_metric nn_metric_barber_modularity = {
    .name = "barber-modularity",
    .definition = "greatest two-mode modularity that is found; by weight, if the samples have that",
    .undefined_when = "a weight is negative, or there are no edges",
    .kinds = NULLNET_TWO_MODE,
    .needs = NULLNET_NEED_ANY_WEIGHTS,
    .compute = barber_modularity,
};

const nullnet_metric nn_metric_weighted_attribute_assortativity = {
    .name = "weighted-attribute-assortativity",
    .definition = "attribute-assortativity, with each edge counting as its weight",
    .undefined_when =
        "a weight is negative, or the attribute does not vary among the ends of edges",
    .kinds = NULLNET_ANY_KIND,
    .needs = NULLNET_NEED_WEIGHTS | NULLNET_NEED_LABELS,
    .compute = assortativity,
};
