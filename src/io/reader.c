#include "io/reader.h"

#include <stdarg.h>
#include <stdio.h>

#include <utf8proc.h>

constexpr int MOST_ATTRIBUTES = 1024;
/* A header may declare this many nodes beyond one for each byte of the file. */
constexpr int MOST_UNLISTED_NODES = 1 << 24;

void nn_reader_free(nn_reader *reader) {
    nullnet_graph_free(reader->graph);
    nn_name_index_free(&reader->names);
    free(reader->ways);
    free(reader->normalised);
    free(reader->in_second_mode);
}

bool nn_reader_start(nn_reader *reader, const nn_source *source) {
    reader->source = source;
    reader->text = nn_text_of(source);
    reader->names.direct_limit =
        (source->table ? 8 * source->table->rows : reader->text.length / 2) + 1024;
    reader->graph = calloc(1, sizeof *reader->graph);
    return nn_allocated(reader, reader->graph != nullptr);
}

bool nn_reads_as(nn_reader *reader, bool (*read)(nn_reader *reader)) {
    nn_reader trial = nn_silent_reader(reader);
    bool readable = nn_reader_start(&trial, reader->source) && read(&trial);
    nn_reader_free(&trial);
    nn_allocated(reader, trial.status != NULLNET_NO_MEMORY);
    return readable;
}

size_t nn_line_for_message(const nn_reader *reader, const char *at) {
    return at && reader->error ? nn_line_at(reader->source, at) : 0;
}

