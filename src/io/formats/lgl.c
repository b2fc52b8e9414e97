/* Large Graph Layout: a line "# NODE", then a line "NEIGHBOUR [WEIGHT]" for each of its edges. */
#include "io/formats.h"

/* `hub` is the node of the last "#" line. */
static bool read_line(nn_reader *reader, nn_span line, uint32_t *hub) {
    if (line.data[0] == '#') {
        nn_span name = nn_trim(nn_span_after(line, 1));
        return name.length > 0 ? nn_add_node(reader, &reader->names, name, hub)
                               : NN_REFUSE(reader, line.data, "a node's name must follow the #");
    }
    nn_span name = nn_next_word(&line), word = nn_trim(line);
    if (*hub == NN_NO_NODE)
        return NN_REFUSE(reader, name.data, "an LGL file begins with a line '# NODE'");
    uint32_t neighbour;
    double weight = NN_NO_WEIGHT;
    return (word.length == 0 || nn_parse_weight(reader, word.data, word, &weight)) &&
           nn_add_node(reader, &reader->names, name, &neighbour) &&
           nn_add_edge(reader, *hub, neighbour, weight, NN_LINK);
}

static bool read_lgl(nn_reader *reader) {
    uint32_t hub = NN_NO_NODE;
    reader->unordered = true;
    for (nn_span text = reader->text, line; nn_next_line(&text, &line);) {
        line = nn_trim(line);
        if (line.length > 0 && !read_line(reader, line, &hub))
            return false;
    }
    return true;
}

const nn_format nn_format_lgl = {.name = "lgl", .extensions = "lgl", .read = read_lgl};
