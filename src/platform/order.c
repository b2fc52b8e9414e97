#include "platform/order.h"

#include <stdlib.h>

void nn_sort_indices(uint32_t *indices, size_t count, nn_index_order *compare,
                     const void *context) {
    qsort_r(indices, count, sizeof *indices, compare, (void *)context);
}
