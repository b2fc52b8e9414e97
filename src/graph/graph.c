#include "graph/graph.h"

#include <assert.h>
#include <math.h>
#include <stdarg.h>
#include <string.h>

#include "base/memory.h"
#include "base/span.h"
#include "base/text.h"

nullnet_status nn_check_size(size_t nodes, size_t edges, nullnet_error *error) {
    if (nodes > NULLNET_MAX_NODES)
        return NN_FAIL(error, NULLNET_TOO_LARGE, "more than the limit of %u nodes",
                       NULLNET_MAX_NODES);
    if (edges > NULLNET_MAX_EDGES)
        return NN_FAIL(error, NULLNET_TOO_LARGE, "more than the limit of %u edges",
                       NULLNET_MAX_EDGES);
    return NULLNET_OK;
}

void nn_count_degrees(const nullnet_edge_list *list, uint32_t *degrees) {
    memset(degrees, 0, list->nodes * sizeof *degrees);
    for (size_t i = 0; i < list->count; i++) {
        degrees[list->edges[i].from]++;
        degrees[list->edges[i].to]++;
    }
}

static int compare_arcs(const void *a, const void *b) {
    const nullnet_edge *x = a, *y = b;
    return x->from != y->from ? (x->from > y->from) - (x->from < y->from)
                              : (x->to > y->to) - (x->to < y->to);
}

bool nn_has_reverse(const nullnet_edge_list *sorted, nullnet_edge arc) {
    return bsearch((&(nullnet_edge){arc.to, arc.from}), sorted->edges, sorted->count, sizeof arc,
                   compare_arcs) != nullptr;
}

uint64_t nn_possible_edges(const nullnet_edge_list *list) {
    uint64_t nodes = list->nodes;
    if (list->kind == NULLNET_TWO_MODE)
        return list->first_mode * (nodes - list->first_mode);
    return nodes * (nodes - 1) / (list->kind == NULLNET_DIRECTED ? 1 : 2);
}

nullnet_status nn_check_list(const nullnet_edge_list *list, nullnet_error *error) {
    if (!nullnet_kind_name(list->kind))
        return NN_FAIL(error, NULLNET_BAD_OPTION, "the graph's kind is not a nullnet_kind");
    bool two_mode = list->kind == NULLNET_TWO_MODE;
    if (two_mode && list->first_mode > list->nodes)
        return NN_FAIL(error, NULLNET_BAD_INPUT, "the first mode has more nodes than the graph");
    nullnet_status status = nn_check_size(list->nodes, list->count, error);
    for (size_t i = 0; status == NULLNET_OK && i < list->count; i++) {
        nullnet_edge edge = list->edges[i];
        if (edge.from >= list->nodes || edge.to >= list->nodes)
            return NN_FAIL(error, NULLNET_BAD_INPUT, "edge %zu names a node beyond the %u given", i,
                           list->nodes);
        if (two_mode && (edge.from < list->first_mode) == (edge.to < list->first_mode))
            return NN_FAIL(error, NULLNET_BAD_INPUT, "edge %zu joins two nodes of one mode", i);
        if (list->weights && !isfinite(list->weights[i]))
            return NN_FAIL(error, NULLNET_BAD_INPUT, "the weight of edge %zu is not finite", i);
    }
    return status;
}

nn_attribute *nn_attribute_find(const nullnet_graph *graph, const char *name, size_t length) {
    for (size_t i = 0; i < graph->attribute_count; i++)
        if (strncmp(graph->attributes[i].name, name, length) == 0 &&
            graph->attributes[i].name[length] == '\0')
            return &graph->attributes[i];
    return nullptr;
}

nn_attribute *nn_attribute_add(nullnet_graph *graph, const char *name, size_t length) {
    if (!NN_GROW(graph->attributes, graph->attribute_capacity, graph->attribute_count + 1))
        return nullptr;
    nn_attribute *attribute = &graph->attributes[graph->attribute_count];
    *attribute = (nn_attribute){.name = nn_span_copy((nn_span){name, length})};
    graph->attribute_count += attribute->name != nullptr;
    return attribute->name ? attribute : nullptr;
}

bool nn_attribute_set(nn_attribute *attribute, uint32_t node, const char *value, size_t length) {
    if (!NN_GROW(attribute->value_of, attribute->capacity, (size_t)node + 1) ||
        !nn_strings_add(&attribute->values, value, length))
        return false;
    while (attribute->covered <= node)
        attribute->value_of[attribute->covered++] = 0;
    attribute->value_of[node] = (uint32_t)attribute->values.count;
    return true;
}

const char *nn_attribute_get(const nn_attribute *attribute, uint32_t node) {
    if (node >= attribute->covered || attribute->value_of[node] == 0)
        return nullptr;
    return nn_strings_get(&attribute->values, attribute->value_of[node] - 1);
}

