/* The distances of a graph: its trees, and then each batch of sources in each group of its core. */
#include <string.h>

#include "base/error.h"
#include "base/parallel.h"
#include "metric/estimate.h"
#include "metric/search_layout.h"
#include "metric/workspace.h"

/* Searching a smaller group takes less time than looking at the clock is worth. */
constexpr int FEWEST_NODES_TO_POLL = 1024;
/* A smaller graph has too few batches to save one. */
constexpr int FEWEST_NODES_TO_PEEL = NN_BATCH_SOURCES;

/* `longest` bounds any distance. */
static bool reserve_search(nn_search *search, size_t longest, nn_search_space *space) {
    size_t size = (size_t)search->nodes + 1;
    search->rows = nn_scratch_reserve(&space->rows, 2 * size, NN_BATCH_SOURCES / 8);
    search->lists = nn_scratch_reserve(&space->lists, NN_SEARCH_LISTS * size, sizeof(uint32_t));
    search->levels =
        nn_scratch_reserve(&space->levels, longest + 3, NN_BATCH_LANES * sizeof(uint64_t));
    return search->rows && search->lists && search->levels;
}

/* All the sources of one group. */
typedef struct group_search {
    nn_search search;
    const nullnet_view *view;
    uint64_t *pairs;
} group_search;

static size_t search_batch(const group_search *whole, nn_search search, size_t batch,
                           uint64_t *pairs) {
    search.lanes += batch * NN_BATCH_LANES;
    search.lane_count = NN_MIN(search.lane_count - batch * NN_BATCH_LANES, NN_BATCH_LANES);
    return NN_KERNEL_FOR(whole->view->workspace->job->run.cpu, nn_search_batch)(&search, pairs);
}

static nullnet_status search_on_thread(void *shared, void *worker, size_t batch,
                                       nullnet_error *error) {
    const group_search *whole = shared;
    nn_search_space *space = worker;
    nn_search search = whole->search;
    size_t nodes = whole->view->graph.nodes;
    uint64_t *pairs = nn_scratch_zeroed(&space->pairs, nodes + 2, sizeof *pairs);
    if (!pairs || !reserve_search(&search, nodes, space))
        return nn_no_memory(error);
    for (size_t distance = search_batch(whole, search, batch, pairs); distance-- > 1;)
        __atomic_fetch_add(&whole->pairs[distance], pairs[distance], __ATOMIC_RELAXED);
    return NULLNET_OK;
}

static void free_search_space(void *, void *worker) {
    NN_FREE_SCRATCHES((nn_search_space *)worker);
}

/* The data have all the threads to themselves. Sums by node are of floats, so they keep to one. */
static nullnet_status search_group(group_search *whole, nullnet_error *error) {
    const nullnet_workspace *workspace = whole->view->workspace;
    const nn_search *search = &whole->search;
    size_t batches = (search->lane_count + NN_BATCH_LANES - 1) / NN_BATCH_LANES;
    bool is_large = search->end - search->first >= FEWEST_NODES_TO_POLL;
    if (workspace->is_data && workspace->job->run.threads > 1 && is_large && batches > 2 &&
        !search->sums) {
        nn_loop loop = {.shared = whole,
                        .limit = batches,
                        .worker_size = sizeof(nn_search_space),
                        .run = search_on_thread,
                        .finish = free_search_space,
                        .is_inner = true};
        return nn_loop_run(&loop, workspace->job, error);
    }
    nullnet_status status = NULLNET_OK;
    for (size_t batch = 0; status == NULLNET_OK && batch < batches; batch++) {
        search_batch(whole, *search, batch, whole->pairs);
        if (is_large)
            status = nn_job_poll(workspace->job, error);
    }
    return status;
}

