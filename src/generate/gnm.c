/* Random pairs are drawn until enough are distinct. Above half density it is the absent pairs that
 * are drawn, so a draw is never more likely to be wasted than not. */
#include "generate/gnm.h"

#include "graph/bit_matrix.h"
#include "graph/graph.h"

constexpr int BLOCK = 2048;

static bool empty_set_for(nn_gnm_space *space, const nullnet_edge_list *graph, size_t count) {
    if (space->set_capacity > count) {
        nn_edge_set_clear(&space->set);
        return true;
    }
    nn_edge_set_free(&space->set);
    space->set_capacity = count + count / 32 + 1; /* G(n,p) varies the count a little */
    return nn_edge_set_create(&space->set, graph, space->set_capacity);
}

static void fill_set(nn_edge_set *set, nullnet_cpu cpu, nullnet_random *random,
                     const nullnet_edge_list *graph) {
    uint32_t tails[BLOCK], heads[BLOCK];
    nullnet_edge pairs[BLOCK];
    while (set->count < graph->count) {
        size_t wanted = NN_MIN(graph->count - set->count, BLOCK);
        NN_KERNEL_FOR(cpu, nn_random_fill)(random, nn_possible_tails(graph), tails, wanted);
        NN_KERNEL_FOR(cpu, nn_random_fill)(random, graph->nodes - graph->first_mode, heads, wanted);
        for (size_t i = 0; i < wanted; i++)
            pairs[i] = (nullnet_edge){tails[i], graph->first_mode + heads[i]};
        NN_KERNEL_FOR(cpu, nn_edge_set_add)(set, pairs, wanted);
    }
}

bool nn_gnm_draw(nn_gnm_space *space, nullnet_cpu cpu, nullnet_random *random,
                 nullnet_edge_list *graph) {
    nullnet_edge_list drawn = *graph;
    drawn.count = NN_MIN(graph->count, nn_possible_edges(graph) - graph->count);
    nullnet_edge *edges = nn_scratch_reserve(&space->edges, graph->count, sizeof *edges);
    if (!edges || !empty_set_for(space, graph, drawn.count))
        return false;
    fill_set(&space->set, cpu, random, &drawn);
    NN_KERNEL_FOR(cpu, nn_edge_set_export)(&space->set, edges);
    graph->edges = drawn.edges = edges;
    return drawn.count == graph->count || nn_complement(&drawn, &space->matrix, edges);
}

/* The pairs go into the set first, so that a draw of one counts as a repeat. */
bool nn_gnm_draw_avoiding(nn_gnm_space *space, nullnet_cpu cpu, nullnet_random *random,
                          const nullnet_edge_list *pairs, nullnet_edge_list *graph) {
    nullnet_edge_list all = *graph;
    all.count += pairs->count;
    nullnet_edge *edges = nn_scratch_reserve(&space->edges, all.count, sizeof *edges);
    if (!edges || !empty_set_for(space, graph, all.count))
        return false;
    NN_KERNEL_FOR(cpu, nn_edge_set_add)(&space->set, pairs->edges, pairs->count);
    fill_set(&space->set, cpu, random, &all);
    NN_KERNEL_FOR(cpu, nn_edge_set_export)(&space->set, edges);
    graph->edges = edges + pairs->count;
    return true;
}

void nn_gnm_space_free(nn_gnm_space *space) {
    nn_edge_set_free(&space->set);
    free(space->edges.data);
    free(space->matrix.data);
}
