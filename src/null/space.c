/* The `space` null: switches that keep the degrees, under the anchors of lengths.h. Two nodes that
 * are near each other can exchange neighbours and hardly change a length, so most proposals are of
 * such a pair. Which pairs are drawn does not depend on the graph, so a move is as likely as its
 * inverse. */
#include <math.h>
#include <string.h>

#include <nullnet/request.h>

#include "graph/degrees.h"
#include "graph/graph.h"
#include "null/lengths.h"
#include "null/stubs.h"

typedef struct space_plan {
    nn_stub_plan stubs;
    nn_length_bins bins;
} space_plan;

typedef struct space_state {
    nn_pairing pairing;
    nn_scratch links; /* of a dense graph, a bit a pair, which spares the scans of long lists */
    double excess[NULLNET_MAX_LENGTH_BINS]; /* of each bin's edges over its target */
} space_state;

constexpr int MOST_BITS_AN_EDGE = 64;

static size_t bit_of(const space_state *state, uint32_t u, uint32_t v) {
    return (size_t)NN_MIN(u, v) * state->pairing.layout->nodes + NN_MAX(u, v);
}

static void toggle(space_state *state, uint32_t u, uint32_t v) {
    size_t bit = bit_of(state, u, v);
    ((uint8_t *)state->links.data)[bit / 8] ^= (uint8_t)(1U << bit % 8);
}

static bool is_taken(const space_state *state, uint32_t u, uint32_t v) {
    size_t bit = bit_of(state, u, v);
    return u == v || ((const uint8_t *)state->links.data)[bit / 8] >> bit % 8 & 1;
}

static bool load(const nn_chain *chain, void *opaque, const nullnet_edge *edges) {
    const nn_length_bins *bins = &((const space_plan *)chain->setup)->bins;
    space_state *state = opaque;
    for (size_t bin = 0; bin < bins->count; bin++)
        state->excess[bin] = -bins->targets[bin];
    nn_count_lengths(bins, edges, chain->graph.count, state->excess);
    uint64_t bits = (uint64_t)chain->graph.nodes * chain->graph.nodes;
    bool is_dense = bits <= MOST_BITS_AN_EDGE * chain->graph.count;
    if (!nn_pairing_load(chain, state, edges) ||
        (is_dense && !nn_scratch_zeroed(&state->links, bits / 8 + 1, 1)))
        return false;
    for (size_t i = 0; is_dense && i < chain->graph.count; i++)
        toggle(state, edges[i].from, edges[i].to);
    return true;
}

static void release(void *state) {
    free(((space_state *)state)->links.data);
    nn_pairing_release(state);
}

/* A quarter are any node, by its degree. For the rest, the rank is drawn on a logarithmic scale. */
static uint32_t partner_of(const space_plan *plan, uint32_t node, nullnet_random *random) {
    const nn_stub_layout *layout = &plan->stubs.layout;
    uint32_t word = nullnet_random_below(random, 1 << 16), near = plan->bins.near_count;
    if (word % 4 == 0)
        return layout->stubs[nullnet_random_below(random, layout->count)].node;
    uint32_t reach =
        NN_MIN(4U << word / 4 % 64 * (30 - (unsigned)__builtin_clz(near | 4) + 1) / 64, near);
    return plan->bins.nearest[(size_t)node * near + (word >> 8) * reach / 256];
}

/* Returns the rise in energy. */
static double shift(double *excess, const size_t bins[4], double sign) {
    double rise = 0;
    for (int i = 0; i < 4; i++) {
        double change = i < 2 ? -sign : sign;
        rise += change * excess[bins[i]] + 0.5;
        excess[bins[i]] += change;
    }
    return rise;
}

static bool attempt(const space_plan *plan, space_state *state, nullnet_random *random) {
    const nn_stub_layout *layout = &plan->stubs.layout;
    nn_pairing *pairing = &state->pairing;
    uint32_t s = nullnet_random_below(random, layout->count), u = layout->stubs[s].node,
             v = partner_of(plan, u, random);
    nn_stub_range stubs = nn_tails_of(layout, v);
    if (stubs.first == stubs.end)
        return false;
    uint32_t t = stubs.first + nullnet_random_below(random, stubs.end - stubs.first);
    uint32_t a = pairing->neighbours[s], b = pairing->neighbours[t];
    if (state->links.data ? is_taken(state, u, b) || is_taken(state, v, a)
                          : !nn_propose_between(pairing, s, t, random, &(nn_move){}))
        return false;
    const size_t bins[] = {nn_bin_of(&plan->bins, u, a), nn_bin_of(&plan->bins, v, b),
                           nn_bin_of(&plan->bins, u, b), nn_bin_of(&plan->bins, v, a)};
    if (!nn_metropolis_accepts(shift(state->excess, bins, 1), random)) {
        shift(state->excess, bins, -1);
        return false;
    }
    uint32_t mate = pairing->mates[s];
    nn_join(pairing, s, pairing->mates[t]);
    nn_join(pairing, t, mate);
    for (int i = 0; state->links.data && i < 4; i++)
        toggle(state, i % 2 ? u : v, i / 2 ? a : b);
    return true;
}

