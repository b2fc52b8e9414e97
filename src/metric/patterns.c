/* Counts of patterns: as metrics, and on their own. */
#include <stdio.h>
#include <string.h>

#include "base/error.h"
#include "generate/surface.h"
#include "metric/arithmetic.h"
#include "metric/workspace.h"

/* `host` is NULL if memory ran out. */
static nn_counter counter_for(const nullnet_view *view) {
    nullnet_workspace *workspace = view->workspace;
    const nn_ranked *out = nn_view_one_way(view, NN_OUT), *in = nn_view_one_way(view, NN_IN);
    bool ready = workspace->host.everyone ||
                 (!nn_ran_out(view) &&
                  nn_host_create(&workspace->host, out, in, &workspace->space->host_space));
    return (nn_counter){ready ? &workspace->host : nullptr, workspace->job,
                        &workspace->space->count_space, workspace->is_data, workspace->error};
}

/* `*at_roots` is by rank; pass NULL unless the formula is rooted. */
static nullnet_status count_maps(const nullnet_view *view, nn_wide *count, nn_wide **at_roots) {
    nn_counter counter = counter_for(view);
    if (!counter.host ||
        (at_roots && !(*at_roots = nn_take(view, view->graph.nodes, sizeof(nn_wide)))))
        return nn_no_memory(counter.error);
    return nn_count(&counter, view->workspace->formula, count, at_roots ? *at_roots : nullptr);
}

static nullnet_status count(const nullnet_view *view, double *value) {
    nn_wide count = nn_wide_of(0);
    nullnet_status status = count_maps(view, &count, nullptr);
    *value = nn_wide_value(count);
    return status;
}

static nullnet_status count_per_node(const nullnet_view *view, double *values) {
    nn_wide count, *at_roots;
    nullnet_status status = count_maps(view, &count, &at_roots);
    for (uint32_t node = 0; status == NULLNET_OK && node < view->graph.nodes; node++)
        values[node] = nn_wide_value(at_roots[view->workspace->ranked.rank_of[node]]);
    return status;
}

/* What a count is divided by to give its density. */
static double all_maps(const nn_formula *formula, nullnet_counting counting, double nodes) {
    double maps = 1;
    for (unsigned i = 0; i < formula->pattern.nodes; i++)
        maps *= counting == NULLNET_HOMOMORPHISMS ? nodes : nodes - i;
    return maps / formula->divisor;
}

static nullnet_status density(const nullnet_view *view, double *value) {
    nullnet_status status = count(view, value);
    *value = nn_ratio(*value,
                      all_maps(view->workspace->formula, NULLNET_HOMOMORPHISMS, view->graph.nodes));
    return status;
}

#define OF_PATTERNS .kinds = NULLNET_ANY_KIND, .needs = NULLNET_NEED_PATTERN

const nullnet_metric nn_metric_hom = {
    .name = "hom",
    .definition = "number of maps of --pattern into the network that keep its edges",
    OF_PATTERNS,
    .compute = count,
    .parts = NULLNET_PARTS_MOTIFS,
    .compute_per_node = count_per_node,
    .grain = nn_grain_of_count,
};

const nullnet_metric nn_metric_hom_density = {
    .name = "hom-density",
    .definition = "hom as a share of all maps; without --pattern, the network's profile",
    .undefined_when = "the graph has no nodes",
    OF_PATTERNS,
    .compute = density,
};

const nullnet_metric nn_metric_subgraphs = {
    .name = "subgraphs",
    .definition = "number of copies of --pattern, which may have further edges",
    OF_PATTERNS,
    .compute = count,
    .data = (void *)&(const nullnet_counting){NULLNET_SUBGRAPHS},
    .parts = NULLNET_PARTS_MOTIFS,
};

const nullnet_metric nn_metric_induced = {
    .name = "induced",
    .definition = "number of copies of --pattern with no further edges",
    OF_PATTERNS,
    .compute = count,
    .data = (void *)&(const nullnet_counting){NULLNET_INDUCED},
    .parts = NULLNET_PARTS_MOTIFS,
};

/* Ten significant digits, and then zeros. */
static nullnet_count spell_roughly(double value, bool rounded) {
    nullnet_count count = {.value = value, .rounded = rounded};
    int zeros = value < 1e10 ? 0 : (int)log10(value) - 9;
    int length = snprintf(count.digits, sizeof count.digits, "%.0f", value / pow(10, zeros));
    memset(count.digits + length, '0', (size_t)zeros);
    return count;
}

