#include "derive/steps.h"

#include <math.h>
#include <string.h>

#include "graph/components.h"

/* Keeps the edges of at least that weight, between nodes that have a new number if any are given.
 */
static bool keep_edges(nullnet_edge_list *graph, double least, const uint32_t *new_numbers,
                       nn_step_space *space) {
    nullnet_edge *edges = nn_scratch_reserve(&space->edges, graph->count, sizeof *edges);
    double *weights = graph->weights
                          ? nn_scratch_reserve(&space->weights, graph->count, sizeof *weights)
                          : nullptr;
    if (!edges || (graph->weights && !weights))
        return false;
    size_t kept = 0;
    for (size_t i = 0; i < graph->count; i++) {
        nullnet_edge edge = graph->edges[i];
        edges[kept] =
            new_numbers ? (nullnet_edge){new_numbers[edge.from], new_numbers[edge.to]} : edge;
        if (weights)
            weights[kept] = graph->weights[i];
        kept += edges[kept].from != UINT32_MAX && (!weights || weights[kept] >= least);
    }
    graph->count = kept;
    graph->edges = edges;
    graph->weights = weights;
    graph->degrees = nullptr;
    return true;
}

static bool keep_from_threshold(double threshold, nullnet_sample *sample, nn_step_space *space) {
    return keep_edges(&sample->graph, threshold, nullptr, space);
}

/* One of the 8 bytes of a key that orders as the weights do, from the top. */
static unsigned digit_of(double weight, unsigned place) {
    uint64_t bits = nn_bits_of(weight);
    return (bits >> 63 ? ~bits : bits | 1ULL << 63) >> (56 - 8 * place) & 0xFF;
}

/* The weight of that rank, from 1 for the heaviest, by radix selection. It overwrites them. */
static double select_weight(double *weights, size_t count, size_t rank) {
    for (unsigned place = 0; place < 8; place++) {
        size_t tallies[256] = {}, kept = 0;
        for (size_t i = 0; i < count; i++)
            tallies[digit_of(weights[i], place)]++;
        unsigned digit = 255;
        while (tallies[digit] < rank)
            rank -= tallies[digit--];
        for (size_t i = 0; i < count; i++)
            if (digit_of(weights[i], place) == digit)
                weights[kept++] = weights[i];
        count = kept;
    }
    return weights[0];
}

size_t nn_edges_at_density(const nullnet_edge_list *graph, double density) {
    return (size_t)llround(density * (double)nn_possible_edges(graph));
}

static bool keep_heaviest(double density, nullnet_sample *sample, nn_step_space *space) {
    nullnet_edge_list *graph = &sample->graph;
    size_t wanted = nn_edges_at_density(graph, density);
    if (wanted >= graph->count || !graph->weights)
        return true;
    double *weights = nn_scratch_reserve(&space->work, graph->count, sizeof *weights);
    if (!weights)
        return false;
    memcpy(weights, graph->weights, graph->count * sizeof *weights);
    return keep_edges(graph, select_weight(weights, graph->count, wanted), nullptr, space);
}

static bool keep_giant(double, nullnet_sample *sample, nn_step_space *space) {
    nullnet_edge_list *graph = &sample->graph;
    uint32_t *numbers = nn_scratch_reserve(&space->work, graph->nodes, sizeof *numbers);
    uint32_t *kept = nn_scratch_reserve(&space->nodes, graph->nodes, sizeof *kept);
    if (!numbers || !kept)
        return false;
    uint32_t giant = nn_find_components(graph, numbers, kept), count = 0, first_mode = 0;
    for (uint32_t node = 0; node < graph->nodes; node++) {
        bool inside = numbers[node] == giant;
        numbers[node] = inside ? count : UINT32_MAX;
        kept[count] = sample->nodes_from ? sample->nodes_from[node] : node;
        count += inside;
        first_mode += inside && node < graph->first_mode;
    }
    graph->nodes = count;
    graph->first_mode = first_mode;
    sample->nodes_from = kept;
    return keep_edges(graph, -INFINITY, numbers, space);
}

static bool project(double onto_columns, nullnet_sample *sample, nn_step_space *space) {
    nullnet_edge_list *graph = &sample->graph;
    uint32_t first = onto_columns != 0 ? graph->first_mode : 0;
    uint32_t *kept = nn_scratch_reserve(&space->nodes, graph->nodes, sizeof *kept);
    if (!kept ||
        !NN_KERNEL_FOR(nn_best_cpu(), nn_project)(graph, onto_columns != 0, &space->projection))
        return false;
    for (uint32_t node = 0; node < graph->nodes; node++)
        kept[node] = first + node;
    sample->nodes_from = kept;
    return true;
}

bool nn_take_step(nn_derivation step, nullnet_sample *sample, nn_step_space *space) {
    static bool (*const STEPS[NN_STEP_KINDS])(double, nullnet_sample *, nn_step_space *) = {
        [NN_STEP_THRESHOLD] = keep_from_threshold,
        [NN_STEP_DENSITY] = keep_heaviest,
        [NN_STEP_GIANT] = keep_giant,
        [NN_STEP_PROJECT] = project};
    return STEPS[step.kind](step.amount, sample, space);
}
