/* Pajek. */
#include "io/write/writer.h"

static nullnet_status head(nullnet_writer *writer, nullnet_error *error) {
    const nullnet_edge_list *list = &writer->list;
    nn_sink *sink = &writer->sink;
    writer->losses |= (writer->graph->attribute_count > 0 ? NN_LOSES_ATTRIBUTES : 0) |
                      (nn_has_empty_name(writer->graph) ? NN_LOSES_EMPTY_NAME : 0);
    nn_put(sink, "*Vertices ");
    nn_put_count(sink, list->nodes);
    if (list->kind == NULLNET_TWO_MODE) {
        nn_put_char(sink, ' ');
        nn_put_count(sink, list->first_mode);
    }
    nn_put_char(sink, '\n');
    nullnet_status status = nn_spell_names(writer, nn_spell_on_one_line, error);
    for (uint32_t node = 0; status == NULLNET_OK && node < list->nodes; node++) {
        nn_put_count(sink, node + 1);
        nn_put(sink, " \"");
        nn_put_name(writer, node);
        nn_put(sink, "\"\n");
    }
    nn_put(sink, list->kind == NULLNET_DIRECTED ? "*Arcs\n" : "*Edges\n");
    return status;
}

static void edges(nullnet_writer *writer, size_t first, size_t end) {
    for (size_t i = first; i < end; i++)
        nn_put_numbered_edge(writer, i, nn_in_order(&writer->list, i));
}

const nn_write_format nn_write_pajek = {
    .name = "pajek", .extensions = "net paj", .head = head, .edges = edges};
