#include "fit/network.h"

#include "graph/ranked.h"

static void copy_side(nn_network *network, const nn_ranked *ranked, int side) {
    uint32_t last = ranked->nodes - 1, end = 0;
    uint32_t *starts = NN_TAKE(&network->arena, (size_t)ranked->nodes + 1, uint32_t);
    uint32_t *neighbours = NN_TAKE(&network->arena, (size_t)network->arcs + 1, uint32_t);
    network->lists[side] = network->lists[1] =
        (nullnet_adjacency){.starts = starts, .neighbours = neighbours};
    for (uint32_t node = 0; starts && neighbours && node < ranked->nodes; starts[++node] = end) {
        nn_ranked_list list = ranked->lists[last - node];
        for (uint32_t i = list.end; i-- > list.start;) {
            neighbours[end] = last - ranked->neighbours[i];
            end += !ranked->ties || ranked->ties[i] & (side ? NN_IN : NN_OUT);
        }
    }
}

static double independence_of(const nn_network *network) {
    nullnet_adjacency out = network->lists[0], in = network->lists[1];
    double mutual = 0, loops = 0;
    for (uint32_t node = 0; node < network->nodes; node++) {
        for (uint32_t i = out.starts[node], j = in.starts[node];
             i < out.starts[node + 1] && j < in.starts[node + 1];) {
            uint32_t head = out.neighbours[i], tail = in.neighbours[j];
            mutual += head == tail;
            i += head <= tail;
            j += tail <= head;
        }
        loops += (double)nn_degree(network, 0, node) * nn_degree(network, 1, node) / network->arcs;
    }
    double by_chance = loops * loops;
    return mutual > by_chance ? 1 / (1 + (mutual - by_chance) / (network->arcs - by_chance)) : 1;
}

nullnet_status nn_network_create(nn_network *network, const nullnet_edge_list *graph,
                                 nullnet_job *job, nullnet_error *error) {
    bool undirected = graph->kind == NULLNET_UNDIRECTED;
    *network = (nn_network){.graph = graph,
                            .sides = undirected ? 1 : 2,
                            .arcs = (undirected ? 2.0 : 1.0) * (double)graph->count,
                            .job = job,
                            .kernels = NN_KERNEL_FOR(job->run.cpu, nn_get_tall_kernels)(),
                            .error = error};
    nn_random_start(&network->random, job->run.seed, "fit", 0);
    network->node_at = NN_TAKE(&network->arena, graph->nodes, uint32_t);
    uint32_t *memory = nn_allocate(nn_ranked_words(graph->nodes, graph->count), sizeof *memory);
    if (memory && network->node_at) {
        nullnet_edge_list arcs = *graph;
        arcs.kind = undirected ? NULLNET_UNDIRECTED : NULLNET_DIRECTED;
        nn_ranked ranked = nn_rank(&arcs, memory);
        for (uint32_t node = 0; node < graph->nodes; node++) {
            network->node_at[node] = ranked.node_at[graph->nodes - 1 - node];
            network->nodes += graph->degrees[node] > 0;
        }
        for (int side = 0; side < network->sides; side++)
            copy_side(network, &ranked, side);
    }
    bool failed = !memory || network->arena.failed;
    free(memory);
    network->independence =
        !failed && graph->kind == NULLNET_DIRECTED ? independence_of(network) : 1;
    return failed ? nn_no_memory(error) : NULLNET_OK;
}
