/* Lays the graph out for the search kernel. Nodes are renumbered by component, so that a search
 * touches only its own, and within that by degree, so that loop lengths are predictable and the
 * hubs' rows share cache. Sources are taken in breadth-first order: those of one batch are then
 * close together, and their waves pass a node within few levels. */
#include <string.h>

#include "base/error.h"
#include "base/parallel.h"
#include "graph/degrees.h"
#include "metric/estimate.h"
#include "metric/workspace.h"

/* Arrays of n + 1 entries. */
typedef struct layout {
    uint32_t *visit_order;    /* old numbers, component by component */
    uint32_t *component_of;   /* by old number */
    uint32_t *component_ends; /* in either order */
    uint32_t *new_number;
    uint32_t *starts[2];
    uint32_t *spare[2];
    uint32_t component_count;
} layout;

enum {
    LAYOUT_ARRAYS = 8,
    /* Searching a smaller component takes less time than looking at the clock is worth. */
    FEWEST_NODES_TO_POLL = 1024
};

static const uint32_t UNVISITED = UINT32_MAX;

static void visit_components(const nullnet_view *view, layout *layout) {
    const uint32_t *starts = view->adjacency.starts, *neighbours = view->adjacency.neighbours;
    uint32_t *queue = layout->visit_order, *component_of = layout->component_of;
    memset(component_of, 0xFF, view->graph.nodes * sizeof *component_of);
    uint32_t head = 0, tail = 0;
    for (uint32_t root = 0; root < view->graph.nodes; root++) {
        if (component_of[root] != UNVISITED)
            continue;
        uint32_t component = component_of[root] = layout->component_count++;
        for (queue[tail++] = root; head < tail; head++) {
            for (uint32_t i = starts[queue[head]], end = starts[queue[head] + 1]; i < end; i++) {
                queue[tail] = neighbours[i];
                tail += component_of[neighbours[i]] == UNVISITED;
                component_of[neighbours[i]] = component;
            }
        }
        layout->component_ends[component] = tail;
    }
}

static void renumber(const nullnet_view *view, layout *layout) {
    uint32_t nodes = view->graph.nodes, *by_degree = layout->spare[0], *next = layout->spare[1];
    nn_order_by_degree(view->graph.degrees, nodes, by_degree, next);
    next[0] = 0;
    memcpy(next + 1, layout->component_ends, layout->component_count * sizeof *next);
    for (uint32_t rank = 0; rank < nodes; rank++)
        layout->new_number[by_degree[rank]] = next[layout->component_of[by_degree[rank]]]++;
}

static nullnet_adjacency lay_out_edges(const nullnet_view *view, const layout *layout,
                                       uint32_t *neighbours) {
    const uint32_t nodes = view->graph.nodes, *degrees = view->graph.degrees;
    uint32_t *starts = layout->starts[0];
    starts[0] = 0;
    for (uint32_t node = 0; node < nodes; node++)
        starts[layout->new_number[node] + 1] = degrees[node];
    for (uint32_t node = 0; node < nodes; node++)
        starts[node + 1] += starts[node];
    for (uint32_t node = 0; node < nodes; node++) {
        const uint32_t *from = view->adjacency.neighbours + view->adjacency.starts[node];
        uint32_t *to = neighbours + starts[layout->new_number[node]];
        for (uint32_t i = 0, degree = degrees[node]; i < degree; i++)
            to[i] = layout->new_number[from[i]];
    }
    return (nullnet_adjacency){.starts = starts, .neighbours = neighbours};
}

static nullnet_adjacency lay_out_arcs(const nullnet_edge_list *graph, const layout *layout,
                                      bool backward, uint32_t *neighbours) {
    uint32_t *starts = layout->starts[backward], *number = layout->new_number;
    memset(starts, 0, ((size_t)graph->nodes + 1) * sizeof *starts);
    for (size_t i = 0; i < graph->count; i++)
        starts[number[backward ? graph->edges[i].to : graph->edges[i].from]]++;
    for (uint32_t node = 0; node < graph->nodes; node++)
        starts[node + 1] += starts[node];
    for (size_t i = 0; i < graph->count; i++) {
        uint32_t from = number[graph->edges[i].from], to = number[graph->edges[i].to];
        neighbours[--starts[backward ? to : from]] = backward ? from : to;
    }
    return (nullnet_adjacency){.starts = starts, .neighbours = neighbours};
}

static bool reserve_search(nn_search *search, nn_search_space *space) {
    size_t size = (size_t)search->nodes + 1;
    search->rows = nn_scratch_reserve(&space->rows, 2 * size, NN_BATCH_SOURCES / 8);
    search->lists = nn_scratch_reserve(&space->lists, NN_SEARCH_LISTS * size, sizeof(uint32_t));
    return search->rows && search->lists;
}

/* All the sources of one component. */
typedef struct component_search {
    nn_search search;
    nullnet_cpu cpu;
    uint64_t *pairs;
} component_search;

static void search_batch(const component_search *whole, nn_search search, size_t batch,
                         uint64_t *pairs) {
    search.sources += batch * NN_BATCH_SOURCES;
    search.source_count =
        (uint32_t)NN_MIN(search.source_count - batch * NN_BATCH_SOURCES, NN_BATCH_SOURCES);
    NN_KERNEL_FOR(whole->cpu, nn_search_batch)(&search, pairs);
}

