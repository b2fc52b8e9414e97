/* Networks that are already in memory. */
#include "io/formats.h"

static bool copy_names(nn_reader *reader, const nullnet_arrays *arrays) {
    nn_strings *names = &reader->graph->names;
    const char *name = arrays->names;
    bool added = true, repeated = false;
    for (uint32_t node = 0; added && node < arrays->list.nodes; node++) {
        added = name ? nn_strings_add(names, name, strlen(name))
                     : nn_strings_add_number(names, "", node);
        name = name ? name + strlen(name) + 1 : NULL;
    }
    reader->graph->list.nodes = arrays->list.nodes;
    bool must_differ = arrays->names && arrays->list.kind != NULLNET_TWO_MODE;
    return nn_allocated(reader, added && (!must_differ || nn_names_repeat(names, &repeated))) &&
           (!repeated || NN_REFUSE(reader, NULL, "two nodes have the same name"));
}

static bool copy_attribute(nullnet_graph *graph, const char *name, const char *value) {
    nn_attribute *attribute = nn_attribute_add(graph, name, strlen(name));
    for (uint32_t node = 0; attribute && node < graph->list.nodes;
         node++, value += strlen(value) + 1)
        if (*value && !nn_attribute_set(attribute, node, value, strlen(value)))
            return false;
    return attribute != NULL;
}

bool nn_copy_arrays(nn_reader *reader, const nullnet_arrays *arrays) {
    const nullnet_edge_list *list = &arrays->list;
    if (!nn_succeeded(reader, nn_check_list(list, reader->error)) || !copy_names(reader, arrays))
        return false;
    for (size_t i = 0; i < arrays->attribute_count; i++)
        if (!nn_allocated(reader, copy_attribute(reader->graph, arrays->attribute_names[i],
                                                 arrays->attribute_values[i])))
            return false;
    if (list->kind == NULLNET_TWO_MODE && !nn_split_modes(reader, list->first_mode))
        return false;
    size_t above = 0, below = 0;
    for (size_t i = 0; arrays->is_matrix && i < list->count; i++) {
        above += list->edges[i].from < list->edges[i].to;
        below += list->edges[i].from > list->edges[i].to;
    }
    bool is_triangle = arrays->is_matrix && (above == 0 || below == 0);
    reader->directed = list->kind == NULLNET_DIRECTED && !is_triangle;
    reader->graph->has_attribute_table = arrays->has_attribute_table;
    reader->symmetry =
        arrays->is_matrix && !is_triangle ? NN_SYMMETRY_AS_MATRIX : NN_SYMMETRY_IGNORED;
    reader->could_be_two_mode = arrays->could_be_two_mode;
    bool added = true;
    for (size_t i = 0; added && i < list->count; i++)
        added = nn_add_edge(reader, list->edges[i].from, list->edges[i].to,
                            list->weights ? list->weights[i] : NN_NO_WEIGHT,
                            reader->directed ? NN_ARC : NN_LINK);
    return added;
}
