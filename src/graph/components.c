/* Union-find with path halving. A parent is never above its child, so one pass flattens the trees.
 */
#include "graph/components.h"

#include "base/memory.h"

bool nn_unite(uint32_t *parents, uint32_t u, uint32_t v) {
    uint32_t a = nn_root_of(parents, u), b = nn_root_of(parents, v);
    parents[NN_MAX(a, b)] = NN_MIN(a, b);
    return a != b;
}

uint32_t nn_find_components(const nullnet_edge_list *graph, uint32_t *roots, uint32_t *sizes) {
    for (uint32_t node = 0; node < graph->nodes; node++) {
        roots[node] = node;
        sizes[node] = 0;
    }
    for (size_t i = 0; i < graph->count; i++)
        nn_unite(roots, graph->edges[i].from, graph->edges[i].to);
    for (uint32_t node = 0; node < graph->nodes; node++) {
        roots[node] = roots[roots[node]];
        sizes[roots[node]]++;
    }
    uint32_t largest = 0;
    for (uint32_t node = 1; node < graph->nodes; node++)
        if (sizes[node] > sizes[largest])
            largest = node;
    return largest;
}

/* Tarjan's search (1972), with a stack of its own. A node's low mark is its place on the stack of
 * waiting nodes, from 1, lowered to the earliest place that it can reach. */
uint32_t nn_find_strong_components(const nn_ranked *out, uint32_t *order, uint32_t *ends,
                                   uint32_t *spare) {
    size_t nodes = out->nodes;
    uint32_t *low = spare, *cursor = spare + nodes, *path = spare + 2 * nodes,
             *waiting = spare + 3 * nodes, count = 0, listed = 0;
    for (uint32_t node = 0; node < nodes; node++) {
        low[node] = 0;
        cursor[node] = out->lists[node].start;
    }
    for (uint32_t root = 0; root < nodes; root++) {
        uint32_t depth = low[root] == 0, height = 0;
        for (path[0] = root; depth > 0;) {
            uint32_t node = path[depth - 1];
            if (low[node] == 0) {
                waiting[height] = node;
                low[node] = ++height;
            }
            for (; cursor[node] < out->lists[node].end && low[out->neighbours[cursor[node]]] > 0;
                 cursor[node]++)
                low[node] = NN_MIN(low[node], low[out->neighbours[cursor[node]]]);
            if (cursor[node] < out->lists[node].end) {
                path[depth++] = out->neighbours[cursor[node]];
                continue;
            }
            depth--;
            if (waiting[low[node] - 1] != node)
                continue;
            for (uint32_t bottom = low[node] - 1; height > bottom; listed++)
                low[order[listed] = waiting[--height]] = UINT32_MAX;
            ends[count++] = listed;
        }
    }
    return count;
}
