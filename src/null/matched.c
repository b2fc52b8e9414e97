/* The `matched` null, after Guney et al. (2016): the graph stays, and each set is redrawn among
 * nodes of like degree. A set has its own random stream, so the other sets have no say in its
 * samples. */
#include <nullnet/null.h>

#include "base/arena.h"
#include "base/job.h"
#include "base/random.h"
#include "base/sort.h"
#include "graph/company.h"
#include "graph/graph.h"
#include "null/step.h"

constexpr uint32_t LEAST_BIN = 100;
constexpr uint32_t BINS_OF_A_SMALL_GRAPH = 10;
constexpr double MOVES_A_MEMBER = 2; /* in a whole step */

/* Places in the order of the nodes. A member that the graph lacks has an empty one, and stays. */
typedef struct bin {
    uint32_t start, size;
    uint32_t last; /* of a member: its size, less the members from this one on */
} bin;

typedef struct matched_plan {
    const nullnet_edge_list *graph;
    const nn_sets *sets;
    uint64_t seed;
    uint32_t whole_nodes;
    uint32_t *order;   /* by mode and degree, as nodes of the whole network */
    uint32_t *members; /* the data's, with those of one bin together */
    bin *bins;         /* beside those */
    nn_arena arena;
} matched_plan;

typedef struct matched_worker {
    nn_scratch members, is_taken, state;
} matched_worker;

/* Nodes of one degree share a bin, and a short last bin joins the one before. */
static void cut_bins(const uint64_t *degrees, uint32_t first, uint32_t end, bin *bins) {
    uint32_t least =
        NN_MIN(LEAST_BIN, (end - first + BINS_OF_A_SMALL_GRAPH - 1) / BINS_OF_A_SMALL_GRAPH);
    for (uint32_t start = first, stop; start < end; start = stop) {
        for (stop = NN_MIN(start + least, end); stop < end && degrees[stop] == degrees[stop - 1];)
            stop++;
        stop = end - stop < least ? end : stop;
        for (uint32_t place = start; place < stop; place++)
            bins[place] = (bin){start, stop - start};
    }
}

static bool find_bins(matched_plan *plan, const nullnet_graph *network, nn_sortable *sorted) {
    const nullnet_edge_list *graph = plan->graph;
    const nn_sets *sets = plan->sets;
    bin *by_place = NN_TAKE(&plan->arena, graph->nodes, bin),
        *by_node = NN_TAKE(&plan->arena, plan->whole_nodes, bin);
    plan->order = NN_TAKE(&plan->arena, graph->nodes, uint32_t);
    plan->members = NN_TAKE(&plan->arena, sets->member_count, uint32_t);
    plan->bins = NN_TAKE(&plan->arena, sets->member_count, bin);
    if (plan->arena.failed)
        return false;
    for (uint32_t node = 0; node < graph->nodes; node++) {
        sorted->keys[node] = (uint64_t)(node >= graph->first_mode) << 32 | graph->degrees[node];
        sorted->payloads[node].index = network->nodes_from ? network->nodes_from[node] : node;
    }
    nn_sort(sorted, graph->nodes, 0);
    cut_bins(sorted->keys, 0, graph->first_mode, by_place);
    cut_bins(sorted->keys, graph->first_mode, graph->nodes, by_place);
    for (uint32_t place = 0; place < graph->nodes; place++)
        by_node[plan->order[place] = (uint32_t)sorted->payloads[place].index] = by_place[place];
    for (size_t set = 0, i = 0; set < sets->count; set++) {
        for (; i < sets->sets[set].start + sets->sets[set].count; i++) {
            bin own = by_node[sets->members[i]];
            sorted->keys[i] = set << 32 | (own.size ? own.start : UINT32_MAX);
            sorted->payloads[i].index = sets->members[i];
        }
    }
    nn_sort(sorted, sets->member_count, 0);
    for (size_t i = sets->member_count; i-- > 0;) {
        bin *own = &plan->bins[i];
        *own = by_node[plan->members[i] = (uint32_t)sorted->payloads[i].index];
        own->last =
            (i + 1 < sets->member_count && sorted->keys[i + 1] == sorted->keys[i] ? own[1].last
                                                                                  : own->size) -
            1;
    }
    return true;
}

static nullnet_status prepare(const nullnet_null_request *request, void *opaque,
                              nullnet_null_facts *facts, nullnet_error *error) {
    if (!request->company || request->company->sets->count == 0)
        return NN_FAIL(
            error, NULLNET_BAD_OPTION,
            "the null model 'matched' redraws sets of nodes, so it is for a test with --sets");
    matched_plan *plan = opaque;
    *plan = (matched_plan){.graph = request->graph,
                           .sets = request->company->sets,
                           .seed = request->job->run.seed,
                           .whole_nodes = nullnet_graph_whole(request->network)->list.nodes};
    facts->takes_steps = true;
    nn_sortable sorted;
    bool found =
        nn_sortable_create(&sorted, NN_MAX(plan->graph->nodes, plan->sets->member_count), true) &&
        find_bins(plan, request->network, &sorted);
    nn_sortable_free(&sorted);
    return found ? NULLNET_OK : nn_no_memory(error);
}

