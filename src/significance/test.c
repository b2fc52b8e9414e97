/* The whole test: check the options, measure the data, then simulate and summarise each null. */
#include <math.h>
#include <string.h>

#include "graph/graph.h"
#include "null/degree.h"
#include "significance/monte_carlo.h"
#include "significance/summary.h"

/* Sources times edges: about a twentieth of a second a sample on a small-world graph. It ignores
 * the numbers of samples and threads, so that changing them never changes the metric. */
static const double DISTANCE_BUDGET = 2e9;

nullnet_test_options nullnet_test_defaults(void) {
    return (nullnet_test_options){.samples = 999, .tail = NULLNET_TAIL_BOTH, .alpha = 0.05};
}

static nullnet_status check_options(const nullnet_test_options *options, nullnet_error *error) {
    if (options->samples < 1 || options->samples > NULLNET_MAX_SAMPLES)
        return NN_FAIL(error, NULLNET_BAD_OPTION, "--samples must be from 1 to %d",
                       NULLNET_MAX_SAMPLES);
    if (!(options->alpha > 0 && options->alpha < 1))
        return NN_FAIL(error, NULLNET_BAD_OPTION, "--alpha must be above 0 and below 1");
    if (!nullnet_tail_name(options->tail))
        return NN_FAIL(error, NULLNET_BAD_OPTION, "the tail is not a nullnet_tail");
    const char *sampler = options->sampling.sampler;
    if (options->stop_early && sampler &&
        (strcmp(sampler, "exact") == 0 || strcmp(sampler, "importance") == 0))
        return NN_FAIL(error, NULLNET_BAD_OPTION, "--stop-early does not suit the sampler '%s'",
                       sampler);
    const nullnet_null *first = nullnet_null_at(0);
    return nn_check_null_options(&options->sampling, options->null_count ? options->nulls : &first,
                                 NN_MAX(options->null_count, 1), error);
}

static nullnet_status choose_nulls(nullnet_result *result, const nullnet_graph *graph,
                                   const nullnet_test_options *options, nullnet_error *error) {
    size_t offered = NN_MAX(options->null_count, 1);
    result->nulls = calloc(offered, sizeof *result->nulls);
    if (!result->nulls)
        return nn_no_memory(error);
    nullnet_status status = NULLNET_OK;
    for (size_t i = 0; status == NULLNET_OK && i < offered; i++) {
        const nullnet_null *null = options->null_count ? options->nulls[i] : nullnet_null_at(0);
        null = nn_null_by_sampler(null, options->sampling.sampler);
        size_t place = 0;
        while (place < result->null_count && result->nulls[place].null != null)
            place++;
        result->nulls[place].null = null;
        result->null_count += place == result->null_count;
        status = nn_check_null_fits(null, graph, error);
    }
    return status;
}

/* The sampled values follow the rows in one block. */
static double *make_rows(nullnet_null_result *null, const nullnet_measurement *observed,
                         size_t samples) {
    null->rows = nn_allocate(observed->count, sizeof *null->rows + samples * sizeof(double));
    if (!null->rows)
        return NULL;
    double *values = (double *)(null->rows + observed->count);
    for (size_t v = 0; v < observed->count; v++)
        null->rows[v] = (nullnet_row){.metric = observed->values[v].name,
                                      .observed = observed->values[v].value,
                                      .estimate = observed->values[v].estimate,
                                      .reason = observed->values[v].reason,
                                      .values = values + v * samples};
    return values;
}

/* What each null randomises; but weights only if every null keeps them. */
static unsigned needs_to_test(const nullnet_result *result) {
    unsigned needs = 0;
    for (size_t i = 0; i < result->null_count; i++) {
        unsigned uses = result->nulls[i].null->uses;
        needs |= uses & NULLNET_USES_ATTRIBUTES ? NULLNET_NEED_LABELS
                 : uses & NULLNET_USES_WEIGHTS  ? NULLNET_NEED_WEIGHTS
                                                : NN_PLAIN_METRICS;
    }
    return needs & NN_PLAIN_METRICS ? needs & ~(unsigned)NULLNET_NEED_WEIGHTS : needs;
}

