/* Named sets of a network's nodes. */
#ifndef NN_GRAPH_SETS_H
#define NN_GRAPH_SETS_H

#include <stdint.h>
#include <stdlib.h>

#include "graph/strings.h"

typedef struct nn_set {
    size_t start;    /* of its members */
    uint32_t count;  /* of those that the network has */
    uint32_t absent; /* the others that were listed */
    uint64_t key;    /* a hash of its name and members */
} nn_set;

/* Starts as all zeros. Those of --sets come first, and then any of --to-sets. */
typedef struct nn_sets {
    nn_strings names;
    nn_set *sets;
    size_t count, first_count, capacity;
    uint32_t *members; /* as nodes of the whole network, each set's in rising order */
    size_t member_count, member_capacity;
} nn_sets;

static inline void nn_sets_free(nn_sets *sets) {
    nn_strings_free(&sets->names);
    free(sets->sets);
    free(sets->members);
}

/* The set, or the two, that a metric's value is of. */
typedef struct nn_set_choice {
    size_t count, sets[2];
} nn_set_choice;

static inline nn_set_choice nn_sets_of_part(const nn_sets *sets, bool are_two, size_t part) {
    size_t others = sets->count - sets->first_count;
    return are_two ? (nn_set_choice){2, {part / others, sets->first_count + part % others}}
                   : (nn_set_choice){1, {part}};
}

#endif
