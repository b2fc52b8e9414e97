/* Networks whose weights are correlations. Two nodes that correlate with a third must correlate
 * with each other, so a thresholded matrix of pure noise has more triangles than any rewiring of
 * it. */
#ifndef NN_NULL_CORRELATIONS_H
#define NN_NULL_CORRELATIONS_H

#include "base/job.h"
#include "graph/graph.h"

typedef struct nn_correlations {
    double *eigenvalues; /* falling, without those that are 0 to rounding; the caller frees them */
    size_t rank;         /* their number; 0 if these are not correlations */
    double units;        /* in 1, such as 100, if the weights were rounded; otherwise 0 */
} nn_correlations;

/* Whether the weights are symmetric, within 1 of 0, and with a diagonal of 1, positive
 * semi-definite to rounding. Past NULLNET_MAX_SPECTRUM_NODES only a corner is examined. */
nullnet_status nn_examine_correlations(const nullnet_edge_list *graph, nullnet_job *job,
                                       nn_correlations *correlations, nullnet_error *error);

typedef enum nn_weights_kind {
    NN_PLAIN_WEIGHTS,
    NN_CORRELATIONS,
    NN_SERIES,             /* correlations, with the series that they are of */
    NN_FOLDED_CORRELATIONS /* absolute values, squares or positive parts, which no null suits */
} nn_weights_kind;

/* Of the whole network. A matrix whose weights are too few or too small to fail the examination is
 * plain. */
nullnet_status nn_recognise_correlations(const nullnet_graph *graph, nullnet_job *job,
                                         nn_weights_kind *kind, nullnet_error *error);

#endif
