/* Given expected degrees: the law of generate/odds.h, with one block. */
#include "generate/models.h"
#include "generate/odds.h"

/* Where some pairs must be certain, the weights only approach infinity, and slowly. */
constexpr double CONVERGED = 1e-7;
constexpr double ACCEPTABLE = 5e-3;

nullnet_status nn_chung_lu_fit(nn_groups *groups, const double *degrees, uint32_t count,
                               nullnet_error *error) {
    nn_odds odds = {.count = count,
                    .nodes = nn_allocate(count, sizeof(nullnet_planted)),
                    .blocks = 1,
                    .rates = &(double){1}};
    nn_odds_fit fit = {.most_classes = 2048, .most_work = 800000000, .tolerance = CONVERGED};
    for (uint32_t node = 0; odds.nodes && node < count; node++)
        odds.nodes[node] = (nullnet_planted){.node = node, .group = 0, .value = degrees[node]};
    bool allocated =
        odds.nodes && nn_odds_solve(&odds, &fit) && nn_groups_create(groups, odds.nodes, count);
    free(odds.nodes);
    if (allocated && fit.error > ACCEPTABLE)
        return NN_FAIL(error, NULLNET_BAD_INPUT,
                       "no simple graph has these expected degrees: the hubs would need a "
                       "probability above 1");
    return allocated ? NULLNET_OK : nn_no_memory(error);
}

bool nn_chung_lu_draw(const nn_groups *groups, nullnet_random *random, nn_emitter *emitter) {
    return nn_odds_draw(&(nn_odds){.blocks = 1, .rates = &(double){1}}, groups, random, emitter);
}

static nullnet_status generate_from(nn_generation *generation, const double *degrees,
                                    uint32_t nodes) {
    double total = 0;
    for (uint32_t node = 0; node < nodes; node++)
        total += degrees[node];
    nn_groups groups = {};
    nn_emitter *emitter = &generation->emitter;
    emitter->shape.nodes = nodes;
    emitter->status = nn_chung_lu_fit(&groups, degrees, nodes, generation->error);
    if (emitter->status == NULLNET_OK && nn_emitter_expect(emitter, total / 2))
        nn_chung_lu_draw(&groups, &generation->random, emitter);
    nn_groups_free(&groups);
    return emitter->status;
}

nullnet_status nn_generate_chung_lu(nn_generation *generation) {
    nullnet_numbers given = generation->model->expected_degrees;
    if (given.values)
        return generate_from(generation, given.values, (uint32_t)nn_length_of(given));
    uint32_t nodes = generation->emitter.shape.nodes;
    nullnet_degrees *drawn = nullptr;
    double *degrees = nn_allocate(nodes, sizeof *degrees);
    nullnet_status status =
        degrees ? nn_draw_degrees(generation, false, &drawn) : nn_no_memory(generation->error);
    for (uint32_t node = 0; status == NULLNET_OK && node < nodes; node++)
        degrees[node] = drawn->first[node];
    if (status == NULLNET_OK)
        status = generate_from(generation, degrees, nodes);
    free(drawn);
    free(degrees);
    return status;
}
