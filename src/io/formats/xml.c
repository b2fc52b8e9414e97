#include "io/formats/xml.h"

static bool on_open(nn_xml_parser *parser, const char *element, const char **attributes) {
    nn_xml *xml = (nn_xml *)parser;
    xml->scopes[parser->depth] = xml->scopes[parser->depth - 1];
    if (parser->depth == 2 && strcmp(element, "graph") == 0 && xml->graphs++ > 0)
        xml->skipped_below = parser->depth;
    parser->text_length = 0;
    return xml->skipped_below || xml->open(xml, element, attributes);
}

static bool on_close(nn_xml_parser *parser, const char *element) {
    nn_xml *xml = (nn_xml *)parser;
    if (parser->depth == xml->skipped_below)
        xml->skipped_below = 0;
    return !parser->collecting_at || xml->close(xml, element);
}

static bool parse(nn_xml *xml) {
    nn_reader *reader = xml->reader;
    xml->parser = (nn_xml_parser){
        .source = reader->source, .error = reader->error, .open = on_open, .close = on_close};
    xml->scopes[0] = (nn_xml_scope){.node = NN_NO_NODE, .way = NN_LINK};
    nullnet_status status = nn_xml_parse(&xml->parser, nn_trim(reader->text), "UTF-8");
    return reader->status == NULLNET_OK && nn_succeeded(reader, status) &&
           (xml->graphs > 0 || NN_REFUSE(reader, nullptr, "it has no <graph> element"));
}

bool nn_xml_read(nn_xml *xml) {
    nn_reader *reader = xml->reader;
    bool read = parse(xml);
    for (size_t i = 0; read && i < xml->default_titles.count; i++)
        read = nn_set_default(reader, nn_name_at(&xml->default_titles, i),
                              nn_name_at(&xml->default_values, i));
    read = read && nn_note_later_networks(reader, xml->graphs > 1) &&
           nn_end_declarations(reader, &xml->nodes);
    free(xml->nodes.declared);
    nn_name_index_free(&xml->key_index);
    nn_strings_free(&xml->key_ids);
    nn_strings_free(&xml->key_titles);
    nn_strings_free(&xml->default_titles);
    nn_strings_free(&xml->default_values);
    return read;
}

bool nn_xml_open_node(nn_xml *xml, const char **attributes) {
    const char *id = nn_xml_attribute(attributes, "id");
    return (id || NN_REFUSE(xml->reader, nn_xml_at(&xml->parser), "a node has no id")) &&
           nn_declare_node(xml->reader, &xml->nodes, nn_xml_at(&xml->parser), nn_span_of(id),
                           &nn_xml_scope_of(xml)->node);
}

bool nn_xml_add_edge(nn_xml *xml, const char **attributes, double weight, nn_way way) {
    nn_reader *reader = xml->reader;
    const char *source = nn_xml_attribute(attributes, "source");
    const char *target = nn_xml_attribute(attributes, "target");
    if (!source || !target)
        return NN_REFUSE(reader, nn_xml_at(&xml->parser), "an edge lacks its source or target");
    nn_xml_scope_of(xml)->node = NN_NO_NODE;
    nn_xml_scope_of(xml)->edge = reader->graph->list.count + 1;
    uint32_t from, to;
    return nn_add_node(reader, &reader->names, nn_span_of(source), &from) &&
           nn_add_node(reader, &reader->names, nn_span_of(target), &to) &&
           nn_add_edge(reader, from, to, weight, way);
}

static bool add_span(nn_strings *strings, nn_span text) {
    return nn_strings_add(strings, text.data, text.length);
}

bool nn_xml_declare_key(nn_xml *xml, const char *id, const char *title) {
    nn_span key = nn_span_of(id ? id : "");
    bool is_new = nn_name_find(&xml->key_index, key) == NN_NO_NODE;
    return nn_allocated(
        xml->reader,
        add_span(&xml->key_ids, key) &&
            add_span(&xml->key_titles, title ? nn_span_of(title) : key) &&
            (!is_new || nn_name_insert(&xml->key_index, key, (uint32_t)xml->key_ids.count - 1)));
}

nn_span nn_xml_title_of(const nn_xml *xml, const char *id) {
    nn_span key = nn_span_of(id ? id : "");
    uint32_t place = nn_name_find(&xml->key_index, key);
    return place == NN_NO_NODE ? key : nn_name_at(&xml->key_titles, place);
}

nn_span nn_xml_last_title(const nn_xml *xml) {
    return xml->key_titles.count ? nn_name_at(&xml->key_titles, xml->key_titles.count - 1)
                                 : nn_span_of("");
}

bool nn_xml_add_default(nn_xml *xml, nn_span value) {
    return nn_allocated(xml->reader, add_span(&xml->default_titles, nn_xml_last_title(xml)) &&
                                         add_span(&xml->default_values, value));
}
