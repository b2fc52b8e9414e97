/* A table of node attributes: a column of node names, and a column for each attribute. */
#include <stdio.h>

#include "base/text.h"
#include "io/formats.h"
#include "io/table/column_names.h"

enum {
    ROWS_SAMPLED = 100
};

typedef struct attribute_table {
    nn_reader *reader; /* of the table, but it holds the network's graph */
    nn_rows rows;
    nn_strings headings;
    size_t key; /* the column of names */
} attribute_table;

static uint32_t node_in(attribute_table *table, size_t column) {
    return nn_find_node(table->reader, &table->reader->names, nn_field(&table->rows, column));
}

/* The column that names most nodes, among those with a heading like "id" or "name" and the first.
 * Beside an index column, which has no heading, the next one wins a tie. */
static size_t choose_key(attribute_table *table, size_t shift) {
    nn_rows *rows = &table->rows;
    const char *const keys[] = {"name", "node", "id", "label"};
    size_t columns[NN_COUNT(keys) + 2] = {0}, hits[NN_COUNT(columns)] = {0}, best = 0, indices = 0,
                                    sampled = 0;
    for (size_t i = 0; i < NN_COUNT(keys); i++)
        if ((columns[i] = nn_find_column(rows, keys[i])) != NN_NO_COLUMN)
            columns[i] += shift;
    columns[NN_COUNT(keys)] = nn_strings_length(&table->headings, 0) == 0;
    for (uint64_t number; sampled < ROWS_SAMPLED && nn_next_row(rows); sampled++) {
        indices += nn_parse_count(rows->fields[0], &number) && number - sampled <= 1;
        for (size_t i = 0; i < NN_COUNT(columns); i++)
            hits[i] += columns[i] != NN_NO_COLUMN && node_in(table, columns[i]) != NN_NO_NODE;
    }
    if (indices < sampled)
        hits[NN_COUNT(keys)] = 0;
    for (size_t i = 1; i < NN_COUNT(columns); i++)
        best = hits[i] > hits[best] ? i : best;
    return hits[best] > 0 ? columns[best] : 0;
}

/* The first row is a header unless it begins with a node's name or a number. R leaves out the cell
 * above its row names. */
static bool read_headings(attribute_table *table) {
    nn_rows *rows = &table->rows;
    size_t body_width = 0;
    for (int row = 0; row < 2 && nn_next_row(rows); row++)
        body_width = rows->width;
    rows->next = rows->origin;
    if (table->reader->status != NULLNET_OK || !nn_next_row(rows))
        return table->reader->status == NULLNET_OK &&
               NN_REFUSE(table->reader, NULL, "the file is empty");
    uint64_t number;
    bool header = node_in(table, 0) == NN_NO_NODE && !nn_parse_count(rows->fields[0], &number);
    size_t shift = header && body_width == rows->width + 1 && *rows->start == '"';
    bool added = !shift || nn_strings_add(&table->headings, "", 0);
    for (size_t column = 0; added && column < rows->width; column++)
        added = header ? nn_strings_add(&table->headings, rows->fields[column].data,
                                        rows->fields[column].length)
                       : nn_strings_add_number(&table->headings, "column", column + 1);
    const char *body = header ? rows->next : rows->origin;
    table->key = added && header ? choose_key(table, shift) : 0;
    rows->next = body;
    return nn_allocated(table->reader, added) && table->reader->status == NULLNET_OK;
}

static bool read_row(attribute_table *table, uint32_t node) {
    const nn_rows *rows = &table->rows;
    for (size_t column = 0; column < rows->filled; column++) {
        nn_span heading = nn_name_at(&table->headings, column);
        if (column != table->key && heading.length > 0 &&
            !nn_set_attribute(table->reader, heading, node, rows->fields[column]))
            return false;
    }
    return true;
}

static bool read_rows(attribute_table *table, bool *described) {
    nn_reader *reader = table->reader;
    nn_rows *rows = &table->rows;
    size_t strangers = 0, undescribed = reader->graph->list.nodes;
    while (nn_next_row(rows)) {
        if (rows->filled > table->headings.count)
            return NN_REFUSE(
                reader, rows->start,
                "this line has %zu fields, but the first has %zu; quote any value that "
                "holds a separator",
                rows->filled, table->headings.count);
        uint32_t node = node_in(table, table->key);
        if (node == NN_NO_NODE) {
            strangers++;
            continue;
        }
        if (described[node])
            return NN_REFUSE(reader, rows->start, "a second row for the node '%.*s'",
                             NN_SHOW(rows->fields[table->key]));
        described[node] = true;
        undescribed--;
        if (!read_row(table, node))
            return false;
    }
    if (reader->status == NULLNET_OK && undescribed == reader->graph->list.nodes)
        return NN_REFUSE(reader, NULL, "no row names a node of the network, such as '%.60s'",
                         undescribed ? nullnet_graph_node_name(reader->graph, 0) : "");
    return reader->status == NULLNET_OK &&
           (strangers == 0 ||
            NN_NOTE(reader, "%zu attribute row%s not used, having no node in the network",
                    strangers, nn_plural(strangers))) &&
           (undescribed == 0 || NN_NOTE(reader, "%zu node%s not in the attribute table",
                                        undescribed, nn_plural(undescribed)));
}

bool nn_read_attribute_table(nn_reader *network) {
    /* The options on a table's layout describe the network's file, not this one. */
    const nullnet_read_options options = {.encoding = network->options->encoding};
    nn_source source = {0};
    nn_reader reader = {&options, .error = network->error};
    if (nn_reader_open(&reader, &source, network->options->attributes)) {
        nullnet_graph *own = reader.graph;
        reader.graph = network->graph;
        reader.graph->has_attribute_table = true;
        attribute_table table = {&reader, nn_open_table(&reader)};
        bool repeated, *described = nn_allocate_zeroed(reader.graph->list.nodes, sizeof(bool));
        if (nn_allocated(&reader,
                         described &&
                             nn_name_index_all(&reader.names, &reader.graph->names, &repeated)) &&
            read_headings(&table))
            read_rows(&table, described);
        free(described);
        nn_strings_free(&table.headings);
        nn_rows_free(&table.rows);
        reader.graph = own;
    }
    nn_reader_free(&reader);
    free(source.data);
    return nn_succeeded(network, reader.status);
}
