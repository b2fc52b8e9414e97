/* What the evidence does not settle is refused, with the option that would. */
#include "io/table/edge_doubts.h"

/* Beyond this many rows, two matching counts are no coincidence. */
constexpr int MOST_ROWS_FOR_COINCIDENCE = 50;
constexpr int FEWEST_ROWS_FOR_A_PATTERN = 5;
constexpr int ROWS_CHECKED = 50;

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

static bool is_node(nn_edge_table *table, nn_span name) {
    return nn_find_node(table->reader, &table->reader->names, name) != NN_NO_NODE ||
           nn_find_node(table->reader, table->target_names, name) != NN_NO_NODE;
}

static unsigned ends_that_are_nodes(nn_edge_table *table) {
    return (unsigned)is_node(table, nn_field(table->rows, table->columns.ends.from)) +
           (unsigned)is_node(table, nn_field(table->rows, table->columns.ends.to));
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
    if (table->rows->filled == 3 && table->width == 2)
        return AS_COUNTS;
    if (table->rows_read == 0)
        return AS_EDGE;
    if (rows_match && nodes_match) {
        bool could_be_edge = (known == 2 || names.largest > counts.nodes) &&
                             counts.nodes != counts.rows && table->rows->filled == table->width;
        return could_be_edge && table->rows_read < MOST_ROWS_FOR_COINCIDENCE ? AS_EITHER
                                                                             : AS_COUNTS;
    }
    if (table->rows->filled == 2 && table->width > 2 && nodes_match)
        return AS_COUNTS;
    /* It fits a count of the nodes, and its other number is no node's: a file cut short? */
    bool stands_out = nodes_match && numbered && table->rows->filled == 2 &&
                      counts.rows > counts.nodes + 1 &&
                      table->rows_read >= FEWEST_ROWS_FOR_A_PATTERN;
    return stands_out ? AS_EITHER : AS_EDGE;
}

/* A word, or a letter or two above longer names. */
static bool could_be_a_heading(const nn_edge_table *table, nn_span name) {
    for (size_t i = 0; i < name.length; i++)
        if (nn_is_digit(name.data[i]))
            return false;
    return name.length > 2 || nn_strings_length(&table->reader->graph->names, 0) > 2;
}

/* pandas heads an unnamed column with 0, and people head one with its year. */
static bool could_head_weights(const nn_edge_table *table) {
    double number;
    size_t column = table->columns.weight;
    return column == NN_NO_COLUMN || (nn_field_number(table->rows, column, &number) &&
                                      ((number == 0 && table->survey->columns[column].zeros == 0) ||
                                       (number == floor(number) && fabs(number - 2000) < 50 &&
                                        table->survey->columns[column].least < 1900)));
}

/* pandas heads columns 0, 1, 2. That is an edge too, but an odd one among other ids or fractions.
 */
static bool could_number_columns(nn_edge_table *table) {
    const nn_survey *survey = table->survey;
    const nn_profile *columns = survey->columns;
    return table->rows->dialect.separator == ',' && nn_is_word(nn_field(table->rows, 0), "0") &&
           nn_counts_up(&survey->top) && survey->top.least == 1 && columns->texts == 0 &&
           columns->numbers > 1 && !is_node(table, nn_span_of("0")) &&
           (fmin(columns[0].least, columns[1].least) >= 10 ||
            (survey->width > 2 && columns[2].fractions == columns[2].numbers));
}

static reading judge_names(nn_edge_table *table, name_survey names) {
    const nn_rows *rows = table->rows;
    nn_ends ends = nn_ends_at(rows, table->columns.ends.from, table->columns.ends.to);
    if (table->survey->heading == NN_LIKELY_HEADER)
        return ends_that_are_nodes(table) > 0 ? AS_EITHER : AS_NAMES;
    /* Where most edges are isolated pairs, one more is nothing odd. */
    if (names.count == 0 || rows->width != table->width || ends_that_are_nodes(table) > 0 ||
        !could_head_weights(table) || !nn_is_text(rows, ends.from) || !nn_is_text(rows, ends.to) ||
        2 * names.count > 3 * table->rows_read)
        return AS_EDGE;
    return ends.naming || (could_be_a_heading(table, nn_field(rows, ends.from)) &&
                           could_be_a_heading(table, nn_field(rows, ends.to)))
               ? AS_EITHER
               : AS_EDGE;
}

/* Whoever made an array has taken off any header, unless it plainly is one. But pandas takes the
 * first row of any file for the names of its columns. */
static reading judge_head(nn_edge_table *table, name_survey names, size_t marked_lines,
                          nn_declared_counts *counts) {
    const nn_survey *survey = table->survey;
    bool is_array = table->reader->source->is_array;
    if (survey->heading == NN_NO_HEADER)
        return AS_EDGE;
    if (survey->heading == NN_SURE_HEADER)
        return is_array && !table->reader->options->header && !table->reader->options->columns &&
                       survey->head_is_given && table->columns.ends.naming < NN_USUAL_NAMES &&
                       ends_that_are_nodes(table) == 2
                   ? AS_EITHER
                   : AS_NAMES;
    bool may_count = !table->counts.in_comment && nn_row_as_counts(table->rows, counts) &&
                     (!is_array || table->rows_read >= MOST_ROWS_FOR_COINCIDENCE);
    reading reading = could_number_columns(table) ? AS_EITHER
                      : may_count ? judge_counts(table, *counts, names, marked_lines)
                                  : judge_names(table, names);
    return reading == AS_EITHER && is_array && survey->heading == NN_OPEN_HEADER ? AS_EDGE
                                                                                 : reading;
}

