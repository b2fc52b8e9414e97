/* A caller's own null model may be wrong in ways that a built-in one cannot. */
#include "graph/graph.h"
#include "support/support.h"

typedef enum fault {
    DROPS_WEIGHTS,
    NAMES_A_STRANGER,
    ADDS_A_NODE
} fault;

static nullnet_status prepare(const nullnet_null_request *request, void *plan,
                              nullnet_null_facts *facts, nullnet_error *error) {
    *(nullnet_null_request *)plan = *request;
    return NULLNET_OK;
}

static nullnet_status draw(const void *plan, void *worker, nullnet_random *random,
                           nullnet_sample *sample, nullnet_error *error) {
    static const nullnet_edge strangers[] = {{0, 1}, {1, 2}, {0, 900000}};
    const nullnet_null_request *request = plan;
    fault fault = *(enum fault *)request->data;
    sample->graph = *request->graph;
    sample->graph.weights = fault == DROPS_WEIGHTS ? nullptr : sample->graph.weights;
    sample->graph.edges = fault == NAMES_A_STRANGER ? strangers : sample->graph.edges;
    sample->graph.nodes += fault == ADDS_A_NODE;
    return NULLNET_OK;
}

static void a_sample_that_a_metric_cannot_use_is_refused(void **state) {
    nullnet_graph *graph = graph_of_list(
        (nullnet_edge_list){NULLNET_UNDIRECTED, 3, 0, 3, (nullnet_edge[]){{0, 1}, {1, 2}, {0, 2}},
                            (double[]){1, 2, 3}});
    assert_true(nn_attribute_set(nn_attribute_add(graph, "group", 5), 0, "a", 1));
    for (fault fault = DROPS_WEIGHTS; fault <= ADDS_A_NODE; fault++) {
        nullnet_null null = {.name = "own",
                             .kinds = NULLNET_ANY_KIND,
                             .uses = NULLNET_USES_ATTRIBUTES,
                             .plan_size = sizeof(nullnet_null_request),
                             .prepare = prepare,
                             .draw = draw,
                             .data = &fault};
        nullnet_test_options options = with_samples(5);
        options.nulls = (const nullnet_null *[]){&null};
        options.metrics.list =
            (const nullnet_metric *[]){nullnet_metric_find("weighted-clustering", nullptr)};
        options.null_count = options.metrics.count = 1;
        nullnet_result *result;
        nullnet_error error;
        assert_int_equal(nullnet_test(graph, &options, &(nullnet_run_options){}, &result, &error),
                         NULLNET_BAD_OPTION);
        assert_non_null(
            strstr(error.message, fault == DROPS_WEIGHTS ? "no weights" : "bad sample"));
    }
    nullnet_graph_free(graph);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sample_that_a_metric_cannot_use_is_refused),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
