/* Dynamic programming over the plan's tree decomposition, from the top: only contexts that can be
 * reached are visited, and each step remembers its counts. A tree's contexts are single nodes, so
 * it takes linear time; a rooted cycle's are the root and one node, so it takes that for each root.
 */
#include "pattern/walk.h"

#include "base/random.h"

constexpr int KEY_BITS = 27; /* enough for any node */
constexpr int MOST_KEYS = 4;
/* With several keys, counts share a table of at most this many bits and push each other out. */
constexpr int MOST_TABLE_BITS = 20;
constexpr int WORK_BETWEEN_POLLS = 1 << 21;

struct nn_remembered {
    nn_wide count;
    uint64_t stamp;
};

bool nn_walk_create(nn_walk *walk, const nn_host *host, const nn_plan *plan, nullnet_job *job,
                    nn_walk_space *space) {
    *walk =
        (nn_walk){.job = job, .most_work = UINT64_MAX, .next_poll = WORK_BETWEEN_POLLS, .clock = 1};
    bool created = nn_map_create(&walk->map, host, plan, &space->map) &&
                   nn_cycle_counter_create(&walk->cycles, host, plan, &space->cycles);
    size_t nodes = host->sides[0]->nodes;
    for (unsigned i = 0; created && !walk->cycles.ranked && i < plan->count; i++) {
        const nn_step *step = &plan->steps[i];
        nn_memory *memory = &walk->memories[i];
        int keys = __builtin_popcount(step->keys);
        if (keys == 0 || keys > MOST_KEYS || (!step->children && step->rule_count == 1))
            continue;
        double wanted = fmin(pow((double)nodes, keys), 64 * (double)host->sides[0]->places);
        memory->bits = (unsigned)fmin(MOST_TABLE_BITS, ceil(log2(wanted + 2)));
        size_t size = keys == 1 ? nodes : (size_t)1 << memory->bits;
        memory->counts = nn_scratch_zeroed(&space->memories[i], size, sizeof *memory->counts);
        memory->keys =
            keys > 1 ? nn_scratch_reserve(&space->keys[i], size, sizeof(nn_uint128)) : nullptr;
        created = memory->counts && (keys == 1 || memory->keys);
    }
    return created;
}

static nn_wide sum_over_images(nn_walk *walk, unsigned index);

NN_INLINE nn_wide count_of(nn_walk *walk, unsigned index) {
    const nn_step *step = &walk->map.plan->steps[index];
    const nn_memory *memory = &walk->memories[index];
    if (!memory->counts)
        return sum_over_images(walk, index);
    uint64_t stamp = step->cleared_by == NN_NO_STEP ? 1 : walk->placed_at[step->cleared_by];
    size_t slot = walk->map.images[__builtin_ctz(step->keys)];
    nn_uint128 key = 0;
    if (memory->keys) {
        NN_FOR_EACH_BIT(earlier, step->keys)
            key = key << KEY_BITS | walk->map.images[earlier];
        uint64_t folded = (uint64_t)key + (uint64_t)(key >> 64) * 0xC2B2AE3D27D4EB4F;
        slot = (folded ^ folded >> 29) * 0x9E3779B97F4A7C15 >> (64 - memory->bits);
    }
    struct nn_remembered *remembered = &memory->counts[slot];
    if (remembered->stamp != stamp || (memory->keys && memory->keys[slot] != key)) {
        *remembered = (struct nn_remembered){sum_over_images(walk, index), stamp};
        if (memory->keys)
            memory->keys[slot] = key;
        /* What is remembered will not be done again, so progress below says little. */
        walk->share_done = 0.5;
    }
    return remembered->count;
}

NN_INLINE nn_wide product_of_children(nn_walk *walk, unsigned index, uint32_t image) {
    const nn_step *steps = walk->map.plan->steps;
    walk->map.images[index] = image;
    walk->placed_at[index] = ++walk->clock;
    nn_wide product = nn_wide_of(1);
    bool first = true;
    NN_FOR_EACH_BIT(child, steps[index].children) {
        nn_wide count = count_of(walk, child);
        product = first ? count : nn_wide_product(product, count);
        for (unsigned copy = 1; copy < steps[child].copies; copy++)
            product = nn_wide_product(product, count);
        first = false;
        if (product.rough == 0 || walk->stopped)
            break;
    }
    return product;
}

static void poll(nn_walk *walk) {
    walk->next_poll = walk->map.work + WORK_BETWEEN_POLLS;
    walk->stopped =
        walk->map.work > walk->most_work || nn_job_poll(walk->job, nullptr) != NULLNET_OK;
    walk->share_done = 0.5;
}

static nn_wide sum_over_images(nn_walk *walk, unsigned index) {
    nn_images images = nn_allowed_images(&walk->map, index);
    if (!walk->map.plan->steps[index].children)
        return nn_wide_of(images.count);
    walk->map.work += 2 * (uint64_t)images.count;
    if (walk->map.work > walk->next_poll)
        poll(walk);
    nn_wide sum = nn_wide_of(0);
    for (uint32_t done = 0; done < images.count && !walk->stopped; done++) {
        sum = nn_wide_sum(sum,
                          product_of_children(walk, index, images.ranks[images.count - 1 - done]));
        if (NN_UNLIKELY(walk->stopped))
            walk->share_done = (done + walk->share_done) / images.count;
    }
    return sum;
}

nn_wide nn_walk_from(nn_walk *walk, uint32_t root) {
    if (walk->map.work > walk->next_poll)
        poll(walk);
    return walk->cycles.ranked ? nn_count_closed_walks(&walk->cycles, root, &walk->map.work)
                               : product_of_children(walk, 0, root);
}

static double follow_branch(nn_walk *walk, unsigned index, nullnet_random *random) {
    uint64_t before = walk->map.work++;
    nn_images images = nn_allowed_images(&walk->map, index);
    double own = (double)(walk->map.work - before), below = 0;
    if (images.count > 0)
        walk->map.images[index] = images.ranks[nullnet_random_below(random, images.count)];
    NN_FOR_EACH_BIT(child, images.count > 0 ? walk->map.plan->steps[index].children : 0)
        below += walk->memories[child].counts ? 1 : follow_branch(walk, child, random);
    return own + images.count * below;
}

double nn_sample_work(nn_walk *walk, double budget) {
    nullnet_random random;
    nn_random_start(&random, 0, "work", 0);
    double sum = 0, branches = 0;
    for (double end = (double)walk->map.work + budget;
         !walk->cycles.ranked && (double)walk->map.work < end; branches++)
        sum += follow_branch(walk, 0, &random);
    return sum / fmax(branches, 1);
}
