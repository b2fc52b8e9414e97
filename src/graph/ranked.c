#include "graph/ranked.h"

#include <assert.h>
#include <string.h>

#include "base/memory.h"
#include "graph/degrees.h"
#include "graph/invariants.h"

static void order_nodes(const nullnet_edge_list *graph, nn_ranked *ranked) {
    uint32_t nodes = graph->nodes, *falling = (uint32_t *)ranked->lists;
    nn_order_by_degree(graph->degrees, nodes, falling, falling + nodes);
    for (uint32_t rank = 0; rank < nodes; rank++) {
        ranked->node_at[rank] = falling[nodes - 1 - rank];
        ranked->rank_of[ranked->node_at[rank]] = rank;
    }
    for (uint32_t rank = 0, start = 0; rank < nodes; rank++) {
        uint32_t end = start + graph->degrees[ranked->node_at[rank]];
        ranked->lists[rank] = (nn_ranked_list){.start = start, .higher = start, .end = end};
        start = end;
    }
}

/* Each pass reads the lists that the last one wrote in order of rank, and so writes sorted ones.
 * The first parks each node's higher neighbours at the far end of its room. */
NN_INLINE void fill_lists(const nullnet_edge_list *graph, nn_ranked *ranked, bool directed) {
    nn_ranked_list *lists = ranked->lists;
    uint32_t *neighbours = ranked->neighbours, nodes = ranked->nodes;
    uint8_t *ties = ranked->ties;
    for (size_t i = 0; i < graph->count; i++) {
        uint32_t u = ranked->rank_of[graph->edges[i].from], v = ranked->rank_of[graph->edges[i].to];
        uint32_t place = --lists[NN_MIN(u, v)].end;
        neighbours[place] = NN_MAX(u, v);
        if (directed)
            ties[place] = u < v ? NN_IN : NN_OUT;
    }
    for (uint32_t low = 0; low < nodes; low++) {
        uint32_t end = low + 1 < nodes ? lists[low + 1].start : (uint32_t)ranked->places;
        for (uint32_t i = lists[low].end; i < end; i++) {
            nn_ranked_list *high = &lists[neighbours[i]];
            if (directed && high->higher > high->start && neighbours[high->higher - 1] == low) {
                ties[high->higher - 1] = NN_MUTUAL;
                continue;
            }
            if (directed)
                ties[high->higher] = ties[i];
            neighbours[high->higher++] = low;
        }
        lists[low].end = lists[low].higher;
    }
    for (uint32_t high = 0; high < nodes; high++) {
        for (uint32_t i = lists[high].start, end = lists[high].higher; i < end; i++) {
            uint32_t place = lists[neighbours[i]].end++;
            neighbours[place] = high;
            if (directed)
                ties[place] = (uint8_t)nn_reversed(ties[i]);
        }
    }
}

nn_ranked nn_rank(const nullnet_edge_list *graph, uint32_t *memory) {
    assert(nn_degrees_match_edges(graph));
    size_t stride = (size_t)graph->nodes + 1;
    nn_ranked ranked = {.nodes = graph->nodes,
                        .places = 2 * graph->count,
                        .node_at = memory,
                        .rank_of = memory + stride,
                        .lists = (nn_ranked_list *)(memory + 2 * stride),
                        .neighbours = memory + 5 * stride};
    order_nodes(graph, &ranked);
    if (graph->kind == NULLNET_DIRECTED) {
        ranked.ties = (uint8_t *)(ranked.neighbours + ranked.places);
        fill_lists(graph, &ranked, true);
    } else {
        fill_lists(graph, &ranked, false);
    }
    for (uint32_t rank = 0; rank < ranked.nodes; rank++)
        ranked.most_higher =
            NN_MAX(ranked.most_higher, ranked.lists[rank].end - ranked.lists[rank].higher);
    return ranked;
}

nn_ranked nn_ranked_one_way(const nn_ranked *ranked, unsigned direction, uint32_t *memory) {
    nn_ranked kept = *ranked;
    kept.lists = (nn_ranked_list *)memory;
    kept.neighbours = memory + 3 * (size_t)ranked->nodes;
    kept.ties = nullptr;
    uint32_t end = 0;
    for (uint32_t rank = 0; rank < ranked->nodes; rank++) {
        nn_ranked_list all = ranked->lists[rank], *list = &kept.lists[rank];
        list->start = list->higher = end;
        for (uint32_t i = all.start; i < all.end; i++) {
            bool keep = ranked->ties[i] & direction;
            kept.neighbours[end] = ranked->neighbours[i];
            end += keep;
            list->higher += keep && i < all.higher;
        }
        list->end = end;
    }
    kept.places = end;
    return kept;
}

/* Each cycle is a pair of two-edge paths down from its highest node. A tally counts up from
 * `zero`, which rises past all old tallies, so none needs clearing. */
uint64_t nn_count_squares(const nn_ranked *ranked, uint32_t *spare) {
    uint32_t *tallies = memset(spare, 0, ranked->nodes * sizeof *spare), zero = 0;
    uint64_t squares = 0;
    for (uint32_t top = 0; top < ranked->nodes; top++) {
        nn_ranked_list own = ranked->lists[top];
        if (own.higher - own.start < 2)
            continue;
        for (uint32_t i = own.start; i < own.higher; i++) {
            const uint32_t *far = ranked->neighbours + ranked->lists[ranked->neighbours[i]].start;
            for (; *far < top; far++) {
                uint32_t tally = NN_MAX(tallies[*far], zero);
                squares += tally - zero;
                tallies[*far] = tally + 1;
            }
        }
        zero += own.higher - own.start;
    }
    return squares;
}
