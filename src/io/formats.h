/* The formats that can be read, a file each. read.c has their table. */
#ifndef NN_IO_FORMATS_H
#define NN_IO_FORMATS_H

#include "io/reader.h"

typedef struct nn_format {
    const char *name;
    const char *extensions;          /* that settle the format, separated by spaces; may be NULL */
    bool (*recognise)(nn_span text); /* by content alone; may be NULL */
    bool (*read)(nn_reader *reader);
} nn_format;

extern const nn_format nn_format_edges, nn_format_adjlist, nn_format_matrix, nn_format_gml,
    nn_format_graphml, nn_format_gexf, nn_format_pajek, nn_format_dl, nn_format_mtx,
    nn_format_metis, nn_format_dimacs, nn_format_sif, nn_format_graph6, nn_format_sparse6,
    nn_format_jsonl, nn_format_lgl, nn_format_tgf;

/* For text that nothing else recognised: which kind of table it is. NULL, with the reader's status
 * set, if that is ambiguous. */
const nn_format *nn_classify_table(nn_reader *reader);

/* Reads and finishes the graph of an open reader, under its options. */
bool nn_read_network(nn_reader *reader);

/* Adds the attributes in the table that the options name to the finished graph. */
bool nn_read_attribute_table(nn_reader *reader);

/* What a format's reader does, for a network that is in memory. */
bool nn_copy_arrays(nn_reader *reader, const nullnet_arrays *arrays);

#endif
