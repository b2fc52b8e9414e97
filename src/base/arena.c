#include "base/arena.h"

void *nn_arena_take(nn_arena *arena, size_t count, size_t size) {
    void *block = NN_GROW(arena->blocks, arena->capacity, arena->count + 1)
                      ? nn_allocate_zeroed(count, size)
                      : NULL;
    if (block)
        arena->blocks[arena->count++] = block;
    arena->failed |= !block;
    return block;
}

void nn_arena_free(nn_arena *arena) {
    while (arena->count > 0)
        free(arena->blocks[--arena->count]);
    free((void *)arena->blocks);
    *arena = (nn_arena){0};
}
