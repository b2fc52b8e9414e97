/* The command `measure`. */
#include "task/task.h"

/* A copy in the request's arena, so that the graph need not be kept. */
static nullnet_origin keep_origin(nullnet_request *request, nullnet_origin origin) {
    const char **notes = NN_TAKE(&request->arena, origin.note_count, const char *);
    for (size_t i = 0; notes && i < origin.note_count; i++)
        notes[i] = nn_arena_copy_text(&request->arena, origin.notes[i]);
    origin.notes = notes;
    origin.source = nn_arena_copy_text(&request->arena, origin.source);
    return origin;
}

static nullnet_status measure_operand(nullnet_request *request, size_t index,
                                      nullnet_error *error) {
    nn_products *made = &request->made;
    const nullnet_graph *graph;
    nullnet_measurement *measurement;
    nullnet_status status = nn_load_levels(request, index, &graph, error);
    if (status != NULLNET_OK)
        return status;
    nullnet_origin origin = keep_origin(request, nullnet_graph_origin(graph));
    status = request->arena.failed ? nn_no_memory(error)
                                   : nullnet_measure(graph, &request->settings.test.metrics,
                                                     nn_begin_run(request), &measurement, error);
    if (status == NULLNET_OK)
        made->measured[made->measured_count++] = (nn_measured){origin, measurement};
    return status;
}

static nullnet_status run(nullnet_request *request, nullnet_error *error) {
    nn_products *made = &request->made;
    bool is_one = request->operand_count == 1;
    made->measured = NN_TAKE(&request->arena, request->operand_count, nn_measured);
    nullnet_status status = made->measured ? nn_load_against(request, error) : nn_no_memory(error);
    if (status == NULLNET_OK)
        status = is_one ? measure_operand(request, 0, error)
                        : nn_for_each_file(request, "measured", measure_operand, error);
    if (made->measured_count > 0)
        nn_show(request,
                (nn_report){.kind = is_one ? &nn_measurement_report : &nn_measurements_report,
                            .result = made->measured,
                            .count = made->measured_count});
    return status;
}

const nn_task nn_task_measure = {
    .command = {.name = "measure",
                .operands = "FILE...",
                .summary = "Compute metrics of networks, without a test",
                .least_operands = 1,
                .most_operands = SIZE_MAX,
                NN_GROUPS(&nn_metric_group, &nn_network_metric_group, &nn_against_group,
                          &nn_read_group, &nn_run_group, &nn_quiet_group),
                .has_report = true,
                .has_rows = true},
    .run = run,
};
