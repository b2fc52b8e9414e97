/* Arrays that are freed together, for a long computation with many of them. Starts as all zeros. */
#ifndef NN_BASE_ARENA_H
#define NN_BASE_ARENA_H

#include "base/memory.h"

typedef struct nn_arena {
    void **blocks;
    size_t count, capacity;
    bool failed; /* some array was NULL */
} nn_arena;

/* All zeros; NULL if memory ran out. */
void *nn_arena_take(nn_arena *arena, size_t count, size_t size);
#define NN_TAKE(arena, count, type) ((type *)nn_arena_take(arena, count, sizeof(type)))

/* NULL if there is nothing to copy, or memory ran out. */
void *nn_arena_copy(nn_arena *arena, const void *items, size_t count, size_t size);
char *nn_arena_copy_text(nn_arena *arena, const char *text);

void nn_arena_free(nn_arena *arena);

#endif
