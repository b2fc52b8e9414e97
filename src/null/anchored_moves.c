/* Metropolis moves under anchors. Each starts from two edges of one sign, and is as likely as its
 * inverse: they exchange their places; or switch one end each, and carry their weights along. Where
 * that would land on two other edges, those switch the opposite way, so that all four turn round a
 * cycle. In a full matrix no sign could move otherwise (Rubinov and Sporns 2011). */
#include <math.h>
#include <string.h>

#include "base/random.h"
#include "graph/edge_index.h"
#include "null/anchors.h"

typedef struct anchored_state {
    nn_edge_index index;
    nn_scratch excess; /* of each strength over its anchor; then the same for any logarithms */
} anchored_state;

/* The edges that move, and their new ends. */
typedef struct move {
    size_t count;
    uint32_t edges[4];
    nullnet_edge ends[4];
} move;

static bool load(const nn_chain *chain, void *opaque, const nullnet_edge *edges) {
    anchored_state *state = opaque;
    const nn_anchors *anchors = chain->setup;
    double *excess = nn_scratch_reserve(&state->excess, 2 * anchors->count, sizeof *excess);
    if (!excess || !nn_edge_index_load(&state->index, &chain->graph, edges))
        return false;
    for (; anchors; excess += anchors->count, anchors = anchors->logarithms) {
        nn_find_strengths(anchors, edges, excess);
        for (size_t i = 0; i < anchors->count; i++)
            excess[i] -= anchors->anchors[i];
    }
    return true;
}

/* The random words of one attempt. */
typedef struct choice {
    uint32_t edge, distance, bits;
} choice;

constexpr int TURNS = 1;
constexpr int GOES_UP = 2;
constexpr int BY_TAILS = 4;
constexpr int SWITCHES = 8 | 16; /* unless both are 0 */
constexpr int SCALE_SHIFT = 16;

/* Only weights that are alike can change places, and how alike depends on the nodes. So the
 * distance in rank is drawn on a logarithmic scale, or mostly within a reach, if that is known.
 * Past either end of its sign, an edge has no partner. */
static uint32_t partner_of(const nn_anchors *anchors, choice choice) {
    if (anchors->reaches && choice.bits & (SWITCHES | BY_TAILS) &&
        anchors->reaches[choice.edge] > 0)
        return choice.edge + 1 +
               (uint32_t)((uint64_t)choice.distance * anchors->reaches[choice.edge] >> 32);
    uint32_t negative = (uint32_t)anchors->negative, first = choice.edge < negative ? 0 : negative;
    uint32_t count = choice.edge < negative ? negative : (uint32_t)anchors->graph.count - negative;
    unsigned scales = 32 - (unsigned)__builtin_clz(count);
    unsigned scale = (choice.bits >> SCALE_SHIFT) * scales >> SCALE_SHIFT;
    uint32_t distance = (choice.distance >> (31 - scale)) + 1;
    uint32_t partner = choice.bits & GOES_UP ? choice.edge + distance : choice.edge - distance;
    return partner - first < count ? partner : NN_NO_EDGE;
}

/* Adds to a strength's excess, and returns the rise in energy. */
static inline double shift(const nn_anchors *anchors, double *excess, uint32_t at, double amount) {
    double before = excess[at];
    excess[at] = before + amount;
    return anchors->precisions[at] * amount * (2 * before + amount);
}

/* The same for two edges of a move, from number `first`. The second takes one or both ends of the
 * first, and gives it its own. With a `sign` of -1 it undoes that. */
static inline double shift_pair(const nn_anchors *anchors, double *excess,
                                const nullnet_edge *edges, const move *move, size_t first,
                                double sign) {
    uint32_t i = move->edges[first], j = move->edges[first + 1];
    nullnet_edge old = nn_strengths_at(anchors, i, edges[i]),
                 new = nn_strengths_at(anchors, i, move->ends[first]);
    double gain = sign * (anchors->scaled[i] - anchors->scaled[j]);
    double rise = 0;
    if (old.from != new.from) {
        rise += shift(anchors, excess, old.from, -gain);
        rise += shift(anchors, excess, new.from, gain);
    }
    if (old.to != new.to) {
        rise += shift(anchors, excess, old.to, -gain);
        rise += shift(anchors, excess, new.to, gain);
    }
    return rise;
}

