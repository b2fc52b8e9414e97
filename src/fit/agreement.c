/* How well two sets of labels agree: mutual information over the mean of the two entropies, and the
 * adjusted Rand index (Hubert and Arabie 1985). */
#include <math.h>

#include "base/sort.h"
#include "fit/fitters.h"

typedef struct classes {
    double nodes, entropy, pairs; /* the last are those within a class */
} classes;

/* Of the classes that the bits of `mask` make, with the first label in the high half. */
static classes classes_of(const uint32_t *first, const uint32_t *second, uint32_t nodes,
                          uint64_t mask, nn_sortable *order) {
    size_t count = 0;
    for (uint32_t node = 0; node < nodes; node++) {
        order->keys[count] = ((uint64_t)first[node] << 32 | second[node]) & mask;
        count += first[node] != NULLNET_NO_LABEL && second[node] != NULLNET_NO_LABEL;
    }
    nn_sort(order, count, 0);
    classes found = {.nodes = (double)count};
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (end < count && order->keys[end] == order->keys[start])
            end++;
        double size = (double)(end - start);
        found.entropy -= size / found.nodes * log(size / found.nodes);
        found.pairs += size * (size - 1) / 2;
    }
    return found;
}

bool nn_compare_labels(const uint32_t *first, const uint32_t *second, uint32_t nodes, double *nmi,
                       double *ari) {
    nn_sortable order;
    bool allocated = nn_sortable_create(&order, nodes, false);
    if (allocated) {
        classes a = classes_of(first, second, nodes, ~(uint64_t)UINT32_MAX, &order),
                b = classes_of(first, second, nodes, UINT32_MAX, &order),
                both = classes_of(first, second, nodes, UINT64_MAX, &order);
        double by_chance = a.pairs * b.pairs / fmax(a.nodes * (a.nodes - 1) / 2, 1),
               most = (a.pairs + b.pairs) / 2;
        double entropies = a.entropy + b.entropy;
        *nmi = a.nodes == 0 ? NAN : entropies > 0 ? fmax(2 - 2 * both.entropy / entropies, 0) : 1;
        *ari = a.nodes == 0       ? NAN
               : most > by_chance ? (both.pairs - by_chance) / (most - by_chance)
                                  : 1;
    }
    nn_sortable_free(&order);
    return allocated;
}