static uint64_t advance(const nn_chain *chain, void *state, uint64_t attempts,
                        nullnet_random *random) {
    uint64_t accepted = 0;
    for (; attempts > 0; attempts--)
        accepted += attempt(chain->setup, state, random);
    return accepted;
}

static const nn_moves MOVES = {.state_size = sizeof(space_state),
                               .load = load,
                               .advance = advance,
                               .edges = nn_pairing_edges,
                               .release = release};

static nullnet_status prepare_chain(space_plan *plan, const nullnet_null_request *request,
                                    nullnet_null_facts *facts, nullnet_error *error) {
    const nullnet_edge_list *data = request->graph;
    nn_chain *chain = &plan->stubs.chain;
    nullnet_status status =
        nn_stub_plan_create(&plan->stubs, "space", request, data, (nn_stub_rules){}, error);
    chain->moves = &MOVES;
    chain->trials_stray = true;
    nullnet_random random;
    nn_chain_stream(chain, "anchors", 0, &random);
    if (status == NULLNET_OK)
        status =
            nn_anchor_lengths(&plan->bins, data, &random, request->job, &facts->lengths, error);
    if (status != NULLNET_OK)
        return status;
    nullnet_edge *extreme = NN_TAKE(&plan->bins.arena, data->count, nullnet_edge);
    nullnet_degrees degrees = {
        .kind = NULLNET_UNDIRECTED, .first_count = data->nodes, .first = data->degrees};
    if (!extreme || !nn_havel_hakimi(&degrees, extreme))
        return nn_no_memory(error);
    status = nn_chain_prepare(chain, extreme, request->options.steps_per_edge, facts, error);
    if (status == NULLNET_OK)
        nn_count_lengths(&plan->bins, chain->hub, data->count, facts->lengths.drawn);
    return status;
}

static nullnet_status prepare(const nullnet_null_request *request, void *opaque,
                              nullnet_null_facts *facts, nullnet_error *error) {
    space_plan *plan = opaque;
    const nullnet_coordinates *given = &request->options.coordinates;
    if (!given->path && !given->table)
        return NN_FAIL(error, NULLNET_BAD_OPTION, "the null model 'space' needs --coordinates");
    if (request->graph->nodes > NULLNET_MAX_SPACE_NODES)
        return NN_FAIL(error, NULLNET_TOO_LARGE, "the null model 'space' is limited to %d nodes",
                       NULLNET_MAX_SPACE_NODES);
    nullnet_status status = nn_read_places(given, request->network, &plan->bins.places, error);
    facts->single_graph =
        request->graph->count < 2 || request->graph->count == nn_possible_edges(request->graph);
    return status != NULLNET_OK || facts->single_graph ? status
                                                       : prepare_chain(plan, request, facts, error);
}

static void release_plan(void *opaque) {
    space_plan *plan = opaque;
    nn_stub_plan_release(plan);
    free(plan->bins.places);
    nn_arena_free(&plan->bins.arena);
}

static const nullnet_option COORDINATES = {.name = "coordinates",
                                           .value = "FILE",
                                           .help = "where the nodes are, a row each, for space",
                                           .type = NULLNET_OPTION_PATH,
                                           .traits = NULLNET_OPTION_INPUT,
                                           NULLNET_FIELD(nullnet_null_options, coordinates),
                                           .constant = NULLNET_ARGUMENT_TABLE};

const nullnet_null nn_null_space = {
    .name = "space",
    .holds_fixed = "the degree of every node, and nearly the distribution of edge lengths",
    .kinds = NULLNET_UNDIRECTED,
    .plan_size = sizeof(space_plan),
    .prepare = prepare,
    .release_plan = release_plan,
    .worker_size = sizeof(nn_walker),
    .draw = nn_stub_plan_draw,
    .release_worker = nn_stub_plan_release_walker,
    .options = (const nullnet_option *const[]){&COORDINATES, nullptr},
};
