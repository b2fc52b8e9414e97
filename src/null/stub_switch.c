/* Switches and 3-cycle reversals on a pairing of stubs. */
#include <string.h>

#include "null/stubs.h"

typedef int32_t quad __attribute__((vector_size(16)));

/* A group at a time and past the list's end, so that a short list takes one predictable trip. */
static inline uint32_t count_in(const nn_pairing *pairing, nn_stub_range range, uint32_t node) {
    const uint32_t *at = pairing->neighbours + range.first;
    int32_t left = (int32_t)(range.end - range.first), wanted = (int32_t)node;
    quad counts = {};
    do {
        quad group[2];
        memcpy(group, at, sizeof group);
        counts -= (group[0] == wanted) & ((quad){0, 1, 2, 3} < left);
        counts -= (group[1] == wanted) & ((quad){4, 5, 6, 7} < left);
        at += NN_STUB_GROUP;
    } while ((left -= NN_STUB_GROUP) > 0);
    return (uint32_t)(counts[0] + counts[1] + counts[2] + counts[3]);
}

/* `any_way` counts arcs in both directions. */
static nn_stub_range stubs_like(const nn_stub_layout *layout, nn_stub stub, bool any_way) {
    return any_way ? nn_stubs_of(layout, stub.node, 0, NN_ROLES)
                   : nn_stubs_of(layout, stub.node, stub.role & NN_HEAD, NN_HEAD);
}

/* How many edges join the nodes of stubs s and t as those two would. An undirected loop counts 2.
 */
static inline uint32_t count_links(const nn_pairing *pairing, uint32_t s, uint32_t t,
                                   bool any_way) {
    const nn_stub_layout *layout = pairing->layout;
    nn_stub first = layout->stubs[s], second = layout->stubs[t];
    nn_stub_range here = stubs_like(layout, first, any_way),
                  there = stubs_like(layout, second, any_way);
    /* Which list is shorter is a coin toss, so it is chosen without a branch. */
    uint32_t swap = -(uint32_t)(here.end - here.first > there.end - there.first);
    nn_stub_range shorter = {here.first ^ ((here.first ^ there.first) & swap),
                             here.end ^ ((here.end ^ there.end) & swap)};
    return count_in(pairing, shorter, second.node ^ ((second.node ^ first.node) & swap));
}

/* The arcs a -> b and b -> d were drawn. In a simple graph a cycle can be drawn in six ways and a
 * switch in four, so only those four count in which a is not the cycle's lowest node. With repeats,
 * the third arc is drawn too, which keeps a reversal as likely as its inverse. */
static bool propose_reversal(const nn_pairing *pairing, uint32_t ab, uint32_t bd,
                             nullnet_random *random, nn_move *move) {
    const nn_stub_layout *layout = pairing->layout;
    uint32_t a = layout->stubs[ab].node, b = layout->stubs[bd].node, d = pairing->neighbours[bd];
    bool repeats = layout->rules.repeats;
    nn_stub_range tails = nn_stubs_of(layout, d, layout->stubs[ab].role, 1);
    if (a == d || tails.first == tails.end || (!repeats && a < b && a < d))
        return false;
    uint32_t da =
        tails.first + (repeats ? nullnet_random_below(random, tails.end - tails.first) : 0);
    while (!repeats && da + 1 < tails.end && pairing->neighbours[da] != a)
        da++;
    /* Across groups, a reversal and its inverse would not be drawn equally often. */
    if (pairing->neighbours[da] != a ||
        layout->stubs[ab].pool_start != layout->stubs[bd].pool_start ||
        layout->stubs[ab].pool_start != layout->stubs[da].pool_start)
        return false;
    const uint32_t *mates = pairing->mates;
    *move = (nn_move){.size = 3,
                      .stubs = {ab, bd, da},
                      .old_mates = {mates[ab], mates[bd], mates[da]},
                      .new_mates = {mates[bd], mates[da], mates[ab]}};
    for (uint32_t i = 0; !repeats && i < move->size; i++)
        if (count_links(pairing, move->stubs[i], move->old_mates[i], true) > 1)
            return false;
    return true;
}

bool nn_propose_between(const nn_pairing *pairing, uint32_t s, uint32_t t, nullnet_random *random,
                        nn_move *move) {
    const nn_stub_layout *layout = pairing->layout;
    const nn_stub_rules *rules = &layout->rules;
    nn_stub drawn = layout->stubs[s];
    uint32_t mate_s = pairing->mates[s], mate_t = pairing->mates[t];
    uint32_t a = drawn.node, b = pairing->neighbours[s], c = layout->stubs[t].node,
             d = pairing->neighbours[t];
    if (s == mate_t || a == c || b == d) /* the graph would not change */
        return false;
    if (!rules->loops && (a == d || c == b)) {
        bool arcs = layout->kind == NULLNET_DIRECTED && layout->stubs[mate_s].role != drawn.role;
        if (!arcs || c != b)
            return false;
        return drawn.role & NN_HEAD ? propose_reversal(pairing, mate_t, mate_s, random, move)
                                    : propose_reversal(pairing, s, t, random, move);
    }
    *move = (nn_move){
        .size = 2, .stubs = {s, t}, .old_mates = {mate_s, mate_t}, .new_mates = {mate_t, mate_s}};
    return rules->repeats || (!count_links(pairing, s, mate_t, rules->mutual_layer) &&
                              !count_links(pairing, t, mate_s, rules->mutual_layer));
}

