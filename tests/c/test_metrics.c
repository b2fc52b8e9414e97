/* Every metric against its definition, computed slowly from a table of distances. */
#include "metric/panel.h"
#include "support/support.h"

typedef struct slow_graph {
    const nullnet_edge_list *list;
    size_t nodes;
    uint16_t *distances; /* 0 for no path, and from a node to itself */
    const bool *is_source;
} slow_graph;

static unsigned distance(const slow_graph *graph, size_t u, size_t v) {
    return graph->distances[u * graph->nodes + v];
}

/* Relaxes every edge until nothing changes. */
static slow_graph slow_copy(const nullnet_edge_list *list, const bool *is_source) {
    slow_graph graph = {list, list->nodes, nn_allocate_zeroed((size_t)list->nodes * list->nodes, 2),
                        is_source};
    for (size_t source = 0; source < graph.nodes; source++) {
        uint16_t *row = graph.distances + source * graph.nodes;
        for (bool changed = true; changed;) {
            changed = false;
            for (size_t i = 0; i < 2 * list->count; i++) {
                nullnet_edge edge = list->edges[i < list->count ? i : 2 * list->count - 1 - i];
                uint32_t u = i < list->count ? edge.from : edge.to, v = edge.from + edge.to - u;
                if (v != source && (u == source || row[u]) && (!row[v] || row[v] > row[u] + 1)) {
                    row[v] = row[u] + 1;
                    changed = true;
                }
            }
        }
    }
    return graph;
}

typedef struct expectation {
    const char *metric;
    double value;
} expectation;

static double divide(double a, double b) {
    return b == 0 ? NAN : a / b;
}

static expectation *expect_triangles(const slow_graph *graph, expectation *out) {
    double shares = 0, closed = 0, open = 0;
    for (size_t u = 0; u < graph->nodes; u++) {
        double triangles = 0, degree = graph->list->degrees[u], pairs = degree * (degree - 1) / 2;
        for (size_t i = 0; i < graph->list->count; i++)
            triangles += distance(graph, u, graph->list->edges[i].from) == 1 &&
                         distance(graph, u, graph->list->edges[i].to) == 1;
        shares += degree >= 2 ? triangles / pairs : 0;
        closed += triangles;
        open += pairs;
    }
    *out++ = (expectation){"clustering", divide(shares, (double)graph->nodes)};
    *out++ = (expectation){"transitivity", divide(closed, open)};
    *out++ = (expectation){"triangles", closed / 3};
    return out;
}

static expectation *expect_degrees(const nullnet_edge_list *list, expectation *out) {
    double mean = 0, covariance = 0, variance = 0, isolated = 0;
    for (size_t u = 0; u < list->nodes; u++) {
        mean += (double)list->degrees[u] * list->degrees[u];
        isolated += list->degrees[u] == 0;
    }
    mean /= 2.0 * (double)NN_MAX(list->count, 1);
    for (size_t i = 0; i < list->count; i++) {
        double x = list->degrees[list->edges[i].from] - mean,
               y = list->degrees[list->edges[i].to] - mean;
        covariance += 2 * x * y;
        variance += x * x + y * y;
    }
    *out++ = (expectation){"assortativity", divide(covariance, variance)};
    *out++ = (expectation){"isolated", isolated};
    *out++ = (expectation){"edges", (double)list->count};
    return out;
}

static expectation *expect_paths(const slow_graph *graph, expectation *out) {
    double total = 0, inverses = 0, pairs = 0, longest = NAN, sources = 0, components = 0,
           giant = 0;
    for (size_t u = 0; u < graph->nodes; u++) {
        bool source = !graph->is_source || graph->is_source[u], lowest = true;
        double size = 1;
        for (size_t v = 0; v < graph->nodes; v++) {
            double d = distance(graph, u, v);
            size += d > 0;
            lowest &= d == 0 || v > u;
            if (source && d > 0) {
                total += d;
                inverses += 1 / d;
                pairs++;
                longest = fmax(longest, d);
            }
        }
        sources += source;
        components += lowest;
        giant = fmax(giant, size);
    }
    double efficiency = divide(inverses, sources * ((double)graph->nodes - 1));
    *out++ = (expectation){"sum-of-distances", total};
    if (!graph->is_source) {
        *out++ = (expectation){"path-length", divide(total, pairs)};
        *out++ = (expectation){"efficiency", efficiency};
        *out++ = (expectation){"diameter", longest};
    }
    *out++ = (expectation){"components", components};
    *out++ = (expectation){"giant", giant};
    *out++ = (expectation){"connected", components == 1};
    return out;
}

