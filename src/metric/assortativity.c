/* Whether like links to like (Newman 2002, 2003; Newman and Girvan 2004). Covariances are small
 * differences of large sums, so they are kept exact. */
#include <string.h>

#include "base/kernel.h"
#include "metric/arithmetic.h"
#include "metric/shared.h"

/* For arcs, the tail's out-degree against the head's in-degree. */
static nullnet_status assortativity(const nullnet_view *view, double *value) {
    const nullnet_edge_list *graph = &view->graph;
    const uint32_t *tails = graph->degrees, *heads = graph->degrees;
    bool directed = graph->kind == NULLNET_DIRECTED;
    if (directed) {
        uint32_t *counts = nullnet_view_scratch(view, 2 * (size_t)graph->nodes * sizeof *counts);
        if (!counts)
            return NULLNET_NO_MEMORY;
        heads = memset(counts, 0, graph->nodes * sizeof *counts);
        tails = counts + graph->nodes;
        for (const nullnet_edge *edge = graph->edges, *end = edge + graph->count; edge < end;
             edge++)
            counts[edge->to]++;
        for (size_t node = 0, nodes = graph->nodes; node < nodes; node++)
            counts[nodes + node] = graph->degrees[node] - heads[node];
    }
    uint64_t products = 0, squares[2] = {0, 0}; /* at most (2m)^2 / 2 */
    for (size_t i = 0; i < graph->count; i++)
        products += (uint64_t)tails[graph->edges[i].from] * heads[graph->edges[i].to];
    nn_int128 cubes[2] = {0, 0}, sides = directed ? 1 : 2, ends = sides * (nn_int128)graph->count;
    for (int side = 0; side <= directed; side++) {
        for (uint32_t node = 0; node < graph->nodes; node++) {
            uint64_t degree = (side ? heads : tails)[node], square = degree * degree;
            squares[side] += square;
            cubes[side] += (nn_int128)((nn_uint128)square * degree);
        }
    }
    double tail_spread = (double)(ends * cubes[0] - (nn_int128)squares[0] * squares[0]);
    double head_spread = (double)(ends * cubes[1] - (nn_int128)squares[1] * squares[1]);
    *value = nn_ratio((double)(sides * ends * products - (nn_int128)squares[0] * squares[directed]),
                      directed ? sqrt(tail_spread * head_spread) : tail_spread);
    return NULLNET_OK;
}

/* Counts of edge ends. `by_chance` is `all` times the number of alike ends that chance gives. */
typedef struct mixing {
    int64_t all, alike, by_chance;
} mixing;

/* Edges with an unlabelled end are left out. */
static mixing count_mixing(const nullnet_edge_list *graph, const uint32_t *labels,
                           uint32_t *spare) {
    uint32_t *tails = memset(spare, 0, 2 * (size_t)graph->nodes * sizeof *tails);
    uint32_t *heads = graph->kind == NULLNET_DIRECTED ? tails + graph->nodes : tails;
    int64_t sides = heads == tails ? 2 : 1;
    int64_t left_out = 0, alike = 0;
    for (size_t i = 0; i < graph->count; i++) {
        uint32_t from = labels[graph->edges[i].from], to = labels[graph->edges[i].to];
        if (NN_UNLIKELY(from == NULLNET_NO_LABEL || to == NULLNET_NO_LABEL)) {
            left_out++;
            continue;
        }
        tails[from]++;
        heads[to]++;
        alike += from == to;
    }
    mixing ends = {.all = sides * ((int64_t)graph->count - left_out), .alike = sides * alike};
    for (uint32_t label = 0; label < graph->nodes; label++)
        ends.by_chance += (int64_t)tails[label] * heads[label];
    return ends;
}

double nn_modularity(const nullnet_edge_list *graph, const uint32_t *labels, uint32_t *spare) {
    mixing ends = count_mixing(graph, labels, spare);
    return nn_ratio((double)(ends.all * ends.alike - ends.by_chance),
                    (double)(ends.all * ends.all));
}

static nullnet_status modularity(const nullnet_view *view, double *value) {
    uint32_t *spare = nullnet_view_scratch(view, 2 * (size_t)view->graph.nodes * sizeof *spare);
    if (!spare)
        return NULLNET_NO_MEMORY;
    *value = nn_modularity(&view->graph, view->labels, spare);
    return NULLNET_OK;
}

static nullnet_status attribute_assortativity(const nullnet_view *view, double *value) {
    uint32_t *spare = nullnet_view_scratch(view, 2 * (size_t)view->graph.nodes * sizeof *spare);
    if (!spare)
        return NULLNET_NO_MEMORY;
    mixing ends = count_mixing(&view->graph, view->labels, spare);
    *value = nn_ratio((double)(ends.all * ends.alike - ends.by_chance),
                      (double)(ends.all * ends.all - ends.by_chance));
    return NULLNET_OK;
}

const nullnet_metric nn_metric_assortativity = {
    .name = "assortativity",
    .definition = "correlation of the degrees at the two ends of an edge",
    .undefined_when = "the degrees at the ends of edges do not vary",
    .kinds = NULLNET_ANY_KIND,
    .is_default = true,
    .compute = assortativity,
};

const nullnet_metric nn_metric_attribute_assortativity = {
    .name = "attribute-assortativity",
    .definition =
        "how much more often than by chance an edge's ends share their value of --attribute",
    .undefined_when = "the attribute does not vary among the ends of edges",
    .kinds = NULLNET_ANY_KIND,
    .needs = NULLNET_NEED_LABELS,
    .is_default = true,
    .compute = attribute_assortativity,
};

const char *nn_alias_by_attribute(size_t) {
    return "of the attribute";
}

const char *nn_alias_by_search(size_t) {
    return "Leiden maximum";
}

#define BY_SEARCH                                                                                  \
    .undefined_when = "there are no edges", .kinds = NULLNET_ANY_KIND, .compute = nn_leiden

const nullnet_metric nn_metric_max_modularity = {
    .name = "max-modularity",
    .definition = "greatest modularity that the Leiden algorithm finds",
    BY_SEARCH,
};

const nullnet_metric nn_metric_modularity = {
    .name = "modularity",
    .definition = "modularity of --attribute; without one, the same as max-modularity",
    .undefined_when = "no edge joins two nodes that have the attribute",
    .kinds = NULLNET_ANY_KIND,
    .needs = NULLNET_NEED_LABELS,
    .compute = modularity,
    .part_alias = nn_alias_by_attribute,
    .without_labels =
        &(const nullnet_metric){.name = "modularity", .part_alias = nn_alias_by_search, BY_SEARCH},
};
