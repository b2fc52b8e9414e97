/* Adjacency lists: a row for each node, with its name and then its neighbours'. */
#include "io/formats.h"
#include "io/table/headings.h"

/* Counts the rows in `*heads`, or sets it to SIZE_MAX if two begin with the same node. */
static bool read_lists(nn_reader *reader, size_t *heads) {
    nn_rows rows = nn_open_table(reader);
    nn_name_index seen = {.direct_limit = reader->names.direct_limit};
    reader->unordered = true;
    bool has_header =
        nn_next_row(&rows) && reader->options->header != NULLNET_NO &&
        (reader->options->header || nn_has_names(rows.table) || nn_lists_relatives(&rows));
    bool read = true, repeated = false;
    rows.next = has_header ? rows.next : rows.origin;
    while (read && nn_next_row(&rows)) {
        uint32_t node, neighbour;
        read = (nn_field(&rows, 0).length > 0 ||
                NN_REFUSE_ROW(&rows, rows.start, "the first name is empty")) &&
               nn_add_node(reader, &reader->names, nn_field(&rows, 0), &node);
        for (size_t column = 1; read && column < rows.filled; column++)
            if (has_header ? !nn_spells_missing(nn_field(&rows, column))
                           : nn_field(&rows, column).length > 0)
                read = nn_add_node(reader, &reader->names, nn_field(&rows, column), &neighbour) &&
                       nn_add_edge(reader, node, neighbour, NN_NO_WEIGHT, NN_LINK);
        if (read && nn_find_node(reader, &seen, nn_field(&rows, 0)) != NN_NO_NODE)
            repeated = true;
        else if (read)
            read = nn_allocated(
                reader, nn_name_insert(&seen, nn_name_at(&reader->graph->names, node), node));
    }
    *heads = repeated ? SIZE_MAX : seen.count;
    nn_name_index_free(&seen);
    nn_rows_free(&rows);
    return reader->status == NULLNET_OK;
}

static bool read_adjlist(nn_reader *reader) {
    size_t heads;
    return read_lists(reader, &heads);
}

bool nn_read_complete_adjlist(nn_reader *reader) {
    size_t heads;
    return read_lists(reader, &heads) && heads == reader->graph->list.nodes;
}

const nn_format nn_format_adjlist = {
    .name = "adjlist", .extensions = "adjlist", .read = read_adjlist, .is_table = true};
