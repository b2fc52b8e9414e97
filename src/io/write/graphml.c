/* GraphML, with each node's name as its id, and networkx's "bipartite" attribute for two modes. */
#include "io/write/writer.h"

/* XML 1.0 has no way to write most control characters. */
static bool spell(FILE *out, const char *text) {
    for (; *text; text++) {
        if (*text == '&')
            fputs("&amp;", out);
        else if (strchr("<>\"\t\n\r", *text))
            fprintf(out, "&#%d;", *text);
        else if ((unsigned char)*text < ' ' || strncmp(text, "\xEF\xBF\xBE", 3) == 0 ||
                 strncmp(text, "\xEF\xBF\xBF", 3) == 0)
            return false;
        else
            fputc(*text, out);
    }
    return true;
}

static nullnet_status put_keys(nullnet_writer *writer, nullnet_error *error) {
    nn_sink *sink = &writer->sink;
    if (writer->list.weights)
        nn_put(sink,
               "<key id=\"weight\" for=\"edge\" attr.name=\"weight\" attr.type=\"double\"/>\n");
    if (writer->list.kind == NULLNET_TWO_MODE)
        nn_put(sink, "<key id=\"mode\" for=\"node\" attr.name=\"bipartite\" attr.type=\"int\"/>\n");
    nullnet_status status = NULLNET_OK;
    for (size_t i = 0; status == NULLNET_OK && i < writer->graph->attribute_count; i++) {
        bool whole;
        nn_put(sink, "<key id=\"a");
        nn_put_count(sink, i);
        nn_put(sink, "\" for=\"node\" attr.name=\"");
        status = nn_put_spelt(writer, spell, writer->graph->attributes[i].name, error);
        nn_put(sink, "\" attr.type=\"");
        nn_put(sink, !nn_is_numeric(writer->graph, i, &whole) ? "string"
                     : whole                                  ? "int"
                                                              : "double");
        nn_put(sink, "\"/>\n");
    }
    return status;
}

static nullnet_status put_node(nullnet_writer *writer, uint32_t node, nullnet_error *error) {
    nn_sink *sink = &writer->sink;
    nn_put(sink, "<node id=\"");
    nn_put_name(writer, node);
    nn_put(sink, "\">");
    if (writer->list.kind == NULLNET_TWO_MODE)
        nn_put(sink, node < writer->list.first_mode ? "<data key=\"mode\">0</data>"
                                                    : "<data key=\"mode\">1</data>");
    nullnet_status status = NULLNET_OK;
    for (size_t i = 0; status == NULLNET_OK && i < writer->graph->attribute_count; i++) {
        const char *value = nn_value_to_write(writer, i, node);
        if (!value)
            continue;
        nn_put(sink, "<data key=\"a");
        nn_put_count(sink, i);
        nn_put(sink, "\">");
        status = nn_put_spelt(writer, spell, value, error);
        nn_put(sink, "</data>");
    }
    nn_put(sink, "</node>\n");
    return status;
}

static nullnet_status head(nullnet_writer *writer, nullnet_error *error) {
    nn_put(&writer->sink, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                          "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n");
    nullnet_status status = nn_spell_names(writer, spell, error);
    if (status == NULLNET_OK)
        status = put_keys(writer, error);
    nn_put(&writer->sink, writer->list.kind == NULLNET_DIRECTED
                              ? "<graph edgedefault=\"directed\">\n"
                              : "<graph edgedefault=\"undirected\">\n");
    for (uint32_t node = 0; status == NULLNET_OK && node < writer->list.nodes; node++)
        status = put_node(writer, node, error);
    return status;
}

static void edges(nullnet_writer *writer, size_t first, size_t end) {
    nn_sink *sink = &writer->sink;
    for (size_t i = first; i < end; i++) {
        nn_put(sink, "<edge source=\"");
        nn_put_name(writer, writer->list.edges[i].from);
        nn_put(sink, "\" target=\"");
        nn_put_name(writer, writer->list.edges[i].to);
        if (writer->list.weights) {
            nn_put(sink, "\"><data key=\"weight\">");
            nn_put_number(sink, writer->list.weights[i]);
            nn_put(sink, "</data></edge>\n");
        } else {
            nn_put(sink, "\"/>\n");
        }
    }
}

static void tail(nullnet_writer *writer) {
    nn_put(&writer->sink, "</graph>\n</graphml>\n");
}

const nn_write_format nn_write_graphml = {
    .name = "graphml", .extensions = "graphml xml", .head = head, .edges = edges, .tail = tail};
