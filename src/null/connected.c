/* The `connected` null, after Viger and Latapy (2005). A switch that cuts off a small component is
 * rejected at once, by a short search. After a window of attempts the whole graph is checked, and
 * the window undone if it has come apart. Both sizes are fixed before the run, which keeps the
 * chain uniform; adapting them as it goes would not. */
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "graph/components.h"
#include "graph/degrees.h"
#include "null/stubs.h"

constexpr int WINDOWS_PER_SWEEP = 2; /* a sweep is an attempt an edge */
constexpr int FIRST_SEARCH_LIMIT = 2;
constexpr int TRIAL_WINDOWS = 24;
constexpr int MOST_UNDONE_WINDOWS = 6;

typedef struct connected_plan {
    nn_stub_plan stubs;
    uint32_t search_limit; /* components smaller than this are caught at once */
} connected_plan;

typedef struct connected_state {
    nn_pairing pairing;
    nn_scratch saved, queue, seen;
    uint64_t windows_undone;
} connected_state;

static bool load(const nn_chain *chain, void *opaque, const nullnet_edge *edges) {
    connected_state *state = opaque;
    return nn_pairing_load(chain, state, edges) &&
           nn_scratch_reserve(&state->saved, 4 * chain->graph.count, sizeof(uint32_t)) &&
           nn_scratch_reserve(&state->queue, chain->graph.nodes, sizeof(uint32_t)) &&
           nn_scratch_zeroed(&state->seen, chain->graph.nodes, sizeof(bool));
}

/* Whether the node's component has at least `size` nodes. A hub settles it without being visited.
 */
static bool reaches(connected_state *state, const uint32_t *degrees, uint32_t start,
                    uint32_t size) {
    uint32_t *queue = state->queue.data, count = 1;
    bool *seen = state->seen.data, enough = degrees[start] + 1 >= size;
    if (enough)
        return true;
    seen[queue[0] = start] = true;
    for (uint32_t head = 0; !enough && head < count; head++) {
        nn_stub_range stubs = nn_tails_of(state->pairing.layout, queue[head]);
        for (uint32_t stub = stubs.first; !enough && stub < stubs.end; stub++) {
            uint32_t node = state->pairing.neighbours[stub];
            queue[count] = node;
            count += !seen[node];
            seen[node] = true;
            enough = count >= size || degrees[node] + 1 >= size;
        }
    }
    while (count > 0)
        seen[queue[--count]] = false;
    return enough;
}

static uint64_t run_window(const nn_chain *chain, connected_state *state, nullnet_random *random) {
    nn_pairing *pairing = &state->pairing;
    const uint32_t *degrees = chain->graph.degrees,
                   limit = ((const connected_plan *)chain->setup)->search_limit;
    size_t bytes = 4 * chain->graph.count * sizeof(uint32_t);
    memcpy(state->saved.data, pairing->mates, bytes);
    uint64_t accepted = 0;
    for (uint64_t attempt = 0; attempt < chain->stride; attempt++) {
        nn_move move;
        if (attempt % NN_SCOUTED == 0)
            nn_scout(pairing, random);
        if (!nn_propose(pairing, random, &move))
            continue;
        nn_set_mates(pairing, &move, move.new_mates);
        if (reaches(state, degrees, pairing->neighbours[move.stubs[0]], limit) &&
            reaches(state, degrees, pairing->neighbours[move.stubs[1]], limit))
            accepted++;
        else
            nn_set_mates(pairing, &move, move.old_mates);
    }
    if (accepted == 0 || reaches(state, degrees, 0, chain->graph.nodes))
        return accepted;
    memcpy(pairing->mates, state->saved.data, bytes);
    state->windows_undone++;
    return 0;
}

static uint64_t advance(const nn_chain *chain, void *state, uint64_t attempts,
                        nullnet_random *random) {
    uint64_t accepted = 0;
    for (uint64_t window = 0; window < attempts / chain->stride; window++)
        accepted += run_window(chain, state, random);
    return accepted;
}

static void release(void *opaque) {
    connected_state *state = opaque;
    nn_pairing_release(state);
    free(state->saved.data);
    free(state->queue.data);
    free(state->seen.data);
}

static const nn_moves MOVES = {.state_size = sizeof(connected_state),
                               .load = load,
                               .advance = advance,
                               .edges = nn_pairing_edges,
                               .release = release};

/* Joins the components of a realisation, so that the search limit depends on the degrees alone. An
 * edge on a cycle, switched with an edge of another component, merges the two. */
