#include "io/table/matrix_nodes.h"

#include "base/text.h"
#include "io/look_alikes.h"

/* Like 0, 1, 2 from pandas, or 1, 2, 3 and V1, V2, V3 from R. No labels count too. */
static bool are_defaults(const nn_strings *labels) {
    uint64_t first = 0, number;
    for (size_t i = 0; i < labels->count; i++) {
        nn_span label = nn_name_at(labels, i);
        bool prefixed = nn_starts_with(label, "v") || nn_starts_with(label, "x");
        if (!nn_parse_count(nn_span_after(label, prefixed), &number))
            return false;
        first = i == 0 ? number : first;
        if (first > 1 || number != first + i)
            return false;
    }
    return true;
}

/* R turns the column label "a b" into "a.b", and "1" into "X1"; and people change case. */
static bool add_keys(nn_strings *keys, const nn_strings *labels) {
    nn_strings folded = {};
    bool added = true;
    for (size_t i = 0; added && i < labels->count; i++) {
        char buffer[NN_KEY_SIZE];
        nn_span label = nn_name_at(labels, i);
        added =
            nn_add_folded(&folded, nn_span_after(label, label.length > 1 && *label.data == 'X' &&
                                                            nn_is_digit(label.data[1])));
        nn_span key = added ? nn_label_key(nn_name_at(&folded, i), buffer) : label;
        added = added && nn_strings_add(keys, key.data, key.length);
    }
    nn_strings_free(&folded);
    return added;
}

static bool add_nodes(nn_matrix *matrix, nn_name_index *index, const nn_strings *labels,
                      const char *prefix, size_t count) {
    nn_reader *reader = matrix->reader;
    if (labels->count == 0)
        return nn_add_numbered_nodes(reader, prefix, nn_first_number(reader->source), count);
    for (size_t i = 0; i < count; i++) {
        uint32_t node, expected = reader->graph->list.nodes;
        if (!nn_add_node(reader, index, nn_name_at(labels, i), &node))
            return false;
        if (node != expected)
            return NN_REFUSE(reader, nullptr, "two rows or two columns are labelled '%.*s'",
                             NN_SHOW(nn_name_at(labels, i)));
    }
    return true;
}

/* A cell that is missing is unknown, which is not the same as no edge. But a table with no zeros,
 * such as a pivot, has no other way to say so. */
static bool check_missing(nn_matrix *matrix, bool on_diagonal_too) {
    size_t missing = matrix->missing[0] + (on_diagonal_too ? matrix->missing[1] : 0);
    size_t edges = matrix->reader->graph->list.count, first = matrix->missing[0] == 0;
    if (missing > 0 && (matrix->zeros > 0 || edges == 0 || 5 * missing < missing + edges)) {
        nn_reader_fail(
            matrix->reader, matrix->first_missing[first].line,
            "the cell in column %zu is missing or not finite%s; put 0 wherever there is no edge",
            matrix->first_missing[first].column, missing > 1 ? ", as others are" : "");
        return false;
    }
    missing += matrix->blanks;
    return missing == 0 ||
           NN_NOTE(matrix->reader, "%zu empty cell%s read as 0", missing, nn_plural(missing));
}

static bool read_as_two_mode(nn_matrix *matrix) {
    nn_reader *reader = matrix->reader;
    if (!check_missing(matrix, true))
        return false;
    nn_name_index columns = {.direct_limit = reader->names.direct_limit};
    bool added = add_nodes(matrix, &reader->names, &matrix->row_labels, "r", matrix->row_count) &&
                 add_nodes(matrix, &columns, &matrix->column_labels, "c", matrix->columns);
    nn_name_index_free(&columns);
    for (size_t i = 0; i < reader->graph->list.count; i++)
        reader->graph->edges[i].to += (uint32_t)matrix->row_count;
    reader->directed = false;
    return added && nn_split_modes(reader, (uint32_t)matrix->row_count);
}

