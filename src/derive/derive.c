#include "derive/derive.h"

#include <math.h>
#include <string.h>

#include <nullnet/io.h>

#include "base/sort.h"
#include "base/text.h"
#include "graph/build.h"

static nullnet_status note_cut(nullnet_graph *graph, nullnet_error *error) {
    const nullnet_edge_list *list = &graph->list;
    bool by_density = graph->step.kind == NN_STEP_DENSITY;
    size_t wanted = by_density ? nn_edges_at_density(list, graph->step.amount) : list->count;
    if (wanted > list->count)
        return nn_graph_note(graph, error, "density %g would need %zu edges, so all were kept",
                             graph->step.amount, wanted);
    double threshold = by_density ? INFINITY : graph->step.amount;
    for (size_t i = 0; by_density && i < list->count; i++)
        threshold = fmin(threshold, list->weights[i]);
    size_t dropped = graph->parent->list.count - list->count;
    nullnet_status status = nn_graph_note(graph, error, "%zu edge%s with weight below %g dropped",
                                          dropped, nn_plural(dropped), threshold);
    if (status != NULLNET_OK || list->count == wanted)
        return status;
    return nn_graph_note(graph, error, "%zu more than the density asks kept, as their weights tie",
                         list->count - wanted);
}

static nullnet_status note_giant(nullnet_graph *graph, nullnet_error *error) {
    size_t nodes = graph->parent->list.nodes - graph->list.nodes,
           edges = graph->parent->list.count - graph->list.count;
    return nn_graph_note(graph, error,
                         "%zu node%s and %zu edge%s outside the giant component dropped", nodes,
                         nn_plural(nodes), edges, nn_plural(edges));
}

static nullnet_status note_projection(nullnet_graph *graph, nullnet_error *error) {
    const nullnet_edge_list *list = &graph->parent->list;
    return nn_graph_note(
        graph, error,
        "projected onto the %s of a two-mode network of %u by %u nodes and %zu edges%s",
        graph->step.amount != 0 ? "columns" : "rows", list->first_mode,
        list->nodes - list->first_mode, list->count, list->weights ? ", without its weights" : "");
}

/* A hub alone links every two of its neighbours. */
static nullnet_status check_projection(const nullnet_graph *graph, bool onto_columns,
                                       nullnet_error *error) {
    const nullnet_edge_list *list = &graph->list;
    if (list->kind != NULLNET_TWO_MODE)
        return NN_FAIL(error, NULLNET_BAD_INPUT,
                       "--project needs a two-mode network, and this is %s; if an edge's ends are "
                       "of two kinds, add --bipartite",
                       nullnet_kind_name(list->kind));
    size_t most = 0;
    for (uint32_t node = 0; node < list->nodes; node++)
        most = NN_MAX(most, (node < list->first_mode) == onto_columns ? list->degrees[node] : 0);
    return nn_check_size(list->nodes, most * (most - 1) / 2, error);
}

/* The origin moves to the child, which is the graph that reports describe. */
static void adopt(nullnet_graph *child, nullnet_graph *parent) {
    child->source = parent->source;
    child->format = parent->format;
    child->loops_dropped = parent->loops_dropped;
    child->repeats_merged = parent->repeats_merged;
    child->notes = parent->notes;
    child->note_count = parent->note_count;
    child->note_capacity = parent->note_capacity;
    parent->source = nullptr;
    parent->notes = nullptr;
    parent->note_count = parent->note_capacity = 0;
}

static nullnet_status make_child(nullnet_graph *parent, nn_derivation step, nullnet_graph **child,
                                 nullnet_error *error) {
    nullnet_sample sample = {.graph = parent->list, .nodes_from = parent->nodes_from};
    *child = nullptr;
    if (step.kind == NN_STEP_DENSITY && nn_edges_at_density(&sample.graph, step.amount) == 0)
        return NN_FAIL(error, NULLNET_BAD_OPTION, "--density %g would keep no edge of this network",
                       step.amount);
    nn_step_space space = {};
    nullnet_graph *made = nn_take_step(step, &sample, &space)
                              ? nn_graph_of_sample(nullnet_graph_whole(parent), &sample)
                              : nullptr;
    size_t bytes = sample.nodes_from ? sample.graph.nodes * sizeof *sample.nodes_from : 0;
    bool is_made = made && (!sample.nodes_from || (made->nodes_from = nn_allocate(bytes, 1)));
    if (is_made && bytes > 0)
        memcpy(made->nodes_from, sample.nodes_from, bytes);
    NN_FREE_SCRATCHES(&space);
    nullnet_status status = !is_made                       ? nn_no_memory(error)
                            : step.kind == NN_STEP_PROJECT ? nn_graph_finish(made, error)
                                                           : NULLNET_OK;
    if (status != NULLNET_OK) {
        nullnet_graph_free(made);
        return status;
    }
    made->parent = parent;
    made->step = step;
    *child = made;
    return NULLNET_OK;
}

