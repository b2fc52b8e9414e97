#include "null/sampler.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/random.h"

nullnet_status nn_sampler_create(nn_sampler *sampler, const nullnet_null *null,
                                 nullnet_null_request request, nullnet_error *error) {
    const nullnet_graph *data = request.network;
    if (data) {
        request.network = nn_graph_to_randomise(data, null->start);
        request.graph = &request.network->list;
    }
    const nullnet_null *stand_in = null->stand_in ? null->stand_in(&request) : nullptr;
    const nullnet_null *law = stand_in ? stand_in : null;
    request.data = law->data;
    *sampler = (nn_sampler){.null = null,
                            .law = law,
                            .is_trusted = nn_null_is_built_in(null),
                            .data = data,
                            .request = request,
                            .plan = nn_allocate_zeroed(1, law->plan_size)};
    if (!sampler->plan)
        return nn_no_memory(error);
    nullnet_status status =
        law->prepare ? law->prepare(&sampler->request, sampler->plan, &sampler->facts, error)
                     : NULLNET_OK;
    sampler->facts.takes_steps &= sampler->is_trusted;
    if (status == NULLNET_OK && sampler->facts.variants > NULLNET_MAX_VARIANTS)
        return NN_FAIL(error, NULLNET_BAD_OPTION, "the null model '%s' has more than %d variants",
                       null->name, NULLNET_MAX_VARIANTS);
    return status;
}

void nn_sampler_free(nn_sampler *sampler) {
    if (sampler->plan && sampler->law->release_plan)
        sampler->law->release_plan(sampler->plan);
    free(sampler->plan);
}

/* Metrics trust a sample, so one from the caller's own null is checked. */
static nullnet_status check_sample(const nn_sampler *sampler, const nullnet_sample *sample,
                                   nullnet_error *error) {
    const nullnet_edge_list *data = sampler->request.graph, *drawn = &sample->graph;
    nullnet_error cause = {"it is not of the network's kind, or on its nodes"};
    bool sound = drawn->kind == data->kind && drawn->nodes == data->nodes &&
                 drawn->first_mode == data->first_mode && (drawn->edges || drawn->count == 0) &&
                 nn_check_list(drawn, &cause) == NULLNET_OK;
    for (uint32_t node = 0; sound && sample->attributes_from && node < drawn->nodes; node++)
        sound = sample->attributes_from[node] < drawn->nodes;
    return sound ? NULLNET_OK
                 : NN_FAIL(error, NULLNET_BAD_OPTION, "the null model '%s' drew a bad sample: %s",
                           sampler->null->name, cause.message);
}

nullnet_status nn_sampler_draw_by(const nn_sampler *sampler, nn_sampler_worker *worker,
                                  nullnet_random *random, nullnet_sample *sample,
                                  nullnet_error *error) {
    if (!worker->own && !(worker->own = nn_allocate_zeroed(1, sampler->law->worker_size)))
        return nn_no_memory(error);
    nullnet_status status = sampler->law->draw(sampler->plan, worker->own, random, sample, error);
    return status == NULLNET_OK && !sampler->is_trusted ? check_sample(sampler, sample, error)
                                                        : status;
}

nullnet_status nn_sampler_draw_whole(const nn_sampler *sampler, nn_sampler_worker *worker,
                                     nullnet_sample *sample, nullnet_error *error) {
    *sample = (nullnet_sample){.index = sample->index, .variant = sample->variant};
    if (sampler->facts.single_graph) {
        sample->graph = *sampler->request.graph;
        if (!nn_keeps_weights(sampler->null))
            sample->graph.weights = nullptr;
        return NULLNET_OK;
    }
    nullnet_random random;
    nn_random_start(&random, sampler->request.job->run.seed, sampler->law->name,
                    (uint64_t)sample->variant << 32 | sample->index);
    return nn_sampler_draw_by(sampler, worker, &random, sample, error);
}

nullnet_status nn_sampler_derive(const nn_sampler *sampler, const nullnet_graph *data,
                                 nn_sampler_worker *worker, nullnet_sample *sample,
                                 nullnet_error *error) {
    const nullnet_null_request *request = &sampler->request;
    bool derived = !data || nn_derive_sample(data, request->network, sample, &worker->space);
    if (derived && request->for_test && sample->is_multigraph)
        derived = nn_simplify_sample(sample, request->job->run.cpu, &worker->space);
    return derived ? NULLNET_OK : nn_no_memory(error);
}

nullnet_status nn_sampler_draw(const nn_sampler *sampler, nn_sampler_worker *worker,
                               nullnet_sample *sample, nullnet_error *error) {
    nullnet_status status = nn_sampler_draw_whole(sampler, worker, sample, error);
    return status == NULLNET_OK ? nn_sampler_derive(sampler, sampler->data, worker, sample, error)
                                : status;
}

void nn_sampler_free_worker(const nn_sampler *sampler, nn_sampler_worker *worker) {
    if (worker->own && sampler->law->release_worker)
        sampler->law->release_worker(sampler->plan, worker->own);
    free(worker->own);
    nn_derive_space_free(&worker->space);
}
