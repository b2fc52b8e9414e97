#include "null/arms.h"

#include "base/memory.h"
#include "base/random.h"

/* A longer arm spreads the cost of its stem, and fewer than about 16 could not share the threads or
 * spare the data's own. Each length divides the usual numbers of samples, plus one. */
static uint32_t length_for(size_t places, uint32_t longest) {
    return NN_MIN(places < 100 ? 1 : places < 400 ? 5U : 25U, longest);
}

/* Whole arms are alike, so the data need only be as often in a last, short arm as any graph would
 * be. Otherwise its place does not depend on the number of samples, and the run can be extended. */
nullnet_arms nn_plan_arms(uint64_t seed, size_t samples, uint32_t longest) {
    uint32_t places = (uint32_t)samples + 1, length = length_for(places, longest), own = length;
    nullnet_random random;
    nn_random_start(&random, seed, "the data's place", 0);
    uint32_t depth = nullnet_random_below(&random, length),
             place = nullnet_random_below(&random, places);
    if (place < places % length) {
        own = places % length;
        depth = place;
    }
    return (nullnet_arms){.length = length, .before = depth, .after = own - 1 - depth};
}

size_t nn_walk_of(nullnet_arms arms, size_t sample) {
    if (sample < nn_own_arm(arms))
        return sample < arms.before ? NN_INWARD_WALK : NN_OUTWARD_WALK;
    return NN_FIRST_ARM + (sample - nn_own_arm(arms)) / NN_MAX(arms.length, 1);
}

size_t nn_walk_start(nullnet_arms arms, size_t walk) {
    if (walk < NN_FIRST_ARM)
        return walk == NN_INWARD_WALK ? 0 : arms.before;
    return nn_own_arm(arms) + (walk - NN_FIRST_ARM) * NN_MAX(arms.length, 1);
}
