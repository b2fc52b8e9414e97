/* The formats that can be written, a file each. writer.c has their table. */
#ifndef NN_IO_WRITE_WRITER_H
#define NN_IO_WRITE_WRITER_H

#include <stdio.h>

#include <nullnet/io.h>

#include "base/job.h"
#include "graph/graph.h"
#include "io/name_index.h"
#include "io/write/sink.h"

/* What a format may fail to hold. */
typedef enum nn_loss {
    NN_LOSES_ISOLATED_NODES = 1,
    NN_LOSES_ISOLATED_NAMES = 2,
    NN_LOSES_MODES = 4,
    NN_LOSES_ATTRIBUTES = 8,
    NN_LOSES_SOME_ATTRIBUTES = 16,
    NN_LOSES_EMPTY_NAME = 32,
    NN_PADS_FORMULAS = 64,
    NN_LOSES_LOG_WEIGHT = 128,
    NN_LOSES_DIRECTION = 256,
    NN_LOSES_ZEROS = 512
} nn_loss;

typedef struct nn_write_format {
    const char *name, *extensions;
    bool holds_several;
    /* A graph is its head, each edge, and its tail. The last two may be NULL. */
    nullnet_status (*head)(nullnet_writer *writer, nullnet_error *error);
    void (*edges)(nullnet_writer *writer, size_t first, size_t end);
    void (*tail)(nullnet_writer *writer);
    bool drops_zeros; /* a weight of 0 reads back as no edge */
} nn_write_format;

struct nullnet_writer {
    const nn_write_format *format;
    nullnet_job job;
    size_t graphs_written;
    unsigned losses;

    /* The graph being written. Without names, `graph` has no nodes. */
    const nullnet_graph *graph;
    nullnet_graph *of_sample; /* is `graph`, for a sample whose nodes are not the data's */
    nullnet_sample sample;
    nullnet_edge_list list;
    bool streaming; /* more edges will follow those of `list` */

    nn_strings spelt; /* each node's name as the format spells it, once nn_spell_names has run */
    char separator;   /* of a table */
    nn_sink sink;
};

extern const nn_write_format nn_write_edges, nn_write_csv, nn_write_graphml, nn_write_gml,
    nn_write_pajek, nn_write_mtx, nn_write_jsonl, nn_write_matrix;

/* Prints a name or a value as its format spells it, or returns false if the format cannot. */
typedef bool nn_speller(FILE *out, const char *text);

/* Fills `spelt`, once for all the graphs of a writer. */
nullnet_status nn_spell_names(nullnet_writer *writer, nn_speller *spell, nullnet_error *error);
/* The same, as fields of CSV that no spreadsheet will run. */
nullnet_status nn_spell_for_csv(nullnet_writer *writer, nullnet_error *error);
/* Writes one text. */
nullnet_status nn_put_spelt(nullnet_writer *writer, nn_speller *spell, const char *text,
                            nullnet_error *error);

static inline void nn_put_name(nullnet_writer *writer, uint32_t node) {
    if (writer->spelt.count > 0)
        nn_put_span(&writer->sink, nn_name_at(&writer->spelt, node));
    else
        nn_put_count(&writer->sink, node);
}

static inline const char *nn_value_to_write(const nullnet_writer *writer, size_t attribute,
                                            uint32_t node) {
    const uint32_t *from = writer->sample.attributes_from;
    return nullnet_graph_attribute(writer->graph, attribute, from ? from[node] : node);
}

bool nn_writer_can_stream(const nullnet_writer *writer);
/* Writes the next part of a graph with numbered nodes and no weights. */
nullnet_status nn_writer_stream(nullnet_writer *writer, const nullnet_edge_list *part,
                                nullnet_error *error);

/* A line with `ends` as numbers from 1, and then any weight of edge `index`. */
void nn_put_numbered_edge(nullnet_writer *writer, size_t index, nullnet_edge ends);

/* ASCII, with character references for the rest and for quotes: what GML allows in a string. */
nn_speller nn_spell_ascii;
/* The same, but leaving other scripts as UTF-8. */
nn_speller nn_spell_on_one_line;

bool nn_has_empty_name(const nullnet_graph *graph);
/* Whether every value of the attribute is a plain decimal number, and whether all are whole. */
bool nn_is_numeric(const nullnet_graph *graph, size_t attribute, bool *whole);

#endif
