/* A binary heap with the smallest key on top. The caller provides room for its entries. */
#ifndef NN_BASE_HEAP_H
#define NN_BASE_HEAP_H

#include <assert.h>
#include <stddef.h>
#include <stdint.h>

typedef struct nn_heap_entry {
    uint64_t key;
    uint32_t item;
} nn_heap_entry;

typedef struct nn_heap {
    nn_heap_entry *entries;
    size_t count;
} nn_heap;

static inline void nn_heap_rise(nn_heap *heap, size_t place, nn_heap_entry entry) {
    for (; place > 0 && entry.key < heap->entries[(place - 1) / 2].key; place = (place - 1) / 2)
        heap->entries[place] = heap->entries[(place - 1) / 2];
    heap->entries[place] = entry;
}

static inline void nn_heap_push(nn_heap *heap, nn_heap_entry entry) {
    nn_heap_rise(heap, heap->count++, entry);
}

/* The hole sinks to a leaf without a branch, and the last entry rises from there. */
static inline nn_heap_entry nn_heap_pop(nn_heap *heap) {
    assert(heap->count > 0);
    nn_heap_entry *entries = heap->entries, top = entries[0];
    size_t last = --heap->count, place = 0;
    for (size_t child = 1; child < last; place = child, child = 2 * child + 1) {
        child += entries[child + 1].key < entries[child].key && child + 1 < last;
        entries[place] = entries[child];
    }
    nn_heap_rise(heap, place, entries[last]);
    return top;
}

#endif
