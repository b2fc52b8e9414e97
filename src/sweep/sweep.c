/* Each value of a sweep is a test, with the generator as its null model. */
#include <math.h>
#include <string.h>

#include <nullnet/test.h>

#include "base/error.h"
#include "base/job.h"
#include "base/memory.h"
#include "base/text.h"
#include "graph/graph.h"
#include "sweep/setting.h"
#include "sweep/theory.h"

typedef struct generator {
    const nullnet_model *model;
    nullnet_cpu cpu;
} generator;

typedef struct sweep {
    const nullnet_sweep_options *options;
    const nullnet_run_options *run;
    nullnet_metric_options metrics;
    nullnet_sweep_result *result;
    size_t capacity;
    nullnet_error *error;
} sweep;

static nullnet_status prepare(const nullnet_null_request *request, void *plan,
                              nullnet_null_facts *facts, nullnet_error *error) {
    (void)facts, (void)error;
    *(generator *)plan = (generator){request->data, request->job->run.cpu};
    return NULLNET_OK;
}

static void release_worker(const void *, void *worker) {
    nullnet_generated_free(*(nullnet_generated **)worker);
}

static nullnet_status draw(const void *plan, void *worker, nullnet_random *random,
                           nullnet_sample *sample, nullnet_error *error) {
    const generator *generator = plan;
    nullnet_generated **generated = (nullnet_generated **)worker;
    nullnet_run_options run = {.seed = (uint64_t)(nullnet_random_unit(random) * 0x1p53),
                               .threads = 1,
                               .cpu = generator->cpu};
    release_worker(plan, worker);
    nullnet_status status = nullnet_generate(generator->model, &run, nullptr, generated, error);
    if (status == NULLNET_OK) {
        sample->graph = (*generated)->sample.graph;
        sample->is_multigraph = (*generated)->sample.is_multigraph;
    }
    return status;
}

/* Every graph of a block model has the same blocks. False if memory ran out. */
static bool label_blocks(nullnet_graph *graph, const nullnet_generated *generated) {
    nn_attribute *attribute = nn_attribute_add(graph, "block", strlen("block"));
    for (size_t i = 0; attribute && i < generated->planted_count; i++) {
        char name[32];
        int length = snprintf(name, sizeof name, "block %u", generated->planted[i].group);
        if (!nn_attribute_set(attribute, generated->planted[i].node, name, (size_t)length))
            return false;
    }
    return attribute != nullptr;
}

/* One graph of the model stands as the test's data, to name the rows. */
static nullnet_status simulate(const sweep *sweep, nn_setting *setting, nullnet_result **result) {
    char name[96];
    nn_plain_locale locale;
    if (!nn_locale_enter(&locale))
        return nn_no_memory(sweep->error);
    snprintf(name, sizeof name, "%.60s = %.15g", sweep->options->parameter, setting->value);
    nn_locale_leave(&locale);
    nullnet_null null = {.name = name,
                         .kinds = NULLNET_ANY_KIND,
                         .plan_size = sizeof(generator),
                         .prepare = prepare,
                         .worker_size = sizeof(nullnet_generated *),
                         .draw = draw,
                         .release_worker = release_worker,
                         .data = &setting->model};
    nullnet_test_options options = nullnet_test_defaults();
    options.nulls = (const nullnet_null *[]){&null};
    options.null_count = 1;
    options.metrics = sweep->metrics;
    options.samples = sweep->result->samples;
    nullnet_generated *generated;
    nullnet_graph *graph = nullptr;
    nullnet_status status =
        nullnet_generate(&setting->model, sweep->run, nullptr, &generated, sweep->error);
    if (status == NULLNET_OK) {
        setting->model.integral = generated->integral;
        status = nullnet_graph_create(&generated->sample.graph, nullptr, &graph, sweep->error);
    }
    if (status == NULLNET_OK && nn_is_block_model(&setting->model) &&
        !label_blocks(graph, generated))
        status = nn_no_memory(sweep->error);
    if (status == NULLNET_OK)
        status = nn_find_signal(&setting->model, generated, &setting->signal, sweep->error);
    nullnet_generated_free(generated);
    if (status == NULLNET_OK)
        status = nullnet_test(graph, &options, sweep->run, result, sweep->error);
    nullnet_graph_free(graph);
    return status;
}