static bool is_triangle(const nullnet_graph *graph) {
    bool above = false, below = false;
    for (size_t i = 0; i < graph->list.count; i++) {
        above |= graph->edges[i].from < graph->edges[i].to;
        below |= graph->edges[i].from > graph->edges[i].to;
    }
    return above != below;
}

/* What np.triu leaves of correlations. Arcs that all follow one order are seldom so full. */
static bool holds_half_of_correlations(const nn_reader *reader, size_t half) {
    const nullnet_graph *graph = reader->graph;
    size_t fractions = 0;
    for (size_t i = 0; graph->weights && i < graph->list.count; i++)
        fractions += fabs(graph->weights[i]) < 1;
    return half > 3 && 10 * fractions >= 9 * half && reader->options->kind != NULLNET_DIRECTED;
}

/* `row_of_column` is NULL if they are in the same order. */
static bool read_as_one_mode(nn_matrix *matrix, const uint32_t *row_of_column) {
    nn_reader *reader = matrix->reader;
    bool rows_named = matrix->row_labels.count > 0 &&
                      (!are_defaults(&matrix->row_labels) || are_defaults(&matrix->column_labels));
    for (size_t i = 0; row_of_column && i < reader->graph->list.count; i++)
        reader->graph->edges[i].to = row_of_column[reader->graph->edges[i].to];
    /* A symmetric matrix is often printed with one triangle left out. */
    size_t half = matrix->columns * (matrix->columns - 1) / 2;
    bool triangular = is_triangle(reader->graph);
    reader->directed = !triangular || (matrix->blanks + matrix->missing[0] < half &&
                                       !holds_half_of_correlations(reader, half));
    if ((reader->directed || matrix->missing[0] > half ||
         matrix->blanks + matrix->missing[0] < half) &&
        !check_missing(matrix, false))
        return false;
    if (reader->directed && triangular && !reader->options->kind &&
        !NN_NOTE(reader, "every arc is in one triangle, so it may be half of a symmetric matrix "
                         "(see --undirected)"))
        return false;
    if (reader->directed)
        reader->symmetry = NN_SYMMETRY_AS_MATRIX;
    else if (reader->ways)
        memset(reader->ways, NN_TWO_WAY, reader->graph->list.count);
    return add_nodes(matrix, &reader->names,
                     rows_named || row_of_column ? &matrix->row_labels : &matrix->column_labels, "",
                     matrix->row_count);
}

/* A cross-table lacks the rows and columns that would be empty. */
static bool read_as_union(nn_matrix *matrix, uint32_t *node_of_column) {
    nn_reader *reader = matrix->reader;
    bool read = check_missing(matrix, true) &&
                add_nodes(matrix, &reader->names, &matrix->row_labels, "", matrix->row_count);
    for (size_t i = 0; read && i < matrix->columns; i++)
        read = nn_add_node(reader, &reader->names, nn_name_at(&matrix->column_labels, i),
                           &node_of_column[i]);
    for (size_t i = 0; read && i < reader->graph->list.count; i++)
        reader->graph->edges[i].to = node_of_column[reader->graph->edges[i].to];
    reader->directed = true;
    return read;
}

/* Finds each column's row by its label, and returns how many have a row of their own. */
static size_t match(nn_reader *reader, const nn_strings *rows, const nn_strings *columns,
                    uint32_t *row_of_column) {
    nn_name_index index = {};
    bool repeated = false, columns_repeat = false;
    size_t matched = 0, in_order = 0;
    if (nn_allocated(reader, nn_name_index_all(&index, rows, &repeated) &&
                                 nn_names_repeat(columns, &columns_repeat))) {
        for (size_t i = 0; i < columns->count; i++) {
            bool is_own =
                i < rows->count && nn_span_equal(nn_name_at(rows, i), nn_name_at(columns, i));
            row_of_column[i] = is_own ? (uint32_t)i : nn_name_find(&index, nn_name_at(columns, i));
            matched += row_of_column[i] != NN_NO_NODE;
            in_order += is_own;
        }
    }
    nn_name_index_free(&index);
    return matched - (matched > in_order && columns_repeat);
}

