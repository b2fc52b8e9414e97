/* Where a generator puts its edges: in memory, or on their way to a file. */
#ifndef NN_GENERATE_EMITTER_H
#define NN_GENERATE_EMITTER_H

#include <assert.h>

#include <nullnet/generate.h>

#include "base/job.h"

/* After a failure, edges are discarded; generators stop at their next look at the status. */
typedef struct nn_emitter {
    nullnet_job *job;
    nullnet_error *error;
    nullnet_status status;
    nullnet_edge_list shape;
    nullnet_writer *stream; /* NULL to keep every edge */
    size_t streamed;
    nullnet_edge *edges;
    size_t count, capacity;
} nn_emitter;

/* Makes room for about this many edges, or refuses them as too many to keep. */
bool nn_emitter_expect(nn_emitter *emitter, double edges);
bool nn_emitter_make_room(nn_emitter *emitter);
/* Writes out what is held. */
bool nn_emitter_flush(nn_emitter *emitter);

static inline bool nn_emit(nn_emitter *emitter, uint32_t from, uint32_t to) {
    assert(from < emitter->shape.nodes && to < emitter->shape.nodes);
    if (emitter->count == emitter->capacity && !nn_emitter_make_room(emitter))
        return false;
    emitter->edges[emitter->count++] = (nullnet_edge){from, to};
    return true;
}

static inline nullnet_edge_list nn_emitted(const nn_emitter *emitter) {
    nullnet_edge_list graph = emitter->shape;
    graph.edges = emitter->edges;
    graph.count = emitter->count;
    return graph;
}

#endif
