/* The search for the communities of greatest modularity, in a graph that the caller lays out. */
#ifndef NN_METRIC_LEIDEN_H
#define NN_METRIC_LEIDEN_H

#include <nullnet/metric.h>

typedef struct nn_link {
    uint32_t to;
    int32_t arcs; /* either way */
} nn_link;

typedef struct nn_strength {
    int32_t out, in;
} nn_strength;

/* A node's links are links[starts[v]] up to links[starts[v + 1]]; there is room for two an edge. */
typedef struct nn_level {
    uint32_t nodes, *starts;
    nn_link *links;
    nn_strength *strengths;
} nn_level;

typedef struct nn_community_search {
    /* Returns the number of arcs. */
    int64_t (*lay_out)(const nullnet_view *view, void *data, nn_level *level);
    /* The modularity of communities that are by node of that level. */
    double (*rate)(const nullnet_view *view, void *data, const uint32_t *communities);
    void *data;
    unsigned starts;
} nn_community_search;

/* Its random order has a fixed seed. */
nullnet_status nn_search_communities(const nullnet_view *view, nn_community_search asked,
                                     double *best);

#endif
