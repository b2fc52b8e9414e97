/* Edge tables: a row an edge. */
#include "io/table/edge_doubts.h"
#include "io/table/tables.h"

constexpr int FEWEST_ROWS_FOR_A_HINT = 12;

/* Nodes that a header counts but no edge names are isolated. */
static bool check_node_count(nn_edge_table *table, nn_name_index *index, uint64_t declared) {
    nn_reader *reader = table->reader;
    if (index->count >= declared)
        return nn_check_count(reader, nullptr, "nodes", declared, index->count);
    size_t missing = declared - index->count;
    return NN_NOTE(reader, "%zu isolated node%s added, as the header declares %llu nodes", missing,
                   nn_plural(missing), (unsigned long long)declared) &&
           nn_add_unnamed_nodes(reader, index, "", table->counts.first_number, missing);
}

static bool check_counts(nn_edge_table *table) {
    nn_reader *reader = table->reader;
    nn_declared_counts counts = table->counts;
    if ((!counts.in_comment && !counts.in_row) || reader->options->header == NULLNET_NO)
        return true;
    if (counts.rows_unknown)
        counts.rows = table->rows_read;
    /* Some of SNAP's headers count an undirected edge twice. */
    if (counts.rows > 0 && counts.rows == 2 * table->rows_read && counts.in_comment &&
        table->survey->preamble.kind == NULLNET_UNDIRECTED && reader->names.count == counts.nodes) {
        if (!NN_NOTE(reader, "the header declares %llu edges, twice what the file holds",
                     (unsigned long long)counts.rows))
            return false;
    } else if (!nn_check_count(reader,
                               table->rows->table ? nullptr : reader->text.data + counts.place,
                               "edges", counts.rows, table->rows_read)) {
        nn_error_append(reader->error, "%s", counts.in_row ? "" : " (--header no ignores it)");
        return false;
    }
    return (table->target_names != &reader->names && counts.second_mode_nodes == 0) ||
           check_node_count(table, &reader->names, counts.nodes);
}

/* The second mode's nodes are the targets of edges, and any isolated ones that are added last. */
static bool mark_modes(nn_edge_table *table) {
    nn_reader *reader = table->reader;
    uint32_t first_isolated = reader->graph->list.nodes;
    uint64_t declared = table->counts.second_mode_nodes;
    if ((declared > 0 && !check_node_count(table, table->target_names, declared)) ||
        !nn_split_modes(reader, first_isolated))
        return false;
    for (size_t i = 0; i < reader->graph->list.count; i++)
        reader->in_second_mode[reader->graph->edges[i].to] = true;
    return true;
}

/* Two columns that share no name are two modes if their headings name two kinds of thing. */
static bool look_for_modes(nn_edge_table *table) {
    nn_reader *reader = table->reader;
    const nullnet_graph *graph = reader->graph;
    uint8_t *sides = calloc(graph->list.nodes + 1, 1);
    size_t seen[2] = {0, 0};
    bool are_apart = nn_allocated(reader, sides != nullptr);
    for (size_t i = 0; are_apart && i < graph->list.count; i++) {
        nullnet_edge edge = graph->edges[i];
        seen[0] += !sides[edge.from];
        seen[1] += !sides[edge.to];
        sides[edge.from] |= 1;
        sides[edge.to] |= 2;
        are_apart = sides[edge.from] == 1 && sides[edge.to] == 2;
    }
    free(sides);
    if (are_apart && table->columns.ends.kind == NULLNET_TWO_MODE)
        return mark_modes(table);
    if (!are_apart || graph->list.count < FEWEST_ROWS_FOR_A_HINT || NN_MIN(seen[0], seen[1]) < 2)
        return reader->status == NULLNET_OK;
    return NN_NOTE(reader, "no name is in both columns, so it may be two-mode (see --bipartite)");
}

/* Two kinds of thing may each be numbered from 1. */
static bool is_two_mode(const nn_survey *survey, nn_ends ends) {
    nullnet_kind asked = survey->reader->options->kind;
    return asked == NULLNET_TWO_MODE || survey->preamble.kind == NULLNET_TWO_MODE ||
           (ends.kind == NULLNET_TWO_MODE && ends.naming && asked != NULLNET_DIRECTED &&
            !survey->preamble.kind &&
            survey->columns[ends.from].texts + survey->columns[ends.to].texts == 0);
}

static bool read_rows(nn_edge_table *table) {
    nn_reader *reader = table->reader;
    const nn_survey *survey = table->survey;
    nn_ends ends = table->columns.ends;
    nullnet_kind said = survey->preamble.kind ? survey->preamble.kind : ends.kind;
    bool two_mode = is_two_mode(survey, ends);
    reader->directed = said == NULLNET_DIRECTED && !two_mode && table->columns.type == NN_NO_COLUMN;
    reader->is_silent_on_kind =
        !survey->preamble.kind && !reader->directed && table->columns.type == NN_NO_COLUMN;
    table->way = reader->directed ? NN_ARC : NN_LINK;
    table->target_names = two_mode ? &table->second_mode_names : &reader->names;
    if (!nn_read_edge_rows(table) || !nn_settle_doubts(table) || !check_counts(table))
        return false;
    return two_mode ? mark_modes(table)
                    : reader->options->kind || !reader->is_silent_on_kind || look_for_modes(table);
}

/* A row that has more fields than the first is a fault, not a wider table. */
static size_t width_of(nn_survey *survey) {
    if (survey->heading >= NN_LIKELY_HEADER || !nn_go_to_row(&survey->rows, survey->body))
        return survey->head.width;
    return survey->rows.width;
}

bool nn_read_edge_table(nn_survey *survey, size_t from, size_t to) {
    nn_reader *reader = survey->reader;
    nn_edge_table table = {.reader = reader,
                           .survey = survey,
                           .rows = &survey->rows,
                           .width = width_of(survey),
                           .second_mode_names.direct_limit = reader->names.direct_limit,
                           .counts = survey->preamble.counts};
    reader->unordered = true;
    reader->symmetry =
        survey->preamble.unsure_of_direction ? NN_SYMMETRY_AS_REPEATS : NN_SYMMETRY_IGNORED;
    survey->width = NN_MIN(survey->width, table.width);
    bool read = nn_assign_columns(survey, from, to, &table.columns) && read_rows(&table);
    nn_name_index_free(&table.second_mode_names);
    reader->layout = (nullnet_layout){.from = table.columns.ends.from + survey->rows.indent,
                                      .to = table.columns.ends.to + survey->rows.indent,
                                      .weight = table.columns.weight};
    reader->layout.weight += table.columns.weight == NN_NO_COLUMN ? 0 : survey->rows.indent;
    const char *hint = survey->head.filled || survey->rows.table
                           ? ""
                           : "; add --comments no if lines that begin with # or % are edges";
    return read && (reader->graph->list.nodes > 0 || reader->source->is_array ||
                    NN_REFUSE(reader, nullptr, "it holds no edges%s", hint));
}
