/* The chain of `strength` and `wiring-strength`, against its law given the anchors. */
#include "graph/graph.h"
#include "null/anchors.h"
#include "support/law.h"

constexpr int MOST_EDGES = 6;
constexpr int MOST_STRENGTHS = 32;

typedef struct placing {
    const nn_anchors *anchors;
    double sharpness; /* 1 for the true law */
    nullnet_edge edges[MOST_EDGES];
    law law;
} placing;

static uint64_t key_with_weights(const nn_anchors *anchors, const nullnet_edge *edges) {
    nullnet_edge_list graph = anchors->graph;
    graph.edges = edges;
    return key_of(&graph);
}

static double energy_of(const nn_anchors *anchors, const nullnet_edge *edges) {
    double strengths[MOST_STRENGTHS] = {}, energy = 0;
    for (size_t i = 0; i < anchors->graph.count; i++) {
        nullnet_edge at = nn_strengths_at(anchors, i, edges[i]);
        strengths[at.from] += anchors->scaled[i];
        strengths[at.to] += anchors->scaled[i];
    }
    for (size_t i = 0; i < anchors->count; i++)
        energy += anchors->precisions[i] * pow(strengths[i] - anchors->anchors[i], 2);
    return energy + (anchors->logarithms ? energy_of(anchors->logarithms, edges) : 0);
}

static void add_placing(placing *search) {
    const nn_anchors *anchors = search->anchors;
    const nullnet_edge *data = anchors->graph.edges;
    int excess[MOST_STRENGTHS] = {};
    size_t in_place = 0;
    for (size_t i = 0; i < anchors->graph.count; i++) {
        nullnet_edge now = nn_strengths_at(anchors, i, search->edges[i]),
                     before = nn_strengths_at(anchors, i, data[i]);
        excess[now.from]++, excess[now.to]++, excess[before.from]--, excess[before.to]--;
        for (size_t j = 0; j < anchors->graph.count; j++)
            in_place += data[j].from == search->edges[i].from &&
                        data[j].to == search->edges[i].to &&
                        (i < anchors->negative) == (j < anchors->negative);
    }
    if (memcmp(excess, (int[MOST_STRENGTHS]){0}, sizeof excess) == 0 &&
        (!anchors->keeps_wiring || in_place == anchors->graph.count))
        law_add(&search->law, key_with_weights(anchors, search->edges),
                exp(-search->sharpness * energy_of(anchors, search->edges)));
}

/* Puts weight number `index` on every pair that is free. */
static void place(placing *search, size_t index) {
    const nullnet_edge_list *graph = &search->anchors->graph;
    if (index == graph->count || index == MOST_EDGES) {
        add_placing(search);
        return;
    }
    for (uint32_t from = 0; from < nn_possible_tails(graph); from++) {
        for (uint32_t to = nn_first_possible_head(graph, from); to < graph->nodes; to++) {
            bool is_free = from != to;
            for (size_t i = 0; i < index; i++)
                is_free &= search->edges[i].from != from || search->edges[i].to != to;
            search->edges[index] = (nullnet_edge){from, to};
            if (is_free)
                place(search, index + 1);
        }
    }
}

static double score_chain(const nn_anchors *anchors, double sharpness) {
    placing search = {.anchors = anchors, .sharpness = sharpness};
    place(&search, 0);
    nullnet_job job;
    assert_ok(nn_job_start(&job, &(nullnet_run_options){}, nullptr));
    nn_chain chain = {
        .moves = &nn_anchored_moves, .job = &job, .graph = anchors->graph, .setup = anchors};
    nn_walker walker = {};
    nullnet_random random = stream(5);
    assert_ok(nn_walker_place(&walker, &chain, anchors->graph.edges, nullptr));
    for (int sample = 0; sample < 15000; sample++) {
        assert_ok(nn_walker_advance(&walker, &chain, 400, &random, nullptr));
        law_observe(&search.law,
                    key_with_weights(anchors, chain.moves->edges(&chain, walker.state)));
    }
    assert_true(search.law.count > 10);
    double score = law_score(&search.law);
    nn_walker_free(&walker, &chain);
    law_free(&search.law);
    return score;
}

