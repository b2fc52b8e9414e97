/* Doing the work that a panel's metrics share, once a graph, and running them on it. */
#include "graph/adjacency.h"
#include "graph/components.h"
#include "graph/graph.h"
#include "metric/panel.h"

static bool add_degrees(nullnet_view *view, nn_panel_space *space) {
    if (view->graph.degrees)
        return true;
    uint32_t *degrees = nn_scratch_reserve(&space->degrees, view->graph.nodes, sizeof *degrees);
    if (degrees)
        nn_count_degrees(&view->graph, degrees);
    view->graph.degrees = degrees;
    return degrees != NULL;
}

static bool add_adjacency(nullnet_view *view, nn_panel_space *space, bool weighted) {
    double *weights =
        weighted ? nn_scratch_reserve(&space->weights, 2 * view->graph.count, sizeof *weights)
                 : NULL;
    uint32_t *starts = nn_scratch_reserve(&space->starts, view->graph.nodes + 1, sizeof *starts);
    uint32_t *neighbours =
        nn_scratch_reserve(&space->neighbours, 2 * view->graph.count, sizeof *neighbours);
    if (!starts || !neighbours || (weighted && !weights))
        return false;
    nn_build_adjacency(&view->graph, starts, neighbours, weights);
    view->adjacency = (nullnet_adjacency){starts, neighbours, weights};
    return true;
}

static bool add_triangles(nullnet_view *view, nn_panel_space *space, nullnet_cpu cpu) {
    uint64_t *counts = nn_scratch_reserve(&space->triangles, view->graph.nodes, sizeof *counts);
    view->triangles = counts;
    if (counts && view->graph.kind == NULLNET_DIRECTED)
        return nn_count_directed_triangles(view, counts, view->workspace->triangle_codes);
    return counts &&
           NN_KERNEL_FOR(cpu, nn_count_triangles)(&view->graph, &space->triangle_space, counts);
}

static bool add_components(nullnet_view *view, nn_panel_space *space) {
    uint32_t nodes = view->graph.nodes;
    uint32_t *roots = nn_scratch_reserve(&space->components, 2 * (size_t)nodes, sizeof *roots);
    if (!roots)
        return false;
    uint32_t *sizes = roots + nodes;
    uint32_t largest = nn_find_components(&view->graph, roots, sizes);
    view->components.largest = nodes > 0 ? sizes[largest] : 0;
    for (uint32_t node = 0; node < nodes; node++)
        view->components.count += sizes[node] > 0;
    return true;
}

static bool move_labels(nullnet_view *view, nn_panel_space *space, const uint32_t *from) {
    uint32_t *labels = nn_scratch_reserve(&space->labels, view->graph.nodes, sizeof *labels);
    for (uint32_t node = 0; labels && node < view->graph.nodes; node++)
        labels[node] = view->labels[from[node]];
    view->labels = labels;
    return labels != NULL;
}

static nullnet_status fill_view(const nn_panel *panel, nullnet_view *view, nn_panel_space *space,
                                nullnet_error *error) {
    unsigned needs = panel->needs;
    bool filled = add_degrees(view, space);
    if (filled && needs & (NULLNET_NEED_ADJACENCY | NULLNET_NEED_DISTANCES))
        filled = add_adjacency(view, space, needs & NULLNET_NEED_WEIGHTS);
    if (filled && needs & NULLNET_NEED_TRIANGLES)
        filled = add_triangles(view, space, panel->job->run.cpu);
    if (filled && needs & NULLNET_NEED_COMPONENTS)
        filled = add_components(view, space);
    if (!filled)
        return nn_no_memory(error);
    if (needs & NULLNET_NEED_DISTANCES)
        return nn_find_distances(view, &space->distance_space, error);
    return NULLNET_OK;
}

static nullnet_status compute(const nn_panel_entry *entry, nullnet_view *view, double *values,
                              nullnet_error *error) {
    const nullnet_metric *metric = entry->metric;
    nullnet_workspace *workspace = view->workspace;
    view->data = metric->data;
    workspace->formula = &entry->formula;
    workspace->width = entry->width;
    workspace->taken = 0;
    nullnet_status status = (workspace->per_node ? metric->compute_per_node : metric->compute)(
        view, values + entry->first_value);
    if (status != NULLNET_OK)
        nn_error_set(error, "the metric '%s%s%.80s' %s%s", metric->name, entry->pattern ? "/" : "",
                     entry->pattern ? entry->pattern : "",
                     status == NULLNET_CANCELLED   ? "was interrupted"
                     : status == NULLNET_NO_MEMORY ? "ran out of memory"
                     : *workspace->error->message  ? "failed: "
                                                   : "failed",
                     status == NULLNET_CANCELLED || status == NULLNET_NO_MEMORY
                         ? ""
                         : workspace->error->message);
    return status;
}

nullnet_status nn_panel_evaluate(const nn_panel *panel, const nullnet_sample *sample, bool is_data,
                                 nn_panel_space *space, double *values, nullnet_error *error) {
    nullnet_error cause;
    cause.message[0] = '\0';
    nullnet_workspace workspace = {panel->job, space, &cause, is_data, panel->per_node};
    nullnet_view view = {.graph = sample->graph,
                         .is_source = panel->is_source,
                         .labels = panel->labels,
                         .attributes_from = sample->attributes_from,
                         .workspace = &workspace};
    if (panel->hides_weights)
        view.graph.weights = NULL;
    double *all = nn_scratch_reserve(&space->all_values, panel->computed, sizeof *all);
    if (!all || (view.labels && sample->attributes_from &&
                 !move_labels(&view, space, sample->attributes_from)))
        return nn_no_memory(error);
    nullnet_status status = fill_view(panel, &view, space, error);
    for (size_t i = 0; status == NULLNET_OK && i < panel->count; i++)
        status = compute(&panel->entries[i], &view, all, error);
    for (size_t v = 0; status == NULLNET_OK && v < panel->width; v++)
        values[v] = all[panel->shown[v]];
    return status;
}