static nullnet_count spell(nn_wide wide) {
    if (!nn_wide_is_exact(wide))
        return spell_roughly(wide.rough, true);
    nullnet_count count = {.value = nn_wide_value(wide)};
    char *end = count.digits + sizeof count.digits - 1, *start = end;
    nn_uint128 rest = wide.wrapped;
    do
        *--start = (char)('0' + rest % 10);
    while (rest /= 10);
    memmove(count.digits, start, (size_t)(end - start) + 1);
    return count;
}

static nullnet_status count_exactly(const nullnet_view *view, bool per_node,
                                    nullnet_hom_result *result) {
    nn_wide count, *at_roots;
    nullnet_status status = count_maps(view, &count, per_node ? &at_roots : nullptr);
    if (status != NULLNET_OK)
        return status;
    result->count = spell(count);
    if (per_node && !(result->per_node = nn_allocate(view->graph.nodes, sizeof(nullnet_count))))
        return nn_no_memory(view->workspace->error);
    for (uint32_t node = 0; per_node && node < view->graph.nodes; node++)
        result->per_node[node] = spell(at_roots[view->workspace->ranked.rank_of[node]]);
    return NULLNET_OK;
}

static nullnet_status count_in_graph(const nullnet_graph *graph, const nn_formula *formula,
                                     bool per_node, nullnet_job *job, nullnet_hom_result *result,
                                     nullnet_error *error) {
    nn_panel_space space = {};
    nullnet_workspace workspace = {job, &space, error, .is_data = true, .formula = formula};
    nullnet_view view = {*nullnet_graph_edges(graph), .workspace = &workspace};
    nn_counter counter = counter_for(&view);
    nn_estimate estimate = {0, 0};
    nullnet_status status = !counter.host ? nn_no_memory(error)
                            : result->samples
                                ? nn_estimate_count(&counter, formula, result->samples, &estimate)
                                : count_exactly(&view, per_node, result);
    if (result->samples)
        result->count = spell_roughly(estimate.mean, false);
    double maps = all_maps(formula, result->counting, view.graph.nodes);
    result->density = nn_ratio(result->count.value, maps);
    result->error = nn_ratio(estimate.error, maps);
    result->frequency = nn_ratio(result->count.value, view.graph.nodes);
    NN_FREE_SCRATCHES(&space);
    return status;
}

static nullnet_status integrate(const nullnet_graphon *graphon, const nn_formula *formula,
                                nullnet_job *job, nullnet_hom_result *result,
                                nullnet_error *error) {
    nn_estimate density;
    result->samples = result->samples ? result->samples : nn_graphon_samples(graphon, formula);
    nullnet_status status =
        nn_graphon_density(graphon, formula, result->samples, job, &density, error);
    result->count.value = result->frequency = NAN;
    result->density = density.mean;
    result->error = density.error;
    return status == NULLNET_OK
               ? nn_degree_function(graphon, result->degrees, NULLNET_DEGREE_POINTS, error)
               : status;
}

nullnet_status nullnet_hom(const nullnet_subject *subject, const nullnet_hom_options *options,
                           const nullnet_run_options *run, nullnet_hom_result **out,
                           nullnet_error *error) {
    *out = nullptr;
    const nullnet_graph *graph = subject->graph;
    if (!graph && (options->counting != NULLNET_HOMOMORPHISMS || options->per_node))
        return NN_FAIL(
            error, NULLNET_BAD_OPTION,
            "a graphon has no nodes or subgraphs to count, only densities of homomorphisms");
    nullnet_job job;
    nn_pattern pattern;
    nullnet_status status = nn_job_start(&job, run, error);
    if (status == NULLNET_OK)
        status = nn_pattern_read(options->pattern,
                                 graph ? nullnet_graph_edges(graph)->kind : NULLNET_UNDIRECTED,
                                 &pattern, error);
    if (status != NULLNET_OK)
        return status;
    nullnet_hom_result *result = malloc(sizeof *result);
    if (!result)
        return nn_no_memory(error);
    *result = (nullnet_hom_result){strdup(options->pattern),    pattern.nodes,
                                   nn_pattern_edges(&pattern),  options->counting,
                                   .samples = options->samples, .seed = run->seed};
    nn_formula formula = {};
    nn_question question = {options->counting, options->per_node, options->samples > 0, !graph};
    status = result->pattern ? nn_formula_create(&formula, &pattern, question, error)
                             : nn_no_memory(error);
    if (status == NULLNET_OK)
        status = graph ? count_in_graph(graph, &formula, options->per_node, &job, result, error)
                       : integrate(subject->graphon, &formula, &job, result, error);
    nn_formula_free(&formula);
    if (status == NULLNET_OK)
        *out = result;
    else
        nullnet_hom_result_free(result);
    return status;
}

void nullnet_hom_result_free(nullnet_hom_result *result) {
    if (!result)
        return;
    free(result->pattern);
    free(result->per_node);
    free(result);
}
