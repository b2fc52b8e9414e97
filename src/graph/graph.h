/* The graph's insides, for the code that builds one. */
#ifndef NN_GRAPH_GRAPH_H
#define NN_GRAPH_GRAPH_H

#include <nullnet/graph.h>

#include "base/error.h"
#include "graph/series.h"
#include "graph/strings.h"

/* A text for some of the nodes. */
typedef struct nn_attribute {
    char *name;
    nn_strings values;
    uint32_t *value_of; /* 1 + an index into `values`, or 0; covers the first `covered` nodes */
    size_t covered, capacity;
} nn_attribute;

/* How a graph of interest is derived from another. */
typedef enum nn_step_kind {
    NN_STEP_THRESHOLD, /* keeps the edges of at least that weight, and every node */
    NN_STEP_DENSITY,   /* that share of all possible edges, the heaviest first, and any ties */
    NN_STEP_GIANT,     /* the first of the largest components, ignoring direction */
    NN_STEP_PROJECT,   /* onto the rows of a two-mode graph; if the amount is 1, its columns */
    NN_STEP_KINDS
} nn_step_kind;

typedef struct nn_derivation {
    nn_step_kind kind;
    double amount;
} nn_derivation;

struct nullnet_graph {
    nullnet_edge_list list; /* borrows the three arrays below once the graph is finished */
    nullnet_edge *edges;
    double *weights;
    uint32_t *degrees;
    nn_strings names;
    nn_attribute *attributes;
    size_t attribute_count, attribute_capacity;
    bool has_attribute_table; /* the user supplied attributes apart from the network */

    nullnet_edge *surplus; /* the loops and repeats that were dropped */
    size_t surplus_count, surplus_capacity;

    nullnet_graph *parent; /* owned; NULL unless `step` derived this graph from it */
    nn_derivation step;
    uint32_t *nodes_from; /* each node's number in the whole; NULL if they are the same */

    /* With several cuts: the graph at each, whose ancestor is this one's but is not theirs to free.
     */
    nullnet_graph **levels;
    size_t level_count;
    bool borrows_parent;

    nn_node_series series; /* of a whole network that was read from them */

    char *source;
    const char *format;
    size_t loops_dropped, repeats_merged;
    size_t listed_both_ways; /* undirected edges */
    char **notes;
    size_t note_count, note_capacity;
};

/* Keeps the nodes listed in `kept`, numbered in that order, with the edges among them. The graph
 * needs finishing afterwards. False if memory ran out. */
bool nn_graph_renumber(nullnet_graph *graph, const uint32_t *kept, uint32_t count);

/* The attribute of that name, or NULL. Valid until another is added. */
nn_attribute *nn_attribute_find(const nullnet_graph *graph, const char *name, size_t length);
/* These two return NULL or false if memory ran out. */
nn_attribute *nn_attribute_add(nullnet_graph *graph, const char *name, size_t length);
bool nn_attribute_set(nn_attribute *attribute, uint32_t node, const char *value, size_t length);
/* NULL if the node has no value. */
const char *nn_attribute_get(const nn_attribute *attribute, uint32_t node);
void nn_attribute_remove(nullnet_graph *graph, nn_attribute *attribute);

/* Adds a note to the graph's origin, unless it is there already. */
NN_PRINTF(3, 4)
nullnet_status nn_graph_note(nullnet_graph *graph, nullnet_error *error, const char *format, ...);

/* Fails, saying how to proceed, unless the graph is of one of `kinds`. The user of the graph is
 * named as "the `role` `name`". */
nullnet_status nn_graph_require(const nullnet_graph *graph, unsigned kinds, const char *role,
                                const char *name, nullnet_error *error);

/* Of a list from outside the library. */
nullnet_status nn_check_list(const nullnet_edge_list *list, nullnet_error *error);
nullnet_status nn_check_size(size_t nodes, size_t edges, nullnet_error *error);

/* Whether a digraph's sorted list has the arc's reverse. */
bool nn_has_reverse(const nullnet_edge_list *sorted, nullnet_edge arc);

/* A graph with one cut, or none, is its own only level. */
static inline size_t nn_count_levels(const nullnet_graph *graph) {
    return NN_MAX(graph->level_count, 1);
}

static inline const nullnet_graph *nn_level_of(const nullnet_graph *graph, size_t index) {
    return graph->level_count ? graph->levels[index] : graph;
}

static inline bool nn_is_projected(const nullnet_graph *graph) {
    return graph->parent && (graph->step.kind == NN_STEP_PROJECT || nn_is_projected(graph->parent));
}

/* Its nodes do not depend on the edges, so every sample has them too. */
static inline const nullnet_graph *nn_before_giant(const nullnet_graph *graph) {
    return graph->parent && graph->step.kind == NN_STEP_GIANT ? graph->parent : graph;
}

/* The nodes of a projection are consecutive in the whole. */
static inline uint32_t nn_first_node_before_giant(const nullnet_graph *graph) {
    const nullnet_graph *all = nn_before_giant(graph);
    return all->nodes_from && all->list.nodes ? all->nodes_from[0] : 0;
}

static inline uint32_t nn_number_before_giant(const nullnet_graph *graph, uint32_t node) {
    return graph->nodes_from ? graph->nodes_from[node] - nn_first_node_before_giant(graph) : node;
}

/* Fills one entry a node. */
void nn_count_degrees(const nullnet_edge_list *list, uint32_t *degrees);

/* Edge `index`, with its smaller end first unless it is an arc. */
static inline nullnet_edge nn_in_order(const nullnet_edge_list *list, size_t index) {
    nullnet_edge edge = list->edges[index];
    uint32_t turn = list->kind != NULLNET_DIRECTED && edge.from > edge.to ? edge.from ^ edge.to : 0;
    return (nullnet_edge){edge.from ^ turn, edge.to ^ turn};
}

/* In that order, the possible edges run from each node below this number... */
static inline uint32_t nn_possible_tails(const nullnet_edge_list *list) {
    return list->kind == NULLNET_TWO_MODE ? list->first_mode : list->nodes;
}

/* ...to each other node from this one on. */
static inline uint32_t nn_first_possible_head(const nullnet_edge_list *list, uint32_t from) {
    return list->kind == NULLNET_UNDIRECTED ? from + 1 : list->first_mode;
}

/* The same kind and nodes, with no edges. */
static inline nullnet_edge_list nn_shape_of(const nullnet_edge_list *list) {
    return (nullnet_edge_list){
        .kind = list->kind, .nodes = list->nodes, .first_mode = list->first_mode};
}

/* How many edges the complete graph of this kind and size has. */
uint64_t nn_possible_edges(const nullnet_edge_list *list);

static inline bool nn_is_complete(const nullnet_edge_list *list) {
    return list->count == nn_possible_edges(list);
}

#endif
