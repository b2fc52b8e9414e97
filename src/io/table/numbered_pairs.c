/* The nodes are made after the edges, in order, which spares a lookup for each end and all the
 * sorting of names. */
#include "io/table/numbered_pairs.h"

#include "table/cells.h"

constexpr int MOST_DIGITS = 9;
constexpr int MOST_NUMBERS_PER_EDGE = 8; /* scanning sparser ids would cost more than it saves */

/* Returns what follows the number, or NULL if there is none. */
static inline const char *take_number(const char *start, uint32_t *number) {
    const char *at = start;
    uint32_t value = 0;
    for (; nn_is_digit(*at); at++)
        value = 10 * value + (uint32_t)(*at - '0');
    *number = value;
    return at == start || at - start > MOST_DIGITS || (*start == '0' && at - start > 1) ? nullptr
                                                                                        : at;
}

/* These two add edges between the numbers themselves. False at the first row of any other form. */
static bool add_lines(const nn_rows *rows, nn_ends columns, nn_way way, uint32_t *largest) {
    const char separator = rows->dialect.separator;
    uint32_t ends[2];
    for (const char *at = rows->reader->text.data + rows->next; *at; at++) {
        if (!(at = take_number(at, &ends[0])) ||
            (*at != separator && (separator != ' ' || *at != '\t')) ||
            !(at = take_number(at + 1, &ends[1])) || *at != '\n' ||
            !nn_add_edge(rows->reader, ends[columns.from], ends[columns.to], NN_NO_WEIGHT, way))
            return false;
        *largest = NN_MAX(*largest, NN_MAX(ends[0], ends[1]));
    }
    return true;
}

static inline bool take_cell(const nullnet_column *column, size_t row, uint32_t *end) {
    double number = nn_number_cell(column, row);
    return number >= 0 && number < NULLNET_MAX_NODES && (*end = (uint32_t)number) == number;
}

static bool add_cells(const nn_rows *rows, const nn_edge_columns *roles, nn_way way,
                      uint32_t *largest) {
    const nullnet_column *all = rows->table->columns + rows->indent;
    const nullnet_column from = all[roles->ends.from], to = all[roles->ends.to];
    const nullnet_column *weights = roles->weight == NN_NO_COLUMN ? nullptr : all + roles->weight;
    if (from.type == NULLNET_CELL_TEXT || to.type == NULLNET_CELL_TEXT ||
        (weights && weights->type == NULLNET_CELL_TEXT))
        return false;
    uint32_t ends[2];
    for (size_t row = rows->next - nn_has_names(rows->table); row < rows->table->rows; row++) {
        double weight = weights ? nn_number_cell(weights, row) : NN_NO_WEIGHT;
        if (!take_cell(&from, row, &ends[0]) || !take_cell(&to, row, &ends[1]) ||
            (weights && !isfinite(weight)) ||
            !nn_add_edge(rows->reader, ends[0], ends[1], weight, way))
            return false;
        *largest = NN_MAX(*largest, NN_MAX(ends[0], ends[1]));
    }
    return true;
}

static bool make_nodes(nn_reader *reader, uint32_t largest) {
    nullnet_graph *graph = reader->graph;
    nullnet_edge *edges = graph->edges;
    uint32_t *node_of = nn_allocate_zeroed((size_t)largest + 1, sizeof *node_of);
    if (!nn_allocated(reader, node_of != nullptr))
        return false;
    reader->names.direct = node_of;
    reader->names.direct_size = (size_t)largest + 1;
    for (size_t i = 0; i < graph->list.count; i++)
        node_of[edges[i].from] = node_of[edges[i].to] = 1;
    for (uint32_t number = 0; number <= largest; number++) {
        if (!node_of[number])
            continue;
        if (!nn_allocated(reader, nn_strings_add_number(&graph->names, "", number)))
            return false;
        node_of[number] = ++graph->list.nodes;
    }
    reader->names.count = graph->list.nodes;
    for (size_t i = 0; graph->list.nodes <= largest && i < graph->list.count; i++)
        edges[i] = (nullnet_edge){node_of[edges[i].from] - 1, node_of[edges[i].to] - 1};
    return true;
}

bool nn_read_numbered_pairs(const nn_rows *rows, const nn_edge_columns *columns, nn_way way) {
    nn_reader *reader = rows->reader;
    nullnet_edge_list *list = &reader->graph->list;
    size_t last = NN_MAX(columns->ends.from, columns->ends.to);
    uint32_t largest = 0;
    bool added = rows->table ? last + rows->indent < rows->table->width &&
                                   add_cells(rows, columns, way, &largest)
                             : last == 1 && columns->weight == NN_NO_COLUMN &&
                                   !nn_is_digit(rows->dialect.separator) &&
                                   add_lines(rows, columns->ends, way, &largest);
    if (added && largest < NN_MIN(reader->names.direct_limit, NULLNET_MAX_NODES) &&
        largest < MOST_NUMBERS_PER_EDGE * list->count)
        return make_nodes(reader, largest);
    list->count = reader->weights_given = 0;
    return false;
}
