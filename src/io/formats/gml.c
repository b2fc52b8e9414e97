/* GML (Himsolt 1997): nested lists of keys and values. */
#include "io/formats.h"
#include "io/labels.h"

constexpr int BYTES_SEARCHED = 4096;

typedef struct pair {
    nn_span key, value;
    bool is_list; /* the parser is then just inside it */
} pair;

typedef struct gml {
    nn_reader *reader;
    const char *at;
    nn_declarations nodes;
    nn_scratch decoded;
    pair *pairs; /* of the node being read, whose id may come last */
    size_t pair_capacity;
    bool has_edge_attributes;
} gml;

static inline const char *skip_space(const char *at) {
    for (;; at++) {
        if (*at == '#')
            at = strchr(at, '\n');
        else if (!nn_is_space(*at))
            return at;
    }
}

static inline const char *skip_word(const char *at) {
    while ((unsigned char)*at > ' ' && *at != '[' && *at != ']' && *at != '"')
        at++;
    return at;
}

/* False at the end of the list or text, and on failure. */
static inline bool next_pair(gml *gml, pair *pair, bool in_list) {
    const char *at = skip_space(gml->at);
    if (*at == ']' && in_list) {
        gml->at = at + 1;
        return false;
    }
    if (!*at)
        return in_list &&
               NN_REFUSE(gml->reader, at - 1, "a list is never closed; the file is truncated");
    pair->key = nn_span_between(at, skip_word(at));
    at = skip_space(nn_span_end(pair->key));
    pair->is_list = *at == '[';
    const char *end = *at == '"' ? strchr(at + 1, '"') : skip_word(at);
    if (pair->key.length == 0)
        return NN_REFUSE(gml->reader, at, "a key was expected here");
    if (!end || (end == at && !pair->is_list))
        return NN_REFUSE(gml->reader, pair->key.data,
                         "'%.*s' has no complete value; is the file truncated?",
                         NN_SHOW(pair->key));
    pair->value = nn_span_between(at + (*at == '"'), end);
    gml->at = end + (*at == '"' || pair->is_list);
    return true;
}

static bool skip_list(gml *gml) {
    pair pair;
    for (size_t depth = 1; depth > 0 && gml->reader->status == NULLNET_OK;) {
        if (!next_pair(gml, &pair, true))
            depth--;
        else if (pair.is_list)
            depth++;
    }
    return gml->reader->status == NULLNET_OK;
}

#define IS_KEY(pair, word)                                                                         \
    ((pair).key.length == sizeof(word) - 1 && memcmp((pair).key.data, word, sizeof(word) - 1) == 0)

static bool read_node(gml *gml, const char *start) {
    nn_reader *reader = gml->reader;
    nn_span id = {};
    size_t count = 0;
    for (pair pair; next_pair(gml, &pair, true);) {
        if (pair.is_list
                ? !skip_list(gml)
                : !nn_allocated(reader, NN_GROW(gml->pairs, gml->pair_capacity, count + 1)))
            return false;
        if (IS_KEY(pair, "id"))
            id = pair.value;
        else if (!pair.is_list)
            gml->pairs[count++] = pair;
    }
    uint32_t node;
    bool read = reader->status == NULLNET_OK &&
                (id.data || NN_REFUSE(reader, start, "a node has no id")) &&
                nn_declare_node(reader, &gml->nodes, start, id, &node);
    for (size_t i = 0; read && i < count; i++)
        read = nn_decode_entities(reader, &gml->decoded, &gml->pairs[i].value) &&
               nn_set_attribute(reader, gml->pairs[i].key, node, gml->pairs[i].value);
    return read;
}

static bool read_edge(gml *gml, const char *start) {
    nn_reader *reader = gml->reader;
    nn_span source = {}, target = {};
    double weight = NN_NO_WEIGHT, value = NN_NO_WEIGHT, number;
    for (pair pair; next_pair(gml, &pair, true);) {
        if (pair.is_list)
            skip_list(gml);
        else if (IS_KEY(pair, "source"))
            source = pair.value;
        else if (IS_KEY(pair, "target"))
            target = pair.value;
        else if (nn_is_word(pair.key, "weight"))
            nn_parse_weight(reader, pair.key.data, pair.value, &weight);
        else if (IS_KEY(pair, "value") && nn_parse_number(pair.value, false, &number))
            value = number;
        else
            gml->has_edge_attributes |= !IS_KEY(pair, "id");
        if (reader->status != NULLNET_OK)
            return false;
    }
    uint32_t from, to;
    return reader->status == NULLNET_OK &&
           ((source.data && target.data) ||
            NN_REFUSE(reader, start, "an edge lacks its source or target")) &&
           nn_add_node(reader, &reader->names, source, &from) &&
           nn_add_node(reader, &reader->names, target, &to) &&
           nn_add_edge(reader, from, to, isnan(weight) ? value : weight, NN_LINK);
}

static bool read_graph(gml *gml) {
    nn_reader *reader = gml->reader;
    for (pair pair; reader->status == NULLNET_OK && next_pair(gml, &pair, true);) {
        if (pair.is_list && IS_KEY(pair, "edge"))
            read_edge(gml, pair.key.data);
        else if (pair.is_list && IS_KEY(pair, "node"))
            read_node(gml, pair.key.data);
        else if (pair.is_list)
            skip_list(gml);
        else if (IS_KEY(pair, "directed"))
            reader->directed = nn_is_one_of(pair.value, "1 true");
    }
    if (reader->directed && reader->ways)
        memset(reader->ways, NN_ARC, reader->graph->list.count);
    return reader->status == NULLNET_OK;
}

static bool read_gml(nn_reader *reader) {
    gml gml = {.reader = reader, .at = reader->text.data};
    size_t graphs = 0;
    for (pair pair; reader->status == NULLNET_OK && next_pair(&gml, &pair, false);) {
        if (pair.is_list && IS_KEY(pair, "graph") && graphs++ == 0)
            read_graph(&gml);
        else if (pair.is_list)
            skip_list(&gml);
    }
    bool read =
        reader->status == NULLNET_OK &&
        (graphs > 0 ||
         NN_REFUSE(reader, nullptr, "it has no 'graph [', so it is not GML; see --format")) &&
        nn_note_later_networks(reader, graphs > 1) &&
        nn_note_edge_attributes(reader, gml.has_edge_attributes) &&
        nn_end_declarations(reader, &gml.nodes) &&
        nn_name_nodes_by(reader, nn_attribute_find(reader->graph, "label", 5) ? "label" : "name");
    free(gml.nodes.declared);
    free(gml.decoded.data);
    free(gml.pairs);
    return read;
}

static bool recognise(nn_span text) {
    nn_reader silent = {};
    gml gml = {.reader = &silent, .at = text.data};
    for (pair pair; gml.at - text.data < BYTES_SEARCHED && next_pair(&gml, &pair, false);)
        if (pair.is_list)
            return IS_KEY(pair, "graph") && next_pair(&gml, &pair, true) &&
                   !nn_is_digit(*pair.key.data) &&
                   (pair.is_list ||
                    nn_is_one_of(pair.key, "directed multigraph id label name comment hierarchic"));
    return false;
}

const nn_format nn_format_gml = {
    .name = "gml", .extensions = "gml", .recognise = recognise, .read = read_gml};
