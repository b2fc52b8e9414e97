/* Some of a null's rows as a result of their own, for whatever shows a result. */
#ifndef NN_RENDER_EXCERPT_H
#define NN_RENDER_EXCERPT_H

#include <stdio.h>

#include <nullnet/test.h>

#include "base/arena.h"

typedef struct nn_excerpt {
    nullnet_result result; /* of one null; it is only to be read */
    nullnet_measurement observed;
    nullnet_null_result null;
    size_t total, high,
        low; /* of the rows that it was chosen from: all, and the significant ones */
} nn_excerpt;

/* These last as long as the arena, and are NULL if memory ran out. */
const nn_excerpt *nn_excerpt_of(const nullnet_result *result, size_t null, nullnet_rows rows,
                                nn_arena *arena);

/* Of a test of sets or of all pairs: at most `most` rows of each metric, the strongest first. */
const nn_excerpt *nn_strongest(const nullnet_result *result, size_t null, size_t most,
                               nn_arena *arena);

/* Whether its rows are sets or pairs, and too many to show in their own order. */
bool nn_is_ranked(const nullnet_result *result);

/* A sentence on how many were significant, without a line end. */
void nn_print_tally_of(FILE *out, const nn_excerpt *strongest);

#endif
