/* Pajek networks (.net) and projects (.paj): sections that begin with a starred keyword. */
#include "io/formats.h"
#include "io/labels.h"
#include "io/table/preamble.h"

constexpr int LINES_SEARCHED = 50;

typedef struct pajek {
    nn_reader *reader;
    nn_span rest;
    uint64_t nodes, first_mode;
    bool *listed;     /* for each node */
    nn_span relation; /* such as ":1", of the first section that names one */
    bool has_vertices, has_arcs, has_edges, has_values;
    nn_scratch decoded;
} pajek;

/* The next line of this section, trimmed. */
static inline bool next_line(pajek *pajek, nn_span *line) {
    for (nn_span rest = pajek->rest; nn_next_line(&rest, line); pajek->rest = rest) {
        *line = nn_trim(*line);
        if (line->length == 0 || line->data[0] == '%')
            continue;
        if (line->data[0] == '*')
            return false;
        pajek->rest = rest;
        return true;
    }
    return false;
}

static bool read_vertex(pajek *pajek, nn_span line) {
    nn_reader *reader = pajek->reader;
    uint32_t node;
    if (!nn_parse_node(reader, nn_next_word(&line), pajek->nodes, &node))
        return false;
    nn_span label = line = nn_trim(line);
    if (nn_starts_with(line, "\"")) {
        const char *close = memchr(line.data + 1, '"', line.length - 1);
        if (!close)
            return NN_REFUSE(reader, line.data, "a quote is never closed; is the file truncated?");
        label = nn_span_between(line.data + 1, close);
    } else {
        label = nn_next_word(&line);
    }
    if (pajek->listed[node])
        return NN_REFUSE(reader, label.data, "vertex %u is listed twice", node + 1);
    pajek->listed[node] = true;
    return nn_decode_entities(reader, &pajek->decoded, &label) &&
           nn_set_attribute(reader, nn_span_of("label"), node, label);
}

static bool read_vertices(pajek *pajek, nn_span heading) {
    nn_reader *reader = pajek->reader;
    nn_span count = nn_next_word(&heading), first_mode = nn_next_word(&heading);
    bool two_mode = nn_parse_count(first_mode, &pajek->first_mode) && pajek->first_mode > 0;
    pajek->first_mode = two_mode ? pajek->first_mode : 0;
    if (!nn_parse_count(count, &pajek->nodes) || pajek->first_mode > pajek->nodes)
        return NN_REFUSE(
            reader, count.data,
            "*Vertices needs the number of nodes, and may add the size of the first mode");
    pajek->has_vertices = true;
    bool read = nn_add_numbered_nodes(reader, "", 1, pajek->nodes) &&
                nn_allocated(reader, (pajek->listed = nn_allocate_zeroed(pajek->nodes, 1))) &&
                (!two_mode || nn_split_modes(reader, (uint32_t)pajek->first_mode));
    for (nn_span line; read && next_line(pajek, &line);)
        read = read_vertex(pajek, line);
    return read;
}

/* After the two ends come a weight, drawing options such as "c black", or both. */
static bool read_pairs(pajek *pajek, nn_way way) {
    nn_reader *reader = pajek->reader;
    for (nn_span line; next_line(pajek, &line);) {
        uint32_t from, to;
        if (!nn_parse_node(reader, nn_next_word(&line), pajek->nodes, &from) ||
            !nn_parse_node(reader, nn_next_word(&line), pajek->nodes, &to))
            return false;
        nn_span third = nn_next_word(&line);
        double weight = NN_NO_WEIGHT;
        bool weighted = third.length > 0 &&
                        (strchr("0123456789+-.", third.data[0]) || line.length == 0) &&
                        third.data[0] != '[';
        if ((weighted && !nn_parse_weight(reader, third.data, third, &weight)) ||
            !nn_add_edge(reader, from, to, weight, way))
            return false;
    }
    return true;
}

static bool read_lists(pajek *pajek, nn_way way) {
    nn_reader *reader = pajek->reader;
    for (nn_span line; next_line(pajek, &line);) {
        uint32_t from, to;
        if (!nn_parse_node(reader, nn_next_word(&line), pajek->nodes, &from))
            return false;
        for (nn_span word; (word = nn_next_word(&line)).length > 0;)
            if (!nn_parse_node(reader, word, pajek->nodes, &to) ||
                !nn_add_edge(reader, from, to, NN_NO_WEIGHT, way))
                return false;
    }
    return true;
}

static bool read_matrix(pajek *pajek, const char *at) {
    nn_reader *reader = pajek->reader;
    uint64_t columns = pajek->nodes - pajek->first_mode, cell = 0;
    uint64_t cells = columns * (pajek->first_mode ? pajek->first_mode : columns);
    reader->symmetry = NN_SYMMETRY_AS_MATRIX;
    for (nn_span line; next_line(pajek, &line);) {
        for (nn_span word; (word = nn_next_word(&line)).length > 0; cell++) {
            double weight;
            if (cell == cells)
                return NN_REFUSE(reader, word.data,
                                 "the matrix has more cells than *Vertices allows");
            if (!nn_parse_weight(reader, word.data, word, &weight) ||
                (weight != 0 && !nn_add_edge(reader, (uint32_t)(cell / columns),
                                             (uint32_t)(pajek->first_mode + cell % columns), weight,
                                             pajek->first_mode ? NN_LINK : NN_ARC)))
                return false;
        }
    }
    return nn_check_count(reader, at, "matrix cells", cells, cell);
}

