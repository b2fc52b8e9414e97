/* Which metrics a run computes, and on which patterns. */
#include <string.h>

#include "base/span.h"
#include "graph/attributes.h"
#include "io/sets.h"
#include "metric/panel.h"
#include "platform/files.h"

constexpr int NEEDS_OF_DATA = NULLNET_NEED_WEIGHTS | NULLNET_NEED_LABELS | NULLNET_NEED_NUMBERS;

typedef struct chooser {
    nn_panel *panel;
    const nullnet_graph *graph;
    const nullnet_metric_options *options;
    unsigned default_needs;
    nullnet_error *error;
} chooser;

/* `pattern` is NULL, with its name, for an ordinary metric. A repeat is left out. */
static nullnet_status add_entry(chooser *chooser, const nullnet_metric *metric, const char *name,
                                const nn_pattern *pattern) {
    nn_panel *panel = chooser->panel;
    for (size_t i = 0; i < panel->count; i++)
        if (panel->entries[i].metric == metric &&
            (!name || strcmp(panel->entries[i].pattern, name) == 0))
            return NULLNET_OK;
    if (!NN_GROW(panel->entries, panel->capacity, panel->count + 1))
        return nn_no_memory(chooser->error);
    size_t place = panel->count++;
    /* A metric's entries stay together, as they are one family of tests. */
    for (size_t i = 0; i + 1 < panel->count; i++)
        place = panel->entries[i].metric == metric ? i + 1 : place;
    nn_panel_entry *entry = &panel->entries[place];
    memmove(entry + 1, entry, (panel->count - 1 - place) * sizeof *entry);
    unsigned needs = chooser->options->per_node && metric->needs_per_node ? metric->needs_per_node
                                                                          : metric->needs;
    *entry = (nn_panel_entry){.metric = metric,
                              .needs = needs,
                              .reads_weights =
                                  needs & (NULLNET_NEED_WEIGHTS | NULLNET_NEED_ANY_WEIGHTS) ||
                                  !nn_metric_is_built_in(metric),
                              .pattern = name ? strdup(name) : nullptr};
    panel->needs |= needs;
    if (!name)
        return NULLNET_OK;
    if (!entry->pattern)
        return nn_no_memory(chooser->error);
    nn_question question = {.counting = metric->data ? *(const nullnet_counting *)metric->data
                                                     : NULLNET_HOMOMORPHISMS,
                            .rooted = chooser->options->per_node};
    return nn_formula_create(&entry->formula, pattern, question, chooser->error);
}

static bool differ_only_in_folder(const char *first, const char *second) {
    return strcmp(first, second) != 0 && strcmp(nn_file_name(first), nn_file_name(second)) == 0;
}

/* Rows reach pages that are passed on, so a file loses its folders, unless they tell two apart. */
static const char *name_of_pattern(const nullnet_metric_options *options, const char *text) {
    for (size_t i = 0; i < options->pattern_count; i++)
        if (differ_only_in_folder(options->patterns[i], text))
            return text;
    for (size_t i = 0; options->parts && i < options->count; i++)
        if (options->parts[i] && differ_only_in_folder(options->parts[i], text))
            return text;
    return nn_file_name(text);
}

static nullnet_status add_pattern(chooser *chooser, const nullnet_metric *metric,
                                  const char *text) {
    nn_pattern pattern;
    nullnet_status status =
        nn_pattern_read(text, chooser->graph->list.kind, &pattern, chooser->error);
    return status == NULLNET_OK
               ? add_entry(chooser, metric, name_of_pattern(chooser->options, text), &pattern)
               : status;
}

static nullnet_status add_patterns(chooser *chooser, const nullnet_metric *metric) {
    const nullnet_metric_options *options = chooser->options;
    nn_catalogue catalogue = {};
    nullnet_status status =
        options->pattern_count
            ? NULLNET_OK
            : nn_catalogue_create(&catalogue, options->size,
                                  chooser->graph->list.kind == NULLNET_DIRECTED, chooser->error);
    for (size_t i = 0; status == NULLNET_OK && i < options->pattern_count; i++)
        status = add_pattern(chooser, metric, options->patterns[i]);
    for (size_t i = 0; status == NULLNET_OK && i < catalogue.count; i++) {
        char name[NN_PATTERN_NAME_SIZE];
        nn_pattern_name(&catalogue.items[i].pattern, name);
        status = add_entry(chooser, metric, name, &catalogue.items[i].pattern);
    }
    free(catalogue.items);
    return status;
}

