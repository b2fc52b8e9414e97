#include "pattern/pattern.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"

void nn_pattern_add_edge(nn_pattern *pattern, unsigned from, unsigned to) {
    pattern->out[from] |= (uint16_t)(1U << to);
    if (!pattern->directed)
        pattern->out[to] |= (uint16_t)(1U << from);
}

unsigned nn_pattern_edges(const nn_pattern *pattern) {
    int arcs = 0;
    for (unsigned node = 0; node < pattern->nodes; node++)
        arcs += __builtin_popcount(pattern->out[node]);
    return (unsigned)(pattern->directed ? arcs : arcs / 2);
}

unsigned nn_pattern_neighbours(const nn_pattern *pattern, unsigned set) {
    unsigned neighbours = 0;
    for (unsigned node = 0; node < pattern->nodes; node++)
        neighbours |= (set >> node & 1 ? pattern->out[node] : 0U) |
                      (pattern->out[node] & set ? 1U << node : 0);
    return neighbours;
}

unsigned nn_pattern_component(const nn_pattern *pattern, unsigned set) {
    unsigned component = set & -set;
    for (unsigned before = 0; component != before;) {
        before = component;
        component |= nn_pattern_neighbours(pattern, component) & set;
    }
    return component;
}

nn_pattern nn_pattern_part(const nn_pattern *pattern, unsigned set) {
    nn_pattern part = {.nodes = 0, .directed = pattern->directed};
    NN_FOR_EACH_BIT(from, set) {
        NN_FOR_EACH_BIT(to, pattern->out[from] & set)
            nn_pattern_add_edge(&part, part.nodes,
                                (unsigned)__builtin_popcount(set & ((1U << to) - 1)));
        part.nodes++;
    }
    return part;
}

/* The search for the order of the nodes whose ties, each to the nodes before it, read highest. */
typedef struct ordering {
    const nn_pattern *pattern;
    unsigned order[NN_PATTERN_NODES], ties[NN_PATTERN_NODES];
    nn_pattern best;
    unsigned equals;
} ordering;

static void try_orders(ordering *search, unsigned placed, unsigned unplaced) {
    const nn_pattern *pattern = search->pattern;
    if (!unplaced && search->equals++ == 0) {
        search->best = (nn_pattern){.nodes = pattern->nodes, .directed = pattern->directed};
        for (unsigned u = 0; u < placed; u++)
            for (unsigned v = 0; v < placed; v++)
                if (nn_has_arc(pattern, search->order[u], search->order[v]))
                    nn_pattern_add_edge(&search->best, u, v);
    }
    NN_FOR_EACH_BIT(node, unplaced) {
        unsigned ties = 1 + (unsigned)__builtin_popcount(pattern->out[node]);
        for (unsigned i = 0; i < placed; i++)
            ties = 4 * ties + 2U * nn_has_arc(pattern, search->order[i], node) +
                   nn_has_arc(pattern, node, search->order[i]);
        if (ties < search->ties[placed])
            continue;
        if (ties > search->ties[placed]) {
            memset(search->ties + placed, 0, (NN_PATTERN_NODES - placed) * sizeof ties);
            search->ties[placed] = ties;
            search->equals = 0;
        }
        search->order[placed] = node;
        try_orders(search, placed + 1, unplaced & ~(1U << node));
    }
}

nn_pattern nn_canonical(const nn_pattern *pattern, unsigned *automorphisms) {
    ordering search = {.pattern = pattern};
    try_orders(&search, 0, (1U << pattern->nodes) - 1);
    if (automorphisms)
        *automorphisms = search.equals;
    return search.best;
}

bool nn_catalogue_add(nn_catalogue *catalogue, const nn_pattern *pattern, int64_t coefficient) {
    nn_pattern canonical = nn_canonical(pattern, nullptr);
    size_t place = 0;
    while (place < catalogue->count &&
           memcmp(&catalogue->items[place].pattern, &canonical, sizeof canonical) != 0)
        place++;
    if (!NN_GROW(catalogue->items, catalogue->capacity, place + 1))
        return false;
    if (place == catalogue->count)
        catalogue->items[catalogue->count++] = (nn_multiple){.pattern = canonical};
    catalogue->items[place].coefficient += coefficient;
    return true;
}

static int compare_sizes(const void *first, const void *second) {
    const nn_pattern *a = &((const nn_multiple *)first)->pattern,
                     *b = &((const nn_multiple *)second)->pattern;
    int difference = a->nodes != b->nodes ? a->nodes - b->nodes
                                          : (int)nn_pattern_edges(a) - (int)nn_pattern_edges(b);
    return difference ? difference : memcmp(a, b, sizeof *a);
}

/* A connected pattern is a smaller one with a node added. */
nullnet_status nn_catalogue_create(nn_catalogue *catalogue, unsigned size, bool directed,
                                   nullnet_error *error) {
    unsigned most = directed ? 4 : NULLNET_MAX_SUBGRAPH_NODES;
    size = size ? size : directed ? 3 : 4;
    if (size < 2 || size > most)
        return NN_FAIL(error, NULLNET_BAD_OPTION, "--size must be from 2 to %u for %s patterns",
                       most, directed ? "directed" : "undirected");
    bool added = nn_catalogue_add(catalogue, &(nn_pattern){.nodes = 1, .directed = directed}, 0);
    for (size_t i = 0; added && i < catalogue->count && catalogue->items[i].pattern.nodes < size;
         i++) {
        unsigned old = catalogue->items[i].pattern.nodes;
        for (unsigned arcs = 1; added && arcs < 1U << (directed ? 2 * old : old); arcs++) {
            nn_pattern larger = catalogue->items[i].pattern;
            larger.nodes++;
            NN_FOR_EACH_BIT(arc, arcs)
                nn_pattern_add_edge(&larger, arc < old ? arc : old, arc < old ? old : arc - old);
            added = nn_catalogue_add(catalogue, &larger, 0);
        }
    }
    if (!added)
        return nn_no_memory(error);
    catalogue->items[0] = catalogue->items[--catalogue->count];
    qsort(catalogue->items, catalogue->count, sizeof *catalogue->items, compare_sizes);
    return NULLNET_OK;
}
