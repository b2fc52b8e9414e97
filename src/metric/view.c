/* Doing the work that a panel's metrics share, once a graph, and running them on it. */
#include <math.h>
#include <string.h>

#include "graph/adjacency.h"
#include "graph/components.h"
#include "graph/graph.h"
#include "metric/contrast.h"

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

void nn_find_places(const nn_panel *panel, const nullnet_sample *sample, uint32_t *places) {
    memset(places, 0xFF, nullnet_graph_whole(panel->graph)->list.nodes * sizeof *places);
    for (uint32_t node = 0; node < sample->graph.nodes; node++)
        places[sample->nodes_from ? sample->nodes_from[node] : node] = node;
}

static bool add_places(const nn_panel *panel, const nullnet_sample *sample,
                       nullnet_workspace *workspace) {
    if (panel->places && sample->graph.edges == panel->graph->edges) {
        workspace->ranked = panel->ranked;
        workspace->places = sample->nodes_from ? panel->places : nullptr;
    }
    if (!sample->nodes_from || workspace->places)
        return true;
    uint32_t *places = nn_scratch_reserve(
        &workspace->space->places, nullnet_graph_whole(panel->graph)->list.nodes, sizeof *places);
    if (places)
        nn_find_places(panel, sample, places);
    return (workspace->places = places);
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
        if (node != NN_ABSENT)
            found += is_source[node] = true;
    }
    view->is_source = is_source;
    return is_source != nullptr;
}

static bool is_computed(const nn_panel *panel, size_t entry, const nn_kept_value *only) {
    return only ? entry == only->entry
                : !panel->only_estimates || panel->entries[entry].needs & NN_NEEDS_OF_SOURCES;
}

static nullnet_status fill_view(const nn_panel *panel, nullnet_view *view,
                                const nn_kept_value *only, nullnet_error *error) {
    nn_panel_space *space = view->workspace->space;
    unsigned needs = 0;
    for (size_t i = 0; i < panel->count; i++)
        needs |= is_computed(panel, i, only) ? panel->entries[i].needs : 0;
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

/* Pairs are numbered among all the nodes that a sample could have. */
NN_INLINE size_t index_of_pair(const nn_panel_entry *entry, const nullnet_edge_list *pairs,
                               size_t edge, const uint32_t *nodes_from, uint32_t first_node) {
    nullnet_edge pair = nn_in_order(pairs, edge);
    if (nodes_from)
        pair = (nullnet_edge){nodes_from[pair.from] - first_node, nodes_from[pair.to] - first_node};
    return nn_index_of_pair(&entry->pairs, pair);
}

static nullnet_status compute_pairs(const nn_panel *panel, const nn_panel_entry *entry,
                                    const nullnet_view *view, double *values, nn_values out) {
    nullnet_edge_list pairs;
    nullnet_status status = entry->metric->compute_pairs(view, &pairs);
    if (status != NULLNET_OK)
        return status;
    uint32_t first_node = nn_first_node_before_giant(panel->graph);
    size_t count = nn_possible_edges(&entry->pairs);
    double *exact = out.only            ? nullptr
                    : out.pairs         ? out.pairs + entry->first_pair
                    : panel->pair_count ? nullptr
                                        : values;
    float *rounded = out.rounded_pairs ? out.rounded_pairs + entry->first_pair : nullptr;
    *values = out.only ? 0 : NAN;
    for (size_t i = 0; out.only && i < pairs.count; i++)
        if (index_of_pair(entry, &pairs, i, view->nodes_from, first_node) == out.only->part)
            *values = pairs.weights[i];
    if (exact)
        memset(exact, 0, count * sizeof *exact);
    for (size_t i = 0; exact && i < pairs.count; i++)
        exact[index_of_pair(entry, &pairs, i, view->nodes_from, first_node)] = pairs.weights[i];
    if (rounded)
        memset(rounded, 0, count * sizeof *rounded);
    for (size_t i = 0; rounded && i < pairs.count; i++)
        rounded[index_of_pair(entry, &pairs, i, view->nodes_from, first_node)] =
            (float)pairs.weights[i];
    return NULLNET_OK;
}

static nullnet_status compute(const nn_panel *panel, const nn_panel_entry *entry,
                              nullnet_view *view, double *values, nn_values out,
                              nullnet_error *error) {
    const nullnet_metric *metric = entry->metric;
    nullnet_workspace *workspace = view->workspace;
    view->data = metric->data;
    workspace->formula = &entry->formula;
    workspace->width = workspace->per_node ? view->graph.nodes : entry->width;
    workspace->taken = 0;
    values += entry->first_value;
    nullnet_status status = panel->options->per_pair
                                ? compute_pairs(panel, entry, view, values, out)
                            : workspace->per_node ? metric->compute_per_node(view, values)
                                                  : metric->compute(view, values);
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
    if (view->workspace->per_node || metric->needs & NULLNET_NEED_SETS)
        return metric->grain && part != NN_ABSENT ? metric->grain(view, (uint32_t)part) : 0;
    return metric->parts == NULLNET_PARTS_MOTIFS;
}

nullnet_status nn_panel_evaluate(const nn_panel *panel, const nullnet_sample *sample, bool is_data,
                                 nn_panel_space *space, nn_values out, nullnet_error *error) {
    if (panel->contrast)
        return nn_contrast_evaluate(panel, sample->is_second, space, out, error);
    nullnet_error cause;
    cause.message[0] = '\0';
    bool per_node = panel->options->per_node;
    nullnet_workspace workspace = {.job = panel->job,
                                   .space = space,
                                   .error = &cause,
                                   .is_data = is_data,
                                   .per_node = per_node,
                                   .only_part = out.only ? &out.only->part : nullptr,
                                   .against = &panel->against,
                                   .sets = &panel->sets,
                                   .members =
                                       sample->members ? sample->members : panel->sets.members};
    nullnet_view view = {.graph = sample->graph,
                         .attributes_from = sample->attributes_from,
                         .nodes_from = sample->nodes_from,
                         .workspace = &workspace};
    double *all = nn_scratch_reserve(&space->all_values, panel->computed, sizeof *all);
    if (!all || !add_places(panel, sample, &workspace) || !move_attribute(panel, &view, space) ||
        !add_sources(panel, &view, workspace.places, space))
        return nn_no_memory(error);
    if (panel->only_estimates)
        memset(all, 0, panel->computed * sizeof *all);
    nullnet_status status = fill_view(panel, &view, out.only, error);
    for (size_t i = 0; status == NULLNET_OK && i < panel->count; i++)
        if (is_computed(panel, i, out.only))
            status = compute(panel, &panel->entries[i], &view, all, out, error);
    /* A node of the data's giant component may be outside the sample's. */
    for (size_t v = 0; status == NULLNET_OK && v < (out.only ? 1 : panel->width); v++) {
        nn_kept_value kept = out.only ? *out.only : panel->kept[v];
        if (kept.level != out.level)
            continue;
        const nn_panel_entry *entry = &panel->entries[kept.entry];
        size_t part = per_node && workspace.places           ? workspace.places[kept.part]
                      : out.only && panel->options->per_pair ? 0
                                                             : kept.part;
        double value = part == NN_ABSENT ? NAN : all[entry->first_value + part];
        out.values[v] = isfinite(value) ? value : NAN;
        if (out.grains)
            out.grains[v] = grain_of(entry->metric, &view, part);
    }
    return status;
}
