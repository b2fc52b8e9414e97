/* `generate gnm` and `generate gnp`. */
#include "generate/gnm.h"
#include "generate/models.h"
#include "graph/graph.h"

nullnet_status nn_generate_gnm(nn_generation *generation) {
    nn_emitter *emitter = &generation->emitter;
    nullnet_edge_list graph = emitter->shape;
    graph.count = (size_t)generation->model->edges;
    if (graph.count > nn_possible_edges(&graph))
        return NN_FAIL(generation->error, NULLNET_BAD_OPTION,
                       "--edges %zu is more than the %llu that these nodes can have", graph.count,
                       (unsigned long long)nn_possible_edges(&graph));
    nn_gnm_space space = {};
    bool drawn = nn_gnm_draw(&space, emitter->job->run.cpu, &generation->random, &graph);
    emitter->edges = space.edges.data;
    emitter->count = emitter->capacity = drawn ? graph.count : 0;
    space.edges.data = nullptr;
    nn_gnm_space_free(&space);
    return drawn ? NULLNET_OK : nn_no_memory(generation->error);
}

nullnet_status nn_generate_gnp(nn_generation *generation) {
    nn_emitter *emitter = &generation->emitter;
    const nullnet_edge_list *shape = &emitter->shape;
    double p = generation->model->p;
    if (nn_emitter_expect(emitter, p * (double)nn_possible_edges(shape)))
        nn_link_pairs(emitter, &generation->random, (nn_places){0, nn_possible_tails(shape)},
                      (nn_places){shape->first_mode, shape->nodes}, p, nullptr, nullptr, nullptr);
    return emitter->status;
}
