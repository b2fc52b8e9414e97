/* Edge tables: a row an edge. */
#include "io/table/edge_table.h"

#include "base/text.h"
#include "io/formats.h"

/* networkx writes an edge's data as {'weight': 2.5, ...}, or with NumPy as np.float64(2.5). */
static nn_span weight_in_dictionary(nn_span dictionary) {
    static const char key[] = "'weight':";
    const char *found = memmem(dictionary.data, dictionary.length, key, strlen(key));
    if (!found)
        return (nn_span){NULL, 0};
    const char *start = found + strlen(key);
    size_t length = strcspn(start, "(),}\n");
    if (start[length] == '(') {
        start += length + 1;
        length = strcspn(start, "),}\n");
    }
    return nn_trim((nn_span){start, length});
}

static bool read_weight(nn_edge_table *table, double *weight) {
    const nn_rows *rows = &table->rows;
    if (nn_field_number(rows, table->weight, weight))
        return true;
    nn_span text = nn_field(rows, table->weight);
    *weight = NN_NO_WEIGHT;
    if (nn_starts_with(text, "{") && text.data[text.length - 1] == '}') {
        text = weight_in_dictionary(text);
        if (!text.data || nn_parse_number(text, false, weight))
            return true;
    }
    return NN_REFUSE(
        table->reader, rows->start,
        "the weight '%.*s' in column %zu is not a plain, finite number such as 1234.5; "
        "correct it, or ignore the weights with --columns %zu,%zu",
        NN_SHOW(text), table->weight + 1, table->from + 1, table->to + 1);
}

static bool check_shape(nn_edge_table *table) {
    const nn_rows *rows = &table->rows;
    nn_reader *reader = table->reader;
    if (rows->width == 1)
        return NN_REFUSE(reader, rows->start,
                         "'%.*s' is one field, but an edge needs two; is it a title, or a line cut "
                         "short, or does the file need --separator or --format?",
                         NN_SHOW(rows->fields[0]));
    /* Spreadsheets may leave out the empty cells at the end of a row, or add some. */
    if (rows->filled > table->width || rows->width <= NN_MAX(table->from, table->to) ||
        (rows->width < table->width && rows->dialect.separator == ' '))
        return NN_REFUSE(
            reader, rows->start,
            "this line has %zu fields, but line %zu has %zu; quote any name that holds "
            "a separator, or add --format adjlist if each line lists a node's neighbours",
            rows->filled, nn_line_at(reader->source, table->width_from), table->width);
    size_t empty = rows->fields[table->from].length == 0 ? table->from : table->to;
    return rows->fields[empty].length > 0 || NN_REFUSE(reader, rows->start,
                                                       "column %zu is empty, but an edge needs two "
                                                       "names; is this a row of titles or totals?",
                                                       empty + 1);
}

static bool add_pending_rows(nn_edge_table *table) {
    nn_reader *reader = table->reader;
    bool added = true;
    for (size_t i = 0; added && i < table->pending_count; i++) {
        const nn_pending_row *row = &table->pending[i];
        uint32_t from, to;
        added = nn_add_node(reader, &reader->names, row->from, &from) &&
                nn_add_node(reader, table->target_names, row->to, &to) &&
                nn_add_edge(reader, from, to, row->weight, row->way);
    }
    table->pending_count = 0;
    return added;
}

static bool queue_row(nn_edge_table *table) {
    const nn_rows *rows = &table->rows;
    nn_reader *reader = table->reader;
    bool regular = rows->width == table->width && table->to < rows->width &&
                   table->from < rows->width && rows->fields[table->from].length > 0 &&
                   rows->fields[table->to].length > 0;
    if (!regular && !check_shape(table))
        return false;
    double weight = NN_NO_WEIGHT;
    if (table->weight != NN_NO_COLUMN && !read_weight(table, &weight))
        return false;
    bool arc = table->type == NN_NO_COLUMN ? table->preamble.kind == NULLNET_DIRECTED
                                           : nn_is_word(nn_field(rows, table->type), "directed");
    nn_span from = rows->fields[table->from], to = rows->fields[table->to];
    if (reader->names.hashed > 0) {
        nn_name_prefetch(&reader->names, from);
        nn_name_prefetch(table->target_names, to);
    }
    table->rows_read++;
    table->pending[table->pending_count++] =
        (nn_pending_row){from, to, weight, arc ? NN_ARC : NN_LINK};
    /* A field that had to be unquoted does not outlive its row. */
    bool can_wait = table->pending_count < NN_PENDING_ROWS && rows->unquoted_end == rows->unquoted;
    return can_wait || add_pending_rows(table);
}

bool nn_add_edge_row(nn_edge_table *table) {
    return queue_row(table) && add_pending_rows(table);
}

