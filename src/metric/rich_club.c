/* The density among the nodes above each degree (Colizza et al. 2006). */
#include <stdio.h>

#include "graph/graph.h"
#include "metric/arithmetic.h"
#include "metric/workspace.h"

/* The highest degree that two nodes reach, one of each mode if there are modes: the number of
 * clubs that could hold an edge. */
static uint32_t count_clubs(const nullnet_edge_list *graph) {
    uint32_t highest[2] = {0, 0};
    for (uint32_t node = 0; node < graph->nodes; node++) {
        bool side =
            graph->kind == NULLNET_TWO_MODE ? node < graph->first_mode : highest[1] < highest[0];
        highest[side] = NN_MAX(highest[side], graph->degrees[node]);
    }
    return NN_MIN(highest[0], highest[1]);
}

/* The highest club that an edge is in, from 1. */
static uint32_t club_of(const nullnet_edge_list *graph, size_t index, uint32_t clubs) {
    nullnet_edge edge = graph->edges[index];
    return NN_MIN(NN_MIN(graph->degrees[edge.from], graph->degrees[edge.to]), clubs);
}

/* A sample may have other degrees than the data, whose clubs are the ones reported. */
static nullnet_status rich_club(const nullnet_view *view, double *values) {
    const nullnet_edge_list *graph = &view->graph;
    uint32_t clubs = (uint32_t)view->workspace->width;
    struct {
        uint32_t edges, nodes, first_mode;
    } *of_degree = nn_take_zeroed(view, (size_t)clubs + 1, sizeof *of_degree);
    if (nn_ran_out(view))
        return NULLNET_NO_MEMORY;
    for (uint32_t node = 0; node < graph->nodes; node++) {
        of_degree[NN_MIN(graph->degrees[node], clubs)].nodes++;
        of_degree[NN_MIN(graph->degrees[node], clubs)].first_mode += node < graph->first_mode;
    }
    for (size_t i = 0; i < graph->count; i++)
        of_degree[club_of(graph, i, clubs)].edges++;
    nullnet_edge_list club = {.kind = graph->kind};
    for (uint32_t degree = clubs; degree > 0; degree--) {
        club.nodes += of_degree[degree].nodes;
        club.first_mode += of_degree[degree].first_mode;
        club.count += of_degree[degree].edges;
        values[degree - 1] = nn_ratio((double)club.count, (double)nn_possible_edges(&club));
    }
    return NULLNET_OK;
}

/* A club's weight, over that of as many of the heaviest edges (Opsahl et al. 2008). */
static nullnet_status weighted_rich_club(const nullnet_view *view, double *values) {
    const nullnet_edge_list *graph = &view->graph;
    uint32_t clubs = (uint32_t)view->workspace->width;
    struct {
        size_t edges;
        double weight;
    } *of_degree = nn_take_zeroed(view, (size_t)clubs + 1, sizeof *of_degree);
    nn_sortable sorted = nn_take_sortable(view, graph->count);
    if (nn_ran_out(view))
        return NULLNET_NO_MEMORY;
    nn_sort_by_weight(graph, &sorted);
    for (size_t i = 0; i < graph->count; i++) {
        of_degree[club_of(graph, i, clubs)].edges++;
        of_degree[club_of(graph, i, clubs)].weight += graph->weights[i];
    }
    double weight = 0, heaviest = nn_view_weighted(view)->has_negative ? NAN : 0;
    for (size_t degree = clubs, left = graph->count; degree > 0; degree--) {
        weight += of_degree[degree].weight;
        for (size_t i = 0; i < of_degree[degree].edges; i++)
            heaviest += graph->weights[sorted.payloads[--left].index];
        values[degree - 1] = nn_rounded(nn_ratio(weight, heaviest));
    }
    return NULLNET_OK;
}

static bool club_name(const nullnet_graph *graph, size_t index, char *name, size_t size) {
    snprintf(name, size, "%zu", index);
    return index < count_clubs(nullnet_graph_edges(graph));
}

const nullnet_metric nn_metric_rich_club = {
    .name = "rich-club",
    .definition = "density among the nodes above each degree; a test adds its ratio to the null",
    .undefined_when = "too few nodes are above that degree",
    .kinds = NULLNET_ANY_KIND,
    .compute = rich_club,
    .part_name = club_name,
    .parts = NULLNET_PARTS_CURVE,
};

const nullnet_metric nn_metric_weighted_rich_club = {
    .name = "weighted-rich-club",
    .definition = "weight among the nodes above each degree, over that of as many heaviest edges",
    .undefined_when = "a weight is negative, or no edge joins nodes above that degree",
    .kinds = NULLNET_ANY_KIND,
    .needs = NULLNET_NEED_WEIGHTS,
    .compute = weighted_rich_club,
    .part_name = club_name,
    .parts = NULLNET_PARTS_CURVE,
};
