/* A result's insides: what identifies the run, and the values as they were drawn. */
#ifndef NN_SIGNIFICANCE_RUN_H
#define NN_SIGNIFICANCE_RUN_H

#include <nullnet/test.h>

#include "base/arena.h"
#include "base/error.h"
#include "base/json.h"
#include "null/correlations.h"

/* One null's samples, from number `first` on. Each variant has a column for each value. */
typedef struct nn_draws {
    bool prepared; /* the null's facts and `observed` are known */
    bool with_weights;
    size_t first, count, room;
    double *observed; /* a caller's own metric may depend on whether the null has weights */
    size_t columns;
    double *values;                        /* column c of the ith is at c * room + i */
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

static inline size_t nn_variants_of(const nullnet_null_facts *facts) {
    return NN_MAX(facts->variants, 1);
}

/* What a new run is of. */
typedef struct nn_question_asked {
    const nullnet_graph *graph;
    const nullnet_test_options *options; /* with the nulls that they come to */
    const nullnet_measurement *observed;
    nn_weights_kind weights;
    const char *label_caveat; /* or NULL */
} nn_question_asked;

/* NULL if memory ran out. */
json_t *nn_header_of(const nn_question_asked *question);

/* Rewrites a document of an earlier format version as the present one. False if it is damaged. */
bool nn_upgrade_run(json_t *document);

/* Starts a run that has no draws. It takes over the header, which may be NULL for lack of memory,
 * and `observed`, or with NULL for that, reads it from the header. */
nullnet_status nn_run_create(json_t *header, nullnet_measurement *observed, nn_run **out,
                             nullnet_error *error);

/* Whether the two differ, apart from their numbers of samples, shards and versions; and if so, how,
 * in a few words. */
bool nn_runs_differ(const nn_run *first, const nn_run *second, nullnet_error *how);

static inline bool nn_runs_differ_in(const nn_run *first, const nn_run *second, const char *key) {
    return !json_equal(json_object_get(first->header, key), json_object_get(second->header, key));
}

/* Makes room for the run's share of a null's samples, or for at most `most`, once its facts are
 * set. False if memory ran out. */
bool nn_make_room(nn_run *run, size_t null, size_t most);

/* The same, and takes the facts and observed values from that run. */
bool nn_make_room_like(nn_run *run, size_t null, size_t most, const nn_run *other);

/* Appends those samples of the same null, which begin where the draws end. */
void nn_append_draws(nn_run *run, size_t null, const nn_run *from);

/* Sets the rows from the draws. */
nullnet_status nn_conclude(nn_run *run, nullnet_error *error);

/* Gives the result to the caller if `status` is NULLNET_OK, and otherwise frees it. */
nullnet_status nn_hand_over(nn_run *run, nullnet_status status, nullnet_result **result);

/* Where a run is stored. */
typedef struct nn_store {
    const char *path; /* or NULL */
    size_t held; /* samples in the file that it replaces; an unfinished run must have as many */
} nn_store;

/* Refuses a path whose file the finished run would not make up for. */
nullnet_status nn_store_open(nn_store *store, const nn_run *run, const char *path, bool force,
                             nullnet_error *error);

/* Stores the run, with `current` in place of the draws of null number `null`. */
nullnet_status nn_store_run(const nn_store *store, const nn_run *run, size_t null,
                            const nn_draws *current, bool is_finished, nullnet_error *error);

#endif
