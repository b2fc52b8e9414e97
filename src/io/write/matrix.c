/* An adjacency or two-mode matrix as CSV, with its labels. */
#include "io/reader.h"
#include "io/write/writer.h"

constexpr double MOST_CELLS = 0x1p31;

/* A row's entries, chained through the edges' ends: end 2i is edge i from its first node. */
typedef struct chains {
    size_t *first, *next; /* 1 + an end, or 0 */
    double *cells;
} chains;

static void put_row(nullnet_writer *writer, chains chains, uint32_t row, uint32_t first_column) {
    const nullnet_edge_list *list = &writer->list;
    for (size_t link = chains.first[row]; link; link = chains.next[link - 1]) {
        size_t index = (link - 1) / 2;
        chains.cells[list->edges[index].from ^ list->edges[index].to ^ row] +=
            list->weights ? list->weights[index] : 1;
    }
    nn_put_name(writer, row);
    for (uint32_t column = first_column; column < list->nodes; column++) {
        nn_put_char(&writer->sink, ',');
        nn_put_number(&writer->sink, chains.cells[column]);
        chains.cells[column] = 0;
    }
    nn_put_char(&writer->sink, '\n');
}

static nullnet_status put_matrix(nullnet_writer *writer, nullnet_error *error) {
    const nullnet_edge_list *list = &writer->list;
    uint32_t rows = nn_possible_tails(list), first_column = list->first_mode;
    if ((double)rows * (list->nodes - first_column) > MOST_CELLS)
        return NN_FAIL(error, NULLNET_TOO_LARGE, "a matrix is limited to %.0f cells; mtx is sparse",
                       MOST_CELLS);
    nn_arena arena = {};
    chains chains = {.first = NN_TAKE(&arena, list->nodes, size_t),
                     .next = NN_TAKE(&arena, 2 * list->count, size_t),
                     .cells = NN_TAKE(&arena, list->nodes, double)};
    nullnet_status status = arena.failed ? nn_no_memory(error) : nn_spell_for_csv(writer, error);
    uint64_t imbalance = 0;
    for (size_t end = 0; status == NULLNET_OK && end < 2 * list->count; end++) {
        nullnet_edge edge = list->edges[end / 2];
        uint32_t row = end % 2 ? edge.to : edge.from;
        if ((end % 2 && list->kind == NULLNET_DIRECTED) ||
            (list->weights && list->weights[end / 2] == 0))
            continue;
        chains.next[end] = chains.first[row];
        chains.first[row] = end + 1;
        uint64_t print = nn_fingerprint(NN_MIN(edge.from, edge.to), NN_MAX(edge.from, edge.to),
                                        list->weights ? list->weights[end / 2] : NN_NO_WEIGHT);
        imbalance += edge.from < edge.to ? print : -print;
    }
    writer->losses |= (writer->graph->attribute_count > 0 ? NN_LOSES_ATTRIBUTES : 0) |
                      (list->kind == NULLNET_DIRECTED && imbalance == 0 ? NN_LOSES_DIRECTION : 0);
    for (uint32_t column = first_column; status == NULLNET_OK && column < list->nodes; column++) {
        nn_put_char(&writer->sink, ',');
        nn_put_name(writer, column);
    }
    nn_put_char(&writer->sink, '\n');
    nn_job_stage(&writer->job, "writing", rows);
    for (uint32_t row = 0; status == NULLNET_OK && row < rows; writer->job.done = ++row) {
        put_row(writer, chains, row, first_column);
        status = nn_job_poll(&writer->job, error);
    }
    nn_arena_free(&arena);
    return status;
}

const nn_write_format nn_write_matrix = {
    .name = "matrix", .extensions = "", .drops_zeros = true, .head = put_matrix};