static bool has_domain(const nullnet_metric *metric, bool of_pairs) {
    return of_pairs ? metric->compute_pairs != nullptr : metric->compute_per_node != nullptr;
}

static nullnet_status check_domain(const nullnet_metric_options *options,
                                   const nullnet_metric *metric, nullnet_error *error) {
    const char *lacking = metric->needs & NULLNET_NEED_SETS && !nn_has_sets(&options->sets) ? "sets"
                          : metric->needs & NULLNET_NEED_TO_SETS && !nn_has_sets(&options->to_sets)
                              ? "to-sets"
                          : metric->needs & NULLNET_NEED_AGAINST && !options->against ? "against"
                          : !metric->compute && !options->per_pair                    ? "per-pair"
                                                                                      : nullptr;
    if (lacking)
        return NN_FAIL(error, NULLNET_BAD_OPTION, "the metric '%s' needs --%s", metric->name,
                       lacking);
    if ((!options->per_node && !options->per_pair) || has_domain(metric, options->per_pair))
        return NULLNET_OK;
    const char *item = options->per_pair ? "pair" : "node", *separator = ":";
    nn_error_set(error, "the metric '%s' has no value for each %s; with --per-%s, choose from",
                 metric->name, item, item);
    for (size_t i = 0; nullnet_metric_at(i); i++) {
        if (has_domain(nullnet_metric_at(i), options->per_pair)) {
            nn_error_append(error, "%s %s", separator, nullnet_metric_at(i)->name);
            separator = ",";
        }
    }
    return NULLNET_BAD_OPTION;
}

static nullnet_status add_metric(chooser *chooser, const nullnet_metric *metric, const char *part) {
    bool has_labels = !metric->without_labels || chooser->default_needs & NULLNET_NEED_LABELS;
    nullnet_status status = has_labels
                                ? NULLNET_OK
                                : nn_has_categories(chooser->graph, chooser->options->attribute,
                                                    &has_labels, chooser->error);
    if (status != NULLNET_OK)
        return status;
    metric = has_labels ? metric : metric->without_labels;
    if (metric->needs & NULLNET_NEED_COHORT)
        return NN_FAIL(
            chooser->error, NULLNET_BAD_OPTION,
            "the metric '%s' compares groups of networks, so it is for 'nullnet contrast'",
            metric->name);
    if (!metric->compute && !metric->compute_pairs)
        return NN_FAIL(chooser->error, NULLNET_BAD_OPTION,
                       "the metric '%s' is not built in, so its function must be given",
                       metric->name);
    if (check_domain(chooser->options, metric, chooser->error) != NULLNET_OK)
        return NULLNET_BAD_OPTION;
    status =
        nn_graph_require(chooser->graph, metric->kinds, "metric", metric->name, chooser->error);
    if (status != NULLNET_OK)
        return status;
    if (!(metric->needs & NULLNET_NEED_PATTERN))
        return add_entry(chooser, metric, nullptr, nullptr);
    return part ? add_pattern(chooser, metric, part) : add_patterns(chooser, metric);
}

static const char *default_names(const chooser *chooser) {
    const nullnet_metric_options *options = chooser->options;
    bool of_weights = chooser->default_needs == NULLNET_NEED_WEIGHTS;
    if (options->pattern_count > 0 || options->size > 0)
        return "hom";
    if (options->per_node)
        return of_weights ? "weighted-clustering weighted-efficiency"
                          : "clustering closeness betweenness";
    if (options->per_pair)
        return of_weights || nn_is_projected(chooser->graph) ? "weight" : "shared";
    if (options->against)
        return nn_is_complete(&chooser->graph->list) || nn_is_complete(&options->against->list)
                   ? "graph-correlation"
                   : "graph-correlation shared-edges";
    if (nn_has_sets(&options->to_sets))
        return "proximity";
    return nn_has_sets(&options->sets) ? "set-edges set-component set-distance"
                                       : chooser->panel->default_names;
}

