/* Metrics of weighted graphs. A weight is the strength of a tie, so its length is 1 / weight. */
#include <string.h>

#include "base/heap.h"
#include "metric/arithmetic.h"
#include "metric/estimate.h"
#include "metric/workspace.h"

static bool has_negative_weight(const nullnet_edge_list *graph, double *largest) {
    *largest = 0;
    for (size_t i = 0; i < graph->count; i++) {
        if (graph->weights[i] < 0)
            return true;
        *largest = fmax(*largest, graph->weights[i]);
    }
    return false;
}

/* Each edge is looked at from its end of higher degree, whose neighbours are marked with their cube
 * roots. That meets every triangle once from each side, and credits the corner opposite. */
static nullnet_status weighted_clustering(const nullnet_view *view, double *value) {
    const nullnet_edge_list *graph = &view->graph;
    const uint32_t *starts = view->adjacency.starts, *neighbours = view->adjacency.neighbours,
                   *degrees = graph->degrees;
    double largest,
        *marks = nullnet_view_scratch(view, 2 * (graph->nodes + graph->count) * sizeof *marks);
    if (!marks)
        return NULLNET_NO_MEMORY;
    *value = NAN;
    if (has_negative_weight(graph, &largest) || largest == 0)
        return NULLNET_OK;
    double *sums = marks + graph->nodes, *roots = sums + graph->nodes;
    nn_sum total = {0};
    memset(marks, 0, 2 * (size_t)graph->nodes * sizeof *marks);
    for (size_t i = 0; i < 2 * graph->count; i++)
        roots[i] = cbrt(view->adjacency.weights[i] / largest);
    for (uint32_t u = 0; u < graph->nodes; u++) {
        for (uint32_t i = starts[u]; i < starts[u + 1]; i++)
            marks[neighbours[i]] = roots[i];
        for (uint32_t i = starts[u]; i < starts[u + 1]; i++) {
            uint32_t v = neighbours[i];
            if (degrees[v] < degrees[u] || (degrees[v] == degrees[u] && v < u))
                for (uint32_t j = starts[v]; j < starts[v + 1]; j++)
                    sums[neighbours[j]] += roots[i] * roots[j] * marks[neighbours[j]];
        }
        for (uint32_t i = starts[u]; i < starts[u + 1]; i++)
            marks[neighbours[i]] = 0;
    }
    for (uint32_t node = 0; node < graph->nodes; node++)
        nn_add(&total,
               degrees[node] > 1 ? 2 * sums[node] / degrees[node] / (degrees[node] - 1) : 0);
    *value = nn_total(total) / graph->nodes;
    return NULLNET_OK;
}

/* Doubles that are not negative are ordered as their bits are. */
static uint64_t key_of(double distance) {
    uint64_t key;
    memcpy(&key, &distance, sizeof key);
    return key;
}

typedef struct step {
    double length;
    uint32_t to;
} step;

/* The steps out of node v are steps[starts[v]] up to steps[starts[v + 1]]. */
typedef struct road_map {
    uint32_t nodes, *starts, *reached;
    step *steps;
    double *distances;
    nn_heap heap;
} road_map;

static void lay_out(const nullnet_edge_list *graph, bool backward, road_map *map) {
    bool two_way = graph->kind != NULLNET_DIRECTED;
    memset(map->starts, 0, (graph->nodes + 1) * sizeof *map->starts);
    for (size_t i = 0; i < graph->count; i++) {
        map->starts[graph->edges[i].from] += two_way || !backward;
        map->starts[graph->edges[i].to] += two_way || backward;
    }
    for (uint32_t node = 0; node < graph->nodes; node++)
        map->starts[node + 1] += map->starts[node];
    for (size_t i = 0; i < graph->count; i++) {
        double length = 1 / fabs(graph->weights[i]);
        if (two_way || !backward)
            map->steps[--map->starts[graph->edges[i].from]] = (step){length, graph->edges[i].to};
        if (two_way || backward)
            map->steps[--map->starts[graph->edges[i].to]] = (step){length, graph->edges[i].from};
    }
}

/* Over the sources that reach a node. */
typedef struct arrivals {
    double joined, distance;
} arrivals;

/* Dijkstra's search. Returns the sum of the squared distances. Those of the map are infinite before
 * and after, so that a small component costs little. */
