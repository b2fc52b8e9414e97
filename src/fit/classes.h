/* Nodes of like degree, taken together where a model needs a sum over all pairs. */
#ifndef NN_FIT_CLASSES_H
#define NN_FIT_CLASSES_H

#include "fit/network.h"

/* Each node's class by its degree on that side. Classes span equal ratios of degree, as narrow as
 * `most` of them allow, and degree 0 is alone. NULL if memory ran out. */
uint32_t *nn_classes_by_degree(const nn_network *network, int side, size_t most, size_t *count,
                               nn_arena *arena);

constexpr int NN_CHANCE_CLASSES = 16;

/* With no blocks, an arc from i to j has the chance weights[0][i] weights[1][j] times the `scales`
 * of their classes. Scales are lower among hubs, since no pair can be linked twice. */
typedef struct nn_chances {
    uint32_t *class_of[2];
    float *weights[2];
    nn_tall scales[2]; /* from the classes of that side to those of the other */
    /* By class: the mean chance of the arcs that its nodes have. */
    float crowding[2][NN_CHANCE_CLASSES];
} nn_chances;

/* If `corrected`, the chances are logistic and reproduce the degrees; otherwise all are alike.
 * False if memory ran out. */
bool nn_find_chances(const nn_network *network, bool corrected, nn_chances *chances,
                     nn_arena *arena);

#endif
