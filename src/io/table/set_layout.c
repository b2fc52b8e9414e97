#include "io/table/set_layout.h"

#include "io/table/headings.h"

static const char SET_TITLES[] =
    "set geneset setname setid pathway term gsname module disease drug "
    "group cluster community complex category class";
static const char NODE_TITLES[] =
    "node nodes member members gene genes geneid genesymbol symbol "
    "entrez entrezid entrezgene protein target targets vertex species "
    "region word id name label x v1";

constexpr int JUDGED_COLUMNS = 16;

/* Of a column's cells below the first row. */
typedef struct column_facts {
    size_t filled, nodes, repeats, numbers, fractions;
} column_facts;

typedef struct table_facts {
    size_t rows, first_width, width;
    bool is_even, is_tabbed, has_empty_corner;
    bool begins_with_node, second_is_node;
    bool repeats_heading;
    size_t first_nodes;           /* cells of the first row that name one */
    size_t under_title;           /* the place of a header below a title, or 0 */
    size_t set_title, node_title; /* columns, or NN_NO_COLUMN */
    column_facts columns[JUDGED_COLUMNS];
    size_t nodes; /* cells that name one, in all */
} table_facts;

uint32_t nn_member_in(const nn_rows *rows, size_t column) {
    nn_reader *reader = rows->reader;
    nn_span name = nn_field(rows, column);
    uint32_t node = nn_find_node(reader, &reader->names, name);
    uint64_t number;
    /* pandas writes whole numbers as 7.0 in a column that has gaps. */
    if (node != NN_NO_NODE || name.length < 3 || memcmp(nn_span_end(name) - 2, ".0", 2) != 0)
        return node;
    name.length -= 2;
    return nn_parse_count(name, &number) ? nn_find_node(reader, &reader->names, name) : node;
}

static bool judge_cell(nn_rows *rows, size_t column, uint16_t *seen_in, table_facts *facts) {
    uint32_t node = nn_member_in(rows, column);
    facts->nodes += node != NN_NO_NODE;
    if (facts->rows == 0 || column >= JUDGED_COLUMNS || nn_field(rows, column).length == 0)
        return node != NN_NO_NODE;
    column_facts *own = &facts->columns[column];
    double number;
    own->filled++;
    bool is_number = nn_field_number(rows, column, &number);
    own->numbers += is_number;
    own->fractions += is_number && number != floor(number);
    if (node == NN_NO_NODE)
        return false;
    own->nodes++;
    own->repeats += seen_in[node] >> column & 1;
    seen_in[node] |= (uint16_t)(1 << column);
    return true;
}

static bool judge_table(nn_rows *rows, table_facts *facts) {
    uint16_t *seen_in = nn_allocate_zeroed(rows->reader->names.count, sizeof *seen_in);
    *facts = (table_facts){.is_even = true, .is_tabbed = rows->dialect.separator == '\t'};
    for (rows->next = rows->origin; seen_in && nn_next_row(rows); facts->rows++) {
        size_t nodes = 0;
        for (size_t column = 0; column < rows->filled; column++)
            nodes += judge_cell(rows, column, seen_in, facts);
        if (facts->rows == 0) {
            facts->first_nodes = nodes;
            facts->begins_with_node = nn_member_in(rows, 0) != NN_NO_NODE;
            facts->second_is_node = nn_member_in(rows, 1) != NN_NO_NODE;
            facts->first_width = rows->filled;
            facts->has_empty_corner = nn_field(rows, 0).length == 0;
            facts->set_title = nn_find_column(rows, SET_TITLES);
            facts->node_title = nn_find_column(rows, NODE_TITLES);
            facts->repeats_heading =
                rows->filled > 2 && nn_span_equal(nn_field(rows, 1), nn_field(rows, 2));
        }
        if (facts->rows == 1 && facts->first_width == 1 && rows->filled > 1 &&
            facts->first_nodes + nodes == 0)
            facts->under_title = rows->start;
        facts->is_even &= facts->rows < 2 || rows->filled == facts->width;
        facts->width = facts->rows == 1 ? rows->filled : NN_MAX(facts->width, rows->filled);
    }
    bool allocated = seen_in;
    free(seen_in);
    return rows->reader->status == NULLNET_OK && nn_allocated(rows->reader, allocated);
}

/* Spaces part the cells of a list only if that finds more nodes than whole lines do. */
static bool open_cells(nn_reader *reader, nn_rows *rows, table_facts *facts) {
    *rows = nn_open_table(reader);
    if (reader->status != NULLNET_OK || !judge_table(rows, facts))
        return false;
    if (rows->table || rows->dialect.separator == '\t')
        return true;
    nn_reader trial = nn_silent_reader(reader);
    trial.names = reader->names;
    nn_rows lines = nn_rows_like(rows, &trial, rows->origin);
    table_facts by_lines;
    lines.dialect.separator = '\t';
    bool judged = judge_table(&lines, &by_lines);
    nn_rows_free(&lines);
    free(trial.normalised);
    if (judged && by_lines.nodes > 0 &&
        (by_lines.nodes >= facts->nodes ||
         (by_lines.width > 1 && rows->dialect.separator == ' '))) {
        rows->dialect.separator = '\t';
        *facts = by_lines;
    }
    return nn_allocated(reader, trial.status != NULLNET_NO_MEMORY);
}

static bool open_rows(nn_reader *reader, nn_rows *rows, table_facts *facts) {
    if (!open_cells(reader, rows, facts))
        return false;
    if (!facts->under_title)
        return true;
    rows->origin = facts->under_title;
    return judge_table(rows, facts);
}

/* Most members of a set may be outside a small network. */
static bool holds_nodes(const table_facts *facts, size_t column) {
    return column < JUDGED_COLUMNS && facts->columns[column].nodes > 0 &&
           5 * facts->columns[column].nodes >= facts->columns[column].filled;
}

