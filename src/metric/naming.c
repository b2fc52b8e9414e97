/* Naming a run's values, and finding those that were asked for. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/job.h"
#include "base/text.h"
#include "io/values.h"
#include "metric/panel.h"

constexpr int LONGEST_PART_NAME = 256;
constexpr int PARTS_TO_LIST = 20;

/* What a row takes at the least, from its name to its summary. */
constexpr double BYTES_A_VALUE = 200;
constexpr double BYTES_A_TESTED_VALUE = 700;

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
    nn_derivation cut = nn_before_giant(level)->step;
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

/* One of an entry's values. Its name is "" if it is the only one, and may go on with another. */
typedef struct part {
    const char *name, *other;
    char buffer[LONGEST_PART_NAME];
} part;

static size_t count_set_parts(const nn_sets *sets, unsigned needs) {
    return sets->first_count * (needs & NULLNET_NEED_TO_SETS ? sets->count - sets->first_count : 1);
}

static const char *name_of_part(const namer *namer, const nn_panel_entry *entry, size_t index,
                                part *part) {
    const nullnet_metric *metric = entry->metric;
    const nullnet_graph *graph = namer->graph;
    const nn_sets *sets = &namer->panel->sets;
    if (graph->level_count > 0)
        return index < graph->level_count ? name_of_level(graph->levels[index], part->buffer)
                                          : nullptr;
    if (namer->options->per_node)
        return index < graph->list.nodes ? nullnet_graph_node_name(graph, (uint32_t)index)
                                         : nullptr;
    if (entry->needs & NULLNET_NEED_SETS) {
        if (index >= count_set_parts(sets, entry->needs))
            return nullptr;
        nn_set_choice choice = nn_sets_of_part(sets, entry->needs & NULLNET_NEED_TO_SETS, index);
        part->other = choice.count > 1 ? nn_strings_get(&sets->names, choice.sets[1]) : nullptr;
        return nn_strings_get(&sets->names, choice.sets[0]);
    }
    if (namer->options->per_pair && namer->panel->pair_count == 0) {
        if (index >= nn_possible_edges(&entry->pairs))
            return nullptr;
        nullnet_edge pair = nn_pair_at(&entry->pairs, index);
        part->other = nullnet_graph_node_name(nn_before_giant(graph), pair.to);
        return nullnet_graph_node_name(nn_before_giant(graph), pair.from);
    }
    if (metric->part_names)
        return index < metric->part_count ? metric->part_names[index] : nullptr;
    if (!metric->part_name)
        return index == 0 ? "" : nullptr;
    return metric->part_name(graph, index, part->buffer, LONGEST_PART_NAME) ? part->buffer
                                                                            : nullptr;
}

/* False past the last. */
static bool part_at(const namer *namer, const nn_panel_entry *entry, size_t index, part *part) {
    part->other = nullptr;
    return (part->name = name_of_part(namer, entry, index, part));
}

static const char *alias_at(const namer *namer, const nullnet_metric *metric, size_t index) {
    return metric->part_alias && !namer->options->per_node ? metric->part_alias(index) : nullptr;
}

static bool is_joined(const char *typed, const char *first, const char *second) {
    size_t length = strlen(first);
    return strncmp(typed, first, length) == 0 && typed[length] == '/' &&
           strcmp(typed + length + 1, second) == 0;
}

static bool is_called(const char *typed, const nn_panel_entry *entry, const part *part,
                      const char *alias) {
    if (!part->other)
        return strcmp(typed, part->name) == 0 || (alias && strcmp(typed, alias) == 0);
    bool has_order = entry->needs & NULLNET_NEED_SETS || entry->pairs.kind == NULLNET_DIRECTED;
    return is_joined(typed, part->name, part->other) ||
           (!has_order && is_joined(typed, part->other, part->name));
}

/* Whether the user asked for that part, or with NULL, for the whole metric. */
static bool is_wanted(const namer *namer, const nn_panel_entry *entry, const part *part,
                      const char *alias) {
    const nullnet_metric_options *options = namer->options;
    bool listed = false;
    if (!options->parts || entry->metric->needs & NULLNET_NEED_PATTERN)
        return true;
    for (size_t i = 0; i < options->count; i++) {
        listed |= options->list[i] == entry->metric;
        if (options->list[i] == entry->metric &&
            (!options->parts[i] || (part && is_called(options->parts[i], entry, part, alias))))
            return true;
    }
    return !listed;
}

