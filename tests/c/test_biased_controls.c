/* Samplers that look right and are not. Each must fail the test that the real ones pass, and the
 * two right variants, written in the same plain way, must pass it. */
#include "support/law.h"

typedef struct small_graph {
    size_t count;
    nullnet_edge edges[10];
} small_graph;

typedef enum variant {
    PLAIN,
    COOLEN,
    FIRST_BIASED,
    SUCCESSES_ONLY = FIRST_BIASED,
    COOLEN_WITHOUT_REJECTIONS,
    COOLEN_WITH_INVALID_DRAWS,
    NO_COIN_SORTED,
    NO_COIN_AS_STORED,
    INDUCED_PAIRS_ONLY,
    CURVEBALL_WITHOUT_EMPTY_TRADES,
    REDRAW_BAD_PAIR
} variant;

static bool linked(const small_graph *graph, uint32_t u, uint32_t v) {
    for (size_t i = 0; i < graph->count; i++)
        if (graph->edges[i].from + graph->edges[i].to == u + v &&
            (graph->edges[i].from == u || graph->edges[i].to == u))
            return true;
    return u == v;
}

static bool try_switch(small_graph *graph, size_t i, size_t j, bool coin, variant variant) {
    nullnet_edge ab = graph->edges[i], cd = graph->edges[j];
    cd = coin ? (nullnet_edge){cd.to, cd.from} : cd;
    if (linked(graph, ab.from, cd.to) || linked(graph, cd.from, ab.to) ||
        (variant == INDUCED_PAIRS_ONLY &&
         (linked(graph, ab.from, cd.from) || linked(graph, ab.to, cd.to))))
        return false;
    graph->edges[i] = (nullnet_edge){ab.from, cd.to};
    graph->edges[j] = (nullnet_edge){cd.from, ab.to};
    for (size_t k = 0; variant == NO_COIN_SORTED && k < graph->count; k++)
        graph->edges[k] = (nullnet_edge){NN_MIN(graph->edges[k].from, graph->edges[k].to),
                                         NN_MAX(graph->edges[k].from, graph->edges[k].to)};
    return true;
}

static double mobility_of(small_graph graph) {
    double moves = 0;
    for (size_t code = 0; code < 2 * graph.count * graph.count; code++) {
        small_graph copy = graph;
        moves += try_switch(&copy, code / 2 % graph.count, code / 2 / graph.count, code % 2, PLAIN);
    }
    return moves;
}

static bool trade(small_graph *graph, uint32_t u, uint32_t v, nullnet_random *random) {
    uint32_t *ends = (uint32_t *)graph->edges, places[10], owners[10];
    size_t count = 0, of_u = 0;
    for (uint32_t end = 0; end < 2 * graph->count; end++) {
        if (u != v && (ends[end] == u || ends[end] == v) &&
            !linked(graph, u + v - ends[end], ends[end ^ 1])) {
            of_u += (owners[count] = ends[end]) == u;
            places[count++] = end;
        }
    }
    nn_shuffle(random, owners, count);
    for (size_t i = 0; i < count; i++)
        ends[places[i]] = owners[i];
    return of_u > 0 && of_u < count;
}

/* Returns whether the variant counts this as a step. */
static bool step(small_graph *graph, variant variant, nullnet_random *random) {
    uint32_t range = variant == CURVEBALL_WITHOUT_EMPTY_TRADES ? 6 : graph->count;
    uint32_t i = nullnet_random_below(random, range), j = nullnet_random_below(random, range);
    if (variant == CURVEBALL_WITHOUT_EMPTY_TRADES)
        return trade(graph, i, j, random);
    bool coin = variant != NO_COIN_SORTED && variant != NO_COIN_AS_STORED &&
                nullnet_random_below(random, 2);
    bool coolen = variant == COOLEN || variant == COOLEN_WITHOUT_REJECTIONS ||
                  variant == COOLEN_WITH_INVALID_DRAWS;
    small_graph before = *graph;
    if (!try_switch(graph, i, j, coin, variant))
        return variant == COOLEN_WITH_INVALID_DRAWS || (!coolen && variant != SUCCESSES_ONLY);
    if (!coolen || nullnet_random_unit(random) * (mobility_of(before) + mobility_of(*graph)) <
                       mobility_of(before))
        return true;
    *graph = before;
    return variant != COOLEN_WITHOUT_REJECTIONS;
}

/* Starts again only at a dead end. */
static small_graph pair_redrawing(small_graph stubs, nullnet_random *random) {
    uint32_t *ends = (uint32_t *)stubs.edges;
    small_graph graph = {};
    for (int failures = 0; graph.count < stubs.count;) {
        uint32_t *rest = ends + 2 * graph.count;
        nn_shuffle(random, rest, 2 * (stubs.count - graph.count));
        if (!linked(&graph, rest[0], rest[1]))
            graph.edges[graph.count++] = (nullnet_edge){rest[0], rest[1]};
        else if (++failures == 60)
            failures = (int)(graph.count = 0);
    }
    return graph;
}

static void biased_variants_fail_and_right_ones_pass(void **state) {
    for (variant variant = PLAIN; variant <= REDRAW_BAD_PAIR; variant++) {
        nullnet_graph *start =
            variant == NO_COIN_AS_STORED                ? graph_of(4, "01 23")
            : variant == INDUCED_PAIRS_ONLY             ? graph_of(4, "01 12 23 03")
            : variant == CURVEBALL_WITHOUT_EMPTY_TRADES ? graph_of(6, "01 02 03 12 14 23 35 45")
            : variant == REDRAW_BAD_PAIR                ? graph_of(6, "01 02 03 04 12 13 14 23 45")
                                                        : graph_of(5, "01 02 12 34");
        nullnet_edge_list list = *nullnet_graph_edges(start);
        law uniform = enumerate(start, true, nullptr);
        small_graph graph = {list.count};
        list.edges = memcpy(graph.edges, list.edges, list.count * sizeof *list.edges);
        nullnet_random random = stream(variant);
        for (int sample = 0; sample < 20000; sample++) {
            for (int steps = 0; variant != REDRAW_BAD_PAIR && steps < 16;)
                steps += step(&graph, variant, &random);
            if (variant == REDRAW_BAD_PAIR)
                graph = pair_redrawing(graph, &random);
            law_observe(&uniform, key_of(&list));
        }
        assert_int_equal(law_score(&uniform) > REJECTION_SCORE, variant >= FIRST_BIASED);
        law_free(&uniform);
        nullnet_graph_free(start);
    }
}

/* Binomial degrees with a uniform realisation have half the variance in edges that G(n,p) has. */
static void binomial_degrees_are_not_gnp(void **state) {
    law edge_counts = {};
    for (uint64_t edges = 0, ways = 1; edges <= 15;
         ways = ways * (15 - edges) / (edges + 1), edges++)
        law_add(&edge_counts, edges, (double)ways);
    nullnet_model model = nullnet_model_named("configuration");
    model.nodes = 6;
    model.distribution = "binomial:0.5";
    for (uint64_t seed = 0; seed < 2000; seed++) {
        nullnet_generated *generated;
        assert_ok(nullnet_generate(&model, &(nullnet_run_options){seed, 1}, nullptr, &generated,
                                   nullptr));
        law_observe(&edge_counts, generated->sample.graph.count);
        nullnet_generated_free(generated);
    }
    assert_true(law_score(&edge_counts) > REJECTION_SCORE);
    law_free(&edge_counts);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(biased_variants_fail_and_right_ones_pass),
        cmocka_unit_test(binomial_degrees_are_not_gnp),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
