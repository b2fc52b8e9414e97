/* Graphs laid out for the Leiden search: plain ones, and those with weights, signs or two modes.
 * The layout depends on the labelled graph alone, so the data and each sample are searched alike.
 */
#include <string.h>

#include "graph/graph.h"
#include "metric/arithmetic.h"
#include "metric/leiden.h"
#include "metric/shared.h"
#include "metric/workspace.h"

/* A small graph is quick to search afresh, and the likeliest to need it. */
constexpr int EDGES_FOR_RESTARTS = 512;
constexpr int WEIGHTED_EDGES_FOR_RESTARTS = 2048;
constexpr int MOST_STARTS = 3;

/* Weights are rounded to whole numbers of about this sum, which keeps the search exact. */
constexpr double WHOLE_WEIGHT = 0x1p28;

static int64_t lay_out(const nullnet_view *view, void *, nn_level *level) {
    const nn_ranked *ranked = nn_view_ranked(view);
    uint32_t end = level->starts[0] = 0;
    level->nodes = ranked->nodes;
    for (uint32_t rank = 0; rank < ranked->nodes; level->starts[++rank] = end) {
        nn_strength own = {0, 0};
        for (uint32_t i = ranked->lists[rank].start; i < ranked->lists[rank].end; i++) {
            unsigned tie = ranked->ties ? ranked->ties[i] : NN_MUTUAL;
            level->links[end++] = (nn_link){ranked->neighbours[i], (int32_t)nn_arcs_in(tie)};
            own = (nn_strength){own.out + (int32_t)(tie & NN_OUT), own.in + (int32_t)(tie / NN_IN)};
        }
        level->strengths[rank] = own;
    }
    return (view->graph.kind == NULLNET_DIRECTED ? 1 : 2) * (int64_t)view->graph.count;
}

/* `spare` has three numbers a node. */
static double rate(const nullnet_view *view, void *spare, const uint32_t *communities) {
    uint32_t *labels = spare;
    for (uint32_t rank = 0; rank < view->graph.nodes; rank++)
        labels[view->workspace->ranked.node_at[rank]] = communities[rank];
    return nn_modularity(&view->graph, labels, labels + view->graph.nodes);
}

nullnet_status nn_leiden(const nullnet_view *view, double *best) {
    nn_view_ranked(view);
    return nn_search_communities(
        view,
        (nn_community_search){.lay_out = lay_out,
                              .rate = rate,
                              .data = nn_take(view, view->graph.nodes, 3 * sizeof(uint32_t)),
                              .starts = view->graph.count < EDGES_FOR_RESTARTS ? MOST_STARTS : 1},
        best);
}

typedef struct weighing {
    bool by_modes, is_one_way;
    nn_sortable sorted;
    double *spare;    /* four a node */
    double totals[2]; /* of the positive weights, and the negative */
} weighing;

static void sort_edges(const nullnet_edge_list *graph, weighing *own) {
    for (size_t i = 0; i < graph->count; i++) {
        nullnet_edge edge = nn_in_order(graph, i);
        own->sorted.keys[i] = (uint64_t)edge.from << 32 | edge.to;
        own->sorted.payloads[i].weight = graph->weights ? graph->weights[i] : 1;
    }
    nn_sort(&own->sorted, graph->count, 0);
    for (size_t i = 0; i < graph->count; i++)
        own->totals[own->sorted.payloads[i].weight < 0] += fabs(own->sorted.payloads[i].weight);
}

static int32_t nearest(double value) {
    return (int32_t)(value + copysign(0.5, value));
}

/* With positive strengths p and negative ones q, suitably scaled, chance gives two nodes p p' - q
 * q'. Arcs give just that, if a node's are p + q out and p - q in. */
static int64_t lay_out_weighted(const nullnet_view *view, void *opaque, nn_level *level) {
    const nullnet_edge_list *graph = &view->graph;
    const weighing *own = opaque;
    double unit = WHOLE_WEIGHT / own->totals[0], all = own->totals[0] + own->totals[1];
    const double units[] = {unit, unit * own->totals[0] / all};
    double (*sums)[2] = memset(own->spare, 0, graph->nodes * sizeof *sums);
    level->nodes = graph->nodes;
    for (uint32_t node = 0, end = 0; node <= graph->nodes; node++)
        level->starts[node] = end += node < graph->nodes ? graph->degrees[node] : 0;
    for (size_t i = 0; i < graph->count; i++) {
        uint32_t from = (uint32_t)(own->sorted.keys[i] >> 32), to = (uint32_t)own->sorted.keys[i];
        double weight = own->sorted.payloads[i].weight;
        int32_t arcs = nearest(weight * units[weight < 0]) * (own->is_one_way ? 1 : 2);
        level->links[--level->starts[from]] = (nn_link){to, arcs};
        level->links[--level->starts[to]] = (nn_link){from, arcs};
        sums[from][weight < 0] += fabs(weight);
        sums[to][own->is_one_way || weight < 0] += fabs(weight);
    }
    double negative = own->totals[1] > 0 ? own->totals[0] / sqrt(all * own->totals[1]) : 0;
    for (uint32_t node = 0; node < graph->nodes; node++) {
        double p = unit * sums[node][0], q = unit * sums[node][1];
        level->strengths[node] =
            own->is_one_way ? (nn_strength){nearest(p), nearest(q)}
                            : (nn_strength){nearest(p + negative * q), nearest(p - negative * q)};
    }
    return (int64_t)WHOLE_WEIGHT * (own->is_one_way ? 1 : 2);
}

static double rate_weighted(const nullnet_view *view, void *opaque, const uint32_t *communities) {
    const weighing *own = opaque;
    return nn_weighted_modularity(&view->graph, communities, own->by_modes, own->spare);
}

nullnet_status nn_weighted_leiden(const nullnet_view *view, bool by_modes, double *best) {
    const nullnet_edge_list *graph = &view->graph;
    weighing own = {.by_modes = by_modes,
                    .is_one_way = by_modes || graph->kind == NULLNET_DIRECTED,
                    .sorted = nn_take_sortable(view, graph->count),
                    .spare = nn_take(view, graph->nodes, 4 * sizeof(double))};
    if (nn_ran_out(view))
        return NULLNET_NO_MEMORY;
    sort_edges(graph, &own);
    *best = NAN;
    if (!(own.totals[0] > 1e-280 && own.totals[0] + own.totals[1] < INFINITY) ||
        (own.is_one_way && own.totals[1] > 0))
        return NULLNET_OK;
    unsigned starts = graph->count < WEIGHTED_EDGES_FOR_RESTARTS ? MOST_STARTS : 1;
    return nn_search_communities(
        view,
        (nn_community_search){
            .lay_out = lay_out_weighted, .rate = rate_weighted, .data = &own, .starts = starts},
        best);
}
