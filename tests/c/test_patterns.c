/* Counts of patterns against trying every map. */
#include <jansson.h>
#include <stdio.h>

#include "pattern/pattern.h"
#include "support/support.h"

constexpr int MOST_NODES = 80;

typedef struct slow_host {
    uint32_t nodes;
    bool arcs[MOST_NODES][MOST_NODES];
} slow_host;

static slow_host slow_host_of(const nullnet_graph *graph) {
    const nullnet_edge_list *list = nullnet_graph_edges(graph);
    slow_host host = {list->nodes};
    for (size_t i = 0; i < list->count; i++) {
        host.arcs[list->edges[i].from][list->edges[i].to] = true;
        host.arcs[list->edges[i].to][list->edges[i].from] |= list->kind != NULLNET_DIRECTED;
    }
    return host;
}

/* The maps that extend the first `placed` images, after checking the last of those. */
static uint64_t slow_maps(const slow_host *host, const nn_pattern *pattern,
                          nullnet_counting counting, uint32_t *images, unsigned placed) {
    for (unsigned u = 0, v = placed - 1; u + 1 < placed; u++) {
        bool forth = host->arcs[images[u]][images[v]], back = host->arcs[images[v]][images[u]];
        if (nn_has_arc(pattern, u, v) > forth || nn_has_arc(pattern, v, u) > back ||
            (counting != NULLNET_HOMOMORPHISMS && images[u] == images[v]) ||
            (counting == NULLNET_INDUCED &&
             (nn_has_arc(pattern, u, v) != forth || nn_has_arc(pattern, v, u) != back)))
            return 0;
    }
    uint64_t maps = placed == pattern->nodes;
    for (images[placed] = 0; placed < pattern->nodes && images[placed] < host->nodes;
         images[placed]++)
        maps += slow_maps(host, pattern, counting, images, placed + 1);
    return maps;
}

static double slow_count(const slow_host *host, const nn_pattern *pattern,
                         nullnet_counting counting) {
    uint32_t images[NN_PATTERN_NODES + 1];
    slow_host itself = {pattern->nodes};
    for (unsigned u = 0; u < pattern->nodes; u++)
        for (unsigned v = 0; v < pattern->nodes; v++)
            itself.arcs[u][v] = nn_has_arc(pattern, u, v);
    double maps = (double)slow_maps(host, pattern, counting, images, 0);
    return counting == NULLNET_HOMOMORPHISMS
               ? maps
               : maps / (double)slow_maps(&itself, pattern, counting, images, 0);
}

static nn_pattern random_pattern(nullnet_random *random, unsigned nodes, bool directed,
                                 char *text) {
    nn_pattern pattern = {nodes, directed};
    double density = 0.15 + 0.85 * nullnet_random_unit(random);
    for (unsigned u = 0; u < nodes; u++)
        text += sprintf(text, "%s%u", u ? "," : "", u);
    for (unsigned u = 0; u < nodes; u++) {
        for (unsigned v = directed ? 0 : u; v < nodes; v++) {
            if (u != v && nullnet_random_unit(random) < density) {
                nn_pattern_add_edge(&pattern, u, v);
                text += sprintf(text, ",%u%c%u", u, directed ? '>' : '-', v);
            }
        }
    }
    return pattern;
}

static nullnet_hom_result *hom(const nullnet_graph *graph, nullnet_hom_options options) {
    nullnet_hom_result *result;
    assert_ok(nullnet_hom(&(nullnet_subject){graph}, &options, &(nullnet_run_options){1}, &result,
                          nullptr));
    return result;
}

static void assert_count(const nullnet_graph *graph, nullnet_hom_options options,
                         const char *digits) {
    nullnet_hom_result *result = hom(graph, options);
    assert_string_equal(result->count.digits, digits);
    assert_false(result->count.rounded);
    nullnet_hom_result_free(result);
}

