/* Counting the samples that are as extreme as the data, and turning counts into p-values. */
#ifndef NN_SIGNIFICANCE_TAILS_H
#define NN_SIGNIFICANCE_TAILS_H

#include <nullnet/test.h>

typedef struct nn_tail_count {
    size_t extreme;
    size_t decided_at; /* samples seen when `extreme` reached NULLNET_STOP_EARLY_COUNT, or 0 */
} nn_tail_count;

/* Starts as all zeros. */
typedef struct nn_tails {
    size_t samples; /* that are defined */
    nn_tail_count high, low, abs;
} nn_tails;

/* A sample gives such a row its largest value, so p already allows for the rest of its metric. */
static inline bool nn_is_against_largest(const nullnet_value *value) {
    return value->metric->needs & NULLNET_NEED_COHORT;
}

/* The tail in which a row is tested, if that one is asked for. */
static inline nullnet_tail nn_tail_of(const nullnet_value *value, nullnet_tail asked) {
    return nn_is_against_largest(value) ? NULLNET_TAIL_HIGH : asked;
}

/* Equal but for rounding. */
bool nn_ties(double a, double b);

/* Counts the next sample, unless it is undefined. */
void nn_tails_add(nn_tails *tails, double observed, double value);

/* For one side. */
const nn_tail_count *nn_tails_count(const nn_tails *tails, nullnet_tail tail);

/* Whether the sequential rule has fixed p for that tail. */
bool nn_tails_decided(const nn_tails *tails, nullnet_tail tail);

typedef struct nn_p_value {
    double p, error;
} nn_p_value;

constexpr int NN_TAIL_COUNT = NULLNET_TAIL_ABS + 1;

/* For one side. `sequential` applies the rule of Besag and Clifford (1991). `undrawn` is how many
 * samples the run skipped by stopping early; a tail that was still undecided gets the largest p
 * that they could have given it, which keeps it valid. */
nn_p_value nn_tails_p(const nn_tails *tails, nullnet_tail tail, bool sequential, size_t undrawn);

#endif
