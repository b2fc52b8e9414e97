/* The nulls that keep every edge in place: `weights` and `labels`. */
#include <nullnet/null.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/random.h"
#include "null/permute.h"

typedef struct permutation_worker {
    nn_scratch order, weights;
} permutation_worker;

static nullnet_status prepare(const nullnet_null_request *request, void *plan,
                              nullnet_null_facts *facts, nullnet_error *) {
    *(nullnet_edge_list *)plan = *request->graph;
    facts->takes_steps = true;
    return NULLNET_OK;
}

static nullnet_status draw_weights(const void *plan, void *opaque, nullnet_random *random,
                                   nullnet_sample *sample, nullnet_error *error) {
    const nullnet_edge_list *data = plan;
    permutation_worker *worker = opaque;
    const uint32_t *order = nn_permute(&worker->order, data->count, 0, sample->step, random);
    double *weights = nn_scratch_reserve(&worker->weights, data->count, sizeof *weights);
    if (!order || !weights)
        return nn_no_memory(error);
    for (size_t i = 0; i < data->count; i++)
        weights[i] = data->weights[order[i]];
    sample->graph = *data;
    sample->graph.weights = weights;
    return NULLNET_OK;
}

static nullnet_status draw_labels(const void *plan, void *worker, nullnet_random *random,
                                  nullnet_sample *sample, nullnet_error *error) {
    sample->graph = *(const nullnet_edge_list *)plan;
    sample->attributes_from =
        nn_permute(&((permutation_worker *)worker)->order, sample->graph.nodes,
                   sample->graph.first_mode, sample->step, random);
    return sample->attributes_from ? NULLNET_OK : nn_no_memory(error);
}

static void release_worker(const void *, void *worker) {
    NN_FREE_SCRATCHES((permutation_worker *)worker);
}

#define BY_PERMUTATION                                                                             \
    .kinds = NULLNET_ANY_KIND, .plan_size = sizeof(nullnet_edge_list), .prepare = prepare,         \
    .worker_size = sizeof(permutation_worker), .release_worker = release_worker

const nullnet_null nn_null_weights = {
    .name = "weights",
    .holds_fixed = "every edge, and the set of weights",
    .uses = NULLNET_USES_WEIGHTS,
    .keeps = NULLNET_USES_WEIGHTS,
    .randomises = NULLNET_USES_WEIGHTS,
    .start = NULLNET_START_DERIVED,
    .draw = draw_weights,
    BY_PERMUTATION,
};

const nullnet_null nn_null_labels = {
    .name = "labels",
    .holds_fixed = "every edge, and how many nodes have each attribute value",
    .uses = NULLNET_USES_ATTRIBUTES,
    .keeps = NULLNET_USES_WEIGHTS,
    .randomises = NULLNET_USES_ATTRIBUTES,
    .start = NULLNET_START_MEASURED,
    .draw = draw_labels,
    BY_PERMUTATION,
};
