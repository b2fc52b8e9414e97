/* Rows of a test: p-values, moments, corrections and verdicts. */
#include <stdio.h>

#include "support/support.h"

static void small_nulls_give_their_exact_tails(void **state) {
    const struct {
        const char *graph, *null;
        double high, low;
    } cases[] = {{TWO_TRIANGLES, "degree", 1.0 / 7, 1},
                 {SIX_CYCLE, "degree", 1, 6.0 / 7},
                 {TWO_TRIANGLES, "gnm", 925.0 / 5005, 1 - 15.0 / 5005}};
    for (size_t i = 0; i < NN_COUNT(cases); i++) {
        nullnet_graph *graph = graph_of(6, cases[i].graph);
        nullnet_result *result =
            result_of(graph, cases[i].null, "triangles", with_samples(39999), with_seed(i));
        const nullnet_row *row = result->nulls[0].rows;
        assert_near(row->p_high, cases[i].high, 0.008);
        assert_near(row->p_low, cases[i].low, 0.008);
        assert_near(row->p, fmin(1, 2 * fmin(row->p_high, row->p_low)), 0);
        assert_int_equal(row->verdict, NULLNET_VERDICT_NOT_SIGNIFICANT);
        nullnet_result_free(result);
        nullnet_graph_free(graph);
    }
}

static bool four_cliques(uint32_t u, uint32_t v) {
    return u / 5 == v / 5;
}

static void p_is_never_zero_and_too_few_samples_are_named(void **state) {
    nullnet_graph *graph = graph_where(20, four_cliques);
    const struct {
        size_t samples;
        nullnet_verdict verdict;
    } cases[] = {{99, NULLNET_VERDICT_HIGH},
                 {19, NULLNET_VERDICT_HIGH},
                 {18, NULLNET_VERDICT_TOO_FEW_SAMPLES}};
    for (size_t i = 0; i < NN_COUNT(cases); i++) {
        nullnet_test_options options = with_samples(cases[i].samples);
        options.tail = NULLNET_TAIL_HIGH;
        nullnet_result *result = result_of(graph, "gnm", "transitivity", options, with_seed(1));
        assert_near(result->nulls[0].rows[0].p, 1 / ((double)cases[i].samples + 1), 0);
        assert_int_equal(result->nulls[0].rows[0].verdict, cases[i].verdict);
        assert_int_equal(result->nulls[0].samples_needed, 19);
        nullnet_result_free(result);
    }
    nullnet_graph_free(graph);
}

static void a_null_of_one_graph_gives_p_of_one(void **state) {
    const char *graphs[] = {"", "01", "01 02 03 04", "01 02 03 04 12 13 14 23 24 34",
                            "01 02 03 04 12 13"};
    for (size_t i = 0; i < NN_COUNT(graphs); i++) {
        nullnet_graph *graph = graph_of(5, graphs[i]);
        nullnet_result *result =
            result_of(graph, "degree", "clustering", with_samples(99), with_seed(1));
        const nullnet_row *row = result->nulls[0].rows;
        assert_true(result->nulls[0].facts.single_graph);
        assert_true(row->p == 1 && row->p_high == 1 && row->p_low == 1 && row->sd == 0);
        assert_true(row->mean == row->observed && isnan(row->z) && row->reason);
        assert_int_equal(row->verdict, NULLNET_VERDICT_CONSTANT);
        nullnet_result_free(result);
        nullnet_graph_free(graph);
    }
}

static void undefined_values_have_a_reason_and_no_p(void **state) {
    nullnet_graph *cycle = graph_of(6, SIX_CYCLE), *paw = graph_of(4, PAW);
    nullnet_result *result =
        result_of(cycle, "gnm", "assortativity triangles", with_samples(99), with_seed(1));
    const nullnet_row *rows = result->nulls[0].rows;
    assert_true(isnan(rows[0].observed) && isnan(rows[0].p) && isnan(rows[0].z) && rows[0].reason);
    assert_int_equal(rows[0].verdict, NULLNET_VERDICT_UNDEFINED);
    assert_near(rows[1].p_holm, rows[1].p, 0);
    nullnet_result_free(result);

    /* Of the 15 graphs with 4 nodes and 4 edges, 3 are cycles and the rest are paws. */
    result = result_of(paw, "gnm", "assortativity", with_samples(5000), with_seed(1));
    assert_in_range(result->nulls[0].rows[0].samples, 3880, 4120);
    assert_near(result->nulls[0].rows[0].p, 1, 0);
    nullnet_result_free(result);
    nullnet_graph_free(cycle);
    nullnet_graph_free(paw);
}

