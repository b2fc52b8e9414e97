/* A changing set of edges: a flat array, to draw from, and a hash table, to look up in.
 *
 * Each node gets a label, a scrambled number below the number of buckets. The edge between labels
 * a and b lives in bucket a ^ b, which needs no hashing and no ordering of the ends. Within a
 * bucket either label determines the other, so the larger one tags an edge, and its tail tags an
 * arc. A bucket is 32 bytes, probed with one vector comparison: seven slots, and the head of a list
 * for the rare edge that finds them full.
 *
 * Labels are stored times eight, which makes a ^ b an index into the table. The array keeps an
 * edge's slot in the three free bits of its first end, so removal needs no probe. */
#ifndef NN_GRAPH_EDGE_SET_H
#define NN_GRAPH_EDGE_SET_H

#include <nullnet/graph.h>

#include "base/kernel.h"

constexpr int NN_SLOT_BITS = 3;
constexpr int NN_BUCKET_SIZE = 1 << NN_SLOT_BITS;
constexpr int NN_SLOT_MASK = NN_BUCKET_SIZE - 1;
constexpr int NN_SPILL_SLOT = NN_BUCKET_SIZE - 1;

typedef struct nn_spilled_edge {
    uint32_t tag, next;
} nn_spilled_edge;

typedef struct nn_edge_set {
    uint32_t *table;
    nullnet_edge *edges; /* as labels */
    size_t count;
    unsigned label_bits;
    uint32_t undirected;    /* all ones, or 0 for arcs */
    uint32_t turnable;      /* 1 if an edge may be turned round: it is no arc, and joins no modes */
    nn_spilled_edge *spill; /* entry 0 ends every list */
    uint32_t spill_used, spill_free;
} nn_edge_set;

/* An empty set for up to `capacity` edges of a graph of that kind and number of nodes. False if
 * memory ran out; free the set either way. */
bool nn_edge_set_create(nn_edge_set *set, const nullnet_edge_list *graph, size_t capacity);
void nn_edge_set_clear(nn_edge_set *set);
void nn_edge_set_free(nn_edge_set *set);

/* One edge at a time, by labels. A loop counts as present, so that no caller adds one. */
bool nn_edge_set_has(const nn_edge_set *set, uint32_t a, uint32_t b);
/* Makes the absent edge {a, b} edge number `index`, which must be unused or just removed. */
void nn_edge_set_put(nn_edge_set *set, size_t index, uint32_t a, uint32_t b);
/* Takes edge number `index` out of the table. */
void nn_edge_set_remove(nn_edge_set *set, size_t index);

/* Appends those of the edges that are new and not loops. All of them must fit. */
typedef void nn_edge_set_add_fn(nn_edge_set *set, const nullnet_edge *edges, size_t count);
NN_DECLARE_KERNEL(nn_edge_set_add_fn, nn_edge_set_add);

/* How many of the edges are in the set. */
typedef size_t nn_edge_set_overlap_fn(const nn_edge_set *set, const nullnet_edge *edges,
                                      size_t count);
NN_DECLARE_KERNEL(nn_edge_set_overlap_fn, nn_edge_set_overlap);

/* Writes the set's edges, in order, as node numbers. */
typedef void nn_edge_set_export_fn(const nn_edge_set *set, nullnet_edge *out);
NN_DECLARE_KERNEL(nn_edge_set_export_fn, nn_edge_set_export);

/* Two rounds of multiply and shift permute the numbers below 2^bits. */
#define NN_SCRAMBLE_1 0x9E3779B1U
#define NN_SCRAMBLE_2 0x85EBCA6BU
#define NN_UNSCRAMBLE_1 0x0E8B2F51U /* the inverses modulo 2^32 */
#define NN_UNSCRAMBLE_2 0xA5CB9243U

/* Never 0, which marks an empty slot. */
NN_INLINE uint32_t nn_tag_of(uint32_t a, uint32_t b, uint32_t undirected) {
    return (a > (b & undirected) ? a : b & undirected) | 1;
}

NN_INLINE uint32_t nn_without_slot(uint32_t end) {
    return end & ~(uint32_t)NN_SLOT_MASK;
}

NN_INLINE uint32_t nn_label_of(uint32_t node, unsigned bits) {
    uint32_t mask = (1U << bits) - 1;
    uint32_t x = node * NN_SCRAMBLE_1 & mask;
    x ^= x >> (bits + 1) / 2;
    return (x * NN_SCRAMBLE_2 & mask) << NN_SLOT_BITS;
}

NN_INLINE uint32_t nn_node_of(uint32_t label, unsigned bits) {
    uint32_t mask = (1U << bits) - 1;
    uint32_t x = (label >> NN_SLOT_BITS) * NN_UNSCRAMBLE_2 & mask;
    x ^= x >> (bits + 1) / 2;
    return x * NN_UNSCRAMBLE_1 & mask;
}

#endif
