/* From edges as the file lists them to a finished graph: settles direction, modes and node order.
 */
#include <stdio.h>

#include "base/text.h"
#include "graph/build.h"
#include "io/reader.h"

/* A matrix computed in floating point is often symmetric only to within rounding, perhaps that of
 * single precision. This is relative to the largest weight. */
constexpr double SYMMETRY_TOLERANCE = 1e-6;

/* But a weight far below the largest must still agree to a hundredth. */
constexpr double LARGEST_OVER_ROUNDED = 1e4;

static bool add_reverse_arcs(nn_reader *reader) {
    nullnet_graph *graph = reader->graph;
    bool beside_arcs = reader->directed;
    size_t listed = graph->list.count;
    for (size_t i = 0; i < listed; i++) {
        nullnet_edge edge = graph->edges[i];
        bool two_way = reader->ways[i] == NN_TWO_WAY || (reader->ways[i] == NN_LINK && beside_arcs);
        if (two_way && edge.from != edge.to &&
            !nn_add_edge(reader, edge.to, edge.from,
                         graph->weights ? graph->weights[i] : NN_NO_WEIGHT, NN_ARC))
            return false;
    }
    size_t doubled = graph->list.count - listed;
    return doubled == 0 || NN_NOTE(reader, "%zu undirected edge%s taken as two arcs each", doubled,
                                   nn_plural(doubled));
}

static bool modes_from_edge_ends(nn_reader *reader) {
    const nullnet_graph *graph = reader->graph;
    if (!nn_split_modes(reader, graph->list.nodes))
        return false;
    for (size_t i = 0; i < graph->list.count; i++)
        reader->in_second_mode[graph->edges[i].to] = true;
    return true;
}

static bool check_modes(nn_reader *reader) {
    const nullnet_graph *graph = reader->graph;
    for (size_t i = 0; i < graph->list.count; i++) {
        nullnet_edge edge = graph->edges[i];
        if (reader->in_second_mode[edge.from] == reader->in_second_mode[edge.to])
            return NN_REFUSE(reader, nullptr,
                             "'%.60s' and '%.60s' are linked, but are not in different modes; "
                             "--undirected ignores the modes",
                             nn_strings_get(&graph->names, edge.from),
                             nn_strings_get(&graph->names, edge.to));
    }
    return true;
}

/* Both modes may use a name, as when each numbers its nodes from 1. */
static bool keep_mode_names_apart(nn_reader *reader) {
    nullnet_graph *graph = reader->graph;
    bool repeated;
    if (!nn_allocated(reader, nn_names_repeat(&graph->names, &repeated)) || !repeated)
        return reader->status == NULLNET_OK;
    reader->layout.has_prefixes = true;
    nn_strings old = graph->names;
    graph->names = (nn_strings){};
    bool added = true;
    for (uint32_t node = 0; added && node < graph->list.nodes; node++) {
        char *name = nn_format_text("%c%s", reader->in_second_mode[node] ? 'c' : 'r',
                                    nn_strings_get(&old, node));
        added = name && nn_strings_add(&graph->names, name, strlen(name));
        free(name);
    }
    nn_strings_free(&old);
    return nn_allocated(reader, added) &&
           NN_NOTE(reader, "names prefixed with r and c, as the two modes share some");
}

/* Sorting makes the result independent of the order of a table's rows. */
static bool order_nodes(nn_reader *reader) {
    nullnet_graph *graph = reader->graph;
    uint32_t nodes = graph->list.nodes;
    uint32_t *sorted = nn_allocate(2 * (size_t)nodes, sizeof *sorted);
    if (!sorted || (reader->unordered && !nn_sort_names(&graph->names, sorted))) {
        free(sorted);
        return nn_allocated(reader, false);
    }
    uint32_t *order = sorted + nodes, count = 0;
    for (int mode = 0; mode < 2; mode++) {
        if (reader->in_second_mode)
            graph->list.first_mode = count;
        for (uint32_t i = 0; i < nodes; i++) {
            uint32_t node = reader->unordered ? sorted[i] : i;
            if ((reader->in_second_mode && reader->in_second_mode[node]) == mode)
                order[count++] = node;
        }
    }
    bool renumbered = nn_graph_renumber(graph, order, nodes);
    free(sorted);
    return nn_allocated(reader, renumbered);
}

/* Arcs are sorted, so the reverse of each is the next unmatched arc out of its head. */
static bool is_symmetric(const nullnet_graph *graph, uint32_t *next) {
    const nullnet_edge_list *list = &graph->list;
    double largest = 0;
    for (size_t i = list->count; i-- > 0;) {
        next[list->edges[i].from] = (uint32_t)i;
        largest = list->weights ? fmax(largest, fabs(list->weights[i])) : 0;
    }
    for (size_t i = 0; i < list->count; i++) {
        nullnet_edge arc = list->edges[i];
        size_t reverse = next[arc.to]++;
        if (reverse >= list->count || list->edges[reverse].from != arc.to ||
            list->edges[reverse].to != arc.from)
            return false;
        if (list->weights &&
            fabs(list->weights[i] - list->weights[reverse]) >
                SYMMETRY_TOLERANCE * fmin(largest, LARGEST_OVER_ROUNDED * fabs(list->weights[i])))
            return false;
    }
    return true;
}

