#include "metric/contrast.h"

#include "base/job.h"
#include "base/sort.h"
#include "base/text.h"
#include "graph/components.h"
#include "graph/graph.h"

/* A difference below this share of the values is rounding, and would break the ties at 0. */
constexpr double ROUNDING = 1e-13;

static bool is_nbs(const nullnet_metric *metric) {
    return metric && metric->needs & NULLNET_NEED_COHORT;
}

bool nn_wants_nbs(const nullnet_metric_options *options) {
    bool wants = options->count == 0 && options->t > 0;
    for (size_t i = 0; i < options->count; i++)
        wants |= is_nbs(options->list[i]);
    return wants;
}

bool nn_compares_nodes(const nullnet_metric_options *options) {
    return nn_wants_nbs(options) || options->per_node || options->per_pair;
}

/* Over the networks that have a value; if paired, over the subjects that have both. */
static double difference_of(const double *values, const bool *is_second,
                            const nn_grouping *grouping, double means[2]) {
    double sums[2] = {}, counts[2] = {}, largest = 0;
    for (size_t i = 0; i < grouping->count; i++) {
        if (isnan(values[i]) || isnan(values[i ^ grouping->is_paired]))
            continue;
        sums[0] += is_second[i] ? 0 : values[i];
        sums[1] += is_second[i] ? values[i] : 0;
        counts[0] += !is_second[i];
        counts[1] += is_second[i];
        largest = NN_MAX(largest, fabs(values[i]));
    }
    means[0] = sums[0] / counts[0];
    means[1] = sums[1] / counts[1];
    return fabs(means[0] - means[1]) <= ROUNDING * largest ? 0 : means[0] - means[1];
}

nullnet_status nn_contrast_evaluate(const nn_panel *panel, const bool *is_second,
                                    nn_panel_space *space, nn_values out, nullnet_error *error) {
    const nn_contrast *contrast = panel->contrast;
    const nn_grouping *grouping = &panel->cohort->grouping;
    size_t first = out.only ? out.only->part : 0, end = out.only ? first + 1 : panel->width;
    nn_nbs_components components = {};
    if (is_second && end > contrast->differences &&
        !nn_nbs_find(&contrast->nbs, is_second, panel->job->run.cpu, &space->for_metrics,
                     &components))
        return nn_no_memory(error);
    for (size_t v = first; v < end; v++) {
        out.values[v - first] = v < contrast->differences
                                    ? difference_of(contrast->values + v * grouping->count,
                                                    is_second ? is_second : grouping->is_second,
                                                    grouping, (double[2]){})
                                : is_second ? components.largest
                                            : contrast->sizes[v - contrast->differences];
        if (out.grains)
            out.grains[v] = 0;
    }
    return NULLNET_OK;
}

/* Numbers the data's components from the largest. Without any, there is one of no edges. */
static bool list_components(nn_contrast *contrast, nn_nbs_components found, nn_sortable *roots,
                            size_t *count) {
    const nullnet_edge_list *all = contrast->nbs.pairs;
    uint32_t *numbers = NN_TAKE(&contrast->arena, all->nodes, uint32_t);
    contrast->sizes = NN_TAKE(&contrast->arena, (size_t)all->nodes + 1, uint32_t);
    contrast->pairs = NN_TAKE(&contrast->arena, found.count, nn_component_pair);
    if (contrast->arena.failed)
        return false;
    for (uint32_t node = 0; node < all->nodes; node++)
        if (found.edges[node] > 0)
            roots->keys[(*count)++] = (uint64_t)~found.edges[node] << 32 | node;
    nn_sort(roots, *count, 0);
    for (uint32_t i = 0; i < *count; i++) {
        numbers[(uint32_t)roots->keys[i]] = i;
        contrast->sizes[i] = found.edges[(uint32_t)roots->keys[i]];
    }
    for (const nn_nbs_pair *pair = found.pairs; pair < found.pairs + found.count; pair++) {
        nullnet_edge ends = all->edges[pair->index];
        contrast->pairs[contrast->pair_count++] =
            (nn_component_pair){ends, numbers[nn_root_of(found.parents, ends.from)],
                                nn_nbs_t(&contrast->nbs, pair->sum)};
    }
    *count = NN_MAX(*count, 1);
    return true;
}

