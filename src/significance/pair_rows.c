#include "significance/pair_rows.h"

#include <math.h>

#include "metric/pairs.h"
#include "significance/corrections.h"
#include "significance/summary.h"

static double tails_of(const nullnet_test_options *options) {
    return options->tail == NULLNET_TAIL_BOTH ? 2 : 1;
}

static bool is_on_high_side(nullnet_tail tail, size_t bin) {
    return tail == NULLNET_TAIL_BOTH ? bin >= NN_POOL_BINS / 2 : tail != NULLNET_TAIL_LOW;
}

/* Benjamini and Hochberg's rule, where a bin's p is the share of all scores, the data's too, that
 * are in it or beyond. Those grow inwards from either end, so merging the two sides puts them in
 * order. */
static void find_discoveries(const nn_pair_tallies *tallies, size_t index, size_t samples,
                             const nullnet_test_options *options) {
    nn_pair_family family = tallies->list->families[index];
    const double *pool = tallies->pool + index * NN_POOL_BINS;
    double *rates = tallies->discoveries + index * NN_POOL_BINS;
    memset(rates, 0, NN_POOL_BINS * sizeof *rates);
    for (size_t pair = family.first; pair < family.first + family.count; pair++)
        rates[nn_bin_of(tallies->scores[pair])]++;
    uint16_t order[NN_POOL_BINS];
    double above = 0, below = 0, found = 0;
    for (size_t taken = 0, low = 0, high = NN_POOL_BINS - 1; taken < NN_POOL_BINS; taken++) {
        bool is_high = is_on_high_side(options->tail, low) ||
                       (is_on_high_side(options->tail, high) &&
                        above + pool[high] + rates[high] <= below + pool[low] + rates[low]);
        size_t bin = is_high ? high-- : low++;
        double beyond = *(is_high ? &above : &below) += pool[bin] + rates[bin];
        found += rates[bin];
        rates[bin] = found > 0 ? tails_of(options) * beyond / ((double)samples + 1) / found : 1;
        order[taken] = (uint16_t)bin;
    }
    for (size_t i = NN_POOL_BINS - 1; i-- > 0;)
        rates[order[i]] = fmin(rates[order[i]], rates[order[i + 1]]);
}

void nn_conclude_pairs(nn_run *run, size_t null) {
    const nullnet_test_options *options = &run->result.options;
    const nn_draws *draws = &run->draws[null];
    for (size_t i = 0; draws->pairs.pool && i < run->pairs.family_count; i++)
        find_discoveries(&draws->pairs, i, draws->count, options);
    run->result.nulls[null].samples_needed =
        nn_samples_for((double)run->pairs.family_count, options);
}

static nullnet_value value_of(const nn_run *run, size_t family, size_t pair, double observed) {
    nn_pair_family own = run->pairs.families[family];
    nullnet_edge ends = nn_pair_at(&own.shape, pair - own.first);
    nullnet_value value = run->result.observed->values[family];
    value.value = observed;
    value.reason = nullptr;
    value.part = pair - own.first;
    value.domain = NULLNET_DOMAIN_PAIR;
    value.node = run->pairs.names[ends.from];
    value.other = run->pairs.names[ends.to];
    return value;
}

static void name_rows(nullnet_rows rows, nn_arena *arena) {
    size_t size = 0;
    for (const nullnet_value *value = rows.values; value < rows.values + rows.count; value++)
        size += strlen(value->name) + strlen(value->node) + strlen(value->other) + sizeof "//";
    char *next = NN_TAKE(arena, size, char);
    for (size_t i = 0; next && i < rows.count; i++) {
        const char *parts[] = {rows.values[i].name, rows.values[i].node, rows.values[i].other};
        rows.rows[i].metric = rows.values[i].name = next;
        for (size_t k = 0; k < NN_COUNT(parts); k++) {
            size_t length = strlen(parts[k]);
            memcpy(next, parts[k], length);
            next[length] = k + 1 < NN_COUNT(parts) ? '/' : '\0';
            next += length + 1;
        }
    }
}

static void correct_by_pool(nn_tested_row *tested, const double *discoveries, nullnet_tail tail) {
    size_t bin = nn_bin_of((float)tested->score);
    bool agrees = is_on_high_side(tail, bin) == (tested->row->verdict != NULLNET_VERDICT_LOW);
    tested->key = agrees ? fmax(discoveries[bin], tested->row->p) : 1;
    tested->beyond_all_samples &= tested->key <= tested->row->p;
}

