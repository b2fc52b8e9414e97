#include "render/bins.h"

#include <math.h>

nn_bins nn_bins_of(const nullnet_null_result *null, const nullnet_row *row, size_t most) {
    double low = INFINITY, high = -INFINITY, heaviest = -INFINITY, total = 0;
    bool whole = true;
    if (!row->values)
        return (nn_bins){};
    for (size_t i = null->near_data; i < null->samples; i++) {
        low = fmin(low, row->values[i]);
        high = fmax(high, row->values[i]);
        whole &= !(row->values[i] > floor(row->values[i]));
        heaviest = null->log_weights ? fmax(heaviest, null->log_weights[i]) : 0;
    }
    if (!isfinite(high - low) || row->samples == 0)
        return (nn_bins){};
    nn_bins bins = {.count = most, .low = low, .width = (high - low) / (double)most};
    if (whole && fabs(low) + fabs(high) < 1e12) {
        bins.low -= 0.5;
        bins.width = ceil((high - low + 1) / (double)most);
        bins.count = (size_t)ceil((high - low + 1) / bins.width);
    } else if (bins.width <= 1e-12 * fabs(low) + 1e-300) {
        double width = 0.02 * fabs(low) + 1e-300;
        bins = (nn_bins){.count = 1, .low = low - width / 2, .width = width};
    }
    for (size_t i = null->near_data; i < null->samples; i++) {
        if (isnan(row->values[i]))
            continue;
        double weight = null->log_weights ? exp(null->log_weights[i] - heaviest) : 1;
        bins.shares[(size_t)fmin((row->values[i] - bins.low) / bins.width,
                                 (double)bins.count - 1)] += weight;
        total += weight;
    }
    for (size_t i = 0; i < bins.count && total > 0; i++)
        bins.largest = fmax(bins.largest, bins.shares[i] /= total);
    return bins;
}
