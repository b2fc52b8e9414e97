/* On graphs drawn from the null, p is at most alpha no more often than alpha. */
#include "null/arms.h"
#include "null/switch.h"
#include "significance/tails.h"
#include "support/support.h"

constexpr int NODES = 16;
constexpr int EDGES = 24;
constexpr int MOST_COPIES = 6;
constexpr int TRIALS = 3000;

/* Exactly uniform over the graphs with copies of these degrees, and independent of the library's
 * samplers: pair stubs at random, and start again on any loop or repeat. */
static nullnet_graph *draw_with_copies(nullnet_random *random, uint32_t copies) {
    const uint32_t degrees[NODES] = {5, 5, 4, 4, 4, 3, 3, 3, 3, 3, 2, 2, 2, 2, 2, 1};
    for (;;) {
        uint32_t stubs[2 * EDGES * MOST_COPIES] = {}, count = 0;
        for (uint32_t node = 0; node < NODES * copies; node++) {
            for (uint32_t i = 0; i < degrees[node % NODES]; i++, count++) {
                uint32_t place = nullnet_random_below(random, count + 1);
                stubs[count] = stubs[place];
                stubs[place] = node;
            }
        }
        nullnet_graph *graph = graph_of_list((nullnet_edge_list){
            NULLNET_UNDIRECTED, NODES * copies, 0, count / 2, (nullnet_edge *)stubs});
        if (nullnet_graph_edges(graph)->count == count / 2)
            return graph;
        nullnet_graph_free(graph);
    }
}

static nullnet_graph *draw_with_degrees(nullnet_random *random) {
    return draw_with_copies(random, 1);
}

static nullnet_graph *draw_with_edges(nullnet_random *random) {
    for (;;) {
        nullnet_graph *graph = random_graph(random, NODES, EDGES, false);
        if (nullnet_graph_edges(graph)->count == EDGES)
            return graph;
        nullnet_graph_free(graph);
    }
}

static void assert_rate(size_t rejections, double least, double alpha) {
    assert_in_range(rejections, least * TRIALS,
                    alpha * TRIALS + 3.5 * sqrt(TRIALS * alpha * (1 - alpha)));
}

/* `least` guards against a test that is valid because it never rejects. */
static void check_rates(const char *null, nullnet_graph *(*draw)(nullnet_random *),
                        nullnet_test_options options, double least) {
    nullnet_random random = stream(14);
    size_t high = 0, low = 0, absolute = 0, chosen = 0, family = 0;
    for (uint64_t trial = 0; trial < TRIALS; trial++) {
        nullnet_graph *graph = draw(&random);
        nullnet_result *result =
            result_of(graph, null, "assortativity clustering", options, with_seed(trial));
        const nullnet_row *rows = result->nulls[0].rows;
        high += rows[0].p_high <= options.alpha;
        low += rows[0].p_low <= options.alpha;
        absolute += rows[0].p_abs <= options.alpha;
        chosen += rows[0].p <= options.alpha;
        family += fmin(rows[0].p_holm, rows[1].p_holm) <= options.alpha;
        nullnet_result_free(result);
        nullnet_graph_free(graph);
    }
    assert_rate(chosen, least, options.alpha);
    assert_rate(high, 0, options.alpha);
    assert_rate(low, 0, options.alpha);
    assert_rate(absolute, 0, options.alpha);
    assert_rate(family, 0, options.alpha);
}

static void switching_is_valid_at_any_run_length(void **state) {
    nullnet_test_options options = with_samples(39);
    options.alpha = 0.1;
    options.sampling.steps_per_edge = 1;
    check_rates("degree", draw_with_degrees, options, 0.06);
    options.sampling.steps_per_edge = 0.1;
    check_rates("degree", draw_with_degrees, options, 0.02);
}

/* Switching with one step between samples, and two to an arm. As a control, every sample follows
 * the one before, from the data. */
typedef struct slow_chain {
    bool in_rounds, is_plain;
} slow_chain;

