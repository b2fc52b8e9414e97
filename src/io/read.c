/* Reading a network: load the text, pick its format, read it, and apply the options. */
#include "base/lookup.h"
#include "base/text.h"
#include "derive/derive.h"
#include "io/formats.h"

static const nn_format *const FORMATS[] = {
    &nn_format_edges,   &nn_format_adjlist, &nn_format_matrix, &nn_format_gml,
    &nn_format_graphml, &nn_format_gexf,    &nn_format_pajek,  &nn_format_dl,
    &nn_format_mtx,     &nn_format_metis,   &nn_format_dimacs, &nn_format_sif,
    &nn_format_graph6,  &nn_format_sparse6, &nn_format_jsonl,  &nn_format_lgl,
    &nn_format_tgf,
};

const char *nullnet_read_format_at(size_t index) {
    return index < NN_COUNT(FORMATS) ? FORMATS[index]->name : NULL;
}

static nullnet_status check_options(const nullnet_read_options *options, const nn_format **format,
                                    nullnet_error *error) {
    if (options->kind && !nullnet_kind_name(options->kind))
        return NN_FAIL(error, NULLNET_BAD_OPTION, "the kind is not a nullnet_kind");
    if (!(options->density >= 0 && options->density <= 1))
        return NN_FAIL(error, NULLNET_BAD_OPTION, "--density must be above 0 and at most 1");
    if (options->has_threshold && (options->density > 0 || isnan(options->threshold)))
        return NN_FAIL(error, NULLNET_BAD_OPTION,
                       "give a number to one of --threshold and --density");
    if (options->separator == '\n' || options->separator == '"')
        return NN_FAIL(error, NULLNET_BAD_OPTION, "--separator cannot be a quote or a line end");
    if (!options->format)
        return NULLNET_OK;
    size_t index = nn_lookup(nullnet_read_format_at, "format", options->format, error);
    *format = index < NN_COUNT(FORMATS) ? FORMATS[index] : NULL;
    return *format ? NULLNET_OK : NULLNET_BAD_OPTION;
}

/* Content outranks the extension, since people rename files and strip their headers. */
static const nn_format *detect_format(nn_reader *reader) {
    for (size_t i = 0; i < NN_COUNT(FORMATS); i++)
        if (FORMATS[i]->recognise && FORMATS[i]->recognise(reader->text))
            return FORMATS[i];
    for (size_t i = 0; i < NN_COUNT(FORMATS); i++)
        if (FORMATS[i]->extensions &&
            nn_is_one_of(nn_span_of(reader->source->extension), FORMATS[i]->extensions))
            return FORMATS[i];
    return nn_classify_table(reader);
}

static void drop_unit_weights(nullnet_graph *graph) {
    for (size_t i = 0; graph->weights && i < graph->list.count; i++)
        if (graph->weights[i] != 1)
            return;
    free(graph->weights);
    graph->list.weights = graph->weights = NULL;
}

static bool apply_options(nn_reader *reader) {
    const nullnet_read_options *options = reader->options;
    nullnet_graph *graph = reader->graph;
    bool cut = options->has_threshold || options->density > 0;
    if ((options->weighted || cut) && !graph->weights && graph->list.count > 0)
        return NN_REFUSE(reader, NULL,
                         "--%s needs weights, but none were found; in a table, name their column "
                         "with --columns FROM,TO,WEIGHT",
                         options->weighted        ? "weighted"
                         : options->has_threshold ? "threshold"
                                                  : "density");
    if (options->attributes && !nn_read_attribute_table(reader))
        return false;
    nullnet_status status = NULLNET_OK;
    if (cut)
        status = nn_derive_graph(&reader->graph,
                                 options->has_threshold
                                     ? (nn_derivation){NN_STEP_THRESHOLD, options->threshold}
                                     : (nn_derivation){NN_STEP_DENSITY, options->density},
                                 reader->error);
    else if (graph->weights && graph->list.count > 1 &&
             graph->list.count == nn_possible_edges(&graph->list))
        status =
            nn_graph_note(graph, reader->error,
                          "every pair is linked (--threshold or --density keeps the strongest)");
    if (status == NULLNET_OK && options->giant)
        status = nn_derive_graph(&reader->graph, (nn_derivation){NN_STEP_GIANT}, reader->error);
    graph = reader->graph;
    size_t zeros = 0;
    for (size_t i = 0; graph->weights && i < graph->list.count; i++)
        zeros += graph->weights[i] == 0;
    if (status == NULLNET_OK && zeros > 0)
        status =
            nn_graph_note(graph, reader->error, "%zu edge%s of weight 0 kept (see --threshold)",
                          zeros, nn_plural(zeros));
    if (!options->weighted)
        drop_unit_weights(graph);
    return nn_succeeded(reader, status);
}

bool nn_read_network(nn_reader *reader) {
    const nn_format *format = NULL;
    if (!nn_succeeded(reader, check_options(reader->options, &format, reader->error)))
        return false;
    if (nn_trim(reader->text).length == 0)
        return NN_REFUSE(reader, NULL, "the file is empty");
    if (!format && !(format = detect_format(reader)))
        return false;
    if (reader->options->columns && format != &nn_format_edges)
        return NN_REFUSE(reader, NULL, "--columns is for edge tables, and this is %s",
                         format->name);
    reader->graph->format = format->name;
    reader->graph->source = strdup(reader->source->name);
    return nn_allocated(reader, reader->graph->source != NULL) && format->read(reader) &&
           nn_reader_finish(reader) && (!reader->unordered || nn_note_look_alikes(reader)) &&
           apply_options(reader);
}

nullnet_status nullnet_read(const char *path, const nullnet_read_options *options,
                            nullnet_graph **graph, nullnet_error *error) {
    static const nullnet_read_options defaults;
    *graph = NULL;
    nn_source source = {0};
    nn_reader reader = {options ? options : &defaults, &source, .error = error};
    if (nn_reader_open(&reader, &source, path) && nn_read_network(&reader)) {
        *graph = reader.graph;
        reader.graph = NULL;
    }
    nn_reader_free(&reader);
    free(source.data);
    return reader.status;
}

nullnet_status nullnet_read_arrays(const nullnet_arrays *arrays,
                                   const nullnet_read_options *options, nullnet_graph **graph,
                                   nullnet_error *error) {
    const nn_format *unused;
    nn_reader reader = {options, &(nn_source){"the network"}, .error = error,
                        .graph = calloc(1, sizeof **graph)};
    *graph = NULL;
    if (nn_allocated(&reader, reader.graph != NULL) &&
        nn_succeeded(&reader, check_options(options, &unused, error)) &&
        nn_copy_arrays(&reader, arrays) && nn_reader_finish(&reader) && apply_options(&reader)) {
        *graph = reader.graph;
        reader.graph = NULL;
    }
    nn_reader_free(&reader);
    return reader.status;
}