static void check_row_against_its_values(const nullnet_row *row, size_t samples) {
    double high = 1, low = 1, absolute = 1, sum = 0, squares = 0, below = 0, above = 0;
    double count = (double)samples;
    for (size_t i = 0; i < samples; i++) {
        high += row->values[i] >= row->observed;
        low += row->values[i] <= row->observed;
        absolute += fabs(row->values[i]) >= fabs(row->observed);
        sum += row->values[i];
        squares += pow(row->values[i] - row->mean, 2);
        below += row->values[i] < row->interval_low;
        above += row->values[i] > row->interval_high;
    }
    assert_near(row->p_high, high / (count + 1), 0);
    assert_near(row->p_low, low / (count + 1), 0);
    assert_near(row->p_abs, absolute / (count + 1), 0);
    assert_near(row->mean, sum / count, 1e-12);
    assert_near(row->sd, sqrt(squares / (count - 1)), 1e-12);
    assert_near(row->z, (row->observed - row->mean) / row->sd, 1e-12);
    double tail = fmin(row->p_high, row->p_low);
    assert_near(row->p_error, 2 * sqrt(tail * (1 - tail) / (count + 1)), 1e-15);
    assert_in_range(below, 20, 24);
    assert_in_range(above, 20, 24);
}

static void rows_follow_from_the_sampled_values(void **state) {
    nullnet_random random = stream(16);
    nullnet_graph *graph = random_graph(&random, 60, 200, true);
    nullnet_result *result =
        result_of(graph, "gnp", "clustering transitivity assortativity path-length",
                  with_samples(999), with_seed(1));
    const nullnet_row *rows = result->nulls[0].rows;
    for (size_t v = 0; v < 4; v++) {
        check_row_against_its_values(&rows[v], 999);
        double holm = 0;
        for (size_t step = 0; step < 4; step++) {
            double remaining = 0;
            for (size_t other = 0; other < 4; other++)
                remaining += rows[other].p >= rows[step].p;
            if (rows[step].p <= rows[v].p)
                holm = fmax(holm, remaining * rows[step].p);
        }
        assert_near(rows[v].p_holm, fmin(1, holm), 1e-15);
        assert_int_equal(rows[v].verdict, holm > 0.05     ? NULLNET_VERDICT_NOT_SIGNIFICANT
                                          : rows[v].z > 0 ? NULLNET_VERDICT_HIGH
                                                          : NULLNET_VERDICT_LOW);
    }
    nullnet_result_free(result);
    nullnet_graph_free(graph);
}

static void threads_and_kernels_do_not_change_results(void **state) {
    nullnet_random random = stream(17);
    nullnet_graph *graphs[] = {random_graph(&random, 50, 150, true),
                               random_graph(&random, 2600, 7000, true)};
    for (size_t i = 0; i < 2 * 3 * 2; i++) {
        const nullnet_graph *graph = graphs[i % 2];
        const char *null = (const char *[]){"degree", "gnm", "gnp"}[i / 2 % 3];
        nullnet_test_options options = with_samples(i % 2 ? 7 : 300);
        options.stop_early = i >= 6;
        options.metrics.sources = 600;
        const char *metrics = options.stop_early ? "giant" : "clustering assortativity path-length";
        char *expected = nullptr, *actual;
        FOR_EACH_CPU(cpu) {
            for (unsigned threads = 1; threads <= 3; threads += 2) {
                nullnet_result *result = result_of(graph, null, metrics, options,
                                                   (nullnet_run_options){5, threads, cpu});
                assert_ok(nullnet_report_test(result, NULLNET_STYLE_JSON, &actual, nullptr));
                expected = expected ? expected : strdup(actual);
                assert_string_equal(actual, expected);
                free(actual);
                nullnet_result_free(result);
            }
        }
        free(expected);
    }
    nullnet_graph_free(graphs[0]);
    nullnet_graph_free(graphs[1]);
}

static void stopping_early_ends_at_the_deciding_sample(void **state) {
    nullnet_graph *graph = graph_of(6, TWO_TRIANGLES);
    nullnet_test_options options = with_samples(9999);
    options.stop_early = true;
    options.tail = NULLNET_TAIL_HIGH;
    nullnet_result *result = result_of(graph, "degree", "triangles", options, with_seed(1));
    const nullnet_row *row = result->nulls[0].rows;
    size_t extreme = 0;
    for (size_t i = 0; i < row->samples; i++)
        extreme += row->values[i] == 2;
    assert_true(result->nulls[0].stopped_early && row->values[row->samples - 1] == 2);
    assert_int_equal(extreme, NULLNET_STOP_EARLY_COUNT);
    assert_near(row->p, NULLNET_STOP_EARLY_COUNT / (double)row->samples, 0);
    nullnet_result_free(result);
    nullnet_graph_free(graph);
}

