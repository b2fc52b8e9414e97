/* The number of graphs with given degrees. */
#include "draw/draw.h"
#include "graph/graph.h"
#include "null/degree.h"
#include "platform/maths.h"

constexpr int MOST_NODES_TO_LIST = 12;
constexpr int FEWEST_SAMPLES = 200;
constexpr int MOST_SAMPLES = 50000;

/* Samples times nodes times edges: a few seconds. */
constexpr double WORK = 2e9;

static nullnet_status keep_weight(const nullnet_sample *sample, void *log_weights,
                                  nullnet_error *) {
    ((double *)log_weights)[sample->index] = sample->log_weight;
    return NULLNET_OK;
}

static nullnet_status estimate(nullnet_null_request request, size_t samples,
                               nullnet_graph_count *count, nullnet_error *error) {
    const nullnet_edge_list *graph = request.graph;
    if (samples == 0)
        samples = (size_t)fmin(fmax(WORK / graph->nodes / (double)graph->count, FEWEST_SAMPLES),
                               MOST_SAMPLES);
    nn_sampler sampler = {};
    double *log_weights = nn_allocate(samples, sizeof *log_weights);
    nullnet_status status =
        log_weights ? nn_sampler_create(&sampler, &nn_null_degree_importance, request, error)
                    : nn_no_memory(error);
    if (status == NULLNET_OK)
        status = nn_draw_in_order(&sampler, samples, keep_weight, log_weights, error);
    if (status == NULLNET_OK) {
        double log_mean, effective = nn_effective_samples(log_weights, samples, &log_mean),
                         n = (double)samples;
        *count = (nullnet_graph_count){
            log_mean / NN_LN10, sqrt(fmax(n / effective - 1, 0) / (n - 1)), samples, effective};
        if (nn_weights_collapsed(effective, samples))
            status = NN_FAIL(error, NULLNET_BAD_INPUT,
                             "the importance weights collapsed (%.1f effective samples of %zu), so "
                             "the count cannot be "
                             "estimated; more --samples may help",
                             effective, samples);
    }
    nn_sampler_free(&sampler);
    free(log_weights);
    return status;
}

static nullnet_status count_like(nullnet_null_request request, size_t samples,
                                 nullnet_graph_count *count, nullnet_error *error) {
    bool directed = request.graph->kind == NULLNET_DIRECTED;
    nullnet_status status = NULLNET_TOO_LARGE;
    if (directed || request.graph->count == 0 ||
        (samples == 0 && request.graph->nodes <= MOST_NODES_TO_LIST)) {
        nn_sampler sampler;
        status = nn_sampler_create(&sampler, &nn_null_degree_exact, request, error);
        *count = (nullnet_graph_count){log10((double)sampler.facts.enumerated)};
        nn_sampler_free(&sampler);
    }
    if (status != NULLNET_TOO_LARGE)
        return status;
    return directed
               ? NN_FAIL(
                     error, status,
                     "there are too many digraphs to list, and their number cannot be estimated")
               : estimate(request, samples, count, error);
}

nullnet_status nullnet_degrees_count(const nullnet_degrees *degrees, size_t samples,
                                     const nullnet_run_options *run, nullnet_graph_count *count,
                                     nullnet_error *error) {
    if (samples == 1 || samples > NULLNET_MAX_SAMPLES)
        return NN_FAIL(error, NULLNET_BAD_OPTION, "--samples must be from 2 to %d",
                       NULLNET_MAX_SAMPLES);
    nullnet_job job;
    nullnet_graph *graph = nullptr;
    nullnet_status status = nn_job_start(&job, run, error);
    if (status == NULLNET_OK)
        status = nullnet_degrees_realise(degrees, &graph, error);
    if (status == NULLNET_OK)
        status =
            count_like((nullnet_null_request){&graph->list, .job = &job}, samples, count, error);
    nullnet_graph_free(graph);
    return status;
}
