/* The option --backbone. */
#include "metric/contrast.h"
#include "significance/run.h"
#include "task/task.h"

const nullnet_option_group nn_backbone_group = {
    .title = "Output",
    .options = (const nullnet_option[]){
        {.name = "backbone",
         .value = "OUT",
         .help = "also write the significantly high pairs, or the components of nbs, as a network",
         .type = NULLNET_OPTION_PATH,
         .traits = NULLNET_OPTION_UNQUOTED,
         NULLNET_FIELD(nn_settings, backbone)},
        {},
    }};

static nullnet_status check_test(const nullnet_test_options *options, bool is_contrast,
                                 nullnet_error *error) {
    const nullnet_metric_options *metrics = &options->metrics;
    if (options->shard_count > 1)
        return NN_FAIL(error, NULLNET_BAD_OPTION,
                       "a shard has no backbone; give --backbone to 'nullnet merge'");
    if (is_contrast)
        return nn_wants_nbs(metrics) ? NULLNET_OK
                                     : NN_FAIL(error, NULLNET_BAD_OPTION,
                                               "in a contrast, --backbone is for the metric nbs");
    return options->null_count > 1 || metrics->count > 1 ||
                   (metrics->count && metrics->parts && metrics->parts[0])
               ? NN_FAIL(error, NULLNET_BAD_OPTION,
                         "--backbone takes one null model, and all the pairs of one metric")
               : NULLNET_OK;
}

nullnet_status nn_expect_backbone(const nullnet_request *request, nullnet_test_options *options,
                                  bool is_contrast, nullnet_error *error) {
    options->metrics.per_pair |= request->settings.backbone && !is_contrast;
    return request->settings.backbone ? check_test(options, is_contrast, error) : NULLNET_OK;
}

nullnet_status nn_write_backbone(nullnet_request *request, nullnet_error *error) {
    const nullnet_result *result = request->outcome.result;
    const char *path = request->settings.backbone;
    if (!path || (result && result->partial))
        return NULLNET_OK;
    nullnet_graph *backbone = nullptr;
    nullnet_writer *writer = nullptr;
    nullnet_status status =
        result ? check_test(&result->options, nn_cohort_of(result), error)
               : NN_FAIL(error, NULLNET_BAD_OPTION, "--backbone is for a test of one network");
    if (status == NULLNET_OK)
        status = nullnet_result_backbone(result, &backbone, error);
    if (status == NULLNET_OK)
        status = nullnet_writer_open(path, nullptr, nullptr, &writer, error);
    if (status == NULLNET_OK)
        status = nullnet_writer_put(writer, backbone, nullptr, error);
    if (status == NULLNET_OK)
        status = nullnet_writer_commit(writer, error);
    request->outcome.used_standard_output |= strcmp(path, "-") == 0;
    nullnet_writer_free(writer);
    nullnet_graph_free(backbone);
    return status;
}
