/* The efficiency among each node's neighbours, with the node itself taken away (Latora and
 * Marchiori 2001). With weights, a path's edges and the two that lead to its ends all count by
 * their cube roots (Wang et al. 2017). */
#include <string.h>

#include "base/error.h"
#include "graph/bit_matrix.h"
#include "metric/arithmetic.h"
#include "metric/workspace.h"

/* Of the sum of the cubed degrees: minutes of work. */
constexpr double MOST_WEIGHTED_WORK = 4e12;

/* A node's neighbours that are linked to another, numbered from 0, and the edges among them. */
typedef struct neighbourhood {
    nullnet_adjacency lists;
    uint32_t *numbers; /* by node: 1 + its place in the centre's list, or 0 */
    uint32_t *places;  /* by that place: 1 + its number here, or 0 */
    nullnet_edge *edges;
    double *weights, *spokes; /* of those edges, and of each neighbour's edge to the centre */
    nullnet_edge_list graph;
    double sum;
} neighbourhood;

static uint32_t number_of(neighbourhood *near, uint32_t first, uint32_t place) {
    if (!near->places[place]) {
        near->spokes[near->graph.nodes] =
            near->lists.weights ? near->lists.weights[first + place] : 1;
        near->places[place] = ++near->graph.nodes;
    }
    return near->places[place] - 1;
}

static void gather(neighbourhood *near, uint32_t centre) {
    const uint32_t *starts = near->lists.starts, *neighbours = near->lists.neighbours;
    uint32_t first = starts[centre], degree = starts[centre + 1] - first;
    size_t count = 0;
    for (uint32_t place = 0; place < degree; place++)
        near->numbers[neighbours[first + place]] = place + 1;
    /* Each edge is met from its earlier end, while the later is still marked. */
    for (uint32_t place = 0; place < degree; place++) {
        uint32_t node = neighbours[first + place];
        near->numbers[node] = near->places[place] = 0;
        for (uint32_t i = starts[node]; i < starts[node + 1]; i++) {
            near->edges[count] = (nullnet_edge){place, near->numbers[neighbours[i]] - 1};
            if (near->lists.weights)
                near->weights[count] = near->lists.weights[i];
            count += near->numbers[neighbours[i]] != 0;
        }
    }
    near->graph = (nullnet_edge_list){
        .kind = NULLNET_UNDIRECTED, .count = count, .edges = near->edges, .weights = near->weights};
    for (nullnet_edge *edge = near->edges; edge < near->edges + count; edge++) {
        edge->from = number_of(near, first, edge->from);
        edge->to = number_of(near, first, edge->to);
    }
    near->sum = 0;
}

static void add_routes(const nn_routes *routes, void *opaque) {
    neighbourhood *near = opaque;
    double sum = 0;
    for (const uint32_t *node = routes->reached; node < routes->reached + routes->count; node++)
        sum += *node == routes->source ? 0 : near->spokes[*node] / routes->distances[*node];
    near->sum += near->spokes[routes->source] * sum;
}

/* One step of a search from every node at once: each row of `next` becomes all that is within a
 * step of that row of `within`. Returns how many pairs that makes. */
static uint64_t widen(const nullnet_edge_list *graph, nn_bit_matrix within, nn_bit_matrix next) {
    size_t words = within.row_words;
    uint64_t pairs = 0;
    memcpy(next.words, within.words, graph->nodes * words * sizeof(uint64_t));
    for (const nullnet_edge *edge = graph->edges; edge < graph->edges + graph->count; edge++) {
        for (size_t word = 0; word < words; word++) {
            nn_bit_row(next, edge->from)[word] |= nn_bit_row(within, edge->to)[word];
            nn_bit_row(next, edge->to)[word] |= nn_bit_row(within, edge->from)[word];
        }
    }
    for (size_t word = 0; word < graph->nodes * words; word++)
        pairs += (uint64_t)__builtin_popcountll(next.words[word]);
    return pairs;
}

