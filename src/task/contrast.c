/* The command `contrast`. */
#include "task/task.h"

static const nullnet_option_group GROUPS = {
    .title = "The groups",
    .options = (const nullnet_option[]){
        {.name = "groups",
         .value = "TABLE",
         .help = "with the columns file and group, and for paired data, subject",
         .type = NULLNET_OPTION_PATH,
         .traits = NULLNET_OPTION_INPUT,
         NULLNET_FIELD(nn_settings, groups),
         .constant = NULLNET_ARGUMENT_TABLE},
        {},
    }};

/* The table is read first, so that a fault in it does not wait for the networks. */
static nullnet_status contrast(nullnet_request *request, const nullnet_result *resumed,
                               nullnet_error *error) {
    size_t count = request->operand_count;
    const char **paths = NN_TAKE(&request->arena, count, const char *);
    const nullnet_graph **graphs = NN_TAKE(&request->arena, count, const nullnet_graph *);
    size_t *order = NN_TAKE(&request->arena, count, size_t);
    nn_products *made = &request->made;
    made->cohort = NN_TAKE(&request->arena, count, nullnet_graph *);
    if (request->arena.failed)
        return nn_no_memory(error);
    for (size_t i = 0; i < count; i++)
        paths[i] = request->operands[i].text;
    nullnet_cohort cohort;
    nullnet_status status = nn_read_groups(&request->settings.groups, paths, count, &cohort, order,
                                           &request->arena, error);
    for (size_t i = 0; status == NULLNET_OK && i < count; i++) {
        status = nn_load_levels(request, order[i], &graphs[i], error);
        made->cohort[i] = made->graph;
        made->graph = nullptr;
    }
    cohort.graphs = graphs;
    return status == NULLNET_OK ? nn_run_test(request, nullptr, &cohort, resumed, error) : status;
}

static nullnet_status run(nullnet_request *request, nullnet_error *error) {
    if (!request->settings.groups.path && !request->settings.groups.table)
        return NN_FAIL(error, NULLNET_BAD_OPTION,
                       "contrast needs --groups, a table with the columns file and group");
    nullnet_status status = nn_expect_results(request, 1, error);
    return status == NULLNET_OK ? nn_test_once(request, contrast, error) : status;
}

const nn_task nn_task_contrast = {
    .command = {.name = "contrast",
                .operands = "FILE...",
                .summary = "Test where two groups of networks differ",
                .least_operands = 1,
                .most_operands = SIZE_MAX,
                NN_GROUPS(&GROUPS, &nn_test_group, &nn_storing_group, &nn_metric_group,
                          &nn_network_metric_group, &nn_nbs_group, &nn_read_group, &nn_run_group,
                          &nn_page_group, &nn_backbone_group, &nn_force_group, &nn_quiet_group),
                .has_report = true,
                .has_rows = true,
                .has_page = true},
    .run = run,
    .saves = NULLNET_OUTPUT_RUN,
};
