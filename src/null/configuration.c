/* The `configuration` null: multigraphs with the degrees that the data had as it was stored, loops
 * and repeats included (Fosdick et al. 2018). With both allowed, the stub-labelled law is one
 * shuffle; the others need a chain.
 *
 * A test is conditional on whether the data was simple. If it was, the law is that of `degree`. */
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "graph/graph.h"
#include "null/degree.h"
#include "null/stubs.h"

typedef struct configuration_plan {
    nn_stub_plan stubs; /* a shuffle uses only its chain */
    nullnet_edge_list stored;
    nn_scratch edges, degrees;
} configuration_plan;

static nn_stub_rules rules_of(const nullnet_null_request *request) {
    const nullnet_null_options *options = &request->options;
    return (nn_stub_rules){.loops = !options->no_loops || request->graph->kind == NULLNET_TWO_MODE,
                           .repeats = !options->no_repeats,
                           .vertex_labelled = options->vertex_labelled && !options->no_repeats,
                           .never_simple = request->for_test};
}

static bool is_allowed(nn_stub_rules rules, nullnet_edge surplus) {
    return surplus.from == surplus.to ? rules.loops : rules.repeats;
}

static bool is_reachable(const nullnet_null_request *request, nn_stub_rules rules) {
    return request->graph->kind != NULLNET_UNDIRECTED || !rules.loops || rules.repeats;
}

static const nullnet_null *degree_if_simple(const nullnet_null_request *request) {
    nn_stub_rules rules = rules_of(request);
    bool simple = !rules.repeats && (!rules.loops || request->graph->kind == NULLNET_TWO_MODE);
    if (simple || !request->for_test || !is_reachable(request, rules))
        return simple ? &nn_null_degree : nullptr;
    for (size_t i = 0; i < request->network->surplus_count; i++)
        if (is_allowed(rules, request->network->surplus[i]))
            return nullptr;
    return &nn_null_degree;
}

/* Puts back those of the data's loops and repeats that the rules allow. */
static bool restore(configuration_plan *plan, const nullnet_null_request *request,
                    nn_stub_rules rules) {
    const nullnet_edge_list *data = request->graph;
    size_t surplus = request->network ? request->network->surplus_count : 0, count = data->count;
    nullnet_edge *edges = nn_scratch_reserve(&plan->edges, count + surplus, sizeof *edges);
    uint32_t *degrees = nn_scratch_zeroed(&plan->degrees, data->nodes, sizeof *degrees),
             *loops = degrees; /* until the degrees are counted */
    if (!edges || !degrees)
        return false;
    for (size_t i = 0; i < count; i++)
        edges[i] = data->edges[i];
    for (size_t i = 0; i < surplus; i++) {
        nullnet_edge edge = edges[count] = request->network->surplus[i];
        count += is_allowed(rules, edge) && (rules.repeats || loops[edge.from]++ == 0);
    }
    plan->stored = nn_shape_of(data);
    plan->stored.count = count;
    plan->stored.edges = edges;
    plan->stored.degrees = degrees;
    nn_count_degrees(&plan->stored, degrees);
    return true;
}

typedef struct shuffle_state {
    nn_scratch edges, heads;
} shuffle_state;

static bool load(const nn_chain *chain, void *opaque, const nullnet_edge *edges) {
    shuffle_state *state = opaque;
    size_t count = chain->graph.count;
    return nn_scratch_reserve(&state->heads, count, sizeof(uint32_t)) &&
           nn_scratch_reserve(&state->edges, count, sizeof *edges) &&
           memcpy(state->edges.data, edges, count * sizeof *edges);
}

static uint64_t shuffle(const nn_chain *chain, void *opaque, uint64_t, nullnet_random *random) {
    shuffle_state *state = opaque;
    nullnet_edge *edges = state->edges.data;
    uint32_t *heads = state->heads.data;
    size_t count = chain->graph.count;
    if (chain->graph.kind == NULLNET_UNDIRECTED) {
        nn_shuffle(random, state->edges.data, 2 * count);
        return 0;
    }
    for (size_t i = 0; i < count; i++)
        heads[i] = edges[i].to;
    nn_shuffle(random, heads, count);
    for (size_t i = 0; i < count; i++)
        edges[i].to = heads[i];
    return 0;
}

