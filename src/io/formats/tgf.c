/* Trivial Graph Format: lines "ID [LABEL]", a line "#", then lines "FROM TO [LABEL]". */
#include "io/formats.h"
#include "io/labels.h"

static bool read_node(nn_reader *reader, nn_declarations *nodes, nn_span id, nn_span label) {
    uint32_t node;
    return nn_declare_node(reader, nodes, id.data, id, &node) &&
           nn_set_attribute(reader, nn_span_of("label"), node, nn_trim(label));
}

static bool read_edge(nn_reader *reader, nn_span from_id, nn_span rest, bool *labelled) {
    nn_span to_id = nn_next_word(&rest);
    if (to_id.length == 0)
        return NN_REFUSE(reader, from_id.data, "an edge needs two nodes; is the file truncated?");
    *labelled |= nn_trim(rest).length > 0;
    uint32_t from, to;
    return nn_add_node(reader, &reader->names, from_id, &from) &&
           nn_add_node(reader, &reader->names, to_id, &to) &&
           nn_add_edge(reader, from, to, NN_NO_WEIGHT, NN_LINK);
}

static bool read_tgf(nn_reader *reader) {
    nn_declarations nodes = {};
    bool read = true, in_edges = false, labelled = false;
    for (nn_span text = reader->text, line; read && nn_next_line(&text, &line);) {
        nn_span id = nn_next_word(&line);
        if (nn_is_word(id, "#"))
            in_edges = true;
        else if (id.length > 0)
            read = in_edges ? read_edge(reader, id, line, &labelled)
                            : read_node(reader, &nodes, id, line);
    }
    if (read && !in_edges)
        read = NN_REFUSE(reader, nullptr, "no line '#' follows the nodes; is the file truncated?");
    read = read && nn_end_declarations(reader, &nodes) && nn_name_nodes_by(reader, "label") &&
           nn_note_edge_attributes(reader, labelled);
    free(nodes.declared);
    return read;
}

const nn_format nn_format_tgf = {.name = "tgf", .extensions = "tgf", .read = read_tgf};
