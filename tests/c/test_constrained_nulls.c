/* The nulls that hold more, or less, than the degrees, against their enumerated laws. */
#include "graph/graph.h"
#include "support/law.h"

static void check_law(const nullnet_graph *graph, const char *null, weigher *weigh,
                      size_t expected_graphs) {
    law exact = enumerate(graph, true, weigh);
    assert_true(expected_graphs ? exact.count == expected_graphs : exact.count > 1);
    assert_true(score_null(&exact, graph, null, DEFAULTS, 10000) < REJECTION_SCORE);
    assert_true(score_null(&exact, graph, "degree", DEFAULTS, 2000) > REJECTION_SCORE);
    law_free(&exact);
}

static nullnet_graph *with_kind(nullnet_kind kind, uint32_t nodes, const char *pairs,
                                const double *weights) {
    nullnet_edge edges[16];
    size_t count = (strlen(pairs) + 1) / 3;
    for (size_t i = 0; i < count; i++)
        edges[i] = (nullnet_edge){pairs[3 * i] - '0', pairs[3 * i + 1] - '0'};
    return graph_of_list((nullnet_edge_list){kind, nodes, 0, count, edges, weights});
}

static double same_joint_degrees(const nullnet_edge_list *graph, const nullnet_edge_list *data) {
    int excess[8][8] = {};
    for (size_t i = 0; i < 2 * graph->count; i++) {
        nullnet_edge edge = (i % 2 ? graph : data)->edges[i / 2];
        uint32_t a = data->degrees[edge.from], b = data->degrees[edge.to];
        excess[NN_MIN(a, b)][NN_MAX(a, b)] += i % 2 ? 1 : -1;
    }
    return memcmp(excess, (int[8][8]){}, sizeof excess) == 0;
}

static void joint_degree_is_uniform(void **state) {
    const char *graphs[] = {"01 02 03 14 15 26 37", "01 02 03 12 14 35 46 57"};
    for (size_t i = 0; i < NN_COUNT(graphs); i++) {
        nullnet_graph *graph = graph_of(8, graphs[i]);
        check_law(graph, "joint-degree", same_joint_degrees, 0);
        nullnet_graph_free(graph);
    }
}

static uint32_t block_of(uint32_t node) {
    return node / 3 % 2;
}

static double same_block_counts(const nullnet_edge_list *graph, const nullnet_edge_list *data) {
    int excess[2][2] = {};
    for (size_t i = 0; i < 2 * graph->count; i++) {
        nullnet_edge edge = nn_in_order(i % 2 ? graph : data, i / 2);
        excess[block_of(edge.from)][block_of(edge.to)] += i % 2 ? 1 : -1;
    }
    return memcmp(excess, (int[2][2]){}, sizeof excess) == 0;
}

static void blocks_is_uniform(void **state) {
    const char *graphs[] = {"01 03 12 24 35 45 14", "01 13 30 24 45 52 15"};
    for (size_t i = 0; i < NN_COUNT(graphs); i++) {
        nullnet_graph *graph =
            with_kind(i ? NULLNET_DIRECTED : NULLNET_UNDIRECTED, 6, graphs[i], nullptr);
        nn_attribute *attribute = nn_attribute_add(graph, "side", 4);
        for (uint32_t node = 0; node < 6; node++)
            assert_true(nn_attribute_set(attribute, node, block_of(node) ? "a" : "b", 1));
        graph->has_attribute_table = true;
        check_law(graph, "blocks", same_block_counts, 0);
        nullnet_graph_free(graph);
    }
}

static double same_mutual_degrees(const nullnet_edge_list *graph, const nullnet_edge_list *data) {
    int excess[8] = {};
    for (int side = 0; side < 2; side++) {
        const nullnet_edge *arcs = (side ? graph : data)->edges;
        for (size_t i = 0; i < graph->count * graph->count; i++) {
            nullnet_edge first = arcs[i / graph->count], second = arcs[i % graph->count];
            excess[first.from] +=
                first.from == second.to && first.to == second.from ? 2 * side - 1 : 0;
        }
    }
    return memcmp(excess, (int[8]){0}, sizeof excess) == 0;
}

static void reciprocity_is_uniform(void **state) {
    const char *graphs[] = {"01 10 23 32 04 45 52 13", "01 12 20 34 43"};
    for (size_t i = 0; i < NN_COUNT(graphs); i++) {
        nullnet_graph *graph = with_kind(NULLNET_DIRECTED, 6, graphs[i], nullptr);
        check_law(graph, "reciprocity", same_mutual_degrees, i == 1 ? 2 : 0);
        nullnet_graph_free(graph);
    }
}

static nullnet_status check_connected(const nullnet_sample *sample, void *data,
                                      nullnet_error *error) {
    nullnet_graph *graph = graph_of_list(sample->graph);
    assert_near(measure_one(graph, "connected"), 1, 0);
    assert_memory_equal(nullnet_graph_edges(graph)->degrees, nullnet_graph_edges(data)->degrees,
                        sample->graph.nodes * sizeof(uint32_t));
    nullnet_graph_free(graph);
    return NULLNET_OK;
}