void nn_attribute_remove(nullnet_graph *graph, nn_attribute *attribute) {
    assert((size_t)(attribute - graph->attributes) < graph->attribute_count);
    free(attribute->name);
    free(attribute->value_of);
    nn_strings_free(&attribute->values);
    size_t later = --graph->attribute_count - (size_t)(attribute - graph->attributes);
    memmove(attribute, attribute + 1, later * sizeof *attribute);
}

const char *nullnet_graph_attribute_name(const nullnet_graph *graph, size_t index) {
    return index < graph->attribute_count ? graph->attributes[index].name : nullptr;
}

const char *nullnet_graph_attribute(const nullnet_graph *graph, size_t index, uint32_t node) {
    return index < graph->attribute_count ? nn_attribute_get(&graph->attributes[index], node)
                                          : nullptr;
}

void nullnet_graph_free(nullnet_graph *graph) {
    if (!graph)
        return;
    free(graph->edges);
    free(graph->weights);
    free(graph->degrees);
    nn_strings_free(&graph->names);
    while (graph->attribute_count > 0)
        nn_attribute_remove(graph, &graph->attributes[graph->attribute_count - 1]);
    free(graph->attributes);
    free(graph->surplus);
    while (graph->level_count > 0)
        nullnet_graph_free(graph->levels[--graph->level_count]);
    free((void *)graph->levels);
    free(graph->series.rows.values);
    nullnet_graph_free(graph->borrows_parent ? nullptr : graph->parent);
    free(graph->nodes_from);
    free(graph->source);
    for (size_t i = 0; i < graph->note_count; i++)
        free(graph->notes[i]);
    free(graph->notes);
    free(graph);
}

nullnet_status nn_graph_note(nullnet_graph *graph, nullnet_error *error, const char *format, ...) {
    if (!NN_GROW(graph->notes, graph->note_capacity, graph->note_count + 1))
        return nn_no_memory(error);
    nn_text text;
    nullnet_status status = nn_text_open(&text, error);
    if (status != NULLNET_OK)
        return status;
    va_list arguments;
    va_start(arguments, format);
    vfprintf(text.stream, format, arguments);
    va_end(arguments);
    char *note;
    status = nn_text_close(&text, &note, error);
    if (status != NULLNET_OK)
        return status;
    for (size_t i = 0; i < graph->note_count; i++) {
        if (strcmp(graph->notes[i], note) == 0) {
            free(note);
            return NULLNET_OK;
        }
    }
    graph->notes[graph->note_count++] = note;
    return NULLNET_OK;
}

nullnet_status nn_graph_require(const nullnet_graph *graph, unsigned kinds, const char *role,
                                const char *name, nullnet_error *error) {
    nullnet_kind kind = graph->list.kind;
    if (kinds & kind)
        return NULLNET_OK;
    nn_error_set(error, "the %s '%s' cannot use this %s graph; ", role, name,
                 nullnet_kind_name(kind));
    if (kinds & NULLNET_UNDIRECTED)
        nn_error_append(error, "add --undirected to ignore the %s",
                        kind == NULLNET_DIRECTED ? "directions" : "modes");
    else
        nn_error_append(error, "if the data are %s",
                        kinds & NULLNET_DIRECTED ? "directed, add --directed"
                                                 : "two-mode, add --bipartite");
    return NULLNET_BAD_INPUT;
}

const nullnet_edge_list *nullnet_graph_edges(const nullnet_graph *graph) {
    return &graph->list;
}

const char *nullnet_graph_node_name(const nullnet_graph *graph, uint32_t node) {
    return nn_strings_get(&graph->names, node);
}

const nullnet_graph *nullnet_graph_whole(const nullnet_graph *graph) {
    while (graph->parent)
        graph = graph->parent;
    return graph;
}

nullnet_edge_list nullnet_graph_surplus(const nullnet_graph *graph) {
    nullnet_edge_list surplus = nn_shape_of(&graph->list);
    surplus.count = graph->surplus_count;
    surplus.edges = graph->surplus;
    return surplus;
}

nullnet_origin nullnet_graph_origin(const nullnet_graph *graph) {
    return (nullnet_origin){.source = graph->source,
                            .format = graph->format,
                            .shape = {.kind = graph->list.kind,
                                      .nodes = graph->list.nodes,
                                      .first_mode = graph->list.first_mode,
                                      .count = graph->list.count},
                            .weighted = graph->weights != nullptr,
                            .has_attribute_table = graph->has_attribute_table,
                            .loops_dropped = graph->loops_dropped,
                            .repeats_merged = graph->repeats_merged,
                            .note_count = graph->note_count,
                            .notes = (const char *const *)graph->notes};
}

const char *nullnet_kind_name(nullnet_kind kind) {
    switch (kind) {
    case NULLNET_UNDIRECTED:
        return "undirected";
    case NULLNET_DIRECTED:
        return "directed";
    case NULLNET_TWO_MODE:
        return "two-mode";
    }
    return nullptr;
}
