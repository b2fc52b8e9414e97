#include "graph/edge_index.h"

#include <string.h>

#include "base/memory.h"

constexpr int SLOTS_PER_EDGE = 8; /* so that most probes end at once */

static inline uint64_t key_of(const nn_edge_index *index, nullnet_edge ends) {
    uint64_t forward = (uint64_t)ends.from << 32 | ends.to,
             backward = (uint64_t)ends.to << 32 | ends.from;
    return index->directed ? forward : NN_MIN(forward, backward);
}

static inline size_t home_of(const nn_edge_index *index, uint64_t key) {
    return (key ^ key >> 29) * 0x9E3779B97F4A7C15 >> (64 - index->bits);
}

/* The slot that holds the edge, or the empty one where it would go. */
static inline size_t slot_of(const nn_edge_index *index, nullnet_edge ends) {
    uint64_t key = key_of(index, ends);
    if (index->width)
        return (key >> 32) * index->width + (uint32_t)key;
    size_t slot = home_of(index, key), mask = ((size_t)1 << index->bits) - 1;
    while (index->slots[slot] != NN_NO_EDGE &&
           key_of(index, index->edges[index->slots[slot]]) != key)
        slot = (slot + 1) & mask;
    return slot;
}

bool nn_edge_index_load(nn_edge_index *index, const nullnet_edge_list *graph,
                        const nullnet_edge *edges) {
    if (index->bits == 0) {
        do
            index->bits++;
        while (((size_t)1 << index->bits) < SLOTS_PER_EDGE * graph->count);
        index->directed = graph->kind == NULLNET_DIRECTED;
        bool is_dense = (uint64_t)graph->nodes * graph->nodes <= UINT64_C(1) << index->bits;
        index->width = is_dense ? graph->nodes : 0;
        index->edges = nn_allocate(graph->count, sizeof *index->edges);
        index->slots = nn_allocate((size_t)1 << index->bits, sizeof *index->slots);
    }
    if (!index->edges || !index->slots)
        return false;
    memset(index->slots, 0xFF, sizeof *index->slots << index->bits);
    for (uint32_t i = 0; i < graph->count; i++) {
        index->edges[i] = edges[i];
        index->slots[slot_of(index, edges[i])] = i;
    }
    return true;
}

void nn_edge_index_free(nn_edge_index *index) {
    free(index->edges);
    free(index->slots);
}

uint32_t nn_edge_index_find(const nn_edge_index *index, nullnet_edge ends) {
    return index->slots[slot_of(index, ends)];
}

/* Later edges of the same run move back into the gap, unless that is before their home. */
static void remove_edge(nn_edge_index *index, uint32_t number) {
    size_t mask = ((size_t)1 << index->bits) - 1, gap = slot_of(index, index->edges[number]);
    for (size_t slot = (gap + 1) & mask; !index->width && index->slots[slot] != NN_NO_EDGE;
         slot = (slot + 1) & mask) {
        size_t home = home_of(index, key_of(index, index->edges[index->slots[slot]]));
        if (((slot - home) & mask) >= ((slot - gap) & mask)) {
            index->slots[gap] = index->slots[slot];
            gap = slot;
        }
    }
    index->slots[gap] = NN_NO_EDGE;
}

void nn_edge_index_move(nn_edge_index *index, const uint32_t *numbers, const nullnet_edge *ends,
                        size_t count) {
    for (size_t k = 0; k < count; k++)
        remove_edge(index, numbers[k]);
    for (size_t k = 0; k < count; k++) {
        index->edges[numbers[k]] = ends[k];
        index->slots[slot_of(index, ends[k])] = numbers[k];
    }
}
