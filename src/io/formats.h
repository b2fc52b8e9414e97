/* The formats that can be read, a file each. read.c has their table. */
#ifndef NN_IO_FORMATS_H
#define NN_IO_FORMATS_H

#include "io/reader.h"

typedef struct nn_format {
    const char *name;
    const char *extensions;          /* that settle the format, separated by spaces; may be NULL */
    bool (*recognise)(nn_span text); /* by content alone; may be NULL */
    bool (*read)(nn_reader *reader);
    bool is_table; /* it can be read from typed columns too */
} nn_format;

extern const nn_format nn_format_edges, nn_format_adjlist, nn_format_matrix, nn_format_gml,
    nn_format_graphml, nn_format_gexf, nn_format_pajek, nn_format_dl, nn_format_mtx,
    nn_format_metis, nn_format_dimacs, nn_format_sif, nn_format_graph6, nn_format_sparse6,
    nn_format_jsonl, nn_format_node_link, nn_format_cytoscape, nn_format_lgl, nn_format_tgf;

/* For whatever nothing else recognised. It sets the graph's format to the one that fits. */
extern const nn_format nn_format_any_table;

/* These succeed only if every node has exactly one row, as when a program wrote the list; and only
 * if the header's counts are exactly right. */
bool nn_read_complete_adjlist(nn_reader *reader);
bool nn_read_exact_metis(nn_reader *reader);

/* Whether a loaded archive is a table of edges beside one of nodes; and its reader. */
bool nn_is_bundle(const nn_source *archive);
bool nn_read_bundle(nn_reader *reader);

/* Loads a file into `source` and starts the reader on it. Free both even on failure. */
bool nn_reader_open(nn_reader *reader, nn_source *source, const char *path);

/* Reads and finishes the graph of an open reader, under its options. */
bool nn_read_network(nn_reader *reader);

/* What a format's reader does, for a network that is in memory. */
bool nn_copy_arrays(nn_reader *reader, const nullnet_arrays *arrays);

#endif
