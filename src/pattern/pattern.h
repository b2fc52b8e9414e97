/* Patterns: graphs of a few nodes, with a bit for each arc. An edge is two arcs. */
#ifndef NN_PATTERN_PATTERN_H
#define NN_PATTERN_PATTERN_H

#include <nullnet/pattern.h>

constexpr int NN_PATTERN_NODES = NULLNET_MAX_PATTERN_NODES;
constexpr int NN_PATTERN_NAME_SIZE = NULLNET_COUNT_SIZE;

typedef struct nn_pattern {
    uint16_t nodes;
    uint16_t directed;
    uint16_t out[NN_PATTERN_NODES];
} nn_pattern;

/* Sets of a pattern's nodes are bits. */
#define NN_FOR_EACH_BIT(bit, set)                                                                  \
    for (unsigned bit##_left = (unsigned)(set), bit;                                               \
         bit##_left && ((bit) = (unsigned)__builtin_ctz(bit##_left), true);                        \
         bit##_left &= bit##_left - 1)

static inline bool nn_has_arc(const nn_pattern *pattern, unsigned from, unsigned to) {
    return pattern->out[from] >> to & 1;
}

void nn_pattern_add_edge(nn_pattern *pattern, unsigned from, unsigned to);
unsigned nn_pattern_edges(const nn_pattern *pattern);

/* The nodes that an arc joins, either way, to any of `set`. */
unsigned nn_pattern_neighbours(const nn_pattern *pattern, unsigned set);
/* The component of the lowest node of `set`, within that set. */
unsigned nn_pattern_component(const nn_pattern *pattern, unsigned set);
/* The pattern among those nodes, in their order. */
nn_pattern nn_pattern_part(const nn_pattern *pattern, unsigned set);

/* The same for isomorphic patterns, byte for byte. `automorphisms` may be NULL. It may try every
 * order, so it is for patterns of up to six nodes. */
nn_pattern nn_canonical(const nn_pattern *pattern, unsigned *automorphisms);

/* For a graph of that kind. */
nullnet_status nn_pattern_read(const char *text, nullnet_kind kind, nn_pattern *pattern,
                               nullnet_error *error);
/* From a name or a list of edges alone; it reads no file. */
bool nn_pattern_spelled(const char *text, nn_pattern *pattern);
/* Its usual name, or else its edges. It is connected, with at most six nodes. */
void nn_pattern_name(const nn_pattern *pattern, char name[NN_PATTERN_NAME_SIZE]);

typedef struct nn_multiple {
    nn_pattern pattern;
    int64_t coefficient;
} nn_multiple;

/* Canonical patterns, each once. Starts as all zeros; release `items` with free(). */
typedef struct nn_catalogue {
    nn_multiple *items;
    size_t count, capacity;
} nn_catalogue;

/* Adds to the coefficient of the pattern's class. False if memory ran out. */
bool nn_catalogue_add(nn_catalogue *catalogue, const nn_pattern *pattern, int64_t coefficient);

/* Every connected pattern from 2 nodes to `size` (0 for the default), by nodes and then edges. */
nullnet_status nn_catalogue_create(nn_catalogue *catalogue, unsigned size, bool directed,
                                   nullnet_error *error);

#endif
