/* Node-link JSON, as networkx, D3, vis.js and graphology write it; and Cytoscape's, which puts the
 * lists in "elements" and each one's fields in "data". */
#include "io/formats/node_link.h"

#include "io/formats.h"
#include "io/labels.h"

typedef struct lists {
    const json_t *nodes, *edges; /* Cytoscape.js may have both in one */
    bool by_place;               /* an edge gives its nodes' places in their list, as in D3 */
    bool has_edge_attributes;
    nn_declarations declared;
} lists;

static json_t *first_of(const json_t *object, const char *key, const char *other) {
    json_t *value = json_object_get(object, key);
    return value ? value : json_object_get(object, other);
}

static json_t *fields_of(json_t *item) {
    json_t *data = json_object_get(item, "data");
    return json_is_object(data) && first_of(data, "id", "source") ? data : item;
}

/* graphology keeps them apart. */
static json_t *attributes_of(json_t *fields) {
    json_t *attributes = json_object_get(fields, "attributes");
    return json_is_object(attributes) ? attributes : fields;
}

static const json_t *elements_of(const json_t *value) {
    const json_t *elements = json_object_get(value, "elements");
    return elements ? elements : value;
}

bool nn_is_node_link(const json_t *value) {
    return elements_of(value) != value || json_is_array(value) || json_object_get(value, "links") ||
           json_is_object(json_array_get(json_object_get(value, "nodes"), 0)) ||
           json_is_object(json_array_get(json_object_get(value, "edges"), 0));
}

static bool read_node(nn_reader *reader, lists *lists, json_t *fields, size_t place) {
    json_t *id = first_of(fields, "id", "key"), *value;
    id = id                       ? id
         : lists->by_place        ? nullptr
         : json_is_object(fields) ? json_object_get(fields, "name")
                                  : fields;
    uint32_t node = reader->graph->list.nodes;
    if (id ? !nn_add_json_node(reader, id, &node) : !nn_add_numbered_nodes(reader, "", place, 1))
        return false;
    if (node != lists->declared.count++)
        return NN_REFUSE(reader, nullptr, "a second node has the id '%.60s'",
                         nn_strings_get(&reader->graph->names, node));
    const char *key;
    json_object_foreach(attributes_of(fields), key, value) {
        char digits[NN_NUMBER_SIZE];
        nn_span text = nn_json_scalar(value, digits);
        if (value != id && text.data && !nn_set_attribute(reader, nn_span_of(key), node, text))
            return false;
    }
    return true;
}

/* Once D3 has run, an end is the node's own object. */
static bool read_end(nn_reader *reader, const lists *lists, const json_t *end, size_t edge,
                     uint32_t *node) {
    end = json_is_object(end) ? first_of(end, "id", "index") : end;
    if (!end)
        return NN_REFUSE(reader, nullptr, "edge %zu lacks its source or target", edge + 1);
    if (!lists->by_place)
        return nn_add_json_node(reader, end, node);
    *node = (uint32_t)json_integer_value(end);
    return (json_is_integer(end) && (uint64_t)json_integer_value(end) < lists->declared.count) ||
           NN_REFUSE(reader, nullptr, "edge %zu names a node that is not in the list", edge + 1);
}

static bool read_edge(nn_reader *reader, lists *lists, json_t *fields, size_t place) {
    const json_t *attributes = attributes_of(fields),
                 *named = first_of(attributes, "weight", "Weight");
    const json_t *given = named ? named : json_object_get(attributes, "value");
    char digits[NN_NUMBER_SIZE];
    double weight = json_is_number(given) ? json_number_value(given) : NN_NO_WEIGHT;
    if (json_is_string(named) &&
        !nn_parse_weight(reader, nullptr, nn_json_scalar(named, digits), &weight))
        return false;
    if (json_is_array(named))
        return NN_REFUSE(reader, nullptr, "the weight of edge %zu is not a finite number",
                         place + 1);
    int used = 2 * (attributes == fields) + !isnan(weight) + !!first_of(attributes, "id", "key");
    lists->has_edge_attributes |= json_object_size(attributes) > (size_t)used;
    uint32_t from, to;
    return read_end(reader, lists, first_of(fields, "source", "from"), place, &from) &&
           read_end(reader, lists, first_of(fields, "target", "to"), place, &to) &&
           nn_add_edge(reader, from, to, weight, reader->directed ? NN_ARC : NN_LINK);
}

