/* Edge set operations in bulk. Labels are computed a block at a time, which vectorises, and
 * buckets are prefetched well before they are probed. */
#include "base/memory.h"
#include "graph/bucket.h"

constexpr int BLOCK = 512;
constexpr int LOOK_AHEAD = 32;

/* The labels of up to BLOCK edges, padded so that looking ahead stays in bounds. */
typedef struct labelled_block {
    nullnet_edge edges[BLOCK + LOOK_AHEAD];
    size_t count;
} labelled_block;

NN_INLINE void prefetch_bucket(const nn_edge_set *set, nullnet_edge labels) {
    __builtin_prefetch(set->table + (labels.from ^ labels.to));
}

static void label_block(const nn_edge_set *set, const nullnet_edge *edges, size_t remaining,
                        labelled_block *block) {
    size_t count = NN_MIN(remaining, BLOCK);
    unsigned bits = set->label_bits;
    for (size_t i = 0; i < count; i++)
        block->edges[i] =
            (nullnet_edge){nn_label_of(edges[i].from, bits), nn_label_of(edges[i].to, bits)};
    for (size_t i = 0; i < LOOK_AHEAD; i++) {
        block->edges[count + i] = (nullnet_edge){0, 0};
        prefetch_bucket(set, block->edges[i]);
    }
    block->count = count;
}

void NN_KERNEL(nn_edge_set_add)(nn_edge_set *set, const nullnet_edge *edges, size_t count) {
    labelled_block block;
    size_t size = set->count;
    for (size_t done = 0; done < count; done += block.count) {
        label_block(set, edges + done, count - done, &block);
        for (size_t i = 0; i < block.count; i++) {
            prefetch_bucket(set, block.edges[i + LOOK_AHEAD]);
            uint32_t a = block.edges[i].from, b = block.edges[i].to,
                     tag = nn_tag_of(a, b, set->undirected);
            uint32_t *bucket = set->table + (a ^ b);
            unsigned empty = nn_slots_holding(bucket, 0);
            if (NN_UNLIKELY(!nn_bucket_is_plain(empty))) {
                if (!nn_edge_set_has(set, a, b))
                    nn_edge_set_put(set, size++, a, b);
            } else if (!nn_slots_holding(bucket, tag)) {
                set->edges[size++] = (nullnet_edge){a | nn_bucket_insert(bucket, empty, tag), b};
            }
        }
    }
    set->count = size;
}

size_t NN_KERNEL(nn_edge_set_overlap)(const nn_edge_set *set, const nullnet_edge *edges,
                                      size_t count) {
    labelled_block block;
    size_t shared = 0;
    for (size_t done = 0; done < count; done += block.count) {
        label_block(set, edges + done, count - done, &block);
        for (size_t i = 0; i < block.count; i++) {
            prefetch_bucket(set, block.edges[i + LOOK_AHEAD]);
            uint32_t a = block.edges[i].from, b = block.edges[i].to;
            const uint32_t *bucket = set->table + (a ^ b);
            shared += NN_UNLIKELY(bucket[NN_SPILL_SLOT])
                          ? nn_edge_set_has(set, a, b)
                          : nn_slots_holding(bucket, nn_tag_of(a, b, set->undirected)) != 0;
        }
    }
    return shared;
}

void NN_KERNEL(nn_edge_set_export)(const nn_edge_set *set, nullnet_edge *out) {
    const nullnet_edge *edges = set->edges;
    size_t count = set->count;
    unsigned bits = set->label_bits;
    for (size_t i = 0; i < count; i++)
        out[i] = (nullnet_edge){nn_node_of(edges[i].from, bits), nn_node_of(edges[i].to, bits)};
}
