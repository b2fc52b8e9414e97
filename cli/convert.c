/* nullnet convert */
#include "cli.h"

static nullnet_status run(const settings *settings, nullnet_error *error) {
    const nullnet_graph *graph = NULL;
    nullnet_writer *writer = NULL;
    nullnet_status status = load_graph(settings, 0, &graph, error);
    if (status == NULLNET_OK)
        status = note_graph(settings, graph, error);
    if (status == NULLNET_OK) {
        nullnet_run_options run = begin_run(settings);
        status = open_graph_output(settings, &run, &writer, error);
    }
    if (status == NULLNET_OK)
        status = nullnet_writer_put(writer, graph, NULL, error);
    if (status == NULLNET_OK)
        status = finish_graph_output(settings, writer, error);
    nullnet_writer_free(writer);
    release_graph(settings, 0, graph);
    return status;
}

const command convert_command = {
    "convert",
    "FILE",
    "Write a network in another format",
    "  nullnet convert network.gml --to csv\n"
    "  nullnet convert connectome.txt --density 0.1 --giant --output sparse.graphml\n",
    {&input_options, &graph_output_options, &quiet_option},
    run,
    .least_operands = 1,
    .most_operands = 1,
};
