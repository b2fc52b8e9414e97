/* The command `fit`. */
#include "base/lookup.h"
#include "task/task.h"

static const nullnet_option_group FITTING = {
    .title = "The fit",
    .options = (const nullnet_option[]){
        {.name = "k",
         .value = "K",
         .help = "the number of blocks, or the most communities (default: found)",
         .type = NULLNET_OPTION_WHOLE,
         NULLNET_FIELD(nn_settings, fit.k),
         .least = 1,
         .most = UINT32_MAX},
        {.name = "method",
         .value = "NAME",
         .help = "see the list",
         .type = NULLNET_OPTION_TEXT,
         NULLNET_FIELD(nn_settings, fit.method)},
        {.name = "bandwidth",
         .value = "H",
         .help = "a graphon's nodes to a block, in place of --k",
         .type = NULLNET_OPTION_WHOLE,
         NULLNET_FIELD(nn_settings, fit.bandwidth),
         .least = 2,
         .most = UINT32_MAX},
        {.name = "attribute",
         .value = "NAME",
         .help = "a node attribute to compare the blocks with",
         .type = NULLNET_OPTION_TEXT,
         NULLNET_FIELD(nn_settings, fit.attribute)},
        {.name = "embedding",
         .help = "add each node's spectral coordinates to --json or --csv",
         NULLNET_FIELD(nn_settings, fit.embedding)},
        {.name = "save",
         .value = "PATH",
         .help = "store the fit, for generate, hom and compare",
         .type = NULLNET_OPTION_PATH,
         .traits = NULLNET_OPTION_UNQUOTED,
         NULLNET_FIELD(nn_settings, save)},
        {},
    }};

static nullnet_status save(const nullnet_request *request, nullnet_error *error) {
    char *json;
    nullnet_status status = nn_render_text(&request->report, NULLNET_STYLE_JSON, &json, error);
    if (status == NULLNET_OK)
        status = nullnet_write_text(request->settings.save, json, error);
    free(json);
    return status;
}

static nullnet_status run(nullnet_request *request, nullnet_error *error) {
    nullnet_fit_options *options = &request->settings.fit;
    const nullnet_graph *graph;
    nullnet_status status = nn_text_of(request->operands, &options->model, error);
    if (status != NULLNET_OK ||
        !nullnet_fit_model_at(nn_lookup(nullnet_fit_model_at, "choice", options->model, error)))
        return NULLNET_BAD_OPTION;
    status = nn_load_graph(request, 1, &graph, error);
    if (status == NULLNET_OK)
        status =
            nullnet_fit_model(graph, options, nn_begin_run(request), &request->made.fit, error);
    if (status != NULLNET_OK)
        return status;
    nn_show_fit(request, graph, request->made.fit);
    return request->settings.save ? save(request, error) : NULLNET_OK;
}

const nn_task nn_task_fit = {
    .command = {.name = "fit",
                .operands = "MODEL FILE",
                .summary = "Fit blocks, overlapping communities or a graphon",
                .least_operands = 2,
                .most_operands = 2,
                NN_GROUPS(&FITTING, &nn_read_group, &nn_run_group, &nn_page_group, &nn_force_group,
                          &nn_quiet_group),
                .has_report = true,
                .has_rows = true,
                .has_page = true},
    .run = run,
    .saves = NULLNET_OUTPUT_FIT,
};
