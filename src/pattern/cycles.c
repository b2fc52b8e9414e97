/* Walks go out from `top` through lower ranks only, for half the cycle's length; two halves meet in
 * a dot product. That gives r[j], the closed walks of length j that start at `top`. Those that pass
 * through it, from any start, are k times the coefficient of x^k in log(sum of r[j] x^j), because
 * det(I - xA) gains that factor when `top` joins the graph. Newton's identities expand it. */
#include "pattern/cycles.h"

bool nn_cycle_counter_create(nn_cycle_counter *counter, const nn_host *host, const nn_plan *plan,
                             nn_scratch *scratch) {
    const nn_pattern *pattern = &plan->pattern;
    const nn_ranked *ranked = host->sides[0];
    unsigned half = (pattern->nodes + 1U) / 2;
    /* No eigenvalue is above the root of 2m, which bounds every count of walks. */
    bool suits = pattern->nodes > 3 && !pattern->directed && !plan->options.rooted &&
                 !plan->options.one_to_one && pow((double)ranked->places, half) < 0x1p126;
    for (unsigned node = 0; suits && node < pattern->nodes; node++)
        suits = __builtin_popcount(pattern->out[node]) == 2;
    size_t size = (size_t)ranked->nodes + 1;
    uint64_t *block = suits ? nn_scratch_zeroed(scratch, 3 * size, sizeof *block) : nullptr;
    *counter = (nn_cycle_counter){};
    if (block)
        *counter = (nn_cycle_counter){
            .ranked = ranked,
            .length = pattern->nodes,
            .walks = {block, block + size},
            .reached = {(uint32_t *)(block + 2 * size), (uint32_t *)(block + 2 * size) + size}};
    return block || !suits;
}

/* Lengthens the walks that end at `from` by an edge, and returns how many nodes they reach. */
static uint32_t spread(const nn_ranked *ranked, uint32_t top, const uint64_t *walks,
                       const uint32_t *from, uint32_t count, uint64_t *restrict longer,
                       uint32_t *restrict reached, uint64_t *work) {
    uint32_t found = 0;
    for (uint32_t k = 0; k < count; k++) {
        nn_ranked_list list = ranked->lists[from[k]];
        uint64_t own = walks[from[k]];
        const uint32_t *start = ranked->neighbours + list.start, *at = start;
        for (const uint32_t *end = ranked->neighbours + list.end; at < end && *at <= top; at++) {
            reached[found] = *at;
            found += longer[*at] == 0;
            longer[*at] += own;
        }
        *work += (uint64_t)(at - start) + 4;
    }
    return found;
}

/* The walks that go out, cross one more edge and come back; each edge is met from its lower end. */
static nn_uint128 cross_one_edge(const nn_ranked *ranked, const uint64_t *walks,
                                 const uint32_t *from, uint32_t count, uint64_t *work) {
    nn_uint128 total = 0;
    for (uint32_t k = 0; k < count; k++) {
        nn_ranked_list list = ranked->lists[from[k]];
        uint64_t beyond = 0;
        for (uint32_t i = list.higher; i < list.end; i++)
            beyond += walks[ranked->neighbours[i]];
        total += (nn_uint128)beyond * walks[from[k]];
        *work += list.end - list.higher + 4;
    }
    return 2 * total;
}

nn_wide nn_count_closed_walks(const nn_cycle_counter *counter, uint32_t top, uint64_t *work) {
    nn_uint128 returns[NN_PATTERN_NODES + 1] = {1}, through[NN_PATTERN_NODES + 1];
    uint32_t count = 1;
    unsigned side = 0, length = counter->length;
    counter->walks[side][counter->reached[side][0] = top] = 1;
    for (unsigned step = 1; 2 * step <= length; step++, side = !side) {
        uint64_t *walks = counter->walks[side], *longer = counter->walks[!side];
        const uint32_t *from = counter->reached[side], *reached = counter->reached[!side];
        uint32_t found =
            spread(counter->ranked, top, walks, from, count, longer, counter->reached[!side], work);
        for (uint32_t k = 0; k < count; k++) {
            returns[2 * step - 1] += (nn_uint128)walks[from[k]] * longer[from[k]];
            walks[from[k]] = 0;
        }
        for (uint32_t k = 0; k < found; k++)
            returns[2 * step] += (nn_uint128)longer[reached[k]] * longer[reached[k]];
        count = found;
    }
    if (length % 2)
        returns[length] = cross_one_edge(counter->ranked, counter->walks[side],
                                         counter->reached[side], count, work);
    for (uint32_t k = 0; k < count; k++)
        counter->walks[side][counter->reached[side][k]] = 0;
    for (unsigned k = 1; k <= length; k++) {
        through[k] = k * returns[k];
        for (unsigned j = 2; j + 2 <= k; j++)
            through[k] -= through[j] * returns[k - j];
    }
    return (nn_wide){through[length], (double)through[length]};
}
