/* A sparse table is projected by walking its two-edge paths, and a dense one by rows of bits. */
#include "graph/projection.h"

#include "graph/bit_matrix.h"
#include "graph/graph.h"

/* Following a path takes about as long as comparing this many words. */
constexpr int WORDS_A_PATH = 3;

typedef struct table {
    uint32_t rows, columns;
    size_t count;
    nullnet_edge *cells;     /* from a row to a column */
    uint32_t *column_starts; /* two more than the columns */
    nullnet_edge *edges;
    double *weights;
    size_t found;
} table;

static bool list_cells(table *table, const nullnet_edge_list *graph, bool transposed,
                       nn_projection_space *space) {
    bool both_ways = graph->kind == NULLNET_UNDIRECTED;
    uint32_t tails = nn_possible_tails(graph), heads = graph->nodes - graph->first_mode;
    table->rows = transposed ? heads : tails;
    table->columns = transposed ? tails : heads;
    table->cells =
        nn_scratch_reserve(&space->cells, graph->count << both_ways, sizeof(nullnet_edge));
    table->column_starts =
        nn_scratch_zeroed(&space->column_starts, (size_t)table->columns + 2, sizeof(uint32_t));
    if (!table->cells || !table->column_starts)
        return false;
    for (size_t i = 0; i < graph->count; i++) {
        nullnet_edge cell = nn_in_order(graph, i);
        cell.to -= graph->first_mode;
        if (!transposed)
            table->cells[table->count++] = cell;
        if (transposed || both_ways)
            table->cells[table->count++] = (nullnet_edge){cell.to, cell.from};
    }
    for (size_t i = 0; i < table->count; i++)
        table->column_starts[table->cells[i].to + 2]++;
    return true;
}

NN_INLINE void compare_rows(table *table, nn_bit_matrix matrix, size_t words) {
    size_t found = 0;
    for (uint32_t u = 0; u < table->rows; u++) {
        const uint64_t *own = nn_bit_row(matrix, u), *other = own + words;
        for (uint32_t v = u + 1; v < table->rows; v++, other += words) {
            int shared = 0;
            for (size_t i = 0; i < words; i++)
                shared += __builtin_popcountll(own[i] & other[i]);
            table->edges[found] = (nullnet_edge){u, v};
            table->weights[found] = shared;
            found += shared > 0;
        }
    }
    table->found = found;
}

static bool project_by_bits(table *table, nn_projection_space *space) {
    size_t words = nn_words_for(table->columns);
    nn_bit_matrix matrix = {nn_scratch_zeroed(&space->bits, table->rows * words, sizeof(uint64_t)),
                            words};
    if (!matrix.words)
        return false;
    for (size_t i = 0; i < table->count; i++)
        nn_bit_set(matrix, table->cells[i].from, table->cells[i].to);
    if (words == 1)
        compare_rows(table, matrix, 1);
    else if (words == 2)
        compare_rows(table, matrix, 2);
    else
        compare_rows(table, matrix, words);
    return true;
}

static void add_up(uint32_t *counts, size_t length) {
    for (size_t i = 1; i < length; i++)
        counts[i] += counts[i - 1];
}

/* Each column lists its rows in order, so those after a row begin where its cursor has got to. */
static bool project_by_paths(table *table, nn_projection_space *space) {
    size_t rows = table->rows, count = table->count;
    uint32_t *row_starts = nn_scratch_zeroed(
        &space->lists, 3 * rows + 3 + 2 * count + table->columns, sizeof *row_starts);
    if (!row_starts)
        return false;
    uint32_t *shared = row_starts + rows + 2, *others = shared + rows, *columns = others + rows + 1,
             *members = columns + count, *cursors = members + count,
             *ends = table->column_starts + 1;
    for (size_t i = 0; i < count; i++)
        row_starts[table->cells[i].from + 2]++;
    add_up(row_starts, rows + 2);
    add_up(ends, (size_t)table->columns + 1);
    memcpy(cursors, ends, table->columns * sizeof *cursors);
    for (size_t i = 0; i < count; i++)
        columns[row_starts[table->cells[i].from + 1]++] = table->cells[i].to;
    for (uint32_t row = 0; row < rows; row++)
        for (uint32_t i = row_starts[row]; i < row_starts[row + 1]; i++)
            members[ends[columns[i]]++] = row;
    for (uint32_t row = 0; row < rows; row++) {
        size_t met = 0;
        for (uint32_t i = row_starts[row]; i < row_starts[row + 1]; i++) {
            for (uint32_t k = ++cursors[columns[i]], end = ends[columns[i]]; k < end; k++) {
                others[met] = members[k];
                met += shared[members[k]]++ == 0;
            }
        }
        for (size_t i = 0; i < met; i++) {
            table->edges[table->found + i] = (nullnet_edge){row, others[i]};
            table->weights[table->found + i] = shared[others[i]];
            shared[others[i]] = 0;
        }
        table->found += met;
    }
    return true;
}

bool NN_KERNEL(nn_project)(nullnet_edge_list *graph, bool transposed, nn_projection_space *space) {
    table table = {};
    if (!list_cells(&table, graph, transposed, space))
        return false;
    nullnet_edge_list projection = {.kind = NULLNET_UNDIRECTED, .nodes = table.rows};
    uint64_t pairs = nn_possible_edges(&projection), paths = 0;
    for (uint32_t column = 0; column < table.columns; column++)
        paths +=
            (uint64_t)table.column_starts[column + 2] * (table.column_starts[column + 2] - 1U) / 2;
    table.edges = nn_scratch_reserve(&space->edges, NN_MIN(pairs, paths) + 1, sizeof *table.edges);
    table.weights = nn_scratch_reserve(&space->weights, NN_MIN(pairs, paths) + 1, sizeof(double));
    bool is_dense =
        (double)pairs * (double)(nn_words_for(table.columns) + 2) < WORDS_A_PATH * (double)paths;
    if (!table.edges || !table.weights ||
        !(is_dense ? project_by_bits : project_by_paths)(&table, space))
        return false;
    *graph = projection;
    graph->count = table.found;
    graph->edges = table.edges;
    graph->weights = table.weights;
    return true;
}
