/* A pair's value is taken as the mean, an effect of each end, and a residual. The pairs among the
 * sources hold the effects of their first ends, which the pairs from all nodes to the sources
 * average away, so the difference between those two means is the luck. It is shrunk by the share of
 * it that is only residuals. */
#include "metric/estimate.h"

#include "metric/arithmetic.h"

constexpr int FEWEST_SOURCES = 8; /* from which luck can be told */

/* Over pairs; and the variance of the nodes' own means. */
typedef struct moments {
    double mean, mean_at_sources, variance;
} moments;

static moments moments_of(const nullnet_view *view, const double *sums, size_t stride,
                          double sources) {
    double nodes = view->graph.nodes, squares = 0;
    nn_sum all = {}, at_sources = {};
    for (uint32_t node = 0; node < view->graph.nodes; node++) {
        nn_add(&all, sums[node * stride]);
        nn_add(&at_sources, view->is_source[node] ? sums[node * stride] : 0);
    }
    double mean = nn_total(all) / (sources * (nodes - 1));
    for (uint32_t node = 0; node < view->graph.nodes; node++) {
        double deviation = sums[node * stride] / (sources - view->is_source[node]) - mean;
        squares += deviation * deviation;
    }
    return (moments){.mean = mean,
                     .mean_at_sources = nn_total(at_sources) / (sources * (sources - 1)),
                     .variance = squares / nodes};
}

double nn_estimate_total(const nullnet_view *view, nn_sampled_pairs pairs) {
    double nodes = view->graph.nodes, sources = 0;
    for (uint32_t node = 0; node < view->graph.nodes; node++)
        sources += view->is_source[node];
    bool directed = pairs.from_sources != pairs.to_sources;
    moments from = moments_of(view, pairs.from_sources, pairs.stride, sources);
    moments to = directed ? moments_of(view, pairs.to_sources, pairs.stride, sources) : from;
    double variance = pairs.squares / (sources * (nodes - 1)) - from.mean * from.mean;
    double share =
        (1 - sources / nodes) / sources; /* of the residuals' variance, in a node's mean */
    double noise = share * fmax(variance - from.variance - to.variance, 0) / (1 - 2 * share);
    double signal = to.variance - noise, mean = from.mean;
    if (sources >= FEWEST_SOURCES && signal > 0)
        mean += signal / (signal + (directed ? 1 : 2) * noise) * (to.mean - to.mean_at_sources);
    return (mean > 0 ? mean : from.mean) * nodes * (nodes - 1);
}