static nullnet_status prepare_slow(const nullnet_null_request *request, void *plan,
                                   nullnet_null_facts *facts, nullnet_error *error) {
    const slow_chain *kind = request->data;
    size_t edges = request->graph->count;
    uint64_t step = kind->in_rounds ? nn_round_length(edges) : 1;
    nn_chain *chain = plan;
    *chain = (nn_chain){.name = "slow",
                        .moves = &nn_switch_matrix_moves,
                        .job = request->job,
                        .graph = *request->graph,
                        .data_edges = edges,
                        .stride = step,
                        .in_rounds = kind->in_rounds,
                        .arms = request->arms,
                        .gap = step};
    if (kind->is_plain)
        chain->arms = (nullnet_arms){.length = 1000, .after = 999};
    return nn_chain_prepare(chain, chain->graph.edges, 2.0 * (double)step / (double)edges, facts,
                            error);
}

static nullnet_status draw_slow(const void *chain, void *walker, nullnet_random *random,
                                nullnet_sample *sample, nullnet_error *error) {
    return nn_chain_draw(chain, walker, random, sample, error);
}

static void release_slow(void *chain) {
    nn_chain_free(chain);
}

static void release_slow_walker(const void *chain, void *walker) {
    nn_walker_free(walker, chain);
}

static size_t rejections_of(slow_chain kind, size_t samples) {
    nullnet_null null = {.name = "slow",
                         .kinds = NULLNET_ANY_KIND,
                         .plan_size = sizeof(nn_chain),
                         .prepare = prepare_slow,
                         .release_plan = release_slow,
                         .worker_size = sizeof(nn_walker),
                         .draw = draw_slow,
                         .release_worker = release_slow_walker,
                         .data = &kind};
    nullnet_test_options options = with_samples(samples);
    options.nulls = (const nullnet_null *[]){&null};
    options.metrics.list =
        (const nullnet_metric *[]){nullnet_metric_find("assortativity", nullptr)};
    options.null_count = options.metrics.count = 1;
    nullnet_random random = stream(16);
    size_t rejections = 0;
    for (uint64_t trial = 0; trial < TRIALS; trial++) {
        nullnet_graph *graph = draw_with_copies(&random, MOST_COPIES);
        nullnet_result *result;
        assert_ok(nullnet_test(graph, &options, &(nullnet_run_options){.seed = trial, .threads = 1},
                               &result, nullptr));
        rejections += result->nulls->rows->p <= 0.1;
        nullnet_result_free(result);
        nullnet_graph_free(graph);
    }
    return rejections;
}

static void arms_are_valid_where_one_plain_chain_is_not(void **state) {
    assert_rate(rejections_of((slow_chain){}, 102), 0.01, 0.1);
    assert_rate(rejections_of((slow_chain){}, 410), 0.04, 0.1);
    assert_rate(rejections_of((slow_chain){.in_rounds = true}, 99), 0.06, 0.1);
    assert_true(rejections_of((slow_chain){.is_plain = true}, 39) > 0.15 * TRIALS);
}

static void the_data_is_as_likely_at_one_place_as_at_another(void **state) {
    enum {
        SEEDS = 200000,
        SAMPLES = 102 /* twenty arms of five, and one of three */
    };
    double counts[2][5] = {};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        nullnet_arms arms = nn_plan_arms(seed, SAMPLES, UINT32_MAX);
        assert_true(arms.length == 5 && (nn_own_arm(arms) == 4 || nn_own_arm(arms) == 2));
        counts[nn_own_arm(arms) == 2][arms.before]++;
    }
    for (size_t place = 0; place < 8; place++) {
        double expected = (place < 5 ? 20.0 : 1.0) * SEEDS / (SAMPLES + 1);
        assert_near(counts[place / 5][place % 5], expected, 4 * sqrt(expected));
    }
}

