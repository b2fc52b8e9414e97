/* What is kept of one null's samples. */
#ifndef NN_SIGNIFICANCE_DRAWS_H
#define NN_SIGNIFICANCE_DRAWS_H

#include "significance/pair_tallies.h"
#include "significance/resolved.h"

/* A sample gives a record of numbers: a value for each column, which is a row of one variant; each
 * family's two extreme scores; a log weight; and the diagnostics. Any but the first may be absent.
 */
typedef struct nn_layout {
    size_t width, columns, extremes;
    size_t pairs;      /* floats, which follow the record to the tallies */
    bool keeps_values; /* or else each column has only its running totals */
    bool has_log_weight;
    bool has_diagnostic[NULLNET_MAX_DIAGNOSTICS];
} nn_layout;

/* Where each part of a record begins. */
static inline size_t nn_extremes_place(const nn_layout *layout) {
    return layout->columns;
}

static inline size_t nn_log_weight_place(const nn_layout *layout) {
    return layout->columns + layout->extremes;
}

/* With NULLNET_MAX_DIAGNOSTICS, the record's length. */
size_t nn_diagnostic_place(const nn_layout *layout, size_t index);

static inline size_t nn_record_length(const nn_layout *layout) {
    return nn_diagnostic_place(layout, NULLNET_MAX_DIAGNOSTICS);
}

/* The samples from number `first` on. Starts as all zeros. */
typedef struct nn_draws {
    bool prepared; /* the null's facts and `observed` are known */
    bool with_weights;
    size_t first, count, room;
    size_t near_data; /* the first few, in the data's own arm */
    nn_layout layout;
    double *observed;    /* a caller's own metric may depend on whether the null has weights */
    double *scores;      /* the data's, for each column, if there are extremes */
    double *series;      /* see nn_series */
    nn_running *running; /* for each column, if values are not kept */
    uint64_t attempts, accepted;
    bool stopped_early;
    nn_pair_tallies pairs;
    nn_resolutions resolved;
} nn_draws;

/* What has a p is each column; or if there are pairs, each of those, which these then number. */
static inline size_t nn_count_tested(const nn_draws *draws) {
    return draws->layout.pairs ? draws->layout.pairs : draws->layout.columns;
}

static inline double nn_observed_in(const nn_draws *draws, size_t column) {
    return draws->layout.pairs ? draws->pairs.observed[column]
                               : draws->observed[column % draws->layout.width];
}

nn_tails nn_tails_in(const nn_draws *draws, size_t column);

/* Gives draws that have a layout and a room their arrays. False if memory ran out. */
bool nn_draws_allocate(nn_draws *draws, const nullnet_measurement *observed);
void nn_draws_free(nn_draws *draws);

/* That place of each sample's record; NULL for a value that is not kept. */
double *nn_series(const nn_draws *draws, size_t place);

/* Adds the next sample. */
void nn_draws_add(nn_draws *draws, const double *record);

/* Adds the samples that follow on. False if the two were not kept alike, but for values that only
 * `more` has. */
bool nn_draws_append(nn_draws *draws, const nn_draws *more);

#endif
