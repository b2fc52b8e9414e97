#include "significance/circular.h"

#include <nullnet/test.h>

#include "base/arena.h"
#include "base/text.h"
#include "graph/adjacency.h"
#include "graph/graph.h"
#include "metric/shared.h"

constexpr int SAMPLES_FOR_A_LOOK = 4;
constexpr int SAMPLES_FOR_A_VERDICT = 99;

/* The Louvain method leaves some nodes that could still move. Its labels are then known by being
 * nearly the best, where the best is no better than in a random graph. */
constexpr double MOST_MISPLACED = 0.25;
constexpr double NEARLY_BEST = 0.88;
constexpr double NEARLY_CHANCE = 1.15;

typedef struct partition {
    nullnet_edge_list graph; /* the edges whose ends both have a label */
    uint32_t *labels;
    double modularity, misplaced; /* the share of the nodes that would gain by moving */
} partition;

/* An edge is two arcs, as in the Leiden search. `outs` and `ins` are by node, and then by label. */
static uint32_t count_misplaced(const partition *partition, nullnet_adjacency lists,
                                const int64_t *outs, const int64_t *ins, int64_t *links) {
    const nullnet_edge_list *graph = &partition->graph;
    const uint32_t *labels = partition->labels;
    int64_t ways = graph->kind == NULLNET_DIRECTED ? 1 : 2, arcs = ways * (int64_t)graph->count;
    uint32_t misplaced = 0;
    for (uint32_t node = 0; node < graph->nodes; node++) {
        const uint32_t *first = lists.neighbours + lists.starts[node],
                       *end = lists.neighbours + lists.starts[node + 1];
        if (first == end)
            continue;
        for (const uint32_t *at = first; at < end; at++)
            links[labels[*at]] += ways;
#define GAIN(label)                                                                                \
    (arcs * links[label] - outs[node] * ins[graph->nodes + (label)] -                              \
     ins[node] * outs[graph->nodes + (label)])
        int64_t staying = GAIN(labels[node]) + 2 * outs[node] * ins[node];
        bool gains = false;
        for (const uint32_t *at = first; at < end; at++)
            gains |= GAIN(labels[*at]) > staying;
#undef GAIN
        misplaced += gains;
        for (const uint32_t *at = first; at < end; at++)
            links[labels[*at]] = 0;
    }
    return misplaced;
}

static bool examine(const nn_panel *panel, partition *partition, nn_arena *arena) {
    const nullnet_edge_list *data = &panel->graph->list;
    const uint32_t *nodes_from = panel->graph->nodes_from,
                   nodes = nullnet_graph_whole(panel->graph)->list.nodes;
    nullnet_edge *edges = NN_TAKE(arena, data->count, nullnet_edge);
    uint32_t *degrees = NN_TAKE(arena, nodes, uint32_t),
             *spare = NN_TAKE(arena, 2 * nodes + 1, uint32_t),
             *neighbours = NN_TAKE(arena, 2 * data->count, uint32_t), count = 0, linked = 0;
    int64_t *outs = NN_TAKE(arena, 2 * nodes, int64_t), *links = NN_TAKE(arena, nodes, int64_t),
            *ins = data->kind == NULLNET_DIRECTED ? NN_TAKE(arena, 2 * nodes, int64_t) : outs;
    if (arena->failed)
        return false;
    const uint32_t *labels = partition->labels = panel->labels;
    for (size_t i = 0; i < data->count; i++) {
        nullnet_edge edge = data->edges[i];
        edge = nodes_from ? (nullnet_edge){nodes_from[edge.from], nodes_from[edge.to]} : edge;
        if (labels[edge.from] == NULLNET_NO_LABEL || labels[edge.to] == NULLNET_NO_LABEL)
            continue;
        edges[count++] = edge;
        outs[edge.from]++, outs[nodes + labels[edge.from]]++;
        ins[edge.to]++, ins[nodes + labels[edge.to]]++;
    }
    partition->graph = (nullnet_edge_list){
        .kind = data->kind, .nodes = nodes, .count = count, .edges = edges, .degrees = degrees};
    nn_count_degrees(&partition->graph, degrees);
    for (uint32_t node = 0; node < nodes; node++)
        linked += degrees[node] > 0;
    partition->modularity = nn_modularity(&partition->graph, labels, spare);
    nn_build_adjacency(&partition->graph, spare, neighbours, nullptr);
    nullnet_adjacency lists = {.starts = spare, .neighbours = neighbours};
    partition->misplaced = count_misplaced(partition, lists, outs, ins, links) / (linked + 1e-9);
    return true;
}

static nullnet_status test_search(const nn_panel *panel, size_t samples, nullnet_row *row,
                                  nullnet_error *error) {
    nullnet_test_options options = nullnet_test_defaults();
    options.nulls = (const nullnet_null *[]){nullnet_null_find("degree", nullptr)};
    options.null_count = options.metrics.count = 1;
    options.metrics.list =
        (const nullnet_metric *[]){nullnet_metric_find("max-modularity", nullptr)};
    options.samples = samples;
    options.tail = NULLNET_TAIL_HIGH;
    nullnet_result *result;
    nullnet_status status = nullnet_test(panel->graph, &options, &panel->job->run, &result, error);
    if (status == NULLNET_OK && result->partial)
        status = NN_FAIL(error, NULLNET_CANCELLED, "interrupted");
    if (status == NULLNET_OK)
        *row = result->nulls[0].rows[0];
    nullnet_result_free(result);
    return status;
}

static nullnet_status describe(const char *attribute, const partition *partition,
                               const nullnet_row *search, char **caveat, nullnet_error *error) {
    nn_text text;
    nullnet_status status = nn_text_open(&text, error);
    if (status != NULLNET_OK)
        return status;
    fprintf(text.stream,
            "The labels '%s' look fitted to this network, as %s single move improves their "
            "modularity. If a community search chose them, a test of them is circular. The fair "
            "test is max-modularity against degree, which is %s: %.3g, against %.3g (p %s %.2g in "
            "the upper tail).",
            attribute, partition->misplaced > 0 ? "hardly a" : "no",
            search->verdict == NULLNET_VERDICT_HIGH ? "significantly high" : "not significant",
            search->observed, search->mean, search->p_is_bound ? "at most" : "=", search->p);
    return nn_text_close(&text, caveat, error);
}

nullnet_status nn_check_labels(const nn_panel *panel, const char *attribute, char **caveat,
                               nullnet_error *error) {
    *caveat = nullptr;
    nn_arena arena = {};
    partition partition;
    bool examined = examine(panel, &partition, &arena);
    nn_arena_free(&arena);
    if (!examined)
        return nn_no_memory(error);
    if (!(partition.modularity > 0) || partition.misplaced > MOST_MISPLACED)
        return NULLNET_OK;
    nullnet_row search;
    if (partition.misplaced > 0) {
        nullnet_status status = test_search(panel, SAMPLES_FOR_A_LOOK, &search, error);
        if (status != NULLNET_OK || partition.modularity < NEARLY_BEST * search.observed ||
            partition.modularity > NEARLY_CHANCE * search.mean)
            return status;
    }
    nullnet_status status = test_search(panel, SAMPLES_FOR_A_VERDICT, &search, error);
    return status == NULLNET_OK ? describe(attribute, &partition, &search, caveat, error) : status;
}
