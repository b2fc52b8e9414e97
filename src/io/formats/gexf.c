/* GEXF 1.1 to 1.3. A dynamic graph is read as the union over all times. */
#include <stdio.h>

#include "io/formats.h"
#include "io/formats/xml.h"

typedef struct gexf {
    nn_xml xml;
    bool declaring_for_nodes, has_edge_attributes;
    char weight_key[NN_KEY_SIZE];
    size_t weighed_edge;                     /* the last to get a weight under that key */
    uint64_t declared_nodes, declared_edges; /* UINT64_MAX if not declared */
} gexf;

static nn_way way_named(const char *type, nn_way otherwise) {
    if (!type)
        return otherwise;
    return strcmp(type, "directed") == 0 ? NN_ARC
           : strcmp(type, "mutual") == 0 ? NN_TWO_WAY
                                         : NN_LINK;
}

static bool open_graph(nn_xml *xml, const char **attributes) {
    const char *mode = nn_xml_attribute(attributes, "mode");
    nn_xml_scope_of(xml)->way = way_named(nn_xml_attribute(attributes, "defaultedgetype"), NN_LINK);
    xml->reader->directed |= nn_xml_scope_of(xml)->way == NN_ARC;
    return !mode || strcmp(mode, "dynamic") != 0 || NN_NOTE(xml->reader, "times not used");
}

static bool open_node(nn_xml *xml, const char **attributes) {
    const char *label = nn_xml_attribute(attributes, "label");
    return nn_xml_open_node(xml, attributes) &&
           (!label || nn_set_attribute(xml->reader, nn_span_of("label"), nn_xml_scope_of(xml)->node,
                                       nn_span_of(label)));
}

static bool open_edge(nn_xml *xml, const char **attributes) {
    const char *given = nn_xml_attribute(attributes, "weight");
    double weight = NN_NO_WEIGHT;
    return (!given ||
            nn_parse_weight(xml->reader, nn_xml_at(&xml->parser), nn_span_of(given), &weight)) &&
           nn_xml_add_edge(
               xml, attributes, weight,
               way_named(nn_xml_attribute(attributes, "type"), nn_xml_scope_of(xml)->way));
}

static bool open_value(gexf *gexf, const char **attributes) {
    nn_xml *xml = &gexf->xml;
    const char *key = nn_xml_attribute(attributes, "for"),
               *value = nn_xml_attribute(attributes, "value");
    const nn_xml_scope *scope = nn_xml_scope_of(xml);
    key = key ? key : nn_xml_attribute(attributes, "id");
    if (!key || !value)
        return true;
    if (scope->node != NN_NO_NODE)
        return nn_set_attribute(xml->reader, nn_xml_title_of(xml, key), scope->node,
                                nn_span_of(value));
    bool is_weight = scope->edge && strcmp(key, gexf->weight_key) == 0;
    gexf->has_edge_attributes |= !is_weight;
    double weight;
    if (!is_weight ||
        !nn_parse_weight(xml->reader, nn_xml_at(&xml->parser), nn_span_of(value), &weight))
        return !is_weight;
    /* Over several times, the weights add up as those of repeated edges do. */
    weight += gexf->weighed_edge == scope->edge ? xml->reader->graph->weights[scope->edge - 1] : 0;
    gexf->weighed_edge = scope->edge;
    return nn_set_weight(xml->reader, scope->edge - 1, weight);
}

static bool open_attribute(gexf *gexf, const char **attributes) {
    const char *id = nn_xml_attribute(attributes, "id"),
               *title = nn_xml_attribute(attributes, "title");
    if (!gexf->declaring_for_nodes && id && title && nn_is_word(nn_span_of(title), "weight"))
        snprintf(gexf->weight_key, sizeof gexf->weight_key, "%s", id);
    return !gexf->declaring_for_nodes || nn_xml_declare_key(&gexf->xml, id, title);
}

static bool open_element(nn_xml *xml, const char *element, const char **attributes) {
    gexf *gexf = (struct gexf *)xml;
    if (strcmp(element, "edge") == 0)
        return open_edge(xml, attributes);
    if (strcmp(element, "node") == 0)
        return open_node(xml, attributes);
    if (strcmp(element, "attvalue") == 0)
        return open_value(gexf, attributes);
    if (strcmp(element, "graph") == 0)
        return open_graph(xml, attributes);
    if (strcmp(element, "attribute") == 0)
        return open_attribute(gexf, attributes);
    if (strcmp(element, "default") == 0 && gexf->declaring_for_nodes)
        nn_xml_collect_text(&xml->parser);
    const char *class = nn_xml_attribute(attributes, "class"),
               *count = nn_xml_attribute(attributes, "count");
    if (strcmp(element, "attributes") == 0)
        gexf->declaring_for_nodes = class && strcmp(class, "node") == 0;
    if (count && xml->parser.depth == 3)
        nn_parse_count(nn_span_of(count), strcmp(element, "nodes") == 0 ? &gexf->declared_nodes
                                                                        : &gexf->declared_edges);
    return true;
}

static bool close_default(nn_xml *xml, const char *) {
    return nn_xml_add_default(xml, nn_xml_text(&xml->parser));
}

/* The counts are optional hints, and well-formed XML is not truncated, so they only earn a note. */
static bool note_count(nn_reader *reader, const char *what, uint64_t declared, size_t found) {
    return declared == UINT64_MAX || nn_note_count(reader, what, declared, found);
}

static bool read_gexf(nn_reader *reader) {
    gexf gexf = {.xml = {.reader = reader, .open = open_element, .close = close_default},
                 .weight_key = "weight",
                 .declared_nodes = UINT64_MAX,
                 .declared_edges = UINT64_MAX};
    return nn_xml_read(&gexf.xml) &&
           note_count(reader, "nodes", gexf.declared_nodes, reader->graph->list.nodes) &&
           note_count(reader, "edges", gexf.declared_edges, reader->graph->list.count) &&
           nn_note_edge_attributes(reader, gexf.has_edge_attributes) &&
           nn_name_nodes_by(reader, "label");
}

static bool recognise(nn_span text) {
    return nn_starts_with(nn_xml_root(text), "gexf");
}

const nn_format nn_format_gexf = {
    .name = "gexf", .extensions = "gexf", .recognise = recognise, .read = read_gexf};
