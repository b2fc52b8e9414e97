/* What every format's reader works with: the text, and the graph that it is filling in.
 *
 * Functions here and in the readers return false on failure, having stored the status and the
 * message in the reader. `at` arguments point into the text, and give messages their line. */
#ifndef NN_IO_READER_H
#define NN_IO_READER_H

#include <math.h>

#include <nullnet/io.h>

#include "base/memory.h"
#include "graph/graph.h"
#include "io/load/source.h"
#include "io/name_index.h"

#define NN_NO_WEIGHT NAN

/* What the file says about an edge's direction. */
typedef enum nn_way {
    NN_LINK,    /* nothing: it points as listed under --directed, and both ways beside arcs */
    NN_ARC,     /* it points from the first node to the second */
    NN_TWO_WAY, /* it points both ways in any directed reading */
} nn_way;

/* Whether arcs that all have an equal reverse mean an undirected graph. */
typedef enum nn_symmetry {
    NN_SYMMETRY_IGNORED,
    NN_SYMMETRY_AS_MATRIX, /* yes, and the two are one edge */
    NN_SYMMETRY_AS_REPEATS /* yes, and the second is a repeat */
} nn_symmetry;

typedef struct nn_reader {
    const nullnet_read_options *options;
    const nn_source *source;
    nn_span text; /* ends with a newline, and a NUL follows it */
    nullnet_status status;
    nullnet_error *error;

    nullnet_graph *graph; /* unfinished: its edges are as the file lists them */
    nn_name_index names;
    uint8_t *ways;
    size_t edge_capacity, way_capacity, weight_capacity;
    size_t weights_given;
    char *normalised; /* the last name that needed it */

    /* Set by the format's reader. */
    bool directed; /* it has arcs, or says that it is directed */
    nn_symmetry symmetry;
    bool could_be_two_mode; /* a square matrix, with no labels to tell */
    bool *in_second_mode;   /* for each node of a two-mode graph; otherwise NULL */
    bool unordered;         /* it gives its nodes no order, so they are sorted by name */
    bool zero_is_no_edge;
    bool is_silent_on_kind; /* it is taken as undirected for want of any sign */
    nullnet_layout layout;
} nn_reader;

/* Starts an empty graph, for a source that is open. The reader holds only its options and error so
 * far. Free it even on failure. */
bool nn_reader_start(nn_reader *reader, const nn_source *source);
void nn_reader_free(nn_reader *reader);

/* For looking ahead in the same text: it has no graph, and keeps its failures to itself. */
static inline nn_reader nn_silent_reader(const nn_reader *reader) {
    return (nn_reader){.options = reader->options, .source = reader->source, .text = reader->text};
}

/* Whether `read` succeeds on this text. What it reads is discarded. */
bool nn_reads_as(nn_reader *reader, bool (*read)(nn_reader *reader));

/* Applies the options on direction and modes, and finishes the graph. */
bool nn_reader_finish(nn_reader *reader);

/* Refuses the input. With a `line` of 0, or a NULL `at`, the message has no line. */
NN_PRINTF(3, 4) void nn_reader_fail(nn_reader *reader, size_t line, const char *format, ...);
size_t nn_line_for_message(const nn_reader *reader, const char *at);
#define NN_REFUSE(reader, at, ...)                                                                 \
    (nn_reader_fail(reader, nn_line_for_message(reader, at), __VA_ARGS__), false)

/* Stores the status of a call that was given `reader->error`. */
static inline bool nn_succeeded(nn_reader *reader, nullnet_status status) {
    reader->status = status;
    return status == NULLNET_OK;
}

/* For calls that return false if memory ran out. */
static inline bool nn_allocated(nn_reader *reader, bool allocated) {
    if (!allocated)
        reader->status = nn_no_memory(reader->error);
    return allocated;
}

#define NN_NOTE(reader, ...)                                                                       \
    nn_succeeded(reader, nn_graph_note((reader)->graph, (reader)->error, __VA_ARGS__))

