/* The maps of an undirected cycle are closed walks, which have a quicker count than any plan. */
#ifndef NN_PATTERN_CYCLES_H
#define NN_PATTERN_CYCLES_H

#include "base/wide.h"
#include "pattern/host.h"

typedef struct nn_cycle_counter {
    const nn_ranked *ranked; /* NULL if the plan must be followed instead */
    unsigned length;
    uint64_t *walks[2]; /* all zeros between roots */
    uint32_t *reached[2];
} nn_cycle_counter;

/* False if memory ran out. */
bool nn_cycle_counter_create(nn_cycle_counter *counter, const nn_host *host, const nn_plan *plan,
                             nn_scratch *scratch);

/* The closed walks whose highest rank is `top`. Adds to `*work`. */
nn_wide nn_count_closed_walks(const nn_cycle_counter *counter, uint32_t top, uint64_t *work);

#endif
