/* Seeding communities among the edges that are not yet explained. The common neighbours of an
 * edge's ends grow to a fixed point, by the share of links that each node has into the set (after
 * Arora, Ge, Sachdeva and Schoenebeck 2012). */
#include <math.h>

#include "fit/communities.h"

constexpr int GROWTH_ROUNDS = 10;
constexpr int FAILED_SEEDS_A_NODE = 3;
constexpr int SPLITTING_SEEDS = 8;
constexpr int STRIDE =
    1000000007; /* a prime above the number of nodes, so its multiples visit them all */

constexpr double OPEN = 0.7; /* an edge that is this unexplained counts as not explained */
/* The search gives up after this much work with nothing found. */
constexpr double PATIENCE = 3e7;
constexpr double PATIENCE_AN_ARC = 60;

/* Returns the density of the set, as it was last measured. */
static double grow(nn_cover *cover, nn_community *set, double density) {
    double inside = 0, size = 2;
    for (size_t round = 0, before = 0;
         round < GROWTH_ROUNDS && set->count != before && set->count >= NN_FEWEST_MEMBERS;
         round++) {
        size_t touched = nn_count_links(cover, set, OPEN, &inside);
        double chance = density * (size = (double)set->count);
        double least = fmax(0.62 * inside + 0.38 * chance, fmin(chance + 2 * sqrt(chance), inside));
        before = set->count;
        set->count = 0;
        for (size_t i = 0; i < touched; i++) {
            if (cover->links[cover->touched[i]] >= fmax(least, 1.5))
                nn_add_member(cover, set, cover->touched[i], fmin(sqrt(inside / (size - 1)), 0.95));
            cover->links[cover->touched[i]] = 0;
        }
    }
    return fmin(inside / (size - 1), 0.999);
}

/* Returns the density of the set that grows from two nodes, or 0 if it fails a lenient test; the
 * likelihood will have the last word. */
static double try_seed(nn_cover *cover, uint32_t u, uint32_t v, double density,
                       nn_community *seed) {
    double inside, nodes = cover->network->graph->nodes;
    seed->count = 0;
    nn_add_member(cover, seed, u, 0);
    nn_add_member(cover, seed, v, 0);
    for (size_t i = nn_count_links(cover, seed, OPEN, &inside); i-- > 0;
         cover->links[cover->touched[i]] = 0)
        if (cover->links[cover->touched[i]] == 2)
            nn_add_member(cover, seed, cover->touched[i], 0);
    inside = grow(cover, seed, density);
    double size = (double)seed->count;
    bool passes = seed->count >= NN_FEWEST_MEMBERS && inside > density &&
                  (size - 1) / 2 *
                          (inside * log(inside / density) +
                           (1 - inside) * log((1 - inside) / (1 - density))) >
                      0.7 * (log(nodes / size) + 1.5);
    return passes ? inside : 0;
}

/* Takes over the members of a community that is already part of the explanation. */
static void adopt(nn_cover *cover, nn_community *community) {
    if (NN_GROW(cover->communities, cover->capacity, cover->count + 1)) {
        cover->communities[cover->count++] = *community;
        *community = (nn_community){};
    } else {
        cover->ran_out = true;
    }
}

/* Nodes of low degree are in the fewest communities, and make the purest seeds, so half the turns
 * go to them in order. The rest are scattered, lest the search give up before it meets the hubs. */
nullnet_status nn_seed_communities(nn_cover *cover) {
    nn_network *network = cover->network;
    double open = 0, nodes = network->graph->nodes, last_found = cover->work;
    for (size_t i = 0; i < (size_t)network->arcs; i++)
        open += cover->unexplained[i] >= OPEN;
    nn_community seed = {};
    nullnet_status status = NULLNET_OK;
    for (uint64_t turn = 0;
         status == NULLNET_OK && !cover->ran_out && turn < 2 * (uint64_t)network->nodes &&
         cover->work - last_found < PATIENCE + PATIENCE_AN_ARC * network->arcs;
         turn++) {
        uint32_t u = (uint32_t)(turn % 2 ? turn / 2 * STRIDE % network->nodes
                                         : network->nodes - 1 - turn / 2);
        uint32_t degree = nn_degree(network, 0, u),
                 offset = nullnet_random_below(&network->random, degree);
        for (uint32_t k = 0, failures = 0; k < degree && failures < FAILED_SEEDS_A_NODE; k++) {
            uint32_t i = cover->lists.starts[u] + (k + offset) % degree;
            if (cover->unexplained[i] < OPEN)
                continue;
            double density = fmin(fmax(open, 1) / nodes / (nodes - 1), 0.9);
            double inside = try_seed(cover, u, cover->lists.neighbours[i], density, &seed);
            failures += inside == 0;
            if (inside == 0)
                continue;
            open -= inside * (double)(seed.count * (seed.count - 1));
            last_found = cover->work;
            nn_explain(cover, &seed, true);
            adopt(cover, &seed);
        }
        status = nn_job_poll(network->job, network->error);
    }
    free(seed.members);
    return status;
}

