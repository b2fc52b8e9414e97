/* Samples from a null model. */
#include "base/parallel.h"
#include "draw/draw.h"

enum {
    /* Below this, a sample takes less time than starting the threads. */
    FEWEST_EDGES_FOR_THREADS = 500
};

typedef struct lane {
    void *worker;
    nullnet_sample sample;
} lane;

typedef struct batch {
    const nn_sampler *sampler;
    size_t first;
    lane *lanes;
} batch;

static nullnet_status draw_lane(void *shared, void *unused, size_t index, nullnet_error *error) {
    (void)unused;
    batch *batch = shared;
    lane *lane = &batch->lanes[index];
    return nn_sampler_draw(batch->sampler, &lane->worker, batch->first + index, &lane->sample,
                           error);
}

nullnet_status nn_draw_in_order(const nn_sampler *sampler, size_t count, nullnet_sample_fn *receive,
                                void *data, nullnet_error *error) {
    nullnet_job *job = sampler->request.job;
    size_t width = sampler->request.graph->count < FEWEST_EDGES_FOR_THREADS ? 1 : job->run.threads;
    batch batch = {sampler, 0, calloc(width, sizeof(lane))};
    if (!batch.lanes)
        return nn_no_memory(error);
    nn_job_stage(job, sampler->null->name, count);
    nullnet_status status = NULLNET_OK;
    for (; status == NULLNET_OK && batch.first < count; batch.first += width) {
        nn_loop loop = {
            .shared = &batch, .limit = NN_MIN(width, count - batch.first), .run = draw_lane};
        status = nn_loop_run(&loop, job, error);
        for (size_t i = 0; status == NULLNET_OK && i < loop.limit; i++)
            status = receive(&batch.lanes[i].sample, data, error);
    }
    for (size_t i = 0; i < width; i++)
        nn_sampler_free_worker(sampler, batch.lanes[i].worker);
    free(batch.lanes);
    return status;
}

nullnet_status nullnet_sample_null(const nullnet_graph *graph, const nullnet_null *null,
                                   const nullnet_null_options *options, size_t count,
                                   const nullnet_run_options *run, nullnet_sample_fn *receive,
                                   void *data, nullnet_null_facts *facts, nullnet_error *error) {
    nullnet_job job;
    nn_sampler sampler = {0};
    nullnet_status status = nn_check_null_options(options, &null, 1, error);
    if (status != NULLNET_OK)
        return status;
    null = nn_null_by_sampler(null, options->sampler);
    status = nn_check_null_fits(null, graph, error);
    if (status == NULLNET_OK)
        status = nn_job_start(&job, run, error);
    if (status == NULLNET_OK)
        status = nn_sampler_create(&sampler, null,
                                   (nullnet_null_request){nullnet_graph_edges(graph), *options,
                                                          .job = &job, .network = graph},
                                   error);
    if (facts)
        *facts = sampler.facts;
    if (status == NULLNET_OK)
        status = nn_draw_in_order(&sampler, count, receive, data, error);
    nn_sampler_free(&sampler);
    return status;
}
