/* Forbidden pairs are a second network, whose nodes are matched by name. */
#include "io/surroundings.h"

#include <stdio.h>

#include "graph/simplify.h"
#include "io/matching.h"
#include "io/reader.h"

/* Pairs with a node that the network lacks bar nothing, and are left out. */
static nullnet_status match_pairs(const nullnet_graph *other, const nullnet_graph *graph,
                                  nullnet_graph *matched, nn_barring *account,
                                  nullnet_error *error) {
    const nullnet_edge_list *list = &graph->list;
    bool both_ways = list->kind == NULLNET_DIRECTED && other->list.kind != NULLNET_DIRECTED,
         repeated;
    nn_name_index names = {};
    matched->edges = nn_allocate(2 * other->list.count, sizeof *matched->edges);
    bool allocated = matched->edges && nn_name_index_all(&names, &graph->names, &repeated);
    for (size_t i = 0; allocated && i < other->list.count; i++) {
        nullnet_edge pair = {nn_node_like(other, other->edges[i].from, &names),
                             nn_node_like(other, other->edges[i].to, &names)};
        if (pair.from == NN_NO_NODE || pair.to == NN_NO_NODE ||
            (list->kind == NULLNET_TWO_MODE &&
             (pair.from < list->first_mode) == (pair.to < list->first_mode))) {
            uint32_t stray = pair.to == NN_NO_NODE ? other->edges[i].to : other->edges[i].from;
            if (account->unmatched++ == 0)
                snprintf(account->example, sizeof account->example, "%s",
                         nullnet_graph_node_name(other, stray));
            continue;
        }
        matched->edges[matched->list.count++] = pair;
        if (both_ways)
            matched->edges[matched->list.count++] = (nullnet_edge){pair.to, pair.from};
    }
    nn_name_index_free(&names);
    if (!allocated)
        return nn_no_memory(error);
    if (2 * matched->list.count < other->list.count)
        return NN_FAIL(error, NULLNET_BAD_INPUT,
                       "most pairs of --forbid are not of the network's nodes: it has names like "
                       "'%.60s', and the network like '%.60s'",
                       nullnet_graph_node_name(other, other->edges[0].from),
                       list->nodes ? nullnet_graph_node_name(graph, 0) : "");
    return nn_simplify(matched, error);
}

static nullnet_status check_unlinked(const nullnet_graph *graph, const nullnet_edge_list *pairs,
                                     nullnet_error *error) {
    const nullnet_edge *edge = graph->edges, *end = edge + graph->list.count;
    for (const nullnet_edge *pair = pairs->edges; pair < pairs->edges + pairs->count; pair++) {
        while (edge < end &&
               (edge->from < pair->from || (edge->from == pair->from && edge->to < pair->to)))
            edge++;
        if (edge < end && edge->from == pair->from && edge->to == pair->to)
            return NN_FAIL(error, NULLNET_BAD_INPUT,
                           "the network links '%.60s' and '%.60s', which --forbid bars",
                           nullnet_graph_node_name(graph, pair->from),
                           nullnet_graph_node_name(graph, pair->to));
    }
    return NULLNET_OK;
}

nullnet_status nn_read_forbidden(const nullnet_null_options *options, const nullnet_graph *graph,
                                 nullnet_edge_list *pairs, nn_barring *account,
                                 nullnet_error *error) {
    *pairs = nn_shape_of(&graph->list);
    if (!nn_forbids(options))
        return NULLNET_OK;
    nullnet_graph *read = nullptr, *matched = calloc(1, sizeof *matched);
    nullnet_status status =
        !matched ? nn_no_memory(error)
        : options->forbid.graph
            ? NULLNET_OK
            : nullnet_read(options->forbid.path, &(nullnet_read_options){.kind = pairs->kind},
                           &read, error);
    if (status == NULLNET_BAD_INPUT && error && strstr(error->message, " option"))
        nn_error_append(
            error,
            ". But no option applies to the file of --forbid: save it as two columns of names");
    const nullnet_graph *given = read ? read : options->forbid.graph;
    if (status == NULLNET_OK && given) {
        matched->list = *pairs;
        status = match_pairs(given, graph, matched, account ? account : &(nn_barring){}, error);
        pairs->edges = matched->edges;
        pairs->count = matched->list.count;
        matched->edges = nullptr;
    }
    nullnet_graph_free(matched);
    nullnet_graph_free(read);
    return status == NULLNET_OK ? check_unlinked(graph, pairs, error) : status;
}