static const nullnet_edge *shuffled_edges(const nn_chain *, void *state) {
    return ((shuffle_state *)state)->edges.data;
}

static void release_state(void *state) {
    NN_FREE_SCRATCHES((shuffle_state *)state);
}

static const nn_moves SHUFFLE = {.state_size = sizeof(shuffle_state),
                                 .load = load,
                                 .advance = shuffle,
                                 .edges = shuffled_edges,
                                 .release = release_state};

static nullnet_status prepare(const nullnet_null_request *request, void *opaque,
                              nullnet_null_facts *facts, nullnet_error *error) {
    configuration_plan *plan = opaque;
    nn_stub_rules rules = rules_of(request);
    if (!is_reachable(request, rules))
        return NN_FAIL(error, NULLNET_BAD_OPTION,
                       "switching cannot reach every graph that has loops but no repeats; add "
                       "--loops no, or allow repeats");
    if (!restore(plan, request, rules))
        return nn_no_memory(error);
    facts->multigraphs = true;
    nullnet_null_request as_stored = *request;
    as_stored.graph = &plan->stored;
    if (plan->stored.count > 1 && !(rules.loops && rules.repeats && !rules.vertex_labelled))
        return nn_stub_plan_prepare(&plan->stubs, "configuration", &as_stored, &plan->stored, rules,
                                    facts, error);
    plan->stubs.chain = (nn_chain){.name = "configuration",
                                   .moves = &SHUFFLE,
                                   .job = request->job,
                                   .graph = plan->stored,
                                   .avoids_simple = rules.never_simple,
                                   .attempts = 1};
    return rules.never_simple ? nn_chain_run_to_hub(&plan->stubs.chain, error) : NULLNET_OK;
}

static void release_plan(void *opaque) {
    configuration_plan *plan = opaque;
    nn_stub_plan_release(plan);
    free(plan->edges.data);
    free(plan->degrees.data);
}

static nullnet_status draw(const void *opaque, void *walker, nullnet_random *random,
                           nullnet_sample *sample, nullnet_error *error) {
    const configuration_plan *plan = opaque;
    nullnet_status status = nn_stub_plan_draw(plan, walker, random, sample, error);
    sample->is_multigraph = true;
    sample->attempts = plan->stubs.chain.moves == &SHUFFLE ? 0 : sample->attempts;
    return status;
}

static const char *labelling_at(size_t index) {
    return (const char *[]){"stub", "vertex", nullptr}[index];
}

static const nullnet_option LOOPS = {.name = "loops",
                                     .help = "whether configuration allows loops (default: yes)",
                                     .type = NULLNET_OPTION_PERMIT,
                                     .traits = NULLNET_OPTION_SAVED,
                                     NULLNET_FIELD(nullnet_null_options, no_loops)};

static const nullnet_option REPEATS = {
    .name = "repeats",
    .help = "whether configuration allows repeated edges (default: yes)",
    .type = NULLNET_OPTION_PERMIT,
    .traits = NULLNET_OPTION_SAVED,
    NULLNET_FIELD(nullnet_null_options, no_repeats)};

static const nullnet_option LABELLED = {
    .name = "labelled",
    .value = "stub|vertex",
    .help = "what configuration is uniform over: pairings or graphs (default: stub)",
    .type = NULLNET_OPTION_CHOICE,
    .traits = NULLNET_OPTION_SAVED,
    NULLNET_FIELD(nullnet_null_options, vertex_labelled),
    .choice_at = labelling_at};

const nullnet_null nn_null_configuration = {
    .name = "configuration",
    .holds_fixed =
        "every degree as stored, with any loops and repeats, and in a test whether there "
        "are any",
    .kinds = NULLNET_ANY_KIND,
    .revision = 1,
    .stand_in = degree_if_simple,
    .plan_size = sizeof(configuration_plan),
    .prepare = prepare,
    .release_plan = release_plan,
    .worker_size = sizeof(nn_walker),
    .draw = draw,
    .release_worker = nn_stub_plan_release_walker,
    .options = (const nullnet_option *const[]){&LOOPS, &REPEATS, &LABELLED, nullptr},
};