static bool is_default(const chooser *chooser, const nullnet_metric *metric) {
    const char *names = default_names(chooser);
    if (names)
        return nn_is_one_of(nn_span_of(metric->name), names);
    unsigned data_needs = metric->needs & NEEDS_OF_DATA;
    return metric->is_default &&
           (data_needs ? data_needs : (unsigned)NN_PLAIN_METRICS) & chooser->default_needs;
}

/* The default set shrinks to what suits the graph. */
static nullnet_status add_defaults(chooser *chooser) {
    const nullnet_metric *unfit = nullptr, *metric;
    nullnet_status status = NULLNET_OK;
    for (size_t i = 0; status == NULLNET_OK && (metric = nullnet_metric_at(i)); i++) {
        if (is_default(chooser, metric) && metric->kinds & chooser->graph->list.kind)
            status = add_metric(chooser, metric, nullptr);
        else if (is_default(chooser, metric) && !unfit)
            unfit = metric;
    }
    return status == NULLNET_OK && unfit && chooser->panel->count == 0
               ? add_metric(chooser, unfit, nullptr)
               : status;
}

nullnet_status nn_panel_choose(nn_panel *panel, nullnet_error *error) {
    const nullnet_graph *graph = panel->graph;
    const nullnet_metric_options *options = panel->options;
    chooser chooser = {.panel = panel,
                       .graph = graph,
                       .options = options,
                       .default_needs = panel->default_needs,
                       .error = error};
    if (options->per_node + options->per_pair + nn_has_sets(&options->sets) > 1)
        return NN_FAIL(error, NULLNET_BAD_OPTION, "give one of --per-node, --per-pair and --sets");
    bool measured = false;
    nullnet_status status =
        panel->default_needs & NULLNET_NEED_LABELS
            ? nn_is_measurement(nullnet_graph_whole(graph), options->attribute, &measured, error)
            : NULLNET_OK;
    chooser.default_needs ^= measured ? NULLNET_NEED_LABELS | NULLNET_NEED_NUMBERS : 0;
    if (status == NULLNET_OK && options->count == 0)
        status = add_defaults(&chooser);
    for (size_t i = 0; status == NULLNET_OK && i < options->count; i++) {
        if (!options->list[i])
            return NN_FAIL(error, NULLNET_BAD_OPTION, "metric %zu of the list is NULL", i);
        status =
            add_metric(&chooser, options->list[i], options->parts ? options->parts[i] : nullptr);
    }
    if (status != NULLNET_OK)
        return status;
    if ((options->pattern_count > 0 || options->size > 0) && !(panel->needs & NULLNET_NEED_PATTERN))
        return NN_FAIL(error, NULLNET_BAD_OPTION,
                       "--pattern and --size are for metrics of patterns, such as hom");
    if (nn_has_sets(&options->to_sets) && !(panel->needs & NULLNET_NEED_TO_SETS))
        return NN_FAIL(error, NULLNET_BAD_OPTION,
                       "--to-sets is for the metrics proximity and separation");
    if (options->against && !(panel->needs & NULLNET_NEED_AGAINST))
        return NN_FAIL(error, NULLNET_BAD_OPTION,
                       "--against is for the metrics graph-correlation and shared-edges");
    if (nn_has_sets(&options->sets) && !(panel->needs & NULLNET_NEED_SETS))
        return NN_FAIL(error, NULLNET_BAD_OPTION,
                       "--sets is for metrics of sets, such as set-edges");
    if (panel->needs & NULLNET_NEED_WEIGHTS && !graph->weights)
        return NN_FAIL(error, NULLNET_BAD_INPUT,
                       "a weighted metric needs weights; if the file has them, add --weighted");
    return NULLNET_OK;
}
