/* nullnet fit */
#include <stdlib.h>

#include "cli.h"

static bool set_method(settings *settings, const char *value, nullnet_error *error) {
    settings->fit.method = value;
    return true;
}

static bool set_bandwidth(settings *settings, const char *value, nullnet_error *error) {
    uint64_t nodes;
    bool valid = parse_whole_number(value, 2, UINT32_MAX, &nodes, error);
    settings->fit.bandwidth = (uint32_t)nodes;
    return valid;
}

static bool set_embedding(settings *settings, const char *value, nullnet_error *error) {
    return settings->fit.embedding = true;
}

static void print_models(void) {
    puts("\nModels, and their methods (the first is the default):");
    for (size_t i = 0; nullnet_fit_model_at(i); i++) {
        printf("  %-9s", nullnet_fit_model_at(i));
        for (size_t j = 0; nullnet_fit_method_at(nullnet_fit_model_at(i), j); j++)
            printf(" %s", nullnet_fit_method_at(nullnet_fit_model_at(i), j));
        putchar('\n');
    }
}

static const option_group fit_options = {
    "The fit",
    (const cli_option[]){
        {"k", "K", "the number of blocks, or the most communities (default: found)", set_blocks},
        {"method", "NAME", "see below", set_method},
        {"bandwidth", "H", "a graphon's nodes to a block, in place of --k", set_bandwidth},
        {"attribute", "NAME", "a node attribute to compare the blocks with", set_attribute},
        {"embedding", NULL, "add each node's spectral coordinates to --json or --csv",
         set_embedding},
        {"save", "PATH", "store the fit, for generate, hom and compare", set_save},
        {0},
    },
    print_models,
};

static nullnet_status report(const void *graph, const void *fit, nullnet_style style, char **text,
                             nullnet_error *error) {
    return nullnet_report_fit(graph, fit, style, text, error);
}

nullnet_status print_fit(const settings *settings, const nullnet_graph *graph,
                         const nullnet_fit *fit, nullnet_error *error) {
    nullnet_page *page = NULL;
    nullnet_status status = print_report(settings, report, graph, fit, error);
    if (status == NULLNET_OK && wants_page(settings))
        status =
            nullnet_page_of_fit(graph, fit, graph ? settings->command_line : NULL, &page, error);
    return page ? deliver_page(settings, page, error) : status;
}

static nullnet_status run(const settings *settings, nullnet_error *error) {
    const nullnet_graph *graph = NULL;
    nullnet_fit *fit = NULL;
    nullnet_fit_options options = settings->fit;
    size_t model;
    if (!parse_choice(options.model = settings->operands[0], nullnet_fit_model_at, &model, error))
        return NULLNET_BAD_OPTION;
    nullnet_status status = load_graph(settings, 1, &graph, error);
    if (status == NULLNET_OK) {
        nullnet_run_options run = begin_run(settings);
        status = nullnet_fit_model(graph, &options, &run, &fit, error);
        end_run(settings);
    }
    char *json = NULL;
    if (status == NULLNET_OK && settings->save)
        status = nullnet_report_fit(graph, fit, NULLNET_STYLE_JSON, &json, error);
    if (json)
        status = nullnet_write_text(settings->save, json, error);
    free(json);
    nullnet_error printing = {""};
    if (fit)
        status =
            first_failure(status, print_fit(settings, graph, fit, &printing), &printing, error);
    nullnet_fit_free(fit);
    release_graph(settings, 1, graph);
    return status;
}

const command fit_command = {
    "fit",
    "MODEL FILE",
    "Fit blocks, overlapping communities or a graphon",
    "  nullnet fit blocks network.txt\n"
    "  nullnet fit blocks network.gml --k 2 --attribute party --csv\n"
    "  nullnet fit graphon network.txt --save graphon.json\n",
    {&fit_options, &input_options, &run_options, &output_options, &page_options, &quiet_option},
    run,
    .least_operands = 2,
    .most_operands = 2,
    .saves = NULLNET_OUTPUT_FIT,
};
