/* Samples from a null model. */
#include "base/parallel.h"
#include "draw/draw.h"
#include "null/correlations.h"

/* Below this, a sample takes less time than starting the threads. */
constexpr int FEWEST_EDGES_FOR_THREADS = 500;

typedef struct lane {
    nn_sampler_worker worker;
    nullnet_sample sample;
} lane;

/* A sample is drawn on each thread, and they are handed over in order. */
typedef struct batch {
    const nn_sampler *sampler;
    size_t count, next, first, width;
    lane *lanes;
} batch;

struct nullnet_samples {
    nullnet_job job;
    nn_sampler sampler;
    batch batch;
};

static bool batch_create(batch *batch, const nn_sampler *sampler, size_t count) {
    nullnet_job *job = sampler->request.job;
    size_t width = sampler->request.graph->count < FEWEST_EDGES_FOR_THREADS ? 1 : job->run.threads;
    *batch = (struct batch){sampler, count, .width = width, .lanes = calloc(width, sizeof(lane))};
    nn_job_stage(job, sampler->null->name, count);
    return batch->lanes != nullptr;
}

static void batch_free(batch *batch) {
    for (size_t i = 0; batch->lanes && i < batch->width; i++)
        nn_sampler_free_worker(batch->sampler, &batch->lanes[i].worker);
    free(batch->lanes);
}

static nullnet_status draw_lane(void *shared, void *, size_t index, nullnet_error *error) {
    batch *batch = shared;
    lane *lane = &batch->lanes[index];
    lane->sample.index = batch->first + index;
    return nn_sampler_draw(batch->sampler, &lane->worker, &lane->sample, error);
}

static nullnet_status take_next(batch *batch, const nullnet_sample **sample, nullnet_error *error) {
    nullnet_status status = NULLNET_OK;
    if (batch->next < batch->count && batch->next % batch->width == 0) {
        batch->first = batch->next;
        nn_loop loop = {.shared = batch,
                        .limit = NN_MIN(batch->width, batch->count - batch->first),
                        .run = draw_lane};
        status = nn_loop_run(&loop, batch->sampler->request.job, error);
    }
    *sample = status == NULLNET_OK && batch->next < batch->count
                  ? &batch->lanes[batch->next++ - batch->first].sample
                  : nullptr;
    return status;
}

static nullnet_status hand_over(batch *batch, nullnet_sample_fn *receive, void *data,
                                nullnet_error *error) {
    const nullnet_sample *sample;
    nullnet_status status;
    while ((status = take_next(batch, &sample, error)) == NULLNET_OK && sample &&
           (status = receive(sample, data, error)) == NULLNET_OK)
        continue;
    return status;
}

nullnet_status nn_draw_in_order(const nn_sampler *sampler, size_t count, nullnet_sample_fn *receive,
                                void *data, nullnet_error *error) {
    batch batch;
    nullnet_status status = batch_create(&batch, sampler, count)
                                ? hand_over(&batch, receive, data, error)
                                : nn_no_memory(error);
    batch_free(&batch);
    return status;
}

nullnet_status nullnet_samples_open(const nullnet_graph *graph, const nullnet_null *null,
                                    const nullnet_null_options *options, size_t count,
                                    const nullnet_run_options *run, nullnet_samples **out,
                                    nullnet_error *error) {
    *out = nullptr;
    nullnet_samples *samples = calloc(1, sizeof *samples);
    if (!samples)
        return nn_no_memory(error);
    nn_weights_kind weights;
    nullnet_status status = nn_job_start(&samples->job, run, error);
    if (status == NULLNET_OK && !null)
        status = nn_recognise_correlations(graph, &samples->job, &weights, error);
    if (status == NULLNET_OK && !null)
        status = nn_default_null(options, weights, &null, error);
    if (status == NULLNET_OK)
        status = nn_check_null_options(options, &null, 1, error);
    if (status == NULLNET_OK)
        status =
            nn_check_null_fits(null = nn_null_by_sampler(null, options->sampler), graph, error);
    if (status == NULLNET_OK)
        status = nn_sampler_create(
            &samples->sampler, null,
            (nullnet_null_request){.options = *options, .job = &samples->job, .network = graph},
            error);
    if (status == NULLNET_OK && !batch_create(&samples->batch, &samples->sampler, count))
        status = nn_no_memory(error);
    if (status == NULLNET_OK)
        *out = samples;
    else
        nullnet_samples_free(samples);
    return status;
}

nullnet_status nullnet_samples_next(nullnet_samples *samples, const nullnet_sample **sample,
                                    nullnet_error *error) {
    nn_job_adopt(&samples->job);
    return take_next(&samples->batch, sample, error);
}

const nullnet_null *nullnet_samples_null(const nullnet_samples *samples,
                                         nullnet_null_facts *facts) {
    *facts = samples->sampler.facts;
    return samples->sampler.null;
}

void nullnet_samples_free(nullnet_samples *samples) {
    if (!samples)
        return;
    batch_free(&samples->batch);
    nn_sampler_free(&samples->sampler);
    free(samples);
}

nullnet_status nullnet_sample_null(const nullnet_graph *graph, const nullnet_null *null,
                                   const nullnet_null_options *options, size_t count,
                                   const nullnet_run_options *run, nullnet_sample_fn *receive,
                                   void *data, nullnet_null_facts *facts, nullnet_error *error) {
    nullnet_samples *samples;
    nullnet_status status = nullnet_samples_open(graph, null, options, count, run, &samples, error);
    if (status == NULLNET_OK && facts)
        *facts = samples->sampler.facts;
    if (status == NULLNET_OK)
        status = hand_over(&samples->batch, receive, data, error);
    nullnet_samples_free(samples);
    return status;
}
