/* Degree sequences, mobility and importance weights, against brute force. */
#include "graph/degrees.h"
#include "graph/graph.h"
#include "graph/mobility.h"
#include "null/degree.h"
#include "null/mobility.h"
#include "support/law.h"

static bool realisable[5 * 5 * 5 * 5 * 5 * 5];

static size_t code_of(const uint32_t *numbers, size_t count) {
    size_t code = 0;
    for (size_t i = 0; i < count; i++)
        code = 5 * code + numbers[i];
    return code;
}

static double mark_degrees(const nullnet_edge_list *graph, const nullnet_edge_list *data) {
    nullnet_degrees *degrees = nn_degrees_of(graph);
    realisable[code_of(degrees->first, degrees->first_count + degrees->second_count)] = true;
    free(degrees);
    return 0;
}

static void graphical_means_that_a_graph_exists(void **state) {
    const nullnet_edge_list shapes[] = {{NULLNET_UNDIRECTED, 5},
                                        {NULLNET_DIRECTED, 3},
                                        {NULLNET_TWO_MODE, 6, 2},
                                        {NULLNET_TWO_MODE, 6, 3}};
    for (size_t i = 0; i < NN_COUNT(shapes); i++) {
        nullnet_graph *empty = graph_of_list(shapes[i]), *graph;
        memset(realisable, 0, sizeof realisable);
        law none = enumerate(empty, false, mark_degrees);
        nullnet_degrees *degrees = nn_degrees_of(&shapes[i]);
        size_t count = degrees->first_count + degrees->second_count;
        for (size_t code = 0; code < (size_t)pow(5, (double)count); code++) {
            for (size_t k = count, rest = code; k-- > 0; rest /= 5)
                nn_numbers_of(degrees)[k] = rest % 5;
            assert_int_equal(nullnet_degrees_realise(degrees, &graph, nullptr) == NULLNET_OK,
                             realisable[code]);
            nullnet_graph_free(graph);
        }
        free(degrees);
        law_free(&none);
        nullnet_graph_free(empty);
    }
}

static void realisations_have_the_degrees(void **state) {
    nullnet_random random = stream(20);
    FOR_EACH_KIND(kind) {
        for (uint32_t i = 1; i < 300; i++) {
            nullnet_graph *graph = random_graph_of(kind, &random, 2 + i % 23, i), *built;
            nullnet_degrees *degrees = nn_degrees_of(nullnet_graph_edges(graph));
            assert_ok(nullnet_degrees_realise(degrees, &built, nullptr));
            nullnet_degrees *found = nn_degrees_of(nullnet_graph_edges(built));
            assert_memory_equal(found->first, degrees->first,
                                (degrees->first_count + degrees->second_count) * sizeof(uint32_t));
            free(degrees);
            free(found);
            nullnet_graph_free(built);
            nullnet_graph_free(graph);
        }
    }
}

static int64_t slow_mobility(const nullnet_edge_list *graph) {
    bool linked[16][16] = {{false}};
    for (size_t i = 0; i < graph->count; i++) {
        linked[graph->edges[i].from][graph->edges[i].to] = true;
        linked[graph->edges[i].to][graph->edges[i].from] |= graph->kind == NULLNET_UNDIRECTED;
    }
    int64_t switches = 0, corners = 0, n = graph->nodes;
    for (int64_t code = 0; code < n * n * n * n; code++) {
        int64_t a = code % n, b = code / n % n, c = code / n / n % n, d = code / n / n / n;
        switches +=
            linked[a][b] && linked[c][d] && a != d && c != b && !linked[a][d] && !linked[c][b];
        corners += d == 0 && linked[a][b] && linked[b][c] && linked[c][a] && !linked[b][a] &&
                   !linked[c][b] && !linked[a][c];
    }
    return switches / (graph->kind == NULLNET_UNDIRECTED ? 4 : 2) + corners / 3;
}

static double check_mobility(const nullnet_edge_list *graph, const nullnet_edge_list *data) {
    nn_scratch scratch = {};
    nn_mobility counts;
    assert_true(nn_count_mobility(graph, &scratch, &counts));
    assert_int_equal(counts.switches + counts.reversals, slow_mobility(graph));
    free(scratch.data);
    return 1;
}

static void the_mobility_formulas_hold_on_all_small_graphs(void **state) {
    const nullnet_edge_list shapes[] = {
        {NULLNET_UNDIRECTED, 6}, {NULLNET_DIRECTED, 4}, {NULLNET_TWO_MODE, 7, 3}};
    for (size_t i = 0; i < NN_COUNT(shapes); i++) {
        nullnet_graph *empty = graph_of_list(shapes[i]);
        law all = enumerate(empty, false, check_mobility);
        assert_int_equal(all.count, (size_t)1 << nn_possible_edges(&shapes[i]));
        law_free(&all);
        nullnet_graph_free(empty);
    }
}

