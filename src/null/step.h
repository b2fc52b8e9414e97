/* A draw that is one move from a given state, as splitting needs. The move is reversible under the
 * null's law, whatever its size. */
#ifndef NN_NULL_STEP_H
#define NN_NULL_STEP_H

#include <math.h>

#include "base/memory.h"
#include "graph/sets.h"

/* What a null needs to go on from a sample. Starts as all zeros. */
typedef struct nn_state {
    nn_scratch bytes;
    size_t length;
} nn_state;

/* False if memory ran out. */
static inline bool nn_state_set(nn_state *state, const void *bytes, size_t length) {
    void *room = nn_scratch_reserve(&state->bytes, NN_MAX(length, 1), 1);
    if (room && length > 0)
        memcpy(room, bytes, length);
    state->length = length;
    return room;
}

typedef struct nullnet_step {
    /* NULL for the data; or with `from_afar`, for a state that the data has no say in. */
    const nn_state *from;
    bool from_afar;
    bool goes_on; /* `from` is where this worker's last step led */
    double size;  /* from 0, which stays, to 1, which goes as far as the hub is from a sample */
    nn_state *to;
    nn_set_choice sets; /* the only ones that matter */
} nn_null_step;

/* The step's share of that many moves, and at least one if it moves at all. */
static inline uint64_t nn_moves_in(const nn_null_step *step, double whole) {
    return (uint64_t)ceil(step->size * whole);
}

#endif
