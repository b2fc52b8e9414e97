/* The command `test`. */
#include <string.h>

#include "platform/files.h"
#include "task/task.h"

static const nullnet_option_group STORING = {
    .title = "The test",
    .options = (const nullnet_option[]){
        {.name = "save",
         .value = "RUN",
         .help = "store the run and its null values there, as it goes",
         .type = NULLNET_OPTION_PATH,
         .traits = NULLNET_OPTION_UNQUOTED,
         NULLNET_FIELD(nn_settings, save)},
        {.name = "resume",
         .value = "RUN",
         .help = "continue that run, or with more --samples, extend it",
         .type = NULLNET_OPTION_PATH,
         .traits = NULLNET_OPTION_UNQUOTED,
         NULLNET_FIELD(nn_settings, resume)},
        {},
    }};

/* On resuming, whatever was not given is as the saved run had it. */
static nullnet_status test_graph(nullnet_request *request, const nullnet_graph *graph,
                                 const nullnet_result *resumed, nullnet_error *error) {
    nn_settings settings = request->settings;
    nullnet_test_options *options = &settings.test;
    if (resumed) {
        *options = resumed->options;
        settings.run.seed = resumed->observed->seed;
    }
    nullnet_status status = resumed ? nn_apply_given(request, &settings, error) : NULLNET_OK;
    if (status == NULLNET_OK)
        status = nn_expect_backbone(request, options, error);
    if (status != NULLNET_OK)
        return status;
    options->resume = resumed;
    options->save = settings.save ? settings.save : settings.resume;
    options->command = options->command ? options->command : request->caller.recipe;
    options->force = settings.force;
    nn_products *made = &request->made;
    nn_begin_run(request);
    status = nullnet_test(graph, options, &settings.run, &made->results[made->result_count], error);
    made->result_count += made->results[made->result_count] != nullptr;
    return status;
}

/* A result needs no graph, so none is kept. */
static nullnet_status test_operand(nullnet_request *request, size_t index,
                                   const nullnet_result *resumed, nullnet_error *error) {
    const nullnet_graph *graph;
    nullnet_status status = nn_load_levels(request, index, &graph, error);
    if (status == NULLNET_OK)
        status = test_graph(request, graph, resumed, error);
    nullnet_graph_free(request->made.graph);
    request->made.graph = nullptr;
    return status;
}

static bool is_stopped(const nullnet_request *request) {
    const nullnet_caller *caller = &request->caller;
    return caller->progress &&
           !caller->progress(&(nullnet_progress){.stage = "reading"}, caller->data);
}

/* Goes on past a bad file, so that the others keep their results. */
static nullnet_status test_each(nullnet_request *request, nullnet_error *error) {
    const nn_products *made = &request->made;
    for (size_t i = 0; i < request->operand_count; i++) {
        const char *name = request->operands[i].text ? request->operands[i].text : "a network";
        nullnet_status status = test_operand(request, i, nullptr, error);
        if (status == NULLNET_OK ? made->results[made->result_count - 1]->partial
                                 : status == NULLNET_CANCELLED || is_stopped(request))
            return NN_FAIL(error, NULLNET_CANCELLED, "interrupted at %s; the result is partial",
                           name);
        /* An option that is wrong would be wrong for every file. */
        if (status == NULLNET_BAD_OPTION)
            return status;
        if (status == NULLNET_OK)
            continue;
        nullnet_error cause = *error;
        if (!strstr(cause.message, name))
            nn_error_set(&cause, "%s: %s", name, error->message);
        nn_notify(request, NULLNET_EVENT_SKIP, cause.message);
    }
    return made->result_count == request->operand_count
               ? NULLNET_OK
               : NN_FAIL(error, NULLNET_BAD_INPUT, "%zu of the %zu files could not be tested",
                         request->operand_count - made->result_count, request->operand_count);
}

static nullnet_status test_several(nullnet_request *request, nullnet_error *error) {
    const nn_settings *settings = &request->settings;
    if (settings->save || settings->resume || settings->test.shard_count)
        return NN_FAIL(error, NULLNET_BAD_OPTION, "--save, --resume and --shard take one FILE");
    if (settings->test.metrics.per_pair || settings->backbone)
        return NN_FAIL(error, NULLNET_BAD_OPTION, "--per-pair and --backbone take one FILE");
    nullnet_status status = test_each(request, error);
    if (request->made.result_count > 0)
        nn_show(request, (nn_report){.kind = &nn_tests_report,
                                     .result = (const void *)request->made.results,
                                     .count = request->made.result_count});
    return status;
}

/* A job script can give one path to --save and --resume, and so start or continue alike. */
static bool has_run_to_resume(const nn_settings *settings) {
    return settings->resume && !(nullnet_is_same_file(settings->save, settings->resume) &&
                                 !nn_file_exists(settings->resume));
}

static nullnet_status test_one(nullnet_request *request, nullnet_error *error) {
    const nn_settings *settings = &request->settings;
    bool resumes = has_run_to_resume(settings);
    if (settings->test.shard_count > 1 && !resumes &&
        (!nn_given_value(request, "seed") || !(settings->save || request->caller.holds_runs)))
        return NN_FAIL(error, NULLNET_BAD_OPTION, "--shard needs %sthe same --seed in every shard",
                       request->caller.holds_runs ? "" : "--save, and ");
    nullnet_result *resumed = nullptr;
    nullnet_status status =
        resumes ? nullnet_result_read(settings->resume, &resumed, error) : NULLNET_OK;
    if (status == NULLNET_OK)
        status = test_operand(request, 0, resumed, error);
    nullnet_result_free(resumed);
    const nullnet_result *result = request->made.results[0];
    if (result)
        nn_show_test(request, result);
    if (!result || !result->partial)
        return status;
    nullnet_error cause = status == NULLNET_OK ? (nullnet_error){""} : *error;
    return NN_FAIL(error, NULLNET_CANCELLED, "interrupted; the result is partial%s%s",
                   status != NULLNET_OK                 ? "; "
                   : settings->save || settings->resume ? ", and --resume continues it"
                                                        : "",
                   cause.message);
}

static nullnet_status run(nullnet_request *request, nullnet_error *error) {
    nullnet_status status = nn_expect_results(request, request->operand_count, error);
    return status == NULLNET_OK
               ? (request->operand_count > 1 ? test_several : test_one)(request, error)
               : status;
}

const nn_task nn_task_test = {
    .command = {.name = "test",
                .operands = "FILE...",
                .summary = "Test which metrics of a network are significantly high or low",
                .least_operands = 1,
                .most_operands = SIZE_MAX,
                NN_GROUPS(&nn_null_group, &nn_sampling_group, &nn_test_group, &STORING,
                          &nn_metric_group, &nn_network_metric_group, &nn_read_group, &nn_run_group,
                          &nn_page_group, &nn_backbone_group, &nn_force_group, &nn_quiet_group),
                .has_report = true,
                .has_rows = true,
                .has_page = true},
    .run = run,
    .saves = NULLNET_OUTPUT_RUN,
};