static void the_chain_draws_the_anchored_law(void **state) {
    const struct {
        nullnet_edge_list shape;
        nullnet_edge edges[MOST_EDGES];
        double weights[MOST_EDGES];
        bool keeps_wiring, has_logarithms;
    } cases[] = {
        {{NULLNET_UNDIRECTED, 5, 0, 5},
         {{0, 1}, {0, 2}, {1, 2}, {1, 3}, {2, 4}},
         {1, 2, 4, 8, 16},
         true,
         true},
        {{NULLNET_DIRECTED, 4, 0, 6},
         {{0, 1}, {0, 2}, {1, 2}, {1, 3}, {2, 0}, {3, 2}},
         {-4, -1, 2, 3, 5, 6},
         true},
        {{NULLNET_UNDIRECTED, 5, 0, 4}, {{0, 1}, {0, 2}, {1, 3}, {2, 4}}, {1, 2, 3, 5}},
        {{NULLNET_UNDIRECTED, 4, 0, 6},
         {{0, 1}, {2, 3}, {0, 2}, {1, 3}, {0, 3}, {1, 2}},
         {-1, -3, 1, 2, 4, 5}},
        {{NULLNET_DIRECTED, 4, 0, 4}, {{0, 1}, {0, 2}, {1, 3}, {3, 2}}, {1, 2, 3, 5}},
        {{NULLNET_TWO_MODE, 5, 2, 6},
         {{0, 2}, {0, 3}, {0, 4}, {1, 2}, {1, 3}, {1, 4}},
         {-1, 2, 3, 5, -4, 6}},
    };
    for (size_t i = 0; i < NN_COUNT(cases); i++) {
        nullnet_edge_list data = cases[i].shape;
        data.edges = cases[i].edges;
        data.weights = cases[i].weights;
        nn_anchors anchors;
        nullnet_random random = stream(i);
        assert_true(nn_anchors_create(&anchors, &data, cases[i].keeps_wiring, &random));
        assert_true((anchors.logarithms != nullptr) == cases[i].has_logarithms);
        /* So few weights could not move under anchors as tight as a test's. */
        for (size_t k = 0; k < anchors.count; k++)
            anchors.precisions[k] = 1 + (double)(k % 3) / 2;
        for (size_t k = 0; anchors.logarithms && k < anchors.count; k++)
            anchors.logarithms->precisions[k] = 0.2;
        assert_true(score_chain(&anchors, 1) < REJECTION_SCORE);
        assert_true(score_chain(&anchors, 1.5) > REJECTION_SCORE);
        nn_arena_free(&anchors.arena);
    }
}

static void anchors_are_normal_about_the_strengths_with_their_stated_spread(void **state) {
    enum {
        EDGES = 20000
    };
    static nullnet_edge edges[EDGES];
    static double weights[EDGES];
    for (uint32_t i = 0; i < EDGES; i++) {
        edges[i] = (nullnet_edge){i, (i + 1) % EDGES};
        weights[i] = i % 7;
    }
    nn_anchors anchors;
    nullnet_random random = stream(1);
    assert_true(nn_anchors_create(
        &anchors, &(nullnet_edge_list){NULLNET_UNDIRECTED, EDGES, 0, EDGES, edges, weights}, false,
        &random));
    law tenths = {};
    for (uint64_t tenth = 0; tenth < 10; tenth++)
        law_add(&tenths, tenth, 1);
    for (size_t i = 0; i < anchors.count; i++) {
        double error = (anchors.anchors[i] - anchors.strengths[i]) * sqrt(anchors.precisions[i]);
        law_observe(&tenths, (uint64_t)(5 * erfc(error)));
    }
    assert_true(law_score(&tenths) < REJECTION_SCORE);
    law_free(&tenths);
    nn_arena_free(&anchors.arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_chain_draws_the_anchored_law),
        cmocka_unit_test(anchors_are_normal_about_the_strengths_with_their_stated_spread),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
