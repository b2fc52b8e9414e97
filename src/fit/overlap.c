/* Overlapping communities. Two nodes stay unlinked only if the background and each community that
 * they share all fail to link them; a community succeeds with the product of their propensities.
 *
 * An edge that is not yet explained seeds a set from its ends' common neighbours, which grows to a
 * fixed point by the share of links into it (after Arora, Ge, Sachdeva and Schoenebeck 2012).
 * Members and propensities are then fitted by likelihood, given all the other communities, and a
 * community stays only if it gains more than it costs to name its members. */
#include <math.h>
#include <string.h>

#include "fit/fitters.h"
#include "graph/graph.h"

enum {
    GROWTH_ROUNDS = 8,
    FITS_OF_A_SEED = 3,
    ROUNDS = 8,
    FAILED_SEEDS_A_NODE = 3,
    FEWEST_MEMBERS = 3
};

/* A propensity below 1 can be divided out again. The cost is in nats, for stating one. */
static const double HIGHEST = 0.9995, LOWEST = 0.05, PROPENSITY_COST = 1.5;

typedef struct member {
    uint32_t node;
    double propensity;
} member;

typedef struct community {
    member *members;
    size_t count, capacity;
    double worth; /* its gain, less its cost */
} community;

typedef struct fitter {
    nn_network *network;
    nullnet_adjacency lists;
    double background;
    double *unexplained; /* beside each neighbour: the chance that no community links the two */
    community *communities;
    size_t count, capacity;
    /* By node. The first two are all zeros between uses. */
    double *propensities;
    uint32_t *links;
    uint32_t *touched;
    double *odds, *others; /* for one candidate */
    bool ran_out;
} fitter;

static void add_member(fitter *fitter, community *community, uint32_t node, double propensity) {
    if (NN_GROW(community->members, community->capacity, community->count + 1))
        community->members[community->count++] = (member){node, propensity};
    else
        fitter->ran_out = true;
}

/* Counts each node's links into the set, and lists those that have any. */
static size_t count_links(const fitter *fitter, const community *set) {
    size_t count = 0;
    for (const member *own = set->members; own < set->members + set->count; own++) {
        for (uint32_t i = fitter->lists.starts[own->node]; i < fitter->lists.starts[own->node + 1];
             i++) {
            fitter->touched[count] = fitter->lists.neighbours[i];
            count += fitter->links[fitter->lists.neighbours[i]]++ == 0;
        }
    }
    return count;
}

static double mean_links(const fitter *fitter, const community *set) {
    double sum = 0;
    for (size_t i = 0; i < set->count; i++)
        sum += fitter->links[set->members[i].node];
    return sum / (double)NN_MAX(set->count, 1);
}

static void grow(fitter *fitter, community *set) {
    double density = fitter->network->arcs / fitter->network->graph->nodes /
                     (fitter->network->graph->nodes - 1.0);
    for (size_t round = 0, before = 0; round < GROWTH_ROUNDS && set->count != before; round++) {
        size_t touched = count_links(fitter, set);
        double size = (double)set->count, inside = mean_links(fitter, set), chance = density * size;
        double least =
            fmax(0.62 * inside + 0.38 * chance, fmin(chance + 2 * sqrt(chance), 0.9 * inside));
        before = set->count;
        set->count = 0;
        for (size_t i = 0; i < touched; i++) {
            if (fitter->links[fitter->touched[i]] >= fmax(least, 2))
                add_member(fitter, set, fitter->touched[i], fmin(sqrt(inside / (size - 1)), 0.9));
            fitter->links[fitter->touched[i]] = 0;
        }
    }
}

static void mark_members(const fitter *fitter, const community *community, bool present) {
    for (size_t i = 0; i < community->count; i++)
        fitter->propensities[community->members[i].node] =
            present ? community->members[i].propensity : 0;
}

/* Adds a marked community to the explanation of its edges, or takes it out. */
static void explain(const fitter *fitter, const community *community, bool adds) {
    for (const member *own = community->members; own < community->members + community->count;
         own++) {
        for (uint32_t i = fitter->lists.starts[own->node]; i < fitter->lists.starts[own->node + 1];
             i++) {
            double missed = 1 - own->propensity * fitter->propensities[fitter->lists.neighbours[i]];
            if (missed < 1)
                fitter->unexplained[i] = adds ? fitter->unexplained[i] * missed
                                              : fmin(fitter->unexplained[i] / missed, 1);
        }
    }
}