/* The pairs are of one family. False if memory ran out. */
static bool fill_rows(const nn_run *run, size_t index, size_t family, size_t first,
                      nullnet_rows rows, nn_tested_row *tested) {
    const nullnet_null_result *null = &run->result.nulls[index];
    const nullnet_test_options *options = &run->result.options;
    const nn_draws *draws = &run->draws[index];
    const nn_pair_tallies *tallies = &draws->pairs;
    nn_extremes extremes = {};
    if (tallies->extremes)
        extremes = (nn_extremes){nn_pair_extremes(tallies, family, false),
                                 nn_pair_extremes(tallies, family, true)};
    double inflation = nn_inflation_of(null, draws, extremes.largest);
    size_t count = 0, summed = draws->count - NN_MIN(draws->near_data, draws->count);
    for (size_t i = 0, pair = first; i < rows.count; i++, pair++) {
        const nullnet_value *value = &rows.values[i];
        rows.values[i] =
            value_of(run, family, pair, draws->prepared ? tallies->observed[pair] : NAN);
        nullnet_row *row = &rows.rows[i];
        *row = null->rows[family];
        row->observed = value->value;
        row->reason = nullptr;
        row->values = nullptr;
        nn_running running = nn_running_of_pair(tallies, pair, draws->count, summed);
        if (nn_summarise_totals(row, &running, inflation, pair, null, draws, options))
            tested[count++] = (nn_tested_row){.row = row,
                                              .value = value,
                                              .beyond_all_samples = row->p_is_bound,
                                              .score = tallies->scores[pair],
                                              .extremes = extremes,
                                              .error = row->p_error};
    }
    if (count > 0 && !tallies->pool && !nn_correct_by_extremes(tested, count, null, options))
        return false;
    for (nn_tested_row *own = tested; own < tested + count; own++) {
        if (tallies->pool)
            correct_by_pool(own, tallies->discoveries + family * NN_POOL_BINS, options->tail);
        own->row->p_family = fmin(1, own->key);
        own->key *= (double)run->pairs.family_count;
        own->error *= (double)run->pairs.family_count;
        nn_judge(own, options->alpha);
    }
    return true;
}

nullnet_rows nn_pair_rows(const nullnet_result *result, size_t null, size_t first, size_t count,
                          bool named, nn_arena *arena) {
    const nn_run *run = nn_run_of(result);
    count = NN_MIN(count, result->pair_count - NN_MIN(first, result->pair_count));
    nullnet_rows rows = {count, NN_TAKE(arena, count, nullnet_value),
                         NN_TAKE(arena, count, nullnet_row)};
    nn_tested_row *tested = nn_allocate(NN_MIN(count, NN_PAIRS_A_PAGE), sizeof *tested);
    arena->failed |= !tested;
    for (size_t done = 0, family = 0; !arena->failed && done < count;) {
        const nn_pair_family *families = run->pairs.families;
        while (first + done >= families[family].first + families[family].count)
            family++;
        size_t left = families[family].first + families[family].count - first - done,
               length = NN_MIN(NN_MIN(count - done, left), NN_PAIRS_A_PAGE);
        arena->failed =
            !fill_rows(run, null, family, first + done,
                       (nullnet_rows){length, rows.values + done, rows.rows + done}, tested);
        done += length;
    }
    free(tested);
    if (named && !arena->failed)
        name_rows(rows, arena);
    return arena->failed ? (nullnet_rows){} : rows;
}

typedef struct owned_rows {
    nullnet_rows rows;
    nn_arena arena;
} owned_rows;

nullnet_status nullnet_result_pairs(const nullnet_result *result, size_t null, size_t first,
                                    size_t count, nullnet_rows **pairs, nullnet_error *error) {
    *pairs = nullptr;
    if (null >= result->null_count)
        return NN_FAIL(error, NULLNET_BAD_OPTION, "the result has no null model number %zu", null);
    owned_rows *owned = calloc(1, sizeof *owned);
    if (owned)
        owned->rows = nn_pair_rows(result, null, first, count, true, &owned->arena);
    if (!owned || owned->arena.failed) {
        nullnet_rows_free((nullnet_rows *)owned);
        return nn_no_memory(error);
    }
    *pairs = &owned->rows;
    return NULLNET_OK;
}

void nullnet_rows_free(nullnet_rows *rows) {
    if (rows)
        nn_arena_free(&((owned_rows *)rows)->arena);
    free(rows);
}
