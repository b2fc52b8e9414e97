/* The chain of Coolen, De Martino and Annibale (2009), and of Roberts and Coolen (2012) for arcs. A
 * step draws uniformly among the M possible moves and accepts with M / (M + M'); draws that are not
 * possible moves are not steps. M' comes from M by toggling the move's edges one at a time. */
#include "graph/mobility.h"

#include "null/mobility.h"

static bool load(const nn_chain *chain, void *opaque, const nullnet_edge *edges) {
    nn_mobility_state *state = opaque;
    nullnet_edge_list graph = chain->graph;
    graph.edges = edges;
    nn_mobility counts;
    if (!nn_pairing_load(chain, state, edges) ||
        !nn_count_mobility(&graph, &state->counting, &counts) ||
        !nn_scratch_zeroed(&state->flags, 2 * ((size_t)graph.nodes + 1), 1))
        return false;
    state->mobility = counts.switches + counts.reversals;
    return true;
}

constexpr int SUCCESSOR = 1; /* or any undirected neighbour */
constexpr int PREDECESSOR = 2;

static void toggle_flags(const nn_pairing *pairing, uint32_t node, uint8_t *flags) {
    nn_stub_range tails = nn_tails_of(pairing->layout, node),
                  heads = nn_heads_of(pairing->layout, node);
    for (uint32_t stub = tails.first; stub < heads.end; stub++)
        flags[pairing->neighbours[stub]] ^= stub < tails.end ? SUCCESSOR : PREDECESSOR;
    flags[pairing->layout->nodes] = 0;
}

static int64_t size_of(nn_stub_range range) {
    return range.end - range.first;
}

static nn_stub_range ends_into(const nn_stub_layout *layout, uint32_t node) {
    return layout->kind == NULLNET_UNDIRECTED ? nn_tails_of(layout, node)
                                              : nn_heads_of(layout, node);
}

/* Paths u -> x <- y -> v, walked from v, with u's neighbours flagged. */
static int64_t count_zigzags(const nn_pairing *pairing, uint32_t v, const uint8_t *around_u) {
    int64_t count = 0;
    nn_stub_range into_v = ends_into(pairing->layout, v);
    for (uint32_t i = into_v.first; i < into_v.end; i++) {
        nn_stub_range onward = nn_tails_of(pairing->layout, pairing->neighbours[i]);
        for (uint32_t j = onward.first; j < onward.end; j++)
            count += around_u[pairing->neighbours[j]] & SUCCESSOR;
    }
    return count;
}

/* What the mobility gains when the absent edge from u to v is added, with all degrees frozen. */
static int64_t gain_from(nn_mobility_state *state, uint32_t u, uint32_t v) {
    const nn_pairing *pairing = &state->pairing;
    const nn_stub_layout *layout = pairing->layout;
    uint8_t *around_u = state->flags.data, *around_v = around_u + layout->nodes + 1;
    toggle_flags(pairing, u, around_u);
    toggle_flags(pairing, v, around_v);
    int64_t gain = 2 * count_zigzags(pairing, v, around_u) -
                   size_of(nn_tails_of(layout, u)) * size_of(ends_into(layout, v));
    bool reverse_exists = around_u[v] & PREDECESSOR;
    nn_stub_range tails = nn_tails_of(layout, v), heads = nn_heads_of(layout, v);
    for (uint32_t stub = tails.first; stub < heads.end; stub++) {
        uint8_t to_u = around_u[pairing->neighbours[stub]],
                to_v = around_v[pairing->neighbours[stub]];
        if (layout->kind == NULLNET_UNDIRECTED)
            gain += 3 * (to_u & SUCCESSOR);
        else if (stub < tails.end) /* a shared successor; a 3-cycle that the arc closes */
            gain +=
                (to_u & SUCCESSOR) + (!reverse_exists && to_u == PREDECESSOR && to_v == SUCCESSOR);
        else /* a path or a shared predecessor; a 3-cycle that the arc spoils by being mutual */
            gain += (to_u & SUCCESSOR) + (to_u >> 1) -
                    (reverse_exists && to_u == SUCCESSOR && to_v == PREDECESSOR);
    }
    toggle_flags(pairing, u, around_u);
    toggle_flags(pairing, v, around_v);
    return gain + reverse_exists;
}

static int64_t gain_between(nn_mobility_state *state, uint32_t s, uint32_t t) {
    const nn_stub_layout *layout = state->pairing.layout;
    uint32_t u = layout->stubs[s].node, v = layout->stubs[t].node;
    /* An undirected edge is walked from its end with the shorter list. */
    bool turn = layout->kind == NULLNET_UNDIRECTED
                    ? size_of(nn_tails_of(layout, u)) < size_of(nn_tails_of(layout, v))
                    : layout->stubs[s].role & NN_HEAD;
    return turn ? gain_from(state, v, u) : gain_from(state, u, v);
}

static int64_t make_move(nn_mobility_state *state, const nn_move *move) {
    int64_t mobility = state->mobility;
    for (uint32_t i = 0; i < move->size; i++) {
        nn_part(&state->pairing, move->stubs[i], move->old_mates[i]);
        mobility -= gain_between(state, move->stubs[i], move->old_mates[i]);
    }
    for (uint32_t i = 0; i < move->size; i++) {
        mobility += gain_between(state, move->stubs[i], move->new_mates[i]);
        nn_join(&state->pairing, move->stubs[i], move->new_mates[i]);
    }
    return mobility;
}

static uint64_t advance(const nn_chain *, void *opaque, uint64_t steps, nullnet_random *random) {
    nn_mobility_state *state = opaque;
    uint64_t accepted = 0;
    for (nn_move move; steps > 0 && state->mobility > 0; steps--) {
        while (!nn_propose(&state->pairing, random, &move))
            continue;
        int64_t proposed = make_move(state, &move);
        if (nullnet_random_unit(random) * (double)(state->mobility + proposed) <
            (double)state->mobility) {
            state->mobility = proposed;
            accepted++;
        } else {
            nn_set_mates(&state->pairing, &move, move.old_mates);
        }
    }
    return accepted;
}

static void release(void *opaque) {
    nn_mobility_state *state = opaque;
    nn_pairing_release(state);
    free(state->counting.data);
    free(state->flags.data);
}

const nn_moves nn_mobility_moves = {.state_size = sizeof(nn_mobility_state),
                                    .load = load,
                                    .advance = advance,
                                    .edges = nn_pairing_edges,
                                    .release = release};
