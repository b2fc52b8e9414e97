/* Reading a network: load the text, pick its format, read it, and apply the options. */
#include "base/lookup.h"
#include "base/text.h"
#include "derive/derive.h"
#include "io/formats.h"
#include "io/look_alikes.h"
#include "io/table/attributes.h"
#include "io/table/tables.h"
#include "io/values.h"
#include "table/cells.h"

static const nn_format *const FORMATS[] = {
    &nn_format_edges,   &nn_format_adjlist,   &nn_format_matrix,    &nn_format_gml,
    &nn_format_graphml, &nn_format_gexf,      &nn_format_pajek,     &nn_format_dl,
    &nn_format_mtx,     &nn_format_metis,     &nn_format_dimacs,    &nn_format_sif,
    &nn_format_graph6,  &nn_format_sparse6,   &nn_format_jsonl,     &nn_format_lgl,
    &nn_format_tgf,     &nn_format_node_link, &nn_format_cytoscape,
};

const char *nullnet_read_format_at(size_t index) {
    return index < NN_COUNT(FORMATS) ? FORMATS[index]->name : nullptr;
}

static nullnet_status check_table(const nullnet_table *table, nullnet_error *error) {
    for (size_t i = 0; table && i < table->width; i++)
        if (!nn_is_valid_column(&table->columns[i]) ||
            !table->columns[i].name != !table->columns->name)
            return NN_FAIL(error, NULLNET_BAD_OPTION,
                           "column %zu has a type or size that is not known, or is the only one "
                           "with or without a name",
                           i + 1);
    return NULLNET_OK;
}

static nullnet_status check_cuts(const nullnet_read_options *options, nullnet_error *error) {
    bool by_density = options->density != 0,
         is_sound = !by_density || (options->density > 0 && options->density <= 1);
    double first = by_density ? options->density : options->threshold;
    if (options->more_cut_count >= NULLNET_MAX_CUTS)
        return NN_FAIL(error, NULLNET_BAD_OPTION, "a curve has at most %d cuts", NULLNET_MAX_CUTS);
    for (size_t i = 0; i < options->more_cut_count; i++) {
        double cut = options->more_cuts[i];
        is_sound &= by_density ? cut > 0 && cut <= 1 : !isnan(cut);
        for (size_t earlier = 0; earlier <= i; earlier++)
            if (cut == (earlier == i ? first : options->more_cuts[earlier]))
                return NN_FAIL(error, NULLNET_BAD_OPTION, "the cut %g is given twice", cut);
    }
    if (!is_sound && by_density)
        return NN_FAIL(error, NULLNET_BAD_OPTION, "--density must be above 0 and at most 1");
    return !is_sound || (options->has_threshold ? by_density || isnan(first)
                                                : !by_density && options->more_cut_count)
               ? NN_FAIL(error, NULLNET_BAD_OPTION,
                         "give a number to one of --threshold and --density")
               : NULLNET_OK;
}

static nullnet_status check_options(const nullnet_read_options *options, const nn_format **format,
                                    nullnet_error *error) {
    if (options->kind && !nullnet_kind_name(options->kind))
        return NN_FAIL(error, NULLNET_BAD_OPTION, "the kind is not a nullnet_kind");
    if (options->project > NULLNET_PROJECT_COLUMNS)
        return NN_FAIL(error, NULLNET_BAD_OPTION, "--project must be rows or columns");
    if (check_cuts(options, error) != NULLNET_OK)
        return NULLNET_BAD_OPTION;
    if (options->series && (options->kind > NULLNET_UNDIRECTED || options->transpose ||
                            options->format || options->columns))
        return NN_FAIL(error, NULLNET_BAD_OPTION,
                       "--series takes a table with a column for each node, and so no --directed, "
                       "--bipartite, --transpose, --format or --columns");
    if (options->separator == '\n' || options->separator == '"')
        return NN_FAIL(error, NULLNET_BAD_OPTION, "--separator cannot be a quote or a line end");
    nullnet_status status = check_table(options->attribute_table, error);
    if (status != NULLNET_OK || !options->format)
        return status;
    size_t index = nn_lookup(nullnet_read_format_at, "format", options->format, error);
    *format = index < NN_COUNT(FORMATS) ? FORMATS[index] : nullptr;
    return *format ? NULLNET_OK : NULLNET_BAD_OPTION;
}

/* Content outranks the extension, since people rename files and strip their headers. */
static const nn_format *detect_format(const nn_reader *reader) {
    if (reader->source->table)
        return &nn_format_any_table;
    for (size_t i = 0; i < NN_COUNT(FORMATS); i++)
        if (FORMATS[i]->recognise && FORMATS[i]->recognise(reader->text))
            return FORMATS[i];
    for (size_t i = 0; i < NN_COUNT(FORMATS); i++)
        if (FORMATS[i]->extensions &&
            nn_is_one_of(nn_span_of(reader->source->extension), FORMATS[i]->extensions))
            return FORMATS[i];
    return &nn_format_any_table;
}

static void drop_unit_weights(nullnet_graph *graph) {
    for (size_t i = 0; graph->weights && i < graph->list.count; i++)
        if (graph->weights[i] != 1)
            return;
    free(graph->weights);
    graph->list.weights = graph->weights = nullptr;
}

