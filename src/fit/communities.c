/* The likelihood of one community, given the others. */
#include "fit/communities.h"

#include <math.h>

/* A propensity below 1 can be divided out again. Costs are in nats. */
constexpr double HIGHEST = 0.9995;
constexpr double LOWEST = 0.05;
constexpr double PROPENSITY_COST = 1.5;
constexpr double MOST_ODDNESS_COST = 20;

void nn_add_member(nn_cover *cover, nn_community *community, uint32_t node, double propensity) {
    if (NN_GROW(community->members, community->capacity, community->count + 1))
        community->members[community->count++] = (nn_member){node, propensity};
    else
        cover->ran_out = true;
}

size_t nn_count_links(nn_cover *cover, const nn_community *set, double least, double *mean) {
    size_t count = 0;
    for (const nn_member *own = set->members; own < set->members + set->count; own++) {
        for (uint32_t i = cover->lists.starts[own->node]; i < cover->lists.starts[own->node + 1];
             i++) {
            uint32_t node = cover->touched[count] = cover->lists.neighbours[i],
                     counts = cover->unexplained[i] >= least;
            count += (cover->links[node] == 0) & counts;
            cover->links[node] += counts;
        }
        cover->work += nn_degree(cover->network, 0, own->node);
    }
    *mean = 0;
    for (size_t i = 0; i < set->count; i++)
        *mean += cover->links[set->members[i].node] / (double)set->count;
    return count;
}

static void mark_members(const nn_cover *cover, const nn_community *community, bool present) {
    for (size_t i = 0; i < community->count; i++)
        cover->propensities[community->members[i].node] =
            present ? community->members[i].propensity : 0;
}

void nn_explain(const nn_cover *cover, const nn_community *community, bool adds) {
    mark_members(cover, community, true);
    for (const nn_member *own = community->members; own < community->members + community->count;
         own++) {
        for (uint32_t i = cover->lists.starts[own->node]; i < cover->lists.starts[own->node + 1];
             i++) {
            double missed = 1 - own->propensity * cover->propensities[cover->lists.neighbours[i]];
            if (missed < 1)
                cover->unexplained[i] =
                    adds ? cover->unexplained[i] * missed : fmin(cover->unexplained[i] / missed, 1);
        }
    }
    mark_members(cover, community, false);
}

/* Maximises the sum of log(1 + x rate) over the rates, less x times `toll`. That is concave, so
 * Newton's method finds it, with a bracket for safety. Returns the maximum. */
static double maximise(const double *rates, size_t count, double toll, double *best) {
    double low = LOWEST, high = HIGHEST, x = *best;
    for (double step = 1; fabs(step) > 2e-3; x += step) {
        double slope = -toll, bend = 1e-9;
        for (size_t i = 0; i < count; i++) {
            double term = rates[i] / (1 + x * rates[i]);
            slope += term;
            bend += term * term;
        }
        *(slope > 0 ? &low : &high) = x;
        step =
            x + slope / bend > low && x + slope / bend < high ? slope / bend : (low + high) / 2 - x;
    }
    double product = 1, sum = -toll * x;
    for (size_t i = 0; i < count; i++) {
        product *= 1 + x * rates[i];
        if (i % 8 == 7) {
            sum += log(product);
            product = 1;
        }
    }
    *best = x;
    return sum + log(product);
}

/* By how much a node at its best propensity raises the likelihood of the marked community, whose
 * propensities add up to `total`. Its links alone give a bound, which dismisses most nodes that
 * could not gain `least`. */