static nullnet_status check_part(const namer *namer, const nullnet_metric *metric,
                                 const char *typed, nullnet_error *error) {
    const nn_panel_entry *entry = &(nn_panel_entry){.metric = metric};
    for (size_t i = 0; i < namer->panel->count; i++)
        entry = namer->panel->entries[i].metric == metric ? &namer->panel->entries[i] : entry;
    part part;
    for (size_t k = 0; part_at(namer, entry, k, &part); k++)
        if (*part.name && is_called(typed, entry, &part, alias_at(namer, metric, k)))
            return NULLNET_OK;
    nn_error_set(error, "the metric '%s' has no part '%.80s'", metric->name, typed);
    if (metric->compute_per_node && !namer->options->per_node)
        nn_error_append(error, "; for a node, add --per-node");
    for (size_t k = 0; k <= PARTS_TO_LIST && part_at(namer, entry, k, &part) && *part.name; k++) {
        nn_error_append(error, "%s %.40s", k == 0 ? "; choose from:" : ",",
                        k < PARTS_TO_LIST ? part.name : "...");
        if (part.other && k < PARTS_TO_LIST)
            nn_error_append(error, "/%.40s", part.other);
    }
    return NULLNET_BAD_OPTION;
}

bool nn_own_names(nullnet_value *value) {
    const char **names[] = {&value->name, &value->node, &value->set, &value->other};
    size_t size = 0;
    for (size_t i = 0; i < NN_COUNT(names); i++)
        size += *names[i] ? strlen(*names[i]) + 1 : 0;
    char *block = malloc(size);
    for (size_t i = 0; block && i < NN_COUNT(names); i++) {
        size_t length = *names[i] ? strlen(*names[i]) + 1 : 0;
        *names[i] = length ? memcpy(block, *names[i], length) : nullptr;
        block += length;
    }
    return block;
}

static void count_members(const nn_panel *panel, const nn_panel_entry *entry,
                          nullnet_value *value) {
    const nn_sets *sets = &panel->sets;
    nn_set set =
        sets->sets[nn_sets_of_part(sets, entry->needs & NULLNET_NEED_TO_SETS, value->part).sets[0]];
    for (size_t i = set.start; i < set.start + set.count; i++)
        value->members += panel->places[sets->members[i]] != NN_ABSENT;
    value->absent = set.absent + set.count - value->members;
}

static bool add_value(namer *namer, const nn_panel_entry *entry, size_t index, const part *part,
                      bool is_helper) {
    nullnet_measurement *measurement = namer->measurement;
    nn_panel *panel = namer->panel;
    const nullnet_metric *metric = entry->metric;
    size_t place = nn_width_of(measurement);
    if (!NN_GROW(measurement->values, namer->value_capacity, place + 1) ||
        !NN_GROW(panel->kept, namer->kept_capacity, place + 1))
        return false;
    const uint32_t *nodes_from = namer->options->per_node ? namer->graph->nodes_from : nullptr;
    bool has_levels = namer->graph->level_count > 0, is_of_set = entry->needs & NULLNET_NEED_SETS;
    panel->kept[place] = (nn_kept_value){.entry = (size_t)(entry - panel->entries),
                                         .part = has_levels   ? 0
                                                 : nodes_from ? nodes_from[index]
                                                              : index,
                                         .level = has_levels ? index : 0};
    char *name = nn_format_text("%s%s%s%s%s%s%s", metric->name, entry->pattern ? "/" : "",
                                entry->pattern ? entry->pattern : "", *part->name ? "/" : "",
                                part->name, part->other ? "/" : "", part->other ? part->other : "");
    nullnet_value *value = &measurement->values[place];
    *value = (nullnet_value){
        .name = name,
        .value = NAN,
        .reason = panel->pair_count        ? "it stands for its pairs"
                  : metric->undefined_when ? metric->undefined_when
                                           : "the metric gave no value",
        .estimate = measurement->sources > 0 && entry->needs & NN_NEEDS_OF_SOURCES,
        .alias = alias_at(namer, metric, index),
        .node = namer->options->per_node || (part->other && !is_of_set) ? part->name : nullptr,
        .metric = metric,
        .part = index,
        .picked = !is_wanted(namer, entry, nullptr, nullptr),
        .error = NAN,
        .reads_weights = entry->reads_weights,
        .set = is_of_set ? part->name : nullptr,
        .other = part->other};
    bool is_named = name && nn_own_names(value);
    free(name);
    if (!is_named)
        return false;
    value->domain = nn_domain_of(value);
    if (is_of_set)
        count_members(panel, entry, value);
    ++*(is_helper ? &measurement->helper_count : &measurement->count);
    return true;
}