static void the_updated_mobility_stays_exact(void **state) {
    nullnet_random random = stream(21);
    nullnet_job job;
    assert_ok(nn_job_start(&job, &(nullnet_run_options){}, nullptr));
    FOR_EACH_KIND(kind) {
        for (uint32_t i = 0; i < 20; i++) {
            nullnet_graph *graph = random_graph_of(kind, &random, 6 + i % 4, 8 + (size_t)2 * i);
            nullnet_edge_list list = *nullnet_graph_edges(graph);
            assert_near(measure_one(graph, "mobility"), (double)slow_mobility(&list), 0);
            nn_stub_plan plan = {};
            assert_ok(nn_stub_plan_create(&plan, "", &(nullnet_null_request){&list, .job = &job},
                                          &list, (nn_stub_rules){}, nullptr));
            plan.chain.moves = &nn_mobility_moves;
            nn_walker walker = {};
            assert_ok(nn_walker_place(&walker, &plan.chain, list.edges, nullptr));
            for (int step = 0; step < 40; step++) {
                assert_ok(nn_walker_advance(&walker, &plan.chain, 3, &random, nullptr));
                list.edges = nn_pairing_edges(&plan.chain, walker.state);
                assert_int_equal(((nn_mobility_state *)walker.state)->mobility,
                                 slow_mobility(&list));
            }
            nn_walker_free(&walker, &plan.chain);
            nn_stub_plan_release(&plan);
            nullnet_graph_free(graph);
        }
    }
}

static void counts_and_weighted_tests_match_the_enumerations(void **state) {
    json_t *exact = load_exact(), *sequences = json_object_get(exact, "degree_sequences");
    for (size_t i = 0; i < json_array_size(sequences); i++) {
        const json_t *sequence = json_array_get(sequences, i);
        if (json_is_true(json_object_get(sequence, "connected_only")))
            continue;
        nullnet_graph *graph = graph_of_case(sequence);
        nullnet_degrees *degrees = nn_degrees_of(nullnet_graph_edges(graph));
        double truth = json_number_value(json_object_get(sequence, "realisations"));
        nullnet_graph_count count;
        assert_ok(nullnet_degrees_count(degrees, 0, &(nullnet_run_options){}, &count, nullptr));
        assert_near(pow(10, count.log10_count), truth, 1e-6);
        if (degrees->kind != NULLNET_DIRECTED) {
            assert_ok(
                nullnet_degrees_count(degrees, 20000, &(nullnet_run_options){}, &count, nullptr));
            assert_near(pow(10, count.log10_count) / truth, 1, 4.5 * count.relative_error + 1e-9);
            nullnet_test_options options = with_samples(20000);
            options.sampling.sampler = "exact";
            nullnet_result *listed = result_of(graph, "degree", "mobility", options, with_seed(1));
            options.sampling.sampler = "importance";
            nullnet_result *weighted =
                result_of(graph, "degree", "mobility", options, with_seed(1));
            const nullnet_row *expected = listed->nulls[0].rows, *row = weighted->nulls[0].rows;
            assert_near(row->mean, expected->mean, 0.05 * expected->sd + 1e-9);
            assert_near(row->p_high, expected->p_high, 0.02);
            nullnet_result_free(listed);
            nullnet_result_free(weighted);
        }
        free(degrees);
        nullnet_graph_free(graph);
    }
    json_decref(exact);
}

static nullnet_status check_weight(const nullnet_sample *sample, void *sum, nullnet_error *error) {
    double weight = exp(sample->log_weight);
    assert_true(fabs(weight - 50) < 1e-9 || fabs(weight - 175.0 / 3) < 1e-9 ||
                fabs(weight - 350.0 / 3) < 1e-9);
    *(double *)sum += weight;
    return NULLNET_OK;
}

static void importance_samples_are_uniform_only_with_their_weights(void **state) {
    nullnet_graph *prism = graph_of(6, TWO_TRIANGLES " 03 14 25");
    double sum = 0;
    assert_ok(nullnet_sample_null(prism, &nn_null_degree_importance, &DEFAULTS, 20000,
                                  &(nullnet_run_options){}, check_weight, &sum, nullptr, nullptr));
    assert_near(sum / 20000, 70, 0.8);
    law uniform = enumerate(prism, true, nullptr);
    assert_true(score_null(&uniform, prism, "degree", SAMPLER("importance"), 20000) >
                REJECTION_SCORE);
    law_free(&uniform);
    nullnet_graph_free(prism);
}

static void enumeration_gives_exact_tails(void **state) {
    nullnet_graph *graph = graph_of(6, TWO_TRIANGLES);
    nullnet_test_options options = with_samples(9);
    options.sampling.sampler = "exact";
    const struct {
        const char *null;
        size_t graphs;
        double p;
    } cases[] = {{"degree", 70, 1.0 / 7}, {"gnm", 5005, 925.0 / 5005}};
    for (size_t i = 0; i < NN_COUNT(cases); i++) {
        nullnet_result *result =
            result_of(graph, cases[i].null, "triangles", options, with_seed(1));
        const nullnet_row *row = result->nulls[0].rows;
        assert_true(row->samples == cases[i].graphs && row->p_high == cases[i].p &&
                    row->p_error == 0);
        nullnet_result_free(result);
    }
    nullnet_graph_free(graph);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(graphical_means_that_a_graph_exists),
        cmocka_unit_test(realisations_have_the_degrees),
        cmocka_unit_test(the_mobility_formulas_hold_on_all_small_graphs),
        cmocka_unit_test(the_updated_mobility_stays_exact),
        cmocka_unit_test(counts_and_weighted_tests_match_the_enumerations),
        cmocka_unit_test(importance_samples_are_uniform_only_with_their_weights),
        cmocka_unit_test(enumeration_gives_exact_tails),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
