/* A null with variants says that one of them is true. It is rejected only if all are, in the same
 * direction, so each p is the largest of theirs (Berger 1982). */
#include <math.h>

#include "significance/summary.h"

static double p_in(const nullnet_row *row, nullnet_tail tail) {
    return tail == NULLNET_TAIL_HIGH  ? row->p_high
           : tail == NULLNET_TAIL_LOW ? row->p_low
                                      : row->p_abs;
}

/* Of equal ones, that whose samples come nearest to the data. One with no p is the largest. */
static const nullnet_row *largest_p(const nullnet_row *rows, size_t count, size_t stride,
                                    nullnet_tail tail) {
    const nullnet_row *largest = rows;
    for (const nullnet_row *row = rows; row < rows + count * stride; row += stride) {
        double p = p_in(row, tail), best = p_in(largest, tail);
        if (isnan(p) || p > best ||
            (p == best && (fabs(row->z) < fabs(largest->z) || isnan(largest->z))))
            largest = row;
    }
    return largest;
}

nullnet_row nn_least_significant(const nullnet_row *rows, size_t count, size_t stride,
                                 const nullnet_test_options *options) {
    const nullnet_row *largest[NN_TAIL_COUNT];
    for (nullnet_tail tail = NULLNET_TAIL_HIGH; tail <= NULLNET_TAIL_ABS; tail++)
        largest[tail] = largest_p(rows, count, stride, tail);
    double p_high = largest[NULLNET_TAIL_HIGH]->p_high, p_low = largest[NULLNET_TAIL_LOW]->p_low;
    largest[NULLNET_TAIL_BOTH] = largest[p_high < p_low ? NULLNET_TAIL_HIGH : NULLNET_TAIL_LOW];
    nullnet_row all = *largest[options->tail];
    if (isnan(all.p))
        return all;
    all.p_high = p_high;
    all.p_low = p_low;
    all.p_abs = largest[NULLNET_TAIL_ABS]->p_abs;
    all.p = options->tail == NULLNET_TAIL_BOTH ? fmin(1, 2 * fmin(p_high, p_low)) : all.p;
    all.p_is_bound &= all.p == largest[options->tail]->p;
    bool agree = true;
    for (const nullnet_row *row = rows; row < rows + count * stride; row += stride) {
        all.p_holm = fmax(all.p_holm, fmax(row->p_holm, all.p));
        all.p_family = fmax(all.p_family, fmax(row->p_family, all.p));
        all.borderline = row->p_adjusted > all.p_adjusted ? row->borderline : all.borderline;
        all.p_adjusted = fmax(all.p_adjusted, fmax(row->p_adjusted, all.p));
        agree &= row->verdict == all.verdict;
    }
    if (!agree)
        all.verdict =
            all.p_is_bound ? NULLNET_VERDICT_TOO_FEW_SAMPLES : NULLNET_VERDICT_NOT_SIGNIFICANT;
    return all;
}