nullnet_status nn_derive_graph(nullnet_graph **graph, nn_derivation step, nullnet_error *error) {
    nullnet_graph *child;
    bool projects = step.kind == NN_STEP_PROJECT;
    nullnet_status status =
        projects ? check_projection(*graph, step.amount != 0, error) : NULLNET_OK;
    if (status == NULLNET_OK)
        status = make_child(*graph, step, &child, error);
    if (status != NULLNET_OK)
        return status;
    adopt(child, *graph);
    *graph = child;
    return (projects                     ? note_projection
            : step.kind == NN_STEP_GIANT ? note_giant
                                         : note_cut)(child, error);
}

nullnet_status nn_derive_levels(nullnet_graph *graph, const double *more_cuts, size_t count,
                                nullnet_error *error) {
    nullnet_graph *first = graph->step.kind == NN_STEP_GIANT ? graph->parent : graph, *giant;
    double cuts[NULLNET_MAX_CUTS] = {first->step.amount};
    memcpy(cuts + 1, more_cuts, count * sizeof *cuts);
    nn_sort_numbers(cuts, count + 1);
    if (!(graph->levels = nn_allocate(count + 1, sizeof(nullnet_graph *))))
        return nn_no_memory(error);
    for (size_t i = 0; i <= count; i++) {
        nn_derivation step = {first->step.kind, cuts[i]};
        nullnet_status status = make_child(first->parent, step, &graph->levels[i], error);
        if (status != NULLNET_OK)
            return status;
        graph->levels[graph->level_count++]->borrows_parent = true;
        if (first == graph)
            continue;
        if ((status = make_child(graph->levels[i], graph->step, &giant, error)) != NULLNET_OK)
            return status;
        graph->levels[i] = giant;
    }
    return nn_graph_note(graph, error, "these sizes are at %g, one of %zu cuts", first->step.amount,
                         count + 1);
}

const nullnet_graph *nn_graph_to_randomise(const nullnet_graph *graph, nullnet_start start) {
    if (start == NULLNET_START_WHOLE || (start != NULLNET_START_MEASURED && nn_is_projected(graph)))
        return nullnet_graph_whole(graph);
    return start == NULLNET_START_BEFORE_GIANT ? nn_before_giant(graph) : graph;
}

static bool take_steps(const nullnet_graph *graph, const nullnet_graph *start,
                       nullnet_sample *sample, nn_derive_space *space) {
    return graph == start || (take_steps(graph->parent, start, sample, space) &&
                              nn_take_step(graph->step, sample, &space->steps[graph->step.kind]));
}

bool nn_derive_sample(const nullnet_graph *graph, const nullnet_graph *start,
                      nullnet_sample *sample, nn_derive_space *space) {
    sample->nodes_from = start->nodes_from;
    if (!take_steps(graph, start, sample, space))
        return false;
    const uint32_t *nodes = sample->nodes_from, *moved = sample->attributes_from;
    if (!nodes || !moved)
        return true;
    /* The attributes moved among the nodes of `start`, which is the graph itself or the whole. */
    uint32_t *owners = nn_scratch_reserve(&space->owners, sample->graph.nodes, sizeof *owners);
    for (uint32_t node = 0; owners && node < sample->graph.nodes; node++)
        owners[node] = start->nodes_from ? nodes[moved[node]] : moved[nodes[node]];
    sample->attributes_from = owners;
    return owners != nullptr;
}

bool nn_simplify_sample(nullnet_sample *sample, nullnet_cpu cpu, nn_derive_space *space) {
    nullnet_edge_list *graph = &sample->graph;
    nn_edge_set *set = &space->edge_set;
    if (set->table && graph->count <= space->edge_set_capacity &&
        graph->nodes <= 1U << set->label_bits) {
        nn_edge_set_clear(set);
    } else {
        nn_edge_set_free(set);
        if (!nn_edge_set_create(set, graph, space->edge_set_capacity = graph->count))
            return false;
    }
    nullnet_edge *edges = nn_scratch_reserve(&space->simple_edges, graph->count, sizeof *edges);
    if (!edges)
        return false;
    NN_KERNEL_FOR(cpu, nn_edge_set_add)(set, graph->edges, graph->count);
    NN_KERNEL_FOR(cpu, nn_edge_set_export)(set, edges);
    *graph = nn_shape_of(graph);
    graph->count = set->count;
    graph->edges = edges;
    sample->is_multigraph = false;
    return true;
}

void nn_derive_space_free(nn_derive_space *space) {
    NN_FREE_SCRATCHES(&space->steps);
    free(space->owners.data);
    free(space->simple_edges.data);
    nn_edge_set_free(&space->edge_set);
}
