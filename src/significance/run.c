/* A run's draws, and the rows that follow from them. */
#include "significance/run.h"

#include <math.h>
#include <string.h>

#include "null/degree.h"
#include "significance/summary.h"

/* Over every shard. */
static size_t samples_in_all(const nn_run *run, size_t null) {
    size_t enumerated = run->result.nulls[null].facts.enumerated;
    return enumerated ? enumerated : run->result.options.samples;
}

bool nn_make_room(nn_run *run, size_t null, size_t most) {
    const nullnet_test_options *options = &run->result.options;
    nullnet_null_result *own = &run->result.nulls[null];
    size_t total = samples_in_all(run, null), shards = NN_MAX(options->shard_count, 1),
           shard = NN_MAX(options->shard, 1);
    size_t first = total * (shard - 1) / shards;
    own->samples_planned = total * shard / shards - first;
    size_t room = NN_MIN(own->samples_planned, most), width = run->result.observed->count;
    /* The block is left untouched until it is needed, as a run may stop early. */
    double *block = malloc((room * (width + 2) + 1) * sizeof *block);
    run->draws[null] =
        (nn_draws){false,
                   first,
                   0,
                   room,
                   block,
                   block && own->facts.importance_weighted ? block + width * room : NULL,
                   block && own->facts.approximate_strengths ? block + (width + 1) * room : NULL};
    return block != NULL;
}

void nn_append_draws(nn_run *run, size_t null, const nn_run *from) {
    nn_draws *draws = &run->draws[null];
    const nn_draws *more = &from->draws[null];
    size_t bytes = more->count * sizeof(double);
    for (size_t v = 0; v < run->result.observed->count; v++)
        memcpy(draws->values + v * draws->room + draws->count, more->values + v * more->room,
               bytes);
    if (draws->log_weights && more->log_weights)
        memcpy(draws->log_weights + draws->count, more->log_weights, bytes);
    if (draws->strength_errors && more->strength_errors)
        memcpy(draws->strength_errors + draws->count, more->strength_errors, bytes);
    draws->count += more->count;
    draws->attempts += more->attempts;
    draws->accepted += more->accepted;
    draws->stopped_early = more->stopped_early;
}

static void take_outcome(nullnet_null_result *null, const nn_draws *draws) {
    double log_mean, strength_errors = 0;
    for (size_t i = 0; draws->strength_errors && i < draws->count; i++)
        strength_errors += draws->strength_errors[i];
    null->samples = draws->count;
    null->stopped_early = draws->stopped_early;
    null->acceptance_rate =
        draws->attempts ? (double)draws->accepted / (double)draws->attempts : NAN;
    null->strength_error = draws->strength_errors ? strength_errors / (double)null->samples : NAN;
    null->log_weights = draws->log_weights;
    null->effective_samples =
        null->log_weights ? nn_effective_samples(null->log_weights, null->samples, &log_mean) : NAN;
    null->collapsed =
        null->log_weights && nn_weights_collapsed(null->effective_samples, null->samples);
}

/* Values that the summary will make relative to the null are copies. */
static bool make_rows(nn_run *run, nullnet_null_result *null, const nn_draws *draws) {
    const nullnet_measurement *observed = run->result.observed;
    null->rows = NN_TAKE(&run->arena, observed->count, nullnet_row);
    for (size_t v = 0; !run->arena.failed && v < observed->count; v++) {
        const nullnet_value *value = &observed->values[v];
        double *values = draws->values + v * draws->room;
        double *copy = value->metric->relate ? NN_TAKE(&run->arena, draws->count, double) : NULL;
        null->rows[v] = (nullnet_row){
            .metric = value->name,
            .observed = value->value,
            .estimate = value->estimate,
            .reason = value->reason,
            .values = copy ? memcpy(copy, values, draws->count * sizeof *copy) : values};
    }
    return !run->arena.failed;
}

nullnet_status nn_conclude(nn_run *run, nullnet_error *error) {
    nullnet_result *result = &run->result;
    nullnet_status status = NULLNET_OK;
    for (size_t i = 0; status == NULLNET_OK && i < result->null_count; i++) {
        nullnet_null_result *null = &result->nulls[i];
        nullnet_test_options options = result->options;
        options.samples = null->samples_planned;
        take_outcome(null, &run->draws[i]);
        result->partial |= null->samples < null->samples_planned && !null->stopped_early;
        status = make_rows(run, null, &run->draws[i])
                     ? nn_summarise(null, result->observed, &options, error)
                     : nn_no_memory(error);
    }
    return status;
}

nullnet_status nn_hand_over(nn_run *run, nullnet_status status, nullnet_result **result) {
    *result = status == NULLNET_OK ? (nullnet_result *)run : NULL;
    if (status != NULLNET_OK)
        nullnet_result_free((nullnet_result *)run);
    return status;
}

void nullnet_result_free(nullnet_result *result) {
    nn_run *run = (nn_run *)result;
    if (!run)
        return;
    for (size_t i = 0; run->draws && i < result->null_count; i++)
        free(run->draws[i].values);
    nullnet_measurement_free(result->observed);
    json_decref(run->header);
    nn_arena_free(&run->arena);
    free(run);
}