static bool settle_head(nn_edge_table *table, name_survey names, size_t marked_lines) {
    nn_rows *rows = table->rows;
    nn_declared_counts counts;
    if (!nn_go_to_row(rows, table->survey->head.start))
        return false;
    reading reading = judge_head(table, names, marked_lines, &counts);
    if (reading == AS_EITHER)
        return NN_REFUSE_ROW(rows, rows->start,
                             "'%.*s' and '%.*s' could be an edge (--header no) or a header "
                             "(--header yes); add the option that fits",
                             NN_SHOW(nn_field(rows, table->columns.ends.from)),
                             NN_SHOW(nn_field(rows, table->columns.ends.to)));
    if (reading == AS_COUNTS)
        table->counts = counts;
    return reading != AS_EDGE || nn_add_edge_row(table);
}

static bool has_decimal_point(nn_span name) {
    uint64_t number;
    return name.length > 2 && nn_is_word(nn_span_after(name, name.length - 2), ".0") &&
           nn_parse_count((nn_span){name.data, name.length - 2}, &number);
}

static bool opens_tuple(nn_span name) {
    return name.length > 1 && strchr("([", name.data[0]) && !memchr(name.data, ')', name.length) &&
           !memchr(name.data, ']', name.length);
}

/* What programs print when they are asked carelessly. */
static bool check_names(nn_edge_table *table) {
    nn_rows *rows = table->rows;
    size_t count = 0, mixed = 0, torn = 0, body = table->survey->body;
    for (rows->next = body; count < ROWS_CHECKED && nn_next_row(rows); count++) {
        nn_span from = nn_field(rows, table->columns.ends.from),
                to = nn_field(rows, table->columns.ends.to);
        uint64_t number;
        mixed += (has_decimal_point(from) && nn_parse_count(to, &number)) ||
                 (has_decimal_point(to) && nn_parse_count(from, &number));
        torn += opens_tuple(from);
        if (rows->dialect.separator == ' ' && nn_is_word(to, "{}"))
            return NN_REFUSE_ROW(rows, rows->start,
                                 "this is networkx's multi-line adjacency list; save it with "
                                 "write_adjlist instead");
    }
    if (count > 0 && torn == count)
        return NN_REFUSE_ROW(rows, body,
                             "these look like tuples or lists, split at their commas; write two "
                             "plain names a line");
    return count + 2 < FEWEST_ROWS_FOR_A_PATTERN || mixed < count ||
           table->target_names != &table->reader->names ||
           NN_REFUSE_ROW(rows, body,
                         "one column has ids like 1.0 and the other like 1, which are different "
                         "names; write both the same way");
}

/* Moves to the next line of `text` that begins with a mark but has the shape of an edge. */
static bool next_marked_edge(nn_edge_table *table, nn_span *text) {
    nn_rows *rows = table->rows;
    double number;
    for (nn_span line; nn_next_line(text, &line);) {
        if (!nn_is_comment_mark(line.data[strspn(line.data, " \t")]))
            continue;
        rows->next = (size_t)(line.data - table->reader->text.data);
        if (nn_next_row(rows) && rows->width == table->width &&
            rows->filled > table->columns.ends.to &&
            (table->columns.weight == NN_NO_COLUMN ||
             nn_field_number(rows, table->columns.weight, &number)))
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
    nn_rows *rows = table->rows;
    const nn_survey *survey = table->survey;
    bool counted = table->counts.in_row && table->counts.rows == table->rows_read + marked_lines;
    bool marks_in_names = some_node_is_marked(reader->graph);
    nn_span text = nn_span_after(
        reader->text, survey->heading < NN_SURE_HEADER && !counted ? rows->origin : survey->body);
    rows->dialect.comments = rows->dialect.quotes = false;
    bool searching =
        reader->options->comments == NULLNET_DETECT && (counted || names.numbers < names.count);
    while (searching && next_marked_edge(table, &text)) {
        nn_span name = rows->fields[0];
        bool attached = name.length > 1, inside = rows->start >= survey->body;
        if (nn_find_ends(rows).naming >= NN_USUAL_NAMES)
            continue;
        if (counted || (marks_in_names && (attached || is_node(table, name)))) {
            if (!nn_add_edge_row(table))
                return false;
            marked_lines -= inside;
        } else if (ends_that_are_nodes(table) > 0 || (attached && inside)) {
            return NN_REFUSE_ROW(
                rows, rows->start,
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
    size_t marked_lines = table->rows->comments_skipped;
    const nullnet_graph *graph = table->reader->graph;
    name_survey names = survey_names(graph);
    return table->survey->head.filled == 0 ||
           (settle_head(table, names, marked_lines) && check_names(table) &&
            (table->rows->table ||
             settle_marked_lines(table,
                                 names.count == graph->names.count ? names : survey_names(graph),
                                 marked_lines)));
}
