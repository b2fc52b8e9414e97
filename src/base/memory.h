/* Arrays whose size cannot overflow. Release everything with free(). */
#ifndef NN_BASE_MEMORY_H
#define NN_BASE_MEMORY_H

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "platform/pages.h"

#define NN_COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define NN_MIN(a, b) ((a) < (b) ? (a) : (b))
#define NN_MAX(a, b) ((a) > (b) ? (a) : (b))

/* Uninitialised, on cache lines of its own, and on huge pages if large. NULL only on failure, even
 * for a count of 0. */
void *nn_allocate(size_t count, size_t size);
void *nn_allocate_zeroed(size_t count, size_t size);

/* Makes room for `needed` items in a growing array and keeps its contents. `array` is the address
 * of the array's pointer. On failure the array is untouched. */
bool nn_grow(void *array, size_t *capacity, size_t needed, size_t size);

#define NN_GROW(array, capacity, needed)                                                           \
    (((array) && (needed) <= (capacity)) ||                                                        \
     (nn_grow((void *)&(array), &(capacity), needed, sizeof *(array)) && (array)))

/* Working space that is allocated on first use and then reused. Starts as all zeros. */
typedef struct nn_scratch {
    void *data;
    size_t bytes;
} nn_scratch;

/* Room for `count` items, with undefined contents; NULL on failure. */
void *nn_scratch_reserve(nn_scratch *scratch, size_t count, size_t size);
void *nn_scratch_zeroed(nn_scratch *scratch, size_t count, size_t size);

/* Doubles that are not negative are ordered as their bits are, so these serve as keys. */
static inline uint64_t nn_bits_of(double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

/* Frees every buffer of a struct that holds nothing but scratch buffers. */
#define NN_FREE_SCRATCHES(space) nn_free_scratches(space, sizeof *(space))
void nn_free_scratches(void *space, size_t bytes);

#endif
