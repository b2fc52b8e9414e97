/* Breadth-first search from 512 sources at once, a bit each (Then et al. 2014). A node's row holds
 * the sources that have reached it, and a level ORs the neighbours' rows into it; its new bits are
 * the pairs at that distance. While few nodes are changing they push their rows outward. Otherwise
 * every node that some source has yet to reach pulls.
 *
 * A source and a node each stand for a tree, so a pair of them is the product of two shapes. New
 * bits are summed by lane, where the sources are alike, over each stretch of nodes that are alike.
 */
#include <string.h>

#include "metric/bit_rows.h"

constexpr int PUSH_COST = 6; /* of an edge, relative to pulling along it */
constexpr int STRETCH = 16;

typedef nn_wide_row row;

/* `current` is up to date for every node. `next` holds no more, and as much for one that is no
 * longer open. */
typedef struct search_state {
    const nn_search *search;
    row all; /* of a full row */
    row *current, *next;
    uint32_t *touched_at; /* the last level at which a push touched each node */
    uint32_t *touched, *changed, *open, *fates;
    size_t changed_count, changed_degrees, open_count;
    size_t open_degrees; /* of the nodes that some source has yet to reach */
    uint32_t level;
} search_state;

NN_INLINE void merge(row *into, const row *from) {
    NN_FOR_EACH_VECTOR(i)
        into->vectors[i] |= from->vectors[i];
}

NN_INLINE void copy(row *into, const row *from) {
    NN_FOR_EACH_VECTOR(i)
        into->vectors[i] = from->vectors[i];
}

NN_INLINE bool differ(const row *first, const row *second) {
    nn_lanes difference = {};
    NN_FOR_EACH_VECTOR(i)
        difference |= first->vectors[i] ^ second->vectors[i];
    return nn_has_bits(difference);
}

NN_INLINE uint32_t degree_of(nullnet_adjacency lists, uint32_t node) {
    return lists.starts[node + 1] - lists.starts[node];
}

/* New bits of a stretch of nodes with one shape. */
typedef struct tally {
    row counts;
    nn_tree_shape shape;
} tally;

NN_INLINE void close_tally(const search_state *state, tally *tally) {
    uint32_t counts[NN_BATCH_LANES];
    NN_FOR_EACH_VECTOR(i) {
        nn_lanes own = tally->counts.vectors[i];
        memcpy(counts + (size_t)i * NN_VECTOR_LANES, &own, sizeof own);
        tally->counts.vectors[i] = (nn_lanes){};
    }
    uint64_t *restrict sums = state->search->levels + (size_t)state->level * NN_BATCH_LANES;
    for (uint32_t depth = 0; depth < tally->shape.length; depth++, sums += NN_BATCH_LANES) {
        uint32_t nodes = state->search->counts[tally->shape.first + depth];
        for (int lane = 0; lane < NN_BATCH_LANES; lane++)
            sums[lane] += (uint64_t)counts[lane] * nodes;
    }
}

NN_INLINE void add_to_sums(nn_pair_sums *sums, nn_lanes counts, uint32_t level) {
    uint32_t growth = 0;
    for (int lane = 0; lane < NN_VECTOR_LANES; lane++)
        growth += counts[lane];
    sums->joined += growth;
    sums->distance += (double)growth * level;
    sums->closeness += (double)growth / level;
}

/* Returns whether the row grew. */
NN_INLINE bool count_new(const search_state *state, tally *tally, nn_tree_shape shape,
                         nn_pair_sums *sums, const row *before, const row *after) {
    if (NN_UNLIKELY(shape.first != tally->shape.first)) {
        close_tally(state, tally);
        tally->shape = shape;
    }
    nn_lanes all = {};
    NN_FOR_EACH_VECTOR(i) {
        nn_lanes counts = nn_count_bits(after->vectors[i] ^ before->vectors[i]);
        tally->counts.vectors[i] += counts;
        all += counts;
    }
    if (sums)
        add_to_sums(sums, all, state->level);
    return nn_has_bits(all);
}

