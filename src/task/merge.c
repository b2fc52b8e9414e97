/* The command `merge`. */
#include "significance/run.h"
#include "task/task.h"

static const nullnet_option_group MERGING = {.title = "Output",
                                             .options = (const nullnet_option[]){
                                                 {.name = "save",
                                                  .value = "RUN",
                                                  .help = "store the whole run there",
                                                  .type = NULLNET_OPTION_PATH,
                                                  .traits = NULLNET_OPTION_UNQUOTED,
                                                  NULLNET_FIELD(nn_settings, save)},
                                                 {},
                                             }};

/* A last operand may be the network, where the shards were drawn from copies of it. */
static nullnet_status merge(nullnet_request *request, nullnet_error *error) {
    const nullnet_argument *last = &request->operands[request->operand_count - 1];
    const nullnet_graph *graph = last->type == NULLNET_ARGUMENT_GRAPH ? last->object : nullptr;
    size_t count = request->operand_count - (graph != nullptr);
    const nullnet_result **shards = NN_TAKE(&request->arena, count, const nullnet_result *);
    nullnet_result **read = NN_TAKE(&request->arena, count, nullnet_result *);
    const char **names = NN_TAKE(&request->arena, count, const char *);
    if (!shards || !read || !names)
        return nn_no_memory(error);
    nullnet_status status = NULLNET_OK;
    for (size_t i = 0; status == NULLNET_OK && i < count; i++) {
        names[i] = request->operands[i].text ? request->operands[i].text : "a run";
        status = nn_load_run(&request->operands[i], &shards[i], &read[i], error);
    }
    if (status == NULLNET_OK)
        status = nn_merge(shards, names, count, graph,
                          &request->made.results[request->made.result_count++], error);
    for (size_t i = 0; i < count; i++)
        nullnet_result_free(read[i]);
    return status;
}

static nullnet_status run(nullnet_request *request, nullnet_error *error) {
    const nn_settings *settings = &request->settings;
    nullnet_status status = nn_expect_results(request, 1, error);
    if (status == NULLNET_OK)
        status = merge(request, error);
    if (status != NULLNET_OK)
        return status;
    nn_show_test(request, request->made.results[0]);
    return settings->save ? nullnet_result_save(request->outcome.result, settings->save,
                                                settings->force, error)
                          : NULLNET_OK;
}

const nn_task nn_task_merge = {
    .command = {.name = "merge",
                .operands = "RUN...",
                .summary = "Join the shards of a test",
                .least_operands = 1,
                .most_operands = SIZE_MAX,
                NN_GROUPS(&MERGING, &nn_page_group, &nn_backbone_group, &nn_force_group,
                          &nn_quiet_group),
                .has_report = true,
                .has_rows = true,
                .has_page = true},
    .run = run,
    .saves = NULLNET_OUTPUT_RUN,
};
