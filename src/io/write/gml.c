/* GML, with each node's name as its label, and networkx's "bipartite" attribute for two modes. */
#include "base/memory.h"
#include "io/write/writer.h"

typedef enum attribute_style {
    LEFT_OUT,
    AS_TEXT,
    AS_NUMBER
} attribute_style;

static attribute_style style_of(const nullnet_graph *graph, size_t attribute) {
    const char *name = graph->attributes[attribute].name;
    bool whole, allowed = nn_lower(*name) >= 'a' && nn_lower(*name) <= 'z' &&
                          strcmp(name, "id") != 0 && strcmp(name, "label") != 0;
    for (const char *at = name; allowed && *at; at++)
        allowed = nn_is_digit(*at) || *at == '_' || (nn_lower(*at) >= 'a' && nn_lower(*at) <= 'z');
    return !allowed ? LEFT_OUT : nn_is_numeric(graph, attribute, &whole) ? AS_NUMBER : AS_TEXT;
}

static nullnet_status put_node(nullnet_writer *writer, uint32_t node, const attribute_style *styles,
                               nullnet_error *error) {
    nn_sink *sink = &writer->sink;
    nn_put(sink, "  node [ id ");
    nn_put_count(sink, node);
    nn_put(sink, " label \"");
    nn_put_name(writer, node);
    nn_put_char(sink, '"');
    if (writer->list.kind == NULLNET_TWO_MODE)
        nn_put(sink, node < writer->list.first_mode ? " bipartite 0" : " bipartite 1");
    nullnet_status status = NULLNET_OK;
    for (size_t i = 0; status == NULLNET_OK && i < writer->graph->attribute_count; i++) {
        const char *value = nn_value_to_write(writer, i, node);
        if (!value || styles[i] == LEFT_OUT)
            continue;
        nn_put_char(sink, ' ');
        nn_put(sink, writer->graph->attributes[i].name);
        nn_put(sink, styles[i] == AS_TEXT ? " \"" : " ");
        status = nn_put_spelt(writer, nn_spell_ascii, value, error);
        nn_put(sink, styles[i] == AS_TEXT ? "\"" : "");
    }
    nn_put(sink, " ]\n");
    return status;
}

static nullnet_status head(nullnet_writer *writer, nullnet_error *error) {
    const nullnet_graph *graph = writer->graph;
    attribute_style *styles = nn_allocate(graph->attribute_count, sizeof *styles);
    if (!styles)
        return nn_no_memory(error);
    for (size_t i = 0; i < graph->attribute_count; i++)
        if ((styles[i] = style_of(graph, i)) == LEFT_OUT)
            writer->losses |= NN_LOSES_SOME_ATTRIBUTES;
    writer->losses |= nn_has_empty_name(graph) ? NN_LOSES_EMPTY_NAME : 0;
    nn_put(&writer->sink, writer->list.kind == NULLNET_DIRECTED ? "graph [\n  directed 1\n"
                                                                : "graph [\n  directed 0\n");
    nn_put(&writer->sink, writer->sample.is_multigraph ? "  multigraph 1\n" : "");
    nullnet_status status = nn_spell_names(writer, nn_spell_ascii, error);
    for (uint32_t node = 0; status == NULLNET_OK && node < writer->list.nodes; node++)
        status = put_node(writer, node, styles, error);
    free(styles);
    return status;
}

static void edges(nullnet_writer *writer, size_t first, size_t end) {
    nn_sink *sink = &writer->sink;
    for (size_t i = first; i < end; i++) {
        nn_put(sink, "  edge [ source ");
        nn_put_count(sink, writer->list.edges[i].from);
        nn_put(sink, " target ");
        nn_put_count(sink, writer->list.edges[i].to);
        if (writer->list.weights) {
            nn_put(sink, " weight ");
            nn_put_number(sink, writer->list.weights[i]);
        }
        nn_put(sink, " ]\n");
    }
}

static void tail(nullnet_writer *writer) {
    nn_put(&writer->sink, "]\n");
}

const nn_write_format nn_write_gml = {
    .name = "gml", .extensions = "gml", .head = head, .edges = edges, .tail = tail};
