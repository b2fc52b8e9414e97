/* A graph renumbered by rising degree, with sorted neighbour lists. A node then has at most about
 * sqrt(2m) higher neighbours, which is what makes counting small patterns quick beside hubs (Chiba
 * and Nishizeki 1985). The layout depends on the graph alone, not on the order of its edges. */
#ifndef NN_GRAPH_RANKED_H
#define NN_GRAPH_RANKED_H

#include <nullnet/graph.h>

#include "base/kernel.h"

/* How a node is tied to a neighbour. An edge without direction is mutual. */
constexpr int NN_OUT = 1;
constexpr int NN_IN = 2;
constexpr int NN_MUTUAL = NN_OUT | NN_IN;

/* The same tie, seen from its other end. */
static inline unsigned nn_reversed(unsigned tie) {
    return (tie >> 1 | tie << 1) & NN_MUTUAL;
}

static inline unsigned nn_arcs_in(unsigned tie) {
    return (tie + 1) / 2;
}

/* Places in `neighbours`. There may be gaps between lists. */
typedef struct nn_ranked_list {
    uint32_t start, higher, end;
} nn_ranked_list;

typedef struct nn_ranked {
    uint32_t nodes;
    uint32_t most_higher; /* neighbours of any one node */
    size_t places;        /* in `neighbours` */
    uint32_t *node_at, *rank_of;
    nn_ranked_list *lists;
    uint32_t *neighbours; /* each once, in rising order */
    uint8_t *ties;        /* beside the neighbours; NULL unless the graph is directed */
} nn_ranked;

static inline uint32_t nn_ranked_degree(const nn_ranked *ranked, uint32_t rank) {
    return ranked->lists[rank].end - ranked->lists[rank].start;
}

/* How much memory nn_rank and nn_ranked_one_way need, in 32-bit words. */
static inline size_t nn_ranked_words(uint32_t nodes, size_t edges) {
    return 5 * ((size_t)nodes + 1) + 2 * edges + edges / 2 + 1;
}

/* The graph is simple and has its degrees. Linear time. */
nn_ranked nn_rank(const nullnet_edge_list *graph, uint32_t *memory);

/* Of a directed graph: the same ranks, with only the successors (NN_OUT) or predecessors (NN_IN).
 */
nn_ranked nn_ranked_one_way(const nn_ranked *ranked, unsigned direction, uint32_t *memory);

/* Four-cycles, induced or not, ignoring direction. `spare` has an entry a node. O(m^1.5). */
uint64_t nn_count_squares(const nn_ranked *ranked, uint32_t *spare);

/* The triangles whose two lowest corners are `low` and `middle`. Edges are named by their place
 * among the higher neighbours of their lower end. */
typedef struct nn_fan {
    uint32_t low, middle;
    uint32_t base; /* the edge between those two */
    uint32_t count;
    const uint32_t *from_middle; /* the edge to each third corner, in rising order */
    const uint32_t *from_low_to; /* by third corner */
} nn_fan;

/* Visits a fan, perhaps empty, for each edge: those of one low corner together, from the highest
 * middle down. `spare` has two entries a node. O(m^1.5). */
NN_INLINE void nn_for_each_fan(const nn_ranked *ranked, uint32_t *spare,
                               void (*visit)(void *data, const nn_fan *fan), void *data) {
    const uint32_t *neighbours = ranked->neighbours, unmarked = UINT32_MAX;
    uint32_t *marks = spare, *hits = spare + ranked->nodes;
    for (uint32_t node = 0; node < ranked->nodes; node++)
        marks[node] = unmarked;
    for (uint32_t low = 0; low < ranked->nodes; low++) {
        nn_ranked_list own = ranked->lists[low];
        for (uint32_t base = own.end; base-- > own.higher;) {
            uint32_t middle = neighbours[base], count = 0;
            nn_ranked_list next = ranked->lists[middle];
            for (uint32_t i = base + 1 < own.end ? next.higher : next.end; i < next.end; i++) {
                hits[count] = i;
                count += marks[neighbours[i]] != unmarked;
            }
            visit(data, &(nn_fan){.low = low,
                                  .middle = middle,
                                  .base = base,
                                  .count = count,
                                  .from_middle = hits,
                                  .from_low_to = marks});
            marks[middle] = base;
        }
        for (uint32_t i = own.higher; i < own.end; i++)
            marks[neighbours[i]] = unmarked;
    }
}

#endif
