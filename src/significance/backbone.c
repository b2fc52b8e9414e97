/* The significantly high pairs, as a network. */
#include "metric/pairs.h"
#include "significance/pair_rows.h"

typedef struct backbone {
    nullnet_edge *edges;
    double *weights;
    size_t count, edge_capacity, weight_capacity;
} backbone;

static bool add_page(backbone *backbone, const nullnet_result *result, size_t first) {
    const nullnet_edge_list *shape = &nn_run_of(result)->pairs.families->shape;
    nn_arena arena = {};
    nullnet_rows page = nn_pair_rows(result, 0, first, NN_PAIRS_A_PAGE, false, &arena);
    bool added =
        !arena.failed &&
        NN_GROW(backbone->edges, backbone->edge_capacity, backbone->count + page.count) &&
        NN_GROW(backbone->weights, backbone->weight_capacity, backbone->count + page.count);
    for (size_t i = 0; added && i < page.count; i++) {
        const nullnet_row *row = &page.rows[i];
        if (row->verdict == NULLNET_VERDICT_HIGH ||
            (row->verdict == NULLNET_VERDICT_LARGE && row->observed > 0)) {
            backbone->edges[backbone->count] = nn_pair_at(shape, first + i);
            backbone->weights[backbone->count++] = row->observed;
        }
    }
    nn_arena_free(&arena);
    return added;
}

nullnet_status nullnet_result_backbone(const nullnet_result *result, nullnet_graph **out,
                                       nullnet_error *error) {
    const nn_pair_list *pairs = &nn_run_of(result)->pairs;
    *out = nullptr;
    if (pairs->family_count != 1)
        return NN_FAIL(error, NULLNET_BAD_OPTION,
                       "--backbone is for a test with --per-pair, of one metric");
    backbone backbone = {};
    bool added = true;
    for (size_t first = 0; added && first < pairs->count; first += NN_PAIRS_A_PAGE)
        added = add_page(&backbone, result, first);
    nullnet_edge_list list = pairs->families->shape;
    list.count = backbone.count;
    list.edges = backbone.edges;
    list.weights = backbone.weights;
    nullnet_status status =
        added ? nullnet_graph_create(&list, pairs->names, out, error) : nn_no_memory(error);
    free(backbone.edges);
    free(backbone.weights);
    return status;
}