static size_t push_rows(const search_state *state) {
    const nullnet_adjacency out = state->search->successors;
    uint32_t *restrict touched = state->touched, *restrict touched_at = state->touched_at;
    const uint32_t level = state->level, *changed = state->changed;
    row *current = state->current, *next = state->next;
    size_t count = 0;
    for (size_t k = 0, changed_count = state->changed_count; k < changed_count; k++) {
        row bits;
        copy(&bits, &current[changed[k]]);
        for (uint32_t i = out.starts[changed[k]], end = out.starts[changed[k] + 1]; i < end; i++) {
            uint32_t neighbour = out.neighbours[i];
            merge(&next[neighbour], &bits);
            touched[count] = neighbour;
            count += touched_at[neighbour] != level;
            touched_at[neighbour] = level;
        }
    }
    return count;
}

/* What became of each node of a list is noted in its place, and the lists are made afterwards. A
 * store whose address waited on a row would hold up every later load, on machines that do not
 * speculate past one. */
constexpr int GREW = 1;
constexpr int IS_OPEN = 2;

NN_INLINE uint32_t fate_of(bool grew, const row *bits, const row *all) {
    return (uint32_t)grew * GREW | (uint32_t)differ(bits, all) * IS_OPEN;
}

static void list_changed(search_state *state, const uint32_t *nodes, size_t count) {
    const uint32_t *fates = state->fates;
    uint32_t *restrict changed = state->changed;
    size_t listed = 0;
    for (size_t k = 0; k < count; k++) {
        changed[listed] = nodes[k];
        listed += fates[k] & GREW;
    }
    state->changed_count = listed;
}

NN_INLINE void push(search_state *state, nn_pair_sums *sums) {
    const nn_search search = *state->search;
    size_t touched = push_rows(state), changed_degrees = 0, filled_degrees = 0;
    row *current = state->current, *next = state->next, all, bits;
    uint32_t *restrict fates = state->fates;
    const uint32_t *nodes = state->touched;
    tally tally = {.shape = search.shapes[search.first]};
    copy(&all, &state->all);
    for (size_t k = 0; k < touched; k++) {
        uint32_t node = nodes[k];
        copy(&bits, &next[node]);
        merge(&bits, &current[node]);
        bool grew = count_new(state, &tally, search.shapes[node], sums ? sums + node : nullptr,
                              &current[node], &bits);
        copy(&current[node], &bits);
        copy(&next[node], &bits);
        fates[k] = fate_of(grew, &bits, &all);
        changed_degrees += degree_of(search.successors, node) & -(size_t)grew;
        filled_degrees += degree_of(search.predecessors, node) & -(size_t)(fates[k] == GREW);
    }
    close_tally(state, &tally);
    list_changed(state, nodes, touched);
    state->changed_degrees = changed_degrees;
    state->open_degrees -= filled_degrees;
}

NN_INLINE bool will_push(const search_state *state) {
    return PUSH_COST * state->changed_degrees < state->open_degrees;
}

/* Drops the nodes whose rows are full, once both sets of rows say so. */
static void drop_full(search_state *state) {
    uint32_t *restrict nodes = state->open, *restrict full = state->touched;
    const uint32_t *fates = state->fates;
    size_t open = 0, count = state->open_count;
    for (size_t k = 0; k < count; k++) {
        nodes[open] = full[k - open] = nodes[k];
        open += fates[k] / IS_OPEN;
    }
    for (size_t k = 0; k < count - open; k++)
        copy(&state->next[full[k]], &state->all);
    state->open_count = open;
}

/* A long list often fills the row well before its end. */
NN_INLINE void gather(row *bits, const row *all, const row *rows, const uint32_t *at,
                      const uint32_t *end) {
    while (NN_UNLIKELY(end - at > STRETCH)) {
        for (int i = 0; i < STRETCH; i++)
            merge(bits, &rows[*at++]);
        if (!differ(bits, all))
            return;
    }
    for (; end - at > 1; at += 2) {
        merge(bits, &rows[at[0]]);
        merge(bits, &rows[at[1]]);
    }
    if (at < end)
        merge(bits, &rows[*at]);
}

