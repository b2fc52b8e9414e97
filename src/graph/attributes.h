/* A node attribute as categories, or as a measurement. `name` may be NULL if there is only one. */
#ifndef NN_GRAPH_ATTRIBUTES_H
#define NN_GRAPH_ATTRIBUTES_H

#include "graph/graph.h"

/* Sets the attribute, or says which there are. */
nullnet_status nn_attribute_choose(const nullnet_graph *graph, const char *name,
                                   const nn_attribute **attribute, nullnet_error *error);

/* Sets `*codes`, which the caller frees, to a code a node: equal for equal values, below the number
 * of nodes, and NULLNET_NO_LABEL for none. */
nullnet_status nn_attribute_codes(const nullnet_graph *graph, const char *name, uint32_t **codes,
                                  nullnet_error *error);

/* The same with a number a node, and NaN for none. Refuses any other text. */
nullnet_status nn_attribute_numbers(const nullnet_graph *graph, const char *name, double **numbers,
                                    nullnet_error *error);

/* Whether its values are numbers, and plainly not codes for groups. It fails only for memory. */
nullnet_status nn_is_measurement(const nullnet_graph *graph, const char *name, bool *measured,
                                 nullnet_error *error);

/* Whether an attribute is meant to give groups: it was named, or came in a table of its own and is
 * no measurement. */
nullnet_status nn_has_categories(const nullnet_graph *graph, const char *name, bool *has,
                                 nullnet_error *error);

#endif
