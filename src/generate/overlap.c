/* Overlapping communities, after Arora, Ge, Sachdeva and Schoenebeck (2012). Each community is a
 * uniformly random set of nodes, whose members get propensities that are uniform up to 1. Each
 * community links two of its members with the product of their propensities, outlier edges fall on
 * any pair, and the graph is the union. */
#include "generate/models.h"
#include "graph/edge_set.h"
#include "graph/graph.h"

constexpr double DEFAULT_LEAST_PROPENSITY = 0.7;

static inline double chance_of(void *members, uint32_t row, uint32_t column) {
    return ((const nullnet_planted *)members)[row].value *
           ((const nullnet_planted *)members)[column].value;
}

static nullnet_status drop_repeats(nn_emitter *emitter) {
    nn_edge_set set;
    nullnet_cpu cpu = emitter->job->run.cpu;
    bool created = nn_edge_set_create(&set, &emitter->shape, emitter->count);
    if (created) {
        NN_KERNEL_FOR(cpu, nn_edge_set_add)(&set, emitter->edges, emitter->count);
        NN_KERNEL_FOR(cpu, nn_edge_set_export)(&set, emitter->edges);
        emitter->count = set.count;
    }
    nn_edge_set_free(&set);
    return created ? NULLNET_OK : nn_no_memory(emitter->error);
}

nullnet_status nn_link_communities(nn_generation *generation, double outliers) {
    nn_emitter *emitter = &generation->emitter;
    nn_places everyone = {0, emitter->shape.nodes};
    nullnet_planted *members = generation->result->planted,
                    *end = members + generation->result->planted_count;
    uint32_t *nodes = nn_allocate(everyone.end, sizeof *nodes);
    if (!nodes)
        return nn_no_memory(generation->error);
    for (nn_places own = {0, 0}; emitter->status == NULLNET_OK && members < end;
         members += own.end) {
        for (own.end = 0; members + own.end < end && members[own.end].group == members->group;
             own.end++)
            nodes[own.end] = members[own.end].node;
        nn_link_pairs(emitter, &generation->random, own, own, 1, chance_of, members, nodes);
    }
    free(nodes);
    if (emitter->status == NULLNET_OK)
        nn_link_pairs(emitter, &generation->random, everyone, everyone, outliers, nullptr, nullptr,
                      nullptr);
    return emitter->status == NULLNET_OK ? drop_repeats(emitter) : emitter->status;
}

nullnet_status nn_generate_overlap(nn_generation *generation) {
    const nullnet_model *model = generation->model;
    nn_emitter *emitter = &generation->emitter;
    nullnet_random *random = &generation->random;
    uint32_t nodes = emitter->shape.nodes, size = (uint32_t)model->size;
    double least = nn_given(model->propensity) ? model->propensity : DEFAULT_LEAST_PROPENSITY;
    double outliers = nn_given(model->between) ? model->between : 0, mean = (1 + least) / 2;
    if (size > nodes || outliers > 1)
        return NN_FAIL(generation->error, NULLNET_BAD_OPTION,
                       size > nodes ? "--size is more than --nodes"
                                    : "--between is a probability, so at most 1");
    if (!nn_emitter_expect(emitter, model->k * size * size * mean * mean / 2 +
                                        outliers * (double)nn_possible_edges(&emitter->shape)))
        return emitter->status;
    nullnet_planted *members =
        nn_plant(generation, (size_t)model->k * size, "community", "propensity");
    uint32_t *deck = members ? nn_allocate(nodes, sizeof *deck) : nullptr;
    if (!deck)
        return nn_no_memory(generation->error);
    for (uint32_t node = 0; node < nodes; node++)
        deck[node] = node;
    for (uint32_t community = 0; community < model->k; community++) {
        for (uint32_t i = 0; i < size; i++) {
            uint32_t pick = i + nullnet_random_below(random, nodes - i), node = deck[pick];
            deck[pick] = deck[i];
            deck[i] = node;
            *members++ =
                (nullnet_planted){.node = node,
                                  .group = community,
                                  .value = least + (1 - least) * nullnet_random_unit(random)};
        }
    }
    free(deck);
    return nn_link_communities(generation, outliers);
}
