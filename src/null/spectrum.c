/* The `spectrum` null: correlation matrices with the data's eigenvalues, and axes at random. For
 * independent normal series the eigenvalues are sufficient, so the test needs neither the series
 * nor their length.
 *
 * A matrix is kept as its factor: a row for each axis, of length the root of its eigenvalue, and a
 * column for each node. Uniformly random axes miss the unit diagonal, so the columns are scaled to
 * length 1, and the eigenvalues put back, in turn. That is not proved to give the exact conditional
 * law; docs/validation.md has its rates. */
#include <math.h>
#include <string.h>

#include <nullnet/null.h>

#include "base/memory.h"
#include "base/random.h"
#include "fit/dense.h"
#include "null/correlations.h"

constexpr int ROUNDS = 4;

typedef struct spectrum_plan {
    nn_correlations correlations;
    nullnet_edge_list shape;
    nullnet_job *job;
    const nn_dense_kernels *kernels;
} spectrum_plan;

typedef struct spectrum_worker {
    nn_scratch factor, products, values, spare, edges, weights;
} spectrum_worker;

static nullnet_status prepare(const nullnet_null_request *request, void *opaque,
                              nullnet_null_facts *facts, nullnet_error *error) {
    spectrum_plan *plan = opaque;
    if (request->graph->nodes > NULLNET_MAX_SPECTRUM_NODES)
        return NN_FAIL(error, NULLNET_TOO_LARGE,
                       "the null model 'spectrum', which suits a correlation matrix, is limited to "
                       "%d nodes; --null degree rewires its edges instead",
                       NULLNET_MAX_SPECTRUM_NODES);
    plan->shape = nn_shape_of(request->graph);
    plan->job = request->job;
    plan->kernels = NN_KERNEL_FOR(request->job->run.cpu, nn_get_dense_kernels)();
    facts->single_graph = request->graph->count == 0;
    nullnet_status status =
        nn_examine_correlations(request->graph, request->job, &plan->correlations, error);
    if (status == NULLNET_OK && !facts->single_graph && plan->correlations.rank == 0)
        return NN_FAIL(error, NULLNET_BAD_INPUT,
                       "the null model 'spectrum' needs a whole correlation matrix: within 1 of 0, "
                       "and with no negative eigenvalue; cut it with --threshold or --density, "
                       "and not beforehand");
    return status;
}

static void release_plan(void *plan) {
    free(((spectrum_plan *)plan)->correlations.eigenvalues);
}

static void scale_columns(nn_tall factor, float *scales) {
    memset(scales, 0, factor.width * sizeof *scales);
    for (size_t k = 0; k < factor.rows; k++)
        for (size_t node = 0; node < factor.width; node++)
            scales[node] += nn_row(factor, k)[node] * nn_row(factor, k)[node];
    for (size_t node = 0; node < factor.width; node++)
        scales[node] = scales[node] > 0 ? 1 / sqrtf(scales[node]) : 0;
    for (size_t k = 0; k < factor.rows; k++)
        for (size_t node = 0; node < factor.width; node++)
            nn_row(factor, k)[node] *= scales[node];
}

/* Gives each row the length that its rank among `values` calls for; without them, its place. */
static void scale_rows(nn_tall factor, const double *values, const double *eigenvalues) {
    for (size_t k = 0; k < factor.rows; k++) {
        size_t rank = values ? 0 : k;
        for (size_t other = 0; values && other < factor.rows; other++)
            rank += values[other] > values[k] || (values[other] == values[k] && other < k);
        float *row = nn_row(factor, k);
        double squares = 0;
        for (size_t node = 0; node < factor.width; node++)
            squares += (double)row[node] * row[node];
        float scale = squares > 0 ? (float)sqrt(eigenvalues[rank] / squares) : 0;
        for (size_t node = 0; node < factor.width; node++)
            row[node] *= scale;
    }
}

/* Weights are rounded as the data's were, and as there, 0 is no edge. */
static size_t list_edges(const spectrum_plan *plan, nn_tall factor, float *products,
                         nullnet_edge *edges, double *weights) {
    double units = plan->correlations.units;
    size_t count = 0;
    for (uint32_t from = 0; from < plan->shape.nodes; from++) {
        plan->kernels->column_products(factor, from, products);
        for (uint32_t to = from + 1; to < plan->shape.nodes; to++) {
            double weight = NN_MAX(-1, NN_MIN(products[to], 1));
            edges[count] = (nullnet_edge){from, to};
            weights[count] = units > 0 ? round(weight * units) / units : weight;
            count += weights[count] != 0;
        }
    }
    return count;
}

static nullnet_status draw(const void *opaque_plan, void *opaque_worker, nullnet_random *random,
                           nullnet_sample *sample, nullnet_error *error) {
    const spectrum_plan *plan = opaque_plan;
    spectrum_worker *worker = opaque_worker;
    size_t rank = plan->correlations.rank, pairs = nn_possible_edges(&plan->shape);
    nn_tall factor = {.rows = rank, .width = nn_dense_width(plan->shape.nodes)},
            products = {.rows = rank, .width = nn_dense_width(rank)};
    factor.values = nn_scratch_zeroed(&worker->factor, rank * factor.width, sizeof(float));
    products.values = nn_scratch_reserve(&worker->products, rank * products.width, sizeof(float));
    float *spare = nn_scratch_reserve(&worker->spare, 3 * factor.width, sizeof *spare);
    double *values = nn_scratch_reserve(&worker->values, 2 * rank, sizeof *values);
    nullnet_edge *edges = nn_scratch_reserve(&worker->edges, pairs, sizeof *edges);
    double *weights = nn_scratch_reserve(&worker->weights, pairs, sizeof *weights);
    if (!factor.values || !products.values || !spare || !values || !edges || !weights)
        return nn_no_memory(error);

    for (size_t k = 0; k < rank; k++)
        for (size_t node = 0; node < plan->shape.nodes; node++)
            nn_row(factor, k)[node] = (float)nn_random_normal(random);
    plan->kernels->orthonormalise(factor, plan->job);
    scale_rows(factor, nullptr, plan->correlations.eigenvalues);
    for (int round = 0; round < ROUNDS; round++) {
        scale_columns(factor, spare);
        plan->kernels->gram(factor, products, plan->job);
        plan->kernels->diagonalise(products, factor, values, spare, plan->job);
        if (plan->job->cancelled)
            return nn_job_poll(plan->job, error);
        scale_rows(factor, values, plan->correlations.eigenvalues);
    }
    scale_columns(factor, spare);
    sample->graph = plan->shape;
    sample->graph.count = list_edges(plan, factor, spare, edges, weights);
    sample->graph.edges = edges;
    sample->graph.weights = weights;
    return NULLNET_OK;
}

static void release_worker(const void *, void *worker) {
    NN_FREE_SCRATCHES((spectrum_worker *)worker);
}

const nullnet_null nn_null_spectrum = {
    .name = "spectrum",
    .holds_fixed = "the eigenvalues of the correlation matrix",
    .kinds = NULLNET_UNDIRECTED,
    .uses = NULLNET_USES_WEIGHTS,
    .keeps = NULLNET_USES_WEIGHTS,
    .randomises = NULLNET_USES_EDGES,
    .start = NULLNET_START_WHOLE,
    .plan_size = sizeof(spectrum_plan),
    .prepare = prepare,
    .release_plan = release_plan,
    .worker_size = sizeof(spectrum_worker),
    .draw = draw,
    .release_worker = release_worker,
};
