/* Degree sequences. */
#ifndef NN_GRAPH_DEGREES_H
#define NN_GRAPH_DEGREES_H

#include <nullnet/degrees.h>

/* Lists the nodes by falling degree, ties by number, in linear time. A degree above `nodes` counts
 * as that. `class_ends` has nodes + 1 entries; entry d becomes the number of nodes of degree at
 * least d. */
void nn_order_by_degree(const uint32_t *degrees, uint32_t nodes, uint32_t *order,
                        uint32_t *class_ends);

/* A sequence with room for its numbers, to be released with free(); NULL if memory ran out. */
nullnet_degrees *nn_degrees_create(nullnet_kind kind, uint32_t first_count, uint32_t second_count);
nullnet_degrees *nn_degrees_of(const nullnet_edge_list *graph);

/* Both lists of a sequence from nn_degrees_create, for filling in. */
static inline uint32_t *nn_numbers_of(nullnet_degrees *degrees) {
    return (uint32_t *)(degrees + 1);
}

/* The kind, nodes and number of edges that the degrees imply. */
nullnet_edge_list nn_shape_of_degrees(const nullnet_degrees *degrees);

/* The conditions that even a multigraph must meet: sizes, and sums that agree. */
nullnet_status nn_check_degree_sums(const nullnet_degrees *degrees, nullnet_error *error);

/* Writes a graph with these degrees, which must be graphical. Each node in turn joins the highest
 * that remain (Havel 1955, Hakimi 1962; Kleitman and Wang 1973 for arcs), so the hubs link to each
 * other. False if memory ran out. */
bool nn_havel_hakimi(const nullnet_degrees *degrees, nullnet_edge *edges);

#endif
