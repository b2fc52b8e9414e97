/* `generate configuration`: build any graph with the degrees, and take one sample of its null. */
#include <string.h>

#include "draw/draw.h"
#include "graph/degrees.h"
#include "graph/graph.h"
#include "null/degree.h"

/* Lists the stubs by node, and pairs the first half with the second. That makes no undirected loop
 * unless a node has over half of them. */
static void pair_in_order(const nullnet_degrees *degrees, size_t count, nullnet_edge *edges) {
    size_t stub = 0;
    uint32_t second_count = degrees->kind == NULLNET_UNDIRECTED ? 0 : degrees->second_count;
    for (uint32_t i = 0; i < degrees->first_count + second_count; i++) {
        bool first = i < degrees->first_count;
        uint32_t node = first || degrees->kind == NULLNET_TWO_MODE ? i : i - degrees->first_count;
        for (uint32_t left = first ? degrees->first[i] : degrees->second[i - degrees->first_count];
             left > 0; left--, stub++)
            *(stub < count ? &edges[stub].from : &edges[stub - count].to) = node;
    }
}

/* Exchanges each loop's head with that of an edge that does not touch its node. */
static bool remove_loops(nullnet_edge *edges, size_t count) {
    for (size_t i = 0, other = 0; i < count; i++) {
        uint32_t node = edges[i].from;
        for (size_t tried = 0; edges[i].to == node; other = (other + 1) % count) {
            if (tried++ == count)
                return false;
            if (edges[other].from != node && edges[other].to != node) {
                edges[i].to = edges[other].to;
                edges[other].to = node;
            }
        }
    }
    return true;
}

/* A digraph with loops but no repeats is a two-mode graph of tails and heads. */
static nullnet_status build_simple(nullnet_degrees degrees, bool loops, size_t count,
                                   nullnet_edge *edges, nullnet_error *error) {
    bool split = loops && degrees.kind == NULLNET_DIRECTED;
    degrees.kind = split ? NULLNET_TWO_MODE : degrees.kind;
    nullnet_status status = nullnet_degrees_check(&degrees, false, error);
    if (status == NULLNET_OK && !nn_havel_hakimi(&degrees, edges))
        status = nn_no_memory(error);
    for (size_t i = 0; status == NULLNET_OK && split && i < count; i++)
        edges[i].to -= degrees.first_count;
    return status;
}

static nullnet_status randomise(nn_generation *generation, nullnet_edge_list start) {
    nn_emitter *emitter = &generation->emitter;
    nullnet_null_options rules = generation->model->rules;
    bool simple = rules.no_repeats && (rules.no_loops || start.kind == NULLNET_TWO_MODE);
    uint32_t *degrees = nn_allocate(start.nodes, sizeof *degrees);
    if (!degrees)
        return nn_no_memory(generation->error);
    nn_count_degrees(&start, degrees);
    start.degrees = degrees;
    nn_sampler sampler;
    nn_sampler_worker worker = {};
    nullnet_sample sample = {};
    nullnet_status status = nn_sampler_create(
        &sampler, &nn_null_configuration,
        (nullnet_null_request){&start, rules, .job = emitter->job}, generation->error);
    if (status == NULLNET_OK)
        status = nn_sampler_draw(&sampler, &worker, &sample, generation->error);
    if (status == NULLNET_OK)
        memmove(emitter->edges, sample.graph.edges, start.count * sizeof *emitter->edges);
    generation->result->sample.is_multigraph = !simple;
    generation->result->mixing = sampler.facts.mixing;
    nn_sampler_free_worker(&sampler, &worker);
    nn_sampler_free(&sampler);
    free(degrees);
    return status;
}

static nullnet_status generate_from(nn_generation *generation, const nullnet_degrees *degrees) {
    nn_emitter *emitter = &generation->emitter;
    const nullnet_null_options *rules = &generation->model->rules;
    nullnet_status status = nn_check_degree_sums(degrees, generation->error);
    if (status != NULLNET_OK)
        return status;
    emitter->shape = nn_shape_of_degrees(degrees);
    size_t count = emitter->shape.count;
    if (!nn_emitter_expect(emitter, (double)count))
        return emitter->status;
    if (rules->no_repeats && (rules->no_loops || degrees->kind != NULLNET_UNDIRECTED)) {
        status = build_simple(*degrees, !rules->no_loops, count, emitter->edges, generation->error);
    } else {
        pair_in_order(degrees, count, emitter->edges);
        if (rules->no_loops && !remove_loops(emitter->edges, count))
            status = NN_FAIL(generation->error, NULLNET_BAD_INPUT,
                             "one node has over half of all the edge ends, so it must have a loop");
    }
    emitter->count = count;
    return status == NULLNET_OK ? randomise(generation, nn_emitted(emitter)) : status;
}

nullnet_status nn_generate_configuration(nn_generation *generation) {
    if (generation->model->degrees)
        return generate_from(generation, generation->model->degrees);
    nullnet_degrees *drawn = nullptr;
    nullnet_status status = nn_draw_degrees(generation, true, &drawn);
    if (status == NULLNET_OK)
        status = generate_from(generation, drawn);
    free(drawn);
    return status;
}
