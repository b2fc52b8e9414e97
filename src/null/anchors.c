#include "null/anchors.h"

#include <math.h>
#include <string.h>

#include "base/random.h"

/* The spread of one edge's share of an anchor, in typical weights. It leaves errors under 1%. */
constexpr double SPREAD = 0.03;
constexpr double LOG_SPREAD = 0.05; /* in standard deviations of the logarithms */
constexpr double FARTHEST_RISE = 8; /* in energy, of an exchange that is worth proposing */

typedef struct weighted_edge {
    double weight;
    nullnet_edge ends;
} weighted_edge;

static int compare_weights(const void *first, const void *second) {
    const weighted_edge *a = first, *b = second;
    if (a->weight != b->weight)
        return a->weight < b->weight ? -1 : 1;
    return a->ends.from != b->ends.from ? (a->ends.from < b->ends.from ? -1 : 1)
                                        : (a->ends.to > b->ends.to) - (a->ends.to < b->ends.to);
}

static bool sort_by_weight(nn_anchors *anchors, const nullnet_edge_list *data) {
    weighted_edge *sorted = nn_allocate(data->count, sizeof *sorted);
    nullnet_edge *edges = NN_TAKE(&anchors->arena, data->count, nullnet_edge);
    double *weights = NN_TAKE(&anchors->arena, data->count, double), largest = 0;
    anchors->scaled = NN_TAKE(&anchors->arena, data->count, double);
    size_t count = sorted && !anchors->arena.failed ? data->count : 0;
    for (size_t i = 0; i < count; i++) {
        sorted[i] = (weighted_edge){data->weights[i], data->edges[i]};
        largest = fmax(largest, fabs(data->weights[i]));
    }
    if (count > 0)
        qsort(sorted, count, sizeof *sorted, compare_weights);
    for (size_t i = 0; i < count; i++) {
        edges[i] = sorted[i].ends;
        weights[i] = sorted[i].weight;
        anchors->scaled[i] = largest > 0 ? weights[i] / largest : 0;
        anchors->negative += weights[i] < 0;
    }
    anchors->graph = *data;
    anchors->graph.edges = edges;
    anchors->graph.weights = weights;
    free(sorted);
    return count == data->count;
}

/* The median magnitude of the sorted weights of one sign; but where they differ by far less than
 * that, an anchor so loose would hold nothing. */
static double typical_weight(const double *weights, size_t count) {
    for (; count > 1 && weights[0] == 0; count--)
        weights++;
    double median = count ? weights[count / 2] : 0, squares = 0;
    for (size_t i = 0; i < count; i++)
        squares += (weights[i] - median) * (weights[i] - median);
    double typical = squares > 0 ? fmin(fabs(median), 2 * sqrt(squares / (double)count)) : median;
    return fmax(fabs(typical), 1e-12);
}

void nn_find_strengths(const nn_anchors *anchors, const nullnet_edge *edges, double *strengths) {
    memset(strengths, 0, anchors->count * sizeof *strengths);
    for (size_t i = 0; i < anchors->graph.count; i++) {
        nullnet_edge at = nn_strengths_at(anchors, i, edges[i]);
        strengths[at.from] += anchors->scaled[i];
        strengths[at.to] += anchors->scaled[i];
    }
}

/* From the middle value to the nearest other. With the wiring kept, counts could not move under
 * anchors that are tighter than their own steps. */
static double grain_of(const double *values, size_t count) {
    double grain = INFINITY;
    for (size_t i = 0; i < count; i++)
        grain = values[i] == values[count / 2] ? grain
                                               : fmin(grain, fabs(values[i] - values[count / 2]));
    return isfinite(grain) ? grain : 0;
}

/* For anchors that have their graph and values. `spreads` are those of one edge, by sign. */
static bool draw_anchors(nn_anchors *anchors, const double spreads[2], nn_arena *arena,
                         nullnet_random *random) {
    const nullnet_edge_list *graph = &anchors->graph;
    size_t per_sign = (size_t)graph->nodes * (graph->kind == NULLNET_DIRECTED ? 2 : 1);
    anchors->count = per_sign * (anchors->negative ? 2 : 1);
    anchors->strengths = NN_TAKE(arena, anchors->count, double);
    anchors->anchors = NN_TAKE(arena, anchors->count, double);
    anchors->precisions = NN_TAKE(arena, anchors->count, double);
    uint32_t *degrees = NN_TAKE(arena, anchors->count, uint32_t);
    if (arena->failed)
        return false;
    nn_find_strengths(anchors, graph->edges, anchors->strengths);
    for (size_t i = 0; i < graph->count; i++) {
        nullnet_edge at = nn_strengths_at(anchors, i, graph->edges[i]);
        degrees[at.from]++;
        degrees[at.to]++;
    }
    double grain = anchors->keeps_wiring ? grain_of(anchors->scaled, graph->count) : 0;
    for (size_t i = 0; i < anchors->count; i++) {
        double spread = fmax(spreads[i >= per_sign] * sqrt(NN_MAX(degrees[i], 1)), grain);
        anchors->anchors[i] = anchors->strengths[i] + spread * nn_random_normal(random);
        anchors->precisions[i] = 0.5 / (spread * spread);
    }
    return true;
}