/* The best propensity of a node in the marked community, and by how much it raises the likelihood.
 * That is concave, so Newton's method finds it, with a bracket for safety. */
static double fit_member(const fitter *fitter, const community *community, uint32_t node,
                         double *gain) {
    size_t linked = 0, unlinked = 0;
    double *propensities = fitter->propensities;
    for (uint32_t i = fitter->lists.starts[node]; i < fitter->lists.starts[node + 1]; i++) {
        double *other = &propensities[fitter->lists.neighbours[i]];
        if (*other > 0) {
            double missed = fitter->unexplained[i] * (1 - fitter->background);
            fitter->odds[linked++] = *other * missed / (1 - missed);
            *other = -*other;
        }
    }
    for (const member *other = community->members; other < community->members + community->count;
         other++) {
        fitter->others[unlinked] = propensities[other->node];
        unlinked += propensities[other->node] > 0 && other->node != node;
        propensities[other->node] = fabs(propensities[other->node]);
    }
    double low = LOWEST, high = HIGHEST, own = propensities[node] > 0 ? propensities[node] : 0.5;
    for (double step = 1; fabs(step) > 2e-3; own += step) {
        double slope = 0, bend = 1e-9;
        for (size_t i = 0; i < linked + unlinked; i++) {
            double rate = i < linked ? fitter->odds[i] : -fitter->others[i - linked],
                   term = rate / (1 + own * rate);
            slope += term;
            bend += term * term;
        }
        *(slope > 0 ? &low : &high) = own;
        step = own + slope / bend > low && own + slope / bend < high ? slope / bend
                                                                     : (low + high) / 2 - own;
    }
    double product = 1;
    *gain = 0;
    for (size_t i = 0; i < linked + unlinked; i++) {
        product *= 1 + own * (i < linked ? fitter->odds[i] : -fitter->others[i - linked]);
        if (i % 8 == 7) {
            *gain += log(product);
            product = 1;
        }
    }
    *gain += log(product);
    return own;
}

/* One pass over the members of a marked community, and the nodes with enough links to be one. */
static void refit(fitter *fitter, community *community) {
    size_t touched = count_links(fitter, community);
    double size = (double)community->count, least = fmax(mean_links(fitter, community) / 6, 2);
    double cost = fmax(log(fitter->network->graph->nodes / size - 1), 0) + PROPENSITY_COST;
    for (size_t i = 0; i < community->count; i++)
        if (fitter->links[community->members[i].node] < least)
            fitter->propensities[community->members[i].node] = 0;
    for (size_t i = 0; i < touched; i++) {
        uint32_t node = fitter->touched[i];
        bool was_member = fitter->propensities[node] > 0;
        double gain = 0, propensity = fitter->links[node] >= least
                                          ? fit_member(fitter, community, node, &gain)
                                          : 0;
        fitter->links[node] = 0;
        fitter->propensities[node] = gain > cost ? propensity : 0;
        if (gain > cost && !was_member)
            add_member(fitter, community, node, propensity);
    }
    size_t kept = 0;
    for (size_t i = 0; i < community->count; i++) {
        uint32_t node = community->members[i].node;
        community->members[kept] = (member){node, fitter->propensities[node]};
        kept += fitter->propensities[node] > 0;
    }
    community->count = kept;
}

/* Of a marked community that is not part of the explanation. */
static double worth_of(const fitter *fitter, const community *community) {
    double gain = 0, size = (double)community->count, nodes = fitter->network->graph->nodes;
    for (const member *own = community->members; own < community->members + community->count;
         own++) {
        for (const member *other = community->members; other < own; other++)
            gain += log1p(-own->propensity * other->propensity);
        for (uint32_t i = fitter->lists.starts[own->node]; i < fitter->lists.starts[own->node + 1];
             i++) {
            double missed = 1 - own->propensity * fitter->propensities[fitter->lists.neighbours[i]];
            double before = fitter->unexplained[i] * (1 - fitter->background);
            if (missed < 1 && fitter->lists.neighbours[i] < own->node)
                gain += log((1 - before * missed) / (1 - before) / missed);
        }
    }
    return community->count < FEWEST_MEMBERS
               ? -INFINITY
               : gain - size * (log(nodes / size) + 1 + PROPENSITY_COST);
}

