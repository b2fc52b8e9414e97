/* Tests the network in a file with the default metrics and null, and prints each p. */
#include <stdio.h>

#include <nullnet/nullnet.h>

int main(int count, char **arguments) {
    nullnet_error error;
    nullnet_graph *graph;
    nullnet_result *result = NULL;
    nullnet_test_options options = nullnet_test_defaults();
    nullnet_status status = nullnet_read(count > 1 ? arguments[1] : "-", NULL, &graph, &error);
    if (status == NULLNET_OK)
        status = nullnet_test(graph, &options, &(nullnet_run_options){.seed = 1}, &result, &error);
    if (status != NULLNET_OK)
        fprintf(stderr, "%s\n", error.message);
    for (size_t i = 0; result && i < result->observed->count; i++)
        printf("%s: p = %g\n", result->nulls[0].rows[i].metric, result->nulls[0].rows[i].p);
    nullnet_result_free(result);
    nullnet_graph_free(graph);
    return status != NULLNET_OK;
}