static bool apply_options(nn_reader *reader) {
    const nullnet_read_options *options = reader->options;
    nullnet_graph *graph = reader->graph;
    bool cut = options->has_threshold || options->density > 0;
    if ((options->weighted || cut) && !options->project && !graph->weights && graph->list.count > 0)
        return NN_REFUSE(reader, nullptr,
                         "--%s needs weights, but none were found; in a table, name their column "
                         "with --columns FROM,TO,WEIGHT",
                         options->weighted        ? "weighted"
                         : options->has_threshold ? "threshold"
                                                  : "density");
    if (((options->attributes || options->attribute_table) && !nn_read_attribute_table(reader)) ||
        !nn_succeeded(reader, nn_settle_values(graph, reader->error)) ||
        (graph->has_attribute_table && !nn_note_look_alike_values(reader)))
        return false;
    nn_derivation projection = {NN_STEP_PROJECT, options->project == NULLNET_PROJECT_COLUMNS};
    if (options->project &&
        !nn_succeeded(reader, nn_derive_graph(&reader->graph, projection, reader->error)))
        return false;
    graph = reader->graph;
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
        status =
            nn_derive_graph(&reader->graph, (nn_derivation){.kind = NN_STEP_GIANT}, reader->error);
    graph = reader->graph;
    if (status == NULLNET_OK && options->more_cut_count > 0)
        status =
            nn_derive_levels(graph, options->more_cuts, options->more_cut_count, reader->error);
    size_t zeros = 0;
    for (size_t i = 0; graph->weights && i < graph->list.count; i++)
        zeros += graph->weights[i] == 0;
    if (status == NULLNET_OK && zeros > 0)
        status =
            nn_graph_note(graph, reader->error, "%zu edge%s of weight 0 kept (see --threshold)",
                          zeros, nn_plural(zeros));
    if (!options->weighted && !options->project && graph->level_count == 0)
        drop_unit_weights(graph);
    return nn_succeeded(reader, status);
}

bool nn_reader_open(nn_reader *reader, nn_source *source, const char *path) {
    return nn_succeeded(reader, nn_source_load(source, path, reader->error)) &&
           nn_succeeded(reader, nn_source_open(source, reader->options, reader->error)) &&
           nn_reader_start(reader, source);
}

static bool read_format(nn_reader *reader, const nn_format *format) {
    const nn_source *source = reader->source;
    if (!source->table && nn_trim(reader->text).length == 0)
        return NN_REFUSE(reader, nullptr, "the file is empty");
    if (reader->options->series)
        return nn_read_series(reader);
    format = format ? format : detect_format(reader);
    if (source->table && !format->is_table)
        return NN_REFUSE(reader, nullptr, "it is a table, and so is not in the format %s",
                         format->name);
    if (reader->options->columns && format != &nn_format_edges && format != &nn_format_any_table)
        return NN_REFUSE(reader, nullptr, "--columns is for edge tables, and this is %s",
                         format->name);
    reader->graph->format = format->name;
    if (source->sheets < 2 || reader->options->sheet)
        return format->read(reader);
    if (format->read(reader))
        return NN_NOTE(reader, "only the first of %zu sheets read (see --sheet)", source->sheets);
    nn_error_append(reader->error, ". This is the first of %zu sheets; --sheet chooses another",
                    source->sheets);
    return false;
}

/* What is in memory has no source to name. */
bool nn_read_network(nn_reader *reader) {
    const nn_format *format = nullptr;
    const nn_source *source = reader->source;
    return nn_succeeded(reader, check_options(reader->options, &format, reader->error)) &&
           (!source->data ||
            nn_allocated(reader, (reader->graph->source = strdup(source->name)))) &&
           (source->members.count > 0 && !source->table ? nn_read_bundle(reader)
                                                        : read_format(reader, format)) &&
           nn_reader_finish(reader) && (!reader->unordered || nn_note_look_alikes(reader)) &&
           apply_options(reader);
}

static const nullnet_read_options DEFAULTS;

static nullnet_status hand_over(nn_reader *reader, bool read, nullnet_graph **graph) {
    *graph = read ? reader->graph : nullptr;
    reader->graph = read ? nullptr : reader->graph;
    nn_reader_free(reader);
    return reader->status;
}

nullnet_status nullnet_read(const char *path, const nullnet_read_options *options,
                            nullnet_graph **graph, nullnet_error *error) {
    nn_source source;
    nn_reader reader = {.options = options ? options : &DEFAULTS, .error = error};
    bool read = nn_succeeded(&reader, nn_source_load(&source, path, error)) &&
                (nn_is_bundle(&source) ||
                 nn_succeeded(&reader, nn_source_open(&source, reader.options, error))) &&
                nn_reader_start(&reader, &source) && nn_read_network(&reader);
    nn_source_free(&source);
    return hand_over(&reader, read, graph);
}

nullnet_status nullnet_read_table(const nullnet_table *table, const nullnet_read_options *options,
                                  nullnet_graph **graph, nullnet_layout *layout,
                                  nullnet_error *error) {
    nn_source source = {.name = "the table", .table = table, .is_array = true};
    nn_reader reader = {.options = options ? options : &DEFAULTS, .error = error};
    bool read = nn_succeeded(&reader, check_table(table, error)) &&
                nn_reader_start(&reader, &source) && nn_read_network(&reader);
    if (layout)
        *layout = reader.layout;
    return hand_over(&reader, read, graph);
}

nullnet_status nullnet_read_arrays(const nullnet_arrays *arrays,
                                   const nullnet_read_options *options, nullnet_graph **graph,
                                   nullnet_error *error) {
    const nn_format *unused;
    nn_source source = {.name = "the network", .is_array = true};
    nn_reader reader = {.options = options ? options : &DEFAULTS, .error = error};
    bool read = nn_succeeded(&reader, check_options(reader.options, &unused, error)) &&
                (!reader.options->series ||
                 nn_succeeded(&reader, NN_FAIL(error, NULLNET_BAD_OPTION,
                                               "--series takes a table, and this is a network"))) &&
                nn_reader_start(&reader, &source) && nn_copy_arrays(&reader, arrays) &&
                nn_reader_finish(&reader) && apply_options(&reader);
    return hand_over(&reader, read, graph);
}