/* Trims a name and puts it in NFC. The result may last only until the next call. */
bool nn_normalise(nn_reader *reader, nn_span *name);

/* Finds the node of that name in `index`, or adds one. */
bool nn_add_node_slowly(nn_reader *reader, nn_name_index *index, nn_span name, uint32_t *node);

static inline bool nn_add_node(nn_reader *reader, nn_name_index *index, nn_span name,
                               uint32_t *node) {
    *node = nn_name_find(index, name);
    return *node != NN_NO_NODE || nn_add_node_slowly(reader, index, name, node);
}

/* NN_NO_NODE if there is none. */
uint32_t nn_find_node(nn_reader *reader, const nn_name_index *index, nn_span name);

/* Refuses a count of nodes that is out of all proportion to the file. */
bool nn_check_unlisted_nodes(nn_reader *reader, uint64_t count);

/* For formats that number their nodes: adds `count` nodes, named `prefix` and a number from
 * `first`. They are not put in the index. */
bool nn_add_numbered_nodes(nn_reader *reader, const char *prefix, size_t first, uint64_t count);

/* Adds `count` nodes to `index`, with the lowest such names that are free. */
bool nn_add_unnamed_nodes(nn_reader *reader, nn_name_index *index, const char *prefix, size_t first,
                          uint64_t count);

/* Reads a node's number, from 1 to `count`, as one from 0. */
bool nn_parse_node(nn_reader *reader, nn_span word, uint64_t count, uint32_t *node);
bool nn_parse_weight(nn_reader *reader, const char *at, nn_span word, double *weight);

bool nn_make_room_for_edge(nn_reader *reader, bool weighted);

static inline bool nn_add_edge(nn_reader *reader, uint32_t from, uint32_t to, double weight,
                               nn_way way) {
    nullnet_graph *graph = reader->graph;
    size_t index = graph->list.count;
    bool weighted = !isnan(weight);
    if ((index == reader->edge_capacity || (weighted && !graph->weights)) &&
        !nn_make_room_for_edge(reader, weighted))
        return false;
    graph->edges[index] = (nullnet_edge){from, to};
    reader->ways[index] = (uint8_t)way;
    if (graph->weights)
        graph->weights[index] = weighted ? weight : 1;
    reader->weights_given += weighted;
    reader->directed |= way == NN_ARC;
    graph->list.count++;
    return true;
}

/* A hash of an edge. Added for one direction and subtracted for the other, it checks symmetry. */
static inline uint64_t nn_fingerprint(uint32_t low, uint32_t high, double weight) {
    uint64_t bits = isnan(weight) ? 0 : nn_bits_of(weight);
    bits = (bits ^ bits >> 32 ^ ((uint64_t)low << 32 | high)) * 0x9E3779B97F4A7C15;
    return (bits ^ bits >> 29) * 0xD6E8FEB86659FD93;
}

/* For an edge whose weight comes after it. */
bool nn_set_weight(nn_reader *reader, size_t edge, double weight);

/* An empty value is no value. */
bool nn_set_attribute(nn_reader *reader, nn_span name, uint32_t node, nn_span value);

/* Makes the nodes from `first` on the second mode. */
bool nn_split_modes(nn_reader *reader, uint32_t first);

/* Compares a count that the file declares with what it holds. Too few is refused as truncated; too
 * many is noted. */
bool nn_check_count(nn_reader *reader, const char *at, const char *what, uint64_t declared,
                    uint64_t found);
bool nn_note_count(nn_reader *reader, const char *what, uint64_t declared, uint64_t found);

static inline bool nn_note_later_networks(nn_reader *reader, bool present) {
    return !present || NN_NOTE(reader, "only the first of several networks read");
}

static inline bool nn_note_edge_attributes(nn_reader *reader, bool present) {
    return !present || NN_NOTE(reader, "edge attributes other than weights not used");
}

#endif
