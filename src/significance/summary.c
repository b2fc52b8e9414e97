#include "significance/summary.h"

#include <math.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/sort.h"
#include "metric/panel.h"
#include "significance/corrections.h"
#include "significance/correlation.h"
#include "significance/scores.h"

/* `sorted` has room for the samples. */
static void describe_null(nullnet_row *row, const nullnet_null_result *null, double alpha,
                          double *sorted) {
    size_t count = 0;
    for (size_t i = 0; i < null->samples; i++) {
        row->samples += isnan(row->values[i]) ? 0 : 1;
        if (!isnan(row->values[i]) && i >= null->near_data)
            sorted[count++] = row->values[i];
    }
    row->effective_samples = (double)count;
    if (count == 0)
        return;
    nn_sort_numbers(sorted, count);
    size_t outside = (size_t)fmax(0, floor((double)(count + 1) * alpha / 2 * NN_ROUNDING) - 1);
    row->interval_low = sorted[outside];
    row->interval_high = sorted[count - 1 - outside];

    /* Measured from the median, a constant null has its exact value as the mean. */
    double median = sorted[count / 2], sum = 0, squares = 0;
    for (size_t i = 0; i < count; i++)
        sum += sorted[i] - median;
    row->mean = median + sum / (double)count;
    for (size_t i = 0; i < count; i++)
        squares += (sorted[i] - row->mean) * (sorted[i] - row->mean);
    if (count > 1)
        row->sd = nn_ties(sorted[0], sorted[count - 1]) ? 0 : sqrt(squares / (double)(count - 1));
    if (row->sd > 0)
        row->z = (row->observed - row->mean) / row->sd;
}

static const char *reason_for_gaps(const nullnet_row *row, const nullnet_null_result *null) {
    if (null->samples == 0)
        return "the run was interrupted before any sample";
    if (null->collapsed)
        return "the importance weights collapsed";
    if (null->samples < null->facts.enumerated)
        return "the enumeration was interrupted";
    if (row->samples == 0)
        return "the metric is undefined in every sample";
    if (null->facts.single_graph)
        return "the null holds only one graph";
    if (isnan(row->sd))
        return row->samples == 1 ? "one sample gives no sd" : "too few samples give an sd";
    return row->sd == 0 ? "every sample has the same value" : nullptr;
}

static void count_tails(nullnet_row *row, const nn_tails *tails, const nullnet_null_result *null,
                        const nullnet_test_options *options, nn_p_value p_values[NN_TAIL_COUNT]) {
    size_t undrawn = null->stopped_early ? options->samples - null->samples : 0;
    for (nullnet_tail tail = NULLNET_TAIL_HIGH; tail <= NULLNET_TAIL_ABS; tail++)
        p_values[tail] = nn_tails_p(tails, tail, options->stop_early, undrawn);
    size_t extreme[] = {NN_MIN(tails->high.extreme, tails->low.extreme), tails->high.extreme,
                        tails->low.extreme, tails->abs.extreme};
    row->p_is_bound = extreme[options->tail] == 0;
}

/* Also sets the verdict that the row will have if it is significant. */
static void set_p_values(nullnet_row *row, nn_p_value p_values[NN_TAIL_COUNT], nullnet_tail tail) {
    row->p_high = p_values[NULLNET_TAIL_HIGH].p;
    row->p_low = p_values[NULLNET_TAIL_LOW].p;
    row->p_abs = p_values[NULLNET_TAIL_ABS].p;
    nullnet_tail smaller = row->p_high < row->p_low ? NULLNET_TAIL_HIGH : NULLNET_TAIL_LOW;
    p_values[NULLNET_TAIL_BOTH] =
        (nn_p_value){fmin(1, 2 * p_values[smaller].p), 2 * p_values[smaller].error};
    row->p = p_values[tail].p;
    row->p_error = p_values[tail].error;
    static const nullnet_verdict verdicts[] = {[NULLNET_TAIL_HIGH] = NULLNET_VERDICT_HIGH,
                                               [NULLNET_TAIL_LOW] = NULLNET_VERDICT_LOW,
                                               [NULLNET_TAIL_ABS] = NULLNET_VERDICT_LARGE};
    bool constant = row->p_high == 1 && row->p_low == 1 && !(row->sd > 0);
    row->verdict =
        constant ? NULLNET_VERDICT_CONSTANT : verdicts[tail == NULLNET_TAIL_BOTH ? smaller : tail];
}

typedef struct summary {
    nullnet_null_result *null;
    const nullnet_measurement *observed;
    const nullnet_test_options *options;
    double *sorted; /* room for the samples */
    const nn_draws *draws;
    size_t first_column, next_extreme; /* places in a sample's record */
} summary;

static bool is_weighted(const nullnet_null_result *null) {
    return null->log_weights || null->facts.enumerated > 0;
}

