#include "base/memory.h"

#include <assert.h>
#include <stdckdint.h>
#include <stdint.h>
#include <string.h>

#include "platform/room.h"

static bool product_fits(size_t count, size_t size) {
    size_t bytes;
    return !ckd_mul(&bytes, count, size) && bytes <= SIZE_MAX / 4;
}

static bool has_room(size_t bytes) {
    return (double)bytes < NN_LARGE_BYTES || (double)bytes <= nn_memory_room();
}

void *nn_allocate(size_t count, size_t size) {
    return product_fits(count, size) && has_room(count * size) ? nn_allocate_aligned(count * size)
                                                               : nullptr;
}

void *nn_allocate_zeroed(size_t count, size_t size) {
    void *block = nn_allocate(count, size);
    return block ? memset(block, 0, count * size) : nullptr;
}

bool nn_grow(void *array, size_t *capacity, size_t needed, size_t size) {
    size_t larger = NN_MAX(NN_MAX(needed, 2 * *capacity), 16);
    if (!product_fits(larger, size) || !has_room((larger - *capacity) * size))
        return false;
    void *old;
    memcpy(&old, array, sizeof old);
    void *block = realloc(old, larger * size);
    if (!block)
        return false;
    memcpy(array, &block, sizeof block);
    *capacity = larger;
    return true;
}

void *nn_scratch_reserve(nn_scratch *scratch, size_t count, size_t size) {
    if (!product_fits(count, size))
        return nullptr;
    size_t bytes = count * size;
    if (!scratch->data || bytes > scratch->bytes) {
        free(scratch->data);
        /* The margin absorbs the small changes in size from one sample to the next. */
        scratch->bytes = bytes + bytes / 16;
        scratch->data = nn_allocate(scratch->bytes, 1);
    }
    return scratch->data;
}

void *nn_scratch_zeroed(nn_scratch *scratch, size_t count, size_t size) {
    void *block = nn_scratch_reserve(scratch, count, size);
    return block ? memset(block, 0, count * size) : nullptr;
}

void nn_free_scratches(void *space, size_t bytes) {
    assert(bytes % sizeof(nn_scratch) == 0);
    for (size_t offset = 0; offset < bytes; offset += sizeof(nn_scratch))
        free(((nn_scratch *)((char *)space + offset))->data);
    memset(space, 0, bytes);
}
