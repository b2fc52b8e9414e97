/* Cores, and the spread of degrees. A node's degree counts its arcs in and out. */
#include <string.h>

#include "metric/arithmetic.h"
#include "metric/workspace.h"

/* For each k in turn, nodes of degree at most k are peeled off until none is left. A node stays in
 * the list that is scanned for as many rounds as its core number, so the time is linear. */
static nullnet_status peel(const nullnet_view *view, uint32_t **cores) {
    uint32_t left = view->graph.nodes, *degrees = nn_take(view, left, sizeof *degrees);
    uint32_t *remaining = nn_take(view, left, sizeof *remaining);
    uint32_t *peeled = nn_take(view, (size_t)left + 1, sizeof *peeled);
    if (nn_ran_out(view))
        return NULLNET_NO_MEMORY;
    *cores = memcpy(degrees, view->graph.degrees, left * sizeof *degrees);
    for (uint32_t node = 0; node < left; node++)
        remaining[node] = node;
    for (uint32_t k = 0; left > 0; k++) {
        uint32_t kept = 0, count = 0;
        for (uint32_t i = 0; i < left; i++) {
            uint32_t node = remaining[kept] = peeled[count] = remaining[i];
            kept += degrees[node] > k;
            count += degrees[node] == k;
        }
        left = kept;
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t *starts = view->adjacency.starts + peeled[i];
            for (uint32_t j = starts[0], end = starts[1]; j < end; j++) {
                uint32_t node = peeled[count] = view->adjacency.neighbours[j],
                         degree = degrees[node];
                count += degree == k + 1;
                degrees[node] = degree - (degree > k);
            }
        }
    }
    return NULLNET_OK;
}

static nullnet_status k_core(const nullnet_view *view, double *value) {
    uint32_t *cores, largest = 0;
    nullnet_status status = peel(view, &cores);
    for (uint32_t node = 0; status == NULLNET_OK && node < view->graph.nodes; node++)
        largest = NN_MAX(largest, cores[node]);
    *value = largest;
    return status;
}

static nullnet_status k_core_per_node(const nullnet_view *view, double *values) {
    uint32_t *cores;
    nullnet_status status = peel(view, &cores);
    for (uint32_t node = 0; status == NULLNET_OK && node < view->graph.nodes; node++)
        values[node] = cores[node];
    return status;
}

static nullnet_status degree_variance(const nullnet_view *view, double *value) {
    nn_int128 nodes = view->graph.nodes, ends = 2 * (nn_int128)view->graph.count;
    uint64_t squares = 0;
    for (uint32_t node = 0; node < view->graph.nodes; node++)
        squares += (uint64_t)view->graph.degrees[node] * view->graph.degrees[node];
    *value = nn_ratio((double)(nodes * squares - ends * ends), (double)(nodes * nodes));
    return NULLNET_OK;
}

const nullnet_metric nn_metric_k_core = {
    .name = "k-core",
    .definition = "largest k for which some subgraph has every degree at least k",
    .kinds = NULLNET_ANY_KIND,
    .needs = NULLNET_NEED_ADJACENCY,
    .compute = k_core,
    .compute_per_node = k_core_per_node,
    .grain = nn_grain_of_count,
};

const nullnet_metric nn_metric_degree_variance = {
    .name = "degree-variance",
    .definition = "variance of the degrees, dividing by n",
    .undefined_when = "the graph has no nodes",
    .kinds = NULLNET_ANY_KIND,
    .compute = degree_variance,
};
