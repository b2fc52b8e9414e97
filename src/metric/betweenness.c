/* Betweenness by Brandes's algorithm (2001). The search records the edges that lie on shortest
 * paths, without a branch, and the two later passes read only those. Without directions a leaf is
 * never searched from or to: its neighbour stands in for it (Sariyuce et al. 2013). */
#include <string.h>

#include "base/parallel.h"
#include "metric/arithmetic.h"
#include "metric/shared.h"
#include "metric/workspace.h"

/* Counting paths from this, rather than 1, nearly doubles the digits before they overflow. */
constexpr double ONE_PATH = 0x1p-900;

/* Sums are added share by share, so they do not depend on the threads. */
constexpr int MOST_SHARES = 16;
constexpr int FEWEST_EDGES_FOR_SHARES = 4096;

/* Nodes are numbered from the highest rank down, so that hubs share cache. */
typedef struct network {
    const nullnet_view *view;
    uint32_t nodes; /* that are searched */
    uint32_t *starts, *neighbours;
    uint32_t *stands_for, *sources; /* how many nodes, and how many sources, each stands for */
    size_t shares;
    double *sums; /* a row for each share */
} network;

typedef struct searcher {
    nn_scratch unreached, queue, steps, levels, counts;
} searcher;

/* Where a level ends, in the queue and in the steps that lead to it. */
typedef struct level {
    uint32_t nodes, steps;
} level;

/* A node's return is what one path to it is worth to the targets at it and beyond. */
typedef struct counts {
    double paths, returns;
} counts;

/* Returns the number of levels. Each loop is flat, as short inner ones would be mispredicted. */
static uint32_t count_paths(const network *network, const searcher *searcher) {
    uint8_t *restrict unreached = searcher->unreached.data;
    uint32_t *restrict queue = searcher->queue.data, depth = 1, tail = 1;
    nullnet_edge *restrict steps = searcher->steps.data, *step = steps;
    counts *restrict counts = searcher->counts.data;
    level *levels = searcher->levels.data;
    for (uint32_t head = 0; head < tail && tail < network->nodes; depth++) {
        const nullnet_edge *first = step;
        for (; head < tail; head++) {
            uint32_t node = queue[head];
            const uint32_t *end = network->neighbours + network->starts[node + 1];
            for (const uint32_t *at = network->neighbours + network->starts[node]; at < end; at++) {
                *step = (nullnet_edge){node, *at};
                step += unreached[*at];
            }
        }
        for (; first < step; first++) {
            queue[tail] = first->to;
            tail += unreached[first->to];
            unreached[first->to] = false;
            counts[first->to].paths += counts[first->from].paths;
        }
        levels[depth] = (level){tail, (uint32_t)(step - steps)};
    }
    return depth;
}

static void search_from(const network *network, const searcher *searcher, uint32_t source,
                        double *restrict sums) {
    uint8_t *unreached = searcher->unreached.data;
    uint32_t *queue = searcher->queue.data, others = 0;
    const nullnet_edge *steps = searcher->steps.data;
    counts *counts = searcher->counts.data;
    level *levels = searcher->levels.data;
    unreached[queue[0] = source] = false;
    counts[source].paths = ONE_PATH;
    levels[0] = (level){1, 0};
    double sources = network->sources[source];
    uint32_t depth = count_paths(network, searcher), reached = levels[depth - 1].nodes;
    while (--depth > 0) {
        for (uint32_t i = levels[depth - 1].nodes; i < levels[depth].nodes; i++) {
            uint32_t node = queue[i], itself = network->stands_for[node];
            sums[node] += sources * (counts[node].paths * counts[node].returns + (itself - 1));
            counts[node].returns += itself / counts[node].paths;
            others += itself;
        }
        for (uint32_t i = levels[depth - 1].steps; i < levels[depth].steps; i++)
            counts[steps[i].from].returns += counts[steps[i].to].returns;
    }
    for (uint32_t i = 0; i < reached; i++) {
        unreached[queue[i]] = true;
        counts[queue[i]] = (struct counts){0, 0};
    }
    /* The paths that start at the source's leaves, and those that end there. */
    const nullnet_view *view = network->view;
    const nn_ranked *ranked = &view->workspace->ranked;
    double own = !view->is_source || view->is_source[ranked->node_at[ranked->nodes - 1 - source]];
    sums[source] += (network->sources[source] - own) * (others + network->stands_for[source] - 2.0);
}

static nullnet_status search_share(void *shared, void *worker, size_t share, nullnet_error *error) {
    const network *network = shared;
    searcher *searcher = worker;
    size_t nodes = (size_t)network->nodes + 1;
    if (!nn_scratch_reserve(&searcher->unreached, nodes, 1) ||
        !nn_scratch_reserve(&searcher->queue, nodes, sizeof(uint32_t)) ||
        !nn_scratch_reserve(&searcher->steps, network->view->graph.count + 1,
                            sizeof(nullnet_edge)) ||
        !nn_scratch_reserve(&searcher->levels, nodes, sizeof(level)) ||
        !nn_scratch_zeroed(&searcher->counts, nodes, sizeof(counts)))
        return NULLNET_NO_MEMORY;
    memset(searcher->unreached.data, true, nodes);
    nullnet_status status = NULLNET_OK;
    for (size_t source = share, done = 0; status == NULLNET_OK && source < network->nodes;
         source += network->shares) {
        if (network->sources[source] == 0)
            continue;
        search_from(network, searcher, (uint32_t)source, network->sums + share * network->nodes);
        if (++done % 16 == 0)
            status = nn_job_poll(network->view->workspace->job, error);
    }
    return status;
}

