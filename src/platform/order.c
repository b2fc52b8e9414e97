/* Each system has its own qsort_r, so the context goes round by the thread. */
#include "platform/order.h"

#include <stdlib.h>

typedef struct ordering {
    nn_index_order *compare;
    const void *context;
} ordering;

static thread_local ordering current;

static int compare_in_context(const void *a, const void *b) {
    int order = current.compare(a, b, (void *)current.context);
    uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return order ? order : (first > second) - (first < second);
}

void nn_sort_indices(uint32_t *indices, size_t count, nn_index_order *compare,
                     const void *context) {
    ordering outer = current;
    current = (ordering){compare, context};
    qsort(indices, count, sizeof *indices, compare_in_context);
    current = outer;
}
