/* Gathering what a run's metrics need: its sources, attribute and sets. */
#include "metric/panel.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/random.h"
#include "graph/attributes.h"
#include "io/sets.h"
#include "metric/contrast.h"

/* Searching from one source at a time costs about this many times as much. */
constexpr int SINGLE_SEARCH_COST = 128;

/* Sources times edges: on a small-world graph, about ten seconds for a measurement, and a twentieth
 * of a second for a sample. They ignore the numbers of samples and threads, so that changing those
 * never changes a metric. */
constexpr double MEASURING_BUDGET = 2e11;
constexpr double SAMPLING_BUDGET = 2e9;

static uint32_t affordable_sources(const nn_panel *panel, const nullnet_edge_list *graph) {
    bool one_by_one = panel->needs & NULLNET_NEED_SOURCES;
    uint32_t batch = one_by_one ? NN_BATCH_SOURCES / 16 : NN_BATCH_SOURCES;
    double sources = (panel->for_test ? SAMPLING_BUDGET : MEASURING_BUDGET) /
                     ((double)graph->count + 1) / (one_by_one ? SINGLE_SEARCH_COST : 1);
    if (sources >= graph->nodes)
        return graph->nodes;
    sources /= panel->for_test ? 1 : (double)nn_source_draws(panel);
    return NN_MAX((uint32_t)sources / batch, 1) * batch;
}

static nullnet_status check_every_source(const nn_panel *panel, const nullnet_edge_list *graph,
                                         nullnet_error *error) {
    double budget = panel->for_test ? SAMPLING_BUDGET : MEASURING_BUDGET;
    if ((double)graph->nodes * (double)graph->count <= budget ||
        panel->options->sources >= graph->nodes)
        return NULLNET_OK;
    for (size_t i = 0; i < panel->count; i++)
        if (panel->entries[i].needs & NULLNET_NEED_EVERY_SOURCE)
            return NN_FAIL(
                error, NULLNET_TOO_LARGE,
                "the metric '%s' cannot be estimated from some of the nodes, and nodes "
                "times edges is past the limit of %.0e; add --sources all to wait for it",
                panel->entries[i].metric->name, budget);
    return NULLNET_OK;
}

uint32_t *nn_draw_source_order(const nn_panel *panel, size_t index) {
    uint32_t nodes = nullnet_graph_whole(panel->graph)->list.nodes;
    uint32_t *order = nn_allocate(nodes, sizeof *order);
    if (!order)
        return nullptr;
    for (uint32_t node = 0; node < nodes; node++)
        order[node] = node;
    nullnet_random random;
    nn_random_start(&random, panel->job->run.seed, "sources", index);
    nn_shuffle(&random, order, nodes);
    return order;
}

/* In a test the size of the giant component varies, so it has no say. */
static nullnet_status choose_sources(nn_panel *panel, nullnet_error *error) {
    const nullnet_graph *densest = panel->graph;
    for (size_t i = 0; i < panel->graph->level_count; i++)
        densest = panel->graph->levels[i]->list.count > densest->list.count
                      ? panel->graph->levels[i]
                      : densest;
    const nullnet_edge_list *graph = &(panel->for_test ? nn_before_giant(densest) : densest)->list;
    uint32_t sources =
        panel->options->sources ? panel->options->sources : affordable_sources(panel, graph);
    if (panel->needs & NN_NEEDS_OF_SOURCES && sources < graph->nodes) {
        panel->sources = sources;
        if (!(panel->source_order = nn_draw_source_order(panel, 0)))
            return nn_no_memory(error);
    }
    return check_every_source(panel, graph, error);
}