/* From the sources alone, where the built-in metrics estimate all pairs. */
static nullnet_status sum_distances(const nullnet_view *view, double *value) {
    *value = 0;
    for (uint32_t d = 1; d <= view->distances.longest; d++)
        *value += (double)view->distances.pairs[d] * d;
    return NULLNET_OK;
}

static const nullnet_metric SUM_OF_DISTANCES = {.name = "sum-of-distances",
                                                .kinds = NULLNET_ANY_KIND,
                                                .needs = NULLNET_NEED_DISTANCES,
                                                .compute = sum_distances};

/* The sources that this seed and count give. */
static bool *sources_of(const nullnet_graph *graph, uint32_t sources) {
    nullnet_job job;
    nn_panel panel = {.graph = graph,
                      .options = &(nullnet_metric_options){.sources = sources},
                      .default_needs = NN_PLAIN_METRICS,
                      .job = &job};
    nullnet_measurement *names;
    assert_ok(nn_job_start(&job, &(nullnet_run_options){}, nullptr));
    assert_ok(nn_panel_create(&panel, &names, nullptr));
    bool *is_source = panel.sources ? calloc(nullnet_graph_edges(graph)->nodes, 1) : nullptr;
    for (uint32_t i = 0; i < panel.sources; i++)
        is_source[panel.source_order[i]] = true;
    nn_panel_free(&panel);
    nullnet_measurement_free(names);
    return is_source;
}

static void compare_and_free(nullnet_graph *graph, uint32_t sources) {
    bool *is_source = sources_of(graph, sources);
    slow_graph slow = slow_copy(nullnet_graph_edges(graph), is_source);
    expectation expected[16];
    size_t count =
        expect_paths(&slow, expect_degrees(slow.list, expect_triangles(&slow, expected))) -
        expected;
    const nullnet_metric *metrics[NN_COUNT(expected)];
    for (size_t i = 0; i < count; i++) {
        const nullnet_metric *built_in = nullnet_metric_find(expected[i].metric, nullptr);
        metrics[i] = built_in ? built_in : &SUM_OF_DISTANCES;
    }
    FOR_EACH_CPU(cpu) {
        nullnet_measurement *measured;
        assert_ok(nullnet_measure(graph, &(nullnet_metric_options){metrics, count, sources},
                                  &(nullnet_run_options){.cpu = cpu}, &measured, nullptr));
        for (size_t i = 0; i < count; i++) {
            const nullnet_value *value = &measured->values[i];
            assert_near(value->value, expected[i].value, 1e-9);
            assert_int_equal(value->reason != nullptr, isnan(value->value) != 0);
            assert_int_equal(value->estimate,
                             is_source && metrics[i]->needs == NULLNET_NEED_DISTANCES);
        }
        nullnet_measurement_free(measured);
    }
    free(slow.distances);
    free(is_source);
    nullnet_graph_free(graph);
}

static void small_graphs_match_the_definitions(void **state) {
    nullnet_random random = stream(11);
    compare_and_free(graph_of(0, ""), NULLNET_ALL_SOURCES);
    for (uint32_t i = 0; i < 400; i++) {
        uint32_t nodes = 1 + nullnet_random_below(&random, 70);
        size_t pairs = nullnet_random_below(&random, i % 3 ? 2 * nodes : nodes * nodes);
        compare_and_free(random_graph(&random, nodes, pairs, i % 2),
                         i % 5 ? NULLNET_ALL_SOURCES : 7);
    }
}

static bool thin_grid(uint32_t u, uint32_t v) {
    return v == u + 3 || (v == u + 1 && v % 3 != 0);
}

/* Large enough for several batches of sources, and for triangles to be counted from lists. */
static void larger_graphs_match_the_definitions(void **state) {
    nullnet_random random = stream(12);
    compare_and_free(random_graph(&random, 1700, 5000, true), NULLNET_ALL_SOURCES);
    compare_and_free(random_graph(&random, 1500, 1100, false), NULLNET_ALL_SOURCES);
    compare_and_free(random_graph(&random, 1500, 3000, true), 700);
    compare_and_free(graph_where(1200, thin_grid), NULLNET_ALL_SOURCES);
}

/* Pieces of up to `largest` nodes. Each is a tree, bushy or deep, with a few more edges among its
 * first nodes, which make those a core. */