static bool binary_tree(uint32_t u, uint32_t v) {
    return u == (v - 1) / 2;
}

static bool cliques_in_a_chain(uint32_t u, uint32_t v) {
    return v == u + 1 || (u < 60 && u / 4 == v / 4);
}

static void connected_samples_of_fragile_graphs_are_connected(void **state) {
    nullnet_graph *graphs[] = {graph_where(150, binary_tree), graph_where(200, cliques_in_a_chain)};
    for (size_t i = 0; i < NN_COUNT(graphs); i++) {
        nullnet_null_facts facts;
        assert_ok(nullnet_sample_null(graphs[i], nullnet_null_find("connected", nullptr), &DEFAULTS,
                                      30, &(nullnet_run_options){}, check_connected, graphs[i],
                                      &facts, nullptr));
        assert_int_equal(facts.mixing, NULLNET_MIXING_CHOSEN);
        nullnet_graph_free(graphs[i]);
    }
}

typedef struct pairings {
    nullnet_edge_list graph;
    nullnet_null_options rules;
    law law;
    bool as_tested; /* leaves out simple graphs, and simplifies the rest */
} pairings;

static void add_pairing(pairings *search) {
    const nullnet_edge_list *graph = &search->graph;
    double pairings_fewer = 1;
    for (size_t i = 0; i < graph->count; i++) {
        nullnet_edge edge = nn_in_order(graph, i);
        double copies = 1;
        for (size_t j = 0; j < i; j++)
            copies +=
                nn_in_order(graph, j).from == edge.from && nn_in_order(graph, j).to == edge.to;
        if ((edge.from == edge.to && search->rules.no_loops) ||
            (copies > 1 && search->rules.no_repeats))
            return;
        pairings_fewer *=
            copies * (edge.from == edge.to && graph->kind == NULLNET_UNDIRECTED ? 2 : 1);
    }
    nullnet_graph *simple = graph_of_list(*graph);
    if (!search->as_tested || simple->list.count < graph->count)
        law_add(&search->law, key_of(search->as_tested ? &simple->list : graph),
                search->rules.vertex_labelled ? pairings_fewer : 1);
    nullnet_graph_free(simple);
}

/* Tries every stub that is left as the second end of edge `index`. */
static void pair_stubs(pairings *search, uint32_t *ends, size_t index) {
    if (index == search->graph.count)
        add_pairing(search);
    for (size_t pick = 2 * index + 1; pick < 2 * search->graph.count;
         pick += search->graph.kind == NULLNET_UNDIRECTED ? 1 : 2) {
        uint32_t chosen = ends[pick];
        ends[pick] = ends[2 * index + 1];
        ends[2 * index + 1] = chosen;
        pair_stubs(search, ends, index + 1);
        ends[2 * index + 1] = ends[pick];
        ends[pick] = chosen;
    }
}

static void configuration_has_each_of_its_laws(void **state) {
    nullnet_graph *graphs[] = {graph_of(4, PAW " 03"),
                               graph_of(3, "01 12 02"),
                               with_kind(NULLNET_DIRECTED, 3, "01 12 20", nullptr),
                               with_kind(NULLNET_DIRECTED, 3, "01 02 12 20", nullptr),
                               with_kind(NULLNET_DIRECTED, 3, "01 02 10 12 20 21", nullptr),
                               with_kind(NULLNET_DIRECTED, 4, "01 02 12 20 23 31", nullptr)};
    for (size_t i = 0; i < 8 * NN_COUNT(graphs); i++) {
        const nullnet_graph *graph = graphs[i / 8];
        nullnet_edge edges[8];
        pairings search = {*nullnet_graph_edges(graph),
                           {.no_loops = i & 1, .no_repeats = i & 2, .vertex_labelled = i & 4}};
        if (search.graph.kind == NULLNET_UNDIRECTED && search.rules.no_repeats &&
            !search.rules.no_loops)
            continue;
        search.graph.edges = memcpy(edges, search.graph.edges, search.graph.count * sizeof *edges);
        pair_stubs(&search, (uint32_t *)edges, 0);
        assert_true(score_null(&search.law, graph, "configuration", search.rules, 8000) <
                    REJECTION_SCORE);
        search.rules.vertex_labelled ^= true;
        if (i / 8 == 0 && !search.rules.no_repeats)
            assert_true(score_null(&search.law, graph, "configuration", search.rules, 8000) >
                        REJECTION_SCORE);
        law_free(&search.law);
    }
    for (size_t i = 0; i < NN_COUNT(graphs); i++)
        nullnet_graph_free(graphs[i]);
}

static nullnet_status observe_in_test(const nullnet_view *view, double *value) {
    law_observe(view->data, key_of(&view->graph));
    *value = 0;
    return NULLNET_OK;
}

