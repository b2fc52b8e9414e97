/* Of all pairs of edges, those that cannot switch are counted by inclusion and exclusion, from
 * degrees, triangles and four-cycles. Arcs are treated as edges from tails to separate heads. */
#include "graph/mobility.h"

#include <string.h>

#include "graph/adjacency.h"
#include "graph/graph.h"
#include "graph/ranked.h"

typedef struct lists {
    uint32_t nodes;
    uint32_t *degrees, *starts, *neighbours;
    uint32_t *tally, *touched; /* `tally` is all zeros between uses */
} lists;

static inline void add_fan(void *triangles, const nn_fan *fan) {
    *(int64_t *)triangles += fan->count;
}

constexpr int SUCCESSOR = 1;
constexpr int PREDECESSOR = 2;

static void flag_neighbours(const lists *lists, uint32_t nodes, uint32_t node, uint32_t *flags) {
    for (uint32_t i = lists->starts[node]; i < lists->starts[node + 1]; i++)
        flags[lists->neighbours[i] - nodes] ^= SUCCESSOR;
    for (uint32_t i = lists->starts[nodes + node]; i < lists->starts[nodes + node + 1]; i++)
        flags[lists->neighbours[i]] ^= PREDECESSOR;
}

/* Adds the terms that come from a tail and a head being the same node: loops that a switch must not
 * make, mutual arcs, feed-forward loops, and 3-cycles. Returns twice the change in switches. */
static int64_t count_directed_terms(const lists *lists, uint32_t nodes, int64_t *reversals) {
    /* Each node's one-way arcs are moved to the front of its list. */
    uint32_t *flags = lists->tally, *one_way_ends = lists->touched, *heads = lists->neighbours;
    int64_t twice = 0, cycle_corners = 0;
    for (uint32_t node = 0; node < nodes; node++) {
        flag_neighbours(lists, nodes, node, flags);
        uint32_t end = lists->starts[node];
        for (uint32_t i = end; i < lists->starts[node + 1]; i++) {
            uint32_t head = heads[i];
            if (flags[head - nodes] == SUCCESSOR) {
                heads[i] = heads[end];
                heads[end++] = head;
            }
        }
        one_way_ends[node] = end;
        twice += lists->starts[node + 1] - end;
        twice -= 2 * (int64_t)lists->degrees[node] * lists->degrees[nodes + node];
        flag_neighbours(lists, nodes, node, flags);
    }
    for (uint32_t first = 0; first < nodes; first++) {
        flag_neighbours(lists, nodes, first, flags);
        for (uint32_t i = lists->starts[first]; i < lists->starts[first + 1]; i++) {
            uint32_t middle = heads[i] - nodes;
            for (uint32_t j = lists->starts[middle]; j < lists->starts[middle + 1]; j++) {
                uint32_t last = flags[heads[j] - nodes];
                twice += 2 * (int64_t)(last & SUCCESSOR);
                cycle_corners +=
                    last == PREDECESSOR && i < one_way_ends[first] && j < one_way_ends[middle];
            }
        }
        flag_neighbours(lists, nodes, first, flags);
    }
    *reversals = cycle_corners / 3;
    return twice;
}

bool nn_count_mobility(const nullnet_edge_list *graph, nn_scratch *scratch, nn_mobility *mobility) {
    uint32_t shift = graph->kind == NULLNET_DIRECTED ? graph->nodes : 0,
             nodes = graph->nodes + shift;
    size_t count = graph->count, stride = (size_t)nodes + 1;
    uint32_t *block = nn_scratch_reserve(
        scratch, 4 * count + 4 * stride + nn_ranked_words(nodes, count), sizeof *block);
    if (!block)
        return false;
    nullnet_edge *edges = (nullnet_edge *)block;
    uint32_t *per_node = block + 4 * count;
    lists lists = {.nodes = nodes,
                   .degrees = per_node,
                   .starts = per_node + stride,
                   .neighbours = block + 2 * count,
                   .tally = per_node + 2 * stride,
                   .touched = per_node + 3 * stride};
    for (size_t i = 0; i < count; i++)
        edges[i] = (nullnet_edge){graph->edges[i].from, graph->edges[i].to + shift};
    nullnet_edge_list split = {.kind = NULLNET_UNDIRECTED,
                               .nodes = nodes,
                               .count = count,
                               .edges = edges,
                               .degrees = lists.degrees};
    nn_count_degrees(&split, lists.degrees);
    nn_ranked ranked = nn_rank(&split, per_node + 4 * stride);

    int64_t m = (int64_t)count, products = 0, stub_pairs = 0, triangles = 0;
    int64_t squares = (int64_t)nn_count_squares(&ranked, lists.tally);
    for (size_t i = 0; i < count; i++)
        products += (int64_t)lists.degrees[edges[i].from] * lists.degrees[edges[i].to];
    if (graph->kind == NULLNET_UNDIRECTED)
        nn_for_each_fan(&ranked, lists.tally, add_fan, &triangles);
    *mobility = (nn_mobility){.switches = m * m - products + 3 * triangles + 2 * squares};
    if (graph->kind == NULLNET_UNDIRECTED)
        return true;
    nn_build_adjacency(&split, lists.starts, lists.neighbours, nullptr);
    memset(lists.tally, 0, nodes * sizeof *lists.tally);
    for (uint32_t node = 0; node < nodes; node++)
        stub_pairs += (int64_t)lists.degrees[node] * ((int64_t)lists.degrees[node] - 1);
    int64_t twice = m * m + m + stub_pairs - 2 * products + 4 * squares;
    mobility->switches =
        (twice + (shift ? count_directed_terms(&lists, shift, &mobility->reversals) : 0)) / 2;
    return true;
}
