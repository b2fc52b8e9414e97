/* Doing the work that a panel's metrics share, once a graph, and running them on it. */
#include <math.h>
#include <string.h>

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
    return degrees != nullptr;
}

static bool add_adjacency(nullnet_view *view, nn_panel_space *space, bool weighted) {
    double *weights =
        weighted ? nn_scratch_reserve(&space->weights, 2 * view->graph.count, sizeof *weights)
                 : nullptr;
    uint32_t *starts = nn_scratch_reserve(&space->starts, view->graph.nodes + 1, sizeof *starts);
    uint32_t *neighbours =
        nn_scratch_reserve(&space->neighbours, 2 * view->graph.count, sizeof *neighbours);
    if (!starts || !neighbours || (weighted && !weights))
        return false;
    nn_build_adjacency(&view->graph, starts, neighbours, weights);
    view->adjacency = (nullnet_adjacency){starts, neighbours, weights};
    return true;
}

static bool add_triangles(nullnet_view *view, nn_panel_space *space, nullnet_job *job) {
    uint64_t *counts = nn_scratch_reserve(&space->triangles, view->graph.nodes, sizeof *counts);
    view->triangles = counts;
    if (counts && view->graph.kind == NULLNET_DIRECTED)
        return nn_count_directed_triangles(view, counts, view->workspace->triangle_codes);
    return counts && NN_KERNEL_FOR(job->run.cpu, nn_count_triangles)(
                         &view->graph, &space->triangle_space,
                         view->workspace->is_data ? job : nullptr, counts);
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

/* Gives each node the attribute that it has in the sample. Labels are numbered afresh, as the
 * sample may have fewer nodes than there are labels. */
static bool move_attribute(const nn_panel *panel, nullnet_view *view, nn_panel_space *space) {
    const uint32_t *owners = view->attributes_from ? view->attributes_from : view->nodes_from;
    uint32_t nodes = view->graph.nodes, count = 0;
    view->labels = panel->labels;
    view->numbers = panel->numbers;
    if (owners && panel->numbers) {
        double *numbers = nn_scratch_reserve(&space->numbers, nodes, sizeof *numbers);
        for (uint32_t node = 0; numbers && node < nodes; node++)
            numbers[node] = panel->numbers[owners[node]];
        if (!(view->numbers = numbers))
            return false;
    }
    if (!owners || !panel->labels)
        return true;
    uint32_t *labels = nn_scratch_reserve(&space->labels, nodes, sizeof *labels);
    uint32_t *codes = nn_scratch_zeroed(
        &space->label_codes, nullnet_graph_whole(panel->graph)->list.nodes, sizeof *codes);
    for (uint32_t node = 0; labels && codes && node < nodes; node++) {
        uint32_t label = labels[node] = panel->labels[owners[node]];
        if (label != NULLNET_NO_LABEL && view->nodes_from)
            labels[node] = (codes[label] = codes[label] ? codes[label] : ++count) - 1;
    }
    view->labels = labels;
    return labels && codes;
}

constexpr uint32_t ABSENT = UINT32_MAX;

/* For each node of the whole network, its number in the view. NULL if memory ran out. */
static const uint32_t *find_places(const nn_panel *panel, const nullnet_view *view,
                                   nn_panel_space *space) {
    uint32_t all = nullnet_graph_whole(panel->graph)->list.nodes;
    uint32_t *places = nn_scratch_reserve(&space->places, all, sizeof *places);
    if (places)
        memset(places, 0xFF, all * sizeof *places);
    for (uint32_t node = 0; places && node < view->graph.nodes; node++)
        places[view->nodes_from[node]] = node;
    return places;
}

/* `places` is NULL if the view has all the nodes. */
static bool add_sources(const nn_panel *panel, nullnet_view *view, const uint32_t *places,
                        nn_panel_space *space) {
    if (panel->sources == 0 || panel->sources >= view->graph.nodes)
        return true;
    bool *is_source = nn_scratch_zeroed(&space->is_source, view->graph.nodes, sizeof *is_source);
    const uint32_t *next = panel->source_order;
    for (uint32_t found = 0; is_source && found < panel->sources; next++) {
        uint32_t node = places ? places[*next] : *next;
        if (node != ABSENT)
            found += is_source[node] = true;
    }
    view->is_source = is_source;
    return is_source != nullptr;
}

static bool is_computed(const nn_panel *panel, size_t entry) {
    return !panel->only_estimates || panel->entries[entry].needs & NN_NEEDS_OF_SOURCES;
}

static nullnet_status fill_view(const nn_panel *panel, nullnet_view *view, nn_panel_space *space,
                                nullnet_error *error) {
    unsigned needs = 0;
    for (size_t i = 0; i < panel->count; i++)
        needs |= is_computed(panel, i) ? panel->entries[i].needs : 0;
    bool filled = add_degrees(view, space);
    if (filled && needs & (NULLNET_NEED_ADJACENCY | NULLNET_NEED_DISTANCES))
        filled = add_adjacency(view, space, needs & NULLNET_NEED_WEIGHTS);
    if (filled && needs & NULLNET_NEED_TRIANGLES)
        filled = add_triangles(view, space, panel->job);
    if (filled && needs & NULLNET_NEED_COMPONENTS)
        filled = add_components(view, space);
    if (!filled)
        return panel->job->cancelled ? nn_job_poll(panel->job, error) : nn_no_memory(error);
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
    workspace->width = workspace->per_node ? view->graph.nodes : entry->width;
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

static double grain_of(const nullnet_metric *metric, nullnet_view *view, size_t part) {
    view->data = metric->data;
    if (view->workspace->per_node)
        return metric->grain && part != ABSENT ? metric->grain(view, (uint32_t)part) : 0;
    return metric->parts == NULLNET_PARTS_MOTIFS;
}

nullnet_status nn_panel_evaluate(const nn_panel *panel, const nullnet_sample *sample, bool is_data,
                                 nn_panel_space *space, nn_values out, nullnet_error *error) {
    nullnet_error cause;
    cause.message[0] = '\0';
    bool per_node = panel->options->per_node;
    nullnet_workspace workspace = {.job = panel->job,
                                   .space = space,
                                   .error = &cause,
                                   .is_data = is_data,
                                   .per_node = per_node};
    nullnet_view view = {.graph = sample->graph,
                         .attributes_from = sample->attributes_from,
                         .nodes_from = sample->nodes_from,
                         .workspace = &workspace};
    double *all = nn_scratch_reserve(&space->all_values, panel->computed, sizeof *all);
    const uint32_t *places = view.nodes_from ? find_places(panel, &view, space) : nullptr;
    if (!all || (view.nodes_from && !places) || !move_attribute(panel, &view, space) ||
        !add_sources(panel, &view, places, space))
        return nn_no_memory(error);
    if (panel->only_estimates)
        memset(all, 0, panel->computed * sizeof *all);
    nullnet_status status = fill_view(panel, &view, space, error);
    for (size_t i = 0; status == NULLNET_OK && i < panel->count; i++)
        if (is_computed(panel, i))
            status = compute(&panel->entries[i], &view, all, error);
    /* A node of the data's giant component may be outside the sample's. */
    for (size_t v = 0; status == NULLNET_OK && v < panel->width; v++) {
        nn_kept_value kept = panel->kept[v];
        if (kept.level != out.level)
            continue;
        const nn_panel_entry *entry = &panel->entries[kept.entry];
        size_t part = per_node && places ? places[kept.part] : kept.part;
        double value = part == ABSENT ? NAN : all[entry->first_value + part];
        out.values[v] = isfinite(value) ? value : NAN;
        if (out.grains)
            out.grains[v] = grain_of(entry->metric, &view, part);
    }
    return status;
}
