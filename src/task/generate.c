/* The command `generate`. */
#include "task/task.h"

static const nullnet_option_group PLANTING = {
    .title = "Output",
    .options = (const nullnet_option[]){
        {.name = "labels",
         .value = "PATH",
         .help = "write the planted blocks, communities or positions there",
         .type = NULLNET_OPTION_PATH,
         .traits = NULLNET_OPTION_UNQUOTED,
         NULLNET_FIELD(nn_settings, labels)},
        {},
    }};

static nullnet_status describe(const nullnet_request *request, nullnet_error *error) {
    const nullnet_generated *generated = request->made.generated;
    const nullnet_edge_list *graph = &generated->sample.graph;
    char *line =
        nn_format_text("%s: %s, %u nodes, %zu edges. Seed %llu.\n", request->settings.model.name,
                       nullnet_kind_name(graph->kind), graph->nodes, graph->count,
                       (unsigned long long)request->settings.run.seed);
    nullnet_status status = nn_note(request, line ? NULLNET_OK : nn_no_memory(error), &line);
    if (generated->mixing == NULLNET_MIXING_TOO_SHORT ||
        generated->mixing == NULLNET_MIXING_UNSETTLED)
        nn_notify(request, NULLNET_EVENT_WARNING,
                  "The run was too short for the graph to be random; give a larger --steps.");
    return status;
}

static nullnet_status run(nullnet_request *request, nullnet_error *error) {
    const nn_settings *settings = &request->settings;
    nullnet_generated **made = &request->made.generated;
    nullnet_writer *writer = nullptr;
    nullnet_status status = nn_load_model(request, error);
    if (status == NULLNET_OK && nn_graph_destination(request))
        status = nn_open_writer(request, settings->to, &writer, error);
    if (status == NULLNET_OK)
        status = nullnet_generate(&settings->model, nn_begin_run(request), writer, made, error);
    if (status == NULLNET_OK && settings->labels)
        status = nullnet_write_planted(*made, settings->labels, error);
    if (status == NULLNET_OK && writer)
        status = nn_finish_writer(request, writer, error);
    nullnet_writer_free(writer);
    request->outcome.generated = *made;
    return status == NULLNET_OK ? describe(request, error) : status;
}

const nn_task nn_task_generate = {
    .command = {.name = "generate",
                .operands = "MODEL",
                .summary = "Draw a random graph from parameters",
                .least_operands = 1,
                .most_operands = 2,
                NN_GROUPS(&nn_model_group, &nn_source_group, &nn_rules_group, &nn_run_group,
                          &nn_graph_output_group, &PLANTING, &nn_force_group, &nn_quiet_group)},
    .run = run,
};
