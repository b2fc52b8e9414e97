/* The whole test: check the options, measure the data, then simulate and summarise each null. */
#include <math.h>
#include <string.h>

#include <nullnet/io.h>

#include "graph/graph.h"
#include "significance/monte_carlo.h"

/* Sources times edges: about a twentieth of a second a sample on a small-world graph. It ignores
 * the numbers of samples and threads, so that changing them never changes the metric. */
static const double DISTANCE_BUDGET = 2e9;

static const double MOST_CHOSEN_SAMPLES = 99999;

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
    if (options->shard > options->shard_count ||
        (options->shard_count > 0 && options->shard == 0) ||
        options->shard_count > options->samples)
        return NN_FAIL(error, NULLNET_BAD_OPTION,
                       "--shard I/N needs I from 1 to N, and N at most --samples");
    if (options->stop_early && options->shard_count > 1)
        return NN_FAIL(
            error, NULLNET_BAD_OPTION,
            "--stop-early does not suit --shard, as a shard cannot see the others' samples");
    const nullnet_null *first = nullnet_null_at(0);
    return nn_check_null_options(&options->sampling, options->null_count ? options->nulls : &first,
                                 NN_MAX(options->null_count, 1), error);
}

typedef struct test {
    const nullnet_graph *graph;
    nullnet_test_options *options; /* a copy */
    bool chooses_samples;
    const nullnet_null **nulls;
    size_t null_count;
    nullnet_job job;
    nn_panel panel;
    nn_run *run;
    nullnet_error *error;
} test;

static nullnet_status choose_nulls(test *test) {
    const nullnet_test_options *options = test->options;
    size_t offered = NN_MAX(options->null_count, 1);
    if (!(test->nulls = calloc(offered, sizeof *test->nulls)))
        return nn_no_memory(test->error);
    nullnet_status status = NULLNET_OK;
    for (size_t i = 0; status == NULLNET_OK && i < offered; i++) {
        const nullnet_null *null = options->null_count ? options->nulls[i] : nullnet_null_at(0);
        null = nn_null_by_sampler(null, options->sampling.sampler);
        size_t place = 0;
        while (place < test->null_count && test->nulls[place] != null)
            place++;
        test->nulls[place] = null;
        test->null_count += place == test->null_count;
        status = nn_check_null_fits(null, test->graph, test->error);
    }
    return status;
}

/* What each null randomises; but weights only if every null keeps them. */
static unsigned needs_to_test(const test *test) {
    unsigned needs = 0;
    for (size_t i = 0; i < test->null_count; i++) {
        unsigned uses = test->nulls[i]->uses;
        needs |= uses & NULLNET_USES_ATTRIBUTES ? NULLNET_NEED_LABELS
                 : uses & NULLNET_USES_WEIGHTS  ? NULLNET_NEED_WEIGHTS
                                                : NN_PLAIN_METRICS;
    }
    return needs & NN_PLAIN_METRICS ? needs & ~(unsigned)NULLNET_NEED_WEIGHTS : needs;
}

static nullnet_status check_weights_are_kept(test *test) {
    for (size_t i = 0; i < test->null_count; i++) {
        test->panel.hides_weights |= !test->nulls[i]->uses;
        if (test->panel.needs & NULLNET_NEED_WEIGHTS && !test->nulls[i]->uses)
            return NN_FAIL(test->error, NULLNET_BAD_OPTION,
                           "the null model '%s' has no weights for a weighted metric; use --null "
                           "weights or --null strength",
                           test->nulls[i]->name);
    }
    return NULLNET_OK;
}

/* A vector is one test, and each picked part another. Nodes are corrected in another way. */
static void raise_samples(test *test, const nullnet_measurement *observed) {
    double tests = 0, tails = test->options->tail == NULLNET_TAIL_BOTH ? 2 : 1;
    for (size_t v = 0; v < observed->count && !observed->per_node; v++)
        tests += v == 0 || observed->values[v].picked ||
                 observed->values[v].metric != observed->values[v - 1].metric;
    double needed = ceil(tails * tests / test->options->alpha - 1e-6) - 1;
    test->options->samples =
        (size_t)fmax((double)test->options->samples, fmin(needed, MOST_CHOSEN_SAMPLES));
}

/* A thread holds a chain's edge set, a sample and the metrics' lists; a search adds 200 bytes a
 * node. Each sample keeps its values and a record, unless the run stops before it. */
static nullnet_status fit_memory(test *test) {
    const nullnet_edge_list *graph = &test->graph->list;
    const nullnet_test_options *options = test->options;
    double samples = options->stop_early
                         ? 0
                         : (double)options->samples / (double)NN_MAX(options->shard_count, 1);
    double per_sample = 8.0 * (double)test->panel.width * (double)test->null_count + 32;
    double per_node = test->panel.needs & NULLNET_NEED_DISTANCES ? 300 : 100;
    return nn_job_fit_memory(&test->job, samples * per_sample + 16.0 * (double)graph->count,
                             72.0 * (double)graph->count + per_node * graph->nodes,
                             "use fewer --samples or metrics", test->error);
}

