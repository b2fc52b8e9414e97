/* The general case of each operation. Kernels handle the common case and fall back on these. */
#include "graph/edge_set.h"

#include <assert.h>
#include <string.h>

#include "base/memory.h"

/* At two edges a bucket, about one probe in 200 meets a full bucket. */
constexpr int MOST_EDGES_PER_BUCKET = 2;
constexpr int FEWEST_LABEL_BITS = 8;

bool nn_edge_set_create(nn_edge_set *set, const nullnet_edge_list *graph, size_t capacity) {
    *set = (nn_edge_set){.label_bits = FEWEST_LABEL_BITS,
                         .undirected = graph->kind == NULLNET_DIRECTED ? 0 : UINT32_MAX,
                         .turnable = graph->kind == NULLNET_UNDIRECTED};
    while (((size_t)1 << set->label_bits) < NN_MAX(graph->nodes, capacity / MOST_EDGES_PER_BUCKET))
        set->label_bits++;
    set->table = nn_allocate((size_t)NN_BUCKET_SIZE << set->label_bits, sizeof *set->table);
    set->edges = nn_allocate(capacity, sizeof *set->edges);
    /* Room for the worst case. Pages that are never used cost no memory. */
    set->spill = malloc((capacity + 1) * sizeof *set->spill);
    if (!set->table || !set->edges || !set->spill)
        return false;
    nn_edge_set_clear(set);
    return true;
}

void nn_edge_set_clear(nn_edge_set *set) {
    memset(set->table, 0, (NN_BUCKET_SIZE * sizeof *set->table) << set->label_bits);
    /* Only loops fall in bucket 0. Marked as spilled, it sends them off the kernels' fast paths. */
    set->table[NN_SPILL_SLOT] = UINT32_MAX;
    set->count = 0;
    set->spill_used = 0;
    set->spill_free = 0;
}

void nn_edge_set_free(nn_edge_set *set) {
    free(set->table);
    free(set->edges);
    free(set->spill);
    *set = (nn_edge_set){};
}

bool nn_edge_set_has(const nn_edge_set *set, uint32_t a, uint32_t b) {
    if (a == b)
        return true;
    const uint32_t *bucket = set->table + (a ^ b);
    uint32_t tag = nn_tag_of(a, b, set->undirected);
    bool found = false;
    for (unsigned slot = 0; slot < NN_SPILL_SLOT; slot++)
        found |= bucket[slot] == tag;
    for (uint32_t entry = bucket[NN_SPILL_SLOT]; entry; entry = set->spill[entry].next)
        found |= set->spill[entry].tag == tag;
    return found;
}

void nn_edge_set_put(nn_edge_set *set, size_t index, uint32_t a, uint32_t b) {
    assert(a != b);
    uint32_t *bucket = set->table + (a ^ b);
    uint32_t slot = 0;
    while (slot < NN_SPILL_SLOT && bucket[slot])
        slot++;
    if (slot < NN_SPILL_SLOT) {
        bucket[slot] = nn_tag_of(a, b, set->undirected);
    } else {
        uint32_t entry = set->spill_free;
        if (entry)
            set->spill_free = set->spill[entry].next;
        else
            entry = ++set->spill_used;
        set->spill[entry] =
            (nn_spilled_edge){nn_tag_of(a, b, set->undirected), bucket[NN_SPILL_SLOT]};
        bucket[NN_SPILL_SLOT] = entry;
    }
    set->edges[index] = (nullnet_edge){a | slot, b};
}

void nn_edge_set_remove(nn_edge_set *set, size_t index) {
    uint32_t a = set->edges[index].from, b = set->edges[index].to;
    uint32_t *link = &set->table[a ^ b];
    if ((a & NN_SLOT_MASK) != NN_SPILL_SLOT) {
        *link = 0;
        return;
    }
    uint32_t tag = nn_tag_of(nn_without_slot(a), b, set->undirected);
    while (set->spill[*link].tag != tag)
        link = &set->spill[*link].next;
    uint32_t entry = *link;
    *link = set->spill[entry].next;
    set->spill[entry].next = set->spill_free;
    set->spill_free = entry;
}
