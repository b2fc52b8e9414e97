/* Global curveball trades (Strona et al. 2014; Carstens et al. 2018). A round shuffles the nodes
 * and pairs them off; each pair pools the neighbours that they do not share, and deals them back at
 * random. A round counts as one attempt per edge, and two edges that change hands as one move. */
#include "base/memory.h"
#include "null/stubs.h"

typedef struct curveball {
    nn_pairing pairing;
    nn_scratch order, owners, pool;
} curveball;

constexpr int OF_FIRST = 1;
constexpr int OF_SECOND = 2;

static bool load(const nn_chain *chain, void *opaque, const nullnet_edge *edges) {
    curveball *state = opaque;
    size_t nodes = chain->graph.nodes;
    return nn_pairing_load(chain, state, edges) &&
           nn_scratch_reserve(&state->order, nodes, sizeof(uint32_t)) &&
           nn_scratch_zeroed(&state->owners, nodes, 1) &&
           nn_scratch_reserve(&state->pool, 2 * nodes + 2, sizeof(uint32_t));
}

static void flag(const nn_pairing *pairing, nn_stub_range range, uint8_t *owners, uint8_t keep,
                 uint8_t add) {
    for (uint32_t stub = range.first; stub < range.end; stub++)
        owners[pairing->neighbours[stub]] = (owners[pairing->neighbours[stub]] & keep) | add;
}

static uint32_t list_unshared(const nn_pairing *pairing, nn_stub_range range, const uint8_t *owners,
                              uint32_t partner, uint32_t *out) {
    uint32_t count = 0;
    for (uint32_t stub = range.first; stub < range.end; stub++) {
        out[count] = stub;
        count += owners[pairing->neighbours[stub]] != (OF_FIRST | OF_SECOND) &&
                 pairing->neighbours[stub] != partner;
    }
    return count;
}

/* Only the smaller hand is dealt; the rest of the pool is the other. Returns the edges it gained.
 */
static uint32_t trade(curveball *state, uint32_t u, uint32_t v, nullnet_random *random) {
    nn_pairing *pairing = &state->pairing;
    nn_stub_range first = nn_tails_of(pairing->layout, u), second = nn_tails_of(pairing->layout, v);
    uint8_t *owners = state->owners.data;
    uint32_t *pool = state->pool.data;
    flag(pairing, first, owners, 0, OF_FIRST);
    flag(pairing, second, owners, OF_FIRST, OF_SECOND);
    uint32_t split = list_unshared(pairing, first, owners, v, pool);
    uint32_t size = split + list_unshared(pairing, second, owners, u, pool + split);
    flag(pairing, first, owners, 0, 0);
    flag(pairing, second, owners, 0, 0);

    bool from_start = 2 * split <= size;
    uint32_t hand = from_start ? split : size - split, gained = 0;
    for (uint32_t dealt = 0; dealt < hand; dealt++) {
        uint32_t pick = dealt + nullnet_random_below(random, size - dealt);
        uint32_t s = pool[from_start ? dealt : size - 1 - dealt],
                 t = pool[from_start ? pick : size - 1 - pick];
        uint32_t mate = pairing->mates[s];
        nn_join(pairing, s, pairing->mates[t]);
        nn_join(pairing, t, mate);
        gained += pick >= hand;
    }
    return gained;
}

/* For the next three trades: where the last's stubs are, the second's stubs, and the first's mates.
 */
NN_INLINE void fetch_ahead(const nn_pairing *pairing, const uint32_t *order) {
    const nn_stub_layout *layout = pairing->layout;
    __builtin_prefetch(layout->starts + (size_t)order[6] * NN_ROLES);
    __builtin_prefetch(pairing->mates + nn_tails_of(layout, order[4]).first);
    __builtin_prefetch(pairing->neighbours + nn_tails_of(layout, order[4]).first);
    nn_stub_range next = nn_tails_of(layout, order[2]);
    __builtin_prefetch(layout->stubs + next.first);
    for (uint32_t stub = next.first; stub < next.end; stub++) {
        __builtin_prefetch(layout->stubs + pairing->mates[stub]);
        __builtin_prefetch(pairing->mates + pairing->mates[stub]);
        __builtin_prefetch(pairing->neighbours + pairing->mates[stub]);
    }
}

static uint64_t advance(const nn_chain *chain, void *opaque, uint64_t attempts,
                        nullnet_random *random) {
    curveball *state = opaque;
    uint32_t *order = state->order.data, traders = 0;
    for (uint32_t node = 0; node < chain->graph.nodes; node++) {
        nn_stub_range tails = nn_tails_of(state->pairing.layout, node);
        order[traders] = node;
        traders += tails.end > tails.first;
    }
    const nn_stub_layout *layout = state->pairing.layout;
    uint64_t accepted = 0;
    for (uint64_t round = 0; round < attempts / chain->stride; round++) {
        nn_shuffle(random, order, traders);
        for (uint32_t i = 0; i + 1 < traders; i += 2) {
            if (layout->count >= NN_FEWEST_STUBS_TO_SCOUT && i + 8 <= traders) {
                fetch_ahead(&state->pairing, order + i);
                fetch_ahead(&state->pairing, order + i + 1);
            }
            accepted += trade(state, order[i], order[i + 1], random);
        }
    }
    return accepted;
}

static void release(void *opaque) {
    curveball *state = opaque;
    nn_pairing_release(state);
    free(state->order.data);
    free(state->owners.data);
    free(state->pool.data);
}

const nn_moves nn_curveball_moves = {.state_size = sizeof(curveball),
                                     .load = load,
                                     .advance = advance,
                                     .edges = nn_pairing_edges,
                                     .release = release};