static inline double shift_all(const nn_anchors *anchors, anchored_state *state, const move *move,
                               double sign) {
    double rise = 0, *excess = state->excess.data;
    for (size_t first = 0; first < move->count; first += 2)
        rise += shift_pair(anchors, excess, state->index.edges, move, first, sign);
    if (anchors->logarithms)
        rise += shift_pair(anchors->logarithms, excess + anchors->count, state->index.edges, move,
                           0, sign);
    return rise;
}

static inline nullnet_edge turned(nullnet_edge edge) {
    return (nullnet_edge){edge.to, edge.from};
}

/* Completes a switch. False if it would make a loop or change nothing, or what is in its way is
 * not two edges of one sign. */
static bool clear_way(size_t negative, anchored_state *state, move *move) {
    nn_edge_index *index = &state->index;
    nullnet_edge a = move->ends[0], b = move->ends[1];
    if (a.from == a.to || b.from == b.to || a.from == b.from || a.to == b.to)
        return false;
    uint32_t blockers[] = {nn_edge_index_find(index, a), nn_edge_index_find(index, b)};
    if (blockers[0] == NN_NO_EDGE || blockers[1] == NN_NO_EDGE)
        return blockers[0] == blockers[1];
    if ((blockers[0] < negative) != (blockers[1] < negative))
        return false;
    for (size_t k = 0; k < 2; k++) {
        index->edges[blockers[k]] = move->ends[k]; /* the same edge, turned as the move has it */
        move->edges[2 + k] = blockers[k];
        move->ends[2 + k] = index->edges[move->edges[k]];
    }
    move->count = 4;
    return true;
}

static bool attempt(const nn_anchors *anchors, anchored_state *state, choice choice,
                    nullnet_random *random) {
    uint32_t i = choice.edge, j = partner_of(anchors, choice);
    if (j == NN_NO_EDGE)
        return false;
    nullnet_edge *edges = state->index.edges;
    if (anchors->graph.kind == NULLNET_UNDIRECTED && choice.bits & TURNS)
        edges[j] = turned(edges[j]);
    nullnet_edge a = edges[i], b = edges[j];
    bool exchanges = anchors->keeps_wiring || !(choice.bits & SWITCHES),
         by_tails = choice.bits & BY_TAILS;
    move move = {.count = 2, .edges = {i, j}, .ends = {b, a}};
    if (!exchanges) {
        move.ends[by_tails] = (nullnet_edge){a.from, b.to};
        move.ends[!by_tails] = (nullnet_edge){b.from, a.to};
    }
    if (!exchanges && !clear_way(anchors->negative, state, &move))
        return false;
    bool made = nn_metropolis_accepts(shift_all(anchors, state, &move, 1), random);
    if (!made) {
        shift_all(anchors, state, &move, -1);
    } else if (anchors->keeps_wiring) { /* no edge is ever looked up */
        edges[i] = b;
        edges[j] = a;
    } else {
        nn_edge_index_move(&state->index, move.edges, move.ends, move.count);
    }
    return made;
}

static uint64_t advance(const nn_chain *chain, void *state, uint64_t attempts,
                        nullnet_random *random) {
    enum {
        BLOCK = 512
    };
    uint32_t edges[BLOCK], words[2 * BLOCK];
    uint64_t accepted = 0;
    for (uint64_t done = 0; done < attempts; done += BLOCK) {
        nullnet_cpu cpu = chain->job->run.cpu;
        NN_KERNEL_FOR(cpu, nn_random_fill)(random, (uint32_t)chain->graph.count, edges, BLOCK);
        NN_KERNEL_FOR(cpu, nn_random_words)(random, words, 2 * BLOCK);
        for (size_t k = 0; k < NN_MIN(attempts - done, BLOCK); k++)
            accepted += attempt(
                chain->setup, state,
                (choice){.edge = edges[k], .distance = words[k], .bits = words[BLOCK + k]}, random);
    }
    return accepted;
}

static const nullnet_edge *current_edges(const nn_chain *, void *state) {
    return ((anchored_state *)state)->index.edges;
}

static void release(void *opaque) {
    anchored_state *state = opaque;
    nn_edge_index_free(&state->index);
    free(state->excess.data);
}

const nn_moves nn_anchored_moves = {.state_size = sizeof(anchored_state),
                                    .load = load,
                                    .advance = advance,
                                    .edges = current_edges,
                                    .release = release};