/* Files that are pasted together repeat their header. */
static bool read_body(nn_edge_table *table) {
    nn_rows *rows = &table->rows;
    nn_span header = {table->width_from, table->first_row || !table->width_from
                                             ? 0
                                             : strcspn(table->width_from, "\n") + 1};
    rows->next = table->body;
    rows->comments_skipped = 0;
    if ((header.length == 0 || !nn_is_digit(*header.data)) && nn_read_numbered_pairs(table))
        return true;
    size_t repeats = 0;
    while (table->reader->status == NULLNET_OK && nn_next_row(rows)) {
        if (nn_span_equal(nn_span_between(rows->start, rows->next), header))
            repeats++;
        else if (!queue_row(table))
            return false;
    }
    return table->reader->status == NULLNET_OK && add_pending_rows(table) &&
           (repeats == 0 || NN_NOTE(table->reader, "%zu repeat%s of the header skipped", repeats,
                                    nn_plural(repeats)));
}

/* Nodes that a header counts but no edge names are isolated. */
static bool check_node_count(nn_edge_table *table, nn_name_index *index, uint64_t declared) {
    nn_reader *reader = table->reader;
    if (index->count >= declared)
        return nn_check_count(reader, NULL, "nodes", declared, index->count);
    size_t missing = declared - index->count;
    return NN_NOTE(reader, "%zu isolated node%s added, as the header declares %llu nodes", missing,
                   nn_plural(missing), (unsigned long long)declared) &&
           nn_add_unnamed_nodes(reader, index, "", table->preamble.counts.first_number, missing);
}

static bool check_counts(nn_edge_table *table) {
    nn_reader *reader = table->reader;
    nn_declared_counts counts = table->preamble.counts;
    if (!counts.at || reader->options->header == NULLNET_NO)
        return true;
    if (counts.rows_unknown)
        counts.rows = table->rows_read;
    /* Some of SNAP's headers count an undirected edge twice. */
    if (counts.rows > 0 && counts.rows == 2 * table->rows_read && counts.at != table->first_row &&
        table->preamble.kind == NULLNET_UNDIRECTED && reader->names.count == counts.nodes) {
        if (!NN_NOTE(reader, "the header declares %llu edges, twice what the file holds",
                     (unsigned long long)counts.rows))
            return false;
    } else if (!nn_check_count(reader, counts.at, "edges", counts.rows, table->rows_read)) {
        nn_error_append(reader->error, "%s",
                        counts.at == table->first_row ? "" : " (--header no ignores it)");
        return false;
    }
    if (table->target_names == &reader->names)
        return check_node_count(table, &reader->names, counts.nodes);
    return counts.second_mode_nodes == 0 || check_node_count(table, &reader->names, counts.nodes);
}

/* The second mode's nodes are the targets of edges, and any isolated ones that are added last. */
static bool mark_modes(nn_edge_table *table) {
    nn_reader *reader = table->reader;
    uint32_t first_isolated = reader->graph->list.nodes;
    uint64_t declared = table->preamble.counts.second_mode_nodes;
    if ((declared > 0 && !check_node_count(table, table->target_names, declared)) ||
        !nn_split_modes(reader, first_isolated))
        return false;
    for (size_t i = 0; i < reader->graph->list.count; i++)
        reader->in_second_mode[reader->graph->edges[i].to] = true;
    return true;
}

static bool read_edge_table(nn_reader *reader) {
    nn_edge_table table = {.reader = reader,
                           .rows = nn_open_table(reader),
                           .second_mode_names.direct_limit = reader->names.direct_limit};
    table.preamble = nn_read_preamble(&table.rows);
    bool two_mode =
        table.preamble.kind == NULLNET_TWO_MODE || reader->options->kind == NULLNET_TWO_MODE;
    table.target_names = two_mode ? &table.second_mode_names : &reader->names;
    reader->unordered = true;
    reader->directed = table.preamble.kind == NULLNET_DIRECTED;
    reader->symmetry =
        table.preamble.unsure_of_direction ? NN_SYMMETRY_AS_REPEATS : NN_SYMMETRY_IGNORED;
    bool read = nn_choose_edge_layout(&table) && read_body(&table) && nn_settle_doubts(&table) &&
                check_counts(&table) && (!two_mode || mark_modes(&table));
    nn_rows_free(&table.rows);
    nn_name_index_free(&table.second_mode_names);
    const char *hint =
        table.width_from ? "" : "; add --comments no if lines that begin with # or % are edges";
    return read &&
           (reader->graph->list.nodes > 0 || NN_REFUSE(reader, NULL, "it holds no edges%s", hint));
}

const nn_format nn_format_edges = {"edges", .read = read_edge_table};