/* A few labels may be alike by chance, as "A" and "a" are in two modes; but not most. */
static size_t match_columns(nn_matrix *matrix, uint32_t *row_of_column) {
    nn_reader *reader = matrix->reader;
    size_t exactly = match(reader, &matrix->row_labels, &matrix->column_labels, row_of_column),
           loosely = 0;
    nn_strings rows = {}, columns = {};
    if (exactly < matrix->columns && matrix->columns == matrix->row_count &&
        nn_allocated(reader, add_keys(&rows, &matrix->row_labels) &&
                                 add_keys(&columns, &matrix->column_labels)))
        loosely = match(reader, &rows, &columns, row_of_column);
    nn_strings_free(&rows);
    nn_strings_free(&columns);
    return 2 * loosely > matrix->columns ? loosely : exactly;
}

/* Whether the rows are the top of a symmetric matrix with a zero diagonal. */
static bool is_cut_square(const nn_matrix *matrix) {
    const nullnet_graph *graph = matrix->reader->graph;
    uint64_t imbalance = 0, inside = 0;
    for (size_t i = 0; i < graph->list.count; i++) {
        nullnet_edge cell = graph->edges[i];
        uint64_t print = nn_fingerprint(NN_MIN(cell.from, cell.to), NN_MAX(cell.from, cell.to) + 1,
                                        NN_NO_WEIGHT);
        imbalance += cell.to >= matrix->row_count ? 0 : cell.from <= cell.to ? print : -print;
        inside += cell.to < matrix->row_count;
    }
    return matrix->row_count > 3 && matrix->row_count < matrix->columns && inside > 0 &&
           imbalance == 0;
}

static bool identify_nodes(nn_matrix *matrix, uint32_t *row_of_column) {
    nn_reader *reader = matrix->reader;
    bool square = matrix->row_count == matrix->columns;
    size_t matched = match_columns(matrix, row_of_column);
    bool plain_rows = are_defaults(&matrix->row_labels),
         plain_columns = are_defaults(&matrix->column_labels);
    bool unlabelled = plain_rows == plain_columns ? plain_rows : 2 * matched <= matrix->columns;
    if (reader->status != NULLNET_OK)
        return false;
    if (reader->options->kind == NULLNET_TWO_MODE ||
        (matrix->is_two_mode && (square || !unlabelled)))
        return read_as_two_mode(matrix);
    if (square && matched == matrix->columns)
        return read_as_one_mode(matrix, row_of_column);
    if (square && unlabelled) {
        reader->could_be_two_mode = true;
        return read_as_one_mode(matrix, nullptr);
    }
    if (unlabelled && is_cut_square(matrix))
        return NN_REFUSE(reader, nullptr,
                         "this looks like the first %zu of %zu rows of a symmetric matrix; is it "
                         "truncated? If it is two-mode, add --bipartite",
                         matrix->row_count, matrix->columns);
    if (matched > 0 && !unlabelled && reader->options->kind)
        return read_as_union(matrix, row_of_column);
    if (matched > 0 && !unlabelled)
        return NN_REFUSE(
            reader, nullptr,
            "the matrix has %zu rows and %zu columns, and they share only %zu label%s; "
            "correct the labels, or add --bipartite if they are two kinds of node, or --directed "
            "or --undirected if they are one",
            matrix->row_count, matrix->columns, matched, nn_plural(matched));
    return read_as_two_mode(matrix);
}

bool nn_add_matrix_nodes(nn_matrix *matrix) {
    uint32_t *row_of_column = nn_allocate(matrix->columns, sizeof *row_of_column);
    bool added = nn_allocated(matrix->reader, row_of_column != nullptr) &&
                 identify_nodes(matrix, row_of_column);
    free(row_of_column);
    matrix->reader->layout.is_matrix = true;
    return added;
}
