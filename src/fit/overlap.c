/* Fitting overlapping communities: seeds, and then rounds in which each community is fitted by
 * likelihood, given all the others, and stays only if it is worth its cost. */
#include <math.h>

#include "fit/communities.h"
#include "fit/fitters.h"
#include "graph/graph.h"

constexpr int SEEDINGS = 4;
constexpr int ROUNDS = 3;

/* One step of expectation-maximisation. */
static void fit_background(nn_cover *cover) {
    double ends = 0;
    for (size_t i = 0; i < (size_t)cover->network->arcs; i++)
        ends += cover->background / (1 - cover->unexplained[i] * (1 - cover->background));
    cover->background =
        fmin(fmax(ends / 2, 0.5) / (double)nn_possible_edges(cover->network->graph), 1 - 1e-9);
}

static nullnet_status refit_all(nn_cover *cover) {
    nullnet_status status = NULLNET_OK;
    for (int round = 0; status == NULLNET_OK && round < ROUNDS; round++) {
        for (int step = 0; step < 3; step++)
            fit_background(cover);
        for (size_t i = cover->count; status == NULLNET_OK && i-- > 0;) {
            nn_explain(cover, &cover->communities[i], false);
            nn_refit_community(cover, &cover->communities[i]);
            if (cover->communities[i].worth > 0) {
                nn_explain(cover, &cover->communities[i], true);
            } else {
                free(cover->communities[i].members);
                cover->communities[i] = cover->communities[--cover->count];
            }
            status = nn_job_poll(cover->network->job, cover->network->error);
        }
    }
    return status;
}

static int compare_worth(const void *first, const void *second) {
    double a = ((const nn_community *)first)->worth, b = ((const nn_community *)second)->worth;
    return (a < b) - (a > b);
}

static void keep_best(nn_cover *cover, size_t count) {
    if (cover->count > 0)
        qsort(cover->communities, cover->count, sizeof *cover->communities, compare_worth);
    for (; cover->count > count; free(cover->communities[--cover->count].members))
        nn_explain(cover, &cover->communities[cover->count - 1], false);
}

static double log_likelihood(const nn_cover *cover) {
    double sum = (double)nn_possible_edges(cover->network->graph) * log1p(-cover->background);
    for (const nn_community *own = cover->communities; own < cover->communities + cover->count;
         own++)
        for (size_t i = 0; i < own->count; i++)
            for (size_t j = 0; j < i; j++)
                sum += log1p(-own->members[i].propensity * own->members[j].propensity);
    for (size_t i = 0; i < (size_t)cover->network->arcs; i++) {
        double missed = cover->unexplained[i] * (1 - cover->background);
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

static bool describe(const nn_cover *cover, nullnet_fit *fit) {
    size_t total = 0;
    for (size_t i = 0; i < cover->count; i++)
        total += cover->communities[i].count;
    fit->k = (uint32_t)cover->count;
    fit->background = cover->background;
    fit->log_likelihood = log_likelihood(cover);
    fit->sizes = nn_allocate(fit->k, sizeof *fit->sizes);
    fit->memberships = nn_allocate(total, sizeof *fit->memberships);
    if (!fit->sizes || !fit->memberships)
        return false;
    for (uint32_t i = 0; i < fit->k; i++) {
        const nn_community *own = &cover->communities[i];
        fit->sizes[i] = (uint32_t)own->count;
        for (const nn_member *at = own->members; at < own->members + own->count; at++)
            fit->memberships[fit->membership_count++] =
                (nullnet_membership){.node = cover->network->node_at[at->node],
                                     .community = i,
                                     .propensity = at->propensity};
    }
    qsort(fit->memberships, total, sizeof *fit->memberships, compare_memberships);
    return true;
}

/* Seeds are tried again, as small communities show only once the large ones have lowered the
 * background. */
static nullnet_status search(nn_cover *cover, size_t most) {
    nn_network *network = cover->network;
    cover->background =
        fmin((double)network->graph->count / (double)nn_possible_edges(network->graph), 1 - 1e-9);
    for (size_t i = 0; i < (size_t)network->arcs; i++)
        cover->unexplained[i] = 1;
    nullnet_status status = NULLNET_OK;
    nn_job_stage(network->job, "fitting communities", 0);
    for (int pass = 0; status == NULLNET_OK && pass < SEEDINGS; pass++) {
        for (size_t i = 0, count = cover->count; i < count; i++)
            nn_split_community(cover, i);
        if ((status = nn_seed_communities(cover)) == NULLNET_OK)
            status = refit_all(cover);
    }
    nn_merge_communities(cover);
    if (status == NULLNET_OK)
        status = refit_all(cover);
    keep_best(cover, most);
    if (status == NULLNET_OK && most < SIZE_MAX)
        status = refit_all(cover);
    keep_best(cover, most);
    return status;
}

nullnet_status nn_fit_overlap(nn_network *network, const nullnet_graph *,
                              const nullnet_fit_options *options, nullnet_fit *fit) {
    nn_arena *arena = &network->arena;
    size_t size = (size_t)network->nodes + 1;
    nn_cover cover = {.network = network,
                      .lists = network->lists[0],
                      .unexplained = NN_TAKE(arena, (size_t)network->arcs, double),
                      .propensities = NN_TAKE(arena, size, double),
                      .links = NN_TAKE(arena, size, uint32_t),
                      .touched = NN_TAKE(arena, size, uint32_t),
                      .rates = NN_TAKE(arena, size, double),
                      .linked = NN_TAKE(arena, size, uint32_t)};
    nullnet_status status = arena->failed ? nn_no_memory(network->error)
                                          : search(&cover, options->k ? options->k : SIZE_MAX);
    if (status == NULLNET_OK && (cover.ran_out || !describe(&cover, fit)))
        status = nn_no_memory(network->error);
    for (size_t i = 0; i < cover.count; i++)
        free(cover.communities[i].members);
    free(cover.communities);
    return status;
}