static size_t fullest_column(const table_facts *facts, size_t first, size_t but) {
    size_t best = first + (first == but);
    for (size_t column = best; column < NN_MIN(facts->width, JUDGED_COLUMNS); column++)
        if (column != but && facts->columns[column].nodes > facts->columns[best].nodes)
            best = column;
    return best;
}

static bool is_column_a_set(const table_facts *facts, size_t first) {
    bool is = facts->first_nodes == 0 && facts->first_width + first >= facts->width;
    for (size_t column = first; column < NN_MIN(facts->width, JUDGED_COLUMNS); column++)
        is &= holds_nodes(facts, column) && facts->columns[column].repeats == 0;
    return is;
}

static bool choose_two_columns(nn_reader *reader, const table_facts *facts, nn_set_layout *layout) {
    size_t first = layout->members;
    bool is_turned = !holds_nodes(facts, first + 1) && holds_nodes(facts, first);
    layout->form = NN_ROW_A_MEMBER;
    layout->name = first + is_turned;
    layout->members = first + !is_turned;
    const column_facts *names = &facts->columns[layout->name];
    if (2 * names->fractions > names->filled)
        return NN_REFUSE(reader, nullptr,
                         "column %zu holds measurements, and not the names of sets; for one set, "
                         "give its nodes alone",
                         layout->name + 1);
    return true;
}

/* Under a heading for the sets, several columns of nodes are all members, unless one is singled
 * out. */
static void choose_titled(const table_facts *facts, nn_set_layout *layout) {
    size_t first = layout->members, titled = facts->node_title + layout->lacks_corner;
    layout->name = facts->set_title + layout->lacks_corner;
    size_t next = layout->name + 1 + !holds_nodes(facts, layout->name + 1);
    bool is_titled = facts->node_title != NN_NO_COLUMN && holds_nodes(facts, titled) &&
                     !facts->repeats_heading,
         is_wide = !is_titled && holds_nodes(facts, next) && holds_nodes(facts, next + 1);
    layout->form = is_wide ? NN_ROW_A_SET : NN_ROW_A_MEMBER;
    layout->members = is_wide     ? next
                      : is_titled ? titled
                                  : fullest_column(facts, first, layout->name);
}

static bool holds_words(const table_facts *facts, size_t column) {
    return facts->columns[column].filled > 0 && facts->columns[column].numbers == 0;
}

static bool choose_layout(nn_reader *reader, const table_facts *facts, nn_set_layout *layout) {
    const nullnet_table *table = reader->source->table;
    bool is_titled = facts->first_nodes == 0 &&
                     (facts->set_title != NN_NO_COLUMN || facts->node_title != NN_NO_COLUMN);
    bool lacks_corner = is_titled && facts->is_even && facts->first_width + 1 == facts->width;
    size_t first = lacks_corner || facts->has_empty_corner || (table && table->has_row_labels),
           width = NN_MAX(facts->width, facts->first_width) - first;
    *layout = (nn_set_layout){.members = first,
                              .has_header = is_titled || first > 0 || nn_has_names(table),
                              .lacks_corner = lacks_corner};
    if (width <= 1)
        return true;
    if (facts->rows == 1) {
        if (width > 2 && facts->is_tabbed && !facts->begins_with_node)
            *layout =
                (nn_set_layout){.form = NN_ROW_A_SET, .members = facts->second_is_node ? 1 : 2};
        return true;
    }
    if (is_titled && facts->set_title != NN_NO_COLUMN && facts->is_even) {
        choose_titled(facts, layout);
        return true;
    }
    if (first > 0 && facts->set_title == NN_NO_COLUMN && holds_words(facts, 0) &&
        !holds_nodes(facts, 0) && holds_nodes(facts, 1) && holds_nodes(facts, 2)) {
        layout->form = NN_ROW_A_SET; /* the rows' labels name them */
        return true;
    }
    if (is_column_a_set(facts, first) && facts->node_title == NN_NO_COLUMN) {
        layout->form = NN_COLUMN_A_SET;
        layout->has_header = true;
        return true;
    }
    if (width == 2)
        return choose_two_columns(reader, facts, layout);
    if (!holds_nodes(facts, first) && (holds_nodes(facts, first + 2) || !facts->is_even)) {
        layout->form = NN_ROW_A_SET;
        layout->name = first;
        layout->members = first + (holds_nodes(facts, first + 1) ? 1 : 2);
        return true;
    }
    return NN_REFUSE(
        reader, nullptr,
        "it has %zu columns, and which of them hold sets is not clear; head two of them "
        "set and node, or save it as GMT with the extension .gmt",
        width);
}

bool nn_find_set_layout(nn_reader *reader, nn_rows *rows, nn_set_layout *layout) {
    table_facts facts;
    if (reader->source->table || strcmp(reader->source->extension, "gmt") != 0)
        return open_rows(reader, rows, &facts) && choose_layout(reader, &facts, layout);
    nullnet_read_options tabbed = {.separator = '\t'};
    const nullnet_read_options *given = reader->options;
    reader->options = &tabbed;
    *rows = nn_open_table(reader);
    reader->options = given;
    if (reader->status != NULLNET_OK || !judge_table(rows, &facts))
        return false;
    /* Some leave out the descriptions. One that is a number, or names a regulator, may be a node by
     * chance. */
    bool is_member =
        facts.rows > 1 ? holds_nodes(&facts, 1) && holds_words(&facts, 1) && !holds_nodes(&facts, 0)
                       : facts.second_is_node && !facts.begins_with_node;
    *layout = (nn_set_layout){.form = NN_ROW_A_SET, .members = is_member ? 1 : 2};
    return true;
}
