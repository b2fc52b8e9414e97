/* The command `convert`. */
#include "task/task.h"

static nullnet_status run(nullnet_request *request, nullnet_error *error) {
    const nullnet_graph *graph;
    nullnet_status status = nn_load_graph(request, 0, &graph, error);
    if (status == NULLNET_OK)
        status = nn_note_graph(request, graph, error);
    return status == NULLNET_OK ? nn_write_graph(request, graph, error) : status;
}

const nn_task nn_task_convert = {
    .command = {.name = "convert",
                .operands = "FILE",
                .summary = "Write a network in another format",
                .least_operands = 1,
                .most_operands = 1,
                NN_GROUPS(&nn_read_group, &nn_graph_output_group, &nn_force_group,
                          &nn_quiet_group)},
    .run = run,
};
