/* Each generator against its exact law over labelled graphs. */
#include "graph/graph.h"
#include "support/law.h"

/* Each pair's chance, in the law that `by_chances` gives. */
static double chances[8][8];

static double by_chances(const nullnet_edge_list *graph, const nullnet_edge_list *data) {
    double weight = 1;
    for (size_t i = 0; i < graph->count; i++)
        weight *= chances[graph->edges[i].from][graph->edges[i].to] /
                  (1 - chances[graph->edges[i].from][graph->edges[i].to]);
    return weight;
}

static nullnet_generated *generate(const nullnet_model *model, uint64_t seed) {
    nullnet_generated *generated;
    nullnet_error error;
    if (nullnet_generate(model, &(nullnet_run_options){seed, 1}, nullptr, &generated, &error) !=
        NULLNET_OK)
        fail_msg("%s", error.message);
    return generated;
}

static double score_model(law *law, const nullnet_model *model, size_t samples) {
    for (size_t seed = 0; seed < samples; seed++) {
        nullnet_generated *generated = generate(model, seed);
        law_observe(law, key_of(&generated->sample.graph));
        nullnet_generated_free(generated);
    }
    return law_score(law);
}

static void check_model(const nullnet_model *model, weigher *weigh, size_t samples) {
    nullnet_generated *generated = generate(model, 0);
    nullnet_graph *graph = graph_of_list(generated->sample.graph);
    law exact = enumerate(graph, false, weigh);
    assert_true(score_model(&exact, model, samples) < REJECTION_SCORE);
    law_free(&exact);
    nullnet_graph_free(graph);
    nullnet_generated_free(generated);
}

static double three_edges(const nullnet_edge_list *graph, const nullnet_edge_list *data) {
    return graph->count == 3;
}

static void gnp_and_gnm(void **state) {
    for (size_t i = 0; i < 64; i++)
        chances[i / 8][i % 8] = 0.3;
    FOR_EACH_KIND(kind) {
        nullnet_model model = nullnet_model_named("gnp");
        model.nodes = kind == NULLNET_UNDIRECTED ? 5 : 3;
        model.second_mode = kind == NULLNET_TWO_MODE ? 2 : NAN;
        model.directed = kind == NULLNET_DIRECTED;
        model.p = 0.3;
        check_model(&model, by_chances, 30000);
        model.name = "gnm";
        model.p = NAN;
        model.edges = 3;
        check_model(&model, three_edges, 10000);
    }
}

static void blocks_plain_and_corrected(void **state) {
    const double theta[] = {1.1, 0.4, 1, 1.15}, symmetric[] = {0.7, 0.2, 0.2, 0.5},
                 lopsided[] = {0.7, 0.1, 0.4, 0.5};
    for (int form = 0; form < 4; form++) {
        nullnet_model model = nullnet_model_named("blocks");
        model.directed = form & 1;
        model.sizes = (nullnet_numbers){(double[]){2, 2}, 1, 2};
        model.matrix = (nullnet_numbers){model.directed ? lopsided : symmetric, 2, 2};
        model.theta = form & 2 ? (nullnet_numbers){theta, 4, 1} : model.theta;
        for (size_t u = 0; u < 4; u++)
            for (size_t v = 0; v < 4; v++)
                chances[u][v] =
                    model.matrix.values[u / 2 * 2 + v / 2] * (form & 2 ? theta[u] * theta[v] : 1);
        check_model(&model, by_chances, 20000);
    }
}

static void large_blocks_do_not_overflow(void **state) {
    nullnet_model model = nullnet_model_named("blocks");
    model.sizes = (nullnet_numbers){(double[]){70000, 70000}, 1, 2};
    model.within = 2e-5;
    model.between = 1e-5;
    nullnet_generated *generated = generate(&model, 1);
    double counts[3] = {}, ids = 0;
    const nullnet_edge_list *graph = &generated->sample.graph;
    for (size_t i = 0; i < graph->count; i++) {
        counts[graph->edges[i].from / 70000 + graph->edges[i].to / 70000]++;
        ids += graph->edges[i].from % 70000 + graph->edges[i].to % 70000;
    }
    for (int i = 0; i < 3; i++)
        assert_near(counts[i], 49000, 900);
    assert_near(ids / (double)graph->count, 70000, 350);
    nullnet_generated_free(generated);
}

/* The expected degrees that known weights give must lead back to those weights' law. */
static void chung_lu_is_the_maximum_entropy_law(void **state) {
    const double weights[] = {6, 1.5, 0.5, 0.5, 0.2};
    double degrees[5] = {};
    for (size_t u = 0; u < 5; u++)
        for (size_t v = 0; v < 5; v++)
            degrees[u] += chances[u][v] =
                u == v ? 0 : weights[u] * weights[v] / (1 + weights[u] * weights[v]);
    nullnet_model model = nullnet_model_named("chung-lu");
    model.expected_degrees = (nullnet_numbers){degrees, 1, 5};
    check_model(&model, by_chances, 10000);
}

