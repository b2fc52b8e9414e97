#include "metric/forest.h"

#include <string.h>

constexpr uint32_t NONE = UINT32_MAX;

/* Arrays by node. */
typedef struct peeling {
    uint32_t *degrees;
    uint32_t *parents; /* the XOR of the neighbours that are left, so for a leaf, the one */
    uint32_t *order;   /* leaves first */
    uint32_t *last_child, *earlier_sibling; /* the last to be peeled is the tallest */
    uint32_t *counts;
    nn_tree_shape *shapes;
    uint32_t peeled;
} peeling;

static void peel(const nullnet_edge_list *graph, peeling *peeling) {
    uint32_t *degrees = peeling->degrees, *parents = peeling->parents, *order = peeling->order;
    uint32_t end = 0, kept = 0;
    memcpy(degrees, graph->degrees, graph->nodes * sizeof *degrees);
    memset(parents, 0, graph->nodes * sizeof *parents);
    for (size_t i = 0; i < graph->count; i++) {
        parents[graph->edges[i].from] ^= graph->edges[i].to;
        parents[graph->edges[i].to] ^= graph->edges[i].from;
    }
    for (uint32_t node = 0; node < graph->nodes; node++) {
        peeling->shapes[node] = (nn_tree_shape){NONE, 1};
        peeling->last_child[node] = NONE;
        order[end] = node;
        end += degrees[node] == 1;
    }
    for (uint32_t next = 0; next < end; next++) {
        uint32_t leaf = order[next], parent = parents[leaf];
        if (degrees[leaf] == 0)
            continue;
        order[kept++] = leaf;
        degrees[leaf] = 0;
        parents[parent] ^= leaf;
        peeling->earlier_sibling[leaf] = peeling->last_child[parent];
        peeling->last_child[parent] = leaf;
        peeling->shapes[parent].length = peeling->shapes[leaf].length + 1;
        peeling->shapes[leaf].first = 0;
        order[end] = parent;
        end += --degrees[parent] == 1;
    }
    peeling->peeled = kept;
}

/* A tallest child's counts lie within its parent's, a place on, so that a long path is not copied.
 */
static void place_counts(peeling *peeling, uint32_t nodes) {
    nn_tree_shape *shapes = peeling->shapes;
    uint32_t used = 0, roots = peeling->peeled;
    for (uint32_t node = 0; node < nodes; node++) {
        if (shapes[node].first == NONE) {
            peeling->order[roots++] = node;
            shapes[node].first = used;
            used += shapes[node].length;
        }
    }
    for (uint32_t i = peeling->peeled; i-- > 0;) {
        uint32_t node = peeling->order[i], parent = peeling->parents[node];
        bool is_tallest = peeling->last_child[parent] == node;
        shapes[node].first = is_tallest ? shapes[parent].first + 1 : used;
        used += is_tallest ? 0 : shapes[node].length;
    }
}

/* Counts the pairs whose path turns at the node, and completes its shape. */
static void join_children(peeling *peeling, uint32_t node, uint64_t *pairs) {
    nn_tree_shape shape = peeling->shapes[node];
    uint32_t *own = peeling->counts + shape.first, child = peeling->last_child[node];
    own[0] = 1;
    while (child != NONE && (child = peeling->earlier_sibling[child]) != NONE) {
        nn_tree_shape branch = peeling->shapes[child];
        const uint32_t *counts = peeling->counts + branch.first;
        for (uint32_t i = 0; i < branch.length; i++)
            for (uint32_t depth = 1; depth < shape.length; depth++)
                pairs[i + 1 + depth] += 2 * (uint64_t)counts[i] * own[depth];
        for (uint32_t i = 0; i < branch.length; i++)
            own[i + 1] += counts[i];
    }
}

/* A node has an ancestor d away if it is at least that deep. */
static void count_ancestors(const peeling *peeling, uint32_t root, uint64_t *pairs) {
    nn_tree_shape shape = peeling->shapes[root];
    uint64_t deeper = 0;
    for (uint32_t depth = shape.length; --depth > 0;)
        pairs[depth] += 2 * (deeper += peeling->counts[shape.first + depth]);
}

bool nn_peel_forest(const nullnet_view *view, nn_scratch *space, nn_forest *forest,
                    uint64_t *pairs) {
    uint32_t nodes = view->graph.nodes;
    size_t size = (size_t)nodes + 1;
    uint32_t *block = nn_scratch_reserve(space, 8 * size, sizeof *block);
    if (!block)
        return false;
    peeling peeling = {.shapes = (nn_tree_shape *)block,
                       .degrees = block + 2 * size,
                       .parents = block + 3 * size,
                       .order = block + 4 * size,
                       .last_child = block + 5 * size,
                       .earlier_sibling = block + 6 * size,
                       .counts = block + 7 * size};
    peel(&view->graph, &peeling);
    place_counts(&peeling, nodes);
    for (uint32_t i = 0; i < nodes; i++) {
        join_children(&peeling, peeling.order[i], pairs);
        if (i >= peeling.peeled)
            count_ancestors(&peeling, peeling.order[i], pairs);
    }
    *forest =
        (nn_forest){.degrees = peeling.degrees, .shapes = peeling.shapes, .counts = peeling.counts};
    return true;
}