static double fit_member(const nn_cover *cover, const nn_community *community, double total,
                         uint32_t node, double least, double *propensity) {
    size_t count = 0;
    double *propensities = cover->propensities, unlinked = total - propensities[node];
    for (uint32_t i = cover->lists.starts[node]; i < cover->lists.starts[node + 1]; i++) {
        double other = propensities[cover->lists.neighbours[i]];
        if (other > 0) {
            double missed = cover->unexplained[i] * (1 - cover->background);
            cover->rates[count] = other * missed / (1 - missed);
            cover->linked[count++] = cover->lists.neighbours[i];
            unlinked -= other;
        }
    }
    *propensity = propensities[node] > 0 ? propensities[node] : 0.3;
    if (propensities[node] == 0 && maximise(cover->rates, count, unlinked, propensity) <= least)
        return 0;
    for (size_t i = 0; i < count; i++)
        propensities[cover->linked[i]] *= -1;
    for (const nn_member *other = community->members; other < community->members + community->count;
         other++) {
        cover->rates[count] = -propensities[other->node];
        count += propensities[other->node] > 0 && other->node != node;
        propensities[other->node] = fabs(propensities[other->node]);
    }
    return maximise(cover->rates, count, 0, propensity);
}

/* One pass over the members of a marked community, and the nodes with enough links to be one. A
 * propensity far below the others' costs more, or chance links would pass for weak members. */
static void choose_members(nn_cover *cover, nn_community *community) {
    double links, size = (double)community->count, mean = 0, squares = 0, total = 0;
    size_t touched = nn_count_links(cover, community, 0, &links), kept = 0;
    double least = fmax(links / 6, 2),
           cost = log(fmax(cover->network->graph->nodes / size - 1, 1)) + PROPENSITY_COST;
    for (const nn_member *own = community->members; own < community->members + community->count;
         own++) {
        mean += own->propensity / size;
        squares += own->propensity * own->propensity / size;
        cover->propensities[own->node] *= cover->links[own->node] >= least;
        total += cover->propensities[own->node];
    }
    double variance = squares - mean * mean + 0.01;
    for (size_t i = 0; i < touched; i++) {
        uint32_t node = cover->touched[i];
        double own = 0, gain = cover->links[node] >= least
                                   ? fit_member(cover, community, total, node, cost, &own)
                                   : 0;
        double shortfall = fmax(mean - own, 0);
        bool joins = gain > cost + fmin(shortfall * shortfall / (2 * variance), MOST_ODDNESS_COST);
        if (joins && cover->propensities[node] == 0)
            nn_add_member(cover, community, node, own);
        cover->links[node] = 0;
        total -= cover->propensities[node];
        total += cover->propensities[node] = joins && !cover->ran_out ? own : 0;
    }
    for (size_t i = 0; i < community->count; i++) {
        uint32_t node = community->members[i].node;
        community->members[kept] = (nn_member){node, cover->propensities[node]};
        kept += cover->propensities[node] > 0;
    }
    community->count = kept;
}

double nn_worth_of(const nn_cover *cover, const nn_community *community) {
    mark_members(cover, community, true);
    double gain = 0, size = (double)community->count, nodes = cover->network->graph->nodes;
    for (const nn_member *own = community->members; own < community->members + community->count;
         own++) {
        for (const nn_member *other = community->members; other < own; other++)
            gain += log1p(-own->propensity * other->propensity);
        for (uint32_t i = cover->lists.starts[own->node]; i < cover->lists.starts[own->node + 1];
             i++) {
            double missed = 1 - own->propensity * cover->propensities[cover->lists.neighbours[i]];
            double before = cover->unexplained[i] * (1 - cover->background);
            if (missed < 1 && cover->lists.neighbours[i] < own->node)
                gain += log((1 - before * missed) / (1 - before) / missed);
        }
    }
    mark_members(cover, community, false);
    return community->count < NN_FEWEST_MEMBERS
               ? -INFINITY
               : gain - size * (log(nodes / size) + 1 + PROPENSITY_COST);
}

void nn_refit_community(nn_cover *cover, nn_community *community) {
    mark_members(cover, community, true);
    if (community->count >= NN_FEWEST_MEMBERS)
        choose_members(cover, community);
    mark_members(cover, community, false);
    community->worth = nn_worth_of(cover, community);
}