bool nn_propose(const nn_pairing *pairing, nullnet_random *random, nn_move *move) {
    const nn_stub_layout *layout = pairing->layout;
    uint32_t s = nullnet_random_below(random, layout->count);
    nn_stub drawn = layout->stubs[s];
    uint32_t t = layout->pools[drawn.pool_start + nullnet_random_below(random, drawn.pool_size)];
    return nn_propose_between(pairing, s, t, random, move);
}

/* Inlined, or the compiler would take it to do nothing. */
NN_INLINE void fetch_lists(const nn_pairing *pairing, const uint32_t *stubs) {
    const nn_stub_layout *layout = pairing->layout;
    uint32_t nodes[4 * NN_SCOUTED];
    for (size_t i = 0; i < 2 * (size_t)NN_SCOUTED; i++) {
        uint32_t mate = pairing->mates[stubs[i]];
        __builtin_prefetch(layout->stubs + mate);
        __builtin_prefetch(pairing->mates + mate);
        __builtin_prefetch(pairing->neighbours + mate);
        nodes[2 * i] = layout->stubs[stubs[i]].node;
        nodes[2 * i + 1] = pairing->neighbours[stubs[i]];
    }
    for (size_t i = 0; i < NN_COUNT(nodes); i++)
        __builtin_prefetch(pairing->neighbours + nn_tails_of(layout, nodes[i]).first);
}

/* A copy of the stream foretells the draws, but for the rare proposal that takes a third. */
void nn_scout(const nn_pairing *pairing, const nullnet_random *random) {
    const nn_stub_layout *layout = pairing->layout;
    if (layout->count < NN_FEWEST_STUBS_TO_SCOUT || layout->rules.vertex_labelled)
        return;
    nullnet_random ahead = *random;
    uint32_t stubs[2 * NN_SCOUTED], *partners = stubs + NN_SCOUTED;
    for (size_t i = 0; i < NN_SCOUTED; i++) {
        stubs[i] = nullnet_random_below(&ahead, layout->count);
        partners[i] = nullnet_random_below(&ahead, UINT32_MAX);
        __builtin_prefetch(layout->stubs + stubs[i]);
        __builtin_prefetch(pairing->mates + stubs[i]);
        __builtin_prefetch(pairing->neighbours + stubs[i]);
    }
    for (size_t i = 0; i < NN_SCOUTED; i++) {
        nn_stub drawn = layout->stubs[stubs[i]];
        partners[i] =
            layout->pools[drawn.pool_start + ((uint64_t)partners[i] * drawn.pool_size >> 32)];
    }
    fetch_lists(pairing, stubs);
}

/* Switching favours a multigraph by the number of pairings that give it. This makes the move, and
 * returns the factor by which that number falls (Fosdick et al. 2018). */
static double make_and_weigh(nn_pairing *pairing, const nn_move *move) {
    double factor = 1;
    for (uint32_t i = 0; i < move->size; i++) {
        factor /= count_links(pairing, move->stubs[i], move->old_mates[i], false);
        nn_part(pairing, move->stubs[i], move->old_mates[i]);
    }
    for (uint32_t i = 0; i < move->size; i++) {
        nn_join(pairing, move->stubs[i], move->new_mates[i]);
        factor *= count_links(pairing, move->stubs[i], move->new_mates[i], false);
    }
    return factor;
}

static uint64_t advance(const nn_chain *, void *state, uint64_t attempts, nullnet_random *random) {
    nn_pairing *pairing = state;
    uint64_t accepted = 0;
    for (uint64_t attempt = 0; attempt < attempts; attempt++) {
        nn_move move;
        if (attempt % NN_SCOUTED == 0)
            nn_scout(pairing, random);
        if (!nn_propose(pairing, random, &move))
            continue;
        bool made = !pairing->layout->rules.vertex_labelled ||
                    nullnet_random_unit(random) < make_and_weigh(pairing, &move);
        nn_set_mates(pairing, &move, made ? move.new_mates : move.old_mates);
        accepted += made;
    }
    return accepted;
}

const nn_moves nn_stub_switch_moves = {.state_size = sizeof(nn_pairing),
                                       .load = nn_pairing_load,
                                       .advance = advance,
                                       .edges = nn_pairing_edges,
                                       .release = nn_pairing_release};