static double search_from(road_map map, uint32_t source, arrivals *arrivals) {
    map.distances[source] = 0;
    nn_heap_push(&map.heap, (nn_heap_entry){0, source});
    size_t reached = 0;
    double squares = 0;
    while (map.heap.count > 0) {
        nn_heap_entry nearest = nn_heap_pop(&map.heap);
        double distance = map.distances[nearest.item];
        if (nearest.key != key_of(distance))
            continue;
        arrivals[nearest.item].joined += reached > 0;
        arrivals[nearest.item].distance += distance;
        squares += distance * distance;
        map.reached[reached++] = nearest.item;
        for (uint32_t i = map.starts[nearest.item]; i < map.starts[nearest.item + 1]; i++) {
            step step = map.steps[i];
            if (distance + step.length < map.distances[step.to]) {
                map.distances[step.to] = distance + step.length;
                nn_heap_push(&map.heap, (nn_heap_entry){key_of(map.distances[step.to]), step.to});
            }
        }
    }
    while (reached > 0)
        map.distances[map.reached[--reached]] = INFINITY;
    return squares;
}

/* NaN if it was cancelled. */
static double search_all(const nullnet_view *view, road_map *map, bool backward,
                         arrivals *arrivals) {
    lay_out(&view->graph, backward, map);
    double squares = 0;
    for (uint32_t source = 0, searches = 0; source < map->nodes; source++) {
        if (view->is_source && !view->is_source[source])
            continue;
        squares += search_from(*map, source, arrivals);
        if (++searches % 16 == 0 && nullnet_view_cancelled(view))
            return NAN;
    }
    return squares;
}

static nullnet_status weighted_path_length(const nullnet_view *view, double *value) {
    const nullnet_edge_list *graph = &view->graph;
    size_t ends = 2 * graph->count + 2, nodes = (size_t)graph->nodes + 1;
    bool both_ways = view->is_source && graph->kind == NULLNET_DIRECTED;
    road_map map = {.nodes = graph->nodes,
                    .starts = nn_take(view, nodes, sizeof(uint32_t)),
                    .reached = nn_take(view, nodes, sizeof(uint32_t)),
                    .steps = nn_take(view, ends, sizeof(step)),
                    .distances = nn_take(view, nodes, sizeof(double)),
                    .heap.entries = nn_take(view, ends, sizeof(nn_heap_entry))};
    arrivals *from = nn_take_zeroed(view, nodes, sizeof *from),
             *to = both_ways ? nn_take_zeroed(view, nodes, sizeof *to) : from;
    if (nn_ran_out(view))
        return NULLNET_NO_MEMORY;
    *value = NAN;
    if (has_negative_weight(graph, &(double){0}))
        return NULLNET_OK;
    for (uint32_t node = 0; node < graph->nodes; node++)
        map.distances[node] = INFINITY;
    double squares = search_all(view, &map, false, from), joined = 0;
    if (isnan(squares) || (both_ways && isnan(search_all(view, &map, true, to))))
        return NULLNET_CANCELLED;
    nn_sum total = {0};
    for (uint32_t node = 0; node < graph->nodes; node++) {
        joined += from[node].joined;
        nn_add(&total, from[node].distance);
    }
    const size_t stride = sizeof *from / sizeof(double);
    *value =
        view->is_source
            ? nn_ratio(nn_estimate_total(view, (nn_sampled_pairs){.from_sources = &from->distance,
                                                                  .to_sources = &to->distance,
                                                                  .stride = stride,
                                                                  .squares = squares}),
                       nn_estimate_total(view, (nn_sampled_pairs){.from_sources = &from->joined,
                                                                  .to_sources = &to->joined,
                                                                  .stride = stride,
                                                                  .squares = joined}))
            : nn_ratio(nn_total(total), joined);
    return NULLNET_OK;
}

const nullnet_metric nn_metric_weighted_clustering = {
    .name = "weighted-clustering",
    .definition = "mean local clustering, a triangle counting as its weights' geometric mean over "
                  "the largest",
    .undefined_when = "a weight is negative, or none is positive",
    .kinds = NULLNET_UNDIRECTED,
    .needs = NULLNET_NEED_ADJACENCY | NULLNET_NEED_WEIGHTS,
    .is_default = true,
    .compute = weighted_clustering,
};

const nullnet_metric nn_metric_weighted_path_length = {
    .name = "weighted-path-length",
    .definition = "mean distance over the pairs that a path joins, an edge being 1/weight long",
    .undefined_when = "a weight is negative, or none is positive",
    .kinds = NULLNET_ANY_KIND,
    .needs = NULLNET_NEED_WEIGHTS | NULLNET_NEED_SOURCES,
    .is_default = true,
    .compute = weighted_path_length,
};
