/* A graph that patterns are mapped into, and the images that a step's rules allow. */
#ifndef NN_PATTERN_HOST_H
#define NN_PATTERN_HOST_H

#include "graph/bit_matrix.h"
#include "graph/ranked.h"
#include "pattern/plan.h"

typedef struct nn_host {
    const nn_ranked *sides[2]; /* successors and predecessors; the same without directions */
    /* Ranks from this one on have their neighbours as rows of bits too. */
    uint32_t first_hub;
    nn_bit_matrix hub_rows[2];
    const uint32_t *everyone;
} nn_host;

typedef struct nn_host_space {
    nn_scratch hub_rows[2], everyone;
} nn_host_space;

/* False if memory ran out. */
bool nn_host_create(nn_host *host, const nn_ranked *out, const nn_ranked *in, nn_host_space *space);

/* A map under construction. */
typedef struct nn_map {
    const nn_host *host;
    const nn_plan *plan;
    uint64_t work; /* in entries of lists */
    uint32_t images[NN_PATTERN_NODES];
    uint32_t *lists; /* n + 1 entries a step */
    /* For each step and side, a row of bits and the node whose neighbours it holds. */
    nn_bit_matrix rows;
    uint32_t marked[2 * NN_PATTERN_NODES];
} nn_map;

typedef struct nn_map_space {
    nn_scratch lists, rows;
} nn_map_space;

bool nn_map_create(nn_map *map, const nn_host *host, const nn_plan *plan, nn_map_space *space);

typedef struct nn_images {
    const uint32_t *ranks; /* valid until the same step is asked again */
    uint32_t count;
} nn_images;

/* The step's context has its images. */
nn_images nn_allowed_images(nn_map *map, unsigned index);

#endif