static void merge_components(const nullnet_edge_list *graph, nullnet_edge *edges, uint32_t *roots,
                             uint32_t *spare) {
    size_t spare_count = 0;
    for (uint32_t node = 0; node < graph->nodes; node++)
        roots[node] = node;
    for (uint32_t i = 0; i < graph->count; i++)
        if (!nn_unite(roots, edges[i].from, edges[i].to))
            spare[spare_count++] = i;
    /* Components with cycles go first, so that each spare edge is in the growing whole when used.
     */
    size_t used = 0;
    for (size_t k = 0; used < spare_count && k < spare_count + graph->count; k++) {
        nullnet_edge *cyclic = &edges[spare[used]],
                     *other = &edges[k < spare_count ? spare[k] : k - spare_count];
        if (!nn_unite(roots, cyclic->from, other->from))
            continue;
        uint32_t end = cyclic->to;
        cyclic->to = other->to;
        other->to = end;
        used++;
    }
}

/* Doubles the limit until most windows survive. Past half the nodes, all do. */
static nullnet_status choose_search_limit(connected_plan *plan, const nullnet_edge *start,
                                          nullnet_error *error) {
    nn_chain *chain = &plan->stubs.chain;
    uint32_t half = chain->graph.nodes / 2 + 1;
    nullnet_random random;
    nn_chain_stream(chain, "search limit", 0, &random);
    nn_walker walker = {};
    nullnet_status status = nn_walker_place(&walker, chain, start, error);
    plan->search_limit = NN_MIN(FIRST_SEARCH_LIMIT, half);
    while (status == NULLNET_OK && plan->search_limit < half) {
        connected_state *state = walker.state;
        state->windows_undone = 0;
        status = nn_walker_advance(&walker, chain, TRIAL_WINDOWS * chain->stride, &random, error);
        if (state->windows_undone <= MOST_UNDONE_WINDOWS)
            break;
        plan->search_limit = NN_MIN(2 * plan->search_limit, half);
    }
    chain->cost = plan->search_limit;
    nn_walker_free(&walker, chain);
    return status;
}

static nullnet_status prepare_from(connected_plan *plan, const nullnet_null_request *request,
                                   nullnet_edge *extreme, uint32_t *work, nullnet_null_facts *facts,
                                   nullnet_error *error) {
    const nullnet_edge_list *graph = request->graph;
    nullnet_degrees degrees = {
        .kind = NULLNET_UNDIRECTED, .first_count = graph->nodes, .first = graph->degrees};
    nullnet_status status = nullnet_degrees_check(&degrees, true, error);
    if (status == NULLNET_OK && graph->nodes > 0 &&
        work[graph->nodes + nn_find_components(graph, work, work + graph->nodes)] < graph->nodes)
        status = NN_FAIL(error, NULLNET_BAD_INPUT, "the network is not connected");
    if (status == NULLNET_BAD_INPUT)
        nn_error_append(error, "; for the null model 'connected', add --giant");
    facts->single_graph = graph->count < 2;
    if (status != NULLNET_OK || facts->single_graph)
        return status;
    if (!nn_havel_hakimi(&degrees, extreme))
        return nn_no_memory(error);
    merge_components(graph, extreme, work, work + graph->nodes);
    status =
        nn_stub_plan_create(&plan->stubs, "connected", request, graph, (nn_stub_rules){}, error);
    plan->stubs.chain.moves = &MOVES;
    plan->stubs.chain.stride = graph->count / WINDOWS_PER_SWEEP + 1;
    if (status == NULLNET_OK)
        status = choose_search_limit(plan, extreme, error);
    return status == NULLNET_OK ? nn_chain_prepare(&plan->stubs.chain, extreme,
                                                   request->options.steps_per_edge, facts, error)
                                : status;
}

static nullnet_status prepare(const nullnet_null_request *request, void *plan,
                              nullnet_null_facts *facts, nullnet_error *error) {
    nullnet_edge *extreme = nn_allocate(request->graph->count, sizeof *extreme);
    uint32_t *work =
        nn_allocate(2 * (size_t)request->graph->nodes + request->graph->count, sizeof *work);
    nullnet_status status = extreme && work
                                ? prepare_from(plan, request, extreme, work, facts, error)
                                : nn_no_memory(error);
    free(extreme);
    free(work);
    return status;
}

const nullnet_null nn_null_connected = {
    .name = "connected",
    .holds_fixed = "the degree of every node, and that the network is in one piece",
    .kinds = NULLNET_UNDIRECTED,
    .start = NULLNET_START_DERIVED,
    .plan_size = sizeof(connected_plan),
    .prepare = prepare,
    .release_plan = nn_stub_plan_release,
    .worker_size = sizeof(nn_walker),
    .draw = nn_stub_plan_draw,
    .release_worker = nn_stub_plan_release_walker,
};
