/* Networks in two groups: checking them, putting them on the same nodes, and reading their table.
 */
#ifndef NN_IO_COHORT_H
#define NN_IO_COHORT_H

#include <nullnet/test.h>

#include "base/arena.h"
#include "graph/company.h"

/* A node that one network lacks. In a list of edges it is isolated, but in a matrix it is missing.
 */
typedef struct nn_gap {
    const char *network, *node;
    bool in_matrix;
} nn_gap;

/* Starts as all zeros. The networks are in the order of the grouping. */
typedef struct nn_cohort {
    nn_grouping grouping;
    const char *group_names[2];
    const nullnet_graph **graphs;
    const char **names;
    /* All their nodes, and each edge that any has. It has weights, of 0, if any of them does. */
    nullnet_graph *joint;
    uint32_t **numbers; /* of each network's nodes in that */
    nn_gap gap;         /* the first in a matrix, or else the first */
    nn_arena arena;
} nn_cohort;

/* With `matches_nodes`, it refuses networks that are not on much the same nodes. Free the cohort
 * even on failure. */
nullnet_status nn_cohort_create(nn_cohort *cohort, const nullnet_cohort *given, bool matches_nodes,
                                nullnet_error *error);
void nn_cohort_free(nn_cohort *cohort);

/* The part of that which makes `joint`. */
nullnet_status nn_join_networks(nn_cohort *cohort, bool matches_nodes, nullnet_error *error);

typedef struct nn_group_table {
    const char *path;
    const nullnet_table *table; /* in its place */
} nn_group_table;

/* Sets the groups, any subjects and the names of `count` networks, in the table's order, and sets
 * order[i] to which of them is the ith. One with no path goes by its place in the table. All that
 * is set lasts as long as the arena. */
nullnet_status nn_read_groups(const nn_group_table *given, const char *const *paths, size_t count,
                              nullnet_cohort *cohort, size_t *order, nn_arena *arena,
                              nullnet_error *error);

#endif
