/* nullnet measure */
#include "cli.h"

static nullnet_status report(const void *graph, const void *measurement, nullnet_style style,
                             char **text, nullnet_error *error) {
    return nullnet_report_measurement(graph, measurement, style, text, error);
}

static nullnet_status run(const settings *settings, nullnet_error *error) {
    const nullnet_graph *graph = NULL;
    nullnet_measurement *measurement = NULL;
    nullnet_status status = load_graph(settings, 0, &graph, error);
    if (status == NULLNET_OK) {
        nullnet_run_options run = begin_run(settings);
        status = nullnet_measure(graph, &settings->test.metrics, &run, &measurement, error);
        end_run(settings);
    }
    if (status == NULLNET_OK)
        status = print_report(settings, report, graph, measurement, error);
    nullnet_measurement_free(measurement);
    release_graph(settings, 0, graph);
    return status;
}

const command measure_command = {
    "measure",
    "FILE",
    "Compute metrics of a network, without a test",
    "  nullnet measure network.txt\n"
    "  nullnet measure network.txt --metric triangles,diameter,components --csv\n",
    {&metric_options, &network_metric_options, &input_options, &run_options, &output_options,
     &quiet_option},
    run,
    .least_operands = 1,
    .most_operands = 1,
};
