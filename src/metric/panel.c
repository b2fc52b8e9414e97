/* Choosing a run's sources, and naming its values. */
#include "metric/panel.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/random.h"
#include "graph/graph.h"

enum {
    LONGEST_PART_NAME = 256,
    PARTS_TO_LIST = 20,
    NEEDS_OF_SOURCES = NULLNET_NEED_DISTANCES | NULLNET_NEED_SOURCES,
    /* Searching from one source at a time costs about this many times as much. */
    SINGLE_SEARCH_COST = 128
};

static uint32_t affordable_sources(const nullnet_edge_list *graph, unsigned needs, double budget) {
    uint32_t batch = needs & NULLNET_NEED_SOURCES ? NN_BATCH_SOURCES / 16 : NN_BATCH_SOURCES;
    double sources = budget / ((double)graph->count + 1) /
                     (needs & NULLNET_NEED_SOURCES ? SINGLE_SEARCH_COST : 1);
    if (sources >= graph->nodes)
        return graph->nodes;
    return NN_MAX((uint32_t)sources / batch, 1) * batch;
}

/* Floyd's algorithm gives every subset of that size the same chance. */
static bool choose_sources(nn_panel *panel, uint32_t nodes, uint32_t count) {
    panel->is_source = nn_allocate_zeroed(nodes, sizeof *panel->is_source);
    if (!panel->is_source)
        return false;
    nullnet_random random;
    nn_random_start(&random, panel->job->run.seed, "sources", 0);
    for (uint32_t last = nodes - count; last < nodes; last++) {
        uint32_t pick = nullnet_random_below(&random, last + 1);
        panel->is_source[panel->is_source[pick] ? last : pick] = true;
    }
    return true;
}

typedef struct namer {
    nn_panel *panel;
    const nullnet_graph *graph;
    const nullnet_metric_options *options;
    nullnet_measurement *measurement;
    size_t value_capacity, shown_capacity;
} namer;

/* The name of one of an entry's values: "" if it has only one, and NULL past the last. */
static const char *part_at(const namer *namer, const nullnet_metric *metric, size_t index,
                           char buffer[LONGEST_PART_NAME]) {
    if (namer->panel->per_node)
        return index < namer->graph->list.nodes
                   ? nullnet_graph_node_name(namer->graph, (uint32_t)index)
                   : NULL;
    if (!metric->part_name)
        return index == 0 ? "" : NULL;
    return metric->part_name(namer->graph, index, buffer, LONGEST_PART_NAME) ? buffer : NULL;
}

static const char *alias_at(const namer *namer, const nullnet_metric *metric, size_t index) {
    return metric->part_alias && !namer->panel->per_node ? metric->part_alias(index) : NULL;
}

static bool is_called(const char *typed, const char *part, const char *alias) {
    return strcmp(typed, part) == 0 || (alias && strcmp(typed, alias) == 0);
}

/* Whether the user asked for that part, or with NULL, for the whole metric. */
static bool is_wanted(const namer *namer, const nullnet_metric *metric, const char *part,
                      const char *alias) {
    const nullnet_metric_options *options = namer->options;
    bool listed = false;
    if (!options->parts || metric->needs & NULLNET_NEED_PATTERN || metric->relate)
        return true;
    for (size_t i = 0; i < options->count; i++) {
        listed |= options->list[i] == metric;
        if (options->list[i] == metric &&
            (!options->parts[i] || (part && is_called(options->parts[i], part, alias))))
            return true;
    }
    return !listed;
}

static nullnet_status check_part(const namer *namer, const nullnet_metric *metric,
                                 const char *typed, nullnet_error *error) {
    char buffer[LONGEST_PART_NAME];
    const char *part;
    for (size_t k = 0; (part = part_at(namer, metric, k, buffer)); k++)
        if (*part && is_called(typed, part, alias_at(namer, metric, k)))
            return NULLNET_OK;
    nn_error_set(error, "the metric '%s' has no part '%.80s'", metric->name, typed);
    for (size_t k = 0; k <= PARTS_TO_LIST && (part = part_at(namer, metric, k, buffer)) && *part;
         k++)
        nn_error_append(error, "%s %.40s", k == 0 ? "; choose from:" : ",",
                        k < PARTS_TO_LIST ? part : "...");
    return NULLNET_BAD_OPTION;
}

