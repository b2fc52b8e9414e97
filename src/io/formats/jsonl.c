/* JSON Lines as nullnet writes it: {"edges": [["a", "b"], ...]}, and optionally "nodes", "weights",
 * "directed", "first_mode" and "attributes". */
#include "io/formats.h"
#include "io/formats/node_link.h"

static bool read_edges(nn_reader *reader, const json_t *edges, const json_t *weights) {
    const char *at = reader->text.data;
    if (!json_is_array(edges))
        return NN_REFUSE(reader, at,
                         "this JSON has no list of \"links\", \"edges\" or \"elements\"; from "
                         "networkx, save node_link_data");
    for (size_t i = 0; i < json_array_size(edges); i++) {
        const json_t *edge = json_array_get(edges, i), *weight = json_array_get(weights, i);
        if (json_array_size(edge) != 2 || (weights && !json_is_number(weight)))
            return NN_REFUSE(
                reader, at,
                "edge %zu must be a pair of nodes, with a number in \"weights\" if that is given",
                i + 1);
        uint32_t from, to;
        if (!nn_add_json_node(reader, json_array_get(edge, 0), &from) ||
            !nn_add_json_node(reader, json_array_get(edge, 1), &to) ||
            !nn_add_edge(reader, from, to, weights ? json_number_value(weight) : NN_NO_WEIGHT,
                         reader->directed ? NN_ARC : NN_LINK))
            return false;
    }
    return true;
}

static bool read_attributes(nn_reader *reader, json_t *attributes) {
    for (void *entry = json_object_iter(attributes); entry;
         entry = json_object_iter_next(attributes, entry)) {
        for (uint32_t node = 0; node < reader->graph->list.nodes; node++) {
            char digits[NN_NUMBER_SIZE];
            nn_span value =
                nn_json_scalar(json_array_get(json_object_iter_value(entry), node), digits);
            if (value.data &&
                !nn_set_attribute(reader, nn_span_of(json_object_iter_key(entry)), node, value))
                return false;
        }
    }
    return true;
}

/* Only once it is parsed can one kind of JSON be told from another. */
static bool read_object(nn_reader *reader, json_t *object) {
    if (nn_is_node_link(object))
        return nn_read_node_link(reader, object);
    const json_t *nodes = json_object_get(object, "nodes"),
                 *first_mode = json_object_get(object, "first_mode");
    reader->directed = json_is_true(json_object_get(object, "directed"));
    uint32_t node;
    for (size_t i = 0; i < json_array_size(nodes); i++)
        if (!nn_add_json_node(reader, json_array_get(nodes, i), &node))
            return false;
    return read_attributes(reader, json_object_get(object, "attributes")) &&
           read_edges(reader, json_object_get(object, "edges"),
                      json_object_get(object, "weights")) &&
           (!json_is_integer(first_mode) ||
            nn_split_modes(reader, (uint32_t)json_integer_value(first_mode)));
}

static bool read_jsonl(nn_reader *reader) {
    return nn_read_json(reader, read_object);
}

static bool recognise(nn_span text) {
    text = nn_trim(text);
    return nn_starts_with(text, "{") && nn_starts_with(nn_trim(nn_span_after(text, 1)), "\"");
}

const nn_format nn_format_jsonl = {
    .name = "jsonl", .extensions = "jsonl json", .recognise = recognise, .read = read_jsonl};
