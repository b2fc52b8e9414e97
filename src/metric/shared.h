/* Metrics that others are built from. */
#ifndef NN_METRIC_SHARED_H
#define NN_METRIC_SHARED_H

#include "metric/search.h"

/* Needs triangles. */
nullnet_status nn_clustering(const nullnet_view *view, double *value);
/* These need distances. The sums are over all ordered pairs, or estimates of those. */
nn_pair_sums nn_sum_pairs(const nullnet_view *view);
nullnet_status nn_path_length(const nullnet_view *view, double *value);

/* Of a partition whose labels are below the number of nodes. `spare` has two entries a node. */
double nn_modularity(const nullnet_edge_list *graph, const uint32_t *labels, uint32_t *spare);
/* For part_alias: where a modularity's partition came from. */
const char *nn_alias_by_attribute(size_t index);
const char *nn_alias_by_search(size_t index);
/* The greatest modularity that a search finds. It depends on the labelled graph alone, so the data
 * and the samples are searched alike. */
nullnet_status nn_leiden(const nullnet_view *view, double *best);

#endif
