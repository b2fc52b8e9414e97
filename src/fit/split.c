/* Random values are averaged along the edges within each block, again and again. What is left once
 * the block's mean is taken away is its slowest mode, whose signs are the halves. */
#include "fit/split.h"

#include <math.h>
#include <string.h>

constexpr int ROUNDS = 24;

/* Of its cost, what a split must gain before it is refined. */
constexpr double PROMISING = 0.7;

typedef struct block {
    double weight, sum, squares;
    double nodes[2], ends[2], cut_ends; /* by half, within the block */
} block;

typedef struct splitter {
    const nn_network *network;
    const uint32_t *labels;
    float *values;
    block blocks[NULLNET_MAX_BLOCKS];
} splitter;

typedef struct neighbourhood {
    float count, sum, above_zero;
} neighbourhood;

static neighbourhood within_block(const splitter *run, uint32_t node) {
    neighbourhood all = {};
    for (int side = 0; side < run->network->sides; side++) {
        nullnet_adjacency list = run->network->lists[side];
        for (uint32_t i = list.starts[node]; i < list.starts[node + 1]; i++) {
            float is_within = run->labels[list.neighbours[i]] == run->labels[node] ? 1.0F : 0.0F,
                  value = run->values[list.neighbours[i]];
            all.count += is_within;
            all.sum += is_within * value;
            all.above_zero += is_within * (float)(value > 0);
        }
    }
    return all;
}

static void smooth(splitter *run) {
    memset(run->blocks, 0, sizeof run->blocks);
    for (uint32_t node = 0; node < run->network->nodes; node++) {
        neighbourhood near = within_block(run, node);
        block *own = &run->blocks[run->labels[node]];
        /* The 1 keeps a dangling chain from being the slowest. */
        double value = run->values[node] = near.sum / (near.count + 1);
        own->weight += near.count;
        own->sum += near.count * value;
        own->squares += near.count * value * value;
    }
    for (uint32_t node = 0; node < run->network->nodes; node++) {
        const block *own = &run->blocks[run->labels[node]];
        if (own->squares > 0)
            run->values[node] = (float)((run->values[node] - own->sum / own->weight) /
                                        sqrt(own->squares / own->weight));
    }
}

static double term_of(double count, double expected) {
    return count > 0 ? count * log(count / expected) : 0;
}

/* Whether the likelihood of its edges nearly pays for naming each node's half. */
static bool is_promising(const block *own) {
    double ends = own->ends[0] + own->ends[1], nodes = own->nodes[0] + own->nodes[1], cost = 1,
           gain = term_of(own->cut_ends, 2 * own->ends[0] * own->ends[1] / ends) / 2;
    for (int half = 0; half < 2; half++) {
        gain +=
            term_of(own->ends[half] - own->cut_ends / 2, own->ends[half] * own->ends[half] / ends) /
            2;
        cost -= term_of(own->nodes[half], nodes);
    }
    return gain > PROMISING * cost;
}

bool nn_split_blocks(nn_network *network, nn_partition *partition) {
    splitter run = {.network = network,
                    .labels = partition->labels,
                    .values = nn_allocate(network->nodes, sizeof(float))};
    if (!run.values)
        return false;
    for (uint32_t node = 0; node < network->nodes; node++)
        run.values[node] = (float)nullnet_random_unit(&network->random) - 0.5F;
    for (int round = 0; round < ROUNDS; round++)
        smooth(&run);
    for (uint32_t node = 0; node < network->nodes; node++) {
        neighbourhood near = within_block(&run, node);
        block *own = &run.blocks[run.labels[node]];
        bool half = run.values[node] > 0;
        own->nodes[half]++;
        own->ends[half] += near.count;
        own->cut_ends += half ? near.count - near.above_zero : near.above_zero;
    }
    uint32_t new_labels[NULLNET_MAX_BLOCKS];
    for (uint32_t a = 0, k = (uint32_t)partition->k; a < k; a++)
        new_labels[a] = is_promising(&run.blocks[a]) ? (uint32_t)partition->k++ : a;
    for (uint32_t node = 0; node < network->nodes; node++)
        if (run.values[node] > 0)
            partition->labels[node] = new_labels[partition->labels[node]];
    free(run.values);
    return true;
}