NN_INLINE void pull(search_state *state, nn_pair_sums *sums) {
    const nn_search search = *state->search;
    const nullnet_adjacency in = search.predecessors;
    row *current = state->current, *next = state->next, all, bits;
    const uint32_t *nodes = state->open;
    uint32_t *restrict fates = state->fates;
    size_t open_degrees = 0, changed_degrees = 0, count = state->open_count;
    tally tally = {.shape = search.shapes[search.first]};
    copy(&all, &state->all);
    for (size_t k = 0; k < count; k++) {
        uint32_t node = nodes[k], start = in.starts[node], end = in.starts[node + 1];
        copy(&bits, &current[node]);
        gather(&bits, &all, current, in.neighbours + start, in.neighbours + end);
        bool grew = count_new(state, &tally, search.shapes[node], sums ? sums + node : nullptr,
                              &current[node], &bits);
        copy(&next[node], &bits);
        fates[k] = fate_of(grew, &bits, &all);
        open_degrees += (end - start) & -(size_t)(fates[k] / IS_OPEN);
        changed_degrees += degree_of(search.successors, node) & -(size_t)grew;
    }
    close_tally(state, &tally);
    bool some_filled = open_degrees < state->open_degrees;
    state->current = next;
    state->next = current;
    state->open_degrees = open_degrees;
    state->changed_degrees = changed_degrees;
    if (will_push(state))
        list_changed(state, nodes, count);
    if (some_filled && open_degrees > 0)
        drop_full(state);
}

static void start_search(search_state *state, const nn_search *search) {
    size_t stride = (size_t)search->nodes + 1, size = search->end - search->first;
    const uint32_t *starts = search->predecessors.starts;
    *state = (search_state){.search = search,
                            .current = search->rows,
                            .next = (row *)search->rows + stride,
                            .touched_at = search->lists,
                            .touched = search->lists + stride,
                            .changed = search->lists + 2 * stride,
                            .open = search->lists + 3 * stride,
                            .fates = search->lists + 4 * stride,
                            .open_count = size,
                            .open_degrees = starts[search->end] - starts[search->first]};
    memset(state->current + search->first, 0, size * sizeof(row));
    memset(state->next + search->first, 0, size * sizeof(row));
    memset(state->touched_at + search->first, 0, size * sizeof *state->touched_at);
    memset(search->levels, 0, ((size_t)search->tallest + 1) * NN_BATCH_LANES * sizeof(uint64_t));
    for (uint32_t i = 0; i < size; i++)
        state->open[i] = search->first + i;
    for (size_t lane = 0; lane < search->lane_count; lane++) {
        for (uint32_t bit = 0; bit < search->lanes[lane].count; bit++) {
            uint32_t node = search->sources[search->lanes[lane].first + bit];
            row *own = &state->current[node];
            if (!differ(own, &state->next[node])) {
                state->changed[state->changed_count++] = node;
                state->changed_degrees += degree_of(search->successors, node);
            }
            own->vectors[lane / NN_VECTOR_LANES][lane % NN_VECTOR_LANES] |= 1U << bit;
            merge(&state->all, own);
        }
    }
}

/* Multiplies each lane's sums by its own shape. */
static size_t add_pairs(const nn_search *search, size_t distances, uint64_t *pairs) {
    size_t end = 0;
    for (size_t index = 0; index < search->lane_count; index++) {
        nn_lane lane = search->lanes[index];
        for (size_t distance = 1; distance < distances; distance++) {
            uint64_t sum = search->levels[distance * NN_BATCH_LANES + index] * lane.weight,
                     *own = pairs + distance + lane.delay;
            for (uint32_t depth = 0; sum > 0 && depth < lane.shape.length; depth++)
                own[depth] += sum * search->counts[lane.shape.first + depth];
            end = sum > 0 ? NN_MAX(end, distance + lane.delay + lane.shape.length) : end;
        }
    }
    return end;
}

size_t NN_KERNEL(nn_search_batch)(const nn_search *search, uint64_t *pairs) {
    size_t swept = search->along ? NN_KERNEL(nn_sweep_batch)(search) : 0;
    if (swept > 0)
        return add_pairs(search, swept, pairs);
    search_state state;
    start_search(&state, search);
    while (state.open_degrees > 0 && state.changed_degrees > 0) {
        memset(search->levels + (size_t)(++state.level + search->tallest) * NN_BATCH_LANES, 0,
               NN_BATCH_LANES * sizeof(uint64_t));
        if (will_push(&state))
            push(&state, search->sums);
        else if (search->sums)
            pull(&state, search->sums);
        else
            pull(&state, nullptr); /* compiled apart, as it is nearly all of the time */
    }
    return add_pairs(search, (size_t)state.level + search->tallest, pairs);
}