static void release_plan(void *plan) {
    nn_arena_free(&((matched_plan *)plan)->arena);
}

static void mark(const uint32_t *members, nn_set set, bool *is_taken, bool truth) {
    for (size_t i = set.start; i < set.start + set.count; i++)
        is_taken[members[i]] = truth;
}

/* Floyd's method takes one random number a member. */
static void redraw(const matched_plan *plan, nn_set set, uint32_t *members, bool *is_taken,
                   nullnet_random *random) {
    for (size_t i = set.start; i < set.start + set.count; i++) {
        bin own = plan->bins[i];
        const uint32_t *nodes = plan->order + own.start;
        uint32_t node =
            own.size ? nodes[nullnet_random_below(random, own.last + 1)] : plan->members[i];
        is_taken[members[i] = is_taken[node] ? nodes[own.last] : node] = true;
    }
    mark(members, set, is_taken, false);
}

static void replace_one(const matched_plan *plan, size_t slot, uint32_t *members, bool *is_taken,
                        nullnet_random *random) {
    bin own = plan->bins[slot];
    uint32_t node =
        own.size ? plan->order[own.start + nullnet_random_below(random, own.size)] : members[slot];
    if (is_taken[node])
        return;
    is_taken[members[slot]] = false;
    is_taken[members[slot] = node] = true;
}

/* The state is the members of the step's sets, in turn. */
static bool take_step(const matched_plan *plan, const nn_null_step *step, matched_worker *worker,
                      nullnet_random *random) {
    nn_set sets[2] = {};
    for (size_t i = 0; i < step->sets.count; i++)
        sets[i] = plan->sets->sets[step->sets.sets[i]];
    uint32_t total = sets[0].count + sets[1].count, *members = worker->members.data,
             *state = nn_scratch_reserve(&worker->state, (size_t)total + 1, sizeof *state);
    if (!state)
        return false;
    bool *is_taken = worker->is_taken.data, is_whole = step->size >= 1;
    uint64_t moves[2] = {};
    for (uint64_t left = is_whole ? 0 : nn_moves_in(step, MOVES_A_MEMBER * total); left > 0; left--)
        moves[nullnet_random_below(random, total) >= sets[0].count]++;
    for (size_t i = 0, used = 0; i < step->sets.count; used += sets[i++].count) {
        nn_set set = sets[i];
        memcpy(members + set.start,
               step->from ? (const uint32_t *)step->from->bytes.data + used
                          : plan->members + set.start,
               set.count * sizeof *members);
        if (is_whole)
            redraw(plan, set, members, is_taken, random);
        mark(members, set, is_taken, true);
        while (moves[i]-- > 0)
            replace_one(plan, set.start + nullnet_random_below(random, set.count), members,
                        is_taken, random);
        mark(members, set, is_taken, false);
        memcpy(state + used, members + set.start, set.count * sizeof *members);
    }
    return nn_state_set(step->to, state, total * sizeof *state);
}

static nullnet_status draw(const void *opaque_plan, void *opaque_worker, nullnet_random *random,
                           nullnet_sample *sample, nullnet_error *error) {
    const matched_plan *plan = opaque_plan;
    matched_worker *worker = opaque_worker;
    uint32_t *members =
        nn_scratch_reserve(&worker->members, plan->sets->member_count + 1, sizeof *members);
    if (!members ||
        (!worker->is_taken.data && !nn_scratch_zeroed(&worker->is_taken, plan->whole_nodes, 1)) ||
        (sample->step && !take_step(plan, sample->step, worker, random)))
        return nn_no_memory(error);
    for (size_t set = 0; !sample->step && set < plan->sets->count; set++) {
        nn_random_start(random, plan->seed ^ plan->sets->sets[set].key, "matched", sample->index);
        redraw(plan, plan->sets->sets[set], members, worker->is_taken.data, random);
    }
    sample->graph = *plan->graph;
    sample->members = members;
    return NULLNET_OK;
}

static void release_worker(const void *, void *worker) {
    NN_FREE_SCRATCHES((matched_worker *)worker);
}

const nullnet_null nn_null_matched = {
    .name = "matched",
    .holds_fixed = "every edge, and how many of each set's members are in each bin of degrees",
    .kinds = NULLNET_ANY_KIND,
    .start = NULLNET_START_MEASURED,
    .keeps = NULLNET_USES_WEIGHTS,
    .randomises = NULLNET_USES_SETS,
    .plan_size = sizeof(matched_plan),
    .prepare = prepare,
    .release_plan = release_plan,
    .worker_size = sizeof(matched_worker),
    .draw = draw,
    .release_worker = release_worker,
};