static nullnet_status add_degrees(const nullnet_sample *sample, void *totals,
                                  nullnet_error *error) {
    for (size_t i = 0; i < sample->graph.count; i++) {
        ((double *)totals)[sample->graph.edges[i].from]++;
        ((double *)totals)[sample->graph.edges[i].to]++;
    }
    return NULLNET_OK;
}

static void the_chung_lu_null_keeps_the_degrees_of_hubs(void **state) {
    nullnet_random random = stream(22);
    nullnet_graph *graphs[] = {random_graph(&random, 200, 900, true), graph_of(5, "01 02 03 04 12"),
                               graph_of(4, "01 12 23")};
    for (size_t i = 0; i < NN_COUNT(graphs); i++) {
        double totals[200] = {};
        assert_ok(nullnet_sample_null(graphs[i], nullnet_null_find("chung-lu", nullptr), &DEFAULTS,
                                      4000, &(nullnet_run_options){0, 1}, add_degrees, totals,
                                      nullptr, nullptr));
        const nullnet_edge_list *list = nullnet_graph_edges(graphs[i]);
        for (uint32_t node = 0; node < list->nodes; node++)
            assert_near(totals[node] / 4000, list->degrees[node],
                        4.5 * sqrt(list->degrees[node] / 4000.0));
        nullnet_graph_free(graphs[i]);
    }
}

/* Each newcomer brings one edge or two, and the second is drawn among the other nodes. */
static double by_attachment(const nullnet_edge_list *graph, const nullnet_edge_list *data) {
    uint32_t each = data->count == data->nodes - 1 ? 1 : 2;
    double degrees[8] = {}, total = 0, chance = 1;
    for (uint32_t node = 1; node < graph->nodes; node++) {
        double d[8] = {}, before = total;
        uint32_t count = 0;
        for (size_t i = 0; i < graph->count; i++) {
            if (graph->edges[i].to == node) {
                d[count++] = degrees[graph->edges[i].from]++;
                degrees[node]++;
                total += 2;
            }
        }
        if (count != NN_MIN(node, each))
            return 0;
        if (node > each)
            chance *= each == 1
                          ? d[0] / before
                          : d[0] * d[1] / before * (1 / (before - d[0]) + 1 / (before - d[1]));
    }
    return chance;
}

static void preferential_attachment(void **state) {
    nullnet_model model = nullnet_model_named("pa");
    model.nodes = 5;
    for (int degree = 1; degree <= 2; degree++) {
        model.degree = degree;
        check_model(&model, by_attachment, 20000);
    }
}

/* On four nodes, a star half of the time and otherwise a path, under any numbering. */
static double as_grown_tree(const nullnet_edge_list *graph, const nullnet_edge_list *data) {
    uint32_t degrees[4];
    nn_count_degrees(graph, degrees);
    uint32_t product = degrees[0] * degrees[1] * degrees[2] * degrees[3];
    return graph->count != 3 || product == 0 ? 0 : product == 3 ? 0.5 / 4 : 0.5 / 12;
}

static nullnet_status check_simple(const nullnet_sample *sample, void *count,
                                   nullnet_error *error) {
    nullnet_graph *graph = graph_of_list(sample->graph);
    assert_int_equal(nullnet_graph_edges(graph)->count, *(size_t *)count);
    nullnet_graph_free(graph);
    return NULLNET_OK;
}

static void the_pa_null_keeps_the_number_of_edges(void **state) {
    nullnet_graph *path = graph_of(4, "01 12 23");
    law exact = enumerate(path, false, as_grown_tree);
    assert_true(score_null(&exact, path, "pa", DEFAULTS, 20000) < REJECTION_SCORE);
    law_free(&exact);
    nullnet_graph_free(path);
    nullnet_random random = stream(23);
    for (size_t pairs = 0; pairs < 200; pairs++) {
        nullnet_graph *graph = random_graph(&random, 10, pairs, false);
        size_t count = nullnet_graph_edges(graph)->count;
        assert_ok(nullnet_sample_null(graph, nullnet_null_find("pa", nullptr), &DEFAULTS, 5,
                                      &(nullnet_run_options){}, check_simple, &count, nullptr,
                                      nullptr));
        nullnet_graph_free(graph);
    }
}

static double spiked(double x, double y, void *data) {
    return 0.1 * x * y + (fabs(x - y) < 0.004 ? 0.6 : 0);
}

static double chance_given_planted(const nullnet_model *model, const nullnet_generated *generated,
                                   uint32_t u, uint32_t v) {
    const nullnet_planted *planted = generated->planted;
    if (model->matrix.values)
        return model->rho / 0.5 *
               model->matrix.values[(planted[u].value < 0.5 ? 0 : 2) + (planted[v].value >= 0.5)];
    if (model->formula || model->graphon)
        return model->formula
                   ? model->rho * exp(-planted[u].value - planted[v].value) / pow(1 - exp(-1), 2)
                   : spiked(planted[u].value, planted[v].value, nullptr);
    double absent = 1 - model->between;
    for (size_t community = 0; community < (size_t)model->k;
         community++, planted += (size_t)model->size) {
        double of_u = 0, of_v = 0;
        for (size_t i = 0; i < (size_t)model->size; i++) {
            of_u += planted[i].node == u ? planted[i].value : 0;
            of_v += planted[i].node == v ? planted[i].value : 0;
        }
        absent *= 1 - of_u * of_v;
    }
    return 1 - absent;
}

