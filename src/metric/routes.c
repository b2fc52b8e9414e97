/* Shortest paths where edges have lengths. */
#include <math.h>
#include <string.h>

#include "base/heap.h"
#include "metric/workspace.h"

/* A search from one source costs as much as this many cells of the matrix method. */
constexpr int CELLS_AN_ARC = 24;
constexpr int CELLS_A_NODE = 1200;

typedef struct step {
    double length;
    uint32_t to;
} step;

/* The steps out of node v are steps[starts[v]] up to steps[starts[v + 1]]. */
typedef struct road_map {
    uint32_t *starts, *reached;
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
    for (uint32_t node = 0; node < graph->nodes; node++) {
        map->starts[node + 1] += map->starts[node];
        map->distances[node] = INFINITY;
    }
    for (size_t i = 0; i < graph->count; i++) {
        double length = 1 / fabs(graph->weights[i]);
        if (two_way || !backward)
            map->steps[--map->starts[graph->edges[i].from]] = (step){length, graph->edges[i].to};
        if (two_way || backward)
            map->steps[--map->starts[graph->edges[i].to]] = (step){length, graph->edges[i].from};
    }
}

/* Dijkstra's search. The map's distances are infinite before and after, so that a small component
 * costs little. */
static void search_from(road_map map, uint32_t source, const nn_route_search *search) {
    map.distances[source] = 0;
    nn_heap_push(&map.heap, (nn_heap_entry){0, source});
    size_t reached = 0;
    while (map.heap.count > 0) {
        nn_heap_entry nearest = nn_heap_pop(&map.heap);
        double distance = map.distances[nearest.item];
        if (nearest.key != nn_bits_of(distance))
            continue;
        map.reached[reached++] = nearest.item;
        for (uint32_t i = map.starts[nearest.item]; i < map.starts[nearest.item + 1]; i++) {
            step step = map.steps[i];
            if (distance + step.length < map.distances[step.to]) {
                map.distances[step.to] = distance + step.length;
                nn_heap_push(&map.heap,
                             (nn_heap_entry){nn_bits_of(map.distances[step.to]), step.to});
            }
        }
    }
    search->visit(
        &(nn_routes){
            .source = source, .distances = map.distances, .reached = map.reached, .count = reached},
        search->data);
    while (reached > 0)
        map.distances[map.reached[--reached]] = INFINITY;
}

static nullnet_status search_by_lists(const nullnet_view *view, const nn_route_search *search,
                                      uint32_t *reached) {
    nn_weighted_space *space = &view->workspace->space->weighted;
    size_t ends = 2 * search->graph.count + 2, nodes = search->graph.nodes;
    road_map map = {.starts = reached + nodes,
                    .reached = reached,
                    .steps = nn_scratch_reserve(&space->steps, ends, sizeof(step)),
                    .distances = nn_scratch_reserve(&space->distances, nodes, sizeof(double)),
                    .heap.entries = nn_scratch_reserve(&space->heap, ends, sizeof(nn_heap_entry))};
    if (!map.steps || !map.distances || !map.heap.entries)
        return NULLNET_NO_MEMORY;
    lay_out(&search->graph, search->backward, &map);
    for (uint32_t source = 0, searches = 0; source < nodes; source++) {
        if (search->is_source && !search->is_source[source])
            continue;
        search_from(map, source, search);
        if (++searches % 16 == 0 && nullnet_view_cancelled(view))
            return NULLNET_CANCELLED;
    }
    return NULLNET_OK;
}

static nullnet_status search_by_matrix(const nullnet_view *view, const nn_route_search *search,
                                       uint32_t *reached) {
    const nullnet_edge_list *graph = &search->graph;
    nn_real_matrix matrix =
        nn_matrix_in(view->workspace->space->weighted.matrices, graph->nodes, graph->nodes);
    if (!matrix.values)
        return NULLNET_NO_MEMORY;
    for (size_t i = 0; i < matrix.rows * matrix.width; i++)
        matrix.values[i] = INFINITY;
    for (size_t node = 0; node < matrix.rows; node++)
        nn_cells(matrix, node)[node] = 0;
    for (size_t i = 0; i < graph->count; i++) {
        nullnet_edge edge = graph->edges[i];
        nn_cells(matrix, edge.from)[edge.to] = 1 / fabs(graph->weights[i]);
        if (graph->kind != NULLNET_DIRECTED)
            nn_cells(matrix, edge.to)[edge.from] = nn_cells(matrix, edge.from)[edge.to];
    }
    for (size_t panel = 0; panel < matrix.rows; panel += NN_PANEL) {
        nn_view_matrix_kernels(view)->shorten_through(matrix, panel);
        if (panel >= 128 && nullnet_view_cancelled(view))
            return NULLNET_CANCELLED;
    }
    for (uint32_t source = 0; source < graph->nodes; source++) {
        nn_routes routes = {
            .source = source, .distances = nn_cells(matrix, source), .reached = reached};
        for (uint32_t node = 0; node < graph->nodes; node++) {
            reached[routes.count] = node;
            routes.count += routes.distances[node] < INFINITY;
        }
        search->visit(&routes, search->data);
    }
    return NULLNET_OK;
}

nullnet_status nn_search_routes(const nullnet_view *view, nn_route_search search) {
    uint64_t nodes = search.graph.nodes,
             arcs = search.graph.count * (search.graph.kind == NULLNET_DIRECTED ? 1 : 2);
    uint32_t *reached = nn_scratch_reserve(&view->workspace->space->weighted.reached, 2 * nodes + 1,
                                           sizeof *reached);
    if (!reached)
        return NULLNET_NO_MEMORY;
    bool by_matrix = !search.is_source && !search.backward &&
                     nodes * nodes <= CELLS_AN_ARC * arcs + CELLS_A_NODE * NN_MIN(nodes, arcs / 2);
    return (by_matrix ? search_by_matrix : search_by_lists)(view, &search, reached);
}