/* Sets `by_node`, if the search has sums, to those in the graph's own order. */
static nullnet_status search_all(const nullnet_view *view, const nn_search_layout *layout,
                                 uint64_t *pairs, nn_pair_sums *by_node, nullnet_error *error) {
    nn_pair_sums *sums = layout->search.sums;
    if (sums)
        memset(sums, 0, ((size_t)layout->search.nodes + 1) * sizeof *sums);
    nullnet_status status = NULLNET_OK;
    for (uint32_t group = 0; status == NULLNET_OK && group < layout->group_count; group++)
        status = search_group(&(group_search){.search = nn_search_of_group(view, layout, group),
                                              .view = view,
                                              .pairs = pairs},
                              error);
    for (uint32_t node = 0; sums && node < view->graph.nodes; node++)
        by_node[node] = sums[layout->new_number[node]];
    return status;
}

static nullnet_status search_backward(const nullnet_view *view, nn_search_layout layout,
                                      uint64_t *pairs, nn_pair_sums *by_node,
                                      nullnet_error *error) {
    nullnet_adjacency successors = layout.search.successors;
    layout.search.successors = layout.search.predecessors;
    layout.search.predecessors = successors;
    nullnet_status status = search_all(view, &layout, pairs, by_node, error);
    memset(pairs, 0, ((size_t)view->graph.nodes + 2) * sizeof *pairs);
    return status;
}

static nn_pair_sums estimate(const nullnet_view *view, const nn_pair_sums *from,
                             const nn_pair_sums *to) {
    const size_t stride = sizeof *from / sizeof(double);
    nn_pair_sums squares = {};
    for (uint32_t d = 1; d <= view->distances.longest; d++) {
        double pairs = (double)view->distances.pairs[d];
        squares.joined += pairs;
        squares.distance += pairs * d * d;
        squares.closeness += pairs / d / d;
    }
#define TOTAL(field)                                                                               \
    nn_estimate_total(view, (nn_sampled_pairs){.from_sources = &from->field,                       \
                                               .to_sources = &to->field,                           \
                                               .stride = stride,                                   \
                                               .squares = squares.field})
    return (nn_pair_sums){
        .joined = TOTAL(joined), .distance = TOTAL(distance), .closeness = TOTAL(closeness)};
#undef TOTAL
}

nullnet_status nn_find_distances(nullnet_view *view, nn_distance_space *space,
                                 nullnet_error *error) {
    uint32_t nodes = view->graph.nodes;
    bool per_node = view->workspace->per_node, estimates = view->is_source && !per_node,
         directed = view->graph.kind == NULLNET_DIRECTED, both_ways = estimates && directed;
    size_t size = (size_t)nodes + 1, summed = per_node || estimates ? size : 0;
    bool peels = !summed && !directed && nodes > FEWEST_NODES_TO_PEEL;
    uint64_t *pairs = nn_scratch_zeroed(&space->search.pairs, size + 1, sizeof *pairs);
    nn_pair_sums *sums = nn_scratch_reserve(&space->sums, (2 + both_ways) * summed, sizeof *sums);
    double *closeness = nn_scratch_reserve(&space->closeness, per_node * size, sizeof *closeness);
    nn_forest forest;
    nn_search_layout layout;
    if (!pairs || !sums || !closeness ||
        (peels && !nn_peel_forest(view, &space->forest, &forest, pairs)) ||
        !nn_lay_out_search(view, peels ? &forest : nullptr, space, &layout) ||
        !reserve_search(&layout.search, nodes, &space->search))
        return nn_no_memory(error);
    layout.search.sums = summed ? sums : nullptr;
    nn_pair_sums *from = sums + summed, *to = from + both_ways * summed;
    nullnet_status status =
        both_ways ? search_backward(view, layout, pairs, to, error) : NULLNET_OK;
    if (status == NULLNET_OK)
        status = search_all(view, &layout, pairs, from, error);
    view->distances =
        (nullnet_distances){.pairs = pairs, .closeness = per_node ? closeness : nullptr};
    for (uint32_t node = 0; node < nodes; node++)
        view->distances.sources += !view->is_source || view->is_source[node];
    while (pairs[view->distances.longest + 1] > 0)
        view->distances.longest++;
    if (status == NULLNET_OK && estimates)
        view->workspace->estimate = estimate(view, from, to);
    for (uint32_t node = 0; status == NULLNET_OK && per_node && node < nodes; node++)
        closeness[node] = from[node].closeness;
    return status;
}
