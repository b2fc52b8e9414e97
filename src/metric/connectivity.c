/* Metrics of size and connectedness. They ignore direction. */
#include "metric/arithmetic.h"

static nullnet_status edges(const nullnet_view *view, double *value) {
    *value = (double)view->graph.count;
    return NULLNET_OK;
}

static nullnet_status components(const nullnet_view *view, double *value) {
    *value = view->components.count;
    return NULLNET_OK;
}

static nullnet_status giant(const nullnet_view *view, double *value) {
    *value = view->components.largest;
    return NULLNET_OK;
}

static nullnet_status isolated(const nullnet_view *view, double *value) {
    uint32_t count = 0;
    for (uint32_t node = 0; node < view->graph.nodes; node++)
        count += view->graph.degrees[node] == 0;
    *value = count;
    return NULLNET_OK;
}

static nullnet_status no_isolated(const nullnet_view *view, double *value) {
    isolated(view, value);
    *value = *value == 0;
    return NULLNET_OK;
}

static nullnet_status connected(const nullnet_view *view, double *value) {
    *value = view->components.count == 1;
    return NULLNET_OK;
}

const nullnet_metric nn_metric_edges = {
    .name = "edges",
    .definition = "number of edges",
    .kinds = NULLNET_ANY_KIND,
    .compute = edges,
};

const nullnet_metric nn_metric_components = {
    .name = "components",
    .definition = "number of connected components, counting isolated nodes",
    .kinds = NULLNET_ANY_KIND,
    .needs = NULLNET_NEED_COMPONENTS,
    .compute = components,
};

const nullnet_metric nn_metric_giant = {
    .name = "giant",
    .definition = "number of nodes in the largest component",
    .kinds = NULLNET_ANY_KIND,
    .needs = NULLNET_NEED_COMPONENTS,
    .compute = giant,
};

const nullnet_metric nn_metric_isolated = {
    .name = "isolated",
    .definition = "number of nodes with no edge",
    .kinds = NULLNET_ANY_KIND,
    .compute = isolated,
};

const nullnet_metric nn_metric_no_isolated = {
    .name = "no-isolated",
    .definition = "1 if every node has an edge, otherwise 0",
    .kinds = NULLNET_ANY_KIND,
    .compute = no_isolated,
};

const nullnet_metric nn_metric_connected = {
    .name = "connected",
    .definition = "1 if the graph is one component, otherwise 0",
    .kinds = NULLNET_ANY_KIND,
    .needs = NULLNET_NEED_COMPONENTS,
    .compute = connected,
};