static nullnet_status check_weights_are_kept(const nullnet_result *result, nullnet_error *error) {
    for (size_t i = 0; result->observed->uses_weights && i < result->null_count; i++)
        if (!result->nulls[i].null->uses)
            return NN_FAIL(error, NULLNET_BAD_OPTION,
                           "the null model '%s' has no weights for a weighted metric; use --null "
                           "weights or --null strength",
                           result->nulls[i].null->name);
    return NULLNET_OK;
}

static void take_outcome(nullnet_null_result *null, const nn_simulation *simulation) {
    double log_mean;
    null->samples = simulation->completed;
    null->stopped_early = simulation->stopped_early;
    null->acceptance_rate =
        simulation->attempts ? (double)simulation->accepted / (double)simulation->attempts : NAN;
    null->strength_error = null->facts.approximate_strengths
                               ? simulation->strength_errors / (double)null->samples
                               : NAN;
    null->effective_samples =
        null->log_weights ? nn_effective_samples(null->log_weights, null->samples, &log_mean) : NAN;
    null->collapsed =
        null->log_weights && nn_weights_collapsed(null->effective_samples, null->samples);
}

/* A cancelled run still gets its rows, with the samples that it has. */
static nullnet_status test_null(nullnet_result *result, nullnet_null_result *null,
                                const nullnet_graph *graph, const nn_panel *panel,
                                nullnet_test_options options, nullnet_error *error) {
    nn_sampler sampler = {0};
    nullnet_null_request request = {&graph->list, options.sampling, .for_test = true,
                                    .job = panel->job, .network = graph};
    nullnet_status status = nn_job_poll(panel->job, error);
    if (status == NULLNET_OK)
        status = nn_sampler_create(&sampler, null->null, request, error);
    if (status == NULLNET_OK)
        null->facts = sampler.facts;
    options.samples = null->facts.enumerated ? null->facts.enumerated : options.samples;
    if (null->facts.importance_weighted)
        null->log_weights = nn_allocate(options.samples, sizeof *null->log_weights);
    nn_simulation simulation = {&sampler,
                                panel,
                                result->observed,
                                &options,
                                make_rows(null, result->observed, options.samples),
                                null->log_weights};
    if (!simulation.values || (null->facts.importance_weighted && !null->log_weights))
        status = nn_no_memory(error);
    if (status == NULLNET_OK)
        status = nn_simulate(&simulation, error);
    nn_sampler_free(&sampler);
    if (status != NULLNET_OK && status != NULLNET_CANCELLED)
        return status;
    result->partial |= status == NULLNET_CANCELLED;
    take_outcome(null, &simulation);
    return nn_summarise(null, result->observed, &options, error);
}

nullnet_status nullnet_test(const nullnet_graph *graph, const nullnet_test_options *options,
                            const nullnet_run_options *run, nullnet_result **out,
                            nullnet_error *error) {
    *out = NULL;
    nullnet_result *result = malloc(sizeof *result);
    if (!result)
        return nn_no_memory(error);
    *result = (nullnet_result){
        .tail = options->tail, .alpha = options->alpha, .samples_requested = options->samples};
    nullnet_job job;
    nn_panel panel = {0};
    nullnet_status status = check_options(options, error);
    if (status == NULLNET_OK)
        status = nn_job_start(&job, run, error);
    if (status == NULLNET_OK)
        status = choose_nulls(result, graph, options, error);
    if (status == NULLNET_OK)
        status = nn_panel_create(&panel, graph, &options->metrics, needs_to_test(result),
                                 DISTANCE_BUDGET, &job, &result->observed, error);
    if (status == NULLNET_OK)
        status = check_weights_are_kept(result, error);
    if (status == NULLNET_OK)
        status = nn_panel_measure(&panel, graph, result->observed, error);
    for (size_t i = 0; status == NULLNET_OK && i < result->null_count; i++)
        status = test_null(result, &result->nulls[i], graph, &panel, *options, error);
    nn_panel_free(&panel);
    if (status == NULLNET_OK)
        *out = result;
    else
        nullnet_result_free(result);
    return status;
}

void nullnet_result_free(nullnet_result *result) {
    if (!result)
        return;
    for (size_t i = 0; i < result->null_count; i++) {
        free(result->nulls[i].rows);
        free(result->nulls[i].log_weights);
    }
    free(result->nulls);
    nullnet_measurement_free(result->observed);
    free(result);
}