typedef struct moments {
    double mean, sd, skewness;
} moments;

static moments moments_of(const double *values, size_t count) {
    double mean = 0, squares = 0, cubes = 0;
    for (size_t i = 0; i < count; i++)
        mean += values[i] / (double)count;
    for (size_t i = 0; i < count; i++) {
        squares += (values[i] - mean) * (values[i] - mean) / (double)count;
        cubes += (values[i] - mean) * (values[i] - mean) * (values[i] - mean) / (double)count;
    }
    return (moments){.mean = mean, .sd = sqrt(squares), .skewness = cubes / pow(squares, 1.5)};
}

/* Logarithms are called for where they are the less skewed. The median is then far below the
 * weights that make up a strength, and anchors on its scale would hold those still. */
static bool anchor_logarithms(nn_anchors *anchors, double *spread, nullnet_random *random) {
    size_t count = anchors->graph.count;
    nn_anchors *own = NN_TAKE(&anchors->arena, 1, nn_anchors);
    double *logs = NN_TAKE(&anchors->arena, count, double);
    if (anchors->arena.failed)
        return false;
    for (size_t i = 0; i < count; i++)
        logs[i] = log(anchors->scaled[i]);
    moments plain = moments_of(anchors->scaled, count), logged = moments_of(logs, count);
    if (!(fabs(logged.skewness) < plain.skewness && logged.sd > 1e-6))
        return true;
    *own = (nn_anchors){.graph = anchors->graph, .scaled = logs, .keeps_wiring = true};
    anchors->logarithms = own;
    *spread = SPREAD * fmin(plain.mean, 2 * plain.sd);
    return draw_anchors(own, (double[]){LOG_SPREAD * logged.sd, 0}, &anchors->arena, random);
}

/* The rise in energy, for a unit of difference, from exchanging two weights at random places. */
static double stiffness_of(const nn_anchors *anchors) {
    double sum = 0;
    for (size_t i = 0; anchors && i < anchors->graph.count; i++) {
        nullnet_edge at = nn_strengths_at(anchors, i, anchors->graph.edges[i]);
        sum += 2 * (anchors->precisions[at.from] + anchors->precisions[at.to]) /
               (double)anchors->graph.count;
    }
    return sum;
}

static bool find_reaches(nn_anchors *anchors) {
    size_t count = anchors->graph.count, end = 0;
    anchors->reaches = NN_TAKE(&anchors->arena, count, uint32_t);
    const double *plain = anchors->scaled,
                 *logs = anchors->logarithms ? anchors->logarithms->scaled : plain;
    double stiffness = stiffness_of(anchors), log_stiffness = stiffness_of(anchors->logarithms);
    for (size_t i = 0; anchors->reaches && i < count; i++) {
        while (end < (i < anchors->negative ? anchors->negative : count) &&
               stiffness * pow(plain[end] - plain[i], 2) +
                       log_stiffness * pow(logs[end] - logs[i], 2) <=
                   FARTHEST_RISE)
            end++;
        anchors->reaches[i] = (uint32_t)(end - i - 1);
    }
    return anchors->reaches != nullptr;
}

bool nn_anchors_create(nn_anchors *anchors, const nullnet_edge_list *data, bool keeps_wiring,
                       nullnet_random *random) {
    *anchors = (nn_anchors){.keeps_wiring = keeps_wiring};
    if (!sort_by_weight(anchors, data))
        return false;
    size_t negative = anchors->negative;
    double spreads[] = {SPREAD * typical_weight(anchors->scaled + negative, data->count - negative),
                        SPREAD * typical_weight(anchors->scaled, negative)};
    return (!keeps_wiring || anchors->scaled[0] <= 0 ||
            anchor_logarithms(anchors, spreads, random)) &&
           draw_anchors(anchors, spreads, &anchors->arena, random) &&
           (!keeps_wiring || find_reaches(anchors));
}
