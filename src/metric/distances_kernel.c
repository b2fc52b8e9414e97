/* Breadth-first search from 512 sources at once, a bit each (Then et al. 2014). A node's row holds
 * the sources that have reached it, and a level ORs the neighbours' rows into it; the growth of its
 * popcount is the number of pairs at that distance. While few nodes are changing they push their
 * rows outward. Otherwise every node that some source has yet to reach pulls.
 *
 * Levels read one set of rows and write the other. A node that is skipped leaves an old row behind,
 * which is harmless: its neighbours have already taken in all that it holds. */
#include <string.h>

#include "metric/search.h"

#if defined(__AVX512F__)
#define VECTOR_BYTES 64
#elif defined(__AVX2__)
#define VECTOR_BYTES 32
#else
#define VECTOR_BYTES 16
#endif

enum {
    ROW_WORDS = NN_BATCH_SOURCES / 64,
    ROW_VECTORS = NN_BATCH_SOURCES / 8 / VECTOR_BYTES,
    PUSH_COST = 4 /* of an edge, relative to pulling along it */
};

typedef uint64_t vector __attribute__((vector_size(VECTOR_BYTES)));

typedef union row {
    vector vectors[ROW_VECTORS];
    uint64_t words[ROW_WORDS];
} row;

typedef struct search_state {
    nullnet_adjacency out, in;
    nn_pair_sums *sums;
    uint32_t source_count;
    row *current, *next;
    uint32_t *reached;    /* how many sources have reached each node */
    uint32_t *touched_at; /* the last level at which a push touched each node */
    uint32_t *touched, *changed, *open;
    size_t touched_count, changed_count, open_count;
    size_t open_degrees; /* of the nodes that some source has yet to reach */
} search_state;

NN_INLINE void merge(row *into, const row *from) {
    for (int i = 0; i < ROW_VECTORS; i++)
        into->vectors[i] |= from->vectors[i];
}

NN_INLINE uint32_t degree_of(nullnet_adjacency lists, uint32_t node) {
    return lists.starts[node + 1] - lists.starts[node];
}

static void push(search_state *shared, uint32_t level) {
    search_state state = *shared;
    size_t touched = 0;
    for (size_t k = 0; k < state.changed_count; k++) {
        uint32_t node = state.changed[k];
        row bits = state.current[node];
        for (uint32_t i = state.out.starts[node], end = state.out.starts[node + 1]; i < end; i++) {
            uint32_t neighbour = state.out.neighbours[i];
            merge(&state.next[neighbour], &bits);
            state.touched[touched] = neighbour;
            touched += state.touched_at[neighbour] != level;
            state.touched_at[neighbour] = level;
        }
    }
    for (size_t k = 0; k < touched; k++)
        merge(&state.next[state.touched[k]], &state.current[state.touched[k]]);
    shared->touched_count = touched;
}

static void pull(search_state *shared) {
    search_state state = *shared;
    size_t open = 0;
    for (size_t k = 0; k < state.open_count; k++) {
        uint32_t node = state.open[k];
        state.open[open] = node;
        open += state.reached[node] < state.source_count;
    }
    for (size_t k = 0; k < open; k++) {
        uint32_t node = state.open[k];
        row bits = state.current[node];
        merge(&bits, &state.next[node]);
        const uint32_t *end = state.in.neighbours + state.in.starts[node + 1];
#pragma GCC unroll 2
        for (const uint32_t *at = state.in.neighbours + state.in.starts[node]; at < end; at++)
            merge(&bits, &state.current[*at]);
        for (int i = 0; i < ROW_VECTORS; i++)
            state.next[node].vectors[i] = bits.vectors[i];
    }
    shared->open_count = open;
}

/* Lists the nodes whose rows grew, and returns by how much in all. */
static uint64_t tally(search_state *shared, const uint32_t *nodes, size_t count, uint32_t level,
                      size_t *changed_degrees) {
    search_state state = *shared;
    uint64_t new_pairs = 0;
    size_t changed = 0, degrees = 0;
    for (size_t k = 0; k < count; k++) {
        uint32_t node = nodes[k], reached = 0;
        for (int word = 0; word < ROW_WORDS; word++)
            reached += (uint32_t)__builtin_popcountll(state.next[node].words[word]);
        uint32_t growth = reached - state.reached[node];
        size_t grew = -(size_t)(growth > 0);
        if (NN_UNLIKELY(state.sums) && level > 0 && growth > 0) {
            state.sums[node].joined += growth;
            state.sums[node].distance += (double)growth * level;
            state.sums[node].closeness += (double)growth / level;
        }
        state.reached[node] = reached;
        new_pairs += growth;
        state.changed[changed] = node;
        changed += growth > 0;
        degrees += degree_of(state.out, node) & grew;
        state.open_degrees -=
            degree_of(state.in, node) & grew & -(size_t)(reached == state.source_count);
    }
    shared->changed_count = changed;
    shared->open_degrees = state.open_degrees;
    *changed_degrees = degrees;
    return new_pairs;
}

static search_state start_search(const nn_search *search) {
    size_t stride = (size_t)search->nodes + 1, size = search->end - search->first;
    const uint32_t *starts = search->predecessors.starts;
    search_state state = {.out = search->successors,
                          .in = search->predecessors,
                          .sums = search->sums,
                          .source_count = search->source_count,
                          .current = search->rows,
                          .next = (row *)search->rows + stride,
                          .reached = search->lists,
                          .touched_at = search->lists + stride,
                          .touched = search->lists + 2 * stride,
                          .changed = search->lists + 3 * stride,
                          .open = search->lists + 4 * stride,
                          .open_count = size,
                          .open_degrees = starts[search->end] - starts[search->first]};
    memset(state.current + search->first, 0, size * sizeof(row));
    memset(state.next + search->first, 0, size * sizeof(row));
    memset(state.reached + search->first, 0, size * sizeof *state.reached);
    memset(state.touched_at + search->first, 0, size * sizeof *state.touched_at);
    for (uint32_t i = 0; i < size; i++)
        state.open[i] = search->first + i;
    for (uint32_t i = 0; i < search->source_count; i++)
        state.next[search->sources[i]].words[i / 64] = (uint64_t)1 << i % 64;
    return state;
}

void NN_KERNEL(nn_search_batch)(const nn_search *search, uint64_t *pairs) {
    search_state state = start_search(search);
    size_t changed_degrees;
    tally(&state, search->sources, search->source_count, 0, &changed_degrees);
    for (uint32_t level = 1; state.open_degrees > 0 && changed_degrees > 0; level++) {
        row *written = state.next;
        state.next = state.current;
        state.current = written;
        if (PUSH_COST * changed_degrees < state.open_degrees) {
            push(&state, level);
            pairs[level] +=
                tally(&state, state.touched, state.touched_count, level, &changed_degrees);
        } else {
            pull(&state);
            pairs[level] += tally(&state, state.open, state.open_count, level, &changed_degrees);
        }
    }
}
