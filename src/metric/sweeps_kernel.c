/* Distances in a long, thin graph, where the waves of a batch would pass each node one by one. A
 * node's row holds its distance from each source of a lane. Sweeps to and fro lower it to one more
 * than its neighbours', and a sweep carries a path for as long as that keeps its heading. */
#include <string.h>

#include "metric/bit_rows.h"

constexpr int MOST_SWEEPS = 12;

typedef int16_t steps NN_VECTOR_IN_MEMORY(NN_VECTOR_BYTES);

typedef struct row {
    steps vectors[NN_ROW_VECTORS];
} row;

NN_INLINE steps least(steps first, steps second) {
    steps is_less = first < second;
    return (first & is_less) | (second & ~is_less);
}

/* Returns whether any distance fell. */
static bool sweep(const nn_search *search, row *rows, bool backward) {
    const nullnet_adjacency lists = search->predecessors;
    const uint32_t size = search->end - search->first, *along = search->along;
    steps changes = {};
    for (uint32_t k = 0; k < size; k++) {
        uint32_t node = along[backward ? size - 1 - k : k];
        row nearest;
        NN_FOR_EACH_VECTOR(i)
            nearest.vectors[i] = rows[node].vectors[i] - 1;
        for (uint32_t j = lists.starts[node], end = lists.starts[node + 1]; j < end; j++)
            NN_FOR_EACH_VECTOR(i)
                nearest.vectors[i] =
                    least(nearest.vectors[i], rows[lists.neighbours[j]].vectors[i]);
        NN_FOR_EACH_VECTOR(i) {
            changes |= (nearest.vectors[i] + 1) ^ rows[node].vectors[i];
            rows[node].vectors[i] = nearest.vectors[i] + 1;
        }
    }
    return nn_has_bits((nn_lanes)changes);
}

static bool settle(const nn_search *search, nn_lane lane, row *rows) {
    for (uint32_t node = search->first; node < search->end; node++)
        NN_FOR_EACH_VECTOR(i)
            rows[node].vectors[i] = (steps){} + INT16_MAX;
    for (uint32_t i = 0; i < lane.count; i++)
        ((int16_t *)&rows[search->sources[lane.first + i]])[i] = 0;
    for (int done = 0; done < MOST_SWEEPS; done++)
        if (!sweep(search, rows, done % 2) && done > 0)
            return true;
    return false;
}

/* Clears more levels as it needs them. A source's own tree goes to level 0, which is not read. */
static void tally(const nn_search *search, size_t lane, const row *rows, size_t *cleared) {
    const uint32_t sources = search->lanes[lane].count;
    uint64_t *restrict levels = search->levels + lane;
    int16_t longest = 0;
    for (uint32_t node = search->first; node < search->end; node++)
        for (uint32_t i = 0; i < sources; i++)
            longest = (int16_t)NN_MAX(longest, ((const int16_t *)&rows[node])[i]);
    for (; *cleared < (size_t)longest + search->tallest; ++*cleared)
        memset(search->levels + *cleared * NN_BATCH_LANES, 0, NN_BATCH_LANES * sizeof *levels);
    for (uint32_t node = search->first; node < search->end; node++) {
        const int16_t *distances = (const int16_t *)&rows[node];
        nn_tree_shape shape = search->shapes[node];
        for (size_t depth = 0; depth < shape.length; depth++) {
            uint64_t count = search->counts[shape.first + depth];
            for (uint32_t i = 0; i < sources; i++)
                levels[distances[i] > 0 ? ((size_t)distances[i] + depth) * NN_BATCH_LANES : 0] +=
                    count;
        }
    }
}

size_t NN_KERNEL(nn_sweep_batch)(const nn_search *search) {
    size_t levels = 0;
    for (size_t lane = 0; lane < search->lane_count; lane++) {
        if (!settle(search, search->lanes[lane], search->rows))
            return 0;
        tally(search, lane, search->rows, &levels);
    }
    return levels;
}
