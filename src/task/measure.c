/* The command `measure`. */
#include "task/task.h"

static nullnet_status run(nullnet_request *request, nullnet_error *error) {
    const nullnet_graph *graph;
    nullnet_measurement **made = &request->made.measurement;
    nullnet_status status = nn_load_levels(request, 0, &graph, error);
    if (status == NULLNET_OK)
        status = nullnet_measure(graph, &request->settings.test.metrics, nn_begin_run(request),
                                 made, error);
    if (status == NULLNET_OK)
        nn_show(request,
                (nn_report){.kind = &nn_measurement_report, .result = *made, .graph = graph});
    return status;
}

const nn_task nn_task_measure = {
    .command = {.name = "measure",
                .operands = "FILE",
                .summary = "Compute metrics of a network, without a test",
                .least_operands = 1,
                .most_operands = 1,
                NN_GROUPS(&nn_metric_group, &nn_network_metric_group, &nn_read_group, &nn_run_group,
                          &nn_quiet_group),
                .has_report = true,
                .has_rows = true},
    .run = run,
};