static nullnet_status search_on_thread(void *shared, void *worker, size_t batch,
                                       nullnet_error *error) {
    const component_search *whole = shared;
    nn_search_space *space = worker;
    nn_search search = whole->search;
    uint64_t *pairs = nn_scratch_zeroed(&space->pairs, (size_t)search.nodes + 2, sizeof *pairs);
    if (!pairs || !reserve_search(&search, space))
        return nn_no_memory(error);
    search_batch(whole, search, batch, pairs);
    for (size_t distance = 1; pairs[distance] > 0; distance++)
        __atomic_fetch_add(&whole->pairs[distance], pairs[distance], __ATOMIC_RELAXED);
    return NULLNET_OK;
}

static void free_search_space(void *shared, void *worker) {
    (void)shared;
    NN_FREE_SCRATCHES((nn_search_space *)worker);
}

/* The data have all the threads to themselves. Sums by node are of floats, so they keep to one. */
static nullnet_status search_component(component_search *whole, const nullnet_workspace *workspace,
                                       nullnet_error *error) {
    const nn_search *search = &whole->search;
    size_t batches = (search->source_count + NN_BATCH_SOURCES - 1) / NN_BATCH_SOURCES;
    if (workspace->is_data && workspace->job->run.threads > 1 && batches > 2 && !search->sums) {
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
        if (search->end - search->first >= FEWEST_NODES_TO_POLL)
            status = nn_job_poll(workspace->job, error);
    }
    return status;
}

/* Sets `by_node`, if the search has sums, to those in the graph's own order. */
static nullnet_status search_all(nullnet_view *view, const layout *layout, nn_search search,
                                 uint64_t *pairs, nn_pair_sums *by_node, nullnet_error *error) {
    if (search.sums)
        memset(search.sums, 0, search.nodes * sizeof *search.sums);
    memset(pairs, 0, ((size_t)search.nodes + 2) * sizeof *pairs);
    view->distances = (nullnet_distances){.pairs = pairs};
    nullnet_status status = NULLNET_OK;
    for (uint32_t part = 0; status == NULLNET_OK && part < layout->component_count; part++) {
        search.first = search.end;
        search.end = layout->component_ends[part];
        uint32_t *sources = layout->spare[0], count = 0;
        for (uint32_t i = search.first; i < search.end; i++) {
            sources[count] = layout->new_number[layout->visit_order[i]];
            count += !view->is_source || view->is_source[layout->visit_order[i]];
        }
        view->distances.sources += count;
        search.sources = sources;
        search.source_count = count;
        if (search.end - search.first > 1)
            status = search_component(&(component_search){.search = search,
                                                          .cpu = view->workspace->job->run.cpu,
                                                          .pairs = pairs},
                                      view->workspace, error);
    }
    while (pairs[view->distances.longest + 1] > 0)
        view->distances.longest++;
    for (uint32_t node = 0; search.sums && node < search.nodes; node++)
        by_node[node] = search.sums[layout->new_number[node]];
    return status;
}

static nn_pair_sums estimate(const nullnet_view *view, const nn_pair_sums *from,
                             const nn_pair_sums *to) {
    const size_t stride = sizeof *from / sizeof(double);
    nn_pair_sums squares = {0};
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
    size_t size = (size_t)view->graph.nodes + 1;
    uint32_t *numbers = nn_scratch_reserve(&space->numbers, LAYOUT_ARRAYS * size, sizeof *numbers);
    uint32_t *neighbours =
        nn_scratch_reserve(&space->neighbours, 2 * view->graph.count, sizeof *neighbours);
    uint64_t *pairs = nn_scratch_reserve(&space->search.pairs, size + 1, sizeof *pairs);
    nn_search search = {.nodes = view->graph.nodes};
    bool per_node = view->workspace->per_node, estimates = view->is_source && !per_node;
    bool both_ways = estimates && view->graph.kind == NULLNET_DIRECTED;
    size_t summed = per_node || estimates ? size : 0;
    nn_pair_sums *sums = nn_scratch_reserve(&space->sums, (2 + both_ways) * summed, sizeof *sums);
    double *closeness = nn_scratch_reserve(&space->closeness, per_node * size, sizeof *closeness);
    if (!numbers || !neighbours || !pairs || !reserve_search(&search, &space->search) || !sums ||
        !closeness)
        return nn_no_memory(error);
    search.sums = summed ? sums : NULL;
    layout layout = {.visit_order = numbers,
                     .component_of = numbers + size,
                     .component_ends = numbers + 2 * size,
                     .new_number = numbers + 3 * size,
                     .starts = {numbers + 4 * size, numbers + 7 * size},
                     .spare = {numbers + 5 * size, numbers + 6 * size}};
    visit_components(view, &layout);
    renumber(view, &layout);
    if (view->graph.kind == NULLNET_DIRECTED) {
        search.successors = lay_out_arcs(&view->graph, &layout, false, neighbours);
        search.predecessors =
            lay_out_arcs(&view->graph, &layout, true, neighbours + view->graph.count);
    } else {
        search.successors = search.predecessors = lay_out_edges(view, &layout, neighbours);
    }

    nn_pair_sums *from = sums + summed, *to = from + both_ways * summed;
    nn_search backward = search;
    backward.successors = search.predecessors;
    backward.predecessors = search.successors;
    nullnet_status status =
        both_ways ? search_all(view, &layout, backward, pairs, to, error) : NULLNET_OK;
    if (status == NULLNET_OK)
        status = search_all(view, &layout, search, pairs, from, error);
    if (status == NULLNET_OK && estimates)
        view->workspace->estimate = estimate(view, from, to);
    for (uint32_t node = 0; status == NULLNET_OK && per_node && node < view->graph.nodes; node++)
        closeness[node] = from[node].closeness;
    view->distances.closeness = per_node ? closeness : NULL;
    return status;
}
