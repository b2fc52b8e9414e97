#include "base/arena.h"

#include <string.h>

void *nn_arena_take(nn_arena *arena, size_t count, size_t size) {
    void *block = NN_GROW(arena->blocks, arena->capacity, arena->count + 1)
                      ? nn_allocate_zeroed(count, size)
                      : nullptr;
    if (block)
        arena->blocks[arena->count++] = block;
    arena->failed |= !block;
    return block;
}

void *nn_arena_copy(nn_arena *arena, const void *items, size_t count, size_t size) {
    void *copy = items ? nn_arena_take(arena, count, size) : nullptr;
    return copy ? memcpy(copy, items, count * size) : nullptr;
}

char *nn_arena_copy_text(nn_arena *arena, const char *text) {
    return text ? nn_arena_copy(arena, text, strlen(text) + 1, 1) : nullptr;
}

void nn_arena_free(nn_arena *arena) {
    while (arena->count > 0)
        free(arena->blocks[--arena->count]);
    free((void *)arena->blocks);
    *arena = (nn_arena){};
}
