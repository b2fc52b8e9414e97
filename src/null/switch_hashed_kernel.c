/* Edge switching in a hashed edge set, for graphs of any size.
 *
 * An attempt touches six scattered cache lines: two edges, their buckets, and the buckets of the
 * two edges proposed. The draws do not depend on the graph, so attempts move down a pipeline in
 * batches. A batch's edges are prefetched, then gathered; its attempts are planned, in vector
 * registers, and their buckets prefetched; and at last they are carried out, one by one. An attempt
 * whose edges have changed since it was planned is done again from its draws, so the result is that
 * of the plain loop. */
#include <string.h>

#include "base/memory.h"
#include "graph/bucket.h"
#include "null/switch.h"

constexpr int BATCH = NN_RANDOM_WORDS_PER_STEP;
constexpr int PLANS_AHEAD = 2; /* in batches */
constexpr int EDGES_AHEAD = 5;
constexpr int PLAN_RING = 4;

typedef struct batch_plan {
    nullnet_edge old_ab[BATCH], old_cd[BATCH];
    uint32_t a[BATCH], b[BATCH], c[BATCH], d[BATCH]; /* after the coin */
    uint32_t index_ab[BATCH], index_cd[BATCH];
    uint32_t slot_ab[BATCH], slot_cd[BATCH]; /* these and the buckets are indices into the table */
    uint32_t bucket_ad[BATCH], bucket_cb[BATCH];
    uint32_t tag_ad[BATCH], tag_cb[BATCH];
    uint32_t ordinary[BATCH]; /* all ones, or 0 if an old edge is spilled or the buckets are one */
} batch_plan;

/* A batch's draws are those of its first edges, then those of its second edges. Where edges are
 * paired at random it does not matter which takes which place, so the first need not be turned. */
[[gnu::noinline, gnu::cold]] static bool attempt_in_general(nn_edge_set *set, const uint32_t *draws,
                                                            uint32_t turns_first) {
    nullnet_edge ab = set->edges[draws[0] / 2], cd = set->edges[draws[BATCH] / 2];
    uint32_t a = nn_without_slot(draws[0] & turns_first ? ab.to : ab.from);
    uint32_t b = nn_without_slot(draws[0] & turns_first ? ab.from : ab.to);
    uint32_t c = nn_without_slot(draws[BATCH] & set->turnable ? cd.to : cd.from);
    uint32_t d = nn_without_slot(draws[BATCH] & set->turnable ? cd.from : cd.to);
    if (nn_edge_set_has(set, a, d) || nn_edge_set_has(set, c, b))
        return false;
    nn_edge_set_remove(set, draws[0] / 2);
    nn_edge_set_remove(set, draws[BATCH] / 2);
    nn_edge_set_put(set, draws[0] / 2, a, d);
    nn_edge_set_put(set, draws[BATCH] / 2, c, b);
    return true;
}

NN_INLINE void gather_batch(const nullnet_edge *restrict edges, const uint32_t *restrict draws,
                            batch_plan *restrict plan) {
    for (size_t k = 0; k < BATCH; k++) {
        plan->old_ab[k] = edges[draws[k] / 2];
        plan->old_cd[k] = edges[draws[BATCH + k] / 2];
    }
}

NN_INLINE void plan_batch(const nn_edge_set *set, const uint32_t *restrict draws,
                          uint32_t turns_first, batch_plan *restrict plan) {
    const uint32_t turnable = set->turnable, undirected = set->undirected;
#pragma omp simd
    for (size_t k = 0; k < BATCH; k++) {
        plan->index_ab[k] = draws[k] / 2;
        plan->index_cd[k] = draws[BATCH + k] / 2;
        uint32_t a = plan->old_ab[k].from, b = plan->old_ab[k].to;
        uint32_t c = plan->old_cd[k].from, d = plan->old_cd[k].to;
        plan->slot_ab[k] = a ^ b;
        plan->slot_cd[k] = c ^ d;
        uint32_t unspilled = -(uint32_t)((a & NN_SLOT_MASK) != NN_SPILL_SLOT) &
                             -(uint32_t)((c & NN_SLOT_MASK) != NN_SPILL_SLOT);
        a = nn_without_slot(a);
        c = nn_without_slot(c);
        uint32_t turn = (c ^ d) & -(draws[BATCH + k] & turnable);
        c ^= turn;
        d ^= turn;
        turn = (a ^ b) & -(draws[k] & turns_first);
        a ^= turn;
        b ^= turn;
        plan->a[k] = a;
        plan->d[k] = d;
        plan->c[k] = c;
        plan->b[k] = b;
        plan->bucket_ad[k] = a ^ d;
        plan->bucket_cb[k] = c ^ b;
        plan->tag_ad[k] = nn_tag_of(a, d, undirected);
        plan->tag_cb[k] = nn_tag_of(c, b, undirected);
        plan->ordinary[k] = unspilled & -(uint32_t)((a ^ d) != (c ^ b));
    }
}

