/* Sorting by a comparison that needs more than the two items. */
#ifndef NN_PLATFORM_ORDER_H
#define NN_PLATFORM_ORDER_H

#include <stddef.h>
#include <stdint.h>

/* As for qsort; `a` and `b` point to indices. */
typedef int nn_index_order(const void *a, const void *b, void *context);

/* Indices that compare equal end in ascending order, and so alike on every system. */
void nn_sort_indices(uint32_t *indices, size_t count, nn_index_order *compare, const void *context);

#endif