static bool read_links(pajek *pajek, nn_span keyword, nn_span heading) {
    nn_reader *reader = pajek->reader;
    if (!pajek->has_vertices)
        return NN_REFUSE(reader, keyword.data, "*Vertices must come before %.*s", NN_SHOW(keyword));
    nn_span relation = nn_next_word(&heading);
    if (nn_starts_with(relation, ":") && !pajek->relation.data)
        pajek->relation = relation;
    if (nn_starts_with(relation, ":") && !nn_span_equal(relation, pajek->relation))
        return NN_NOTE(reader, "only the first relation read");
    bool arcs = nn_starts_with(keyword, "*arcs");
    *(arcs ? &pajek->has_arcs : &pajek->has_edges) = true;
    if (nn_is_word(keyword, "*matrix"))
        return read_matrix(pajek, keyword.data);
    return nn_is_one_of(keyword, "*arcs *edges") ? read_pairs(pajek, arcs ? NN_ARC : NN_LINK)
                                                 : read_lists(pajek, arcs ? NN_ARC : NN_LINK);
}

/* A partition or vector has a *Vertices line of its own, and then a value a line. */
static bool read_values(pajek *pajek, nn_span name) {
    nn_span line;
    uint64_t count;
    if (next_line(pajek, &line) || !nn_next_line(&pajek->rest, &line) ||
        !nn_is_word(nn_next_word(&line), "*vertices") ||
        !nn_parse_count(nn_next_word(&line), &count) || count != pajek->nodes)
        return NN_NOTE(pajek->reader, "'%.*s' not used, as it does not fit the network",
                       NN_SHOW(name));
    uint32_t node = 0;
    for (; node < count && next_line(pajek, &line); node++)
        if (!nn_set_attribute(pajek->reader, name, node, line))
            return false;
    return nn_check_count(pajek->reader, name.data, "values", count, node);
}

/* Passes over a preface, or a section that is not used. */
static bool next_section(pajek *pajek, nn_span *keyword, nn_span *heading) {
    while (next_line(pajek, heading))
        continue;
    if (!nn_next_line(&pajek->rest, heading))
        return false;
    *keyword = nn_next_word(heading);
    *heading = nn_trim(*heading);
    return true;
}

static bool has_values(nn_span keyword) {
    return nn_is_one_of(keyword, "*partition *vector *permutation");
}

/* They may come before the network, so they are read after it. */
static bool read_all_values(pajek *pajek) {
    pajek->rest = pajek->reader->text;
    size_t networks = 0;
    for (nn_span keyword, name; networks < 2 && next_section(pajek, &keyword, &name);) {
        networks += nn_is_word(keyword, "*vertices");
        if (has_values(keyword) &&
            !read_values(pajek, name.length > 0 ? name : nn_span_after(keyword, 1)))
            return false;
    }
    return true;
}

static bool read_sections(pajek *pajek) {
    nn_reader *reader = pajek->reader;
    bool read = true;
    for (nn_span keyword, line; read && next_section(pajek, &keyword, &line);) {
        if (nn_is_one_of(keyword, "*network *vertices") && pajek->has_vertices)
            return nn_note_later_networks(reader, true);
        if (nn_is_word(keyword, "*vertices"))
            read = read_vertices(pajek, line);
        else if (nn_is_one_of(keyword, "*arcs *edges *arcslist *edgeslist *matrix"))
            read = read_links(pajek, keyword, line);
        else if (has_values(keyword))
            pajek->has_values = next_section(pajek, &keyword, &line);
        else if (!nn_is_one_of(keyword, "*network *cluster *hierarchy *description"))
            read = NN_REFUSE(reader, keyword.data,
                             "'%.*s' is not a Pajek section that nullnet knows", NN_SHOW(keyword));
    }
    return read;
}

static bool read_pajek(nn_reader *reader) {
    pajek pajek = {.reader = reader, .rest = reader->text};
    bool read = read_sections(&pajek) &&
                (pajek.has_vertices || NN_REFUSE(reader, nullptr, "it has no *Vertices line")) &&
                (!pajek.has_values || read_all_values(&pajek));
    free(pajek.decoded.data);
    free(pajek.listed);
    if (read && !pajek.has_arcs && !pajek.has_edges)
        return NN_REFUSE(reader, nullptr,
                         "it has no *Edges, *Arcs or *Matrix section; is it truncated?");
    reader->directed |= pajek.has_arcs && !pajek.has_edges;
    return read && nn_name_nodes_by(reader, "label");
}

static bool recognise(nn_span text) {
    nn_span line;
    for (size_t i = 0;
         i < LINES_SEARCHED && nn_next_line(&text, &line) && !nn_starts_with(line, NN_OWN_HEADER);
         i++)
        if (nn_is_one_of(nn_next_word(&line), "*vertices *network"))
            return true;
    return false;
}

/* No extension settles it: .net files are often plain edge lists. */
const nn_format nn_format_pajek = {
    .name = "pajek", .extensions = "paj", .recognise = recognise, .read = read_pajek};
