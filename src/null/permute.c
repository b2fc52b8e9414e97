#include "null/permute.h"

#include "base/random.h"

static void exchange_two(uint32_t *order, uint32_t count, uint32_t split, nullnet_random *random) {
    uint32_t place = nullnet_random_below(random, count),
             other = place < split ? nullnet_random_below(random, split)
                                   : split + nullnet_random_below(random, count - split),
             moved = order[place];
    order[place] = order[other];
    order[other] = moved;
}

const uint32_t *nn_permute(nn_scratch *room, size_t count, size_t split, const nn_null_step *step,
                           nullnet_random *random) {
    uint32_t *order = nn_scratch_reserve(room, count, sizeof *order);
    if (!order)
        return nullptr;
    for (uint32_t i = 0; i < count; i++)
        order[i] = step && step->from ? ((const uint32_t *)step->from->bytes.data)[i] : i;
    if (!step || step->size >= 1) {
        nn_shuffle(random, order, split);
        nn_shuffle(random, order + split, count - split);
    } else {
        for (uint64_t moves = nn_moves_in(step, (double)count); moves > 0; moves--)
            exchange_two(order, (uint32_t)count, (uint32_t)split, random);
    }
    return !step || nn_state_set(step->to, order, count * sizeof *order) ? order : nullptr;
}
