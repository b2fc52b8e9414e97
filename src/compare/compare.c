/* The distance between two profiles of homomorphism densities. A density's root by its number of
 * edges is on the scale of an edge probability, so that large patterns count as much as small. */
#include <nullnet/metric.h>

#include "base/error.h"
#include "compare/alignment.h"
#include "metric/arithmetic.h"
#include "pattern/count.h"

static bool is_directed(const nullnet_subject *subject) {
    return subject->graph && nullnet_graph_edges(subject->graph)->kind == NULLNET_DIRECTED;
}

static nullnet_status profile_graph(const nullnet_graph *graph, unsigned size, int side,
                                    nullnet_job *job, nullnet_comparison *comparison,
                                    nullnet_error *error) {
    const nullnet_metric *metric = nullnet_metric_find("hom-density", nullptr);
    nullnet_measurement *measured;
    nullnet_status status =
        nullnet_measure(graph, &(nullnet_metric_options){.list = &metric, .count = 1, .size = size},
                        &job->run, &measured, error);
    for (size_t i = 0; status == NULLNET_OK && i < comparison->count; i++)
        comparison->profile[i].densities[side] = measured->values[i].value;
    nullnet_measurement_free(measured);
    return status;
}

static nullnet_status profile_graphon(const nullnet_graphon *graphon, const nn_catalogue *patterns,
                                      int side, nullnet_job *job, nullnet_comparison *comparison,
                                      nullnet_error *error) {
    nullnet_status status = NULLNET_OK;
    for (size_t i = 0; status == NULLNET_OK && i < patterns->count; i++) {
        nn_formula formula;
        nn_estimate density = {0, 0};
        status = nn_formula_create(&formula, &patterns->items[i].pattern,
                                   (nn_question){.dense = true}, error);
        if (status == NULLNET_OK)
            status = nn_graphon_density(graphon, &formula, 0, job, &density, error);
        comparison->profile[i].densities[side] = density.mean;
        nn_formula_free(&formula);
    }
    return status;
}

/* The first pattern is the edge. */
static void measure_distances(nullnet_comparison *comparison, const nn_catalogue *patterns) {
    const double *edge = comparison->profile[0].densities;
    double squares = 0, scaled_squares = 0;
    for (size_t i = 0; i < patterns->count; i++) {
        nullnet_profile_entry *entry = &comparison->profile[i];
        double power = 1.0 / nn_pattern_edges(&patterns->items[i].pattern);
        double a = pow(entry->densities[0], power), b = pow(entry->densities[1], power);
        nn_pattern_name(&patterns->items[i].pattern, entry->pattern);
        squares += (a - b) * (a - b);
        scaled_squares += pow(nn_ratio(a, edge[0]) - nn_ratio(b, edge[1]), 2);
    }
    comparison->distance = sqrt(squares / (double)patterns->count);
    comparison->scaled_distance = sqrt(scaled_squares / (double)patterns->count);
}

nullnet_status nullnet_compare(const nullnet_subject *first, const nullnet_subject *second,
                               unsigned size, const nullnet_run_options *run,
                               nullnet_comparison **out, nullnet_error *error) {
    *out = nullptr;
    if (is_directed(first) != is_directed(second))
        return NN_FAIL(error, NULLNET_BAD_INPUT,
                       "only one of the two is directed; add --undirected");
    nullnet_job job;
    nn_catalogue patterns = {};
    nullnet_comparison *comparison = nullptr;
    nullnet_status status = nn_job_start(&job, run, error);
    if (status == NULLNET_OK)
        status = nn_catalogue_create(&patterns, size, is_directed(first), error);
    if (status == NULLNET_OK &&
        !(comparison = malloc(sizeof *comparison + patterns.count * sizeof *comparison->profile)))
        status = nn_no_memory(error);
    if (status == NULLNET_OK)
        *comparison = (nullnet_comparison){.distance = NAN,
                                           .scaled_distance = NAN,
                                           .squared_distance = NAN,
                                           .scaled_squared_distance = NAN,
                                           .count = patterns.count,
                                           .profile = (nullnet_profile_entry *)(comparison + 1)};
    for (int side = 0; status == NULLNET_OK && side < 2; side++) {
        const nullnet_subject *subject = side ? second : first;
        status = subject->graph
                     ? profile_graph(subject->graph, size, side, &job, comparison, error)
                     : profile_graphon(subject->graphon, &patterns, side, &job, comparison, error);
    }
    if (status == NULLNET_OK && first->graphon && second->graphon)
        status = nn_align_graphons(first->graphon, second->graphon, &job, comparison, error);
    if (status == NULLNET_OK) {
        measure_distances(comparison, &patterns);
        *out = comparison;
    } else {
        free(comparison);
    }
    free(patterns.items);
    return status;
}
