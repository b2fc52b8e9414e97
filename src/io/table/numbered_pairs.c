/* The commonest large file: two plain numbers to a line, and nothing else. Its nodes are made after
 * its edges, in order, which spares a lookup for each end and all the sorting of names. */
#include "base/text.h"
#include "io/table/edge_table.h"

enum {
    MOST_DIGITS = 9,
    MOST_NUMBERS_PER_EDGE = 8 /* scanning sparser ids would cost more than it saves */
};

/* Returns what follows the number, or NULL if there is none. */
static inline const char *take_number(const char *start, uint32_t *number) {
    const char *at = start;
    uint32_t value = 0;
    for (; nn_is_digit(*at); at++)
        value = 10 * value + (uint32_t)(*at - '0');
    *number = value;
    return at == start || at - start > MOST_DIGITS || (*start == '0' && at - start > 1) ? NULL : at;
}

/* Adds edges between the numbers themselves. False at the first line of any other form. */
static bool add_pairs(nn_edge_table *table, uint32_t *largest) {
    const char separator = table->rows.dialect.separator;
    nn_way way = table->preamble.kind == NULLNET_DIRECTED ? NN_ARC : NN_LINK;
    uint32_t ends[2];
    for (const char *at = table->body; *at; at++) {
        if (!(at = take_number(at, &ends[0])) ||
            (*at != separator && (separator != ' ' || *at != '\t')) ||
            !(at = take_number(at + 1, &ends[1])) || *at != '\n' ||
            !nn_add_edge(table->reader, ends[table->from], ends[table->to], NN_NO_WEIGHT, way))
            return false;
        *largest = NN_MAX(*largest, NN_MAX(ends[0], ends[1]));
    }
    return true;
}

static bool make_nodes(nn_reader *reader, uint32_t largest) {
    nullnet_graph *graph = reader->graph;
    nullnet_edge *edges = graph->edges;
    uint32_t *node_of = nn_allocate_zeroed((size_t)largest + 1, sizeof *node_of);
    if (!nn_allocated(reader, node_of != NULL))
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

bool nn_read_numbered_pairs(nn_edge_table *table) {
    nn_reader *reader = table->reader;
    nullnet_edge_list *list = &reader->graph->list;
    if (table->width != 2 || table->from > 1 || table->to > 1 || table->weight != NN_NO_COLUMN ||
        table->type != NN_NO_COLUMN || table->target_names != &reader->names ||
        reader->names.count > 0 || nn_is_digit(table->rows.dialect.separator))
        return false;
    uint32_t largest = 0;
    if (add_pairs(table, &largest) &&
        largest < NN_MIN(reader->names.direct_limit, NULLNET_MAX_NODES) &&
        largest < MOST_NUMBERS_PER_EDGE * list->count) {
        table->rows_read = list->count;
        return make_nodes(reader, largest);
    }
    list->count = 0;
    return false;
}
