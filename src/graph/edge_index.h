/* A changing list of edges that also finds an edge's number from its ends, by linear probing. */
#ifndef NN_GRAPH_EDGE_INDEX_H
#define NN_GRAPH_EDGE_INDEX_H

#include <nullnet/graph.h>

#define NN_NO_EDGE UINT32_MAX

/* Starts as all zeros. Unless they are arcs, the edges may be turned round in place. */
typedef struct nn_edge_index {
    nullnet_edge *edges;
    uint32_t *slots; /* an edge's number, or NN_NO_EDGE */
    unsigned bits;
    uint32_t width; /* of a dense graph, whose slots are the cells of its matrix; otherwise 0 */
    bool directed;
} nn_edge_index;

/* Copies distinct edges of a graph of that kind and size, which is the same at every call. False if
 * memory ran out; free the index either way. */
bool nn_edge_index_load(nn_edge_index *index, const nullnet_edge_list *graph,
                        const nullnet_edge *edges);
void nn_edge_index_free(nn_edge_index *index);

/* NN_NO_EDGE if it is absent. */
uint32_t nn_edge_index_find(const nn_edge_index *index, nullnet_edge ends);

/* Gives those edges new ends, all at once. */
void nn_edge_index_move(nn_edge_index *index, const uint32_t *numbers, const nullnet_edge *ends,
                        size_t count);

#endif