/* Sets the moments; for weighted samples, also the one-sided p-values. False if memory ran out. */
static bool describe(const summary *summary, nullnet_row *row, nn_p_value p_values[NN_TAIL_COUNT]) {
    const nullnet_null_result *null = summary->null;
    row->samples = 0;
    row->mean = row->sd = row->z = row->interval_low = row->interval_high = NAN;
    if (!is_weighted(null))
        describe_null(row, null, summary->options->alpha, summary->sorted);
    else if (!null->collapsed && null->samples >= null->facts.enumerated)
        return nn_summarise_weighted(row, null, summary->options->alpha, p_values);
    return true;
}

static void describe_running(nullnet_row *row, const nn_running *running) {
    row->samples = running->tails.samples;
    row->effective_samples = (double)running->summed;
    row->mean = nn_running_mean(running, row->observed);
    row->sd = nn_running_sd(running);
    row->z = row->sd > 0 ? (row->observed - row->mean) / row->sd : NAN;
    row->interval_low = row->interval_high = NAN;
}

double nn_inflation_of(const nullnet_null_result *null, const nn_draws *draws,
                       const double *values) {
    size_t near = null->near_data;
    return values ? nn_variance_inflation(values + near, null->samples - near, null->facts.arms,
                                          draws->first + near)
                  : 1;
}

static double defined(double value) {
    return isfinite(value) ? value : NAN;
}

/* Once its moments are set. `tails` is NULL for weighted samples, which have their `p_values`.
 * Returns whether it has a p. */
static bool complete_row(const summary *summary, nullnet_row *row, size_t column,
                         const nn_tails *tails, double inflation,
                         nn_p_value p_values[NN_TAIL_COUNT]) {
    const nullnet_null_result *null = summary->null;
    inflation = row->sd > 0 ? inflation : 1;
    row->effective_samples = null->log_weights   ? null->effective_samples
                             : is_weighted(null) ? (double)row->samples
                                                 : row->effective_samples / inflation;
    row->ratio = defined(row->observed / row->mean);
    if (!row->reason)
        row->reason = reason_for_gaps(row, null);
    if (row->samples == 0 || isnan(row->observed))
        return false;
    if (tails)
        count_tails(row, tails, null, summary->options, p_values);
    for (size_t tail = 0; tail < NN_TAIL_COUNT; tail++)
        p_values[tail].error *= sqrt(inflation);
    if (tails)
        nn_use_resolved(&summary->draws->resolved, column, tails, p_values, row);
    set_p_values(row, p_values, summary->options->tail);
    return true;
}

bool nn_summarise_totals(nullnet_row *row, const nn_running *running, double inflation,
                         size_t column, const nullnet_null_result *null, const nn_draws *draws,
                         const nullnet_test_options *options) {
    describe_running(row, running);
    return complete_row(
        &(summary){.null = (nullnet_null_result *)null, .options = options, .draws = draws}, row,
        column, &running->tails, inflation, (nn_p_value[NN_TAIL_COUNT]){});
}

/* Makes the data, and each sample, relative to the null's means; and finds how the data would vary
 * against single samples. The rows' values are the summary's own to change. */
static bool relate_rows(const summary *summary, const nullnet_metric *metric, nullnet_row **rows,
                        size_t width) {
    size_t samples = summary->null->samples;
    double *means = nn_allocate(width, (samples + 5) * sizeof *means);
    if (!means)
        return false;
    double *data = means + width, *erring = data + width, *sample = erring + width,
           *related = sample + width, *against_samples = related + width;
    nn_p_value unused[NN_TAIL_COUNT];
    bool described = true;
    for (size_t v = 0; v < width; v++) {
        described &= describe(summary, rows[v], unused);
        means[v] = rows[v]->mean;
        data[v] = rows[v]->observed;
        erring[v] = data[v] + rows[v]->observed_error;
    }
    metric->relate(means, data);
    metric->relate(means, erring);
    for (size_t i = 0; i < samples; i++) {
        for (size_t v = 0; v < width; v++) {
            sample[v] = rows[v]->values[i];
            related[v] = data[v];
        }
        metric->relate(sample, related);
        metric->relate(means, sample);
        for (size_t v = 0; v < width; v++) {
            against_samples[v * samples + i] = related[v];
            ((double *)rows[v]->values)[i] = defined(sample[v]);
        }
    }
    for (size_t v = 0; v < width; v++) {
        nullnet_row *row = rows[v],
                    spread = {.observed = data[v], .values = against_samples + v * samples};
        described &= describe(summary, &spread, unused);
        bool is_relative = spread.interval_low != spread.interval_high || data[v] != row->observed;
        row->observed_low = is_relative ? defined(spread.interval_low) : NAN;
        row->observed_high = is_relative ? defined(spread.interval_high) : NAN;
        row->observed = defined(data[v]);
        row->observed_error = defined(fabs(erring[v] - data[v]));
        row->reason = isfinite(data[v]) ? nullptr : metric->undefined_when;
    }
    free(means);
    return described;
}

