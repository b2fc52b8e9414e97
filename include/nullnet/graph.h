/* The graph: simple, immutable, with nodes numbered from 0. */
#ifndef NULLNET_GRAPH_H
#define NULLNET_GRAPH_H

#include <nullnet/base.h>

#define NULLNET_MAX_NODES (1U << 27)
#define NULLNET_MAX_EDGES (1U << 30)

#define NULLNET_NO_LABEL UINT32_MAX

typedef struct nullnet_edge {
    uint32_t from, to;
} nullnet_edge;

/* Flags, so that a null model or a metric can accept several. */
typedef enum nullnet_kind {
    NULLNET_UNDIRECTED = 1,
    NULLNET_DIRECTED = 2,
    NULLNET_TWO_MODE = 4 /* undirected, and every edge joins the first mode to the second */
} nullnet_kind;

#define NULLNET_ANY_KIND (NULLNET_UNDIRECTED | NULLNET_DIRECTED | NULLNET_TWO_MODE)

/* A borrowed description of a graph: the data's, or one drawn from a null model. */
typedef struct nullnet_edge_list {
    nullnet_kind kind;
    uint32_t nodes;
    uint32_t first_mode; /* in a two-mode graph, the nodes below this number; otherwise 0 */
    size_t count;
    const nullnet_edge *edges;
    const double *weights;   /* one an edge, or NULL */
    const uint32_t *degrees; /* edge ends at each node, or NULL if not at hand */
} nullnet_edge_list;

/* A graph drawn at random, on the nodes of the data or of a model. Borrowed. */
typedef struct nullnet_sample {
    size_t index;            /* its number in the run */
    nullnet_edge_list graph; /* edges in any order */
    bool is_multigraph;      /* it may have loops and repeated edges */
    /* NULL, or for each node, the node of the data whose attributes it has. */
    const uint32_t *attributes_from;
    bool has_log_weight;
    double log_weight;           /* of an importance sample */
    double strength_error;       /* root mean square, relative to that of the data's strengths */
    uint64_t attempts, accepted; /* a chain's moves */
    /* NULL, or if the data is a giant component or a projection, each node's number in
     * nullnet_graph_whole, to which `attributes_from` then refers too. */
    const uint32_t *nodes_from;
    uint32_t variant; /* of a null that is several laws, the one to draw from */

    /* For the built-in null models. */
    const uint32_t *members;         /* NULL, or those of the sets, redrawn */
    const bool *is_second;           /* NULL, or for each network of a cohort, its group */
    const struct nullnet_step *step; /* NULL, or the move that is to give the sample */
} nullnet_sample;

/* What a report says of a graph: where it came from, its size, and what was done to make it simple.
 */
typedef struct nullnet_origin {
    const char *source;      /* the file's name, or NULL */
    const char *format;      /* the file's format, or NULL */
    nullnet_edge_list shape; /* with its count of edges, but no arrays */
    bool weighted;
    size_t loops_dropped;
    size_t repeats_merged;
    size_t note_count;
    const char *const *notes; /* anything else that was dropped, changed or not used */
    bool has_attribute_table; /* attributes were supplied apart from the network, and so are meant
                                 to be used */
} nullnet_origin;

typedef struct nullnet_graph nullnet_graph;

/* Copies `list` (whose `degrees` is ignored), dropping loops and merging repeats. The weights of
 * repeats are added, except that an undirected edge that is given in both directions counts once,
 * if all such edges have the same weight both ways. `names` holds a distinct UTF-8 name for each
 * node, or is NULL to name nodes by their numbers. Linear time. */
NULLNET_API nullnet_status nullnet_graph_create(const nullnet_edge_list *list,
                                                const char *const *names, nullnet_graph **graph,
                                                nullnet_error *error);

NULLNET_API void nullnet_graph_free(nullnet_graph *graph);

/* What follows is owned by the graph. */

/* The edges, sorted, with from < to unless the graph is directed; `degrees` is set. */
NULLNET_API const nullnet_edge_list *nullnet_graph_edges(const nullnet_graph *graph);

/* `node` must exist. */
NULLNET_API const char *nullnet_graph_node_name(const nullnet_graph *graph, uint32_t node);

/* The names of the node attributes in turn, then NULL. */
NULLNET_API const char *nullnet_graph_attribute_name(const nullnet_graph *graph, size_t index);

/* A node's value of attribute number `index`, as text, or NULL if it has none. */
NULLNET_API const char *nullnet_graph_attribute(const nullnet_graph *graph, size_t index,
                                                uint32_t node);

/* The network before any projection, threshold, density or giant component was taken; otherwise the
 * graph. */
NULLNET_API const nullnet_graph *nullnet_graph_whole(const nullnet_graph *graph);

/* The loops and repeats that the network had as it was stored, without weights. The second half of
 * a list that gives every edge in both directions is not among them. */
NULLNET_API nullnet_edge_list nullnet_graph_surplus(const nullnet_graph *graph);

NULLNET_API nullnet_origin nullnet_graph_origin(const nullnet_graph *graph);

/* "undirected", "directed" or "two-mode"; static storage. */
NULLNET_API const char *nullnet_kind_name(nullnet_kind kind);

#endif
