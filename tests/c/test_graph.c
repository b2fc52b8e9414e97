/* Making a simple graph from a list. */
#include "support/support.h"

static void loops_are_dropped_and_repeats_merged(void **state) {
    nullnet_random random = stream(19);
    for (uint32_t nodes = 1; nodes < 200; nodes += 7) {
        nullnet_kind kind = nodes % 2 ? NULLNET_DIRECTED : NULLNET_UNDIRECTED;
        nullnet_edge edges[400];
        double weights[400], (*totals)[200] = nn_allocate_zeroed(200, sizeof *totals);
        nn_random_fill_portable(&random, nodes, (uint32_t *)edges, 2 * NN_COUNT(edges));
        size_t loops = 0, count = 0;
        for (size_t i = 0; i < NN_COUNT(edges); i++) {
            uint32_t u = edges[i].from, v = edges[i].to;
            weights[i] = (double)i + 1;
            loops += u == v;
            if (u != v)
                *(kind == NULLNET_DIRECTED || u < v ? &totals[u][v] : &totals[v][u]) += weights[i];
        }
        nullnet_graph *graph =
            graph_of_list((nullnet_edge_list){kind, nodes, 0, 400, edges, weights});
        const nullnet_edge_list *list = nullnet_graph_edges(graph);
        for (uint32_t u = 0; u < nodes; u++) {
            for (uint32_t v = 0; v < nodes; v++) {
                if (totals[u][v] > 0) {
                    assert_true(list->edges[count].from == u && list->edges[count].to == v);
                    assert_near(list->weights[count++], totals[u][v], 0);
                }
            }
        }
        assert_int_equal(list->count, count);
        assert_int_equal(nullnet_graph_origin(graph).loops_dropped, loops);
        assert_int_equal(nullnet_graph_origin(graph).repeats_merged, 400 - loops - count);
        nullnet_graph_free(graph);
        free(totals);
    }
}

static void a_list_in_both_directions_keeps_its_weights(void **state) {
    nullnet_edge edges[] = {{0, 1}, {1, 0}, {2, 1}, {1, 2}};
    double weights[] = {3, 3, -5, -5};
    nullnet_graph *graph =
        graph_of_list((nullnet_edge_list){NULLNET_UNDIRECTED, 3, 0, 4, edges, weights});
    assert_memory_equal(nullnet_graph_edges(graph)->weights, ((double[]){3, -5}),
                        2 * sizeof(double));
    nullnet_graph_free(graph);
}

static void bad_lists_are_refused(void **state) {
    const nullnet_edge edge = {0, 1};
    const double weight = NAN;
    const struct {
        nullnet_edge_list list;
        nullnet_status status;
    } cases[] = {
        {{NULLNET_UNDIRECTED, 1, 0, 1, &edge}, NULLNET_BAD_INPUT},
        {{NULLNET_TWO_MODE, 3, 2, 1, &edge}, NULLNET_BAD_INPUT},
        {{NULLNET_UNDIRECTED, 2, 0, 1, &edge, &weight}, NULLNET_BAD_INPUT},
        {{NULLNET_UNDIRECTED, NULLNET_MAX_NODES + 1}, NULLNET_TOO_LARGE},
        {{0, 2, 0, 1, &edge}, NULLNET_BAD_OPTION},
    };
    for (size_t i = 0; i < NN_COUNT(cases); i++) {
        nullnet_graph *graph;
        assert_int_equal(nullnet_graph_create(&cases[i].list, nullptr, &graph, nullptr),
                         cases[i].status);
        assert_null(graph);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(loops_are_dropped_and_repeats_merged),
        cmocka_unit_test(a_list_in_both_directions_keeps_its_weights),
        cmocka_unit_test(bad_lists_are_refused),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
