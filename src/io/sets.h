/* Reading sets of nodes. */
#ifndef NN_IO_SETS_H
#define NN_IO_SETS_H

#include <nullnet/metric.h>

#include "graph/sets.h"

static inline bool nn_has_sets(const nullnet_sets *given) {
    return given->path || given->table;
}

/* Adds the sets that `option` gave, on the nodes of a whole network. `note` gets a sentence on how
 * their members matched. */
nullnet_status nn_read_sets(const nullnet_sets *given, const char *option,
                            const nullnet_graph *whole, nn_sets *sets, nullnet_error *note,
                            nullnet_error *error);

#endif
