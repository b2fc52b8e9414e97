#include "null/free_part.h"

#include <string.h>

#include "graph/bit_matrix.h"
#include "graph/degrees.h"
#include "graph/graph.h"

constexpr uint32_t PEELED = UINT32_MAX;

/* `work` has 2n + 1 entries. */
static void peel_undirected(const nullnet_edge_list *whole, uint32_t *numbers, uint32_t *work) {
    uint32_t *order = work;
    nn_order_by_degree(whole->degrees, whole->nodes, order, work + whole->nodes);
    /* The survivors are order[top] to order[bottom - 1], each joined to all `top` nodes before. */
    uint32_t top = 0, bottom = whole->nodes;
    while (top < bottom) {
        if (whole->degrees[order[bottom - 1]] == top)
            numbers[order[--bottom]] = PEELED;
        else if (whole->degrees[order[top]] == bottom - 1)
            numbers[order[top++]] = PEELED;
        else
            break;
    }
}

/* Numbers the nodes that survive peeling, and marks the rest. */
static void number_survivors(nn_free_part *part, uint32_t *numbers, uint32_t *work) {
    const nullnet_edge_list *whole = part->whole;
    for (uint32_t node = 0; node < whole->nodes; node++)
        numbers[node] = whole->degrees[node] == 0 ? PEELED : 0;
    if (whole->kind == NULLNET_UNDIRECTED)
        peel_undirected(whole, numbers, work);
    part->graph.nodes = part->graph.first_mode = 0;
    for (uint32_t node = 0; node < whole->nodes; node++) {
        if (numbers[node] != PEELED) {
            numbers[node] = part->graph.nodes++;
            part->graph.first_mode += node < whole->first_mode;
        }
    }
}

static bool split_edges(nn_free_part *part, const uint32_t *numbers) {
    const nullnet_edge_list *whole = part->whole;
    part->original = nn_allocate(part->graph.nodes, sizeof *part->original);
    part->edges = nn_allocate(whole->count, sizeof *part->edges);
    part->fixed = malloc((whole->count + 1) * sizeof *part->fixed);
    if (!part->original || !part->edges || !part->fixed)
        return false;
    for (uint32_t node = 0; node < whole->nodes; node++)
        if (numbers[node] != PEELED)
            part->original[numbers[node]] = node;
    part->graph.edges = part->edges;
    part->graph.count = 0;
    for (size_t i = 0; i < whole->count; i++) {
        nullnet_edge edge = {numbers[whole->edges[i].from], numbers[whole->edges[i].to]};
        if (edge.from == PEELED || edge.to == PEELED)
            part->fixed[part->fixed_count++] = whole->edges[i];
        else
            part->edges[part->graph.count++] = edge;
    }
    return true;
}

static bool is_dense(const nullnet_edge_list *graph) {
    return 2 * graph->count > nn_possible_edges(graph);
}

static bool reduce(nn_free_part *part, const uint32_t *numbers) {
    if (!split_edges(part, numbers))
        return false;
    part->complemented = is_dense(&part->graph);
    if (part->complemented) {
        nn_scratch matrix = {};
        bool done = nn_complement(&part->graph, &matrix, part->edges);
        free(matrix.data);
        if (!done)
            return false;
        part->graph.count = nn_possible_edges(&part->graph) - part->graph.count;
    }
    part->degrees = nn_allocate(part->graph.nodes, sizeof *part->degrees);
    if (!part->degrees)
        return false;
    nn_count_degrees(&part->graph, part->degrees);
    part->graph.degrees = part->degrees;
    return true;
}

nullnet_status nn_free_part_create(nn_free_part *part, const nullnet_edge_list *whole,
                                   nullnet_error *error) {
    *part = (nn_free_part){.whole = whole, .graph = *whole};
    part->graph.weights = nullptr;
    uint32_t *numbers = nn_allocate(3 * (size_t)whole->nodes + 1, sizeof *numbers);
    if (!numbers)
        return nn_no_memory(error);
    number_survivors(part, numbers, numbers + whole->nodes);
    bool all_free = part->graph.nodes == whole->nodes && !is_dense(whole);
    bool done = all_free || reduce(part, numbers);
    free(numbers);
    return done ? NULLNET_OK : nn_no_memory(error);
}

void nn_free_part_free(nn_free_part *part) {
    free(part->original);
    free(part->fixed);
    free(part->edges);
    free(part->degrees);
}

nullnet_status nn_free_part_rejoin(const nn_free_part *part, nn_rejoin_space *space,
                                   nullnet_edge_list *graph, nullnet_error *error) {
    if (!part->original)
        return NULLNET_OK;
    nullnet_edge *edges = nn_scratch_reserve(&space->edges, part->whole->count, sizeof *edges);
    if (!edges || (part->complemented && !nn_complement(graph, &space->matrix, edges)))
        return nn_no_memory(error);
    const nullnet_edge *moved = part->complemented ? edges : graph->edges;
    size_t moved_count = part->whole->count - part->fixed_count;
    for (size_t i = 0; i < moved_count; i++)
        edges[i] = (nullnet_edge){part->original[moved[i].from], part->original[moved[i].to]};
    memcpy(edges + moved_count, part->fixed, part->fixed_count * sizeof *edges);
    *graph = *part->whole;
    graph->edges = edges;
    graph->weights = nullptr;
    return NULLNET_OK;
}
