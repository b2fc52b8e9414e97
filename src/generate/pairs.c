#include "generate/pairs.h"

#include <string.h>

#include "base/memory.h"
#include "base/sort.h"

/* A double's exponent and first two bits: four groups to an octave. */
static uint64_t weight_class(double weight) {
    return nn_bits_of(weight) >> 50;
}

bool nn_groups_create(nn_groups *groups, const nullnet_planted *nodes, uint32_t count) {
    *groups = (nn_groups){.nodes = nn_allocate(count, sizeof(uint32_t)),
                          .weights = nn_allocate(count, sizeof(double))};
    nn_sortable order;
    bool allocated = nn_sortable_create(&order, count, true) && groups->nodes && groups->weights;
    uint32_t placed = 0;
    for (uint32_t node = 0; allocated && node < count; node++) {
        order.keys[placed] = (uint64_t)nodes[node].group << 14 | weight_class(nodes[node].value);
        order.payloads[placed].index = node;
        placed += nodes[node].value > 0;
    }
    nn_sort(&order, placed, 0);
    size_t capacity = 0;
    allocated = allocated && NN_GROW(groups->groups, capacity, 1);
    for (uint32_t place = 0; allocated && place < placed; place++) {
        const nullnet_planted *node = &nodes[order.payloads[place].index];
        groups->nodes[place] = node->node;
        groups->weights[place] = node->value;
        if (place == 0 || order.keys[place] != order.keys[place - 1]) {
            if (!(allocated = NN_GROW(groups->groups, capacity, groups->count + 1)))
                break;
            groups->groups[groups->count++] =
                (nn_group){.places = {place, place}, .block = node->group};
        }
        nn_group *group = &groups->groups[groups->count - 1];
        group->places.end++;
        group->heaviest = NN_MAX(group->heaviest, node->value);
    }
    nn_sortable_free(&order);
    return allocated;
}

void nn_groups_free(nn_groups *groups) {
    free(groups->nodes);
    free(groups->weights);
    free(groups->groups);
}
