/* Each null model against its enumerated law, with biased samplers as controls. */
#include "graph/components.h"
#include "graph/graph.h"
#include "null/switch.h"
#include "support/law.h"

static size_t samples_for(const law *law) {
    return NN_MAX(20000, 6 * law->count);
}

typedef enum schedule {
    AT_RANDOM,
    IN_ROUNDS,
    SUCCESSES_ONLY
} schedule;

/* The score of independent runs from the graph. A control repeats each attempt until it succeeds.
 */
static double score_runs(law *law, const nullnet_graph *graph, const nn_moves *moves,
                         uint64_t steps, schedule schedule, size_t samples) {
    bool in_rounds = schedule == IN_ROUNDS, successes_only = schedule == SUCCESSES_ONLY;
    nullnet_job job;
    assert_ok(nn_job_start(&job, &(nullnet_run_options){}, nullptr));
    nn_chain chain = {.moves = moves, .job = &job, .graph = *nullnet_graph_edges(graph)};
    chain.in_rounds = in_rounds;
    steps *= in_rounds ? nn_round_length(chain.graph.count) : 1;
    nn_walker walker = {};
    nullnet_random random = stream(steps);
    for (size_t i = 0; i < samples; i++) {
        assert_ok(nn_walker_place(&walker, &chain, chain.graph.edges, nullptr));
        do
            assert_ok(
                nn_walker_advance(&walker, &chain, steps - walker.accepted, &random, nullptr));
        while (successes_only && walker.accepted < steps);
        nullnet_edge_list sample = chain.graph;
        sample.edges = moves->edges(&chain, walker.state);
        law_observe(law, key_of(&sample));
    }
    nn_walker_free(&walker, &chain);
    return law_score(law);
}

static bool is_true(const json_t *sequence, const char *key) {
    return json_is_true(json_object_get(sequence, key));
}

static double is_connected(const nullnet_edge_list *graph, const nullnet_edge_list *data) {
    uint32_t roots[16], sizes[16];
    return sizes[nn_find_components(graph, roots, sizes)] == graph->nodes;
}

static void check_switching(const json_t *sequence, const nullnet_graph *graph, law *uniform) {
    size_t samples = samples_for(uniform);
    /* Switches alone must fail where 3-cycles need reversing. An even and an odd length, in case
     * the chain is periodic. */
    bool reach_all = json_integer_value(json_object_get(sequence, "swap_components")) == 1;
    assert_int_equal(score_runs(uniform, graph, &nn_switch_hashed_moves, 500, AT_RANDOM,
                                samples / 2) < REJECTION_SCORE,
                     reach_all);
    assert_int_equal(score_runs(uniform, graph, &nn_switch_matrix_moves, 501, AT_RANDOM,
                                samples / 2) < REJECTION_SCORE,
                     reach_all);
    assert_int_equal(score_runs(uniform, graph, &nn_switch_hashed_moves, 120, IN_ROUNDS,
                                samples / 2) < REJECTION_SCORE,
                     reach_all);
    assert_int_equal(score_runs(uniform, graph, &nn_switch_matrix_moves, 121, IN_ROUNDS,
                                samples / 2) < REJECTION_SCORE,
                     reach_all);
    /* The bias on the 5 by 5 table is slight, and needs ten times the samples. */
    if (json_object_get(sequence, "success_only") || is_true(sequence, "success_only_periodic"))
        assert_true(score_runs(uniform, graph, &nn_switch_matrix_moves, 20, SUCCESSES_ONLY,
                               (nullnet_graph_edges(graph)->first_mode == 5 ? 50 : 5) * samples) >
                    REJECTION_SCORE);
}

static void every_sampler_is_uniform_and_the_controls_are_not(void **state) {
    json_t *exact = load_exact(), *sequences = json_object_get(exact, "degree_sequences");
    assert_int_equal(json_array_size(sequences), 21);
    for (size_t i = 0; i < json_array_size(sequences); i++) {
        const json_t *sequence = json_array_get(sequences, i);
        nullnet_graph *graph = graph_of_case(sequence);
        bool connected = is_true(sequence, "connected_only");
        law uniform = enumerate(graph, true, connected ? is_connected : nullptr);
        assert_int_equal(uniform.count,
                         json_integer_value(json_object_get(sequence, "realisations")));
        size_t samples = samples_for(&uniform);
        assert_true(score_null(&uniform, graph, connected ? "connected" : "degree", DEFAULTS,
                               samples) < REJECTION_SCORE);
        const char *others[] = {"curveball", "mobility", "restart", "exact"};
        bool slow_to_restart = nullnet_graph_edges(graph)->count > 15;
        for (size_t k = 0; !connected && k < NN_COUNT(others); k++)
            assert_true(score_null(&uniform, graph, "degree", SAMPLER(others[k]),
                                   k == 2 && slow_to_restart ? 1000 : NN_MIN(samples / 3, 20000)) <
                        REJECTION_SCORE);
        if (!connected)
            check_switching(sequence, graph, &uniform);
        law_free(&uniform);
        nullnet_graph_free(graph);
    }
    json_decref(exact);
}

/* These include dense graphs, and nodes that are joined to all others or to none. */
static void degree_null_is_uniform_on_random_small_graphs(void **state) {
    nullnet_random random = stream(9);
    FOR_EACH_KIND(kind) {
        for (uint32_t i = 0; i < 40; i++) {
            nullnet_graph *graph =
                random_graph_of(kind, &random, (kind == NULLNET_DIRECTED ? 3 : 5) + i % 3, 3 + i);
            law uniform = enumerate(graph, true, nullptr);
            assert_true(score_null(&uniform, graph, "degree", DEFAULTS, 3000) < REJECTION_SCORE);
            law_free(&uniform);
            nullnet_graph_free(graph);
        }
    }
}

static double same_edge_count(const nullnet_edge_list *graph, const nullnet_edge_list *data) {
    return graph->count == data->count;
}

static double independent_edges(const nullnet_edge_list *graph, const nullnet_edge_list *data) {
    double p = (double)data->count / (double)nn_possible_edges(data);
    return pow(p / (1 - p), (double)graph->count);
}

static void gnm_and_gnp_have_their_laws_at_any_density(void **state) {
    nullnet_random random = stream(10);
    FOR_EACH_KIND(kind) {
        for (size_t pairs = 2; pairs < 14; pairs += 3) {
            nullnet_graph *graph = random_graph_of(kind, &random,
                                                   kind == NULLNET_DIRECTED   ? 4
                                                   : kind == NULLNET_TWO_MODE ? 7
                                                                              : 5,
                                                   pairs);
            law fixed = enumerate(graph, false, same_edge_count);
            law independent = enumerate(graph, false, independent_edges);
            assert_true(score_null(&fixed, graph, "gnm", DEFAULTS, 20000) < REJECTION_SCORE);
            assert_true(score_null(&fixed, graph, "gnm", SAMPLER("exact"), 20000) <
                        REJECTION_SCORE);
            assert_true(score_null(&independent, graph, "gnp", DEFAULTS, 30000) < REJECTION_SCORE);
            assert_true(score_null(&independent, graph, "gnm", DEFAULTS, 3000) > REJECTION_SCORE);
            law_free(&fixed);
            law_free(&independent);
            nullnet_graph_free(graph);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_sampler_is_uniform_and_the_controls_are_not),
        cmocka_unit_test(degree_null_is_uniform_on_random_small_graphs),
        cmocka_unit_test(gnm_and_gnp_have_their_laws_at_any_density),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
