/* Reordering and dropping nodes. */
#include <assert.h>
#include <string.h>

#include "base/memory.h"
#include "graph/graph.h"

constexpr uint32_t DROPPED = UINT32_MAX;

static bool renumber_edges(nullnet_graph *graph, const uint32_t *kept, uint32_t count) {
    uint32_t *new_number = nn_allocate(graph->list.nodes, sizeof *new_number);
    if (!new_number)
        return false;
    memset(new_number, 0xFF, graph->list.nodes * sizeof *new_number);
    for (uint32_t node = 0; node < count; node++) {
        assert(kept[node] < graph->list.nodes && new_number[kept[node]] == DROPPED);
        new_number[kept[node]] = node;
    }
    size_t edges = 0;
    for (size_t i = 0; i < graph->list.count; i++) {
        nullnet_edge edge = {new_number[graph->edges[i].from], new_number[graph->edges[i].to]};
        if (edge.from == DROPPED || edge.to == DROPPED)
            continue;
        if (graph->weights)
            graph->weights[edges] = graph->weights[i];
        graph->edges[edges++] = edge;
    }
    graph->list.count = edges;
    free(new_number);
    return true;
}

static bool renumber_names(nullnet_graph *graph, const uint32_t *kept, uint32_t count) {
    nn_strings old = graph->names;
    graph->names = (nn_strings){};
    bool added = true;
    for (uint32_t node = 0; added && node < count; node++)
        added = nn_strings_add(&graph->names, nn_strings_get(&old, kept[node]),
                               nn_strings_length(&old, kept[node]));
    nn_strings_free(&old);
    return added;
}

static bool renumber_attribute(nn_attribute *attribute, const uint32_t *kept, uint32_t count) {
    uint32_t *value_of = malloc(((size_t)count + 1) * sizeof *value_of);
    if (!value_of)
        return false;
    for (uint32_t node = 0; node < count; node++)
        value_of[node] = kept[node] < attribute->covered ? attribute->value_of[kept[node]] : 0;
    free(attribute->value_of);
    attribute->value_of = value_of;
    attribute->covered = attribute->capacity = count;
    return true;
}

bool nn_graph_renumber(nullnet_graph *graph, const uint32_t *kept, uint32_t count) {
    uint32_t in_place = 0;
    while (in_place < count && kept[in_place] == in_place)
        in_place++;
    if (in_place == graph->list.nodes)
        return true;
    bool done = renumber_edges(graph, kept, count) && renumber_names(graph, kept, count);
    for (size_t i = 0; done && i < graph->attribute_count; i++)
        done = renumber_attribute(&graph->attributes[i], kept, count);
    graph->list.nodes = count;
    return done;
}