/* Measures the data, and starts the run. */
static nullnet_status start(test *test) {
    nullnet_measurement *observed;
    nullnet_status status =
        nn_panel_create(&test->panel, test->graph, &test->options->metrics, needs_to_test(test),
                        DISTANCE_BUDGET, &test->job, &observed, test->error);
    if (status == NULLNET_OK)
        status = check_weights_are_kept(test);
    if (status == NULLNET_OK && test->chooses_samples)
        raise_samples(test, observed);
    if (status == NULLNET_OK)
        status = fit_memory(test);
    if (status == NULLNET_OK)
        status = nn_panel_measure(&test->panel, test->graph, observed, test->error);
    if (status != NULLNET_OK) {
        nullnet_measurement_free(observed);
        return status;
    }
    status = nn_run_create(
        nn_header_of(test->graph, test->options, test->nulls, test->null_count, observed), observed,
        &test->run, test->error);
    for (size_t i = 0; status == NULLNET_OK && i < test->null_count; i++)
        test->run->result.nulls[i].null = test->nulls[i];
    return status;
}

static nullnet_status take_over(test *test, const nn_run *old) {
    nn_run *run = test->run;
    const nullnet_test_options *now = &run->result.options, *before = &old->result.options;
    const char *difference = now->shard != before->shard || now->shard_count != before->shard_count
                                 ? "--shard"
                                 : nn_run_difference(run, old);
    if (difference)
        return NN_FAIL(test->error, NULLNET_BAD_INPUT,
                       "this is not the run that was saved: they differ in their %s", difference);
    if (now->samples < before->samples || (now->samples > before->samples && now->shard_count > 1))
        return NN_FAIL(
            test->error, NULLNET_BAD_OPTION,
            now->samples < before->samples
                ? "the saved run has --samples %zu, which can only be raised"
                : "a shard keeps its --samples of %zu; merge the shards, and extend that",
            before->samples);
    for (size_t i = 0; i < test->null_count; i++) {
        if (!old->draws[i].prepared)
            continue;
        run->result.nulls[i].facts = old->result.nulls[i].facts;
        if (!nn_make_room(run, i, SIZE_MAX))
            return nn_no_memory(test->error);
        run->draws[i].prepared = true;
        nn_append_draws(run, i, old);
    }
    return NULLNET_OK;
}

/* A cancelled run still gets its rows, with the samples that it has. */
static nullnet_status test_null(test *test, size_t index) {
    nn_run *run = test->run;
    nn_draws *draws = &run->draws[index];
    if (draws->prepared && draws->count == draws->room)
        return NULLNET_OK;
    nn_sampler sampler = {0};
    nullnet_null_request request = {&test->graph->list, test->options->sampling, .for_test = true,
                                    .job = &test->job, .network = test->graph};
    nullnet_status status = nn_job_poll(&test->job, test->error);
    if (status == NULLNET_OK)
        status = nn_sampler_create(&sampler, test->nulls[index], request, test->error);
    if (status == NULLNET_OK && !draws->prepared)
        run->result.nulls[index].facts = sampler.facts;
    if (!draws->prepared && !nn_make_room(run, index, status == NULLNET_OK ? SIZE_MAX : 0))
        status = nn_no_memory(test->error);
    draws->prepared |= status == NULLNET_OK;
    if (status == NULLNET_OK)
        status = nn_simulate(run, index, &sampler, &test->panel, test->options->save, test->error);
    nn_sampler_free(&sampler);
    return status == NULLNET_CANCELLED ? NULLNET_OK : status;
}

nullnet_status nullnet_test(const nullnet_graph *graph, const nullnet_test_options *options,
                            const nullnet_run_options *run, nullnet_result **result,
                            nullnet_error *error) {
    nullnet_test_options own = *options;
    own.samples = own.samples ? own.samples : nullnet_test_defaults().samples;
    test test = {graph, &own, options->samples == 0, .error = error};
    nullnet_status status = check_options(&own, error);
    if (status == NULLNET_OK && options->save)
        status = nullnet_write_text(options->save, NULL, error);
    if (status == NULLNET_OK)
        status = nn_job_start(&test.job, run, error);
    if (status == NULLNET_OK)
        status = choose_nulls(&test);
    if (status == NULLNET_OK)
        status = start(&test);
    if (status == NULLNET_OK && options->resume)
        status = take_over(&test, nn_run_of(options->resume));
    for (size_t i = 0; status == NULLNET_OK && i < test.null_count; i++)
        status = test_null(&test, i);
    if (status == NULLNET_OK && options->save)
        status = nn_save_run(test.run, 0, test.run->draws, options->save, error);
    if (status == NULLNET_OK)
        status = nn_conclude(test.run, error);
    nn_panel_free(&test.panel);
    free((void *)test.nulls);
    return nn_hand_over(test.run, status, result);
}
