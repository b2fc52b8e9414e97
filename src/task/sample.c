/* The command `sample`. */
#include <math.h>
#include <string.h>

#include "null/diagnostics.h"
#include "platform/files.h"
#include "task/task.h"

static const nullnet_option_group SAMPLING = {
    .title = "The null model",
    .options = (const nullnet_option[]){
        {.name = "samples",
         .value = "N",
         .help = "graphs to draw (default: 1)",
         .type = NULLNET_OPTION_WHOLE,
         NULLNET_FIELD(nn_settings, samples),
         .least = 1,
         .most = NULLNET_MAX_SAMPLES},
        {.name = "attribute",
         .value = "NAME",
         .help = "the node attribute that gives the null model its blocks",
         .type = NULLNET_OPTION_TEXT,
         NULLNET_FIELD(nn_settings, test.sampling.attribute)},
        {},
    }};

typedef struct destination {
    nullnet_request *request;
    const nullnet_graph *graph;
    size_t count;
    bool file_each; /* the format holds one graph */
    nullnet_writer *writer;
    uint64_t attempts, accepted;
    nullnet_null_result summary;
} destination;

/* "null.gml" becomes "null-007.gml". */
static void name_file(const destination *to, size_t index, char numbered[FILENAME_MAX]) {
    const char *path = to->request->settings.output, *name = nn_file_name(path);
    int stem = (int)(name - path) + (int)strcspn(name, "."),
        width = snprintf(nullptr, 0, "%zu", to->count);
    snprintf(numbered, FILENAME_MAX, "%.*s-%0*zu%s", stem, path, width, index + 1, path + stem);
}

static nullnet_status open_numbered(destination *to, size_t index, nullnet_error *error) {
    const nn_settings *settings = &to->request->settings;
    char numbered[FILENAME_MAX];
    name_file(to, index, numbered);
    nullnet_writer_free(to->writer);
    return nullnet_writer_open(numbered, settings->to, &settings->run, &to->writer, error);
}

/* All of them, before any is written. */
static nullnet_status guard_files(const destination *to, nullnet_error *error) {
    if (!to->file_each)
        return nn_guard(to->request, to->request->settings.output, NULLNET_OUTPUT_NETWORK, error);
    nullnet_status status = NULLNET_OK;
    for (size_t index = 0; status == NULLNET_OK && index < to->count; index++) {
        char numbered[FILENAME_MAX];
        name_file(to, index, numbered);
        status = nn_guard(to->request, numbered, NULLNET_OUTPUT_NETWORK, error);
    }
    return status;
}

static nullnet_status open_destination(destination *to, nullnet_error *error) {
    const nn_settings *settings = &to->request->settings;
    const char *sampler = settings->test.sampling.sampler, *format = settings->to;
    bool to_standard_output = strcmp(nn_graph_destination(to->request), "-") == 0;
    if (!format && to_standard_output &&
        (to->count > 1 || (sampler && strcmp(sampler, "importance") == 0)))
        format = "jsonl";
    nullnet_status status = nn_open_writer(to->request, format, &to->writer, error);
    if (status != NULLNET_OK)
        return status;
    to->file_each = to->count > 1 && !nullnet_writer_holds_several(to->writer);
    if (!to_standard_output)
        return guard_files(to, error);
    return to->file_each ? NN_FAIL(error, NULLNET_BAD_OPTION,
                                   "that format holds one graph; use --to jsonl, or --output PATH "
                                   "for a numbered file each")
                         : NULLNET_OK;
}

static nullnet_status receive(const nullnet_sample *sample, destination *to, nullnet_error *error) {
    nullnet_null_result *summary = &to->summary;
    to->attempts += sample->attempts;
    to->accepted += sample->accepted;
    for (size_t i = 0; nn_diagnostic_at(i); i++)
        if (nn_diagnostic_at(i)->applies(summary->null, &summary->facts))
            summary->diagnostics[i] += nn_diagnostic_at(i)->measure(sample) / (double)to->count;
    nullnet_status status = to->file_each ? open_numbered(to, sample->index, error) : NULLNET_OK;
    if (status == NULLNET_OK)
        status = nullnet_writer_put(to->writer, to->graph, sample, error);
    return status == NULLNET_OK && to->file_each ? nullnet_writer_commit(to->writer, error)
                                                 : status;
}

static nullnet_status write_samples(destination *to, nullnet_error *error) {
    nullnet_request *request = to->request;
    nullnet_samples *samples = request->outcome.samples;
    to->summary.null = nullnet_samples_null(samples, &to->summary.facts);
    nullnet_status status;
    const nullnet_sample *sample;
    while ((status = nullnet_samples_next(samples, &sample, error)) == NULLNET_OK && sample &&
           (status = receive(sample, to, error)) == NULLNET_OK)
        continue;
    if (status == NULLNET_OK)
        status = nn_finish_writer(request, to->writer, error);
    if (status != NULLNET_OK)
        return status;
    to->summary.samples = to->count;
    to->summary.acceptance_rate = to->attempts ? (double)to->accepted / (double)to->attempts : NAN;
    char *text;
    status =
        nullnet_report_sampling(to->graph, &to->summary, request->settings.run.seed, &text, error);
    return nn_note(request, status, &text);
}

static nullnet_status run(nullnet_request *request, nullnet_error *error) {
    const nullnet_test_options *options = &request->settings.test;
    if (options->null_count > 1)
        return NN_FAIL(error, NULLNET_BAD_OPTION, "sample takes one null model");
    destination to = {.request = request, .count = NN_MAX(request->settings.samples, 1)};
    nullnet_status status = nn_load_graph(request, 0, &to.graph, error);
    if (status == NULLNET_OK)
        status = nn_note_graph(request, to.graph, error);
    if (status == NULLNET_OK && nn_graph_destination(request))
        status = open_destination(&to, error);
    if (status == NULLNET_OK)
        status = nullnet_samples_open(to.graph, options->null_count ? options->nulls[0] : nullptr,
                                      &options->sampling, to.count, nn_begin_run(request),
                                      &request->outcome.samples, error);
    if (status == NULLNET_OK && to.writer)
        status = write_samples(&to, error);
    nullnet_writer_free(to.writer);
    return status;
}

const nn_task nn_task_sample = {
    .command = {.name = "sample",
                .operands = "FILE",
                .summary = "Draw graphs from a null model of a network",
                .least_operands = 1,
                .most_operands = 1,
                NN_GROUPS(&nn_null_group, &nn_sampling_group, &SAMPLING, &nn_read_group,
                          &nn_run_group, &nn_graph_output_group, &nn_force_group, &nn_quiet_group)},
    .run = run,
    .numbers_output = true,
};