static void check_random_case(nullnet_random *random, unsigned size, uint32_t nodes, size_t pairs,
                              bool directed, nullnet_counting counting) {
    char text[512], digits[32];
    nn_pattern pattern = random_pattern(random, size, directed, text);
    nullnet_graph *graph = directed ? random_graph_of(NULLNET_DIRECTED, random, nodes, 2 * pairs)
                                    : random_graph(random, nodes, pairs, pairs % 2);
    slow_host host = slow_host_of(graph);
    sprintf(digits, "%.0f", slow_count(&host, &pattern, counting));
    assert_count(graph, (nullnet_hom_options){text, counting}, digits);
    if (counting == NULLNET_HOMOMORPHISMS) {
        nullnet_hom_result *rooted = hom(graph, (nullnet_hom_options){text, .per_node = true});
        for (uint32_t images[NN_PATTERN_NODES + 1] = {}; images[0] < nodes; images[0]++)
            assert_near(rooted->per_node[images[0]].value,
                        slow_maps(&host, &pattern, counting, images, 1), 0);
        nullnet_hom_result_free(rooted);
    }
    nullnet_graph_free(graph);
}

static void small_patterns_match_every_map(void **state) {
    nullnet_random random = stream(21);
    for (unsigned i = 0; i < 900; i++) {
        uint32_t nodes = 2 + nullnet_random_below(&random, 7);
        check_random_case(&random, 1 + i % 6, nodes, nullnet_random_below(&random, nodes * nodes),
                          i / 6 % 2, (nullnet_counting)(i / 12 % 3));
    }
}

static void large_patterns_match_every_map(void **state) {
    nullnet_random random = stream(22);
    for (unsigned i = 0; i < 120; i++)
        check_random_case(&random, 7 + i % 4, 5, 10 + i % 20, i / 4 % 2, NULLNET_HOMOMORPHISMS);
}

static void cycles_match_every_map(void **state) {
    nullnet_random random = stream(26);
    for (unsigned i = 0; i < 70; i++) {
        char text[8], digits[32];
        nn_pattern cycle;
        sprintf(text, "C%u", 4 + i % 7);
        assert_ok(nn_pattern_read(text, NULLNET_UNDIRECTED, &cycle, nullptr));
        nullnet_graph *graph = random_graph(&random, 8, 4 + i / 6, i % 2);
        slow_host host = slow_host_of(graph);
        sprintf(digits, "%.0f", slow_count(&host, &cycle, NULLNET_HOMOMORPHISMS));
        assert_count(graph, (nullnet_hom_options){text}, digits);
        nullnet_graph_free(graph);
    }
}

/* Here most nodes have too few neighbours to keep a row of bits. */
static void sparse_hosts_match_every_map(void **state) {
    nullnet_random random = stream(23);
    for (unsigned i = 0; i < 90; i++)
        check_random_case(&random, 3 + (i % 5 == 0), 65 + i % 15, 15 + i % 16, i % 2,
                          (nullnet_counting)(i % 3));
}

static void the_tabulated_counts_hold(void **state) {
    json_t *exact = json_load_file(TEST_DATA "/exact.json", 0, nullptr), *counts, *count;
    const char *host_name, *pattern_name;
    size_t checked = 0;
    json_object_foreach(json_object_get(exact, "hom"), host_name, counts) {
        json_object_foreach(counts, pattern_name, count) {
            nullnet_edge edges[MOST_NODES];
            char text[256] = "", digits[32];
            json_t *graphs = json_object_get(exact, "graphs"), *host_edges, *pattern_edges, *pair;
            int nodes;
            size_t i;
            json_unpack(graphs, "{s{si so}}", host_name, "n", &nodes, "edges", &host_edges);
            json_unpack(graphs, "{s{so}}", pattern_name, "edges", &pattern_edges);
            json_array_foreach(pattern_edges, i, pair) {
                json_unpack(pair, "[ii]", &edges[0].from, &edges[0].to);
                sprintf(text + strlen(text), "%u-%u,", edges[0].from, edges[0].to);
            }
            json_array_foreach(host_edges, i, pair)
                json_unpack(pair, "[ii]", &edges[i].from, &edges[i].to);
            nullnet_graph *graph = graph_of_list((nullnet_edge_list){
                NULLNET_UNDIRECTED, nodes, 0, json_array_size(host_edges), edges});
            sprintf(digits, "%lld", json_integer_value(count));
            assert_count(graph, (nullnet_hom_options){text}, digits);
            nullnet_graph_free(graph);
            checked++;
        }
    }
    assert_int_equal(checked, 45);
    json_decref(exact);
}

static nullnet_graph *star_of(uint32_t leaves) {
    nullnet_edge *edges = nn_allocate(leaves, sizeof *edges);
    for (uint32_t leaf = 0; leaf < leaves; leaf++)
        edges[leaf] = (nullnet_edge){0, leaf + 1};
    nullnet_graph *star =
        graph_of_list((nullnet_edge_list){NULLNET_UNDIRECTED, leaves + 1, 0, leaves, edges});
    free(edges);
    return star;
}

