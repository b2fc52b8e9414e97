/* Choosing a run's sources, and naming its values. */
#include "metric/panel.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/random.h"
#include "derive/derive.h"
#include "graph/attributes.h"
#include "io/values.h"

constexpr int LONGEST_PART_NAME = 256;
constexpr int PARTS_TO_LIST = 20;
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
    const nullnet_edge_list *graph =
        &nn_graph_to_randomise(densest,
                               panel->for_test ? NULLNET_START_BEFORE_GIANT : NULLNET_START_DERIVED)
             ->list;
    uint32_t sources =
        panel->options->sources ? panel->options->sources : affordable_sources(panel, graph);
    if (panel->needs & NN_NEEDS_OF_SOURCES && sources < graph->nodes) {
        panel->sources = sources;
        if (!(panel->source_order = nn_draw_source_order(panel, 0)))
            return nn_no_memory(error);
    }
    return check_every_source(panel, graph, error);
}

typedef struct namer {
    nn_panel *panel;
    const nullnet_graph *graph;
    const nullnet_metric_options *options;
    nullnet_measurement *measurement;
    size_t value_capacity, kept_capacity;
} namer;

static const char *const CUTS[] = {[NN_STEP_THRESHOLD] = "threshold=",
                                   [NN_STEP_DENSITY] = "density="};

static const char *name_of_level(const nullnet_graph *level, char buffer[LONGEST_PART_NAME]) {
    nn_derivation cut = level->step.kind == NN_STEP_GIANT ? level->parent->step : level->step;
    char digits[NN_NUMBER_SIZE];
    nn_span amount = nn_spell_number(digits, cut.amount);
    snprintf(buffer, LONGEST_PART_NAME, "%s%.*s", CUTS[cut.kind], (int)amount.length, amount.data);
    return buffer;
}

const char *nn_cut_of(const nullnet_value *value) {
    const char *slash = value->node ? nullptr : strrchr(value->name, '/');
    for (size_t i = 0; slash && i < NN_COUNT(CUTS); i++)
        if (strncmp(slash + 1, CUTS[i], strlen(CUTS[i])) == 0)
            return slash + 1;
    return nullptr;
}

/* The name of one of an entry's values: "" if it has only one, and NULL past the last. */
static const char *part_at(const namer *namer, const nullnet_metric *metric, size_t index,
                           char buffer[LONGEST_PART_NAME]) {
    if (namer->graph->level_count > 0)
        return index < namer->graph->level_count
                   ? name_of_level(namer->graph->levels[index], buffer)
                   : nullptr;
    if (namer->options->per_node)
        return index < namer->graph->list.nodes
                   ? nullnet_graph_node_name(namer->graph, (uint32_t)index)
                   : nullptr;
    if (metric->part_names)
        return index < metric->part_count ? metric->part_names[index] : nullptr;
    if (!metric->part_name)
        return index == 0 ? "" : nullptr;
    return metric->part_name(namer->graph, index, buffer, LONGEST_PART_NAME) ? buffer : nullptr;
}

static const char *alias_at(const namer *namer, const nullnet_metric *metric, size_t index) {
    return metric->part_alias && !namer->options->per_node ? metric->part_alias(index) : nullptr;
}

static bool is_called(const char *typed, const char *part, const char *alias) {
    return strcmp(typed, part) == 0 || (alias && strcmp(typed, alias) == 0);
}

/* Whether the user asked for that part, or with NULL, for the whole metric. */
static bool is_wanted(const namer *namer, const nullnet_metric *metric, const char *part,
                      const char *alias) {
    const nullnet_metric_options *options = namer->options;
    bool listed = false;
    if (!options->parts || metric->needs & NULLNET_NEED_PATTERN)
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
    if (metric->compute_per_node && !namer->options->per_node)
        nn_error_append(error, "; for a node, add --per-node");
    for (size_t k = 0; k <= PARTS_TO_LIST && (part = part_at(namer, metric, k, buffer)) && *part;
         k++)
        nn_error_append(error, "%s %.40s", k == 0 ? "; choose from:" : ",",
                        k < PARTS_TO_LIST ? part : "...");
    return NULLNET_BAD_OPTION;
}

