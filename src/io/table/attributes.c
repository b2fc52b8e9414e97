#include "io/table/attributes.h"

#include "io/table/head.h"

constexpr int ROWS_SAMPLED = 100;

/* In order of preference. */
static const char *const KEYS[] = {"node", "name", "id", "label", "vertex", "index"};

typedef struct attribute_table {
    nn_reader *reader; /* of the table, but it holds the network's graph */
    nn_survey survey;
    bool adds_nodes;
    nn_strings headings;
    size_t key; /* the column of names; NN_NO_COLUMN if the rows are the nodes in order */
    size_t body;
    uint8_t *marks; /* for each node */
    size_t capacity;
} attribute_table;

/* pandas writes the ids of a column with a gap as 1.0. */
static uint32_t node_in(attribute_table *table, const nn_rows *row, size_t column) {
    uint32_t node = nn_find_node(table->reader, &table->reader->names, nn_field(row, column));
    char digits[NN_NUMBER_SIZE];
    double number;
    return node == NN_NO_NODE && nn_parse_number(nn_field(row, column), false, &number) &&
                   number < 0x1p53 && !table->adds_nodes
               ? nn_name_find(&table->reader->names, nn_spell_number(digits, number))
               : node;
}

static size_t count_nodes_in(attribute_table *table, size_t column) {
    nn_rows *rows = &table->survey.rows;
    uint32_t nodes[ROWS_SAMPLED];
    size_t count = 0;
    rows->next = table->body;
    for (size_t row = 0; column != NN_NO_COLUMN && row < ROWS_SAMPLED && nn_next_row(rows); row++) {
        size_t earlier = 0;
        nodes[count] = node_in(table, rows, column);
        while (nodes[earlier] != nodes[count])
            earlier++;
        count += earlier == count && nodes[count] != NN_NO_NODE;
    }
    return count;
}

/* The column that names most nodes. A tie goes to a heading like "name", then to the column beside
 * row numbers, then to the first. */
static size_t choose_key(attribute_table *table, bool has_header) {
    const nn_survey *survey = &table->survey;
    const nullnet_table *columns = survey->head.table;
    bool is_in_order = table->reader->source->is_array && !columns->has_row_labels;
    size_t candidates[NN_COUNT(KEYS) + 2], most = 0, key = is_in_order ? NN_NO_COLUMN : 0;
    for (size_t i = 0; i < NN_COUNT(KEYS); i++)
        candidates[i] = has_header ? nn_find_column(&survey->head, KEYS[i]) : NN_NO_COLUMN;
    if (table->adds_nodes && nn_find_column(&survey->head, "index id") == 0)
        candidates[0] = 0;
    bool is_numbered = nn_field(&survey->head, 0).length == 0 && nn_counts_up(survey->columns);
    candidates[NN_COUNT(KEYS)] = is_numbered ? 1 : NN_NO_COLUMN;
    candidates[NN_COUNT(KEYS) + 1] = key;
    for (size_t i = 0; i < NN_COUNT(candidates); i++) {
        size_t count = count_nodes_in(table, candidates[i]);
        key = count > most && (!is_in_order || 2 * count > NN_MIN(columns->rows, ROWS_SAMPLED))
                  ? candidates[i]
                  : key;
        most = NN_MAX(most, count);
    }
    return key;
}

/* The first row is a header unless it begins with a node's name or a number. */
static bool read_headings(attribute_table *table) {
    nn_survey *survey = &table->survey;
    const nn_rows *head = &survey->head;
    if (head->filled == 0)
        return NN_REFUSE(table->reader, nullptr, "the file is empty");
    bool has_header =
        survey->head_is_given || (!table->reader->source->is_array && !nn_is_number(head, 0) &&
                                  node_in(table, head, 0) == NN_NO_NODE);
    bool added = !has_header || nn_add_corner(survey);
    for (size_t column = 0; added && column < head->width; column++) {
        nn_span heading = nn_field(head, column);
        added = nn_allocated(table->reader,
                             has_header
                                 ? nn_strings_add(&table->headings, heading.data, heading.length)
                                 : nn_strings_add_number(&table->headings, "column", column + 1));
    }
    table->body = has_header ? survey->body : head->start;
    table->key = added ? choose_key(table, has_header) : 0;
    return table->reader->status == NULLNET_OK;
}

/* Only the table knows what its numbers' commas mean. */
static bool read_values(attribute_table *table, uint32_t node) {
    const nn_rows *rows = &table->survey.rows;
    for (size_t column = 0; column < rows->filled; column++) {
        nn_span heading = nn_name_at(&table->headings, column), value = nn_field(rows, column);
        char digits[NN_NUMBER_SIZE];
        double number;
        if (rows->dialect.decimal_mark &&
            (memchr(value.data, ',', value.length) ||
             (rows->dialect.decimal_mark == ',' && memchr(value.data, '.', value.length))) &&
            nn_field_number(rows, column, &number))
            value = nn_spell_number(digits, number);
        bool is_index = column == 0 && rows->table && rows->table->has_row_labels;
        if (column != table->key && heading.length > 0 && !is_index &&
            !nn_set_attribute(table->reader, heading, node, value))
            return false;
    }
    return true;
}