static void counts_are_exact_to_128_bits(void **state) {
    nullnet_graph *star = star_of(10000);
    assert_count(star, (nullnet_hom_options){"S5"}, "100000000000000010000");
    assert_count(star, (nullnet_hom_options){"S9"}, "1000000000000000000000000000000010000");
    assert_count(star, (nullnet_hom_options){"P10"}, "200000000000000000000");
    assert_count(star, (nullnet_hom_options){"S5", NULLNET_SUBGRAPHS}, "832500291625002000");
    nullnet_graph_free(star);
    star = star_of(20000);
    nullnet_hom_result *result = hom(star, (nullnet_hom_options){"S9"});
    assert_true(result->count.rounded);
    assert_string_equal(result->count.digits, "512000000000000000000000000000000000000");
    nullnet_hom_result_free(result);
    nullnet_graph_free(star);
}

/* The errors, in standard errors, should have a mean square near 1. */
static void estimates_are_unbiased_and_their_errors_honest(void **state) {
    nullnet_random random = stream(24);
    nullnet_graph *graph = random_graph(&random, 30, 200, true);
    const char *patterns[] = {"K4",  "C5",          "P4", "K2,3", "house",
                              "paw", "0-1,2-3,3-4", "S3", "C6",   "bull"};
    double squares = 0;
    for (size_t i = 0; i < 3 * NN_COUNT(patterns); i++) {
        nullnet_hom_options options = {patterns[i / 3], (nullnet_counting)(i % 3)};
        nullnet_hom_result *exact = hom(graph, options);
        options.samples = 20000;
        nullnet_hom_result *estimate = hom(graph, options);
        assert_true(estimate->error > 0 && estimate->error < 0.1 * exact->density);
        squares += pow((estimate->density - exact->density) / estimate->error, 2);
        nullnet_hom_result_free(exact);
        nullnet_hom_result_free(estimate);
    }
    size_t estimates = 3 * NN_COUNT(patterns);
    assert_near(squares / (double)estimates, 1.1, 0.7);
    nullnet_graph_free(graph);
}

/* A graph is the graphon of its adjacency matrix. */
static void step_graphons_match_their_graphs(void **state) {
    nullnet_random random = stream(25);
    for (unsigned i = 0; i < 100; i++) {
        char text[512];
        double grid[25];
        nn_pattern pattern = random_pattern(&random, 1 + i % 8, false, text);
        nullnet_graph *graph = random_graph(&random, 5, 14, false);
        slow_host host = slow_host_of(graph);
        for (size_t k = 0; k < NN_COUNT(grid); k++)
            grid[k] = host.arcs[k / 5][k % 5] ? 1 : 0;
        nullnet_hom_result *result;
        assert_ok(nullnet_hom(&(nullnet_subject){nullptr, &(nullnet_graphon){.grid = {grid, 5, 5}}},
                              &(nullnet_hom_options){text}, &(nullnet_run_options){}, &result,
                              nullptr));
        assert_near(result->density * pow(5, pattern.nodes),
                    slow_count(&host, &pattern, NULLNET_HOMOMORPHISMS), 1e-7);
        nullnet_hom_result_free(result);
        nullnet_graph_free(graph);
    }
}

static void catalogues_have_every_connected_pattern(void **state) {
    const size_t counts[][3] = {{4, false, 9}, {6, false, 142}, {3, true, 15}, {4, true, 214}};
    for (size_t i = 0; i < NN_COUNT(counts); i++) {
        nn_catalogue catalogue = {};
        assert_ok(nn_catalogue_create(&catalogue, counts[i][0], counts[i][1], nullptr));
        assert_int_equal(catalogue.count, counts[i][2]);
        free(catalogue.items);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_patterns_match_every_map),
        cmocka_unit_test(large_patterns_match_every_map),
        cmocka_unit_test(cycles_match_every_map),
        cmocka_unit_test(sparse_hosts_match_every_map),
        cmocka_unit_test(the_tabulated_counts_hold),
        cmocka_unit_test(counts_are_exact_to_128_bits),
        cmocka_unit_test(estimates_are_unbiased_and_their_errors_honest),
        cmocka_unit_test(step_graphons_match_their_graphs),
        cmocka_unit_test(catalogues_have_every_connected_pattern),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
