/* The command `report`. */
#include "task/task.h"

static nullnet_status show_file(nullnet_request *request, nullnet_error *error) {
    nn_products *made = &request->made;
    nullnet_result **results;
    size_t count;
    nullnet_status status = nullnet_results_read(request->operands->text, &results, &count, error);
    if (status == NULLNET_OK)
        status = nn_expect_results(request, count, error);
    for (size_t i = 0; i < count; i++) {
        if (status == NULLNET_OK)
            made->results[made->result_count++] = results[i];
        else
            nullnet_result_free(results[i]);
    }
    free((void *)results);
    if (status == NULLNET_OK)
        status = nn_check_alike((const nullnet_result *const *)made->results, count, error);
    if (status == NULLNET_OK && count == 1)
        nn_show_test(request, made->results[0]);
    else if (status == NULLNET_OK)
        nn_show_tests(request);
    return status;
}

static nullnet_status run(nullnet_request *request, nullnet_error *error) {
    nullnet_status status;
    if (nn_is_fit(request->operands)) {
        const nullnet_fit *fit;
        if ((status = nn_load_fit(request, 0, &fit, error)) == NULLNET_OK)
            nn_show_fit(request, nullptr, fit);
        return status;
    }
    if (nn_is_text(request->operands))
        return show_file(request, error);
    const nullnet_result *result;
    status = nn_expect_results(request, 1, error);
    if (status == NULLNET_OK)
        status = nn_load_run(request->operands, &result,
                             &request->made.results[request->made.result_count++], error);
    if (status == NULLNET_OK)
        nn_show_test(request, result);
    return status;
}

const nn_task nn_task_report = {
    .command = {.name = "report",
                .operands = "RUN",
                .summary = "Show a saved run or fit again",
                .least_operands = 1,
                .most_operands = 1,
                NN_GROUPS(&nn_page_group, &nn_backbone_group, &nn_force_group, &nn_quiet_group),
                .has_report = true,
                .has_rows = true,
                .has_page = true},
    .run = run,
};