static bool add_value(namer *namer, const nn_panel_entry *entry, size_t index, const char *part,
                      bool is_helper) {
    nullnet_measurement *measurement = namer->measurement;
    const nullnet_metric *metric = entry->metric;
    size_t place = nn_width_of(measurement);
    const char *pattern = entry->pattern ? entry->pattern : "";
    size_t size = strlen(metric->name) + strlen(pattern) + strlen(part) + sizeof "//";
    char *name;
    if (!NN_GROW(measurement->values, namer->value_capacity, place + 1) ||
        !NN_GROW(namer->panel->kept, namer->kept_capacity, place + 1) || !(name = malloc(size)))
        return false;
    snprintf(name, size, "%s%s%s%s%s", metric->name, *pattern ? "/" : "", pattern, *part ? "/" : "",
             part);
    const uint32_t *nodes_from = namer->options->per_node ? namer->graph->nodes_from : nullptr;
    bool has_levels = namer->graph->level_count > 0;
    ++*(is_helper ? &measurement->helper_count : &measurement->count);
    namer->panel->kept[place] = (nn_kept_value){.entry = (size_t)(entry - namer->panel->entries),
                                                .part = has_levels   ? 0
                                                        : nodes_from ? nodes_from[index]
                                                                     : index,
                                                .level = has_levels ? index : 0};
    measurement->values[place] = (nullnet_value){
        .name = name,
        .value = NAN,
        .reason = metric->undefined_when ? metric->undefined_when : "the metric gave no value",
        .estimate = measurement->sources > 0 && entry->needs & NN_NEEDS_OF_SOURCES,
        .alias = alias_at(namer, metric, index),
        .node = namer->options->per_node ? name + strlen(name) - strlen(part) : nullptr,
        .metric = metric,
        .part = index,
        .picked = !is_wanted(namer, metric, nullptr, nullptr),
        .error = NAN,
        .reads_weights = entry->reads_weights};
    measurement->values[place].domain = nn_domain_of(&measurement->values[place]);
    return true;
}

/* Adds the entry's values that were asked for; or as helpers, the others. */
static bool add_values(namer *namer, nn_panel_entry *entry, bool helpers) {
    char buffer[LONGEST_PART_NAME];
    const char *part;
    for (size_t k = 0; (part = part_at(namer, entry->metric, k, buffer)); entry->width = ++k)
        if (is_wanted(namer, entry->metric, part, alias_at(namer, entry->metric, k)) != helpers &&
            !add_value(namer, entry, k, part, helpers))
            return false;
    return true;
}

/* Which nodes are in the data's giant component must have no say in a sample's largest z. */
static bool add_outer_nodes(namer *namer, const nn_panel_entry *entry) {
    const nullnet_graph *giant = namer->graph, *whole = nullnet_graph_whole(giant);
    bool *is_inner = nn_allocate_zeroed(whole->list.nodes, sizeof *is_inner), added = is_inner;
    for (uint32_t node = 0; added && node < giant->list.nodes; node++)
        is_inner[giant->nodes_from[node]] = true;
    namer->graph = whole;
    for (uint32_t node = 0; added && node < whole->list.nodes; node++)
        added = is_inner[node] ||
                add_value(namer, entry, node, nullnet_graph_node_name(whole, node), true);
    namer->graph = giant;
    free(is_inner);
    return added;
}

static bool add_helpers(namer *namer, nn_panel_entry *entry) {
    if (entry->metric->relate)
        return add_values(namer, entry, true);
    return !namer->options->per_node || !namer->graph->nodes_from ||
           !is_wanted(namer, entry->metric, nullptr, nullptr) || add_outer_nodes(namer, entry);
}

static nullnet_status name_values(namer *namer, nullnet_error *error) {
    nn_panel *panel = namer->panel;
    const nullnet_metric_options *options = namer->options;
    for (size_t i = 0; options->parts && i < options->count; i++)
        if (options->parts[i] && !(options->list[i]->needs & NULLNET_NEED_PATTERN) &&
            check_part(namer, options->list[i], options->parts[i], error) != NULLNET_OK)
            return NULLNET_BAD_OPTION;
    for (nn_panel_entry *entry = panel->entries; entry < panel->entries + panel->count; entry++) {
        if (panel->graph->level_count > 0 &&
            (options->per_node || entry->metric->part_name || entry->metric->part_names))
            return NN_FAIL(error, NULLNET_BAD_OPTION,
                           "a curve over several cuts takes metrics of one number, and '%s' has %s",
                           entry->metric->name,
                           options->per_node ? "one for each node" : "several");
        entry->first_value = panel->computed;
        if (!add_values(namer, entry, false))
            return nn_no_memory(error);
        panel->computed +=
            options->per_node ? nullnet_graph_whole(panel->graph)->list.nodes : entry->width;
    }
    for (size_t i = 0; panel->for_test && i < panel->count; i++)
        if (!add_helpers(namer, &panel->entries[i]))
            return nn_no_memory(error);
    panel->width = nn_width_of(namer->measurement);
    return panel->width > 0 ? NULLNET_OK
                            : NN_FAIL(error, NULLNET_BAD_INPUT,
                                      "the network is too small for these metrics to have values");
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
    nullnet_status status = nn_panel_choose(panel, error);
    if (status == NULLNET_OK && panel->needs & (NULLNET_NEED_LABELS | NULLNET_NEED_NUMBERS))
        status = read_attribute(panel, measurement, error);
    if (status == NULLNET_OK)
        status = choose_sources(panel, error);
    if (status != NULLNET_OK)
        return status;
    measurement->seed = panel->job->run.seed;
    measurement->per_node = panel->options->per_node;
    measurement->sources = panel->sources;
    measurement->uses_weights = panel->needs & NULLNET_NEED_WEIGHTS;
    return name_values(&(namer){.panel = panel,
                                .graph = panel->graph,
                                .options = panel->options,
                                .measurement = measurement},
                       error);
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
}
