/* A numbered list of strings in one block of memory. Starts as all zeros. */
#ifndef NN_GRAPH_STRINGS_H
#define NN_GRAPH_STRINGS_H

#include <assert.h>
#include <stddef.h>

typedef struct nn_strings {
    char *bytes;
    size_t *starts;
    size_t count, used;
    size_t byte_capacity, start_capacity;
} nn_strings;

/* Copies `length` bytes, which hold no NUL. False if memory ran out. */
bool nn_strings_add(nn_strings *strings, const char *text, size_t length);
/* Adds a short prefix followed by the number. */
bool nn_strings_add_number(nn_strings *strings, const char *prefix, size_t number);
void nn_strings_free(nn_strings *strings);

/* NUL-terminated, and valid until the next addition. */
static inline const char *nn_strings_get(const nn_strings *strings, size_t index) {
    assert(index < strings->count);
    return strings->bytes + strings->starts[index];
}

static inline size_t nn_strings_length(const nn_strings *strings, size_t index) {
    size_t end = index + 1 < strings->count ? strings->starts[index + 1] : strings->used;
    return end - strings->starts[index] - 1;
}

#endif
