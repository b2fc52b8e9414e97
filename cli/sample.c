/* nullnet sample */
#include <stdlib.h>
#include <string.h>

#include "cli.h"

typedef struct destination {
    const settings *settings;
    const nullnet_graph *graph;
    const nullnet_run_options *run;
    size_t count;
    bool file_each; /* the format holds one graph */
    nullnet_writer *writer;
    uint64_t attempts, accepted;
    double strength_errors;
} destination;

/* "null.gml" becomes "null-007.gml". */
static void name_file(const destination *to, size_t index, char numbered[FILENAME_MAX]) {
    const char *path = to->settings->output,
               *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    int stem = (int)(name - path) + (int)strcspn(name, "."),
        width = snprintf(NULL, 0, "%zu", to->count);
    snprintf(numbered, FILENAME_MAX, "%.*s-%0*zu%s", stem, path, width, index + 1, path + stem);
}

static nullnet_status open_numbered(destination *to, size_t index, nullnet_error *error) {
    char numbered[FILENAME_MAX];
    name_file(to, index, numbered);
    nullnet_writer_free(to->writer);
    return nullnet_writer_open(numbered, to->settings->to, to->run, &to->writer, error);
}

/* All of them, before any is written. */
static nullnet_status guard_files(const destination *to, nullnet_error *error) {
    if (!to->file_each)
        return guard_output(to->settings, to->settings->output, NULLNET_OUTPUT_NETWORK, error);
    nullnet_status status = NULLNET_OK;
    for (size_t index = 0; status == NULLNET_OK && index < to->count; index++) {
        char numbered[FILENAME_MAX];
        name_file(to, index, numbered);
        status = guard_output(to->settings, numbered, NULLNET_OUTPUT_NETWORK, error);
    }
    return status;
}

static nullnet_status receive(const nullnet_sample *sample, destination *to, nullnet_error *error) {
    to->attempts += sample->attempts;
    to->accepted += sample->accepted;
    to->strength_errors += sample->strength_error;
    nullnet_status status = to->file_each ? open_numbered(to, sample->index, error) : NULLNET_OK;
    if (status == NULLNET_OK)
        status = nullnet_writer_put(to->writer, to->graph, sample, error);
    return status == NULLNET_OK && to->file_each ? nullnet_writer_commit(to->writer, error)
                                                 : status;
}

static nullnet_status open_destination(destination *to, nullnet_error *error) {
    settings chosen = *to->settings;
    bool to_stdout = !chosen.output || strcmp(chosen.output, "-") == 0;
    const char *sampler = chosen.test.sampling.sampler;
    if (!chosen.to && to_stdout &&
        (to->count > 1 || (sampler && strcmp(sampler, "importance") == 0)))
        chosen.to = "jsonl";
    nullnet_status status = open_graph_output(&chosen, to->run, &to->writer, error);
    to->file_each =
        status == NULLNET_OK && to->count > 1 && !nullnet_writer_holds_several(to->writer);
    if (!to_stdout)
        return status == NULLNET_OK ? guard_files(to, error) : status;
    if (!to->file_each)
        return status;
    refuse(
        error,
        "that format holds one graph; use --to jsonl, or --output PATH for a numbered file each");
    return NULLNET_BAD_OPTION;
}

static nullnet_status draw(destination *to, const nullnet_null *null, nullnet_error *error) {
    nullnet_null_result result = {.samples = to->count};
    nullnet_samples *samples = NULL;
    nullnet_status status = open_destination(to, error);
    if (status == NULLNET_OK)
        status = nullnet_samples_open(to->graph, null, &to->settings->test.sampling, to->count,
                                      to->run, &samples, error);
    if (status == NULLNET_OK)
        result.null = nullnet_samples_null(samples, &result.facts);
    for (const nullnet_sample *sample;
         status == NULLNET_OK &&
         (status = nullnet_samples_next(samples, &sample, error)) == NULLNET_OK && sample;)
        status = receive(sample, to, error);
    nullnet_samples_free(samples);
    if (status == NULLNET_OK)
        status = finish_graph_output(to->settings, to->writer, error);
    if (status != NULLNET_OK || to->settings->quiet)
        return status;
    result.acceptance_rate = (double)to->accepted / (double)to->attempts;
    result.strength_error = to->strength_errors / (double)to->count;
    char *text;
    status = nullnet_report_sampling(to->graph, &result, to->run->seed, &text, error);
    if (status == NULLNET_OK)
        fputs(text, stderr);
    free(text);
    return status;
}

static nullnet_status run(const settings *settings, nullnet_error *error) {
    if (settings->test.null_count > 1) {
        refuse(error, "sample takes one null model");
        return NULLNET_BAD_OPTION;
    }
    const nullnet_graph *graph = NULL;
    nullnet_status status = load_graph(settings, 0, &graph, error);
    if (status == NULLNET_OK)
        status = note_graph(settings, graph, error);
    if (status == NULLNET_OK) {
        nullnet_run_options run = begin_run(settings);
        destination to = {settings, graph, &run,
                          settings->samples_asked ? settings->samples_asked : 1};
        status = draw(&to, settings->nulls[0], error);
        nullnet_writer_free(to.writer);
    }
    release_graph(settings, 0, graph);
    return status;
}

static const option_group sample_options = {
    NULL,
    (const cli_option[]){
        {"samples", "N", "graphs to draw (default: 1)", set_samples},
        {"attribute", "NAME", "the node attribute that gives the null model its blocks",
         set_attribute},
        {0},
    },
};

const command sample_command = {
    "sample",
    "FILE",
    "Draw graphs from a null model of a network",
    "  nullnet sample network.txt --samples 100 --to jsonl\n"
    "  nullnet sample network.txt --null connected --samples 10 --output null.graphml\n",
    {&null_options, &chain_options, &sample_options, &input_options, &run_options,
     &graph_output_options, &quiet_option},
    run,
    .least_operands = 1,
    .most_operands = 1,
    .numbers_output = true,
};