/* Over many seeds, a mean varies as its sd and effective samples say. */
static void effective_samples_tell_the_error_of_a_mean(void **state) {
    enum {
        RUNS = 400
    };
    nullnet_random random = stream(17);
    nullnet_graph *graph = draw_with_degrees(&random);
    double sum = 0, squares = 0, claimed = 0, effective = 0;
    for (uint64_t seed = 0; seed < RUNS; seed++) {
        nullnet_result *result =
            result_of(graph, "degree", "assortativity", with_samples(999), with_seed(seed));
        const nullnet_row *row = result->nulls->rows;
        sum += row->mean;
        squares += row->mean * row->mean;
        claimed += row->sd * row->sd / row->effective_samples / RUNS;
        effective += row->effective_samples / RUNS;
        nullnet_result_free(result);
    }
    assert_near((squares - sum * sum / RUNS) / (RUNS - 1) / claimed, 1, 0.25);
    assert_in_range(effective, 700, 975);
    nullnet_graph_free(graph);
}

static void gnm_is_valid(void **state) {
    check_rates("gnm", draw_with_edges, with_samples(39), 0.035);
}

static void stopping_early_is_valid(void **state) {
    nullnet_test_options options = with_samples(99);
    options.sampling.steps_per_edge = 0.5;
    options.stop_early = true;
    options.tail = NULLNET_TAIL_HIGH;
    options.alpha = 0.4; /* large, so that runs which stop early can reject */
    check_rates("degree", draw_with_degrees, options, 0.3);
}

/* Runs straight from the data, without a hub, would centre on the data at this length. */
static void samples_centre_on_the_hub_and_not_on_the_data(void **state) {
    nullnet_random random = stream(15);
    nullnet_graph *graph = draw_with_degrees(&random);
    nullnet_test_options options = with_samples(400);
    options.sampling.steps_per_edge = 0.2;
    double lowest = INFINITY, highest = -INFINITY, sd = 0;
    for (uint64_t seed = 0; seed < 20; seed++) {
        nullnet_result *result =
            result_of(graph, "degree", "assortativity", options, with_seed(seed));
        lowest = fmin(lowest, result->nulls[0].rows[0].mean);
        highest = fmax(highest, result->nulls[0].rows[0].mean);
        sd = result->nulls[0].rows[0].sd;
        nullnet_result_free(result);
    }
    assert_true(highest - lowest > sd);
    nullnet_graph_free(graph);
}

/* Over every order of extreme and ordinary samples, by the chance of each under the null: the
 * data's rank is uniform, so the next sample is extreme with chance (f + 1) / (T + 2). */
static void the_sequential_rule_is_exact(void **state) {
    enum {
        PLANNED = 60,
        H = NULLNET_STOP_EARLY_COUNT
    };
    double chance[PLANNED + 1][H + 1] = {{1}}, p_values[2 * PLANNED], chances[2 * PLANNED];
    size_t endings = 0;
    for (size_t seen = 0; seen <= PLANNED; seen++) {
        for (size_t extreme = 0; extreme <= NN_MIN(seen, H); extreme++) {
            double here = chance[seen][extreme];
            if (extreme == H || seen == PLANNED) {
                nn_tails tails = {seen, .high = {extreme, extreme == H ? seen : 0}};
                p_values[endings] = nn_tails_p(&tails, NULLNET_TAIL_HIGH, true, PLANNED - seen).p;
                chances[endings++] = here;
                continue;
            }
            chance[seen + 1][extreme + 1] += here * (double)(extreme + 1) / (double)(seen + 2);
            chance[seen + 1][extreme] += here * (double)(seen + 1 - extreme) / (double)(seen + 2);
        }
    }
    for (size_t i = 0; i < endings; i++) {
        double at_most = 0;
        for (size_t j = 0; j < endings; j++)
            at_most += p_values[j] <= p_values[i] ? chances[j] : 0;
        assert_near(at_most, p_values[i], 1e-12);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(switching_is_valid_at_any_run_length),
        cmocka_unit_test(arms_are_valid_where_one_plain_chain_is_not),
        cmocka_unit_test(the_data_is_as_likely_at_one_place_as_at_another),
        cmocka_unit_test(effective_samples_tell_the_error_of_a_mean),
        cmocka_unit_test(gnm_is_valid),
        cmocka_unit_test(stopping_early_is_valid),
        cmocka_unit_test(samples_centre_on_the_hub_and_not_on_the_data),
        cmocka_unit_test(the_sequential_rule_is_exact),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
