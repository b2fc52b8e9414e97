/* A total over all ordered pairs of nodes, from the pairs that begin at a sample of sources.
 *
 * Scaling up would carry the luck of the draw: sources that are more central than most make every
 * distance look short. But the same searches show how central every node is, so that luck can be
 * measured and taken out. On a small-world graph the error then falls as one over the number of
 * sources, and not as its root. */
#ifndef NN_METRIC_ESTIMATE_H
#define NN_METRIC_ESTIMATE_H

#include <nullnet/metric.h>

/* Of one quantity, such as distance. */
typedef struct nn_sampled_pairs {
    /* For each node, its sum over the pairs from the sources to it, and from it to the sources.
     * Without directions they are the same. */
    const double *from_sources, *to_sources;
    size_t stride;  /* between two nodes' sums */
    double squares; /* its sum of squares over the pairs from the sources */
} nn_sampled_pairs;

/* The view has `is_source`. */
double nn_estimate_total(const nullnet_view *view, nn_sampled_pairs pairs);

#endif
