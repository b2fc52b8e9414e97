#include "fit/classes.h"

#include <math.h>

#include "fit/tally.h"

constexpr int MOST_ROUNDS = 500;

constexpr double TOLERANCE = 1e-5;

/* A class spans degrees within `ratio` of its least. Returns the number of classes. */
static size_t number_classes(const bool *is_degree, size_t limit, double ratio, uint32_t *classes) {
    uint32_t count = 0;
    for (size_t degree = 0, least = 0; degree < limit; degree++) {
        if (is_degree[degree] && (count == 0 || (double)degree > ratio * (double)least)) {
            least = degree;
            count++;
        }
        classes[degree] = count - 1;
    }
    return count;
}

uint32_t *nn_classes_by_degree(const nn_network *network, int side, size_t most, size_t *count,
                               nn_arena *arena) {
    size_t limit = nn_most_degree(network, side) + 1;
    bool *is_degree = NN_TAKE(arena, limit, bool);
    uint32_t *classes = NN_TAKE(arena, limit, uint32_t);
    uint32_t *class_of = NN_TAKE(arena, network->nodes, uint32_t);
    if (arena->failed)
        return nullptr;
    for (uint32_t node = 0; node < network->nodes; node++)
        is_degree[nn_degree(network, side, node)] = true;
    double excess = 0x1p-10;
    while ((*count = number_classes(is_degree, limit, 1 + excess, classes)) > most)
        excess *= 1.25;
    for (uint32_t node = 0; node < network->nodes; node++)
        class_of[node] = classes[nn_degree(network, side, node)];
    return class_of;
}

/* Sums over each class of one side, and its factor in the odds of an arc. */
typedef struct classes {
    size_t count;
    double nodes[NN_CHANCE_CLASSES], weights[NN_CHANCE_CLASSES], degrees[NN_CHANCE_CLASSES],
        factors[NN_CHANCE_CLASSES];
} classes;

static double chance_between(const classes *own, size_t a, const classes *other, size_t b) {
    double odds = own->factors[a] * other->factors[b];
    return odds / (1 + odds);
}

/* Over the pairs of one node of that class: the sum of their chances, or of the squares. */
static double sum_chances(const classes *own, size_t a, const classes *other, bool squared) {
    double sum = 0;
    for (size_t b = 0; b < other->count; b++) {
        double chance = chance_between(own, a, other, b);
        sum += other->nodes[b] * chance * (squared ? chance : 1);
    }
    return sum;
}

/* Both ends of an arc move, so each goes half way. Returns the worst relative error. */
static double fit_factors(classes *own, const classes *other) {
    double worst = 0;
    for (size_t a = 0; a < own->count; a++) {
        double expected = own->nodes[a] * sum_chances(own, a, other, false),
               ratio = expected > 0 ? own->degrees[a] / expected : 1;
        own->factors[a] *= sqrt(ratio);
        worst = fmax(worst, fabs(ratio - 1));
    }
    return worst;
}

static void take_side(const nn_tally *model, int side, nn_chances *chances, classes *own,
                      nn_arena *arena) {
    const nn_network *network = model->network;
    uint32_t *class_of = chances->class_of[side] = chances->class_of[1] =
        model->corrected
            ? nn_classes_by_degree(network, side, NN_CHANCE_CLASSES, &own->count, arena)
            : NN_TAKE(arena, network->nodes, uint32_t);
    float *weights = chances->weights[side] = chances->weights[1] =
        NN_TAKE(arena, network->nodes, float);
    chances->scales[side] = nn_take_tall(arena, NN_CHANCE_CLASSES, NN_CHANCE_CLASSES);
    own->count = NN_MAX(own->count, 1);
    for (uint32_t node = 0; class_of && weights && node < network->nodes; node++) {
        own->weights[class_of[node]] += weights[node] = nn_weight_of(model, side, node);
        own->nodes[class_of[node]] += weights[node] > 0;
        own->degrees[class_of[node]] += nn_degree(network, side, node);
    }
    for (size_t a = 0; a < own->count; a++)
        own->factors[a] = own->degrees[a] / fmax(own->nodes[a], 1) / sqrt(network->arcs);
}

bool nn_find_chances(const nn_network *network, bool corrected, nn_chances *chances,
                     nn_arena *arena) {
    classes sides[2] = {};
    int last = network->sides - 1;
    for (int side = 0; side <= last; side++)
        take_side(&(nn_tally){.network = network, .corrected = corrected}, side, chances,
                  &sides[side], arena);
    if (arena->failed)
        return false;
    double worst = 1;
    for (int round = 0; round < MOST_ROUNDS && worst > TOLERANCE; round++)
        worst = fmax(fit_factors(&sides[0], &sides[last]), fit_factors(&sides[last], &sides[0]));
    for (int side = 0; side <= last; side++) {
        const classes *own = &sides[side], *other = &sides[last - side];
        for (size_t a = 0; a < own->count; a++) {
            for (size_t b = 0; b < other->count; b++)
                nn_row(chances->scales[side], a)[b] =
                    (float)(chance_between(own, a, other, b) * own->nodes[a] * other->nodes[b] /
                            fmax(own->weights[a] * other->weights[b], 1));
            chances->crowding[side][a] = (float)(sum_chances(own, a, other, true) * own->nodes[a] /
                                                 fmax(own->degrees[a], 1));
        }
    }
    return true;
}
