#include "significance/tails.h"

#include <math.h>

#include "base/memory.h"

/* Above the rounding of a million terms that are added in another order. A false tie only raises p,
 * where a false difference would be a verdict on rounding. */
constexpr double TIE_TOLERANCE = 1e-10;

const char *nullnet_tail_name(nullnet_tail tail) {
    static const char *const names[] = {"both", "high", "low", "abs"};
    return (size_t)tail < NN_COUNT(names) ? names[tail] : nullptr;
}

bool nn_ties(double a, double b) {
    if (!(fabs(a - b) <= TIE_TOLERANCE * fabs(a)))
        return false;
    bool are_counts = fabs(a) < 0x1p48 && a == floor(a) && b == floor(b);
    return a == b || !are_counts;
}

static void count_if_at_least(nn_tail_count *count, size_t samples, double observed, double value) {
    if ((value >= observed || nn_ties(observed, value)) &&
        ++count->extreme == NULLNET_STOP_EARLY_COUNT)
        count->decided_at = samples;
}

void nn_tails_add(nn_tails *tails, double observed, double value) {
    if (!isfinite(value))
        return;
    tails->samples++;
    count_if_at_least(&tails->high, tails->samples, observed, value);
    count_if_at_least(&tails->low, tails->samples, -observed, -value);
    count_if_at_least(&tails->abs, tails->samples, fabs(observed), fabs(value));
}

const nn_tail_count *nn_tails_count(const nn_tails *tails, nullnet_tail tail) {
    if (tail == NULLNET_TAIL_ABS)
        return &tails->abs;
    return tail == NULLNET_TAIL_HIGH ? &tails->high : &tails->low;
}

bool nn_tails_decided(const nn_tails *tails, nullnet_tail tail) {
    if (tail == NULLNET_TAIL_BOTH)
        return tails->high.decided_at && tails->low.decided_at;
    return nn_tails_count(tails, tail)->decided_at;
}

static nn_p_value share(size_t part, size_t whole) {
    double p = (double)part / (double)whole;
    return (nn_p_value){p, sqrt(p * (1 - p) / (double)whole)};
}

nn_p_value nn_tails_p(const nn_tails *tails, nullnet_tail tail, bool sequential, size_t undrawn) {
    const nn_tail_count *count = nn_tails_count(tails, tail);
    size_t samples = tails->samples;
    if (sequential && count->decided_at)
        return share(NULLNET_STOP_EARLY_COUNT, count->decided_at);
    if (sequential && count->extreme + undrawn >= NULLNET_STOP_EARLY_COUNT)
        return share(NULLNET_STOP_EARLY_COUNT, samples + NULLNET_STOP_EARLY_COUNT - count->extreme);
    return share(count->extreme + undrawn + 1, samples + undrawn + 1);
}
