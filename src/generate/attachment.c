/* Preferential attachment (Barabasi and Albert 1999). The ends of the edges so far list each node
 * as often as its degree, so a uniform draw from them is a draw by degree. */
#include <string.h>

#include "generate/models.h"

constexpr int BLOCK = 32;

static uint64_t edges_with(uint64_t nodes, uint64_t each) {
    return each * (each + 1) / 2 + each * (nodes - each - 1);
}

/* A block of targets is fetched before any is looked at, so that the cache misses overlap. */
static void join(uint32_t node, size_t count, size_t wanted, nullnet_random *random,
                 uint32_t *last_joined, nullnet_edge *edges) {
    const uint32_t *ends = (const uint32_t *)edges;
    for (size_t made = 0; made < wanted;) {
        uint32_t targets[BLOCK];
        size_t block = NN_MIN(wanted - made, BLOCK);
        for (size_t i = 0; i < block; i++)
            targets[i] = count > 0 ? nullnet_random_below(random, (uint32_t)(2 * count)) : 0;
        for (size_t i = 0; i < block; i++)
            targets[i] = count > 0 ? ends[targets[i]] : 0;
        for (size_t i = 0; i < block; i++) {
            if (last_joined[targets[i]] != node) {
                last_joined[targets[i]] = node;
                edges[count + made++] = (nullnet_edge){targets[i], node};
            }
        }
    }
}

void nn_attach(const nullnet_edge_list *shape, nullnet_random *random, uint32_t *last_joined,
               nullnet_edge *edges) {
    uint32_t each = 0;
    while (each + 1 < shape->nodes && edges_with(shape->nodes, each + 1) <= shape->count)
        each++;
    size_t count = 0;
    for (uint32_t node = 1; node <= each; node++)
        for (uint32_t earlier = 0; earlier < node; earlier++)
            edges[count++] = (nullnet_edge){earlier, node};
    memset(last_joined, 0, shape->nodes * sizeof *last_joined);
    uint64_t extra = shape->count - edges_with(shape->nodes, each),
             newcomers = shape->nodes - each - 1, owed = 0;
    for (uint32_t node = each + 1; node < shape->nodes; node++) {
        bool one_more = (owed += extra) >= newcomers;
        owed -= one_more ? newcomers : 0;
        join(node, count, each + one_more, random, last_joined, edges);
        count += each + one_more;
    }
}

nullnet_status nn_generate_pa(nn_generation *generation) {
    nn_emitter *emitter = &generation->emitter;
    nullnet_edge_list shape = emitter->shape;
    uint32_t each = (uint32_t)generation->model->degree;
    if (each >= shape.nodes)
        return NN_FAIL(generation->error, NULLNET_BAD_OPTION,
                       "--degree %u must be below --nodes %u", each, shape.nodes);
    shape.count = edges_with(shape.nodes, each);
    if (!nn_emitter_expect(emitter, (double)shape.count))
        return emitter->status;
    uint32_t *last_joined = nn_allocate(shape.nodes, sizeof *last_joined);
    if (!last_joined)
        return nn_no_memory(generation->error);
    nn_attach(&shape, &generation->random, last_joined, emitter->edges);
    emitter->count = shape.count;
    free(last_joined);
    return NULLNET_OK;
}
