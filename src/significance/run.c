/* A run's draws, and the rows that follow from them. */
#include "significance/run.h"

#include <math.h>
#include <string.h>

#include "metric/panel.h"
#include "null/arms.h"
#include "null/degree.h"
#include "null/diagnostics.h"
#include "significance/pair_rows.h"
#include "significance/scores.h"
#include "significance/summary.h"

/* Over every shard. */
static size_t samples_in_all(const nullnet_test_options *options, const nullnet_null_facts *facts) {
    return facts->enumerated ? facts->enumerated : options->samples;
}

static bool has_relative_values(const nullnet_measurement *observed) {
    for (size_t v = 0; v < observed->count; v++)
        if (nn_is_relative(&observed->values[v]))
            return true;
    return false;
}

bool nn_needs_values(const nullnet_measurement *observed, const nullnet_null_facts *facts) {
    return facts->enumerated || facts->importance_weighted || has_relative_values(observed);
}

nn_keeping nn_keeping_for(const nullnet_measurement *observed, const nullnet_test_options *options,
                          const nullnet_null_facts *facts) {
    bool many = observed->values->domain == NULLNET_DOMAIN_NODE || nn_has_set_rows(observed) ||
                observed->count > NULLNET_MANY_ROWS;
    double values = (double)nn_width_of(observed) * (double)nn_variants_of(facts) *
                    (double)samples_in_all(options, facts);
    return (nn_keeping){
        .values = !many || values <= NULLNET_MAX_KEPT_VALUES || nn_needs_values(observed, facts),
        .extremes = many && !facts->single_graph && !has_relative_values(observed) &&
                    options->correction == NULLNET_CORRECT_MAX};
}

bool nn_make_room(nn_run *run, size_t null, size_t most, nn_keeping keeping) {
    const nullnet_test_options *options = &run->result.options;
    const nullnet_measurement *observed = run->result.observed;
    nullnet_null_result *own = &run->result.nulls[null];
    size_t total = samples_in_all(options, &own->facts), shards = NN_MAX(options->shard_count, 1),
           shard = NN_MAX(options->shard, 1), variants = nn_variants_of(&own->facts);
    size_t first = total * (shard - 1) / shards;
    own->samples_planned = total * shard / shards - first;
    nn_layout layout = {.width = nn_width_of(observed),
                        .columns = nn_width_of(observed) * variants,
                        .extremes =
                            keeping.extremes ? 2 * nn_count_families(observed) * variants : 0,
                        .pairs = run->pairs.count,
                        .keeps_values = keeping.values,
                        .has_log_weight = own->facts.importance_weighted};
    for (size_t i = 0; nn_diagnostic_at(i); i++)
        layout.has_diagnostic[i] = nn_diagnostic_at(i)->applies(own->null, &own->facts);
    run->draws[null] = (nn_draws){.first = first,
                                  .room = NN_MIN(own->samples_planned, most),
                                  .near_data = NN_MAX(nn_own_arm(own->facts.arms), first) - first,
                                  .layout = layout};
    nn_draws *draws = &run->draws[null];
    return nn_draws_allocate(draws, observed) &&
           (!layout.pairs || nn_pair_tallies_create(&draws->pairs, &run->pairs, draws->room,
                                                    options->correction == NULLNET_CORRECT_FDR));
}

bool nn_make_room_like(nn_run *run, size_t null, size_t most, const nn_run *other) {
    const nn_draws *model = &other->draws[null];
    run->result.nulls[null].facts = other->result.nulls[null].facts;
    nn_keeping keeping =
        nn_keeping_for(run->result.observed, &run->result.options, &run->result.nulls[null].facts);
    bool needs_values = keeping.extremes && !model->layout.extremes;
    bool is_extended = run->result.options.samples > other->result.options.samples;
    keeping.values = model->layout.keeps_values && (keeping.values || needs_values || !is_extended);
    keeping.extremes = model->layout.extremes > 0;
    if (!nn_make_room(run, null, most, keeping))
        return false;
    nn_draws *draws = &run->draws[null];
    draws->prepared = true;
    draws->with_weights = model->with_weights;
    memcpy(draws->observed, model->observed, draws->layout.width * sizeof *draws->observed);
    return true;
}

static double mean_of(const double *values, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i];
    return sum / (double)count;
}