/* Adds the entry's values that were asked for; or as helpers, the others. */
static bool add_values(namer *namer, nn_panel_entry *entry, bool helpers) {
    part part;
    for (size_t k = 0; part_at(namer, entry, k, &part); entry->width = ++k)
        if (is_wanted(namer, entry, &part, alias_at(namer, entry->metric, k)) != helpers &&
            !add_value(namer, entry, k, &part, helpers))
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
                add_value(namer, entry, node, &(part){.name = nullnet_graph_node_name(whole, node)},
                          true);
    namer->graph = giant;
    free(is_inner);
    return added;
}

static bool add_helpers(namer *namer, nn_panel_entry *entry) {
    if (entry->metric->relate)
        return add_values(namer, entry, true);
    return !namer->options->per_node || !namer->graph->nodes_from ||
           !is_wanted(namer, entry, nullptr, nullptr) || add_outer_nodes(namer, entry);
}

/* A test of all pairs names none of them. Other rows of pairs and of sets can be too many to hold.
 */
static nullnet_status count_rows(const namer *namer, nullnet_error *error) {
    nn_panel *panel = namer->panel;
    size_t pairs = 0, whole = 0;
    double rows = 0;
    for (nn_panel_entry *entry = panel->entries; entry < panel->entries + panel->count; entry++) {
        size_t parts =
            entry->needs & NULLNET_NEED_SETS ? count_set_parts(&panel->sets, entry->needs) : 0;
        if (namer->options->per_pair) {
            entry->pairs = nn_shape_of_pairs(entry->metric, &nn_before_giant(panel->graph)->list);
            entry->first_pair = pairs;
            pairs += parts = nn_possible_edges(&entry->pairs);
        }
        whole += is_wanted(namer, entry, nullptr, nullptr);
        rows += (double)parts *
                (is_wanted(namer, entry, nullptr, nullptr) ? 1 : sizeof(double) / BYTES_A_VALUE);
    }
    if (pairs > 0 && whole > 0 && whole < panel->count)
        return NN_FAIL(error, NULLNET_BAD_OPTION,
                       "with --per-pair, name pairs in every metric or in none");
    panel->pair_count = panel->for_test && whole > 0 ? pairs : 0;
    return panel->pair_count
               ? NULLNET_OK
               : nn_job_fit_memory(panel->job,
                                   rows * (panel->for_test ? BYTES_A_TESTED_VALUE : BYTES_A_VALUE),
                                   1, "the sets or pairs are too many", error);
}

static nullnet_status check_curve(const namer *namer, const nn_panel_entry *entry,
                                  nullnet_error *error) {
    const char *has = namer->options->per_node                                ? "one for each node"
                      : namer->options->per_pair                              ? "one for each pair"
                      : entry->needs & NULLNET_NEED_SETS                      ? "one for each set"
                      : entry->metric->part_name || entry->metric->part_names ? "several"
                                                                              : nullptr;
    return has && namer->graph->level_count > 0
               ? NN_FAIL(error, NULLNET_BAD_OPTION,
                         "a curve over several cuts takes metrics of one number, and '%s' has %s",
                         entry->metric->name, has)
               : NULLNET_OK;
}

nullnet_status nn_name_values(nn_panel *panel, nullnet_measurement *measurement,
                              nullnet_error *error) {
    const nullnet_metric_options *options = panel->options;
    namer *namer = &(struct namer){
        .panel = panel, .graph = panel->graph, .options = options, .measurement = measurement};
    nullnet_status status = count_rows(namer, error);
    if (status != NULLNET_OK)
        return status;
    for (size_t i = 0; options->parts && i < options->count; i++)
        if (options->parts[i] && !(options->list[i]->needs & NULLNET_NEED_PATTERN) &&
            check_part(namer, options->list[i], options->parts[i], error) != NULLNET_OK)
            return NULLNET_BAD_OPTION;
    for (nn_panel_entry *entry = panel->entries; entry < panel->entries + panel->count; entry++) {
        if (check_curve(namer, entry, error) != NULLNET_OK)
            return NULLNET_BAD_OPTION;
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
