/* Arms are independent given the hub, so only pairs within one add to the variance. Over all lags
 * their products sum to the spread of the arms' means. Lags from the first that is lost in noise
 * are left out, which makes that several times as precise (Geyer 1992). */
#include "significance/correlation.h"

#include <math.h>

#include "null/arms.h"

static double sum_products(const double *values, size_t count, double mean, size_t depth,
                           size_t length, size_t lag) {
    double sum = 0;
    for (size_t i = 0; i + lag < count; i++, depth = depth + 1 < length ? depth + 1 : 0) {
        double product = (values[i] - mean) * (values[i + lag] - mean);
        sum += depth + lag < length && !isnan(product) ? product : 0;
    }
    return sum;
}

double nn_variance_inflation(const double *values, size_t count, nullnet_arms arms, size_t first) {
    if (arms.length < 2 || first < nn_own_arm(arms))
        return 1;
    double sum = 0, defined = 0, inflation = 1;
    for (size_t i = 0; i < count; i++) {
        sum += isnan(values[i]) ? 0 : values[i];
        defined += !isnan(values[i]);
    }
    size_t depth = (first - nn_own_arm(arms)) % arms.length;
    double squares = sum_products(values, count, sum / defined, depth, arms.length, 0);
    for (size_t lag = 1; lag < arms.length; lag++) {
        double share =
            sum_products(values, count, sum / defined, depth, arms.length, lag) / squares;
        if (!(share > (lag > 1 ? 1.5 / sqrt(defined) : 0)))
            break;
        inflation += 2 * share;
    }
    return inflation;
}
