#include "io/matching.h"

#include <stdio.h>

/* Where two modes share a name, one network may have been given prefixes and the other not. */
uint32_t nn_node_like(const nullnet_graph *other, uint32_t own, const nn_name_index *names) {
    nn_span name = nn_name_at(&other->names, own);
    uint32_t node = nn_name_find(names, name);
    if (node != NN_NO_NODE || other->list.kind != NULLNET_TWO_MODE)
        return node;
    char prefixed[256];
    snprintf(prefixed, sizeof prefixed, "%c%s", own < other->list.first_mode ? 'r' : 'c',
             name.data);
    return nn_name_find(names, nn_span_of(prefixed));
}

/* 0 or 1 if its nodes are the numbers from that on, in order; otherwise -1. */
static int first_number_of(const nullnet_graph *graph) {
    uint64_t first = 0, number;
    for (uint32_t node = 0; node < graph->list.nodes; node++) {
        if (!nn_parse_plain_number(nn_name_at(&graph->names, node), &number))
            return -1;
        first = node == 0 ? number : first;
        if (first > 1 || number != first + node)
            return -1;
    }
    return (int)first;
}

bool nn_is_matrix(const nullnet_graph *graph) {
    return graph->format && strcmp(graph->format, "matrix") == 0;
}

/* A file's unlabelled matrix counts from 1, and an array from 0. */
static nullnet_status check_positions(const nullnet_graph *first, const nullnet_graph *second,
                                      const char *const titles[2], bool *by_position,
                                      nullnet_error *error) {
    int starts[] = {first_number_of(first), first_number_of(second)};
    bool same_size = first->list.nodes == second->list.nodes;
    *by_position = false;
    if (starts[0] < 0 || starts[1] < 0)
        return NULLNET_OK;
    if (!same_size && nn_is_matrix(first) && nn_is_matrix(second))
        return NN_FAIL(error, NULLNET_BAD_INPUT,
                       "%s has %u nodes and %s has %u, and without names they cannot be matched",
                       titles[0], first->list.nodes, titles[1], second->list.nodes);
    *by_position = same_size && starts[0] != starts[1];
    return *by_position && !nn_is_matrix(first) && !nn_is_matrix(second)
               ? NN_FAIL(error, NULLNET_BAD_INPUT,
                         "%s numbers its nodes from %d, and %s from %d; give them the same names",
                         titles[0], starts[0], titles[1], starts[1])
               : NULLNET_OK;
}

nullnet_status nn_match_nodes(const nullnet_graph *first, const nullnet_graph *second,
                              const char *const titles[2], uint32_t *numbers, uint32_t *common,
                              nullnet_error *error) {
    bool by_position, repeated;
    nullnet_status status = check_positions(first, second, titles, &by_position, error);
    if (status != NULLNET_OK)
        return status;
    nn_name_index names = {.direct_limit = 2 * (size_t)first->list.nodes};
    bool indexed = nn_name_index_all(&names, &first->names, &repeated);
    uint32_t stray = 0;
    *common = 0;
    for (uint32_t node = second->list.nodes; indexed && node-- > 0;) {
        numbers[node] = by_position ? node : nn_node_like(second, node, &names);
        *common += numbers[node] != NN_NO_NODE;
        stray = numbers[node] == NN_NO_NODE ? node : stray;
    }
    nn_name_index_free(&names);
    if (!indexed)
        return nn_no_memory(error);
    uint32_t fewer = NN_MIN(first->list.nodes, second->list.nodes);
    if (fewer > 0 && 2 * *common >= fewer)
        return NULLNET_OK;
    return NN_FAIL(
        error, NULLNET_BAD_INPUT,
        "%s and %s have only %u nodes in common, of %u and %u: the first has names like '%.60s', "
        "and the second like '%.60s'",
        titles[0], titles[1], *common, first->list.nodes, second->list.nodes,
        fewer ? nullnet_graph_node_name(first, 0) : "",
        fewer ? nullnet_graph_node_name(second, stray) : "");
}
