/* Metrics of one graph. */
#include <math.h>

#include "base/error.h"
#include "metric/panel.h"

/* Sources times edges: about ten seconds on a small-world graph. */
static const double DISTANCE_BUDGET = 2e11;

nullnet_status nn_panel_measure(const nn_panel *panel, const nullnet_graph *graph,
                                nullnet_measurement *measurement, nullnet_error *error) {
    double *values = nn_allocate(panel->width, sizeof *values);
    if (!values)
        return nn_no_memory(error);
    nn_job_stage(panel->job, "measuring the network", 0);
    nn_panel_space space = {0};
    nullnet_status status =
        nn_panel_evaluate(panel, &(nullnet_sample){.graph = *nullnet_graph_edges(graph)}, true,
                          &space, values, error);
    for (size_t i = 0; status == NULLNET_OK && i < panel->width; i++) {
        if (isfinite(values[i])) {
            measurement->values[i].value = values[i];
            measurement->values[i].reason = NULL;
        }
    }
    NN_FREE_SCRATCHES(&space);
    free(values);
    return status;
}

nullnet_status nullnet_measure(const nullnet_graph *graph, const nullnet_metric_options *metrics,
                               const nullnet_run_options *run, nullnet_measurement **measurement,
                               nullnet_error *error) {
    *measurement = NULL;
    nullnet_job job;
    nn_panel panel = {0};
    nullnet_status status = nn_job_start(&job, run, error);
    if (status == NULLNET_OK)
        status = nn_panel_create(&panel, graph, metrics, NN_PLAIN_METRICS, DISTANCE_BUDGET, &job,
                                 measurement, error);
    if (status == NULLNET_OK)
        status = nn_panel_measure(&panel, graph, *measurement, error);
    nn_panel_free(&panel);
    if (status != NULLNET_OK) {
        nullnet_measurement_free(*measurement);
        *measurement = NULL;
    }
    return status;
}

size_t nn_count_parts(const nullnet_measurement *observed, size_t first) {
    size_t end = first;
    while (end < observed->count && observed->values[end].metric == observed->values[first].metric)
        end++;
    return end - first;
}

void nullnet_measurement_free(nullnet_measurement *measurement) {
    if (!measurement)
        return;
    for (size_t i = 0; i < measurement->count; i++)
        free((void *)measurement->values[i].name);
    free(measurement->values);
    free(measurement);
}
