/* The weighted view of a graph: what weighted metrics share, made on first use. A weight is the
 * strength of a tie, so its length is 1 / weight. */
#ifndef NN_METRIC_WEIGHTED_H
#define NN_METRIC_WEIGHTED_H

#include <nullnet/metric.h>

#include "graph/matrices.h"

typedef struct nn_weighted_space {
    nn_scratch roots, corners, arrivals;
    nn_scratch starts, neighbours, weights, marks, matrices[2];
    nn_scratch steps, reached, distances, heap;
} nn_weighted_space;

/* At a node, over the sources that reach it. */
typedef struct nn_arrivals {
    double joined, distance, closeness;
} nn_arrivals;

typedef struct nn_weighted {
    bool is_surveyed, has_negative;
    double largest; /* magnitude */
    const double *roots, *corners;
    const nn_arrivals *arrivals;
    nn_arrivals totals; /* over all ordered pairs, or estimates of those */
} nn_weighted;

/* With its first three fields set. */
nn_weighted *nn_view_weighted(const nullnet_view *view);

const nn_matrix_kernels *nn_view_matrix_kernels(const nullnet_view *view);

/* By edge: the cube root of its weight over the largest. NULL if memory ran out. */
const double *nn_view_roots(const nullnet_view *view);

/* Neighbours with those values, one an edge, beside them; valid until the next call. Its `starts`
 * are NULL if memory ran out. */
nullnet_adjacency nn_view_adjacency_with(const nullnet_view *view, const double *values);

/* The distances from one source to the nodes that it reaches, itself among them. */
typedef struct nn_routes {
    uint32_t source;
    const double *distances; /* by node */
    const uint32_t *reached;
    size_t count;
} nn_routes;

typedef struct nn_route_search {
    nullnet_edge_list graph;
    const bool *is_source; /* NULL if every node is */
    bool backward;
    void (*visit)(const nn_routes *routes, void *data);
    void *data;
} nn_route_search;

/* In any graph whose weights are not negative; the view only lends its space. A small or dense
 * graph takes O(n^3), and any other O(m log n) a source. */
nullnet_status nn_search_routes(const nullnet_view *view, nn_route_search search);

nullnet_status nn_weighted_clustering(const nullnet_view *view, double *value);
nullnet_status nn_weighted_path_length(const nullnet_view *view, double *value);

/* Of a partition whose labels are below the number of nodes; edges with an unlabelled end are left
 * out. Arcs, or with `by_modes` edges from the first mode, have their own null. `spare` has room
 * for four doubles a node. */
double nn_weighted_modularity(const nullnet_edge_list *graph, const uint32_t *labels, bool by_modes,
                              double *spare);

/* As nn_leiden, with any weights that the view has. */
nullnet_status nn_weighted_leiden(const nullnet_view *view, bool by_modes, double *best);

#endif
