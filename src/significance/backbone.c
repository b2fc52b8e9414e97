/* The significantly high pairs, as a network. */
#include "metric/contrast.h"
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

static nullnet_status take_components(const nullnet_result *result, const json_t *components,
                                      nullnet_graph **out, nullnet_error *error) {
    const json_t *nodes = json_object_get(components, "nodes");
    const nullnet_row *rows = result->nulls->rows + nn_first_component(result->observed);
    size_t room = json_array_size(json_object_get(components, "pairs"));
    nn_arena arena = {};
    const char **names = NN_TAKE(&arena, json_array_size(nodes), const char *);
    nullnet_edge *edges = NN_TAKE(&arena, room, nullnet_edge);
    double *weights = NN_TAKE(&arena, room, double);
    nullnet_edge_list list = nn_shape_of(&result->origin.shape);
    list.nodes = (uint32_t)json_array_size(nodes);
    list.edges = edges;
    list.weights = weights;
    for (uint32_t node = 0; !arena.failed && node < list.nodes; node++)
        names[node] = json_is_string(json_array_get(nodes, node))
                          ? json_string_value(json_array_get(nodes, node))
                          : "";
    nn_component_pair pair;
    for (size_t i = 0; !arena.failed && nn_component_pair_at(result, i, &pair); i++) {
        edges[list.count] = pair.ends;
        weights[list.count] = pair.t;
        list.count += rows[pair.component].verdict == NULLNET_VERDICT_HIGH;
    }
    nullnet_status status =
        arena.failed ? nn_no_memory(error) : nullnet_graph_create(&list, names, out, error);
    nn_arena_free(&arena);
    return status;
}

nullnet_status nullnet_result_backbone(const nullnet_result *result, nullnet_graph **out,
                                       nullnet_error *error) {
    const nn_pair_list *pairs = &nn_run_of(result)->pairs;
    *out = nullptr;
    const json_t *components = json_object_get(nn_cohort_of(result), "components");
    if (json_is_object(components))
        return take_components(result, components, out, error);
    if (pairs->family_count != 1)
        return NN_FAIL(
            error, NULLNET_BAD_OPTION,
            "--backbone is for a test with --per-pair, of one metric, or a contrast by nbs");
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