static bool add_value(namer *namer, const nn_panel_entry *entry, size_t index, const char *part) {
    nullnet_measurement *measurement = namer->measurement;
    const nullnet_metric *metric = entry->metric;
    char *name;
    if (!NN_GROW(measurement->values, namer->value_capacity, measurement->count + 1) ||
        !NN_GROW(namer->panel->shown, namer->shown_capacity, measurement->count + 1) ||
        asprintf(&name, "%s%s%s%s%s", metric->name, entry->pattern ? "/" : "",
                 entry->pattern ? entry->pattern : "", *part ? "/" : "", part) < 0)
        return false;
    namer->panel->shown[measurement->count] = entry->first_value + index;
    measurement->values[measurement->count++] = (nullnet_value){
        .name = name,
        .value = NAN,
        .reason = metric->undefined_when ? metric->undefined_when : "the metric gave no value",
        .estimate = measurement->sources > 0 && metric->needs & NEEDS_OF_SOURCES,
        .alias = alias_at(namer, metric, index),
        .node = namer->panel->per_node ? name + strlen(name) - strlen(part) : NULL,
        .metric = metric,
        .part = index,
        .picked = !is_wanted(namer, metric, NULL, NULL)};
    return true;
}

static nullnet_status name_values(namer *namer, nullnet_error *error) {
    nn_panel *panel = namer->panel;
    const nullnet_metric_options *options = namer->options;
    for (size_t i = 0; options->parts && i < options->count; i++)
        if (options->parts[i] && !(options->list[i]->needs & NULLNET_NEED_PATTERN) &&
            check_part(namer, options->list[i], options->parts[i], error) != NULLNET_OK)
            return NULLNET_BAD_OPTION;
    for (nn_panel_entry *entry = panel->entries; entry < panel->entries + panel->count; entry++) {
        char buffer[LONGEST_PART_NAME];
        const char *part;
        entry->first_value = panel->computed;
        for (size_t k = 0; (part = part_at(namer, entry->metric, k, buffer)); entry->width = ++k)
            if (is_wanted(namer, entry->metric, part, alias_at(namer, entry->metric, k)) &&
                !add_value(namer, entry, k, part))
                return nn_no_memory(error);
        panel->computed += entry->width;
    }
    panel->width = namer->measurement->count;
    return panel->width > 0 ? NULLNET_OK
                            : NN_FAIL(error, NULLNET_BAD_INPUT,
                                      "the network is too small for these metrics to have values");
}

nullnet_status nn_panel_create(nn_panel *panel, const nullnet_graph *graph,
                               const nullnet_metric_options *options, unsigned default_needs,
                               double distance_budget, nullnet_job *job,
                               nullnet_measurement **measurement, nullnet_error *error) {
    *panel = (nn_panel){.job = job, .per_node = options->per_node};
    *measurement = calloc(1, sizeof **measurement);
    if (!*measurement)
        return nn_no_memory(error);
    (*measurement)->seed = job->run.seed;
    (*measurement)->per_node = options->per_node;
    nullnet_status status = nn_panel_choose(panel, graph, options, default_needs, error);
    if (status != NULLNET_OK)
        return status;
    (*measurement)->uses_weights = panel->needs & NULLNET_NEED_WEIGHTS;
    uint32_t sources = options->sources
                           ? options->sources
                           : affordable_sources(&graph->list, panel->needs, distance_budget);
    if (panel->needs & NEEDS_OF_SOURCES && sources < graph->list.nodes) {
        (*measurement)->sources = sources;
        if (!choose_sources(panel, graph->list.nodes, sources))
            return nn_no_memory(error);
    }
    return name_values(&(namer){panel, graph, options, *measurement}, error);
}

void nn_panel_free(nn_panel *panel) {
    for (size_t i = 0; i < panel->count; i++) {
        free(panel->entries[i].pattern);
        nn_formula_free(&panel->entries[i].formula);
    }
    free(panel->entries);
    free(panel->shown);
    free(panel->is_source);
    free(panel->labels);
}
