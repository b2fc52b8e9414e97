/* GraphML. Nested graphs are flattened, and their enclosing nodes kept. */
#include "io/formats.h"
#include "io/formats/xml.h"

typedef struct graphml {
    nn_xml xml;
    bool key_is_for_nodes, key_is_for_edges, has_weight_key;
    double default_weight;
    nn_scratch title; /* of the open <data>; expat's own copy does not last */
    size_t title_length;
    bool has_edge_attributes;
} graphml;

static bool is_weight(const graphml *graphml, nn_span title) {
    return nn_is_word(title, "weight") || (!graphml->has_weight_key && nn_is_word(title, "value"));
}

static bool open_key(graphml *graphml, const char **attributes) {
    const char *domain = nn_xml_attribute(attributes, "for");
    bool for_all = !domain || strcmp(domain, "all") == 0;
    graphml->key_is_for_nodes = for_all || strcmp(domain, "node") == 0;
    graphml->key_is_for_edges = for_all || strcmp(domain, "edge") == 0;
    if (!nn_xml_declare_key(&graphml->xml, nn_xml_attribute(attributes, "id"),
                            nn_xml_attribute(attributes, "attr.name")))
        return false;
    graphml->has_weight_key |=
        graphml->key_is_for_edges && nn_is_word(nn_xml_last_title(&graphml->xml), "weight");
    return true;
}

static bool open_data(graphml *graphml, const char **attributes) {
    nn_span title = nn_xml_title_of(&graphml->xml, nn_xml_attribute(attributes, "key"));
    char *copy = nn_scratch_reserve(&graphml->title, title.length, 1);
    if (!nn_allocated(graphml->xml.reader, copy != nullptr))
        return false;
    memcpy(copy, title.data, title.length);
    graphml->title_length = title.length;
    nn_xml_collect_text(&graphml->xml.parser);
    return true;
}

static bool open_element(nn_xml *xml, const char *element, const char **attributes) {
    graphml *graphml = (struct graphml *)xml;
    nn_xml_scope *scope = nn_xml_scope_of(xml);
    if (strcmp(element, "edge") == 0) {
        const char *directed = nn_xml_attribute(attributes, "directed");
        nn_way way = !directed                                      ? scope->way
                     : nn_is_one_of(nn_span_of(directed), "true 1") ? NN_ARC
                                                                    : NN_LINK;
        return nn_xml_add_edge(xml, attributes, graphml->default_weight, way);
    }
    if (strcmp(element, "data") == 0)
        return open_data(graphml, attributes);
    if (strcmp(element, "node") == 0)
        return nn_xml_open_node(xml, attributes);
    if (strcmp(element, "port") == 0) /* its data is not the node's */
        scope->node = NN_NO_NODE;
    if (strcmp(element, "key") == 0)
        return open_key(graphml, attributes);
    if (strcmp(element, "default") == 0)
        nn_xml_collect_text(&xml->parser);
    if (strcmp(element, "graph") == 0) {
        const char *way = nn_xml_attribute(attributes, "edgedefault");
        *scope = (nn_xml_scope){.node = NN_NO_NODE,
                                .way = way && strcmp(way, "directed") == 0 ? NN_ARC : NN_LINK};
        xml->reader->directed |= scope->way == NN_ARC && xml->parser.depth == 2;
    }
    return strcmp(element, "hyperedge") != 0 ||
           NN_REFUSE(xml->reader, nn_xml_at(&xml->parser),
                     "hyperedges are not supported; write them as a two-mode graph");
}

static bool close_default(graphml *graphml, nn_span text) {
    nn_xml *xml = &graphml->xml;
    double weight;
    if (graphml->key_is_for_edges && is_weight(graphml, nn_xml_last_title(xml)) &&
        nn_parse_number(text, false, &weight))
        graphml->default_weight = weight;
    return !graphml->key_is_for_nodes || nn_xml_add_default(xml, text);
}

static bool close_element(nn_xml *xml, const char *element) {
    graphml *graphml = (struct graphml *)xml;
    nn_span text = nn_xml_text(&xml->parser), title = {graphml->title.data, graphml->title_length};
    const nn_xml_scope *scope = nn_xml_scope_of(xml);
    if (strcmp(element, "default") == 0)
        return close_default(graphml, text);
    if (scope->node != NN_NO_NODE)
        return nn_set_attribute(xml->reader, title, scope->node, text);
    if (!scope->edge || text.length == 0)
        return true;
    double weight;
    if (is_weight(graphml, title) && nn_parse_number(text, false, &weight))
        return nn_set_weight(xml->reader, scope->edge - 1, weight);
    graphml->has_edge_attributes = true;
    return !nn_is_word(title, "weight") ||
           nn_parse_weight(xml->reader, nn_xml_at(&xml->parser), text, &weight);
}

/* Such as igraph's n0, n1, ... or Cytoscape's numbers. */
static bool ids_are_serial(const nullnet_graph *graph) {
    uint64_t number;
    for (uint32_t node = 0; node < graph->list.nodes; node++) {
        nn_span id = nn_name_at(&graph->names, node);
        if (!nn_parse_count(nn_span_after(id, id.data[0] == 'n'), &number))
            return false;
    }
    return true;
}

static bool read_graphml(nn_reader *reader) {
    graphml graphml = {.xml = {.reader = reader, .open = open_element, .close = close_element},
                       .default_weight = NN_NO_WEIGHT};
    bool read = nn_xml_read(&graphml.xml) &&
                nn_note_edge_attributes(reader, graphml.has_edge_attributes) &&
                (!ids_are_serial(reader->graph) || nn_name_nodes_by(reader, "name"));
    free(graphml.title.data);
    return read;
}

static bool recognise(nn_span text) {
    return nn_starts_with(nn_xml_root(text), "graphml");
}

const nn_format nn_format_graphml = {
    .name = "graphml", .extensions = "graphml xml", .recognise = recognise, .read = read_graphml};
