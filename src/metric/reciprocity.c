/* How often an arc is returned. */
#include "graph/bit_matrix.h"
#include "metric/arithmetic.h"
#include "metric/workspace.h"

/* A matrix is used where clearing it costs no more than a few words an arc. */
static nullnet_status reciprocity(const nullnet_view *view, double *value) {
    const nullnet_edge_list *graph = &view->graph;
    nn_bit_matrix matrix = {nullptr, nn_words_for(graph->nodes)};
    size_t returned = 0;
    if (graph->nodes * matrix.row_words <= 16 * graph->count) {
        matrix.words = nn_take_zeroed(view, graph->nodes * matrix.row_words, sizeof(uint64_t));
        if (matrix.words)
            nn_bit_set_edges(matrix, graph);
        for (size_t i = 0; matrix.words && i < graph->count; i++)
            returned += nn_bit_get(matrix, graph->edges[i].to, graph->edges[i].from);
    } else {
        const nn_ranked *ranked = nn_view_ranked(view);
        returned = 2 * graph->count;
        for (uint32_t rank = 0; rank < ranked->nodes; rank++)
            returned -= nn_ranked_degree(ranked, rank);
    }
    *value = nn_ratio((double)returned, (double)graph->count);
    return nn_ran_out(view) ? NULLNET_NO_MEMORY : NULLNET_OK;
}

const nullnet_metric nn_metric_reciprocity = {
    .name = "reciprocity",
    .definition = "share of arcs whose reverse is present",
    .undefined_when = "there are no arcs",
    .kinds = NULLNET_DIRECTED,
    .is_default = true,
    .compute = reciprocity,
};
