/* Correcting a metric's rows by the largest z in each sample (Westfall and Young 1993). */
#include <math.h>

#include "base/memory.h"
#include "significance/corrections.h"

constexpr double TIE = 1e-9;

/* Weights are relative to the heaviest. The data is among the graphs of an enumeration. */
typedef struct weighing {
    const double *log_weights;
    double top, of_data;
} weighing;

static weighing weigh(const nullnet_null_result *null) {
    double top = null->log_weights ? null->facts.data_log_weight : 0;
    for (size_t i = 0; null->log_weights && i < null->samples; i++)
        top = fmax(top, null->log_weights[i]);
    return (weighing){.log_weights = null->log_weights,
                      .top = top,
                      .of_data =
                          null->facts.enumerated ? 0 : exp(null->facts.data_log_weight - top)};
}

static double weight_of(const weighing *weighing, size_t sample) {
    return weighing->log_weights ? exp(weighing->log_weights[sample] - weighing->top) : 1;
}

/* The key is a share of the samples, `tails` times over. It ends no lower than the row's own p. */
static void finish(nn_tested_row *tested, const nullnet_null_result *null, double tails) {
    double draws = tested->row->effective_samples, share = tested->key, p = fmin(1, tails * share);
    if (p > tested->row->p && !null->facts.enumerated)
        tested->error = tails * sqrt(share * (1 - share) / (draws + 1));
    tested->beyond_all_samples &= p <= tested->row->p;
    tested->key = fmax(p, tested->row->p);
}

typedef struct scale {
    double centre, spread;
    nullnet_tail tail;
} scale;

/* The data is pooled with the samples, so that the scale treats all of them alike and p stays
 * exact. A count's spread is at least 1, or a motif seen once would outweigh every other. */
static scale scale_of(const nn_tested_row *tested, const nullnet_null_result *null,
                      nullnet_tail tail) {
    const nullnet_row *row = tested->row;
    double own = null->facts.enumerated ? 0 : 1, count = (double)null->samples + own, sum = 0;
    for (size_t i = 0; i < null->samples; i++)
        sum += row->values[i] - row->observed;
    double centre = row->observed + sum / count, squares = own * pow(row->observed - centre, 2);
    for (size_t i = 0; i < null->samples; i++)
        squares += (row->values[i] - centre) * (row->values[i] - centre);
    double least =
        tested->value->metric->parts == NULLNET_PARTS_MOTIFS && !tested->value->is_contrast
            ? 1
            : 1e-300;
    return (scale){.centre = centre, .spread = fmax(sqrt(squares / count), least), .tail = tail};
}

static double statistic(scale scale, double value) {
    double z = (value - scale.centre) / scale.spread;
    return scale.tail == NULLNET_TAIL_HIGH   ? z
           : scale.tail == NULLNET_TAIL_LOW  ? -z
           : scale.tail == NULLNET_TAIL_BOTH ? fabs(z)
                                             : (fabs(value) - fabs(scale.centre)) / scale.spread;
}

/* Step by step down: a row is set against those that are no more extreme than it. */
bool nn_correct_by_values(nn_tested_row *rows, size_t count, const nullnet_null_result *null,
                          nullnet_tail tail) {
    double *highest = nn_allocate(null->samples, sizeof *highest);
    if (!highest)
        return false;
    weighing weighing = weigh(null);
    for (size_t i = 0; i < null->samples; i++)
        highest[i] = -INFINITY;
    for (size_t k = 0; k < count; k++)
        rows[k].key = statistic(scale_of(&rows[k], null, tail), rows[k].row->observed);
    nn_sort_by_key(rows, count);
    for (size_t k = 0; k < count; k++) {
        scale scale = scale_of(&rows[k], null, tail);
        double extreme = weighing.of_data, total = extreme;
        for (size_t i = 0; i < null->samples; i++) {
            double weight = weight_of(&weighing, i);
            highest[i] = fmax(highest[i], statistic(scale, rows[k].row->values[i]));
            extreme += highest[i] >= rows[k].key - TIE ? weight : 0;
            total += weight;
        }
        rows[k].key = extreme / total;
    }
    for (size_t k = count - 1; k-- > 0;)
        rows[k].key = fmax(rows[k].key, rows[k + 1].key);
    for (size_t k = 0; k < count; k++)
        finish(&rows[k], null, 1);
    free(highest);
    return true;
}

typedef struct rung {
    double score, weight; /* once ranked, the weight of this rung and all above it */
} rung;

static int compare_falling(const void *first, const void *second) {
    const rung *a = first, *b = second;
    return a->score != b->score ? (a->score < b->score) - (a->score > b->score)
                                : (a->weight < b->weight) - (a->weight > b->weight);
}

/* The top rung is the data, with any samples that were not drawn: those count against every row. */
static void rank(rung *ladder, const double *extremes, double sign, const nullnet_null_result *null,
                 size_t undrawn) {
    weighing weighing = weigh(null);
    ladder[0] = (rung){INFINITY, weighing.of_data + (double)undrawn};
    for (size_t i = 0; i < null->samples; i++)
        ladder[i + 1] =
            (rung){isnan(extremes[i]) ? -INFINITY : sign * extremes[i], weight_of(&weighing, i)};
    qsort(ladder + 1, null->samples, sizeof *ladder, compare_falling);
    for (size_t i = 0; i < null->samples; i++)
        ladder[i + 1].weight += ladder[i].weight;
}

static double share_at_least(const rung *ladder, size_t rungs, double score) {
    size_t above = 0;
    for (size_t below = rungs; below - above > 1;) {
        size_t middle = (above + below) / 2;
        *(ladder[middle].score < score - TIE ? &below : &above) = middle;
    }
    return ladder[above].weight / ladder[rungs - 1].weight;
}

/* Each tail has its own extreme, as a metric is often skewed. */
bool nn_correct_by_extremes(nn_tested_row *rows, size_t count, const nullnet_null_result *null,
                            const nullnet_test_options *options) {
    size_t rungs = null->samples + 1,
           undrawn = null->stopped_early ? options->samples - null->samples : 0;
    rung *upper = nn_allocate(2 * rungs, sizeof *upper);
    if (!upper)
        return false;
    rung *lower = upper + rungs;
    rank(upper, rows->extremes.largest, 1, null, undrawn);
    rank(lower, rows->extremes.smallest, -1, null, undrawn);
    for (nn_tested_row *tested = rows; tested < rows + count; tested++) {
        bool is_low = tested->row->verdict == NULLNET_VERDICT_LOW;
        tested->key = is_low ? share_at_least(lower, rungs, -tested->score)
                             : share_at_least(upper, rungs, tested->score);
        finish(tested, null, options->tail == NULLNET_TAIL_BOTH ? 2 : 1);
    }
    free(upper);
    return true;
}
