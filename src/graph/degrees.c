#include "graph/degrees.h"

#include <string.h>

#include "base/heap.h"
#include "base/memory.h"
#include "graph/graph.h"

void nn_order_by_degree(const uint32_t *degrees, uint32_t nodes, uint32_t *order,
                        uint32_t *class_ends) {
    memset(class_ends, 0, ((size_t)nodes + 1) * sizeof *class_ends);
    for (uint32_t node = 0; node < nodes; node++)
        class_ends[NN_MIN(degrees[node], nodes)]++;
    uint32_t placed = 0;
    for (uint32_t degree = nodes + 1; degree-- > 0;) {
        uint32_t size = class_ends[degree];
        class_ends[degree] = placed;
        placed += size;
    }
    for (uint32_t node = 0; node < nodes; node++)
        order[class_ends[NN_MIN(degrees[node], nodes)]++] = node;
}

nullnet_degrees *nn_degrees_create(nullnet_kind kind, uint32_t first_count, uint32_t second_count) {
    nullnet_degrees *degrees =
        calloc(1, sizeof *degrees + ((size_t)first_count + second_count) * sizeof(uint32_t));
    if (degrees) {
        const uint32_t *numbers = nn_numbers_of(degrees);
        *degrees = (nullnet_degrees){.kind = kind,
                                     .first_count = first_count,
                                     .second_count = second_count,
                                     .first = numbers,
                                     .second = numbers + first_count};
    }
    return degrees;
}

nullnet_degrees *nn_degrees_of(const nullnet_edge_list *graph) {
    uint32_t tails = nn_possible_tails(graph),
             shift = graph->kind == NULLNET_DIRECTED ? graph->nodes : 0;
    nullnet_degrees *degrees = nn_degrees_create(graph->kind, tails, graph->nodes + shift - tails);
    for (size_t i = 0; degrees && i < graph->count; i++) {
        uint32_t *numbers = nn_numbers_of(degrees);
        numbers[graph->edges[i].from]++;
        numbers[graph->edges[i].to + shift]++;
    }
    return degrees;
}

static bool realise_undirected(const uint32_t *degrees, uint32_t nodes, nullnet_edge *edges) {
    uint32_t *left = nn_allocate(3 * (size_t)nodes + 1, sizeof *left);
    if (!left)
        return false;
    uint32_t *order = left + nodes, *class_ends = order + nodes;
    memcpy(left, degrees, nodes * sizeof *left);
    nn_order_by_degree(degrees, nodes, order, class_ends);
    for (uint32_t first = 0; first < nodes; first++) {
        uint32_t hub = order[first];
        /* Moving each partner to the end of its class keeps the order sorted. Going backwards, no
         * move disturbs a partner that is still to come. */
        for (uint32_t place = first + left[hub]; place > first; place--) {
            uint32_t partner = order[place];
            uint32_t last = --class_ends[left[partner]--];
            order[place] = order[last];
            order[last] = partner;
            *edges++ = (nullnet_edge){hub, partner};
        }
    }
    free(left);
    return true;
}

/* The head with the most stubs left comes first, and among those, the one with the most still to
 * send. */
static nn_heap_entry head_entry(uint32_t head, uint32_t left, uint32_t to_send) {
    return (nn_heap_entry){~((uint64_t)left << 32 | to_send), head};
}

static void join_highest_heads(const nullnet_degrees *degrees, nn_heap heap, nn_heap_entry *taken,
                               nullnet_edge *edges) {
    bool directed = degrees->kind == NULLNET_DIRECTED;
    for (uint32_t head = 0; head < degrees->second_count; head++)
        nn_heap_push(&heap,
                     head_entry(head, degrees->second[head], directed ? degrees->first[head] : 0));
    for (uint32_t tail = 0; tail < degrees->first_count; tail++) {
        size_t count = 0;
        for (uint32_t wanted = degrees->first[tail]; wanted > 0;) {
            nn_heap_entry top = nn_heap_pop(&heap);
            uint32_t left = (uint32_t)(~top.key >> 32), to_send = (uint32_t)~top.key;
            if (to_send > 0 && top.item < tail) { /* it has sent its arcs since */
                nn_heap_push(&heap, head_entry(top.item, left, 0));
                continue;
            }
            bool joins = !directed || top.item != tail;
            if (joins)
                *edges++ = (nullnet_edge){tail, top.item + (directed ? 0 : degrees->first_count)};
            wanted -= joins;
            taken[count++] = head_entry(top.item, left - joins, to_send);
        }
        while (count > 0)
            nn_heap_push(&heap, taken[--count]);
    }
}

bool nn_havel_hakimi(const nullnet_degrees *degrees, nullnet_edge *edges) {
    if (degrees->kind == NULLNET_UNDIRECTED)
        return realise_undirected(degrees->first, degrees->first_count, edges);
    nn_heap_entry *entries = nn_allocate(2 * (size_t)degrees->second_count, sizeof *entries);
    if (!entries)
        return false;
    join_highest_heads(degrees, (nn_heap){.entries = entries}, entries + degrees->second_count,
                       edges);
    free(entries);
    return true;
}
