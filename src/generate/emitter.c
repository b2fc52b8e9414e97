#include "generate/emitter.h"

#include <math.h>

#include "base/memory.h"
#include "graph/graph.h"
#include "io/write/writer.h"

constexpr int MOST_HELD_WHEN_STREAMING = 1 << 20;

bool nn_emitter_expect(nn_emitter *emitter, double edges) {
    double room = edges + 6 * sqrt(edges) + 16;
    if (emitter->stream)
        room = fmin(room, MOST_HELD_WHEN_STREAMING);
    else
        emitter->status = nn_check_size(0, (size_t)fmin(edges, 1e18), emitter->error);
    if (emitter->status != NULLNET_OK || (size_t)room <= emitter->capacity)
        return emitter->status == NULLNET_OK;
    free(emitter->edges);
    emitter->edges = nn_allocate((size_t)room, sizeof *emitter->edges);
    emitter->capacity = emitter->edges ? (size_t)room : 0;
    if (!emitter->edges)
        emitter->status = nn_no_memory(emitter->error);
    return emitter->edges != nullptr;
}

bool nn_emitter_flush(nn_emitter *emitter) {
    nullnet_edge_list part = nn_emitted(emitter);
    emitter->status = nn_writer_stream(emitter->stream, &part, emitter->error);
    emitter->streamed += emitter->count;
    emitter->count = 0;
    return emitter->status == NULLNET_OK;
}

bool nn_emitter_make_room(nn_emitter *emitter) {
    if (emitter->status == NULLNET_OK)
        emitter->status = nn_job_poll(emitter->job, emitter->error);
    if (emitter->status != NULLNET_OK)
        return false;
    if (emitter->stream && emitter->count >= MOST_HELD_WHEN_STREAMING)
        return nn_emitter_flush(emitter);
    emitter->status = nn_check_size(0, emitter->count + 1, emitter->error);
    if (emitter->status == NULLNET_OK &&
        !NN_GROW(emitter->edges, emitter->capacity, emitter->count + 1))
        emitter->status = nn_no_memory(emitter->error);
    return emitter->status == NULLNET_OK;
}
