/* The lines of an edge table that could be read two ways, judged against the nodes that the other
 * lines name. What the evidence does not settle is refused, with the option that would. */
#include "base/text.h"
#include "io/table/edge_table.h"

enum {

    /* Beyond this many rows, two matching counts are no coincidence. */
    MOST_ROWS_FOR_COINCIDENCE = 50,
    FEWEST_ROWS_FOR_A_PATTERN = 5
};

typedef struct name_survey {
    size_t count, numbers;
    uint64_t largest;
} name_survey;

static name_survey survey_names(const nullnet_graph *graph) {
    name_survey survey = {.count = graph->names.count};
    for (size_t node = 0; node < survey.count; node++) {
        uint64_t number;
        if (nn_parse_count(nn_name_at(&graph->names, node), &number)) {
            survey.numbers++;
            survey.largest = NN_MAX(survey.largest, number);
        }
    }
    return survey;
}

bool nn_is_node(nn_edge_table *table, nn_span name) {
    return nn_find_node(table->reader, &table->reader->names, name) != NN_NO_NODE ||
           nn_find_node(table->reader, table->target_names, name) != NN_NO_NODE;
}

static unsigned ends_that_are_nodes(nn_edge_table *table) {
    return (unsigned)nn_is_node(table, nn_field(&table->rows, table->from)) +
           (unsigned)nn_is_node(table, nn_field(&table->rows, table->to));
}

typedef enum reading {
    AS_EDGE,
    AS_NAMES,
    AS_COUNTS,
    AS_EITHER
} reading;

static reading judge_counts(nn_edge_table *table, nn_declared_counts counts, name_survey names,
                            size_t marked_lines) {
    bool rows_match =
        counts.rows == table->rows_read || counts.rows == table->rows_read + marked_lines;
    bool numbered = names.numbers == names.count;
    bool nodes_match = names.count <= counts.nodes &&
                       (!numbered || names.largest <= counts.nodes || names.count == counts.nodes);
    unsigned known = ends_that_are_nodes(table);
    if (table->reader->options->header == NULLNET_YES)
        return AS_COUNTS;
    if (2 * names.numbers < names.count && known == 0) /* two numbers above words */
        return counts.nodes == 0 && counts.rows == 1 ? AS_NAMES : AS_COUNTS;
    if (table->rows.filled == 3 && table->width == 2)
        return AS_COUNTS;
    if (table->rows_read == 0)
        return AS_EDGE;
    if (rows_match && nodes_match) {
        bool could_be_edge = (known == 2 || names.largest > counts.nodes) &&
                             counts.nodes != counts.rows && table->rows.filled == table->width;
        return could_be_edge && table->rows_read < MOST_ROWS_FOR_COINCIDENCE ? AS_EITHER
                                                                             : AS_COUNTS;
    }
    if (table->rows.filled == 2 && table->width > 2 && nodes_match)
        return AS_COUNTS;
    /* It fits a count of the nodes, and its other number is no node's: a file cut short? */
    bool stands_out = nodes_match && numbered && table->rows.filled == 2 &&
                      counts.rows > counts.nodes + 1 &&
                      table->rows_read >= FEWEST_ROWS_FOR_A_PATTERN;
    return stands_out ? AS_EITHER : AS_EDGE;
}

static bool has_digit(nn_span name) {
    for (size_t i = 0; i < name.length; i++)
        if (nn_is_digit(name.data[i]))
            return true;
    return false;
}

/* A word, or a letter or two above longer names. */
static bool could_be_a_heading(const nn_edge_table *table, nn_span name) {
    return !has_digit(name) &&
           (name.length > 2 || nn_strings_length(&table->reader->graph->names, 0) > 2);
}

/* Whether the first node is this name with another number, like node3 beside node1. */
static bool resembles_nodes(const nn_edge_table *table, nn_span name) {
    nn_span node = nn_name_at(&table->reader->graph->names, 0);
    uint64_t number;
    return node.length >= name.length && memcmp(node.data, name.data, name.length - 1) == 0 &&
           (node.length == name.length ||
            nn_parse_count(nn_span_after(node, name.length - 1), &number));
}

static reading judge_names(nn_edge_table *table, name_survey names) {
    const nn_rows *rows = &table->rows;
    nn_span from = nn_field(rows, table->from), to = nn_field(rows, table->to);
    if (table->first_row_is_header)
        return ends_that_are_nodes(table) > 0 ? AS_EITHER : AS_NAMES;
    double number;
    if (names.count == 0 || rows->width != table->width || from.length == 0 || to.length == 0 ||
        ends_that_are_nodes(table) > 0 || table->weight != NN_NO_COLUMN ||
        nn_field_number(rows, table->from, &number) || nn_field_number(rows, table->to, &number))
        return AS_EDGE;
    if (names.numbers == names.count)
        return AS_NAMES;
    nn_end_columns ends = nn_find_end_columns(rows);
    if (ends.evidence == NN_USUAL_NAMES && !resembles_nodes(table, from))
        return AS_NAMES;
    /* Where most edges are isolated pairs, one more is nothing odd. */
    if (2 * names.count > 3 * table->rows_read)
        return AS_EDGE;
    bool heading_like = could_be_a_heading(table, from) && could_be_a_heading(table, to);
    return ends.evidence != NN_UNKNOWN_NAMES || heading_like ? AS_EITHER : AS_EDGE;
}

