/* Reading and writing networks. docs/formats.md has the formats and the rules. */
#ifndef NULLNET_IO_H
#define NULLNET_IO_H

#include <nullnet/graph.h>
#include <nullnet/table.h>

#define NULLNET_MAX_SERIES 8192
#define NULLNET_MAX_CUTS 64

typedef enum nullnet_answer {
    NULLNET_DETECT = 0,
    NULLNET_YES,
    NULLNET_NO
} nullnet_answer;

typedef enum nullnet_projection {
    NULLNET_PROJECT_NONE = 0,
    NULLNET_PROJECT_ROWS,
    NULLNET_PROJECT_COLUMNS
} nullnet_projection;

/* All zeros lets the file speak for itself. Each field is the command-line option of that name. */
typedef struct nullnet_read_options {
    const char *format;
    const char *encoding; /* an iconv name; NULL for UTF-8 */
    nullnet_kind kind;    /* --undirected, --directed or --bipartite */
    bool weighted;        /* insist on weights */

    /* For tables. */
    const char *columns; /* "FROM,TO" or "FROM,TO,WEIGHT", by name or by number from 1 */
    nullnet_answer header;
    nullnet_answer comments; /* whether lines that begin with # or % are comments */
    char separator;          /* ' ' stands for any run of spaces and tabs */

    const char *attributes; /* the path of a table of node attributes */

    /* Applied in this order. */
    bool has_threshold;
    double threshold; /* keeps edges of at least this weight */
    double density;   /* keeps this share of all possible edges, the heaviest first */
    bool giant;       /* keeps the largest component */

    bool transpose;            /* exchanges the modes, or reverses the arcs */
    const char *sheet;         /* of a workbook, by name or by number from 1 */
    nullnet_answer row_labels; /* whether a matrix's first column is labels */
    /* In place of `attributes`. With no column of names, its rows are the nodes in order. */
    const nullnet_table *attribute_table;
    bool series; /* a column is a node's series, and the weights are their correlations */
    /* Further values of the threshold, or of the density, whichever is given. Metrics and tests
     * then have a row for each value, named as in clustering/density=0.1. */
    const double *more_cuts;
    size_t more_cut_count;
    /* Before any cut: links each two nodes of one mode, by how many neighbours they share. */
    nullnet_projection project;
} nullnet_read_options;

/* Reads one network from `path`, or from standard input if that is "-". `options` may be NULL.
 * Messages name the file and line. Time and memory are linear in the uncompressed size, but for
 * sorting the names of an edge table. Free the graph with nullnet_graph_free. */
NULLNET_API nullnet_status nullnet_read(const char *path, const nullnet_read_options *options,
                                        nullnet_graph **graph, nullnet_error *error);

/* How a table was read. */
typedef struct nullnet_layout {
    bool is_matrix, is_labelled; /* or else a row is an edge, and these are its columns, from 0: */
    size_t from, to, weight;     /* the last is SIZE_MAX if there is none */
    bool has_prefixes;           /* two modes share a name, so every name was given an r or a c */
} nullnet_layout;

/* Reads a table of edges or a matrix by the rules for a file, but numbers unlabelled nodes as it
 * says. `options` and `layout` may be NULL. */
NULLNET_API nullnet_status nullnet_read_table(const nullnet_table *table,
                                              const nullnet_read_options *options,
                                              nullnet_graph **graph, nullnet_layout *layout,
                                              nullnet_error *error);

/* A network that is in memory, as a file would give it. */
typedef struct nullnet_arrays {
    /* Undirected edges may point as listed, if the options ask; `degrees` is ignored. */
    nullnet_edge_list list;
    /* The edges are the entries of a sparse matrix, which is read as any matrix is. If it is not
     * square, the list is two-mode. */
    bool is_matrix;
    bool could_be_two_mode; /* its rows and columns need not be the same nodes */
    /* A UTF-8 name for each node, each ending in a NUL; or NULL to number them. */
    const char *names;
    size_t attribute_count;
    const char *const *attribute_names;
    const char *const
        *attribute_values;    /* for each attribute, as `names`; an empty one is no value */
    bool has_attribute_table; /* as in nullnet_origin */
    bool has_mode_attribute;  /* "bipartite" or "type" may give the modes, as in GraphML */
} nullnet_arrays;

/* Copies the network, and applies the options on direction, modes, attributes and cutting. */
NULLNET_API nullnet_status nullnet_read_arrays(const nullnet_arrays *arrays,
                                               const nullnet_read_options *options,
                                               nullnet_graph **graph, nullnet_error *error);

/* The formats that can be read, in turn, then NULL. Static storage. */
NULLNET_API const char *nullnet_read_format_at(size_t index);

/* The formats that can be written, in turn, then NULL. Static storage. */
NULLNET_API const char *nullnet_write_format_at(size_t index);

/* What a file is written to hold. */
typedef enum nullnet_output {
    NULLNET_OUTPUT_NETWORK = 0,
    NULLNET_OUTPUT_LABELS,
    NULLNET_OUTPUT_RUN,
    NULLNET_OUTPUT_FIT,
    NULLNET_OUTPUT_PAGE,
    NULLNET_OUTPUT_FIGURE
} nullnet_output;

/* The files that one command reads, where "-" is standard input and NULL is none. */
typedef struct nullnet_guard {
    const char *const *inputs;
    size_t input_count;
    bool force; /* protect nothing */
} nullnet_guard;

/* Refuses an output that would replace one of the inputs, or a file of another kind. */
NULLNET_API nullnet_status nullnet_guard_output(const nullnet_guard *guard, const char *path,
                                                nullnet_output kind, nullnet_error *error);

/* Whether two paths lead to one regular file, or would once it was made. Either may be NULL. */
NULLNET_API bool nullnet_is_same_file(const char *first, const char *second);

/* Replaces the file by way of a temporary one, so that it is never half written. With NULL for the
 * text, it only checks that it could. */
NULLNET_API nullnet_status nullnet_write_text(const char *path, const char *text,
                                              nullnet_error *error);

/* Writes graphs to one destination. */
typedef struct nullnet_writer nullnet_writer;

/* `path` may be "-" for standard output; a name that ends in .gz is compressed. A NULL `format`
 * goes by the extension, or else is "edges". The file is written under a temporary name, and
 * appears only when the writer is committed. Of `run`, which may be NULL, only the progress
 * callback is used. Free the writer with nullnet_writer_free. */
NULLNET_API nullnet_status nullnet_writer_open(const char *path, const char *format,
                                               const nullnet_run_options *run,
                                               nullnet_writer **writer, nullnet_error *error);

/* Whether the format holds more than one graph. */
NULLNET_API bool nullnet_writer_holds_several(const nullnet_writer *writer);

/* Writes the graph; or the sample, with the graph's names and attributes; or, without a graph, the
 * sample with numbered nodes. The graph must outlive the writer. */
NULLNET_API nullnet_status nullnet_writer_put(nullnet_writer *writer, const nullnet_graph *graph,
                                              const nullnet_sample *sample, nullnet_error *error);

/* Finishes the file and gives it its name. Call it once; after a failure, any old file is as it
 * was. */
NULLNET_API nullnet_status nullnet_writer_commit(nullnet_writer *writer, nullnet_error *error);

/* What the format could not hold, a sentence each in turn, then NULL. Static storage. */
NULLNET_API const char *nullnet_writer_loss_at(const nullnet_writer *writer, size_t index);

/* Without a commit, this removes what was written and leaves any existing file as it was. */
NULLNET_API void nullnet_writer_free(nullnet_writer *writer);

#endif