static nullnet_status add_point(sweep *sweep, const nn_setting *setting, const nullnet_row *row) {
    nullnet_sweep_result *result = sweep->result;
    if (!NN_GROW(result->points, sweep->capacity, result->count + 1))
        return nn_no_memory(sweep->error);
    nullnet_point *point = &result->points[result->count++];
    *point = (nullnet_point){.value = setting->value,
                             .metric = strdup(row->metric),
                             .samples = row->samples,
                             .mean = row->mean,
                             .sd = row->sd,
                             .error = row->sd / sqrt((double)row->samples),
                             .interval_low = row->interval_low,
                             .interval_high = row->interval_high,
                             .estimate = row->estimate,
                             .signal = setting->signal};
    return point->metric ? nn_add_theory(&setting->model, sweep->run, point, sweep->error)
                         : nn_no_memory(sweep->error);
}

static nullnet_status add_value(sweep *sweep, double value) {
    nn_setting setting;
    nullnet_result *test = nullptr;
    nullnet_status status = nn_setting_at(sweep->options, value, &setting, sweep->error);
    if (status == NULLNET_OK)
        status = simulate(sweep, &setting, &test);
    if (test && test->partial)
        status = NN_FAIL(sweep->error, NULLNET_CANCELLED, "interrupted");
    for (size_t v = 0; test && status == NULLNET_OK && v < test->observed->count; v++)
        status = add_point(sweep, &setting, &test->nulls[0].rows[v]);
    if (status != NULLNET_OK && status != NULLNET_CANCELLED)
        nn_error_append(sweep->error, " (at %s = %g)", sweep->options->parameter, value);
    nullnet_result_free(test);
    free(setting.text);
    return status;
}

/* With no data to compare, values such as sigma stay relative to their rules of thumb. */
static void unrelate(sweep *sweep, nullnet_metric *copies, const nullnet_metric **list) {
    nullnet_metric_options *metrics = &sweep->metrics;
    for (size_t i = 0; i < metrics->count; i++) {
        size_t first = 0;
        while (metrics->list[first] != metrics->list[i])
            first++;
        list[i] = metrics->list[i];
        if (list[i] && list[i]->relate) {
            copies[first] = *list[i];
            copies[first].relate = nullptr;
            list[i] = &copies[first];
            sweep->result->uses_rules_of_thumb = true;
        }
    }
    metrics->list = list;
}

static nullnet_status check_options(const nullnet_sweep_options *options, nullnet_error *error) {
    if (!options->model.name || !options->parameter || options->value_count == 0 ||
        options->value_count > NULLNET_MAX_SWEEP_VALUES)
        return NN_FAIL(error, NULLNET_BAD_OPTION,
                       "a sweep needs a model, and --vary with from 1 to %d values",
                       NULLNET_MAX_SWEEP_VALUES);
    for (size_t i = 0; i < options->value_count; i++)
        if (!isfinite(options->values[i]))
            return NN_FAIL(error, NULLNET_BAD_OPTION, "value %zu is not a number", i + 1);
    return NULLNET_OK;
}

nullnet_status nullnet_sweep(const nullnet_sweep_options *options, const nullnet_run_options *run,
                             nullnet_sweep_result **out, nullnet_error *error) {
    *out = nullptr;
    nullnet_status status = check_options(options, error);
    if (status != NULLNET_OK)
        return status;
    const nullnet_metric *defaults[NN_THEORY_METRICS];
    nullnet_sweep_result *result = calloc(1, sizeof *result);
    sweep sweep = {.options = options,
                   .run = run,
                   .metrics = nn_metrics_with_theory(&options->model, options->metrics, defaults),
                   .result = result,
                   .error = error};
    nullnet_metric *copies = nn_allocate(sweep.metrics.count, sizeof *copies);
    const nullnet_metric **list = nn_allocate(sweep.metrics.count, sizeof *list);
    if (result)
        *result = (nullnet_sweep_result){.model = strdup(options->model.name),
                                         .parameter = strdup(options->parameter),
                                         .samples = options->samples ? options->samples
                                                                     : NULLNET_SWEEP_SAMPLES,
                                         .seed = run->seed};
    if (result && result->model && result->parameter && copies && list)
        unrelate(&sweep, copies, list);
    else
        status = nn_no_memory(error);
    size_t finished = 0;
    for (size_t i = 0; status == NULLNET_OK && i < options->value_count; i++) {
        finished = result->count;
        status = add_value(&sweep, options->values[i]);
    }
    free(copies);
    free((void *)list);
    if (status != NULLNET_OK && (status != NULLNET_CANCELLED || finished == 0)) {
        nullnet_sweep_free(result);
        return status;
    }
    result->partial = status == NULLNET_CANCELLED;
    *out = result;
    return NULLNET_OK;
}

void nullnet_sweep_free(nullnet_sweep_result *result) {
    if (!result)
        return;
    for (size_t i = 0; i < result->count; i++)
        free(result->points[i].metric);
    free(result->points);
    free(result->model);
    free(result->parameter);
    free(result);
}
