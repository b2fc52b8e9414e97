/* A stable radix sort of 64-bit keys, each with an optional 64-bit payload. */
#ifndef NN_BASE_SORT_H
#define NN_BASE_SORT_H

#include <stddef.h>
#include <stdint.h>

typedef union nn_payload {
    double weight;
    uint64_t index;
} nn_payload;

/* The sort swaps these arrays with its spares, so read the pointers afresh after it. */
typedef struct nn_sortable {
    uint64_t *keys, *spare_keys;
    nn_payload *payloads, *spare_payloads; /* or NULL */
} nn_sortable;

/* Room for fewer than 2^32 items. False if memory ran out; free it either way. */
bool nn_sortable_create(nn_sortable *items, size_t capacity, bool with_payloads);
void nn_sortable_free(nn_sortable *items);

/* Orders the first `count` items by their keys, ignoring the lowest `ignored_bits`. */
void nn_sort(nn_sortable *items, size_t count, unsigned ignored_bits);

/* In rising order. None is NaN. */
void nn_sort_numbers(double *numbers, size_t count);

#endif
