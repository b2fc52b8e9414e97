/* The `groups` null: the networks of a cohort are dealt into groups of the same sizes, or where
 * they are paired, each subject's two change places on a fair coin. */
#include <nullnet/null.h>

#include "base/error.h"
#include "base/random.h"
#include "graph/company.h"
#include "null/step.h"

typedef struct groups_plan {
    const nullnet_edge_list *graph;
    const nn_grouping *grouping;
    size_t seconds; /* networks in the second group */
    size_t enumerated;
} groups_plan;

/* Exact where it is small. */
static double ways_to_choose(size_t count, size_t chosen) {
    double ways = chosen <= count;
    for (size_t i = 0; ways > 0 && i < NN_MIN(chosen, count - chosen); i++)
        ways = ways * (double)(count - i) / (double)(i + 1);
    return ways;
}

static nullnet_status prepare(const nullnet_null_request *request, void *opaque,
                              nullnet_null_facts *facts, nullnet_error *error) {
    if (!request->company || !request->company->grouping)
        return NN_FAIL(
            error, NULLNET_BAD_OPTION,
            "the null model 'groups' deals networks into groups, so it is for 'nullnet contrast'");
    groups_plan *plan = opaque;
    const nn_grouping *grouping = plan->grouping = request->company->grouping;
    plan->graph = request->graph;
    for (size_t i = 0; i < grouping->count; i++)
        plan->seconds += grouping->is_second[i];
    double ways = grouping->is_paired ? exp2((double)plan->seconds)
                                      : ways_to_choose(grouping->count, plan->seconds);
    facts->enumerated = plan->enumerated =
        ways <= (double)grouping->most_enumerated ? (size_t)ways : 0;
    facts->takes_steps = true;
    return NULLNET_OK;
}

static void set_pair(bool *is_second, size_t subject, bool is_turned) {
    is_second[2 * subject] = is_turned;
    is_second[2 * subject + 1] = !is_turned;
}

static void take_arrangement(const groups_plan *plan, size_t number, bool *is_second) {
    size_t count = plan->grouping->count, left = plan->seconds;
    for (size_t subject = 0; plan->grouping->is_paired && subject < left; subject++)
        set_pair(is_second, subject, number >> subject & 1);
    for (size_t i = 0; !plan->grouping->is_paired && i < count; i++) {
        size_t without = (size_t)ways_to_choose(count - 1 - i, left);
        is_second[i] = number >= without;
        number -= is_second[i] ? without : 0;
        left -= is_second[i];
    }
}

static void deal(const groups_plan *plan, nullnet_random *random, bool *is_second) {
    size_t count = plan->grouping->count, left = plan->seconds;
    for (size_t subject = 0; plan->grouping->is_paired && subject < left; subject++)
        set_pair(is_second, subject, nullnet_random_below(random, 2));
    for (size_t i = 0; !plan->grouping->is_paired && i < count; i++)
        left -= is_second[i] = nullnet_random_below(random, (uint32_t)(count - i)) < left;
}

static void exchange_two(const groups_plan *plan, nullnet_random *random, bool *is_second) {
    uint32_t count = (uint32_t)plan->grouping->count, one = nullnet_random_below(random, count),
             other = plan->grouping->is_paired ? one ^ nullnet_random_below(random, 2)
                                               : nullnet_random_below(random, count);
    bool moved = is_second[one];
    is_second[one] = is_second[other];
    is_second[other] = moved;
}

static nullnet_status draw(const void *opaque, void *worker, nullnet_random *random,
                           nullnet_sample *sample, nullnet_error *error) {
    const groups_plan *plan = opaque;
    const nn_null_step *step = sample->step;
    size_t count = plan->grouping->count;
    bool *is_second = nn_scratch_reserve(worker, count, sizeof *is_second);
    if (!is_second)
        return nn_no_memory(error);
    if (step && step->size < 1) {
        memcpy(is_second, step->from ? step->from->bytes.data : plan->grouping->is_second, count);
        for (uint64_t moves = nn_moves_in(step, (double)count); moves > 0; moves--)
            exchange_two(plan, random, is_second);
    } else if (plan->enumerated) {
        take_arrangement(plan, sample->index, is_second);
    } else {
        deal(plan, random, is_second);
    }
    sample->graph = *plan->graph;
    sample->is_second = is_second;
    return !step || nn_state_set(step->to, is_second, count) ? NULLNET_OK : nn_no_memory(error);
}

static void release_worker(const void *, void *worker) {
    free(((nn_scratch *)worker)->data);
}

const nullnet_null nn_null_groups = {
    .name = "groups",
    .holds_fixed = "every network, the size of each group, and any pairing",
    .kinds = NULLNET_ANY_KIND,
    .start = NULLNET_START_MEASURED,
    .keeps = NULLNET_USES_WEIGHTS,
    .randomises = NULLNET_USES_GROUPS,
    .plan_size = sizeof(groups_plan),
    .prepare = prepare,
    .worker_size = sizeof(nn_scratch),
    .draw = draw,
    .release_worker = release_worker,
};