static bool add_component_rows(nullnet_measurement *measurement, size_t count) {
    const nullnet_metric *metric = nullnet_metric_find("nbs", nullptr);
    size_t capacity = measurement->count;
    if (!NN_GROW(measurement->values, capacity, measurement->count + count))
        return false;
    for (size_t i = 0; i < count; i++) {
        char *name = nn_format_text("%s/%zu", metric->name, i + 1);
        if (!name)
            return false;
        measurement->values[measurement->count++] = (nullnet_value){.name = name,
                                                                    .metric = metric,
                                                                    .part = i,
                                                                    .error = NAN,
                                                                    .reads_weights = true,
                                                                    .domain = NULLNET_DOMAIN_PART};
    }
    return true;
}

static nullnet_status add_components(nn_panel *panel, nullnet_measurement *measurement,
                                     nullnet_error *error) {
    nn_contrast *contrast = panel->contrast;
    double threshold = nn_threshold_of(panel->options);
    nn_job_stage(panel->job, "scaling the pairs", 0);
    nullnet_status status =
        nn_nbs_create(&contrast->nbs, panel->cohort, threshold, panel->job, error);
    if (status != NULLNET_OK)
        return status;
    nn_scratch scratch = {};
    nn_nbs_components found;
    nn_sortable roots;
    size_t count = 0;
    bool added = nn_sortable_create(&roots, panel->graph->list.nodes, false) &&
                 nn_nbs_find(&contrast->nbs, panel->cohort->grouping.is_second, panel->job->run.cpu,
                             &scratch, &found) &&
                 list_components(contrast, found, &roots, &count) &&
                 add_component_rows(measurement, count);
    nn_sortable_free(&roots);
    free(scratch.data);
    return added ? NULLNET_OK : nn_no_memory(error);
}

static nullnet_status add_differences(nn_panel *panel, nullnet_measurement *measurement,
                                      nullnet_error *error) {
    nn_contrast *contrast = panel->contrast;
    nullnet_metric_options options = *panel->options;
    const nullnet_metric **list = NN_TAKE(&contrast->arena, options.count, const nullnet_metric *);
    const char **parts = NN_TAKE(&contrast->arena, options.count, const char *);
    if (contrast->arena.failed)
        return nn_no_memory(error);
    options.count = 0;
    for (size_t i = 0; i < panel->options->count; i++) {
        list[options.count] = options.list[i];
        parts[options.count] = options.parts ? options.parts[i] : nullptr;
        if (is_nbs(options.list[i]) && parts[options.count])
            return NN_FAIL(error, NULLNET_BAD_OPTION,
                           "the metric 'nbs' gives all its components, and takes no part");
        options.count += !is_nbs(options.list[i]);
    }
    options.list = list;
    options.parts = parts;
    if (options.count == 0 && nn_wants_nbs(panel->options))
        return options.per_node || options.per_pair
                   ? NN_FAIL(error, NULLNET_BAD_OPTION,
                             "the metric 'nbs' has a row for each component, and not for each node "
                             "or pair")
                   : NULLNET_OK;
    nullnet_status status = nn_measure_cohort(panel, &options, measurement, error);
    const nn_grouping *grouping = &panel->cohort->grouping;
    for (size_t v = 0; v < contrast->differences; v++)
        difference_of(contrast->values + v * grouping->count, grouping->is_second, grouping,
                      measurement->values[v].group_means);
    return status;
}

nullnet_status nn_contrast_create(nn_panel *panel, nullnet_measurement *measurement,
                                  nullnet_error *error) {
    if (panel->options->t != 0 && !(panel->options->t > 0 && nn_wants_nbs(panel->options)))
        return NN_FAIL(error, NULLNET_BAD_OPTION, "--t is a number above 0, for the metric nbs");
    if (!(panel->contrast = calloc(1, sizeof *panel->contrast)))
        return nn_no_memory(error);
    measurement->seed = panel->job->run.seed;
    measurement->per_node = panel->options->per_node;
    nullnet_status status = add_differences(panel, measurement, error);
    if (status == NULLNET_OK && nn_wants_nbs(panel->options))
        status = add_components(panel, measurement, error);
    if (status != NULLNET_OK)
        return status;
    panel->width = measurement->count;
    panel->kept = nn_allocate(panel->width, sizeof *panel->kept);
    for (size_t v = 0; panel->kept && v < panel->width; v++)
        panel->kept[v] = (nn_kept_value){.part = v};
    return panel->kept ? NULLNET_OK : nn_no_memory(error);
}

void nn_contrast_free(nn_contrast *contrast) {
    if (!contrast)
        return;
    free(contrast->nbs.values);
    nn_arena_free(&contrast->arena);
    free(contrast);
}
