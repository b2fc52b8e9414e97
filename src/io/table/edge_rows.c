#include "io/table/edge_rows.h"

#include "io/table/numbered_pairs.h"
#include "platform/bytes.h"

constexpr int NARROWEST_MITAB = 15;

/* networkx writes an edge's data as {'weight': 2.5, ...}, or with NumPy as np.float64(2.5). */
static nn_span weight_in_dictionary(nn_span dictionary) {
    static const char key[] = "'weight':";
    const char *found = nn_find_text(dictionary.data, dictionary.length, key);
    if (!found)
        return (nn_span){nullptr, 0};
    const char *start = found + strlen(key);
    size_t length = strcspn(start, "(),}\n");
    if (start[length] == '(') {
        start += length + 1;
        length = strcspn(start, "),}\n");
    }
    return nn_trim((nn_span){start, length});
}

static bool check_unused_column(const nn_edge_table *table) {
    const nn_rows *rows = table->rows;
    double number;
    if (!nn_field_number(rows, table->columns.perhaps_weight, &number) || number != 0)
        return true;
    size_t from = nn_number_of_column(rows, table->columns.ends.from),
           to = nn_number_of_column(rows, table->columns.ends.to),
           own = nn_number_of_column(rows, table->columns.perhaps_weight);
    return NN_REFUSE_ROW(
        rows, rows->start,
        "column %zu could be weights, and this 0 no edge (--columns %zu,%zu,%zu), or something "
        "else (--columns %zu,%zu); add the option that fits",
        own, from, to, own, from, to);
}

static bool read_weight(const nn_edge_table *table, double *weight) {
    const nn_rows *rows = table->rows;
    size_t column = table->columns.weight;
    if (nn_field_number(rows, column, weight))
        return true;
    nn_span text = nn_field(rows, column);
    *weight = NN_NO_WEIGHT;
    if (text.length > 1 && *text.data == '{' && text.data[text.length - 1] == '}') {
        text = weight_in_dictionary(text);
        if (!text.data || nn_parse_number(text, false, weight))
            return true;
    }
    size_t from = nn_number_of_column(rows, table->columns.ends.from),
           to = nn_number_of_column(rows, table->columns.ends.to);
    return NN_REFUSE_ROW(rows, rows->start,
                         "the weight '%.*s' in column %zu is %s; correct it, or ignore the weights "
                         "with --columns %zu,%zu",
                         NN_SHOW(text), nn_number_of_column(rows, column),
                         nn_spells_missing(text) ? "missing"
                         : nn_spells_number(text, ',', weight)
                             ? "unclear, as its comma could mark thousands or decimals"
                             : "not a finite number such as 1234.5",
                         from, to);
}

static bool check_shape(const nn_edge_table *table) {
    const nn_rows *rows = table->rows;
    nn_ends ends = table->columns.ends;
    if (rows->width == 1)
        return NN_REFUSE_ROW(rows, rows->start,
                             "'%.*s' is one field, but an edge needs two; is it a title, or a line "
                             "cut short, or does the file need --separator or --format?",
                             NN_SHOW(nn_field(rows, 0)));
    /* Spreadsheets may leave out the empty cells at the end of a row, or add some. */
    if (rows->filled > table->width || rows->width <= NN_MAX(ends.from, ends.to) ||
        (rows->width < table->width && rows->dialect.separator == ' '))
        return NN_REFUSE_ROW(
            rows, rows->start,
            "this line has %zu fields, but the first has %zu; quote any name that holds a "
            "separator, or add --format adjlist if each line lists a node's neighbours",
            rows->filled, table->width);
    size_t empty = nn_field(rows, ends.from).length == 0 ? ends.from : ends.to;
    return nn_field(rows, empty).length > 0 ||
           NN_REFUSE_ROW(rows, rows->start,
                         "column %zu is empty or missing, but an edge needs two names; is this a "
                         "row of titles or totals?",
                         nn_number_of_column(rows, empty));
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

/* MITAB has a dash for the partner of a protein that acts on itself. Elsewhere it may be a word. */
static bool is_no_partner(const nn_edge_table *table, nn_span name) {
    if (name.length != 1 || *name.data != '-')
        return false;
    nn_span heading = nn_field(&table->survey->head, table->columns.ends.to);
    return table->width >= NARROWEST_MITAB ||
           nn_find_text(heading.data, heading.length, "nteractor");
}

static bool queue_row(nn_edge_table *table) {
    const nn_rows *rows = table->rows;
    nn_reader *reader = table->reader;
    nn_pending_row row = {.from = nn_field(rows, table->columns.ends.from),
                          .to = nn_field(rows, table->columns.ends.to),
                          .weight = NN_NO_WEIGHT,
                          .way = table->way};
    bool is_regular = rows->width == table->width && row.from.length > 0 && row.to.length > 0;
    if ((!is_regular && !check_shape(table)) ||
        !(table->columns.weight == NN_NO_COLUMN ? check_unused_column(table)
                                                : read_weight(table, &row.weight)))
        return false;
    table->rows_read++;
    if (is_no_partner(table, row.from) || is_no_partner(table, row.to)) {
        uint32_t node;
        nn_span name = is_no_partner(table, row.to) ? row.from : row.to;
        table->lone_ends++;
        return is_no_partner(table, name) || nn_add_node(reader, &reader->names, name, &node);
    }
    if (table->columns.type != NN_NO_COLUMN)
        row.way = nn_is_word(nn_field(rows, table->columns.type), "directed") ? NN_ARC : NN_LINK;
    if (reader->names.hashed > 0) {
        nn_name_prefetch(&reader->names, row.from);
        nn_name_prefetch(table->target_names, row.to);
    }
    table->pending[table->pending_count++] = row;
    return (table->pending_count < NN_PENDING_ROWS &&
            nn_fields_last(rows, table->columns.ends.from, table->columns.ends.to)) ||
           add_pending_rows(table);
}

bool nn_add_edge_row(nn_edge_table *table) {
    return queue_row(table) && add_pending_rows(table);
}

/* Files that are pasted together repeat their header. */
bool nn_read_edge_rows(nn_edge_table *table) {
    nn_reader *reader = table->reader;
    nn_rows *rows = table->rows;
    const nn_survey *survey = table->survey;
    bool may_repeat = survey->heading >= NN_LIKELY_HEADER && !survey->head_is_given &&
                      nn_is_text(&survey->head, table->columns.ends.to);
    rows->next = survey->body;
    rows->comments_skipped = 0;
    if (table->target_names == &reader->names && table->columns.type == NN_NO_COLUMN &&
        table->columns.perhaps_weight == NN_NO_COLUMN &&
        nn_read_numbered_pairs(rows, &table->columns, table->way)) {
        table->rows_read = reader->graph->list.count;
        return true;
    }
    size_t repeats = 0;
    may_repeat |=
        survey->head_is_given && rows->table && table->columns.ends.naming == NN_CERTAIN_NAMES;
    while (reader->status == NULLNET_OK && nn_next_row(rows)) {
        if (may_repeat && nn_rows_are_equal(rows, &survey->head))
            repeats++;
        else if (!queue_row(table))
            return false;
    }
    return reader->status == NULLNET_OK && add_pending_rows(table) &&
           (repeats == 0 ||
            NN_NOTE(reader, "%zu repeat%s of the header skipped", repeats, nn_plural(repeats))) &&
           (table->lone_ends == 0 || NN_NOTE(reader, "%zu row%s with '-' for an end skipped",
                                             table->lone_ends, nn_plural(table->lone_ends)));
}
