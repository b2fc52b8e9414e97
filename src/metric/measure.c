/* Metrics of one graph. */
#include <math.h>

#include "base/error.h"
#include "base/parallel.h"
#include "graph/graph.h"
#include "metric/panel.h"

static nullnet_status evaluate(const nn_panel *panel, bool with_weights, bool has_threads,
                               nn_panel_space *space, nn_values out, nullnet_error *error) {
    nullnet_status status = NULLNET_OK;
    for (out.level = 0; status == NULLNET_OK && out.level < nn_count_levels(panel->graph);
         out.level++) {
        const nullnet_graph *graph = nn_level_of(panel->graph, out.level);
        nullnet_sample data = {.graph = graph->list, .nodes_from = graph->nodes_from};
        data.graph.weights = with_weights ? data.graph.weights : nullptr;
        status = nn_panel_evaluate(panel, &data, has_threads, space, out, error);
    }
    return status;
}

static void free_space(void *, void *space) {
    NN_FREE_SCRATCHES((nn_panel_space *)space);
}

nullnet_status nn_panel_evaluate_data(const nn_panel *panel, bool with_weights, nn_values out,
                                      nullnet_error *error) {
    nn_job_stage(panel->job, "measuring the network", 0);
    nn_panel_space space = {};
    nullnet_status status = evaluate(panel, with_weights, true, &space, out, error);
    NN_FREE_SCRATCHES(&space);
    return status;
}

typedef struct redrawing {
    const nn_panel *panel;
    bool with_weights;
    double *values; /* a row for each draw of the sources, after the run's own */
} redrawing;

static nullnet_status redraw(void *shared, void *space, size_t task, nullnet_error *error) {
    const redrawing *redrawing = shared;
    nn_panel panel = *redrawing->panel;
    panel.only_estimates = true;
    panel.source_order = nn_draw_source_order(&panel, task + 1);
    nullnet_status status =
        panel.source_order
            ? evaluate(&panel, redrawing->with_weights, false, space,
                       (nn_values){.values = redrawing->values + (task + 1) * panel.width}, error)
            : nn_no_memory(error);
    free(panel.source_order);
    return status;
}

static double deviation_of(const double *values, size_t count, size_t stride) {
    double sum = 0, squares = 0;
    for (size_t i = 0; i < count; i++) {
        double difference = values[i * stride] - values[0];
        sum += difference;
        squares += difference * difference;
    }
    return sqrt((squares - sum * sum / (double)count) / (double)(count - 1));
}

nullnet_status nn_panel_measure(const nn_panel *panel, bool with_weights,
                                nullnet_measurement *measurement, nullnet_error *error) {
    size_t draws = panel->sources ? nn_source_draws(panel) : 1;
    double *values = nn_allocate(draws * panel->width, sizeof *values);
    if (!values)
        return nn_no_memory(error);
    nullnet_status status =
        nn_panel_evaluate_data(panel, with_weights, (nn_values){.values = values}, error);
    nn_loop loop = {
        .shared = &(redrawing){.panel = panel, .with_weights = with_weights, .values = values},
        .limit = draws - 1,
        .worker_size = sizeof(nn_panel_space),
        .run = redraw,
        .finish = free_space,
        .is_inner = true};
    if (status == NULLNET_OK)
        status = nn_loop_run(&loop, panel->job, error);
    for (size_t v = 0; status == NULLNET_OK && v < panel->width; v++) {
        nullnet_value *value = &measurement->values[v];
        value->value = values[v];
        value->reason = isnan(values[v]) ? value->reason : nullptr;
        value->error =
            value->estimate && draws > 1 ? deviation_of(values + v, draws, panel->width) : NAN;
    }
    free(values);
    return status;
}

nullnet_status nullnet_measure(const nullnet_graph *graph, const nullnet_metric_options *metrics,
                               const nullnet_run_options *run, nullnet_measurement **measurement,
                               nullnet_error *error) {
    *measurement = nullptr;
    nullnet_job job;
    nn_panel panel = {
        .graph = graph, .options = metrics, .default_needs = NN_PLAIN_METRICS, .job = &job};
    nullnet_status status = nn_job_start(&job, run, error);
    if (status == NULLNET_OK)
        status = nn_panel_create(&panel, measurement, error);
    if (status == NULLNET_OK)
        status = nn_panel_measure(&panel, true, *measurement, error);
    nn_panel_free(&panel);
    if (status != NULLNET_OK) {
        nullnet_measurement_free(*measurement);
        *measurement = nullptr;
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
    for (size_t i = 0; i < nn_width_of(measurement); i++)
        free((void *)measurement->values[i].name);
    free((void *)measurement->attribute);
    free((void *)measurement->note);
    free(measurement->values);
    free(measurement);
}