static bool undirect_if_symmetric(nn_reader *reader) {
    nullnet_graph *graph = reader->graph;
    uint32_t *next = nn_allocate_zeroed(graph->list.nodes, sizeof *next);
    if (!nn_allocated(reader, next != nullptr))
        return false;
    bool symmetric = is_symmetric(graph, next);
    free(next);
    if (!symmetric)
        return true;
    size_t kept = 0;
    for (size_t i = 0; i < graph->list.count; i++) {
        if (graph->weights)
            graph->weights[kept] = graph->weights[i];
        graph->edges[kept] = graph->edges[i];
        kept += graph->edges[i].from < graph->edges[i].to;
    }
    size_t surplus = 0;
    for (size_t i = 0; i < graph->surplus_count; i++) {
        graph->surplus[surplus] = graph->surplus[i];
        surplus += graph->surplus[i].from <= graph->surplus[i].to;
    }
    graph->surplus_count = surplus;
    graph->list.count = kept;
    graph->list.kind = NULLNET_UNDIRECTED;
    graph->repeats_merged += reader->symmetry == NN_SYMMETRY_AS_REPEATS ? kept : 0;
    nn_count_degrees(&graph->list, graph->degrees);
    return true;
}

/* Returns how many there were. */
static size_t drop_zeros(nullnet_graph *graph, uint8_t *ways) {
    size_t kept = 0, listed = graph->list.count;
    while (graph->weights && kept < listed && graph->weights[kept] != 0)
        kept++;
    for (size_t i = kept; graph->weights && i < listed; i++) {
        graph->edges[kept] = graph->edges[i];
        if (ways)
            ways[kept] = ways[i];
        kept += (graph->weights[kept] = graph->weights[i]) != 0;
    }
    graph->list.count = graph->weights ? kept : listed;
    return listed - graph->list.count;
}

/* Repeats may add up to 0. */
static bool finish_as(nn_reader *reader, nullnet_kind kind) {
    nullnet_graph *graph = reader->graph;
    graph->list.kind = kind;
    if (kind != NULLNET_TWO_MODE)
        graph->list.first_mode = 0;
    if (!nn_succeeded(reader, nn_graph_finish(graph, reader->error)))
        return false;
    if (reader->zero_is_no_edge && drop_zeros(graph, nullptr) > 0)
        nn_count_degrees(&graph->list, graph->degrees);
    return true;
}

static void transpose(nn_reader *reader) {
    nullnet_graph *graph = reader->graph;
    for (size_t i = 0; i < graph->list.count; i++)
        graph->edges[i] = (nullnet_edge){graph->edges[i].to, graph->edges[i].from};
    for (uint32_t node = 0; reader->in_second_mode && node < graph->list.nodes; node++)
        reader->in_second_mode[node] ^= true;
}

static bool note_direction(nn_reader *reader, bool file_is_directed) {
    const nullnet_graph *graph = reader->graph;
    if (file_is_directed && graph->list.kind != NULLNET_DIRECTED)
        return NN_NOTE(reader, "directions ignored");
    size_t mutual = graph->listed_both_ways;
    return !reader->is_silent_on_kind || reader->options->kind || mutual == 0 ||
           mutual >= graph->list.count ||
           NN_NOTE(reader, "%zu pair%s listed both ways, so it may be directed (see --directed)",
                   mutual, nn_plural(mutual));
}

static nullnet_kind kind_of(const nn_reader *reader) {
    if (reader->options->kind)
        return reader->options->kind;
    if (reader->in_second_mode)
        return NULLNET_TWO_MODE;
    return reader->directed ? NULLNET_DIRECTED : NULLNET_UNDIRECTED;
}

bool nn_reader_finish(nn_reader *reader) {
    nullnet_graph *graph = reader->graph;
    nullnet_kind kind = kind_of(reader);
    bool file_is_directed = reader->directed;
    size_t unweighted = graph->weights && reader->weights_given < graph->list.count
                            ? graph->list.count - reader->weights_given
                            : 0;
    if (unweighted > 0 && !NN_NOTE(reader, "%zu edge%s without a weight given weight 1", unweighted,
                                   nn_plural(unweighted)))
        return false;
    if (kind == NULLNET_TWO_MODE &&
        !((reader->in_second_mode || modes_from_edge_ends(reader)) && check_modes(reader)))
        return false;
    size_t zeros = reader->zero_is_no_edge ? drop_zeros(graph, reader->ways) : 0;
    if (zeros > 0 &&
        !NN_NOTE(reader, "%zu weight%s of 0 taken as no edge", zeros, nn_plural(zeros)))
        return false;
    if ((kind == NULLNET_DIRECTED && !add_reverse_arcs(reader)) ||
        (reader->in_second_mode && !keep_mode_names_apart(reader)))
        return false;
    if (reader->options->transpose)
        transpose(reader);
    if ((reader->unordered || reader->in_second_mode) && !order_nodes(reader))
        return false;

    if (reader->symmetry != NN_SYMMETRY_IGNORED && reader->options->kind != NULLNET_DIRECTED &&
        !reader->in_second_mode) {
        if (!finish_as(reader, NULLNET_DIRECTED) || !undirect_if_symmetric(reader))
            return false;
        if (graph->list.kind == NULLNET_DIRECTED && reader->could_be_two_mode &&
            graph->loops_dropped > 0 && !reader->options->kind)
            return NN_REFUSE(
                reader, nullptr,
                "this square matrix is not symmetric and has a diagonal, so it could be "
                "directed or two-mode; add --directed or --bipartite");
        if (graph->list.kind == NULLNET_UNDIRECTED || kind == NULLNET_DIRECTED)
            return true;
    }
    return finish_as(reader, kind) && note_direction(reader, file_is_directed);
}