static double score_in_test(pairings *search, const nullnet_graph *graph) {
    nullnet_metric observer = {.name = "observer",
                               .kinds = NULLNET_ANY_KIND,
                               .compute = observe_in_test,
                               .data = &search->law};
    nullnet_test_options options = with_samples(8000);
    options.nulls = (const nullnet_null *[]){nullnet_null_find("configuration", nullptr)};
    options.metrics.list = (const nullnet_metric *[]){&observer};
    options.null_count = options.metrics.count = 1;
    options.sampling = search->rules;
    nullnet_result *result;
    assert_ok(
        nullnet_test(graph, &options, &(nullnet_run_options){.threads = 1}, &result, nullptr));
    nullnet_result_free(result);
    return law_score(&search->law);
}

static void a_test_of_configuration_keeps_the_stored_degrees_and_is_not_simple(void **state) {
    const nullnet_edge stored[] = {{0, 1}, {0, 1}, {1, 2}, {2, 3}, {3, 4}};
    for (size_t i = 0; i < 8; i++) {
        nullnet_edge edges[NN_COUNT(stored)];
        pairings search = {.graph = {.kind = i & 1 ? NULLNET_DIRECTED : NULLNET_UNDIRECTED,
                                     .nodes = 5,
                                     .count = NN_COUNT(stored),
                                     .edges = memcpy(edges, stored, sizeof stored)},
                           .rules = {.no_loops = i & 2, .vertex_labelled = i & 4},
                           .as_tested = true};
        nullnet_graph *graph = graph_of_list(search.graph);
        pair_stubs(&search, (uint32_t *)edges, 0);
        assert_true(score_in_test(&search, graph) < REJECTION_SCORE);
        search.rules.vertex_labelled ^= true;
        if (i == 0)
            assert_true(score_in_test(&search, graph) > REJECTION_SCORE);
        law_free(&search.law);
        nullnet_graph_free(graph);
    }
}

/* The three perfect matchings of four nodes get the three pairs of weights, in each order. A pair
 * of zeros means no edges. */
static void check_matchings(const char *null, const double weights[3][2]) {
    const nullnet_edge matchings[3][2] = {{{0, 1}, {2, 3}}, {{0, 2}, {1, 3}}, {{0, 3}, {1, 2}}};
    law exact = {};
    nullnet_graph *graph = nullptr;
    for (int order = 0; order < 6; order++) {
        nullnet_edge edges[6];
        double values[6];
        size_t count = 0;
        for (int i = 0; i < 6; i++) {
            edges[count] = matchings[(order + (order < 3 ? i / 2 : 3 - i / 2)) % 3][i % 2];
            values[count] = weights[i / 2][i % 2];
            count += values[count] != 0;
        }
        nullnet_edge_list list = {NULLNET_UNDIRECTED, 4, 0, count, edges, values};
        law_add(&exact, key_of(&list), 1);
        graph = graph ? graph : graph_of_list(list);
    }
    assert_true(score_null(&exact, graph, null, DEFAULTS, 600) < REJECTION_SCORE);
    assert_true(score_null(&exact, graph, "weights", DEFAULTS, 600) > REJECTION_SCORE);
    law_free(&exact);
    nullnet_graph_free(graph);
}

static void strength_keeps_strengths_and_signs(void **state) {
    check_matchings("strength", (const double[3][2]){{1, 1}, {2, 2}, {3, 3}});
    check_matchings("strength", (const double[3][2]){{1, 1}, {-3, -3}, {0, 0}});
}

static nullnet_status observe_order(const nullnet_sample *sample, void *law, nullnet_error *error) {
    const uint32_t *from = sample->attributes_from;
    const double *weights = sample->graph.weights;
    law_observe(law, from ? 10 * from[0] + from[1] : (uint64_t)(10 * weights[0] + weights[1]));
    return NULLNET_OK;
}

static void weights_and_labels_are_permuted_uniformly(void **state) {
    nullnet_graph *graph = with_kind(NULLNET_UNDIRECTED, 3, "01 02 12", (double[]){0, 1, 2});
    assert_true(nn_attribute_set(nn_attribute_add(graph, "group", 5), 0, "a", 1));
    law orders = {};
    for (uint64_t first = 0; first < 3; first++)
        for (uint64_t step = 1; step < 3; step++)
            law_add(&orders, 10 * first + (first + step) % 3, 1);
    for (int i = 0; i < 2; i++) {
        assert_ok(nullnet_sample_null(graph, nullnet_null_find(i ? "labels" : "weights", nullptr),
                                      &DEFAULTS, 20000, &(nullnet_run_options){}, observe_order,
                                      &orders, nullptr, nullptr));
        assert_true(law_score(&orders) < REJECTION_SCORE);
    }
    law_free(&orders);
    nullnet_graph_free(graph);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(joint_degree_is_uniform),
        cmocka_unit_test(blocks_is_uniform),
        cmocka_unit_test(reciprocity_is_uniform),
        cmocka_unit_test(connected_samples_of_fragile_graphs_are_connected),
        cmocka_unit_test(configuration_has_each_of_its_laws),
        cmocka_unit_test(a_test_of_configuration_keeps_the_stored_degrees_and_is_not_simple),
        cmocka_unit_test(strength_keeps_strengths_and_signs),
        cmocka_unit_test(weights_and_labels_are_permuted_uniformly),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
