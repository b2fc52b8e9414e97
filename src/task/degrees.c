/* The command `degrees`. */
#include "task/task.h"

static const nullnet_option_group FINDING = {
    .title = "What to find",
    .options = (const nullnet_option[]){
        {.name = "count",
         .help = "how many labelled graphs have the degrees",
         NULLNET_FIELD(nn_settings, counts)},
        {.name = "samples",
         .value = "N",
         .help = "for estimating that (default: chosen)",
         .type = NULLNET_OPTION_WHOLE,
         NULLNET_FIELD(nn_settings, samples),
         .least = 1,
         .most = NULLNET_MAX_SAMPLES},
        {.name = "realize", .help = "write one such graph", NULLNET_FIELD(nn_settings, realises)},
        {.name = "connected",
         .help = "ask whether a connected graph has them",
         NULLNET_FIELD(nn_settings, asks_connected)},
        {},
    }};

/* Degrees that no graph has are an answer, and no failure. */
static nullnet_status check(nullnet_request *request, bool connected, const char **failure,
                            nullnet_error *error) {
    nullnet_status status = nullnet_degrees_check(request->made.degrees, connected, error);
    if (status != NULLNET_BAD_INPUT)
        return status;
    *failure = nn_arena_copy_text(&request->arena, error->message);
    return *failure ? NULLNET_OK : nn_no_memory(error);
}

static nullnet_status realise(nullnet_request *request, nullnet_degrees_report *report,
                              nullnet_error *error) {
    nullnet_graph **graph = &request->made.graph;
    nullnet_status status = nullnet_degrees_realise(report->degrees, graph, error);
    if (status == NULLNET_OK && nn_graph_destination(request))
        return nn_write_graph(request, *graph, error);
    report->realisation = *graph;
    return status;
}

static nullnet_status run(nullnet_request *request, nullnet_error *error) {
    const nn_settings *settings = &request->settings;
    if (settings->asks_connected && (settings->counts || settings->realises))
        return NN_FAIL(error, NULLNET_BAD_OPTION,
                       "--count and --realize cannot be limited to connected graphs");
    nullnet_degrees_report *report = NN_TAKE(&request->arena, 1, nullnet_degrees_report);
    nullnet_graph_count *count = NN_TAKE(&request->arena, 1, nullnet_graph_count);
    nullnet_status status =
        report && count ? nn_load_degrees(request, request->operands, error) : nn_no_memory(error);
    if (status != NULLNET_OK)
        return status;
    *report = (nullnet_degrees_report){.degrees = request->made.degrees,
                                       .asks_connected = settings->asks_connected,
                                       .seed = settings->run.seed};
    status = check(request, false, &report->failure, error);
    if (status == NULLNET_OK && settings->asks_connected && !report->failure)
        status = check(request, true, &report->connected_failure, error);
    if (status == NULLNET_OK && settings->counts && !report->failure) {
        status = nullnet_degrees_count(report->degrees, settings->samples, nn_begin_run(request),
                                       count, error);
        report->count = count;
    }
    if (status == NULLNET_OK && settings->realises)
        status = realise(request, report, error);
    if (status == NULLNET_OK)
        nn_show(request, (nn_report){.kind = &nn_degrees_report, .result = report});
    return status;
}

const nn_task nn_task_degrees = {
    .command = {.name = "degrees",
                .operands = "SEQUENCE|FILE",
                .summary = "Say whether a simple graph has these degrees, and how many do",
                .least_operands = 1,
                .most_operands = 1,
                NN_GROUPS(&FINDING, &nn_read_group, &nn_run_group, &nn_graph_output_group,
                          &nn_force_group, &nn_quiet_group),
                .has_report = true},
    .run = run,
};