/* Takes a community that is not part of the explanation, and adds it if it is worth its cost. */
static bool fit_community(fitter *fitter, community *community, int passes) {
    mark_members(fitter, community, true);
    for (int pass = 0; pass < passes && community->count >= FEWEST_MEMBERS && !fitter->ran_out;
         pass++)
        refit(fitter, community);
    community->worth = worth_of(fitter, community);
    if (community->worth > 0)
        explain(fitter, community, true);
    mark_members(fitter, community, false);
    return community->worth > 0;
}

static void withdraw(const fitter *fitter, const community *community) {
    mark_members(fitter, community, true);
    explain(fitter, community, false);
    mark_members(fitter, community, false);
}

static bool try_seed(fitter *fitter, uint32_t u, uint32_t v) {
    community seed = {0};
    add_member(fitter, &seed, u, 0);
    add_member(fitter, &seed, v, 0);
    for (size_t i = count_links(fitter, &seed); i-- > 0; fitter->links[fitter->touched[i]] = 0)
        if (fitter->links[fitter->touched[i]] == 2)
            add_member(fitter, &seed, fitter->touched[i], 0);
    grow(fitter, &seed);
    fitter->ran_out |= !NN_GROW(fitter->communities, fitter->capacity, fitter->count + 1);
    bool kept = !fitter->ran_out && fit_community(fitter, &seed, FITS_OF_A_SEED);
    if (kept)
        fitter->communities[fitter->count++] = seed;
    else
        free(seed.members);
    return kept;
}

/* From the lowest degrees up, as those nodes are in the fewest communities. */
static nullnet_status seed_communities(fitter *fitter) {
    nn_network *network = fitter->network;
    nullnet_status status = NULLNET_OK;
    for (uint32_t u = network->nodes; status == NULLNET_OK && !fitter->ran_out && u-- > 0;
         network->job->done++) {
        uint32_t start = fitter->lists.starts[u], degree = nn_degree(network, 0, u), failures = 0;
        uint32_t offset = nullnet_random_below(&network->random, degree);
        for (uint32_t k = 0; k < degree && failures < FAILED_SEEDS_A_NODE; k++) {
            uint32_t i = start + (k + offset) % degree;
            if (fitter->unexplained[i] > 0.999)
                failures += !try_seed(fitter, u, fitter->lists.neighbours[i]);
        }
        status = nn_job_poll(network->job, network->error);
    }
    return status;
}

/* One step of expectation-maximisation. */
static void fit_background(fitter *fitter) {
    double ends = 0;
    for (size_t i = 0; i < (size_t)fitter->network->arcs; i++)
        ends += fitter->background / (1 - fitter->unexplained[i] * (1 - fitter->background));
    fitter->background =
        fmin(fmax(ends / 2, 0.5) / (double)nn_possible_edges(fitter->network->graph), 0.5);
}

static nullnet_status refit_all(fitter *fitter, int rounds) {
    nullnet_status status = NULLNET_OK;
    for (int round = 0; status == NULLNET_OK && round < rounds; round++) {
        fit_background(fitter);
        for (size_t i = fitter->count; status == NULLNET_OK && i-- > 0;) {
            withdraw(fitter, &fitter->communities[i]);
            if (!fit_community(fitter, &fitter->communities[i], 1)) {
                free(fitter->communities[i].members);
                fitter->communities[i] = fitter->communities[--fitter->count];
            }
            status = nn_job_poll(fitter->network->job, fitter->network->error);
        }
    }
    return status;
}

static int compare_worth(const void *first, const void *second) {
    double a = ((const community *)first)->worth, b = ((const community *)second)->worth;
    return (a < b) - (a > b);
}

