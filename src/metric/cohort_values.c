/* Measuring each network of a cohort. A row is any value that some network has, and goes by its
 * name. */
#include "base/job.h"
#include "graph/graph.h"
#include "io/name_index.h"
#include "metric/contrast.h"

typedef struct gathering {
    nn_panel *panel;
    nullnet_measurement *rows; /* in the order that they were met */
    size_t row_capacity;
    nn_name_index index;
    double *values; /* by row, and then by network */
    size_t value_capacity;
} gathering;

static bool take_value(gathering *own, size_t network, const nullnet_value *value) {
    nullnet_measurement *rows = own->rows;
    size_t networks = own->panel->cohort->grouping.count;
    uint32_t row = nn_name_find(&own->index, nn_span_of(value->name));
    if (row == NN_NO_NODE) {
        row = (uint32_t)rows->count;
        if (!NN_GROW(rows->values, own->row_capacity, rows->count + 1) ||
            !NN_GROW(own->values, own->value_capacity, (rows->count + 1) * networks) ||
            !nn_name_insert(&own->index, nn_span_of(value->name), row))
            return false;
        rows->values[row] = *value;
        if (!nn_own_names(&rows->values[row]))
            return false;
        rows->count++;
        rows->values[row].is_contrast = true;
        rows->values[row].reason = "a group has no network in which it is defined";
        rows->values[row].error = NAN;
        for (size_t i = 0; i < networks; i++)
            own->values[row * networks + i] = NAN;
    }
    if (!own->values)
        return false;
    rows->values[row].estimate |= value->estimate;
    own->values[row * networks + network] = value->value;
    return true;
}

/* Where every pair is linked, only the weights can differ. */
static bool links_every_pair(const nn_cohort *cohort) {
    bool does = true;
    for (size_t i = 0; i < cohort->grouping.count; i++)
        does &=
            cohort->graphs[i]->weights && !cohort->graphs[i]->parent &&
            10 * cohort->graphs[i]->list.count >= 9 * nn_possible_edges(&cohort->graphs[i]->list);
    return does;
}

static nullnet_status measure_one(gathering *own, const nullnet_metric_options *options,
                                  size_t network, nullnet_error *error) {
    const nn_cohort *cohort = own->panel->cohort;
    bool of_weights = links_every_pair(cohort);
    nn_panel panel = {.graph = cohort->graphs[network],
                      .options = options,
                      .default_needs = of_weights ? NULLNET_NEED_WEIGHTS : NN_PLAIN_METRICS,
                      .default_names = of_weights ? NN_METRICS_OF_CORRELATIONS : nullptr,
                      .job = own->panel->job};
    nullnet_measurement *measured, *rows = own->rows;
    nullnet_error cause;
    nullnet_status status = nn_panel_create(&panel, &measured, &cause);
    if (status == NULLNET_OK)
        status = nn_panel_measure(&panel, true, measured, &cause);
    for (size_t v = 0; status == NULLNET_OK && v < measured->count; v++)
        status = take_value(own, network, &measured->values[v]) ? NULLNET_OK : nn_no_memory(&cause);
    if (status == NULLNET_OK) {
        rows->uses_weights |= measured->uses_weights;
        rows->has_sets |= measured->has_sets;
        rows->sources = NN_MAX(rows->sources, measured->sources);
    }
    nullnet_measurement_free(measured);
    nn_panel_free(&panel);
    if (status != NULLNET_OK)
        nn_error_set(error, "%s%s%s", status == NULLNET_BAD_OPTION ? "" : cohort->names[network],
                     status == NULLNET_BAD_OPTION ? "" : ": ", cause.message);
    return status;
}

/* A later network may add rows to an earlier metric. */
static bool group_by_metric(gathering *own) {
    nullnet_measurement *rows = own->rows;
    nn_contrast *contrast = own->panel->contrast;
    size_t networks = own->panel->cohort->grouping.count, count = rows->count;
    nullnet_value *sorted = nn_allocate(count, sizeof *sorted);
    contrast->values = NN_TAKE(&contrast->arena, count * networks, double);
    for (size_t first = 0; sorted && own->values && contrast->values && first < count; first++) {
        const nullnet_metric *metric = rows->values[first].metric;
        for (size_t row = first; metric && row < count; row++) {
            if (rows->values[row].metric != metric)
                continue;
            memcpy(contrast->values + contrast->differences * networks,
                   own->values + row * networks, networks * sizeof(double));
            sorted[contrast->differences++] = rows->values[row];
            rows->values[row].metric = nullptr;
        }
    }
    bool grouped = sorted && contrast->values;
    if (grouped)
        memcpy(rows->values, sorted, count * sizeof *sorted);
    free(sorted);
    return grouped;
}

nullnet_status nn_measure_cohort(nn_panel *panel, const nullnet_metric_options *options,
                                 nullnet_measurement *measurement, nullnet_error *error) {
    gathering own = {.panel = panel, .rows = measurement};
    nullnet_status status = NULLNET_OK;
    for (size_t i = 0; status == NULLNET_OK && i < panel->cohort->grouping.count; i++) {
        status = measure_one(&own, options, i, error);
        if (status == NULLNET_OK)
            status = nn_job_poll(panel->job, error);
    }
    if (status == NULLNET_OK && !group_by_metric(&own))
        status = nn_no_memory(error);
    nn_name_index_free(&own.index);
    free(own.values);
    return status;
}
