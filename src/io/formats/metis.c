/* METIS: "NODES EDGES [FORMAT [WEIGHTS]]", and then line i lists the neighbours of node i. */
#include "io/formats.h"

typedef struct metis {
    nn_reader *reader;
    nn_span rest;
    const char *header_at;
    uint64_t nodes, edges;
    uint64_t leading; /* numbers before the neighbours: a node's size and weights */
    bool weighted;
    uint64_t imbalance; /* 0 if every edge is listed alike at both ends */
} metis;

static bool next_line(metis *metis, nn_span *line) {
    while (nn_next_line(&metis->rest, line))
        if (!nn_starts_with(nn_trim(*line), "%"))
            return true;
    return false;
}

static bool read_header(metis *metis) {
    nn_span line = {metis->rest.data, 0};
    while (next_line(metis, &line) && nn_trim(line).length == 0)
        continue;
    metis->header_at = line.data;
    uint64_t format = 0, node_weights = 1,
             *fields[] = {&metis->nodes, &metis->edges, &format, &node_weights};
    size_t count = 0;
    nn_span word = nn_next_word(&line);
    for (; count < NN_COUNT(fields) && nn_parse_count(word, fields[count]); count++)
        word = nn_next_word(&line);
    if (count < 2 || word.length > 0 || format > 111 || format % 10 > 1 || format / 10 % 10 > 1)
        return NN_REFUSE(metis->reader, metis->header_at,
                         "a METIS file begins with its numbers of nodes and edges; if this is not "
                         "one, see --format");
    metis->weighted = format % 10;
    metis->leading = format / 100 + format / 10 % 10 * node_weights;
    return true;
}

static bool read_neighbours(metis *metis, uint32_t node, nn_span line) {
    nn_reader *reader = metis->reader;
    for (uint64_t i = 0; i < metis->leading && line.length > 0; i++)
        nn_next_word(&line);
    for (nn_span word; (word = nn_next_word(&line)).length > 0;) {
        uint32_t other;
        double weight = NN_NO_WEIGHT;
        if (!nn_parse_node(reader, word, metis->nodes, &other) ||
            (metis->weighted &&
             !nn_parse_weight(reader, word.data, nn_next_word(&line), &weight)) ||
            (node <= other && !nn_add_edge(reader, node, other, weight, NN_TWO_WAY)))
            return false;
        if (node != other)
            metis->imbalance += node < other ? nn_fingerprint(node, other, weight)
                                             : -nn_fingerprint(other, node, weight);
    }
    return true;
}

/* A blank line is an isolated node; editors may strip those at the end. */
static bool read_lines(metis *metis) {
    nn_reader *reader = metis->reader;
    if (!read_header(metis) || !nn_check_unlisted_nodes(reader, metis->nodes))
        return false;
    uint32_t node = 0;
    for (nn_span line; next_line(metis, &line);) {
        if (node == metis->nodes && nn_trim(line).length > 0)
            return NN_REFUSE(
                reader, line.data,
                "more lines than the %u nodes that the METIS header declares; if this is "
                "a list of edges, add --format edges",
                node);
        if (node < metis->nodes && !read_neighbours(metis, node++, line))
            return false;
    }
    if (metis->imbalance != 0 && node < metis->nodes)
        return nn_check_count(reader, metis->header_at, "nodes", metis->nodes, node);
    if (metis->imbalance != 0)
        return NN_REFUSE(
            reader, nullptr,
            "METIS lists each edge alike at both its ends, and this file does not; is it "
            "truncated, or does it need --format?");
    return nn_check_count(reader, metis->header_at, "edges", metis->edges,
                          reader->graph->list.count);
}

static bool read_metis(nn_reader *reader) {
    metis metis = {.reader = reader, .rest = reader->text};
    return read_lines(&metis) && nn_add_numbered_nodes(reader, "", 1, metis.nodes) &&
           (metis.leading == 0 || NN_NOTE(reader, "node weights not used"));
}

bool nn_read_exact_metis(nn_reader *reader) {
    metis metis = {.reader = reader, .rest = reader->text};
    return read_lines(&metis) && metis.edges == reader->graph->list.count && metis.edges > 1;
}

const nn_format nn_format_metis = {
    .name = "metis", .extensions = "graph metis", .read = read_metis};