static void keep_best(fitter *fitter, size_t count) {
    if (fitter->count > 0)
        qsort(fitter->communities, fitter->count, sizeof *fitter->communities, compare_worth);
    for (; fitter->count > count; free(fitter->communities[--fitter->count].members))
        withdraw(fitter, &fitter->communities[fitter->count - 1]);
}

static double log_likelihood(const fitter *fitter) {
    double sum = (double)nn_possible_edges(fitter->network->graph) * log1p(-fitter->background);
    for (const community *own = fitter->communities; own < fitter->communities + fitter->count;
         own++)
        for (size_t i = 0; i < own->count; i++)
            for (size_t j = 0; j < i; j++)
                sum += log1p(-own->members[i].propensity * own->members[j].propensity);
    for (size_t i = 0; i < (size_t)fitter->network->arcs; i++) {
        double missed = fitter->unexplained[i] * (1 - fitter->background);
        sum += log((1 - missed) / missed) / 2;
    }
    return sum;
}

static int compare_memberships(const void *first, const void *second) {
    const nullnet_membership *a = first, *b = second;
    return a->community != b->community
               ? (a->community > b->community) - (a->community < b->community)
               : (a->node > b->node) - (a->node < b->node);
}

static bool describe(const fitter *fitter, nullnet_fit *fit) {
    size_t total = 0;
    for (size_t i = 0; i < fitter->count; i++)
        total += fitter->communities[i].count;
    fit->k = (uint32_t)fitter->count;
    fit->background = fitter->background;
    fit->log_likelihood = log_likelihood(fitter);
    fit->sizes = nn_allocate(fit->k, sizeof *fit->sizes);
    fit->memberships = nn_allocate(total, sizeof *fit->memberships);
    if (!fit->sizes || !fit->memberships)
        return false;
    for (uint32_t i = 0; i < fit->k; i++) {
        const community *own = &fitter->communities[i];
        fit->sizes[i] = (uint32_t)own->count;
        for (const member *at = own->members; at < own->members + own->count; at++)
            fit->memberships[fit->membership_count++] =
                (nullnet_membership){fitter->network->node_at[at->node], i, at->propensity};
    }
    qsort(fit->memberships, total, sizeof *fit->memberships, compare_memberships);
    return true;
}

/* Seeds are tried twice, as small communities show only once the large ones have lowered the
 * background. */
static nullnet_status search(fitter *fitter, size_t most) {
    nn_network *network = fitter->network;
    fitter->background =
        fmin((double)network->graph->count / (double)nn_possible_edges(network->graph), 0.5);
    for (size_t i = 0; i < (size_t)network->arcs; i++)
        fitter->unexplained[i] = 1;
    nullnet_status status = NULLNET_OK;
    nn_job_stage(network->job, "seeding communities", 2 * (uint64_t)network->nodes);
    for (int pass = 0; status == NULLNET_OK && pass < 2; pass++)
        if ((status = seed_communities(fitter)) == NULLNET_OK)
            status = refit_all(fitter, ROUNDS / 2);
    keep_best(fitter, most);
    if (status == NULLNET_OK)
        status = refit_all(fitter, ROUNDS / 2);
    keep_best(fitter, most);
    return status;
}

nullnet_status nn_fit_overlap(nn_network *network, const nullnet_graph *graph,
                              const nullnet_fit_options *options, nullnet_fit *fit) {
    (void)graph;
    nn_arena *arena = &network->arena;
    size_t size = (size_t)network->nodes + 1;
    fitter fitter = {network,
                     network->lists[0],
                     .unexplained = NN_TAKE(arena, (size_t)network->arcs, double),
                     .propensities = NN_TAKE(arena, size, double),
                     .links = NN_TAKE(arena, size, uint32_t),
                     .touched = NN_TAKE(arena, size, uint32_t),
                     .odds = NN_TAKE(arena, size, double),
                     .others = NN_TAKE(arena, size, double)};
    nullnet_status status = arena->failed ? nn_no_memory(network->error)
                                          : search(&fitter, options->k ? options->k : SIZE_MAX);
    if (status == NULLNET_OK && (fitter.ran_out || !describe(&fitter, fit)))
        status = nn_no_memory(network->error);
    for (size_t i = 0; i < fitter.count; i++)
        free(fitter.communities[i].members);
    free(fitter.communities);
    return status;
}