/* The columns were chosen before the row was known to be a header. */
static bool names_other_columns(const nn_edge_table *table) {
    nn_end_columns ends = nn_find_end_columns(&table->rows);
    return !table->first_row_is_header && table->ends_assumed && ends.from + ends.to != 1;
}

static bool settle_first_row(nn_edge_table *table, name_survey names, size_t marked_lines) {
    nn_reader *reader = table->reader;
    nn_rows *rows = &table->rows;
    rows->next = table->first_row;
    if (!nn_next_row(rows))
        return false;
    nn_declared_counts counts;
    reading reading = AS_EDGE;
    if (reader->options->header != NULLNET_NO)
        reading = !table->preamble.counts.at && nn_row_as_counts(rows, &counts)
                      ? judge_counts(table, counts, names, marked_lines)
                      : judge_names(table, names);
    nn_span line = nn_trim(nn_span_between(rows->start, rows->next));
    if (reading == AS_EITHER || (reading == AS_NAMES && names_other_columns(table)))
        return NN_REFUSE(reader, rows->start,
                         "'%.*s' could be an edge or a header; add --header no or --header yes",
                         NN_SHOW(line));
    if (reading == AS_COUNTS)
        table->preamble.counts = counts;
    return reading != AS_EDGE || nn_add_edge_row(table);
}

/* Moves to the next line of `text` that begins with a mark but has the shape of an edge. */
static bool next_marked_edge(nn_edge_table *table, nn_span *text) {
    nn_rows *rows = &table->rows;
    double number;
    for (nn_span line; nn_next_line(text, &line);) {
        if (!nn_is_comment_mark(line.data[strspn(line.data, " \t")]))
            continue;
        rows->next = line.data;
        if (nn_next_row(rows) && rows->width == table->width && rows->filled > table->to &&
            (table->weight == NN_NO_COLUMN || nn_field_number(rows, table->weight, &number)))
            return true;
    }
    return false;
}

static bool some_node_is_marked(const nullnet_graph *graph) {
    for (size_t node = 0; node < graph->names.count; node++)
        if (nn_is_comment_mark(*nn_strings_get(&graph->names, node)))
            return true;
    return false;
}

/* A line such as "#tag user" is an edge if the header counts it, or if such names occur elsewhere.
 * It is a comment among numbered nodes, or if nothing ties it to the graph. */
static bool settle_marked_lines(nn_edge_table *table, name_survey names, size_t marked_lines) {
    nn_reader *reader = table->reader;
    nn_rows *rows = &table->rows;
    bool counted = table->first_row && table->preamble.counts.at == table->first_row &&
                   table->preamble.counts.rows == table->rows_read + marked_lines;
    bool marks_in_names = some_node_is_marked(reader->graph);
    const char *top = table->first_row && !counted ? rows->origin : table->body;
    nn_span text = nn_span_between(top, nn_span_end(reader->text));
    rows->dialect.comments = rows->dialect.quotes = false;
    bool searching =
        reader->options->comments == NULLNET_DETECT && (counted || names.numbers < names.count);
    while (searching && next_marked_edge(table, &text)) {
        nn_span name = rows->fields[0];
        bool attached = name.length > 1, inside = rows->start >= table->body;
        if (nn_find_end_columns(rows).evidence >= NN_USUAL_NAMES)
            continue;
        if (counted || (marks_in_names && (attached || nn_is_node(table, name)))) {
            if (!nn_add_edge_row(table))
                return false;
            marked_lines -= inside;
        } else if (ends_that_are_nodes(table) > 0 || (attached && inside)) {
            return NN_REFUSE(
                reader, rows->start,
                "this could be a comment, or an edge from '%.*s'; add --comments yes or "
                "--comments no",
                NN_SHOW(name));
        }
    }
    return reader->status == NULLNET_OK &&
           (marked_lines == 0 || NN_NOTE(reader, "%zu comment line%s among the edges skipped",
                                         marked_lines, nn_plural(marked_lines)));
}

bool nn_settle_doubts(nn_edge_table *table) {
    size_t marked_lines = table->rows.comments_skipped;
    const nullnet_graph *graph = table->reader->graph;
    name_survey names = survey_names(graph);
    return !table->width_from ||
           ((!table->first_row || settle_first_row(table, names, marked_lines)) &&
            nn_check_edge_columns(table) &&
            settle_marked_lines(table,
                                names.count == graph->names.count ? names : survey_names(graph),
                                marked_lines));
}