/* Given what was planted, each pair is an independent coin. Pairs are binned by their chance. */
static void check_against_planted(nullnet_model model, uint64_t graphs) {
    enum {
        BINS = 40
    };
    double excess[BINS] = {}, variance[BINS] = {};
    for (uint64_t seed = 0; seed < graphs; seed++) {
        nullnet_generated *generated = generate(&model, seed);
        const nullnet_edge_list *graph = &generated->sample.graph;
        check_simple(&generated->sample, (void *)&graph->count, nullptr);
        for (uint32_t u = 0; u < graph->nodes; u++) {
            for (uint32_t v = 0; v < u; v++) {
                double chance = chance_given_planted(&model, generated, u, v);
                excess[(size_t)(chance * (BINS - 1))] -= chance;
                variance[(size_t)(chance * (BINS - 1))] += chance * (1 - chance);
            }
        }
        for (size_t i = 0; i < graph->count; i++)
            excess[(size_t)(chance_given_planted(&model, generated, graph->edges[i].from,
                                                 graph->edges[i].to) *
                            (BINS - 1))]++;
        nullnet_generated_free(generated);
    }
    for (size_t bin = 0; bin < BINS; bin++)
        assert_near(excess[bin], 0, 4.5 * sqrt(variance[bin]) + 2);
}

static void graphons_and_overlapping_communities(void **state) {
    for (int large = 0; large < 2; large++) {
        nullnet_model formula = nullnet_model_named("graphon");
        formula.nodes = large ? 2200 : 60;
        nullnet_model function = formula, grid = formula;
        formula.formula = "exp(-(x+y))";
        formula.rho = grid.rho = 0.2;
        function.graphon = spiked;
        grid.matrix = (nullnet_numbers){(double[]){1, 0.25, 0.25, 0.5}, 2, 2};
        check_against_planted(formula, large ? 1 : 10);
        check_against_planted(function, large ? 2 : 200);
        check_against_planted(grid, large ? 1 : 200);
    }
    nullnet_model overlap = nullnet_model_named("overlap");
    overlap.nodes = 40;
    overlap.k = 4;
    overlap.size = 15;
    overlap.propensity = 0.3;
    overlap.between = 0.05;
    check_against_planted(overlap, 200);
}

static void a_double_edge_has_the_chance_that_the_labelling_gives(void **state) {
    nullnet_model model = nullnet_model_named("configuration");
    model.degrees = &(nullnet_degrees){NULLNET_UNDIRECTED, 2, .first = (uint32_t[]){2, 2}};
    for (int vertex = 0; vertex < 2; vertex++) {
        law exact = {};
        law_add(&exact,
                key_of(&(nullnet_edge_list){NULLNET_UNDIRECTED, 2, 0, 2,
                                            (nullnet_edge[]){{0, 1}, {0, 1}}}),
                vertex ? 1 : 2);
        law_add(&exact,
                key_of(&(nullnet_edge_list){NULLNET_UNDIRECTED, 2, 0, 2,
                                            (nullnet_edge[]){{0, 0}, {1, 1}}}),
                1);
        model.rules.vertex_labelled = vertex;
        assert_true(score_model(&exact, &model, 600) < REJECTION_SCORE);
        law_free(&exact);
    }
}

static void degrees_follow_their_distribution(void **state) {
    const char *distributions[] = {"power-law:2,2,4", "table:0,0,36,16,9"};
    for (size_t i = 0; i < NN_COUNT(distributions); i++) {
        nullnet_model model = nullnet_model_named("configuration");
        model.nodes = 20000;
        model.distribution = distributions[i];
        nullnet_generated *generated = generate(&model, i);
        static uint32_t degrees[20000];
        nn_count_degrees(&generated->sample.graph, degrees);
        law exact = {};
        for (uint64_t degree = 2; degree <= 4; degree++)
            law_add(&exact, degree, 1.0 / (double)(degree * degree));
        for (size_t node = 0; node < NN_COUNT(degrees); node++)
            law_observe(&exact, degrees[node]);
        assert_true(law_score(&exact) < REJECTION_SCORE);
        law_free(&exact);
        nullnet_generated_free(generated);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(gnp_and_gnm),
        cmocka_unit_test(blocks_plain_and_corrected),
        cmocka_unit_test(large_blocks_do_not_overflow),
        cmocka_unit_test(chung_lu_is_the_maximum_entropy_law),
        cmocka_unit_test(the_chung_lu_null_keeps_the_degrees_of_hubs),
        cmocka_unit_test(preferential_attachment),
        cmocka_unit_test(the_pa_null_keeps_the_number_of_edges),
        cmocka_unit_test(graphons_and_overlapping_communities),
        cmocka_unit_test(a_double_edge_has_the_chance_that_the_labelling_gives),
        cmocka_unit_test(degrees_follow_their_distribution),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
