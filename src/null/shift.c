/* The `shift` null: each series is turned round a circle by its own random amount, which keeps its
 * memory and breaks its ties to the others. */
#include <string.h>

#include <nullnet/null.h>

#include "base/job.h"
#include "graph/graph.h"

typedef struct shift_plan {
    const nullnet_graph *network;
    nullnet_cpu cpu;
} shift_plan;

typedef struct shift_worker {
    nn_scratch shifted;
    nn_correlation_space space;
} shift_worker;

static nullnet_status prepare(const nullnet_null_request *request, void *plan, nullnet_null_facts *,
                              nullnet_error *error) {
    *(shift_plan *)plan = (shift_plan){request->network, request->job->run.cpu};
    return request->network->series.length > 0
               ? NULLNET_OK
               : NN_FAIL(error, NULLNET_BAD_INPUT,
                         "the null model 'shift' needs the series themselves, read with --series; "
                         "for their correlations alone, use --null spectrum");
}

static nullnet_status draw(const void *opaque_plan, void *opaque_worker, nullnet_random *random,
                           nullnet_sample *sample, nullnet_error *error) {
    const shift_plan *plan = opaque_plan;
    const nn_node_series *series = &plan->network->series;
    shift_worker *worker = opaque_worker;
    sample->graph = nn_shape_of(&plan->network->list);
    nn_real_matrix rows = nn_matrix_in(&worker->shifted, sample->graph.nodes, series->length);
    for (uint32_t node = 0; rows.values && node < sample->graph.nodes; node++) {
        size_t by = nullnet_random_below(random, (uint32_t)series->length),
               rest = series->length - by;
        memcpy(nn_cells(rows, node), nn_cells(series->rows, node) + by, rest * sizeof(double));
        memcpy(nn_cells(rows, node) + rest, nn_cells(series->rows, node), by * sizeof(double));
    }
    return rows.values && nn_correlate(rows, plan->cpu, &worker->space, &sample->graph)
               ? NULLNET_OK
               : nn_no_memory(error);
}

static void release_worker(const void *, void *worker) {
    NN_FREE_SCRATCHES((shift_worker *)worker);
}

const nullnet_null nn_null_shift = {
    .name = "shift",
    .holds_fixed = "each series, up to a circular shift",
    .kinds = NULLNET_UNDIRECTED,
    .keeps = NULLNET_USES_WEIGHTS,
    .randomises = NULLNET_USES_EDGES,
    .start = NULLNET_START_WHOLE,
    .plan_size = sizeof(shift_plan),
    .prepare = prepare,
    .worker_size = sizeof(shift_worker),
    .draw = draw,
    .release_worker = release_worker,
};
