/* How freely a graph can be rewired. */
#include "graph/mobility.h"

#include "metric/panel.h"

static nullnet_status mobility(const nullnet_view *view, double *value) {
    nn_mobility counts;
    if (!nn_count_mobility(&view->graph, &view->workspace->space->for_metrics, &counts))
        return NULLNET_NO_MEMORY;
    *value = (double)(counts.switches + counts.reversals);
    return NULLNET_OK;
}

const nullnet_metric nn_metric_mobility = {
    .name = "mobility",
    .definition = "number of graphs that are one switch, or one 3-cycle reversal, away",
    .kinds = NULLNET_ANY_KIND,
    .compute = mobility,
};
