/* The run length that is chosen, and the warning about one that is given. */
#include "support/support.h"

static nullnet_result *run_steps(const nullnet_graph *graph, const char *metric, double steps,
                                 size_t samples, uint64_t seed) {
    nullnet_test_options options = with_samples(samples);
    options.sampling.steps_per_edge = steps;
    return result_of(graph, "degree", metric, options, (nullnet_run_options){.seed = seed});
}

static bool ring_of_nearest_four(uint32_t u, uint32_t v) {
    return v - u <= 2 || v - u >= 998;
}

static void a_lattice_is_forgotten_and_short_runs_are_flagged(void **state) {
    nullnet_graph *ring = graph_where(1000, ring_of_nearest_four);
    nullnet_result *result = run_steps(ring, "triangles", 0, 999, 1);
    assert_int_equal(result->nulls[0].facts.mixing, NULLNET_MIXING_CHOSEN);
    assert_near(result->nulls[0].rows[0].observed, 1000, 0);
    assert_near(result->nulls[0].rows[0].mean, 4.5, 0.3);
    nullnet_result_free(result);
    const double steps[] = {0.001, 0.1, 0.5, 1, 10, 40};
    for (size_t i = 0; i < 10 * NN_COUNT(steps); i++) {
        result = run_steps(ring, "triangles", steps[i / 10], 1, i);
        assert_int_equal(result->nulls[0].facts.mixing,
                         steps[i / 10] <= 1 ? NULLNET_MIXING_TOO_SHORT : NULLNET_MIXING_GIVEN);
        nullnet_result_free(result);
    }
    nullnet_graph_free(ring);
}

static bool path_joined_to_clique(uint32_t u, uint32_t v) {
    return v >= 4 || v == u + 1;
}

static nullnet_status has_first_edge(const nullnet_view *view, double *value) {
    *value = 0;
    for (size_t i = 0; i < view->graph.count; i++)
        *value += view->graph.edges[i].from + view->graph.edges[i].to == 1;
    return NULLNET_OK;
}

static void a_nearly_frozen_null_is_still_sampled_evenly(void **state) {
    const nullnet_metric metric = {"has-01", .kinds = NULLNET_UNDIRECTED,
                                   .compute = has_first_edge};
    const nullnet_metric *list = &metric;
    /* The second has isolated nodes too, so that it is not dense. */
    nullnet_graph *graphs[2] = {graph_where(30, path_joined_to_clique)};
    nullnet_edge_list padded = *nullnet_graph_edges(graphs[0]);
    padded.nodes = 100;
    graphs[1] = graph_of_list(padded);
    for (int i = 0; i < 2; i++) {
        nullnet_test_options options = with_samples(1999);
        options.metrics = (nullnet_metric_options){&list, 1};
        nullnet_result *result;
        assert_ok(
            nullnet_test(graphs[i], &options, &(nullnet_run_options){.seed = 1}, &result, nullptr));
        assert_near(result->nulls[0].rows[0].mean, 0.5, 0.045);
        nullnet_result_free(result);
        nullnet_graph_free(graphs[i]);
    }
}

/* Nearly a threshold graph, so that few attempts succeed, but no node can be peeled off. */
static bool nearly_nested(uint32_t u, uint32_t v) {
    return v < 40 ? u + v < 40 : u == 40;
}

static void a_slow_chain_gets_a_longer_run(void **state) {
    nullnet_graph *slow = graph_where(42, nearly_nested);
    nullnet_result *chosen = run_steps(slow, "triangles", 0, 400, 1);
    double steps = chosen->nulls[0].facts.steps_per_edge;
    assert_true(steps > 10);
    nullnet_result *longer = run_steps(slow, "triangles", 10 * steps, 400, 2);
    const nullnet_row *row = chosen->nulls[0].rows, *reference = longer->nulls[0].rows;
    assert_near(row->mean, reference->mean, 0.3 * reference->sd);
    assert_near(row->sd, reference->sd, 0.25 * reference->sd);
    nullnet_result_free(chosen);
    nullnet_result_free(longer);
    nullnet_graph_free(slow);
}

static void the_run_length_depends_on_the_degrees_alone(void **state) {
    nullnet_graph *graphs[] = {graph_of(6, TWO_TRIANGLES), graph_of(6, SIX_CYCLE)};
    for (uint64_t seed = 0; seed < 10; seed++) {
        nullnet_result *first = run_steps(graphs[0], "triangles", 0, 1, seed);
        nullnet_result *second = run_steps(graphs[1], "triangles", 0, 1, seed);
        assert_near(first->nulls[0].facts.steps_per_edge, second->nulls[0].facts.steps_per_edge, 0);
        nullnet_result_free(first);
        nullnet_result_free(second);
    }
    nullnet_graph_free(graphs[0]);
    nullnet_graph_free(graphs[1]);
}

/* Of the 36 pairs of edges, a six-cycle has 12 switches and two triangles have 18. */
static void the_acceptance_rate_is_the_mean_mobility(void **state) {
    nullnet_graph *graph = graph_of(6, TWO_TRIANGLES);
    nullnet_result *result = run_steps(graph, "triangles", 500, 200, 1);
    assert_near(result->nulls[0].acceptance_rate, (6.0 * 12 + 18) / 7 / 36, 0.003);
    nullnet_result_free(result);
    nullnet_graph_free(graph);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lattice_is_forgotten_and_short_runs_are_flagged),
        cmocka_unit_test(a_nearly_frozen_null_is_still_sampled_evenly),
        cmocka_unit_test(a_slow_chain_gets_a_longer_run),
        cmocka_unit_test(the_run_length_depends_on_the_degrees_alone),
        cmocka_unit_test(the_acceptance_rate_is_the_mean_mobility),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
