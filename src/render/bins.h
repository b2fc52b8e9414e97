/* Histograms of null values. */
#ifndef NN_RENDER_BINS_H
#define NN_RENDER_BINS_H

#include <nullnet/test.h>

constexpr int NN_MOST_BINS = 32;

typedef struct nn_bins {
    size_t count; /* 0 if no value is defined */
    double low, width;
    double shares[NN_MOST_BINS], largest;
} nn_bins;

/* Whole numbers get bins of a whole width, so that none is empty by accident. Importance samples
 * count by their weights. */
nn_bins nn_bins_of(const nullnet_null_result *null, const nullnet_row *row, size_t most);

#endif