NN_INLINE bool attempt_as_planned(nn_edge_set *set, uint32_t *table, nullnet_edge *edges,
                                  const batch_plan *plan, size_t k, const uint32_t *draws,
                                  uint32_t turns_first) {
    nullnet_edge *ab = edges + plan->index_ab[k], *cd = edges + plan->index_cd[k];
    if (NN_UNLIKELY(memcmp(ab, &plan->old_ab[k], sizeof *ab) != 0) ||
        NN_UNLIKELY(memcmp(cd, &plan->old_cd[k], sizeof *cd) != 0))
        return attempt_in_general(set, draws, turns_first);

    uint32_t *bucket_ad = table + plan->bucket_ad[k], *bucket_cb = table + plan->bucket_cb[k];
    uint32_t tag_ad = plan->tag_ad[k], tag_cb = plan->tag_cb[k];
    if ((nn_slots_holding(bucket_ad, tag_ad) | nn_slots_holding(bucket_cb, tag_cb)) & NN_EDGE_SLOTS)
        return false;
    unsigned empty_ad = nn_slots_holding(bucket_ad, 0) & plan->ordinary[k];
    unsigned empty_cb = nn_slots_holding(bucket_cb, 0);
    if (NN_UNLIKELY(!nn_bucket_is_plain(NN_MIN(empty_ad, empty_cb))))
        return attempt_in_general(set, draws, turns_first);

    ab->from = plan->a[k] | nn_bucket_insert(bucket_ad, empty_ad, tag_ad);
    cd->from = plan->c[k] | nn_bucket_insert(bucket_cb, empty_cb, tag_cb);
    ab->to = plan->d[k];
    table[plan->slot_ab[k]] = 0;
    cd->to = plan->b[k];
    table[plan->slot_cd[k]] = 0;
    return true;
}

/* Looks EDGES_AHEAD batches past the last draw, where any valid draws will do. */
static size_t attempt_block(nn_edge_set *set, const uint32_t *draws, size_t count,
                            uint32_t turns_first) {
    const size_t batch_draws = 2 * (size_t)BATCH;
    uint32_t *table = set->table;
    nullnet_edge *edges = set->edges;
    alignas(NN_CACHE_LINE) batch_plan plans[PLAN_RING];
    for (size_t batch = 0; batch <= PLANS_AHEAD; batch++) {
        gather_batch(edges, draws + batch * batch_draws, &plans[batch]);
        plan_batch(set, draws + batch * batch_draws, turns_first, &plans[batch]);
    }

    size_t accepted = 0;
    for (size_t batch = 0; batch < count / BATCH; batch++, draws += batch_draws) {
        const batch_plan *now = &plans[batch % PLAN_RING];
        batch_plan *later = &plans[(batch + PLANS_AHEAD) % PLAN_RING];
        plan_batch(set, draws + PLANS_AHEAD * batch_draws, turns_first, later);
        gather_batch(edges, draws + (PLANS_AHEAD + 1) * batch_draws,
                     &plans[(batch + PLANS_AHEAD + 1) % PLAN_RING]);
        const uint32_t *far_draws = draws + EDGES_AHEAD * batch_draws;
#pragma GCC unroll 1
        for (size_t k = 0; k < BATCH; k++) {
            __builtin_prefetch((const uint32_t *)edges + far_draws[k]);
            __builtin_prefetch((const uint32_t *)edges + far_draws[BATCH + k]);
            __builtin_prefetch(table + later->bucket_ad[k]);
            __builtin_prefetch(table + later->bucket_cb[k]);
            __builtin_prefetch(table + later->slot_ab[k]);
            __builtin_prefetch(table + later->slot_cd[k]);
            accepted += attempt_as_planned(set, table, edges, now, k, draws + k, turns_first);
        }
    }
    for (size_t k = 0; k < count % BATCH; k++)
        accepted += attempt_in_general(set, draws + k, turns_first);
    return accepted;
}

uint64_t NN_KERNEL(nn_switch_hashed)(nn_edge_set *set, nn_schedule schedule) {
    uint32_t draws[2 * (NN_SWITCH_BLOCK + EDGES_AHEAD * BATCH)] = {};
    uint64_t accepted = 0;
    for (size_t count; (count = nn_next_draws(&schedule, draws, BATCH));)
        accepted += attempt_block(set, draws, count, set->turnable & schedule.in_rounds);
    return accepted;
}
