/* Metrics that fit a block model to each graph. */
#include <math.h>

#include "fit/fitters.h"
#include "metric/workspace.h"

static bool goes_on(const nullnet_progress *, void *view) {
    return !nullnet_view_cancelled(view);
}

/* The seed is fixed, so that the data and each sample are searched alike. */
static nullnet_status fit_blocks(const nullnet_view *view, nullnet_fit **fit) {
    nullnet_error *error = view->workspace->error;
    nullnet_run_options run = {.threads = 1,
                               .cpu = view->workspace->job->run.cpu,
                               .progress = goes_on,
                               .progress_data = (void *)view};
    nullnet_graph *graph = nullptr;
    nullnet_status status = nullnet_graph_create(&view->graph, nullptr, &graph, error);
    *fit = nullptr;
    if (status == NULLNET_OK && view->graph.count > 0)
        status =
            nullnet_fit_model(graph, &(nullnet_fit_options){.model = "blocks"}, &run, fit, error);
    nullnet_graph_free(graph);
    return status;
}

static nullnet_status block_evidence(const nullnet_view *view, double *value) {
    nullnet_fit *fit;
    nullnet_status status = fit_blocks(view, &fit);
    *value = fit ? fit->evidence : 0;
    nullnet_fit_free(fit);
    return status;
}

static nullnet_status recovery(const nullnet_view *view, double *value) {
    nullnet_fit *fit;
    nullnet_status status = fit_blocks(view, &fit);
    *value = NAN;
    if (fit && !nn_compare_labels(fit->labels, view->labels, view->graph.nodes, value, &fit->ari))
        status = NULLNET_NO_MEMORY;
    nullnet_fit_free(fit);
    return status;
}

const nullnet_metric nn_metric_block_evidence = {
    .name = "block-evidence",
    .definition = "evidence for the blocks that a fit finds, in nats; 0 if it finds none",
    .kinds = NULLNET_ANY_KIND,
    .compute = block_evidence,
};

const nullnet_metric nn_metric_recovery = {
    .name = "recovery",
    .definition = "normalised mutual information of --attribute and the blocks that a fit finds",
    .undefined_when = "no node with an edge has the attribute",
    .kinds = NULLNET_ANY_KIND,
    .needs = NULLNET_NEED_LABELS,
    .compute = recovery,
};