static nullnet_status search_by_bits(const nullnet_view *view, neighbourhood *near) {
    uint64_t nodes = near->graph.nodes, before = nodes;
    size_t words = nn_words_for(near->graph.nodes);
    uint64_t *bits = nn_scratch_zeroed(view->workspace->space->weighted.matrices, 2 * nodes * words,
                                       sizeof *bits);
    if (!bits)
        return NULLNET_NO_MEMORY;
    nn_bit_matrix rows[] = {{bits, words}, {bits + nodes * words, words}};
    for (uint32_t node = 0; node < nodes; node++)
        nn_bit_set(rows[0], node, node);
    for (uint32_t distance = 1; before < nodes * nodes; distance++) {
        uint64_t pairs = widen(&near->graph, rows[1 - distance % 2], rows[distance % 2]);
        if (pairs == before)
            break;
        near->sum += (double)(pairs - before) / distance;
        before = pairs;
    }
    return NULLNET_OK;
}

static nullnet_status measure_each(const nullnet_view *view, nullnet_adjacency lists,
                                   double *values) {
    const nullnet_edge_list *graph = &view->graph;
    neighbourhood near = {.lists = lists,
                          .numbers = nn_take_zeroed(view, graph->nodes, sizeof(uint32_t)),
                          .places = nn_take(view, graph->nodes, sizeof(uint32_t)),
                          .edges = nn_take(view, graph->count + 1, sizeof(nullnet_edge)),
                          .weights = nn_take(view, graph->count + 1, sizeof(double)),
                          .spokes = nn_take(view, graph->nodes, sizeof(double))};
    nullnet_status status = nn_ran_out(view) || !lists.starts ? NULLNET_NO_MEMORY : NULLNET_OK;
    for (uint32_t node = 0; status == NULLNET_OK && node < graph->nodes; node++) {
        values[node] = 0;
        if (graph->degrees[node] < 2)
            continue;
        gather(&near, node);
        if (near.graph.count > 0)
            status = lists.weights ? nn_search_routes(view, (nn_route_search){.graph = near.graph,
                                                                              .visit = add_routes,
                                                                              .data = &near})
                                   : search_by_bits(view, &near);
        values[node] = nn_rounded(near.sum / 2 / (double)nn_pairs_of(graph->degrees[node]));
        if (status == NULLNET_OK && (node % 256 == 255 || near.graph.count > 4096) &&
            nullnet_view_cancelled(view))
            status = NULLNET_CANCELLED;
    }
    return status;
}

static nullnet_status local_per_node(const nullnet_view *view, double *values) {
    return measure_each(view,
                        (nullnet_adjacency){.starts = view->adjacency.starts,
                                            .neighbours = view->adjacency.neighbours},
                        values);
}

static nullnet_status local(const nullnet_view *view, double *value) {
    return nn_mean_over_nodes(view, local_per_node, value);
}

static nullnet_status weighted_per_node(const nullnet_view *view, double *values) {
    const nullnet_edge_list *graph = &view->graph;
    double work = 0;
    for (uint32_t node = 0; node < graph->nodes; node++) {
        double degree = graph->degrees[node];
        work += degree * fmin(degree * degree, (double)graph->count * 2);
        values[node] = NAN;
    }
    if (work > MOST_WEIGHTED_WORK)
        return NN_FAIL(view->workspace->error, NULLNET_TOO_LARGE,
                       "the sum of the cubed degrees is past the limit of %.0e; thin the network "
                       "with --density",
                       MOST_WEIGHTED_WORK);
    if (nn_view_weighted(view)->has_negative)
        return NULLNET_OK;
    const double *roots = nn_view_roots(view);
    return roots ? measure_each(view, nn_view_adjacency_with(view, roots), values)
                 : NULLNET_NO_MEMORY;
}

static nullnet_status weighted(const nullnet_view *view, double *value) {
    return nn_mean_over_nodes(view, weighted_per_node, value);
}

const nullnet_metric nn_metric_local_efficiency = {
    .name = "local-efficiency",
    .definition = "mean efficiency among a node's neighbours, without the node",
    .undefined_when = "the graph has no nodes",
    .kinds = NULLNET_UNDIRECTED,
    .needs = NULLNET_NEED_ADJACENCY,
    .compute = local,
    .compute_per_node = local_per_node,
};

const nullnet_metric nn_metric_weighted_local_efficiency = {
    .name = "weighted-local-efficiency",
    .definition = "local efficiency, by the cube roots of the weights over the largest",
    .undefined_when = "a weight is negative",
    .kinds = NULLNET_UNDIRECTED,
    .needs = NULLNET_NEED_WEIGHTS,
    .compute = weighted,
    .compute_per_node = weighted_per_node,
};
