/* What may come with a network, as far as a null model needs it. Starts as all zeros. */
#ifndef NN_GRAPH_COMPANY_H
#define NN_GRAPH_COMPANY_H

#include "graph/sets.h"

/* A cohort's groups. Where it is paired, networks 2i and 2i + 1 are of one subject. */
typedef struct nn_grouping {
    size_t count;
    bool *is_second;
    bool is_paired;
    size_t most_enumerated; /* arrangements */
} nn_grouping;

typedef struct nullnet_company {
    const nn_sets *sets;
    const bool *is_common; /* to a second network, for each node of the whole */
    const nn_grouping *grouping;
} nn_company;

#endif
