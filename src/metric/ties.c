/* The ties at each node of a digraph, and its triangles. Where a matrix of the arcs has short rows,
 * it spares ranking the nodes. */
#include <string.h>

#include "graph/bit_matrix.h"
#include "metric/workspace.h"

constexpr int MOST_NODES_FOR_ROWS = 768;

typedef struct triangle_counter {
    const nn_ranked *ranked;
    uint64_t *at_nodes, *by_code;
} triangle_counter;

NN_INLINE void count_fan(void *data, const nn_fan *fan) {
    const triangle_counter *counter = data;
    const nn_ranked *ranked = counter->ranked;
    uint64_t total = 0;
    for (uint32_t k = 0; k < fan->count; k++) {
        uint32_t third = ranked->neighbours[fan->from_middle[k]];
        unsigned base = ranked->ties[fan->base], low = ranked->ties[fan->from_low_to[third]],
                 middle = ranked->ties[fan->from_middle[k]];
        unsigned weight = nn_arcs_in(base) * nn_arcs_in(low) * nn_arcs_in(middle);
        counter->by_code[nn_code(base, low, middle, 0, 0, 0)]++;
        counter->at_nodes[ranked->node_at[third]] += weight;
        total += weight;
    }
    if (total > 0) {
        counter->at_nodes[ranked->node_at[fan->low]] += total;
        counter->at_nodes[ranked->node_at[fan->middle]] += total;
    }
}

static bool count_from_ranks(const nullnet_view *view, nn_tie_counts *ties, uint64_t *at_nodes,
                             uint64_t *by_code) {
    const nn_ranked *ranked = nn_view_ranked(view);
    uint32_t *spare = nn_take(view, 2 * (size_t)view->graph.nodes, sizeof *spare);
    if (nn_ran_out(view))
        return false;
    for (uint32_t rank = 0; rank < ranked->nodes; rank++)
        ties[ranked->node_at[rank]] = nn_count_ties(ranked, rank);
    nn_for_each_fan(
        ranked, spare, count_fan,
        &(triangle_counter){.ranked = ranked, .at_nodes = at_nodes, .by_code = by_code});
    return true;
}

NN_INLINE unsigned tie_of(nn_bit_matrix arcs, uint32_t u, uint32_t v) {
    return NN_OUT * (unsigned)nn_bit_get(arcs, u, v) | NN_IN * (unsigned)nn_bit_get(arcs, v, u);
}

static void count_above(nn_bit_matrix arcs, nn_bit_matrix later, nullnet_edge arc,
                        uint64_t *restrict at_nodes, uint64_t *restrict by_code) {
    unsigned base = tie_of(arcs, arc.from, arc.to);
    if (base == NN_MUTUAL && arc.from > arc.to)
        return;
    uint64_t total = 0;
    for (size_t word = 0; word < later.row_words; word++) {
        for (uint64_t bits = nn_bit_row(later, arc.from)[word] & nn_bit_row(later, arc.to)[word];
             bits; bits &= bits - 1) {
            uint32_t third = (uint32_t)(64 * word) + (uint32_t)__builtin_ctzll(bits);
            unsigned first = tie_of(arcs, arc.from, third), second = tie_of(arcs, arc.to, third),
                     weight = nn_arcs_in(base) * nn_arcs_in(first) * nn_arcs_in(second);
            by_code[nn_code(base, first, second, 0, 0, 0)]++;
            at_nodes[third] += weight;
            total += weight;
        }
    }
    at_nodes[arc.from] += total;
    at_nodes[arc.to] += total;
}

/* A row of `later` has the neighbours of higher number, so each triangle is met once. */
static bool count_from_rows(const nullnet_view *view, nn_tie_counts *restrict ties,
                            uint64_t *at_nodes, uint64_t *by_code) {
    const nullnet_edge_list graph = view->graph;
    size_t width = nn_words_for(graph.nodes), words = graph.nodes * width;
    uint64_t *rows = nn_take_zeroed(view, 2 * words, sizeof *rows);
    if (!rows)
        return false;
    nn_bit_matrix arcs = {rows, width}, later = {rows + words, width};
    for (size_t i = 0; i < graph.count; i++) {
        nullnet_edge arc = graph.edges[i];
        nn_bit_set(arcs, arc.from, arc.to);
        nn_bit_set(later, NN_MIN(arc.from, arc.to), NN_MAX(arc.from, arc.to));
    }
    memset(ties, 0, graph.nodes * sizeof *ties);
    for (size_t i = 0; i < graph.count; i++) {
        nullnet_edge arc = graph.edges[i];
        ties[arc.from].of[NN_OUT + NN_IN * nn_bit_get(arcs, arc.to, arc.from)]++;
        uint64_t any = 0;
        for (size_t word = 0; word < width; word++)
            any |= nn_bit_row(later, arc.from)[word] & nn_bit_row(later, arc.to)[word];
        if (any)
            count_above(arcs, later, arc, at_nodes, by_code);
    }
    for (uint32_t node = 0; node < graph.nodes; node++)
        ties[node].of[NN_IN] =
            graph.degrees[node] - ties[node].of[NN_OUT] - 2 * ties[node].of[NN_MUTUAL];
    return true;
}

bool nn_count_directed_triangles(const nullnet_view *view, uint64_t *at_nodes, uint64_t *by_code) {
    uint32_t nodes = view->graph.nodes;
    nn_tie_counts *ties = nn_scratch_reserve(&view->workspace->space->ties, nodes, sizeof *ties);
    view->workspace->ties = ties;
    memset(at_nodes, 0, nodes * sizeof *at_nodes);
    return ties && (nodes <= MOST_NODES_FOR_ROWS ? count_from_rows
                                                 : count_from_ranks)(view, ties, at_nodes, by_code);
}