static void take_outcome(nullnet_null_result *null, const nn_draws *draws) {
    const nn_layout *layout = &draws->layout;
    double log_mean;
    null->samples = draws->count;
    null->near_data = draws->near_data < draws->count ? draws->near_data : 0;
    null->stopped_early = draws->stopped_early;
    null->acceptance_rate =
        draws->attempts ? (double)draws->accepted / (double)draws->attempts : NAN;
    for (size_t i = 0; i < NULLNET_MAX_DIAGNOSTICS; i++)
        null->diagnostics[i] =
            layout->has_diagnostic[i]
                ? mean_of(nn_series(draws, nn_diagnostic_place(layout, i)), draws->count)
                : NAN;
    null->strength_error = null->diagnostics[0];
    null->log_weights =
        layout->has_log_weight ? nn_series(draws, nn_log_weight_place(layout)) : nullptr;
    null->effective_samples =
        null->log_weights ? nn_effective_samples(null->log_weights, null->samples, &log_mean) : NAN;
    null->collapsed =
        null->log_weights && nn_weights_collapsed(null->effective_samples, null->samples);
}

/* The rows of every variant, in turn. Values that the summary will make relative to the null are
 * copies. NULL if memory ran out. */
static nullnet_row *make_rows(nn_run *run, const nn_draws *draws) {
    const nullnet_measurement *observed = run->result.observed;
    nullnet_row *rows = NN_TAKE(&run->arena, draws->layout.columns, nullnet_row);
    for (size_t column = 0; !run->arena.failed && column < draws->layout.columns; column++) {
        size_t v = column % nn_width_of(observed);
        const nullnet_value *value = &observed->values[v];
        double *values = nn_series(draws, column);
        double *copy =
            nn_is_relative(value) && values ? NN_TAKE(&run->arena, draws->count, double) : nullptr;
        rows[column] = (nullnet_row){
            .metric = value->name,
            .observed = draws->observed[v],
            .observed_error = value->error,
            .estimate = value->estimate,
            .uses_weights = draws->with_weights && value->reads_weights,
            .reason = !isnan(draws->observed[v]) ? nullptr
                      : value->reason            ? value->reason
                                                 : "the metric gave no value",
            .values = copy ? memcpy(copy, values, draws->count * sizeof *copy) : values};
    }
    return run->arena.failed ? nullptr : rows;
}

static nullnet_status conclude_null(nn_run *run, size_t index, nullnet_error *error) {
    nullnet_result *result = &run->result;
    nullnet_null_result *null = &result->nulls[index];
    nullnet_test_options options = result->options;
    options.samples = null->samples_planned;
    take_outcome(null, &run->draws[index]);
    result->partial |= (null->samples < null->samples_planned && !null->stopped_early) ||
                       (options.min_p > 0 && !run->draws[index].resolved.is_complete);
    nullnet_row *rows = make_rows(run, &run->draws[index]);
    nullnet_status status = rows ? NULLNET_OK : nn_no_memory(error);
    size_t variants = nn_variants_of(&null->facts), width = nn_width_of(result->observed);
    for (size_t variant = variants; status == NULLNET_OK && variant-- > 0;) {
        null->rows = rows + variant * width;
        status = nn_summarise(null, result->observed, &options, &run->draws[index], variant, error);
    }
    for (size_t v = 0; status == NULLNET_OK && variants > 1 && v < result->observed->count; v++)
        rows[v] = nn_least_significant(rows + v, variants, width, &options);
    if (status == NULLNET_OK)
        nn_set_profiles(null->rows, result->observed);
    if (status == NULLNET_OK && result->pair_count > 0)
        nn_conclude_pairs(run, index);
    return status;
}

nullnet_status nn_conclude(nn_run *run, nullnet_error *error) {
    nullnet_status status = NULLNET_OK;
    for (size_t i = 0; status == NULLNET_OK && i < run->result.null_count; i++)
        status = conclude_null(run, i, error);
    return status;
}

nullnet_status nn_hand_over(nn_run *run, nullnet_status status, nullnet_result **result) {
    *result = status == NULLNET_OK ? (nullnet_result *)run : nullptr;
    if (status != NULLNET_OK)
        nullnet_result_free((nullnet_result *)run);
    return status;
}

void nullnet_result_free(nullnet_result *result) {
    nn_run *run = (nn_run *)result;
    if (!run)
        return;
    for (size_t i = 0; run->draws && i < result->null_count; i++)
        nn_draws_free(&run->draws[i]);
    nullnet_measurement_free(result->observed);
    json_decref(run->header);
    nn_arena_free(&run->arena);
    free(run);
}
