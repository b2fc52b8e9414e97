#include "io/write/writer.h"

#include "base/lookup.h"
#include "base/memory.h"
#include "base/text.h"
#include "graph/build.h"
#include "io/load/source.h"

constexpr int EDGES_BETWEEN_POLLS = 1 << 16;

static const nn_write_format *const FORMATS[] = {
    &nn_write_edges, &nn_write_csv, &nn_write_graphml, &nn_write_gml,
    &nn_write_pajek, &nn_write_mtx, &nn_write_jsonl,   &nn_write_matrix};

/* In the order of nn_loss. */
static const char *const LOSSES[] = {
    "This format cannot hold isolated nodes, so they were left out; graphml keeps them.",
    "This format holds the number of isolated nodes, but not their names; graphml keeps them.",
    "This format cannot mark a graph as two-mode; read it back with --bipartite.",
    "This format cannot hold node attributes, so they were left out; graphml keeps them.",
    "Node attributes whose names this format does not allow were left out.",
    "This format cannot hold an empty name, so that node goes by its number.",
    "Names that a spreadsheet would run as formulas begin with a space, which nullnet trims.",
    "This format cannot hold the importance weight, without which the sample is biased; jsonl can.",
    "This matrix is symmetric, though the graph is directed; read it back with --directed.",
    "In this format a weight of 0 is no edge; graphml keeps such edges.",
};

const char *nullnet_write_format_at(size_t index) {
    return index < NN_COUNT(FORMATS) ? FORMATS[index]->name : nullptr;
}

static nullnet_status choose_format(nullnet_writer *writer, const char *path, const char *name,
                                    nullnet_error *error) {
    size_t index = 0;
    nn_span extension = nn_extension_of(path);
    if (name)
        index = nn_lookup(nullnet_write_format_at, "format", name, error);
    for (size_t i = 0; !name && i < NN_COUNT(FORMATS); i++)
        index = nn_is_one_of(extension, FORMATS[i]->extensions) ? i : index;
    if (index == NN_COUNT(FORMATS))
        return NULLNET_BAD_OPTION;
    writer->format = FORMATS[index];
    /* An edge list under one of these names would be misread. */
    if (!name &&
        nn_is_one_of(extension,
                     "gexf dl graph metis sif g6 s6 adjlist col xlsx xls npy npz mat cyjs dot"))
        return NN_FAIL(error, NULLNET_BAD_OPTION,
                       "nullnet does not write .%.*s files; choose a format with --to",
                       NN_SHOW(extension));
    return NULLNET_OK;
}

nullnet_status nullnet_writer_open(const char *path, const char *format,
                                   const nullnet_run_options *run, nullnet_writer **out,
                                   nullnet_error *error) {
    *out = nullptr;
    nullnet_writer *writer = calloc(1, sizeof *writer);
    if (!writer)
        return nn_no_memory(error);
    nullnet_status status = nn_job_start(&writer->job, run ? run : &(nullnet_run_options){}, error);
    if (status == NULLNET_OK)
        status = choose_format(writer, path, format, error);
    if (status == NULLNET_OK)
        status = nn_sink_open(&writer->sink, path, error);
    if (status == NULLNET_OK)
        *out = writer;
    else
        nullnet_writer_free(writer);
    return status;
}

static nullnet_status put_graph(nullnet_writer *writer, nullnet_error *error) {
    size_t count = writer->list.count;
    nullnet_status status = writer->format->head(writer, error);
    for (size_t i = 0; writer->format->drops_zeros && writer->list.weights && i < count; i++)
        writer->losses |= writer->list.weights[i] == 0 ? NN_LOSES_ZEROS : 0;
    count = writer->format->edges ? count : 0;
    if (count > EDGES_BETWEEN_POLLS)
        nn_job_stage(&writer->job, "writing", count);
    for (size_t first = 0; status == NULLNET_OK && first < count; first += EDGES_BETWEEN_POLLS) {
        if (first > 0) {
            writer->job.done = first;
            status = nn_job_poll(&writer->job, error);
        }
        writer->format->edges(writer, first, NN_MIN(count, first + EDGES_BETWEEN_POLLS));
    }
    if (status == NULLNET_OK && writer->format->tail)
        writer->format->tail(writer);
    return status == NULLNET_OK ? nn_sink_status(&writer->sink, error) : status;
}

nullnet_status nullnet_writer_put(nullnet_writer *writer, const nullnet_graph *graph,
                                  const nullnet_sample *sample, nullnet_error *error) {
    static const nullnet_graph nameless;
    graph = graph ? graph : &nameless;
    if (!writer->sink.file)
        return NN_FAIL(error, NULLNET_BAD_OPTION, "the writer is already committed");
    if (writer->graphs_written++ > 0 && !writer->format->holds_several)
        return NN_FAIL(error, NULLNET_BAD_OPTION,
                       "the format '%s' holds one graph; jsonl holds several",
                       writer->format->name);
    writer->sample = sample ? *sample : (nullnet_sample){.graph = graph->list};
    bool has_own_nodes = graph != &nameless && writer->sample.nodes_from;
    if (graph != writer->graph || has_own_nodes)
        nn_strings_free(&writer->spelt);
    if (has_own_nodes) {
        nullnet_graph_free(writer->of_sample);
        graph = writer->of_sample = nn_graph_of_sample(nullnet_graph_whole(graph), sample);
        writer->sample.attributes_from = nullptr;
    }
    if (!(writer->graph = graph))
        return nn_no_memory(error);
    writer->list = writer->sample.graph;
    if (writer->sample.has_log_weight && writer->format != &nn_write_jsonl)
        writer->losses |= NN_LOSES_LOG_WEIGHT;
    nn_plain_locale locale;
    if (!nn_locale_enter(&locale))
        return nn_no_memory(error);
    nullnet_status status = put_graph(writer, error);
    nn_locale_leave(&locale);
    return status;
}

bool nullnet_writer_holds_several(const nullnet_writer *writer) {
    return writer->format->holds_several;
}

bool nn_writer_can_stream(const nullnet_writer *writer) {
    return writer->format == &nn_write_edges;
}

nullnet_status nn_writer_stream(nullnet_writer *writer, const nullnet_edge_list *part,
                                nullnet_error *error) {
    if (!writer->streaming) {
        writer->streaming = true;
        return nullnet_writer_put(writer, nullptr, &(nullnet_sample){.graph = *part}, error);
    }
    writer->list = *part;
    writer->format->edges(writer, 0, part->count);
    return nn_sink_status(&writer->sink, error);
}

nullnet_status nullnet_writer_commit(nullnet_writer *writer, nullnet_error *error) {
    return writer->sink.file ? nn_sink_commit(&writer->sink, error)
                             : nn_sink_status(&writer->sink, error);
}

const char *nullnet_writer_loss_at(const nullnet_writer *writer, size_t index) {
    for (size_t bit = 0; bit < NN_COUNT(LOSSES); bit++)
        if (writer->losses >> bit & 1 && index-- == 0)
            return LOSSES[bit];
    return nullptr;
}

void nullnet_writer_free(nullnet_writer *writer) {
    if (!writer)
        return;
    nn_sink_free(&writer->sink);
    nn_strings_free(&writer->spelt);
    nullnet_graph_free(writer->of_sample);
    free(writer);
}
