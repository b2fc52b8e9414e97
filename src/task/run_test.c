/* What the commands `test` and `contrast` share: saving, resuming and shards. */
#include "platform/files.h"
#include "task/task.h"

const nullnet_option_group nn_storing_group = {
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
nullnet_status nn_run_test(nullnet_request *request, const nullnet_graph *graph,
                           const nullnet_cohort *cohort, const nullnet_result *resumed,
                           nullnet_error *error) {
    nn_settings settings = request->settings;
    nullnet_test_options *options = &settings.test;
    if (resumed) {
        *options = resumed->options;
        options->metrics.against = request->settings.test.metrics.against;
        settings.run.seed = resumed->observed->seed;
    }
    nullnet_status status = resumed ? nn_apply_given(request, &settings, error) : NULLNET_OK;
    if (status == NULLNET_OK)
        status = nn_expect_backbone(request, options, cohort, error);
    if (status != NULLNET_OK)
        return status;
    options->resume = resumed;
    /* The runs of several files are stored together. */
    options->save = graph && request->operand_count > 1 ? nullptr
                    : settings.save                     ? settings.save
                                                        : settings.resume;
    options->command = options->command ? options->command : request->caller.recipe;
    options->force = settings.force;
    nullnet_result **result = &request->made.results[request->made.result_count];
    nn_begin_run(request);
    status = graph ? nullnet_test(graph, options, &settings.run, result, error)
                   : nullnet_contrast(cohort, options, &settings.run, result, error);
    request->made.result_count += *result != nullptr;
    return status;
}

/* A job script can give one path to --save and --resume, and so start or continue alike. */
static bool has_run_to_resume(const nn_settings *settings) {
    return settings->resume && !(nullnet_is_same_file(settings->save, settings->resume) &&
                                 !nn_file_exists(settings->resume));
}

nullnet_status nn_test_once(nullnet_request *request,
                            nullnet_status (*job)(nullnet_request *, const nullnet_result *,
                                                  nullnet_error *),
                            nullnet_error *error) {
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
        status = job(request, resumed, error);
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
