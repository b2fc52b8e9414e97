/* Matrix Market. Comments, which other programs skip, hold the names and the kind of graph. */
#include "io/write/writer.h"

static nullnet_status head(nullnet_writer *writer, nullnet_error *error) {
    const nullnet_edge_list *list = &writer->list;
    nn_sink *sink = &writer->sink;
    bool two_mode = list->kind == NULLNET_TWO_MODE;
    writer->losses |= (writer->graph->attribute_count > 0 ? NN_LOSES_ATTRIBUTES : 0) |
                      (nn_has_empty_name(writer->graph) ? NN_LOSES_EMPTY_NAME : 0);
    nn_put(sink, list->weights ? "%%MatrixMarket matrix coordinate real "
                               : "%%MatrixMarket matrix coordinate pattern ");
    nn_put(sink, list->kind == NULLNET_UNDIRECTED ? "symmetric\n"
                 : two_mode                       ? "general\n% two-mode\n"
                                                  : "general\n% directed\n");
    nullnet_status status = nn_spell_names(writer, nn_spell_on_one_line, error);
    for (uint32_t node = 0; status == NULLNET_OK && node < writer->spelt.count; node++) {
        nn_put(sink, "% name ");
        if (nn_strings_length(&writer->spelt, node) > 0)
            nn_put_name(writer, node);
        else
            nn_put_count(sink, node + 1);
        nn_put_char(sink, '\n');
    }
    nn_put_count(sink, two_mode ? list->first_mode : list->nodes);
    nn_put_char(sink, ' ');
    nn_put_count(sink, list->nodes - (two_mode ? list->first_mode : 0));
    nn_put_char(sink, ' ');
    nn_put_count(sink, list->count);
    nn_put_char(sink, '\n');
    return status;
}

/* A symmetric matrix is stored as its lower triangle. */
static void edges(nullnet_writer *writer, size_t first, size_t end) {
    const nullnet_edge_list *list = &writer->list;
    for (size_t i = first; i < end; i++) {
        nullnet_edge edge = nn_in_order(list, i);
        if (list->kind == NULLNET_UNDIRECTED)
            edge = (nullnet_edge){edge.to, edge.from};
        else if (list->kind == NULLNET_TWO_MODE)
            edge.to -= list->first_mode;
        nn_put_numbered_edge(writer, i, edge);
    }
}

const nn_write_format nn_write_mtx = {
    .name = "mtx", .extensions = "mtx", .head = head, .edges = edges, .drops_zeros = true};
