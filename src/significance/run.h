/* A result's insides: what identifies the run, and the values as they were drawn. */
#ifndef NN_SIGNIFICANCE_RUN_H
#define NN_SIGNIFICANCE_RUN_H

#include <nullnet/test.h>

#include "base/arena.h"
#include "base/error.h"
#include "base/json.h"

/* One null's samples, from number `first` on. */
typedef struct nn_draws {
    bool prepared; /* the null's facts are known */
    size_t first, count, room;
    double *values;                        /* value v of the ith is at v * room + i */
    double *log_weights, *strength_errors; /* one a sample, or NULL */
    uint64_t attempts, accepted;
    bool stopped_early;
} nn_draws;

typedef struct nn_run {
    nullnet_result result;
    json_t *header; /* all of a saved run but its draws; the result borrows its strings */
    nn_draws *draws;
    nn_arena arena;
} nn_run;

static inline const nn_run *nn_run_of(const nullnet_result *result) {
    return (const nn_run *)result;
}

/* NULL if memory ran out. `nulls` are those that the options come to. */
json_t *nn_header_of(const nullnet_graph *graph, const nullnet_test_options *options,
                     const nullnet_null *const *nulls, size_t null_count,
                     const nullnet_measurement *observed);

/* Starts a run that has no draws. It takes over the header, which may be NULL for lack of memory,
 * and `observed`, or with NULL for that, reads it from the header. */
nullnet_status nn_run_create(json_t *header, nullnet_measurement *observed, nn_run **out,
                             nullnet_error *error);

/* How the two differ, in a few words, apart from their numbers of samples and shards; or NULL. */
const char *nn_run_difference(const nn_run *first, const nn_run *second);

/* Makes room for the run's share of a null's samples, or for at most `most`, once its facts are
 * set. False if memory ran out. */
bool nn_make_room(nn_run *run, size_t null, size_t most);

/* Appends those samples of the same null, which begin where the draws end. */
void nn_append_draws(nn_run *run, size_t null, const nn_run *from);

/* Sets the rows from the draws. */
nullnet_status nn_conclude(nn_run *run, nullnet_error *error);

/* Gives the result to the caller if `status` is NULLNET_OK, and otherwise frees it. */
nullnet_status nn_hand_over(nn_run *run, nullnet_status status, nullnet_result **result);

/* Stores the run, with `current` in place of the draws of null number `null`. */
nullnet_status nn_save_run(const nn_run *run, size_t null, const nn_draws *current,
                           const char *path, nullnet_error *error);

#endif
