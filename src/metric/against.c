#include "metric/against.h"

#include "base/text.h"
#include "io/matching.h"
#include "platform/files.h"

static nullnet_status check_kinds(const nullnet_graph *first, const nullnet_graph *second,
                                  nullnet_error *error) {
    nullnet_kind own = first->list.kind, other = second->list.kind;
    if (first->level_count > 0)
        return NN_FAIL(error, NULLNET_BAD_OPTION, "--against takes one cut, and not a curve");
    /* A symmetric matrix has both directions, but a list of edges may have been meant as arcs. */
    bool is_list = second->format && strcmp(second->format, "edges") == 0;
    if (own == other || (own == NULLNET_DIRECTED && other == NULLNET_UNDIRECTED && !is_list))
        return NULLNET_OK;
    return NN_FAIL(error, NULLNET_BAD_INPUT,
                   "the network is %s and that of --against is %s; add --directed, --undirected or "
                   "--bipartite to "
                   "read them alike",
                   nullnet_kind_name(own), nullnet_kind_name(other));
}

static nullnet_status take_edges(nn_against *against, const nullnet_graph *second,
                                 const uint32_t *numbers, uint32_t first_mode,
                                 nullnet_error *error) {
    nullnet_edge_list *graph = &against->graph;
    bool both_ways = graph->kind != second->list.kind;
    nullnet_edge *edges = NN_TAKE(&against->arena, second->list.count << both_ways, nullnet_edge);
    double *weights = NN_TAKE(&against->arena, second->list.count << both_ways, double);
    for (size_t i = 0; !against->arena.failed && i < second->list.count; i++) {
        nullnet_edge edge = {numbers[second->edges[i].from], numbers[second->edges[i].to]};
        if (edge.from == NN_NO_NODE || edge.to == NN_NO_NODE)
            continue;
        if (graph->kind == NULLNET_TWO_MODE && (edge.from < first_mode) == (edge.to < first_mode))
            return NN_FAIL(
                error, NULLNET_BAD_INPUT,
                "--against links '%.60s' and '%.60s', which are of one mode in the network",
                nullnet_graph_node_name(second, second->edges[i].from),
                nullnet_graph_node_name(second, second->edges[i].to));
        for (int way = 0; way <= both_ways; way++) {
            double weight = weights[graph->count] = second->weights ? second->weights[i] : 1;
            edges[graph->count++] = way ? (nullnet_edge){edge.to, edge.from} : edge;
            against->sums.sum += weight;
            against->sums.squares += weight * weight;
        }
    }
    graph->edges = edges;
    graph->weights = weights;
    return !against->arena.failed && nn_edge_index_load(&against->index, graph, edges)
               ? NULLNET_OK
               : nn_no_memory(error);
}

static void note_own_nodes(nullnet_error *note, const char *title, uint32_t count,
                           const char *example) {
    if (count > 0)
        nn_error_append(note, " %u node%s, such as '%.*s', %s only in the %s.", count,
                        nn_plural(count), NN_SHOW(nn_span_of(example)), count == 1 ? "is" : "are",
                        title);
}

static void describe(const nn_against *against, const nullnet_graph *first,
                     const nullnet_graph *second, const uint32_t *numbers, uint32_t common,
                     nullnet_error *note) {
    const char *examples[2] = {"", ""};
    for (uint32_t node = first->list.nodes; node-- > 0;)
        if (!against->is_common[first->nodes_from ? first->nodes_from[node] : node])
            examples[0] = nullnet_graph_node_name(first, node);
    for (uint32_t node = second->list.nodes; node-- > 0;)
        if (numbers[node] == NN_NO_NODE || !*examples[1])
            examples[1] = nullnet_graph_node_name(second, node);
    nn_error_append(note, "%sThe second network%s%.*s%s is %s%s, with %u nodes and %zu edges.",
                    *note->message ? " " : "", second->source ? ", " : "",
                    NN_SHOW(nn_span_of(second->source ? nn_file_name(second->source) : "")),
                    second->source ? "," : "", nullnet_kind_name(second->list.kind),
                    second->weights ? " and weighted" : "", second->list.nodes, second->list.count);
    note_own_nodes(note, "first", first->list.nodes - common, examples[0]);
    note_own_nodes(note, "second", second->list.nodes - common, examples[1]);
    if (common < NN_MAX(first->list.nodes, second->list.nodes))
        nn_error_append(note, " They are compared on the %u that both have.", common);
}

nullnet_status nn_against_create(nn_against *against, const nullnet_graph *first,
                                 const nullnet_graph *second, nullnet_error *note,
                                 nullnet_error *error) {
    /* A sample's giant component may have any of these nodes. */
    const nullnet_graph *all = nn_before_giant(first), *whole = nullnet_graph_whole(first),
                        *other = nn_before_giant(second);
    uint32_t *in_all = NN_TAKE(&against->arena, other->list.nodes, uint32_t),
             *numbers = NN_TAKE(&against->arena, second->list.nodes, uint32_t), common;
    against->is_common = NN_TAKE(&against->arena, whole->list.nodes, bool);
    against->graph = (nullnet_edge_list){
        .kind = first->list.kind, .nodes = whole->list.nodes, .first_mode = all->list.first_mode};
    nullnet_status status =
        against->arena.failed ? nn_no_memory(error) : check_kinds(first, second, error);
    if (status == NULLNET_OK)
        status = nn_match_nodes(all, other, (const char *[]){"the network", "the second"}, in_all,
                                &common, error);
    if (status != NULLNET_OK)
        return status;
    common = 0;
    for (uint32_t node = 0; node < second->list.nodes; node++) {
        uint32_t own = in_all[nn_number_before_giant(second, node)];
        numbers[node] = own == NN_NO_NODE || !all->nodes_from ? own : all->nodes_from[own];
        if (own != NN_NO_NODE)
            against->is_common[numbers[node]] = true;
    }
    for (uint32_t node = 0; node < first->list.nodes; node++)
        common += against->is_common[first->nodes_from ? first->nodes_from[node] : node];
    describe(against, first, second, numbers, common, note);
    return take_edges(against, second, numbers, all->list.first_mode, error);
}

void nn_against_free(nn_against *against) {
    nn_edge_index_free(&against->index);
    nn_arena_free(&against->arena);
}
