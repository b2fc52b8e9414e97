/* Many rows on one scale, so that a sample's largest can stand for them all (Westfall and Young
 * 1993). The scale comes from pilot samples that the test does not count. Given those, the data and
 * the test's samples are still exchangeable, so p is exact after a single pass, in any shards. */
#ifndef NN_SIGNIFICANCE_SCORES_H
#define NN_SIGNIFICANCE_SCORES_H

#include "metric/panel.h"
#include "significance/running.h"

constexpr int NN_PILOT_SAMPLES = 50;

/* Of one column. A centre of NaN leaves it out. */
typedef struct nn_scale {
    double centre, spread;
    size_t family; /* its metric's place among the metrics */
} nn_scale;

size_t nn_count_families(const nullnet_measurement *observed);

/* Each of these is for one variant of a null, and so for a value each. */

/* The pilot's totals are about 0. */
void nn_set_scales(nn_scale *scales, const nullnet_measurement *measurement,
                   const nn_running *pilot);

/* A z; for the tail `abs`, of the absolute value. */
double nn_score(const nn_scale *scale, nullnet_tail tail, double value, double grain);

/* Writes each family's largest score and then its smallest, which are NaN if it has none. */
void nn_find_extremes(const nn_scale *scales, const nullnet_measurement *measurement,
                      size_t families, nullnet_tail tail, nn_values sample, double *extremes);

#endif
