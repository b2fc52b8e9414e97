/* The command `test`. */
#include "task/task.h"

/* A result needs no graph, so none is kept. */
static nullnet_status test_operand(nullnet_request *request, size_t index,
                                   const nullnet_result *resumed, nullnet_error *error) {
    const nullnet_graph *graph;
    nullnet_status status = nn_load_levels(request, index, &graph, error);
    if (status == NULLNET_OK)
        status = nn_run_test(request, graph, nullptr, resumed, error);
    nullnet_graph_free(request->made.graph);
    request->made.graph = nullptr;
    return status;
}

static nullnet_status test_only_operand(nullnet_request *request, const nullnet_result *resumed,
                                        nullnet_error *error) {
    return test_operand(request, 0, resumed, error);
}

static nullnet_status test_next(nullnet_request *request, size_t index, nullnet_error *error) {
    const nn_products *made = &request->made;
    nullnet_status status = test_operand(request, index, nullptr, error);
    return status == NULLNET_OK && made->results[made->result_count - 1]->partial
               ? NULLNET_CANCELLED
               : status;
}

static nullnet_status test_several(nullnet_request *request, nullnet_error *error) {
    const nn_settings *settings = &request->settings;
    if (settings->resume || settings->test.shard_count || settings->test.metrics.per_pair ||
        settings->backbone)
        return NN_FAIL(error, NULLNET_BAD_OPTION,
                       "--resume, --shard, --per-pair and --backbone take one FILE");
    nullnet_status status = nn_for_each_file(request, "tested", test_next, error);
    if (request->made.result_count == 0)
        return status;
    nn_show_tests(request);
    nullnet_error cause;
    nullnet_status saving = settings->save ? nullnet_outcome_save(&request->outcome, settings->save,
                                                                  settings->force, &cause)
                                           : NULLNET_OK;
    if (saving != NULLNET_OK && status == NULLNET_OK)
        return NN_FAIL(error, saving, "%s", cause.message);
    if (saving != NULLNET_OK)
        nn_error_append(error, "; %s", cause.message);
    return status;
}

static nullnet_status run(nullnet_request *request, nullnet_error *error) {
    nullnet_status status = nn_expect_results(request, request->operand_count, error);
    if (status == NULLNET_OK)
        status = nn_load_against(request, error);
    if (status != NULLNET_OK)
        return status;
    return request->operand_count > 1 ? test_several(request, error)
                                      : nn_test_once(request, test_only_operand, error);
}

const nn_task nn_task_test = {
    .command = {.name = "test",
                .operands = "FILE...",
                .summary = "Test which metrics of a network are significantly high or low",
                .least_operands = 1,
                .most_operands = SIZE_MAX,
                NN_GROUPS(&nn_null_group, &nn_sampling_group, &nn_test_group, &nn_storing_group,
                          &nn_metric_group, &nn_network_metric_group, &nn_against_group,
                          &nn_read_group, &nn_run_group, &nn_page_group, &nn_backbone_group,
                          &nn_force_group, &nn_quiet_group),
                .has_report = true,
                .has_rows = true,
                .has_page = true},
    .run = run,
    .saves = NULLNET_OUTPUT_RUN,
};
