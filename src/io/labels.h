/* For formats that declare their nodes by id, and give them labels and other attributes. */
#ifndef NN_IO_LABELS_H
#define NN_IO_LABELS_H

#include "io/reader.h"

/* Which nodes have been declared; an edge may name one first. Starts as all zeros. */
typedef struct nn_declarations {
    bool *declared;
    size_t covered, capacity, count;
} nn_declarations;

/* Refuses a second declaration. */
bool nn_declare_node(nn_reader *reader, nn_declarations *nodes, const char *at, nn_span id,
                     uint32_t *node);

/* Makes the graph two-mode if an attribute says so, as networkx's "bipartite" and igraph's "type"
 * do. */
bool nn_take_modes_from_attributes(nn_reader *reader);

/* Does that, and notes any nodes that were never declared. */
bool nn_end_declarations(nn_reader *reader, const nn_declarations *nodes);

/* Names each node by that attribute, if it has one, unless that would give two the same name. */
bool nn_name_nodes_by(nn_reader *reader, const char *name);

/* Gives the value to each node that lacks the attribute. */
bool nn_set_default(nn_reader *reader, nn_span name, nn_span value);

/* Replaces &quot; &amp; &lt; &gt; &apos;, the names of Latin-1 and numeric character references.
 * The result may be in `space`. */
bool nn_decode_entities(nn_reader *reader, nn_scratch *space, nn_span *text);

#endif