void nn_reader_fail(nn_reader *reader, size_t line, const char *format, ...) {
    reader->status = NULLNET_BAD_INPUT;
    if (!reader->error)
        return;
    char cause[sizeof reader->error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    nn_error_set(reader->error, "%s", reader->source->name);
    if (line > 0)
        nn_error_append(reader->error, reader->source->is_array ? ", row %zu" : ":%zu", line);
    nn_error_append(reader->error, ": %s", cause);
}

bool nn_normalise(nn_reader *reader, nn_span *name) {
    *name = nn_trim(*name);
    if (nn_is_ascii(*name))
        return true;
    utf8proc_uint8_t *composed = nullptr;
    utf8proc_ssize_t length =
        utf8proc_map((const utf8proc_uint8_t *)name->data, (utf8proc_ssize_t)name->length,
                     &composed, UTF8PROC_STABLE | UTF8PROC_COMPOSE);
    if (length < 0)
        return length == UTF8PROC_ERROR_NOMEM
                   ? nn_allocated(reader, false)
                   : NN_REFUSE(reader, nullptr, "a name is not UTF-8 text; see --encoding");
    free(reader->normalised);
    reader->normalised = (char *)composed;
    *name = (nn_span){reader->normalised, (size_t)length};
    return true;
}

uint32_t nn_find_node(nn_reader *reader, const nn_name_index *index, nn_span name) {
    return nn_normalise(reader, &name) ? nn_name_find(index, name) : NN_NO_NODE;
}

static bool within_limits(nn_reader *reader, size_t nodes, size_t edges) {
    nullnet_error cause;
    if (nn_check_size(nodes, edges, &cause) == NULLNET_OK)
        return true;
    nn_reader_fail(reader, 0, "%s", cause.message);
    return nn_succeeded(reader, NULLNET_TOO_LARGE);
}

bool nn_add_node_slowly(nn_reader *reader, nn_name_index *index, nn_span name, uint32_t *node) {
    nullnet_graph *graph = reader->graph;
    const char *as_given = name.data;
    size_t given_length = name.length;
    if (!nn_normalise(reader, &name))
        return false;
    bool changed = name.data != as_given || name.length != given_length;
    if (changed && (*node = nn_name_find(index, name)) != NN_NO_NODE)
        return true;
    *node = graph->list.nodes++;
    return within_limits(reader, graph->list.nodes, 0) &&
           nn_allocated(reader, nn_strings_add(&graph->names, name.data, name.length) &&
                                    nn_name_insert(index, name, *node));
}

bool nn_check_unlisted_nodes(nn_reader *reader, uint64_t count) {
    if (count <= reader->text.length + MOST_UNLISTED_NODES)
        return within_limits(reader, reader->graph->list.nodes + count, 0);
    nn_reader_fail(reader, 0, "it declares %llu nodes that it does not list; the limit is %d",
                   (unsigned long long)count, MOST_UNLISTED_NODES);
    return nn_succeeded(reader, NULLNET_TOO_LARGE);
}

bool nn_add_numbered_nodes(nn_reader *reader, const char *prefix, size_t first, uint64_t count) {
    nullnet_graph *graph = reader->graph;
    if (!nn_check_unlisted_nodes(reader, count))
        return false;
    for (size_t i = 0; i < count; i++, graph->list.nodes++)
        if (!nn_allocated(reader, nn_strings_add_number(&graph->names, prefix, first + i)))
            return false;
    return true;
}

bool nn_add_unnamed_nodes(nn_reader *reader, nn_name_index *index, const char *prefix, size_t first,
                          uint64_t count) {
    nn_strings name = {};
    bool added = nn_check_unlisted_nodes(reader, count);
    uint64_t goal = reader->graph->list.nodes + count;
    for (size_t number = first; added && reader->graph->list.nodes < goal; number++) {
        uint32_t node;
        name.count = name.used = 0;
        added = nn_allocated(reader, nn_strings_add_number(&name, prefix, number)) &&
                nn_add_node(reader, index, nn_name_at(&name, 0), &node);
    }
    nn_strings_free(&name);
    return added;
}

bool nn_parse_node(nn_reader *reader, nn_span word, uint64_t count, uint32_t *node) {
    uint64_t number;
    if (word.length == 0)
        return NN_REFUSE(reader, word.data, "a node number is missing; is the file truncated?");
    if (!nn_parse_count(word, &number) || number < 1 || number > count)
        return NN_REFUSE(reader, word.data, "'%.*s' is not a node number from 1 to %llu",
                         NN_SHOW(word), (unsigned long long)count);
    *node = (uint32_t)(number - 1);
    return true;
}

bool nn_parse_weight(nn_reader *reader, const char *at, nn_span word, double *weight) {
    return nn_parse_number(nn_trim(word), false, weight) ||
           NN_REFUSE(reader, at, "the weight '%.*s' is not a finite number", NN_SHOW(word));
}

bool nn_make_room_for_edge(nn_reader *reader, bool weighted) {
    nullnet_graph *graph = reader->graph;
    size_t count = graph->list.count;
    if (!within_limits(reader, 0, count + 1))
        return false;
    bool first_weight = weighted && !graph->weights;
    bool grown = NN_GROW(graph->edges, reader->edge_capacity, count + 1) &&
                 NN_GROW(reader->ways, reader->way_capacity, reader->edge_capacity);
    if (grown && (weighted || graph->weights))
        grown = NN_GROW(graph->weights, reader->weight_capacity, reader->edge_capacity);
    for (size_t i = 0; grown && first_weight && i < count; i++)
        graph->weights[i] = 1;
    return nn_allocated(reader, grown);
}

bool nn_set_weight(nn_reader *reader, size_t edge, double weight) {
    if (!nn_make_room_for_edge(reader, true))
        return false;
    reader->graph->weights[edge] = weight;
    reader->weights_given++;
    return true;
}

bool nn_set_attribute(nn_reader *reader, nn_span name, uint32_t node, nn_span value) {
    if (!nn_normalise(reader, &value))
        return false;
    if (value.length == 0)
        return true;
    nn_attribute *attribute = nn_attribute_find(reader->graph, name.data, name.length);
    if (!attribute && reader->graph->attribute_count == MOST_ATTRIBUTES)
        return NN_NOTE(reader, "node attributes past the first %d not used", MOST_ATTRIBUTES);
    if (!attribute)
        attribute = nn_attribute_add(reader->graph, name.data, name.length);
    return nn_allocated(reader,
                        attribute && nn_attribute_set(attribute, node, value.data, value.length));
}

bool nn_split_modes(nn_reader *reader, uint32_t first) {
    uint32_t nodes = reader->graph->list.nodes;
    free(reader->in_second_mode);
    reader->in_second_mode = nn_allocate(nodes, sizeof(bool));
    for (uint32_t node = 0; reader->in_second_mode && node < nodes; node++)
        reader->in_second_mode[node] = node >= first;
    return nn_allocated(reader, reader->in_second_mode != nullptr);
}

bool nn_note_count(nn_reader *reader, const char *what, uint64_t declared, uint64_t found) {
    return found == declared ||
           NN_NOTE(reader, "the header declares %llu %s, but the file holds %llu",
                   (unsigned long long)declared, what, (unsigned long long)found);
}

bool nn_check_count(nn_reader *reader, const char *at, const char *what, uint64_t declared,
                    uint64_t found) {
    if (found >= declared)
        return nn_note_count(reader, what, declared, found);
    return NN_REFUSE(
        reader, at,
        "the header declares %llu %s, but the file holds %llu: it is truncated, or the "
        "header is wrong",
        (unsigned long long)declared, what, (unsigned long long)found);
}
