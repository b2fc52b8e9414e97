/* A run's draws, and the rows that follow from them. */
#include "significance/run.h"

#include <math.h>
#include <string.h>

#include "metric/panel.h"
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
    size_t room = NN_MIN(own->samples_planned, most), width = nn_width_of(run->result.observed),
           columns = width * nn_variants_of(&own->facts);
    /* The block is left untouched until it is needed, as a run may stop early. */
    size_t extras = (size_t)own->facts.importance_weighted + own->facts.approximate_strengths;
    double *block = malloc((room * (columns + extras) + width) * sizeof *block);
    if (!block)
        return false;
    double *extra = block + columns * room;
    run->draws[null] = (nn_draws){
        .first = first,
        .room = room,
        .observed = extra + extras * room,
        .columns = columns,
        .values = block,
        .log_weights = own->facts.importance_weighted ? extra : NULL,
        .strength_errors = own->facts.approximate_strengths ? extra + (extras - 1) * room : NULL};
    for (size_t v = 0; v < width; v++)
        run->draws[null].observed[v] = run->result.observed->values[v].value;
    return true;
}

bool nn_make_room_like(nn_run *run, size_t null, size_t most, const nn_run *other) {
    run->result.nulls[null].facts = other->result.nulls[null].facts;
    if (!nn_make_room(run, null, most))
        return false;
    nn_draws *draws = &run->draws[null];
    draws->prepared = true;
    draws->with_weights = other->draws[null].with_weights;
    memcpy(draws->observed, other->draws[null].observed,
           nn_width_of(run->result.observed) * sizeof *draws->observed);
    return true;
}

void nn_append_draws(nn_run *run, size_t null, const nn_run *from) {
    nn_draws *draws = &run->draws[null];
    const nn_draws *more = &from->draws[null];
    size_t bytes = more->count * sizeof(double);
    for (size_t v = 0; v < draws->columns; v++)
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

/* The rows of every variant, in turn. Values that the summary will make relative to the null are
 * copies. NULL if memory ran out. */
static nullnet_row *make_rows(nn_run *run, const nn_draws *draws) {
    const nullnet_measurement *observed = run->result.observed;
    nullnet_row *rows = NN_TAKE(&run->arena, draws->columns, nullnet_row);
    for (size_t column = 0; !run->arena.failed && column < draws->columns; column++) {
        size_t v = column % nn_width_of(observed);
        const nullnet_value *value = &observed->values[v];
        double *values = draws->values + column * draws->room;
        double *copy = value->metric->relate ? NN_TAKE(&run->arena, draws->count, double) : NULL;
        rows[column] = (nullnet_row){
            .metric = value->name,
            .observed = draws->observed[v],
            .observed_error = value->error,
            .estimate = value->estimate,
            .uses_weights = draws->with_weights && value->reads_weights,
            .reason = !isnan(draws->observed[v]) ? NULL
                      : value->reason            ? value->reason
                                                 : "the metric gave no value",
            .values = copy ? memcpy(copy, values, draws->count * sizeof *copy) : values};
    }
    return run->arena.failed ? NULL : rows;
}

static nullnet_status conclude_null(nn_run *run, size_t index, nullnet_error *error) {
    nullnet_result *result = &run->result;
    nullnet_null_result *null = &result->nulls[index];
    nullnet_test_options options = result->options;
    options.samples = null->samples_planned;
    take_outcome(null, &run->draws[index]);
    result->partial |= null->samples < null->samples_planned && !null->stopped_early;
    nullnet_row *rows = make_rows(run, &run->draws[index]);
    nullnet_status status = rows ? NULLNET_OK : nn_no_memory(error);
    size_t variants = nn_variants_of(&null->facts), width = nn_width_of(result->observed);
    for (size_t variant = variants; status == NULLNET_OK && variant-- > 0;) {
        null->rows = rows + variant * width;
        status = nn_summarise(null, result->observed, &options, error);
    }
    for (size_t v = 0; status == NULLNET_OK && variants > 1 && v < result->observed->count; v++)
        rows[v] = nn_least_significant(rows + v, variants, width, &options);
    if (status == NULLNET_OK)
        nn_set_profiles(null->rows, result->observed);
    return status;
}

nullnet_status nn_conclude(nn_run *run, nullnet_error *error) {
    nullnet_status status = NULLNET_OK;
    for (size_t i = 0; status == NULLNET_OK && i < run->result.null_count; i++)
        status = conclude_null(run, i, error);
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
