#include "graph/build.h"

#include <assert.h>
#include <string.h>

#include "base/memory.h"
#include "graph/invariants.h"
#include "graph/simplify.h"

static bool complete_list(nullnet_graph *graph) {
    free(graph->degrees);
    graph->degrees = nn_allocate(graph->list.nodes, sizeof *graph->degrees);
    graph->list.edges = graph->edges;
    graph->list.weights = graph->weights;
    graph->list.degrees = graph->degrees;
    if (graph->degrees)
        nn_count_degrees(&graph->list, graph->degrees);
    return graph->degrees != nullptr;
}

nullnet_status nn_graph_finish(nullnet_graph *graph, nullnet_error *error) {
    nullnet_status status = nn_simplify(graph, error);
    if (status != NULLNET_OK)
        return status;
    if (!complete_list(graph))
        return nn_no_memory(error);
    assert(nn_ends_are_valid(&graph->list));
    assert(nn_is_sorted_and_simple(&graph->list));
    return NULLNET_OK;
}

static void *copy_of(const void *items, size_t count, size_t size) {
    void *copy = nn_allocate(count, size);
    return copy && count > 0 ? memcpy(copy, items, count * size) : copy;
}

static bool copy_edges(nullnet_graph *graph, const nullnet_edge_list *list) {
    graph->list = *list;
    graph->list.first_mode = list->kind == NULLNET_TWO_MODE ? list->first_mode : 0;
    graph->edges = copy_of(list->edges, list->count, sizeof *list->edges);
    if (list->weights)
        graph->weights = copy_of(list->weights, list->count, sizeof *list->weights);
    return graph->edges && (graph->weights || !list->weights);
}

static bool copy_into(nullnet_graph *graph, const nullnet_edge_list *list,
                      const char *const *names) {
    bool copied = copy_edges(graph, list);
    for (uint32_t node = 0; copied && node < list->nodes; node++)
        copied = names ? nn_strings_add(&graph->names, names[node], strlen(names[node]))
                       : nn_strings_add_number(&graph->names, "", node);
    return copied;
}

static bool copy_nodes(nullnet_graph *graph, const nullnet_graph *source,
                       const nullnet_sample *sample) {
    const uint32_t *nodes = sample->nodes_from,
                   *owners = sample->attributes_from ? sample->attributes_from : nodes;
    bool copied = true;
    for (uint32_t node = 0; copied && node < graph->list.nodes; node++) {
        uint32_t own = nodes ? nodes[node] : node;
        copied = nn_strings_add(&graph->names, nn_strings_get(&source->names, own),
                                nn_strings_length(&source->names, own));
    }
    for (size_t i = 0; copied && i < source->attribute_count; i++) {
        const nn_attribute *from = &source->attributes[i];
        nn_attribute *to = nn_attribute_add(graph, from->name, strlen(from->name));
        copied = to != nullptr;
        for (uint32_t node = 0; copied && node < graph->list.nodes; node++) {
            const char *value = nn_attribute_get(from, owners ? owners[node] : node);
            copied = !value || nn_attribute_set(to, node, value, strlen(value));
        }
    }
    return copied;
}

nullnet_graph *nn_graph_of_sample(const nullnet_graph *source, const nullnet_sample *sample) {
    nullnet_graph *graph = calloc(1, sizeof *graph);
    if (!graph || !copy_edges(graph, &sample->graph) || !copy_nodes(graph, source, sample) ||
        !complete_list(graph)) {
        nullnet_graph_free(graph);
        return nullptr;
    }
    graph->has_attribute_table = source->has_attribute_table;
    return graph;
}

nullnet_status nullnet_graph_create(const nullnet_edge_list *list, const char *const *names,
                                    nullnet_graph **graph, nullnet_error *error) {
    *graph = nullptr;
    nullnet_status status = nn_check_list(list, error);
    if (status != NULLNET_OK)
        return status;
    nullnet_graph *made = calloc(1, sizeof *made);
    status =
        made && copy_into(made, list, names) ? nn_graph_finish(made, error) : nn_no_memory(error);
    if (status == NULLNET_OK)
        *graph = made;
    else
        nullnet_graph_free(made);
    return status;
}
