#include "support/support.h"

#include <stdio.h>

void assert_near_at(double actual, double expected, double tolerance, const char *file, int line) {
    if (fabs(actual - expected) <= tolerance || (isnan(actual) && isnan(expected)))
        return;
    print_error("%.17g is not within %g of %.17g\n", actual, tolerance, expected);
    _fail(file, line);
}

nullnet_random stream(uint64_t seed) {
    nullnet_random random;
    nn_random_start(&random, seed, "tests", 0);
    return random;
}

nullnet_graph *graph_of_list(nullnet_edge_list list) {
    nullnet_graph *graph;
    assert_ok(nullnet_graph_create(&list, nullptr, &graph, nullptr));
    return graph;
}

static nullnet_graph *graph_taking(uint32_t nodes, nullnet_edge *edges, size_t count) {
    nullnet_graph *graph = graph_of_list(
        (nullnet_edge_list){NULLNET_UNDIRECTED, nodes, .count = count, .edges = edges});
    free(edges);
    return graph;
}

nullnet_graph *graph_of(uint32_t nodes, const char *pairs) {
    size_t count = (strlen(pairs) + 1) / 3;
    nullnet_edge *edges = nn_allocate(count, sizeof *edges);
    for (size_t i = 0; i < count; i++)
        edges[i] = (nullnet_edge){pairs[3 * i] - '0', pairs[3 * i + 1] - '0'};
    return graph_taking(nodes, edges, count);
}

nullnet_graph *graph_where(uint32_t nodes, bool (*linked)(uint32_t u, uint32_t v)) {
    nullnet_edge *edges = nn_allocate((size_t)nodes * nodes / 2, sizeof *edges);
    size_t count = 0;
    for (uint32_t u = 0; u < nodes; u++)
        for (uint32_t v = u + 1; v < nodes; v++)
            if (linked(u, v))
                edges[count++] = (nullnet_edge){u, v};
    return graph_taking(nodes, edges, count);
}

static uint32_t random_node(nullnet_random *random, uint32_t nodes, bool hubs) {
    return (uint32_t)(nodes * pow(nullnet_random_unit(random), hubs ? 3 : 1));
}

nullnet_graph *random_graph(nullnet_random *random, uint32_t nodes, size_t pairs, bool hubs) {
    nullnet_edge *edges = nn_allocate(pairs, sizeof *edges);
    for (size_t i = 0; i < pairs; i++) {
        edges[i].from = random_node(random, nodes, hubs);
        edges[i].to = random_node(random, nodes, hubs);
    }
    return graph_taking(nodes, edges, pairs);
}

nullnet_graph *random_graph_of(nullnet_kind kind, nullnet_random *random, uint32_t nodes,
                               size_t pairs) {
    uint32_t first_mode = kind == NULLNET_TWO_MODE ? nodes / 2 : 0;
    nullnet_edge *edges = nn_allocate(pairs, sizeof *edges);
    for (size_t i = 0; i < pairs; i++) {
        edges[i].from = nullnet_random_below(random, first_mode ? first_mode : nodes);
        edges[i].to = first_mode + nullnet_random_below(random, nodes - first_mode);
    }
    nullnet_graph *graph =
        graph_of_list((nullnet_edge_list){kind, nodes, first_mode, pairs, edges});
    free(edges);
    return graph;
}

double measure_one(const nullnet_graph *graph, const char *name) {
    const nullnet_metric *metric = nullnet_metric_find(name, nullptr);
    nullnet_measurement *measurement;
    assert_ok(nullnet_measure(graph, &(nullnet_metric_options){&metric, 1},
                              &(nullnet_run_options){}, &measurement, nullptr));
    double value = measurement->values[0].value;
    nullnet_measurement_free(measurement);
    return value;
}

nullnet_result *result_of(const nullnet_graph *graph, const char *null_name, const char *names,
                          nullnet_test_options options, nullnet_run_options run) {
    const nullnet_metric *metrics[32];
    char name[32];
    for (int used; sscanf(names, "%31s%n", name, &used) == 1; names += used)
        metrics[options.metrics.count++] = nullnet_metric_find(name, nullptr);
    const nullnet_null *null = nullnet_null_find(null_name, nullptr);
    options.metrics.list = metrics;
    options.nulls = &null;
    options.null_count = 1;
    nullnet_result *result;
    nullnet_error error;
    if (nullnet_test(graph, &options, &run, &result, &error) != NULLNET_OK)
        fail_msg("%s", error.message);
    return result;
}

nullnet_test_options with_samples(size_t samples) {
    nullnet_test_options options = nullnet_test_defaults();
    options.samples = samples;
    return options;
}

nullnet_run_options with_seed(uint64_t seed) {
    return (nullnet_run_options){.seed = seed, .threads = 1};
}
