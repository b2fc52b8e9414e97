#include "significance/scores.h"

#include <math.h>

/* With fewer, an sd is often so small that its row would drown the others. */
constexpr size_t FEWEST_FOR_A_SCALE = 10;

size_t nn_count_families(const nullnet_measurement *observed) {
    size_t families = 0;
    for (size_t first = 0; first < observed->count; first += nn_count_parts(observed, first))
        families++;
    return families;
}

/* A row that never varied in the pilot is given its family's usual spread. */
static void set_family(nn_scale *scales, const nullnet_measurement *measurement,
                       const nullnet_metric *metric, size_t family) {
    double sum = 0, count = 0;
    for (size_t v = 0; v < nn_width_of(measurement); v++) {
        if (measurement->values[v].metric == metric && scales[v].spread > 0) {
            sum += scales[v].spread;
            count++;
        }
    }
    for (size_t v = 0; v < nn_width_of(measurement); v++) {
        if (measurement->values[v].metric != metric)
            continue;
        scales[v].family = family;
        if (!(scales[v].spread > 0))
            scales[v].spread = count > 0 ? sum / count : 1;
    }
}

void nn_set_scales(nn_scale *scales, const nullnet_measurement *measurement,
                   const nn_running *pilot) {
    for (size_t v = 0; v < nn_width_of(measurement); v++) {
        bool is_known = pilot[v].tails.samples >= FEWEST_FOR_A_SCALE;
        scales[v] = (nn_scale){.centre = is_known ? nn_running_mean(&pilot[v], 0) : NAN,
                               .spread = nn_running_sd(&pilot[v])};
    }
    size_t family = 0;
    for (size_t first = 0; first < measurement->count; first += nn_count_parts(measurement, first))
        set_family(scales, measurement, measurement->values[first].metric, family++);
}

double nn_score(const nn_scale *scale, nullnet_tail tail, double value, double grain) {
    double excess =
        tail == NULLNET_TAIL_ABS ? fabs(value) - fabs(scale->centre) : value - scale->centre;
    return excess / NN_MAX(scale->spread, grain);
}

void nn_find_extremes(const nn_scale *scales, const nullnet_measurement *measurement,
                      size_t families, nullnet_tail tail, nn_values sample, double *extremes) {
    for (size_t i = 0; i < 2 * families; i++)
        extremes[i] = NAN;
    for (size_t v = 0; v < nn_width_of(measurement); v++) {
        double score = nn_score(&scales[v], tail, sample.values[v], sample.grains[v]),
               *own = extremes + 2 * scales[v].family;
        if (score > own[0] || isnan(own[0]))
            own[0] = score;
        if (score < own[1] || isnan(own[1]))
            own[1] = score;
    }
}