static void copy_others(nn_cover *cover, const nn_community *whole, const nn_community *part,
                        nn_community *rest) {
    for (size_t i = 0; i < part->count; i++)
        cover->links[part->members[i].node] = 1;
    for (const nn_member *own = whole->members; own < whole->members + whole->count; own++)
        if (cover->links[own->node] == 0)
            nn_add_member(cover, rest, own->node, own->propensity);
    for (size_t i = 0; i < part->count; i++)
        cover->links[part->members[i].node] = 0;
}

static bool find_denser_part(nn_cover *cover, const nn_community *whole, nn_community *part) {
    nullnet_random *random = &cover->network->random;
    double density;
    for (size_t i = nn_count_links(cover, whole, OPEN, &density); i-- > 0;)
        cover->links[cover->touched[i]] = 0;
    density = fmin(density / ((double)whole->count - 1), 0.9);
    for (int attempt = 0; attempt < SPLITTING_SEEDS && density > 0; attempt++) {
        uint32_t u = whole->members[nullnet_random_below(random, (uint32_t)whole->count)].node;
        uint32_t v = whole->members[nullnet_random_below(random, (uint32_t)whole->count)].node;
        if (u != v &&
            try_seed(cover, u, v, 0.8 * density, part) > fmin(1.25 * density, (1 + density) / 2))
            return true;
    }
    return false;
}

/* Fits each given the other, and returns their joint worth. Both end up in the explanation. */
static double fit_pair(nn_cover *cover, nn_community parts[2]) {
    nn_explain(cover, &parts[0], true);
    for (int turn = 1; turn <= 4; turn++) {
        nn_refit_community(cover, &parts[turn % 2]);
        nn_explain(cover, &parts[turn % 2], true);
        nn_explain(cover, &parts[1 - turn % 2], false);
    }
    nn_explain(cover, &parts[0], false);
    for (int i = 0; i < 2; i++) {
        parts[i].worth = nn_worth_of(cover, &parts[i]);
        nn_explain(cover, &parts[i], true);
    }
    return parts[0].worth + parts[1].worth;
}

void nn_split_community(nn_cover *cover, size_t index) {
    nn_community *whole = &cover->communities[index], parts[2] = {};
    nn_explain(cover, whole, false);
    bool tried = find_denser_part(cover, whole, &parts[0]);
    double worth = tried ? nn_worth_of(cover, whole) : 0;
    if (tried)
        copy_others(cover, whole, &parts[0], &parts[1]);
    if (tried && fit_pair(cover, parts) > worth) {
        nn_community old = *whole;
        *whole = parts[0];
        parts[0] = old;
        adopt(cover, &parts[1]);
    } else {
        for (int i = 0; tried && i < 2; i++)
            nn_explain(cover, &parts[i], false);
        nn_explain(cover, whole, true);
    }
    free(parts[0].members);
    free(parts[1].members);
}

/* If their union is worth more, the first becomes that, and the second empty. */
static void try_union(nn_cover *cover, nn_community *first, nn_community *second) {
    nn_community both = {};
    nn_explain(cover, second, false);
    double apart = nn_worth_of(cover, second);
    nn_explain(cover, first, false);
    apart += nn_worth_of(cover, first);
    copy_others(cover, first, &(nn_community){}, &both);
    copy_others(cover, second, first, &both);
    for (int pass = 0; pass < 2; pass++)
        nn_refit_community(cover, &both);
    if (both.worth > apart) {
        nn_community old = *first;
        *first = both;
        both = old;
        second->count = 0;
    }
    nn_explain(cover, first, true);
    nn_explain(cover, second, true);
    free(both.members);
}

/* Each is tried with the earlier one that last held the most of its members. */
void nn_merge_communities(nn_cover *cover) {
    uint32_t *holders =
        nn_allocate_zeroed(cover->network->nodes + cover->count + 1, sizeof *holders);
    for (uint32_t index = 0; holders && index < cover->count; index++) {
        nn_community *own = &cover->communities[index];
        uint32_t *shared = holders + cover->network->nodes, best = 0, most = 0;
        for (size_t i = 0; i < own->count; i++) {
            uint32_t holder = holders[own->members[i].node];
            if (holder && ++shared[holder] > most)
                most = shared[best = holder];
        }
        for (size_t i = 0; i < own->count; i++) {
            shared[holders[own->members[i].node]] = 0;
            holders[own->members[i].node] = index + 1;
        }
        if (best && 3 * most >= NN_MIN(own->count, cover->communities[best - 1].count))
            try_union(cover, own, &cover->communities[best - 1]);
    }
    cover->ran_out |= !holders;
    free(holders);
}
