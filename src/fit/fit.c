/* The table of fitters, and what they share. */
#include <math.h>
#include <string.h>

#include "base/lookup.h"
#include "fit/fitters.h"
#include "graph/attributes.h"

constexpr int MOST_METHODS = 5;

static const struct {
    const char *name;
    unsigned kinds;
    nn_fitter *fit;
    const char *methods[MOST_METHODS + 1];
} MODELS[] = {
    {.name = "blocks",
     .kinds = NULLNET_ANY_KIND,
     .fit = nn_fit_blocks,
     .methods = {"corrected", "plain", "regularised", "spectral", "attribute"}},
    {.name = "overlap",
     .kinds = NULLNET_UNDIRECTED,
     .fit = nn_fit_overlap,
     .methods = {"likelihood"}},
    {.name = "graphon",
     .kinds = NULLNET_UNDIRECTED,
     .fit = nn_fit_graphon,
     .methods = {"histogram", "exchange", "exhaustive", "spectral"}},
};

const char *nullnet_fit_model_at(size_t index) {
    return index < NN_COUNT(MODELS) ? MODELS[index].name : nullptr;
}

const char *nullnet_fit_method_at(const char *model, size_t index) {
    size_t row = nn_lookup(nullnet_fit_model_at, "model", model, nullptr);
    return row < NN_COUNT(MODELS) && index < MOST_METHODS ? MODELS[row].methods[index] : nullptr;
}

nullnet_fit *nn_fit_create(void) {
    nullnet_fit *fit = calloc(1, sizeof *fit);
    if (fit)
        fit->log_likelihood = fit->description_length = fit->gap = fit->bulk_edge =
            fit->background = fit->nmi = fit->ari = fit->evidence = NAN;
    return fit;
}

static nullnet_status check_options(const nullnet_fit_options *options, nullnet_fit *fit,
                                    size_t *row, nullnet_error *error) {
    *row = nn_lookup(nullnet_fit_model_at, "model", options->model ? options->model : "", error);
    if (*row == NN_COUNT(MODELS))
        return NULLNET_BAD_OPTION;
    const char *const *methods = MODELS[*row].methods, *const *method = methods;
    while (options->method && *method && strcmp(*method, options->method) != 0)
        method++;
    fit->model = MODELS[*row].name;
    if (!(fit->method = *method)) {
        nn_error_set(error, "'%s' has no method '%.80s'; choose from", fit->model, options->method);
        for (method = methods; *method; method++)
            nn_error_append(error, "%s %s", method == methods ? ":" : ",", *method);
        return NULLNET_BAD_OPTION;
    }
    nn_fitter *fitter = MODELS[*row].fit;
    bool by_attribute = strcmp(fit->method, "attribute") == 0;
    const char *fault =
        options->bandwidth && (options->k || fitter != nn_fit_graphon)
            ? "--bandwidth is for a graphon, in place of --k"
        : options->embedding && (by_attribute || fitter != nn_fit_blocks)
            ? "--embedding is for blocks that are fitted"
        : options->attribute && fitter == nn_fit_overlap ? "--attribute is for blocks and graphons"
        : options->k && by_attribute ? "an attribute has its own number of blocks, so leave out --k"
                                     : nullptr;
    fit->k_was_found = !options->k && !options->bandwidth && !by_attribute;
    return fault ? NN_FAIL(error, NULLNET_BAD_OPTION, "%s", fault) : NULLNET_OK;
}

static nullnet_status copy_nodes(const nullnet_graph *graph, nullnet_fit *fit,
                                 nullnet_error *error) {
    const char **names = nn_allocate(graph->list.nodes, sizeof *names);
    if (!names)
        return nn_no_memory(error);
    for (uint32_t node = 0; node < graph->list.nodes; node++)
        names[node] = nullnet_graph_node_name(graph, node);
    nullnet_edge_list shape = nn_shape_of(&graph->list);
    nullnet_status status = nullnet_graph_create(&shape, names, &fit->nodes, error);
    free((void *)names);
    return status;
}

static nullnet_status fit_graph(const nullnet_graph *graph, const nullnet_fit_options *options,
                                nullnet_job *job, nullnet_fit *fit, nullnet_error *error) {
    size_t row;
    nullnet_status status = check_options(options, fit, &row, error);
    if (status == NULLNET_OK)
        status = nn_graph_require(graph, MODELS[row].kinds, "model", fit->model, error);
    if (status != NULLNET_OK)
        return status;
    if (graph->list.count == 0)
        return NN_FAIL(error, NULLNET_BAD_INPUT, "the network has no edges to fit a model to");
    uint32_t *codes = nullptr;
    nn_network network = {};
    bool compares = false;
    if (MODELS[row].fit != nn_fit_overlap && (options->attribute || graph->attribute_count == 1))
        status = nn_has_categories(graph, options->attribute, &compares, error);
    if (status == NULLNET_OK && compares)
        status = nn_attribute_codes(graph, options->attribute, &codes, error);
    if (status == NULLNET_OK)
        status = copy_nodes(graph, fit, error);
    if (status == NULLNET_OK)
        status = nn_network_create(&network, &graph->list, job, error);
    if (status == NULLNET_OK)
        status = MODELS[row].fit(&network, graph, options, fit);
    if (status == NULLNET_OK && compares &&
        !nn_compare_labels(fit->labels, codes, graph->list.nodes, &fit->nmi, &fit->ari))
        status = nn_no_memory(error);
    nn_arena_free(&network.arena);
    free(codes);
    return status;
}

nullnet_status nullnet_fit_model(const nullnet_graph *graph, const nullnet_fit_options *options,
                                 const nullnet_run_options *run, nullnet_fit **out,
                                 nullnet_error *error) {
    *out = nullptr;
    nullnet_fit *fit = nn_fit_create();
    if (!fit)
        return nn_no_memory(error);
    nullnet_job job;
    fit->seed = run->seed;
    nullnet_status status = nn_job_start(&job, run, error);
    if (status == NULLNET_OK)
        status = fit_graph(graph, options, &job, fit, error);
    if (status == NULLNET_OK)
        *out = fit;
    else
        nullnet_fit_free(fit);
    return status;
}

void nullnet_fit_free(nullnet_fit *fit) {
    if (!fit)
        return;
    nullnet_graph_free(fit->nodes);
    void *arrays[] = {fit->labels,
                      fit->confidence,
                      fit->sizes,
                      fit->matrix,
                      fit->theta,
                      fit->in_theta == fit->theta ? nullptr : fit->in_theta,
                      fit->rates,
                      fit->spectrum,
                      fit->embedding,
                      fit->memberships,
                      fit};
    for (size_t i = 0; i < NN_COUNT(arrays); i++)
        free(arrays[i]);
}