static bool cancel_once_sampling(const nullnet_progress *progress, void *data) {
    return progress->done == 0 || strcmp(progress->stage, "gnm") != 0;
}

static void a_cancelled_run_is_a_shorter_run(void **state) {
    nullnet_random random = stream(18);
    nullnet_graph *graph = random_graph(&random, 500, 2000, false);
    nullnet_result *partial =
        result_of(graph, "gnm", "clustering", with_samples(1000000),
                  (nullnet_run_options){1, 2, .progress = cancel_once_sampling});
    assert_true(partial->partial);
    assert_in_range(partial->nulls[0].samples, 1, 999999);
    nullnet_result *whole = result_of(graph, "gnm", "clustering",
                                      with_samples(partial->nulls[0].samples), with_seed(1));
    assert_false(whole->partial);
    assert_near(partial->nulls[0].rows[0].mean, whole->nulls[0].rows[0].mean, 0);
    assert_near(partial->nulls[0].rows[0].p, whole->nulls[0].rows[0].p, 0);
    nullnet_result_free(partial);
    nullnet_result_free(whole);
    nullnet_graph_free(graph);
}

static nullnet_status draw_one_edge(const void *plan, void *worker, nullnet_random *random,
                                    nullnet_sample *sample, nullnet_error *error) {
    *(nullnet_edge *)worker = (nullnet_edge){0, 1 + nullnet_random_below(random, 2)};
    sample->graph = (nullnet_edge_list){NULLNET_UNDIRECTED, 3, 0, 1, worker};
    return NULLNET_OK;
}

static nullnet_status list_degrees(const nullnet_view *view, double *values) {
    for (uint32_t node = 0; node < view->graph.nodes; node++)
        values[node] = view->adjacency.starts[node + 1] - view->adjacency.starts[node];
    return *(nullnet_status *)view->data;
}

static bool name_node(const nullnet_graph *graph, size_t index, char *name, size_t size) {
    return index < nullnet_graph_edges(graph)->nodes &&
           snprintf(name, size, "%s", nullnet_graph_node_name(graph, index)) > 0;
}

static void users_can_bring_a_null_and_a_vector_metric(void **state) {
    nullnet_status outcome = NULLNET_OK;
    const nullnet_null own_null = {"one-edge", .kinds = NULLNET_UNDIRECTED,
                                   .worker_size = sizeof(nullnet_edge), .draw = draw_one_edge};
    const nullnet_metric own_metric = {"=degree",
                                       .kinds = NULLNET_UNDIRECTED,
                                       .needs = NULLNET_NEED_ADJACENCY,
                                       .compute = list_degrees,
                                       .part_name = name_node,
                                       .data = &outcome};
    const nullnet_null *null = &own_null;
    const nullnet_metric *metric = &own_metric;
    nullnet_test_options options = with_samples(2000);
    options.nulls = &null;
    options.null_count = 1;
    options.metrics = (nullnet_metric_options){&metric, 1};
    nullnet_graph *graph = graph_of(3, "12");
    nullnet_result *result;
    assert_ok(nullnet_test(graph, &options, &(nullnet_run_options){}, &result, nullptr));
    const nullnet_row *rows = result->nulls[0].rows;
    assert_int_equal(result->observed->count, 3);
    assert_string_equal(rows[2].metric, "=degree/2");
    assert_true(rows[0].verdict == NULLNET_VERDICT_LOW && isnan(rows[0].z));
    assert_near(rows[2].mean, 0.5, 0.05);
    char *csv;
    assert_ok(nullnet_report_test(result, NULLNET_STYLE_CSV, &csv, nullptr));
    assert_non_null(strstr(csv, "one-edge,\"'=degree/0\","));
    free(csv);
    nullnet_result_free(result);

    outcome = NULLNET_BAD_INPUT;
    nullnet_error error;
    assert_int_equal(nullnet_test(graph, &options, &(nullnet_run_options){}, &result, &error),
                     outcome);
    assert_null(result);
    assert_non_null(strstr(error.message, "=degree"));
    nullnet_graph_free(graph);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_nulls_give_their_exact_tails),
        cmocka_unit_test(p_is_never_zero_and_too_few_samples_are_named),
        cmocka_unit_test(a_null_of_one_graph_gives_p_of_one),
        cmocka_unit_test(undefined_values_have_a_reason_and_no_p),
        cmocka_unit_test(rows_follow_from_the_sampled_values),
        cmocka_unit_test(threads_and_kernels_do_not_change_results),
        cmocka_unit_test(stopping_early_ends_at_the_deciding_sample),
        cmocka_unit_test(a_cancelled_run_is_a_shorter_run),
        cmocka_unit_test(users_can_bring_a_null_and_a_vector_metric),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
