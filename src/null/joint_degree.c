/* The `joint-degree` null: only nodes of equal degree exchange neighbours. That reaches every graph
 * with the same joint degree matrix (Czabarka, Dutle, Erdos and Miklos 2015). */
#include "null/stubs.h"

static nullnet_status prepare(const nullnet_null_request *request, void *plan,
                              nullnet_null_facts *facts, nullnet_error *error) {
    return nn_stub_plan_prepare(plan, "joint-degree", request, request->graph,
                                (nn_stub_rules){.groups = request->graph->degrees}, facts, error);
}

const nullnet_null nn_null_joint_degree = {
    .name = "joint-degree",
    .holds_fixed = "every degree, and the number of edges between each two degrees",
    .kinds = NULLNET_UNDIRECTED,
    .revision = 1,
    .plan_size = sizeof(nn_stub_plan),
    .prepare = prepare,
    .release_plan = nn_stub_plan_release,
    .worker_size = sizeof(nn_walker),
    .draw = nn_stub_plan_draw,
    .release_worker = nn_stub_plan_release_walker,
};