static nullnet_status read_sets(nn_panel *panel, nullnet_error *note, nullnet_error *error) {
    const nullnet_metric_options *options = panel->options;
    const nullnet_graph *graph = panel->graph, *whole = nullnet_graph_whole(graph);
    nullnet_status status = nn_read_sets(&options->sets, "sets", whole, &panel->sets, note, error);
    panel->sets.first_count = panel->sets.count;
    if (status == NULLNET_OK && nn_has_sets(&options->to_sets))
        status = nn_read_sets(&options->to_sets, "to-sets", whole, &panel->sets, note, error);
    if (status != NULLNET_OK)
        return status;
    panel->ranked_memory =
        nn_allocate(nn_ranked_words(graph->list.nodes, graph->list.count), sizeof(uint32_t));
    panel->places = nn_allocate(whole->list.nodes, sizeof *panel->places);
    if (!panel->ranked_memory || !panel->places)
        return nn_no_memory(error);
    panel->ranked = nn_rank(&graph->list, panel->ranked_memory);
    nn_find_places(panel, &(nullnet_sample){.graph = graph->list, .nodes_from = graph->nodes_from},
                   panel->places);
    size_t outside = 0;
    for (size_t i = 0; i < panel->sets.member_count; i++)
        outside += panel->places[panel->sets.members[i]] == NN_ABSENT;
    if (outside > 0)
        nn_error_append(note, " Of those in it, %zu %s outside the %s, and left out too.", outside,
                        outside == 1 ? "is" : "are",
                        nn_before_giant(graph) == graph ? "projection" : "giant component");
    return NULLNET_OK;
}

static nullnet_status read_attribute(nn_panel *panel, nullnet_measurement *measurement,
                                     nullnet_error *error) {
    const nullnet_graph *whole = nullnet_graph_whole(panel->graph);
    const char *name = panel->options->attribute;
    const nn_attribute *attribute;
    nullnet_status status = nn_attribute_choose(whole, name, &attribute, error);
    if (status == NULLNET_OK && !(measurement->attribute = strdup(attribute->name)))
        status = nn_no_memory(error);
    if (status == NULLNET_OK && panel->needs & NULLNET_NEED_LABELS)
        status = nn_attribute_codes(whole, name, &panel->labels, error);
    if (status == NULLNET_OK && panel->needs & NULLNET_NEED_NUMBERS)
        status = nn_attribute_numbers(whole, name, &panel->numbers, error);
    return status;
}

nullnet_status nn_panel_create(nn_panel *panel, nullnet_measurement **out, nullnet_error *error) {
    nullnet_measurement *measurement = *out = calloc(1, sizeof **out);
    if (!measurement)
        return nn_no_memory(error);
    if (panel->cohort)
        return nn_contrast_create(panel, measurement, error);
    nullnet_status status = nn_panel_choose(panel, error);
    if (status == NULLNET_OK && panel->needs & (NULLNET_NEED_LABELS | NULLNET_NEED_NUMBERS))
        status = read_attribute(panel, measurement, error);
    nullnet_error note = {""};
    if (status == NULLNET_OK && (measurement->has_sets = panel->needs & NULLNET_NEED_SETS))
        status = read_sets(panel, &note, error);
    if (status == NULLNET_OK && panel->needs & NULLNET_NEED_AGAINST)
        status =
            nn_against_create(&panel->against, panel->graph, panel->options->against, &note, error);
    if (status == NULLNET_OK && *note.message && !(measurement->note = strdup(note.message)))
        status = nn_no_memory(error);
    if (status == NULLNET_OK)
        status = choose_sources(panel, error);
    if (status != NULLNET_OK)
        return status;
    measurement->seed = panel->job->run.seed;
    measurement->per_node = panel->options->per_node;
    measurement->sources = panel->sources;
    measurement->uses_weights = panel->needs & NULLNET_NEED_WEIGHTS;
    return nn_name_values(panel, measurement, error);
}

void nn_panel_free(nn_panel *panel) {
    for (size_t i = 0; i < panel->count; i++) {
        free(panel->entries[i].pattern);
        nn_formula_free(&panel->entries[i].formula);
    }
    free(panel->entries);
    free(panel->kept);
    free(panel->source_order);
    free(panel->labels);
    free(panel->numbers);
    nn_sets_free(&panel->sets);
    nn_against_free(&panel->against);
    nn_contrast_free(panel->contrast);
    free(panel->ranked_memory);
    free(panel->places);
}
