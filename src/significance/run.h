/* A result's insides: what identifies the run, and the values as they were drawn. */
#ifndef NN_SIGNIFICANCE_RUN_H
#define NN_SIGNIFICANCE_RUN_H

#include <nullnet/test.h>

#include "base/arena.h"
#include "base/error.h"
#include "base/json.h"
#include "metric/panel.h"
#include "null/correlations.h"
#include "significance/draws.h"

typedef struct nn_run {
    nullnet_result result;
    json_t *header; /* all of a saved run but its rows and draws; the result borrows its strings */
    nn_draws *draws;
    nn_pair_list pairs;
    nn_arena arena;
} nn_run;

static inline const nn_run *nn_run_of(const nullnet_result *result) {
    return (const nn_run *)result;
}

static inline size_t nn_variants_of(const nullnet_null_facts *facts) {
    return NN_MAX(facts->variants, 1);
}

/* Of any coordinates and forbidden pairs; all zeros if there are none. */
typedef struct nn_surroundings {
    uint64_t hash;
    char note[256]; /* on the pairs */
} nn_surroundings;

/* What a new run is of. */
typedef struct nn_question_asked {
    const nullnet_graph *graph;
    const nullnet_test_options *options; /* with the nulls that they come to */
    const nullnet_measurement *observed;
    nn_weights_kind weights;
    const char *label_caveat; /* or NULL */
    const nn_surroundings *surroundings;
    const nn_panel *panel;
} nn_question_asked;

/* It reads them, and so checks them. */
nullnet_status nn_check_surroundings(const nullnet_graph *graph,
                                     const nullnet_null_options *options,
                                     nn_surroundings *surroundings, nullnet_error *error);

/* NULL if memory ran out. */
json_t *nn_header_of(const nn_question_asked *question);

/* A command of release 0.1.0 as reports quote it. NULL if memory ran out. */
json_t *nn_upgrade_command(const char *command, bool per_node);

/* Rewrites a document of an earlier format version as the present one. False if it is damaged. */
bool nn_upgrade_run(json_t *document);

/* Starts a run that has no draws. It takes over the header, which may be NULL for lack of memory,
 * and `observed`, which is NULL if the rows are to be read. */
nullnet_status nn_run_create(json_t *header, nullnet_measurement *observed, nn_run **out,
                             nullnet_error *error);

/* Each gives a run its rows: from their records, or as another run has them. */
nullnet_status nn_read_rows(nn_run *run, const json_t *rows, nullnet_error *error);
nullnet_status nn_copy_rows(nn_run *run, const nn_run *from, nullnet_error *error);

/* Lists the pairs of a run that has its rows. False if its header is damaged, or memory ran out. */
bool nn_list_pairs(nn_run *run);

/* For the header, each NULL if memory ran out: the nodes whose pairs are tallied; and for drawings,
 * the members and edges of each set that is not too large. */
json_t *nn_pairs_record(const nn_panel *panel);
json_t *nn_modules_record(const nn_panel *panel);
/* The same for a contrast: its groups, each network's values, and the pairs in the components of
 * `nbs`. */
json_t *nn_cohort_record(const nn_panel *panel);

static inline const json_t *nn_cohort_of(const nullnet_result *result) {
    const json_t *cohort = json_object_get(nn_run_of(result)->header, "cohort");
    return json_is_object(cohort) ? cohort : nullptr;
}

/* "" if the record is damaged. */
const char *nn_name_of_group(const json_t *cohort, bool second);

/* The row of the largest component of `nbs`; the rest follow to the end. Without them, the count.
 */
size_t nn_first_component(const nullnet_measurement *observed);

/* Pair number `index` of those components. False past the last, or if it is damaged. */
typedef struct nn_component_pair nn_component_pair;
bool nn_component_pair_at(const nullnet_result *result, size_t index, nn_component_pair *pair);

/* NULL if memory ran out. */
json_t *nn_value_record(const nullnet_value *value);

/* The one that a record names, which if it is not built in has only that name; or NULL. `previous`
 * may be NULL. */
const nullnet_metric *nn_read_metric(nn_run *run, const json_t *record,
                                     const nullnet_metric *previous);

/* As nullnet_merge. If `graph` is not NULL, the result says of it what the shards say of theirs. */
nullnet_status nn_merge(const nullnet_result *const *shards, const char *const *names, size_t count,
                        const nullnet_graph *graph, nullnet_result **result, nullnet_error *error);

/* Whether the two differ, apart from their numbers of samples, shards and versions; and if so, how,
 * in a few words. */
bool nn_runs_differ(const nn_run *first, const nn_run *second, nullnet_error *how);

static inline bool nn_runs_differ_in(const nn_run *first, const nn_run *second, const char *key) {
    return !json_equal(json_object_get(first->header, key), json_object_get(second->header, key));
}

/* What a run of these rows keeps of that many samples, in all its shards. */
typedef struct nn_keeping {
    bool values, extremes;
} nn_keeping;

/* Weighing samples, and relating a value to the null, need every value. */
bool nn_needs_values(const nullnet_measurement *observed, const nullnet_null_facts *facts);

nn_keeping nn_keeping_for(const nullnet_measurement *observed, const nullnet_test_options *options,
                          const nullnet_null_facts *facts);

/* Makes room for the run's share of a null's samples, or for at most `most`, once its facts are
 * set. False if memory ran out. */
bool nn_make_room(nn_run *run, size_t null, size_t most, nn_keeping keeping);

/* The same, and takes the facts and observed values from that run, and keeps no more than it. */
bool nn_make_room_like(nn_run *run, size_t null, size_t most, const nn_run *other);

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
