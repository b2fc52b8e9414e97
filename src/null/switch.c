/* The two switching kernels as chain moves. */
#include "null/switch.h"

#include <string.h>

/* The half of the matrix that is used then fits in a 256 KiB cache. */
constexpr int MOST_MATRIX_NODES = 2048;

static nn_schedule schedule_of(const nn_chain *chain, uint64_t attempts, nullnet_random *random) {
    return (nn_schedule){.edges = (uint32_t)chain->graph.count,
                         .in_rounds = chain->in_rounds,
                         .attempts = attempts,
                         .random = random};
}

typedef struct hashed_state {
    nn_edge_set set;
    nullnet_edge *exported;
} hashed_state;

static bool hashed_load(const nn_chain *chain, void *opaque, const nullnet_edge *edges) {
    hashed_state *state = opaque;
    if (state->exported)
        nn_edge_set_clear(&state->set);
    else if (nn_edge_set_create(&state->set, &chain->graph, chain->graph.count))
        state->exported = nn_allocate(chain->graph.count, sizeof *state->exported);
    if (!state->exported)
        return false;
    NN_KERNEL_FOR(chain->job->run.cpu, nn_edge_set_add)(&state->set, edges, chain->graph.count);
    return true;
}

static uint64_t hashed_advance(const nn_chain *chain, void *opaque, uint64_t attempts,
                               nullnet_random *random) {
    hashed_state *state = opaque;
    return NN_KERNEL_FOR(chain->job->run.cpu,
                         nn_switch_hashed)(&state->set, schedule_of(chain, attempts, random));
}

static const nullnet_edge *hashed_edges(const nn_chain *chain, void *opaque) {
    hashed_state *state = opaque;
    NN_KERNEL_FOR(chain->job->run.cpu, nn_edge_set_export)(&state->set, state->exported);
    return state->exported;
}

static void hashed_release(void *opaque) {
    hashed_state *state = opaque;
    nn_edge_set_free(&state->set);
    free(state->exported);
}

const nn_moves nn_switch_hashed_moves = {.state_size = sizeof(hashed_state),
                                         .load = hashed_load,
                                         .advance = hashed_advance,
                                         .edges = hashed_edges,
                                         .release = hashed_release};

typedef struct matrix_state {
    nn_scratch words, edges;
    nn_bit_matrix matrix;
} matrix_state;

static bool matrix_load(const nn_chain *chain, void *opaque, const nullnet_edge *edges) {
    matrix_state *state = opaque;
    size_t count = chain->graph.count;
    state->matrix = nn_bit_matrix_in(&state->words, chain->graph.nodes);
    if (!state->matrix.words || !nn_scratch_reserve(&state->edges, count, sizeof *edges))
        return false;
    memcpy(state->edges.data, edges, count * sizeof *edges);
    for (uint32_t node = 0; node < chain->graph.nodes; node++)
        nn_bit_set(state->matrix, node, node);
    nullnet_edge_list graph = chain->graph;
    graph.edges = edges;
    nn_bit_set_edges(state->matrix, &graph);
    return true;
}

static uint64_t matrix_advance(const nn_chain *chain, void *opaque, uint64_t attempts,
                               nullnet_random *random) {
    matrix_state *state = opaque;
    return NN_KERNEL_FOR(chain->job->run.cpu, nn_switch_matrix)(
        state->matrix, state->edges.data, chain->graph.kind == NULLNET_UNDIRECTED,
        schedule_of(chain, attempts, random));
}

static const nullnet_edge *matrix_edges(const nn_chain *, void *opaque) {
    return ((matrix_state *)opaque)->edges.data;
}

static void matrix_release(void *opaque) {
    matrix_state *state = opaque;
    free(state->words.data);
    free(state->edges.data);
}

const nn_moves nn_switch_matrix_moves = {.state_size = sizeof(matrix_state),
                                         .load = matrix_load,
                                         .advance = matrix_advance,
                                         .edges = matrix_edges,
                                         .release = matrix_release};

const nn_moves *nn_switch_moves(const nullnet_edge_list *graph) {
    return graph->nodes <= MOST_MATRIX_NODES ? &nn_switch_matrix_moves : &nn_switch_hashed_moves;
}
