/* The rows of pairs, made from their tallies when they are asked for. */
#ifndef NN_SIGNIFICANCE_PAIR_ROWS_H
#define NN_SIGNIFICANCE_PAIR_ROWS_H

#include "significance/run.h"

/* As many as are worth making at once. */
constexpr size_t NN_PAIRS_A_PAGE = 4096;

/* Completes what the corrections need, once the null's outcome is set. */
void nn_conclude_pairs(nn_run *run, size_t null);

/* As nullnet_result_pairs, in an arena that says if memory ran out. Unless they are `named`, the
 * rows lack their whole names. */
nullnet_rows nn_pair_rows(const nullnet_result *result, size_t null, size_t first, size_t count,
                          bool named, nn_arena *arena);

#endif
