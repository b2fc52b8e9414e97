/* Metrics of each pair of nodes. */
#include "metric/pairs.h"

#include <math.h>

#include "base/job.h"
#include "metric/workspace.h"

nullnet_edge nn_pair_at(const nullnet_edge_list *shape, size_t index) {
    size_t nodes = shape->nodes;
    if (shape->kind != NULLNET_UNDIRECTED) {
        bool is_arc = shape->kind == NULLNET_DIRECTED;
        size_t heads = nodes - shape->first_mode - is_arc;
        uint32_t from = (uint32_t)(index / heads),
                 to = (uint32_t)(index % heads) + shape->first_mode;
        return (nullnet_edge){from, to + (is_arc && to >= from)};
    }
    /* Counted from the end, the rows have 1, 2, 3 and so on. */
    size_t from_end = nodes * (nodes - 1) / 2 - 1 - index,
           row = (size_t)((sqrt(8 * (double)from_end + 1) - 1) / 2);
    row -= row * (row + 1) / 2 > from_end;
    return (nullnet_edge){(uint32_t)(nodes - 2 - row),
                          (uint32_t)(nodes - 1 - (from_end - row * (row + 1) / 2))};
}

static nullnet_status shared(const nullnet_view *view, nullnet_edge_list *pairs) {
    nullnet_workspace *workspace = view->workspace;
    *pairs = view->graph;
    return NN_KERNEL_FOR(workspace->job->run.cpu, nn_project)(pairs, false,
                                                              &workspace->space->projection)
               ? NULLNET_OK
               : NULLNET_NO_MEMORY;
}

static nullnet_status weight(const nullnet_view *view, nullnet_edge_list *pairs) {
    *pairs = view->graph;
    return NULLNET_OK;
}

const nullnet_metric nn_metric_shared = {
    .name = "shared",
    .definition = "neighbours that a pair has in common; with --per-pair",
    .kinds = NULLNET_ANY_KIND,
    .compute_pairs = shared,
};

const nullnet_metric nn_metric_weight = {
    .name = "weight",
    .definition = "weight of a pair's edge, or 0 if it has none; with --per-pair",
    .kinds = NULLNET_ANY_KIND,
    .needs = NULLNET_NEED_WEIGHTS,
    .compute_pairs = weight,
    .pairs_are_edges = true,
};
