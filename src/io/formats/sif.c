/* Cytoscape's SIF: "NODE TYPE NEIGHBOUR...", or a lone node. If the file has any tab, only tabs
 * separate names. It has no quotes, comments or direction. */
#include "io/formats.h"
#include "io/table/rows.h"

static bool read_row(nn_reader *reader, const nn_rows *rows) {
    if (rows->filled == 2 || rows->fields[0].length == 0)
        return NN_REFUSE_ROW(
            rows, rows->start,
            "a SIF line is one node, or a node, a type and neighbours; is the file truncated?");
    uint32_t node, neighbour;
    bool read = nn_add_node(reader, &reader->names, rows->fields[0], &node);
    for (size_t column = 2; read && column < rows->filled; column++)
        if (rows->fields[column].length > 0)
            read = nn_add_node(reader, &reader->names, rows->fields[column], &neighbour) &&
                   nn_add_edge(reader, node, neighbour, NN_NO_WEIGHT, NN_LINK);
    return read;
}

static bool read_sif(nn_reader *reader) {
    nn_dialect dialect = {.separator = strchr(reader->text.data, '\t') ? '\t' : ' '};
    nn_rows rows = nn_rows_of_text(reader, dialect, 0);
    reader->unordered = true;
    while (nn_next_row(&rows) && read_row(reader, &rows))
        continue;
    nn_rows_free(&rows);
    return reader->status == NULLNET_OK && NN_NOTE(reader, "interaction types not used");
}

const nn_format nn_format_sif = {.name = "sif", .extensions = "sif", .read = read_sif};
