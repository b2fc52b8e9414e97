/* Drawing graphs from a fit. */

#include "generate/models.h"
#include "generate/odds.h"
#include "generate/surface.h"
#include "graph/graph.h"

/* Odds whose chance rounds to 1. */
constexpr double CERTAIN = 1e30;

/* False if memory ran out; free its arrays either way. */
static bool find_odds(nn_odds *odds, const nullnet_fit *fit) {
    const nullnet_edge_list *shape = &fit->nodes->list;
    uint32_t sides = shape->kind == NULLNET_UNDIRECTED ? 1 : 2, k = fit->k;

    *odds = (nn_odds){.count = sides * shape->nodes,
                      .nodes = nn_allocate(sides * (size_t)shape->nodes, sizeof(nullnet_planted)),
                      .blocks = sides * (size_t)k,
                      .rates = nn_allocate_zeroed(sides * (size_t)k * sides * k, sizeof(double))};
    if (!odds->nodes || !odds->rates)
        return false;
    for (uint32_t side = 0; side < sides; side++) {
        for (uint32_t node = 0; node < shape->nodes; node++) {
            bool takes_part =
                fit->labels[node] != NULLNET_NO_LABEL &&
                (shape->kind != NULLNET_TWO_MODE || (node >= shape->first_mode) == side);
            odds->nodes[side * shape->nodes + node] =
                (nullnet_planted){.node = node,
                                  .group = takes_part ? side * k + fit->labels[node] : 0,
                                  .value = !takes_part  ? 0
                                           : fit->theta ? (side ? fit->in_theta : fit->theta)[node]
                                                        : 1};
        }
    }
    for (size_t a = 0; a < k; a++) {
        for (size_t b = 0, head = odds->blocks - k; b < k; b++, head++) {
            double chance = fit->matrix[a * k + b];
            odds->rates[a * odds->blocks + head] = odds->rates[head * odds->blocks + a] =
                fit->rates   ? fit->rates[a * k + b]
                : chance < 1 ? chance / (1 - chance)
                             : CERTAIN;
        }
    }
    return true;
}

static nullnet_status generate_communities(nn_generation *generation, const nullnet_fit *fit) {
    nullnet_planted *members =
        nn_plant(generation, fit->membership_count, "community", "propensity");
    if (!members)
        return nn_no_memory(generation->error);
    for (size_t i = 0; i < fit->membership_count; i++)
        members[i] = (nullnet_planted){.node = fit->memberships[i].node,
                                       .group = fit->memberships[i].community,
                                       .value = fit->memberships[i].propensity};
    return nn_link_communities(generation, fit->background);
}

/* New nodes get uniform positions, and so a block by its share of the fit's nodes. */
static nullnet_status generate_afresh(nn_generation *generation, const nullnet_fit *fit) {
    if (!nn_fit_is_graphon(fit))
        return NN_FAIL(generation->error, NULLNET_BAD_OPTION,
                       "only a fitted graphon takes --nodes; other fits keep their own");
    uint32_t nodes = generation->emitter.shape.nodes;
    nullnet_planted *planted = nn_plant(generation, nodes, "block", nullptr);
    if (!planted)
        return nn_no_memory(generation->error);
    for (uint32_t node = 0; node < nodes; node++)
        planted[node] = (nullnet_planted){
            .node = node,
            .group = fit->labels[nullnet_random_below(&generation->random, fit->nodes->list.nodes)],
            .value = 1};
    return nn_link_blocks(
        generation, planted,
        (nullnet_numbers){.values = fit->matrix, .rows = fit->k, .columns = fit->k}, 1);
}

nullnet_status nn_generate_fitted(nn_generation *generation) {
    const nullnet_fit *fit = generation->model->fit;
    nn_emitter *emitter = &generation->emitter;
    if (nn_given(generation->model->nodes))
        return generate_afresh(generation, fit);
    emitter->shape = nn_shape_of(&fit->nodes->list);
    generation->result->nodes = fit->nodes;
    if (!fit->labels)
        return generate_communities(generation, fit);
    nn_odds odds;
    nn_groups groups = {};
    if (!find_odds(&odds, fit) || !nn_groups_create(&groups, odds.nodes, odds.count))
        emitter->status = nn_no_memory(generation->error);
    else if (nn_emitter_expect(emitter, emitter->shape.nodes))
        nn_odds_draw(&odds, &groups, &generation->random, emitter);
    free(odds.nodes);
    free(odds.rates);
    nn_groups_free(&groups);
    return emitter->status;
}
