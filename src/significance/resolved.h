/* The p-values that splitting has found, and how they take the place of the samples' own. */
#ifndef NN_SIGNIFICANCE_RESOLVED_H
#define NN_SIGNIFICANCE_RESOLVED_H

#include "significance/splitting.h"
#include "significance/tails.h"

typedef struct nn_resolved {
    size_t column;
    nullnet_tail tail;
    nn_small_p found;
} nn_resolved;

/* Starts as all zeros. */
typedef struct nn_resolutions {
    nn_resolved *items; /* in order of column and tail */
    size_t count, capacity;
    bool is_complete;
} nn_resolutions;

/* Whether a test of `tested` rests on that one side. */
static inline bool nn_is_tested(nullnet_tail tested, nullnet_tail side) {
    return tested == side || (tested == NULLNET_TAIL_BOTH && side != NULLNET_TAIL_ABS);
}

bool nn_is_unsettled(const nn_tails *tails, nullnet_tail side);

/* These two return false if memory ran out. The first adds at the end; the second skips any whose p
 * is NaN, and restores the order. */
bool nn_add_resolved(nn_resolutions *list, nn_resolved item);
bool nn_join_resolved(nn_resolutions *list, const nn_resolutions *more);

/* NULL if there is none. */
const nn_resolved *nn_find_resolved(const nn_resolutions *list, size_t column, nullnet_tail side);

/* Replaces the p of each side that the samples left unsettled, and says so in the row. */
void nn_use_resolved(const nn_resolutions *list, size_t column, const nn_tails *tails,
                     nn_p_value p_values[NN_TAIL_COUNT], nullnet_row *row);

#endif