/* Parts that were not asked for are among the helpers. */
static bool relate(const summary *summary, const nullnet_metric *metric) {
    const nullnet_measurement *observed = summary->observed;
    nullnet_row **rows = nn_allocate(nn_width_of(observed), sizeof *rows);
    size_t width = 0;
    for (size_t v = 0; rows && v < nn_width_of(observed); v++) {
        if (observed->values[v].metric == metric) {
            rows[observed->values[v].part] = &summary->null->rows[v];
            width++;
        }
    }
    bool related = rows && relate_rows(summary, metric, rows, width);
    free((void *)rows);
    return related;
}

/* After Milo et al. (2004). A motif that never varies counts as 0. */
void nn_set_profiles(nullnet_row *rows, const nullnet_measurement *observed) {
    for (size_t first = 0, end = 0; first < observed->count; first = end) {
        const nullnet_value *value = &observed->values[first];
        end += nn_count_parts(observed, first);
        if (value->domain != NULLNET_DOMAIN_PART || value->metric->parts != NULLNET_PARTS_MOTIFS ||
            value->picked || value->is_contrast || end - first < 2)
            continue;
        double squares = 0;
        for (size_t v = first + value->metric->first_motif; v < end; v++)
            squares += isnan(rows[v].z) ? 0 : rows[v].z * rows[v].z;
        for (size_t v = first + value->metric->first_motif; squares > 0 && v < end; v++)
            rows[v].profile =
                rows[v].verdict == NULLNET_VERDICT_CONSTANT ? 0 : rows[v].z / sqrt(squares);
    }
}

/* Adds the rows that have a p to `tested`. False if memory ran out. */
static bool summarise_metric(const summary *given, size_t first, size_t width,
                             nn_tested_row *tested, size_t *count) {
    struct summary own = *given, *summary = &own;
    const nullnet_null_result *null = summary->null;
    const nn_draws *draws = summary->draws;
    nn_extremes extremes = {};
    if (draws->scores)
        extremes = (nn_extremes){nn_series(draws, summary->next_extreme),
                                 nn_series(draws, summary->next_extreme + 1)};
    /* Rows whose values are not kept go by their family's largest score. */
    double of_family = nn_inflation_of(null, draws, extremes.largest);
    for (nullnet_row *row = null->rows + first; row < null->rows + first + width; row++)
        row->p_high = row->p_low = row->p_abs = row->p = row->p_error = row->p_holm =
            row->p_family = row->p_adjusted = row->profile = row->observed_low =
                row->observed_high = NAN;
    const nullnet_value *value = &summary->observed->values[first];
    nullnet_test_options options = *given->options;
    options.tail = nn_tail_of(value, options.tail);
    own.options = &options;
    if (nn_is_relative(value) && !relate(summary, value->metric))
        return false;
    for (size_t v = first; v < first + width; v++) {
        nullnet_row *row = &null->rows[v];
        nn_p_value p_values[NN_TAIL_COUNT] = {};
        size_t column = summary->first_column + v;
        const nn_running *running = draws->running ? &draws->running[column] : nullptr;
        if (running)
            describe_running(row, running);
        else if (!describe(summary, row, p_values))
            return false;
        nn_tails tails = running ? running->tails : (nn_tails){};
        for (size_t i = 0; !running && i < null->samples; i++)
            nn_tails_add(&tails, row->observed, row->values[i]);
        if (complete_row(summary, row, column, is_weighted(null) ? nullptr : &tails,
                         running ? of_family : nn_inflation_of(null, draws, row->values), p_values))
            tested[(*count)++] =
                (nn_tested_row){.row = row,
                                .value = &summary->observed->values[v],
                                .beyond_all_samples = row->p_is_bound,
                                .score = draws->scores ? draws->scores[column] : NAN,
                                .extremes = extremes};
    }
    return true;
}

nullnet_status nn_summarise(nullnet_null_result *null, const nullnet_measurement *observed,
                            const nullnet_test_options *options, const nn_draws *draws,
                            size_t variant, nullnet_error *error) {
    summary summary = {.null = null,
                       .observed = observed,
                       .options = options,
                       .sorted = nn_allocate(null->samples, sizeof(double)),
                       .draws = draws,
                       .first_column = variant * draws->layout.width,
                       .next_extreme = nn_extremes_place(&draws->layout) +
                                       2 * variant * nn_count_families(observed)};
    nn_tested_row *tested = nn_allocate(observed->count, sizeof *tested);
    bool done = summary.sorted && tested;
    size_t count = 0;
    for (size_t first = 0, end = 0; done && first < observed->count; first = end) {
        end += nn_count_parts(observed, first);
        done = summarise_metric(&summary, first, end - first, tested, &count);
        summary.next_extreme += 2;
    }
    done = done && nn_correct_and_judge(tested, count, null, options);
    free(summary.sorted);
    free(tested);
    return done ? NULLNET_OK : nn_no_memory(error);
}
