/* nullnet generate */
#include "cli.h"

static bool set_labels(settings *settings, const char *value, nullnet_error *error) {
    settings->labels = value;
    return true;
}

static const option_group labels_option = {
    NULL,
    (const cli_option[]){
        {"labels", "PATH", "write the planted blocks, communities or positions there", set_labels},
        {0},
    },
};

static nullnet_status generate(const settings *settings, const nullnet_model *model,
                               nullnet_error *error) {
    nullnet_run_options run = begin_run(settings);
    nullnet_writer *writer = NULL;
    nullnet_generated *generated = NULL;
    nullnet_status status = settings->host && !settings->output
                                ? NULLNET_OK
                                : open_graph_output(settings, &run, &writer, error);
    if (status == NULLNET_OK)
        status = nullnet_generate(model, &run, writer, &generated, error);
    if (status == NULLNET_OK && settings->labels)
        status = nullnet_write_planted(generated, settings->labels, error);
    if (status == NULLNET_OK && writer)
        status = finish_graph_output(settings, writer, error);
    if (status == NULLNET_OK && !settings->quiet)
        fprintf(stderr, "%s: %s, %u nodes, %zu edges. Seed %llu.\n", model->name,
                nullnet_kind_name(generated->sample.graph.kind), generated->sample.graph.nodes,
                generated->sample.graph.count, (unsigned long long)run.seed);
    if (status == NULLNET_OK && (generated->mixing == NULLNET_MIXING_TOO_SHORT ||
                                 generated->mixing == NULLNET_MIXING_UNSETTLED))
        fputs("The run was too short for the graph to be random; give a larger --steps.\n", stderr);
    if (settings->host)
        settings->host->generated = generated;
    else
        nullnet_generated_free(generated);
    nullnet_writer_free(writer);
    return status;
}

static nullnet_status run(const settings *settings, nullnet_error *error) {
    nullnet_model model;
    nullnet_status status = read_model(settings, &model, error);
    if (status == NULLNET_OK)
        status = generate(settings, &model, error);
    release_model(&model);
    return status;
}

const command generate_command = {
    "generate",
    "MODEL",
    "Draw a random graph from parameters",
    "  nullnet generate gnp --nodes 1000 --p 0.01\n"
    "  nullnet generate configuration 3,3,2,2,2 --loops no --repeats no\n"
    "  nullnet generate blocks --sizes 50,50 --within 0.3 --between 0.02 --labels blocks.tsv\n"
    "  nullnet generate graphon 'exp(-(x+y))' --nodes 500 --rho 0.05 --output sample.gml\n"
    "  nullnet generate fit saved.json\n",
    {&model_options, &labels_option, &chain_options, &run_options, &graph_output_options,
     &quiet_option},
    run,
    .least_operands = 1,
    .most_operands = 2,
};