static nullnet_graph *trees_on_cores(nullnet_random *random, uint32_t nodes, uint32_t largest) {
    nullnet_edge *edges = nn_allocate(2 * (size_t)nodes, sizeof *edges);
    size_t count = 0;
    for (uint32_t first = 0, size; first < nodes; first += size) {
        size = 1 + nullnet_random_below(random, NN_MIN(largest, nodes - first));
        uint32_t reach =
                     1 + nullnet_random_below(random, nullnet_random_below(random, 2) ? 3 : size),
                 core = 1 + nullnet_random_below(random, size);
        for (uint32_t i = 1; i < size; i++)
            edges[count++] = (nullnet_edge){
                first + i, first + i - 1 - nullnet_random_below(random, NN_MIN(i, reach))};
        for (uint32_t more = nullnet_random_below(random, core); more > 0; more--)
            edges[count++] = (nullnet_edge){first + nullnet_random_below(random, core),
                                            first + nullnet_random_below(random, core)};
    }
    nullnet_graph *graph =
        graph_of_list((nullnet_edge_list){NULLNET_UNDIRECTED, nodes, 0, count, edges});
    free(edges);
    return graph;
}

static bool ring_with_tails(uint32_t u, uint32_t v) {
    return v < 600 ? v == u + 1 || v == u + 599 : u == (v % 5 ? v - 1 : v * v % 600);
}

/* A path with short cuts, to which other paths turn back. */
static bool winding(uint32_t u, uint32_t v) {
    return v == u + 1 || (v == u + 7 && u % 11 == 0) || (v == u + 150 && u % 97 == 0);
}

static void long_thin_graphs_match_the_definitions(void **state) {
    compare_and_free(graph_where(300, thin_grid), NULLNET_ALL_SOURCES);
    compare_and_free(graph_where(1500, ring_with_tails), NULLNET_ALL_SOURCES);
    compare_and_free(graph_where(2000, winding), NULLNET_ALL_SOURCES);
}

static void hanging_trees_and_small_pieces_match_the_definitions(void **state) {
    nullnet_random random = stream(14);
    for (uint32_t i = 0; i < 200; i++)
        compare_and_free(trees_on_cores(&random, 2 + i, 2 + i), NULLNET_ALL_SOURCES);
    const uint32_t largest[] = {4, 30, 400, 2000, 2000};
    for (size_t i = 0; i < NN_COUNT(largest); i++)
        compare_and_free(trees_on_cores(&random, 2000, largest[i]), NULLNET_ALL_SOURCES);
}

/* Of many sizes, so that triangles are found from both short lists and long ones. */
static bool cliques(uint32_t u, uint32_t v) {
    return v < 400 ? floor(sqrt(u)) == floor(sqrt(v)) : u / 3 == v / 3;
}

/* More nodes of high degree than there are columns for hubs, and some leaves. */
static bool cliques_on_hubs(uint32_t u, uint32_t v) {
    return (v < 700 && floor(sqrt(u)) == floor(sqrt(v))) || (u < 12 && v % (u + 2) == 0);
}

static void triangles_of_sparse_graphs_match_the_definition(void **state) {
    compare_and_free(graph_where(2400, cliques), NULLNET_ALL_SOURCES);
    compare_and_free(graph_where(2400, cliques_on_hubs), NULLNET_ALL_SOURCES);
}

static void the_paw_separates_the_definitions(void **state) {
    nullnet_graph *paw = graph_of(4, PAW);
    assert_near(measure_one(paw, "transitivity"), 3.0 / 5, 1e-15);
    assert_near(measure_one(paw, "clustering"), 7.0 / 12, 1e-15);
    assert_near(measure_one(paw, "assortativity"), -5.0 / 7, 1e-15);
    nullnet_graph_free(paw);
}

static void values_do_not_depend_on_the_numbering(void **state) {
    nullnet_random random = stream(13);
    nullnet_graph *graph = random_graph(&random, 101, 600, true);
    nullnet_edge_list list = *nullnet_graph_edges(graph);
    nullnet_edge edges[600];
    for (uint32_t factor = 2; factor < 20; factor++) {
        for (size_t i = 0; i < list.count; i++)
            edges[i] =
                (nullnet_edge){list.edges[i].from * factor % 101, list.edges[i].to * factor % 101};
        nullnet_graph *renumbered =
            graph_of_list((nullnet_edge_list){list.kind, list.nodes, 0, list.count, edges});
        const char *names[] = {"clustering", "assortativity", "efficiency"};
        for (size_t i = 0; i < NN_COUNT(names); i++)
            assert_near(measure_one(renumbered, names[i]), measure_one(graph, names[i]), 0);
        nullnet_graph_free(renumbered);
    }
    nullnet_graph_free(graph);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_graphs_match_the_definitions),
        cmocka_unit_test(larger_graphs_match_the_definitions),
        cmocka_unit_test(long_thin_graphs_match_the_definitions),
        cmocka_unit_test(hanging_trees_and_small_pieces_match_the_definitions),
        cmocka_unit_test(triangles_of_sparse_graphs_match_the_definition),
        cmocka_unit_test(the_paw_separates_the_definitions),
        cmocka_unit_test(values_do_not_depend_on_the_numbering),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
