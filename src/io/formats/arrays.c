/* Networks that are already in memory. */
#include "io/formats.h"
#include "io/labels.h"
#include "io/table/matrix_nodes.h"

static bool copy_names(nn_reader *reader, const nullnet_arrays *arrays) {
    nn_strings *names = &reader->graph->names;
    const char *name = arrays->names;
    bool added = true, repeated = false;
    for (uint32_t node = 0; added && node < arrays->list.nodes; node++) {
        added = name ? nn_strings_add(names, name, strlen(name))
                     : nn_strings_add_number(names, "", node);
        name = name ? name + strlen(name) + 1 : nullptr;
    }
    reader->graph->list.nodes = arrays->list.nodes;
    bool must_differ = arrays->names && arrays->list.kind != NULLNET_TWO_MODE;
    return nn_allocated(reader, added && (!must_differ || nn_names_repeat(names, &repeated))) &&
           (!repeated || NN_REFUSE(reader, nullptr, "two nodes have the same name"));
}

static bool copy_attributes(nn_reader *reader, const nullnet_arrays *arrays) {
    for (size_t i = 0; i < arrays->attribute_count; i++) {
        const char *value = arrays->attribute_values[i];
        for (uint32_t node = 0; node < arrays->list.nodes; node++, value += strlen(value) + 1)
            if (!nn_set_attribute(reader, nn_span_of(arrays->attribute_names[i]), node,
                                  nn_span_of(value)))
                return false;
    }
    reader->graph->has_attribute_table = arrays->has_attribute_table;
    return true;
}

static bool copy_labels(nn_strings *labels, const char **name, size_t count) {
    for (size_t i = 0; *name && i < count; i++, *name += strlen(*name) + 1)
        if (!nn_strings_add(labels, *name, strlen(*name)))
            return false;
    return true;
}

/* What is not stored is 0. */
static bool copy_entries(nn_matrix *matrix, const nullnet_edge_list *list) {
    uint32_t first_column = list->kind == NULLNET_TWO_MODE ? list->first_mode : 0;
    matrix->row_count = first_column ? first_column : list->nodes;
    matrix->columns = list->nodes - first_column;
    matrix->zeros = 1;
    for (size_t i = 0; i < list->count; i++) {
        nullnet_edge entry = first_column ? nn_in_order(list, i) : list->edges[i];
        double weight = list->weights ? list->weights[i] : 1;
        entry.to -= first_column;
        if (!isfinite(weight))
            nn_count_missing(matrix, entry.from == entry.to, entry.from + 1, entry.to + 1);
        else if (weight != 0 && !nn_add_edge(matrix->reader, entry.from, entry.to, weight, NN_ARC))
            return false;
    }
    return true;
}

static bool copy_matrix(nn_reader *reader, const nullnet_arrays *arrays) {
    nn_matrix matrix = {.reader = reader, .is_two_mode = arrays->list.kind == NULLNET_TWO_MODE};
    const char *rows = arrays->names, *columns = arrays->names;
    reader->zero_is_no_edge = true;
    bool copied = copy_entries(&matrix, &arrays->list) &&
                  nn_allocated(reader, copy_labels(&matrix.row_labels, &rows, matrix.row_count) &&
                                           copy_labels(&matrix.column_labels,
                                                       matrix.is_two_mode ? &rows : &columns,
                                                       matrix.columns)) &&
                  nn_add_matrix_nodes(&matrix);
    reader->could_be_two_mode = arrays->could_be_two_mode;
    nn_strings_free(&matrix.row_labels);
    nn_strings_free(&matrix.column_labels);
    return copied;
}

/* An undirected edge's ends are in no order, so they cannot give the modes. */
static bool find_modes(nn_reader *reader) {
    return nn_take_modes_from_attributes(reader) &&
           (reader->in_second_mode || reader->directed ||
            reader->options->kind != NULLNET_TWO_MODE ||
            NN_REFUSE(
                reader, nullptr,
                "give each node a 'bipartite' or 'type' of 0 or 1 that differs across every edge"));
}

bool nn_copy_arrays(nn_reader *reader, const nullnet_arrays *arrays) {
    const nullnet_edge_list *list = &arrays->list;
    nullnet_edge_list checked = *list;
    checked.weights = arrays->is_matrix ? nullptr : list->weights;
    if (!nn_succeeded(reader, nn_check_list(&checked, reader->error)))
        return false;
    if (arrays->is_matrix)
        return copy_matrix(reader, arrays) && copy_attributes(reader, arrays);
    reader->directed = list->kind == NULLNET_DIRECTED;
    bool added = copy_names(reader, arrays) && copy_attributes(reader, arrays) &&
                 (list->kind != NULLNET_TWO_MODE || nn_split_modes(reader, list->first_mode));
    for (size_t i = 0; added && i < list->count; i++)
        added = nn_add_edge(reader, list->edges[i].from, list->edges[i].to,
                            list->weights ? list->weights[i] : NN_NO_WEIGHT,
                            reader->directed ? NN_ARC : NN_LINK);
    return added && (!arrays->has_mode_attribute || find_modes(reader));
}