static bool is_edge(const lists *lists, const json_t *fields) {
    return lists->nodes != lists->edges ||
           (first_of(fields, "source", "from") && first_of(fields, "target", "to"));
}

/* Numbers are places, unless the nodes have ids that could be those numbers. */
static bool ends_are_places(const lists *lists) {
    const json_t *end = first_of(fields_of(json_array_get(lists->edges, 0)), "source", "from");
    const json_t *id = first_of(fields_of(json_array_get(lists->nodes, 0)), "id", "key");
    bool all_are_words = json_array_size(lists->nodes) > 0 && lists->nodes != lists->edges;
    for (size_t i = 0; id && all_are_words && i < json_array_size(lists->nodes); i++) {
        const char *text =
            json_string_value(first_of(fields_of(json_array_get(lists->nodes, i)), "id", "key"));
        all_are_words = text && !nn_parse_count(nn_span_of(text), &(uint64_t){0});
    }
    return all_are_words && json_is_object(json_array_get(lists->nodes, 0)) &&
           (json_is_integer(end) || (!id && json_is_object(end)));
}

bool nn_read_node_link(nn_reader *reader, json_t *value) {
    const json_t *elements = elements_of(value);
    bool is_mixed = json_is_array(elements);
    lists lists = {.nodes = is_mixed ? elements : json_object_get(elements, "nodes"),
                   .edges = is_mixed ? elements : first_of(elements, "links", "edges")};
    reader->graph->format = elements == value ? nn_format_node_link.name : nn_format_cytoscape.name;
    if (!json_is_array(lists.edges) && (elements == value || !json_is_array(lists.nodes)))
        return NN_REFUSE(
            reader, nullptr,
            "this JSON has no list of \"links\" or \"edges\"; from networkx, save node_link_data");
    if (elements == value && json_is_array(json_array_get(value, 0)))
        return NN_REFUSE(reader, nullptr,
                         "a JSON list of lists could be edges or a matrix; save it as CSV");
    const char *type =
        json_string_value(json_object_get(json_object_get(value, "options"), "type"));
    reader->directed =
        json_is_true(json_object_get(value, "directed")) || (type && strcmp(type, "directed") == 0);
    reader->is_silent_on_kind = !json_object_get(value, "directed") && !type;
    lists.by_place = ends_are_places(&lists);
    bool read = true;
    for (size_t i = 0; read && i < json_array_size(lists.nodes); i++) {
        json_t *fields = fields_of(json_array_get(lists.nodes, i));
        read = (is_mixed && is_edge(&lists, fields)) || read_node(reader, &lists, fields, i);
    }
    for (size_t i = 0; read && i < json_array_size(lists.edges); i++) {
        json_t *fields = fields_of(json_array_get(lists.edges, i));
        read = !is_edge(&lists, fields) || read_edge(reader, &lists, fields, i);
    }
    if (lists.declared.count == 0)
        lists.declared.count = reader->graph->list.nodes;
    return read && nn_note_edge_attributes(reader, lists.has_edge_attributes) &&
           nn_end_declarations(reader, &lists.declared) &&
           ((elements == value && !lists.by_place) || nn_name_nodes_by(reader, "name"));
}

static bool read_lists(nn_reader *reader) {
    return nn_read_json(reader, nn_read_node_link);
}

static bool recognise(nn_span text) {
    text = nn_trim(text);
    return nn_starts_with(text, "[") && nn_starts_with(nn_trim(nn_span_after(text, 1)), "{");
}

const nn_format nn_format_node_link = {
    .name = "node-link", .recognise = recognise, .read = read_lists};
const nn_format nn_format_cytoscape = {
    .name = "cytoscape", .extensions = "cyjs", .read = read_lists};