/* NN_NO_NODE if the row is of none. */
static bool find_node(attribute_table *table, uint32_t *node) {
    nn_reader *reader = table->reader;
    const nn_rows *rows = &table->survey.rows;
    size_t nodes = reader->graph->list.nodes;
    *node = table->key == NN_NO_COLUMN ? (uint32_t)(rows->start - table->body)
                                       : node_in(table, rows, table->key);
    if (*node != NN_NO_NODE || !table->adds_nodes)
        return true;
    if (!nn_add_node(reader, &reader->names, nn_field(rows, table->key), node) ||
        !nn_allocated(reader, NN_GROW(table->marks, table->capacity, nodes + 1)))
        return false;
    table->marks[nodes] = false;
    return true;
}

static bool read_rows(attribute_table *table) {
    nn_reader *reader = table->reader;
    nn_rows *rows = &table->survey.rows;
    const nullnet_graph *graph = reader->graph;
    size_t strangers = 0, described = 0;
    if (table->key == NN_NO_COLUMN && rows->table->rows != graph->list.nodes)
        return NN_REFUSE(reader, nullptr,
                         "it has %zu rows and no names, but the network has %u nodes",
                         rows->table->rows, graph->list.nodes);
    for (rows->next = table->body; nn_next_row(rows);) {
        uint32_t node;
        if (rows->filled > table->headings.count)
            return NN_REFUSE_ROW(rows, rows->start,
                                 "this line has %zu fields, but the first has %zu; quote any value "
                                 "that holds a separator",
                                 rows->filled, table->headings.count);
        if (!find_node(table, &node))
            return false;
        strangers += node == NN_NO_NODE;
        if (node == NN_NO_NODE)
            continue;
        if (table->marks[node]++)
            return NN_REFUSE_ROW(rows, rows->start, "a second row for the node '%.*s'",
                                 NN_SHOW(nn_field(rows, table->key)));
        described++;
        if (!read_values(table, node))
            return false;
    }
    size_t left = graph->list.nodes - described;
    if (reader->status == NULLNET_OK && described == 0)
        return NN_REFUSE(reader, nullptr, "no row names a node of the network, such as '%.60s'",
                         left ? nullnet_graph_node_name(graph, 0) : "");
    return reader->status == NULLNET_OK &&
           (strangers == 0 ||
            NN_NOTE(reader, "%zu attribute row%s not used, having no node in the network",
                    strangers, nn_plural(strangers))) &&
           (left == 0 ||
            NN_NOTE(reader, "%zu node%s not in the attribute table", left, nn_plural(left)));
}

/* The options on a table's layout describe the network's file, not this one. */
static bool read_table(nn_reader *network, const nn_source *source, bool adds_nodes) {
    nullnet_graph *graph = network->graph;
    nn_reader reader = {.options = &(nullnet_read_options){},
                        .source = source,
                        .text = nn_text_of(source),
                        .error = network->error,
                        .graph = graph,
                        .names.direct_limit = network->names.direct_limit};
    attribute_table table = {.reader = &reader,
                             .adds_nodes = adds_nodes,
                             .marks = calloc(graph->list.nodes + 1, 1),
                             .capacity = graph->list.nodes + 1};
    bool repeated;
    if (nn_allocated(&reader,
                     table.marks && nn_name_index_all(&reader.names, &graph->names, &repeated)) &&
        nn_survey_table(&table.survey, &reader) && read_headings(&table))
        read_rows(&table);
    free(table.marks);
    nn_strings_free(&table.headings);
    nn_survey_free(&table.survey);
    reader.graph = nullptr;
    nn_reader_free(&reader);
    return nn_succeeded(network, reader.status);
}

bool nn_read_node_table(nn_reader *network, const nn_source *source) {
    return read_table(network, source, !network->in_second_mode);
}

bool nn_read_attribute_table(nn_reader *network) {
    const nullnet_read_options *options = network->options;
    nn_source source = {
        .name = "the attributes", .table = options->attribute_table, .is_array = true};
    network->graph->has_attribute_table = true;
    nullnet_status status = NULLNET_OK;
    if (!source.table &&
        (status = nn_source_load(&source, options->attributes, network->error)) == NULLNET_OK)
        status = nn_source_open(&source, &(nullnet_read_options){.encoding = options->encoding},
                                network->error);
    bool read = nn_succeeded(network, status) && read_table(network, &source, false);
    nn_source_free(&source);
    return read;
}