static void free_searcher(void *, void *worker) {
    NN_FREE_SCRATCHES((searcher *)worker);
}

static void lay_out(const nn_ranked *out, network *network) {
    const nullnet_view *view = network->view;
    uint32_t last = out->nodes - 1, first = 0, end = 0;
    while (view->graph.kind != NULLNET_DIRECTED && first < out->nodes &&
           nn_ranked_degree(out, first) < 2)
        first++;
    network->nodes = out->nodes - first;
    for (uint32_t node = 0; node < network->nodes; node++) {
        nn_ranked_list list = out->lists[last - node];
        network->starts[node] = end;
        network->stands_for[node] = 1;
        network->sources[node] = !view->is_source || view->is_source[out->node_at[last - node]];
        for (uint32_t i = list.end; i-- > list.start;) {
            uint32_t rank = out->neighbours[i];
            network->neighbours[end] = last - rank;
            end += rank >= first;
            network->stands_for[node] += rank < first;
            network->sources[node] +=
                rank < first && (!view->is_source || view->is_source[out->node_at[rank]]);
        }
    }
    network->starts[network->nodes] = end;
}

static nullnet_status betweenness_per_node(const nullnet_view *view, double *values) {
    const nn_ranked *out = nn_view_one_way(view, NN_OUT);
    size_t nodes = view->graph.nodes, sources = 0;
    network network = {.view = view,
                       .starts = nn_take(view, nodes + 1, sizeof(uint32_t)),
                       .neighbours = nn_take(view, out->places + 1, sizeof(uint32_t)),
                       .stands_for = nn_take(view, nodes, sizeof(uint32_t)),
                       .sources = nn_take(view, nodes, sizeof(uint32_t)),
                       .shares = view->graph.count < FEWEST_EDGES_FOR_SHARES ? 1 : MOST_SHARES};
    network.sums = nn_take_zeroed(view, network.shares * nodes, sizeof(double));
    if (nn_ran_out(view))
        return NULLNET_NO_MEMORY;
    lay_out(out, &network);
    nn_loop loop = {.shared = &network,
                    .limit = network.shares,
                    .worker_size = sizeof(searcher),
                    .run = search_share,
                    .finish = free_searcher,
                    .is_inner = true};
    nullnet_status status = nn_loop_run(&loop, view->workspace->job, nullptr);
    for (size_t node = 0; node < nodes; node++) {
        values[node] = 0;
        sources += !view->is_source || view->is_source[node];
    }
    double scale =
        (view->graph.kind == NULLNET_DIRECTED ? 1 : 0.5) * (double)nodes / (double)sources;
    for (size_t share = 0; share < network.shares; share++)
        for (uint32_t node = 0; node < network.nodes; node++)
            values[out->node_at[nodes - 1 - node]] +=
                scale * network.sums[share * network.nodes + node];
    return status;
}

/* A pair that is d apart passes through d - 1 nodes, whichever its paths are. */
static nullnet_status betweenness(const nullnet_view *view, double *value) {
    nn_pair_sums sums = nn_sum_pairs(view);
    double ways = view->graph.kind == NULLNET_DIRECTED ? 1 : 2;
    *value = nn_rounded(nn_ratio(sums.distance - sums.joined, ways * view->graph.nodes));
    return NULLNET_OK;
}

/* A star has the most (Freeman 1977). The highest of many estimates would be mostly their noise. */
static nullnet_status centralisation(const nullnet_view *view, double *value) {
    nullnet_view exact = *view;
    exact.is_source = nullptr;
    double *values = nn_take(view, view->graph.nodes, sizeof *values), sum = 0, highest = 0;
    nullnet_status status = values ? betweenness_per_node(&exact, values) : NULLNET_NO_MEMORY;
    for (uint32_t node = 0; status == NULLNET_OK && node < view->graph.nodes; node++) {
        sum += values[node];
        highest = fmax(highest, values[node]);
    }
    double nodes = view->graph.nodes, mean = nn_ratio(sum, nodes);
    double most =
        (nodes - 1) * (nodes - 1) * (nodes - 2) / (view->graph.kind == NULLNET_DIRECTED ? 1 : 2);
    *value =
        nn_rounded(nn_ratio(highest - mean < 1e-11 * highest ? 0 : nodes * (highest - mean), most));
    return status;
}

const nullnet_metric nn_metric_betweenness = {
    .name = "betweenness",
    .definition = "mean number of pairs whose shortest paths pass through a node",
    .undefined_when = "the graph has no nodes, or over 10^570 shortest paths between two",
    .kinds = NULLNET_ANY_KIND,
    .needs = NULLNET_NEED_DISTANCES,
    .needs_per_node = NULLNET_NEED_SOURCES,
    .compute = betweenness,
    .compute_per_node = betweenness_per_node,
};

const nullnet_metric nn_metric_betweenness_centralisation = {
    .name = "betweenness-centralisation",
    .definition = "how far one node dominates betweenness, from 0 to 1 for a star",
    .undefined_when = "the graph has under three nodes, or over 10^570 shortest paths between two",
    .kinds = NULLNET_ANY_KIND,
    .needs = NULLNET_NEED_EVERY_SOURCE,
    .compute = centralisation,
};
