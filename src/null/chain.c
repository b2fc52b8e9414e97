#include "null/chain.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/random.h"
#include "graph/invariants.h"
#include "null/arms.h"
#include "null/pilot.h"
#include "null/step.h"

constexpr int MOST_RUNS_TO_AVOID_SIMPLE = 256;

static bool is_simple(const nn_chain *chain, nn_walker *walker) {
    nn_edge_set_clear(&walker->simple);
    NN_KERNEL_FOR(chain->job->run.cpu, nn_edge_set_add)
    (&walker->simple, chain->moves->edges(chain, walker->state), chain->graph.count);
    return walker->simple.count == chain->graph.count;
}

/* A run that ends on a graph to be avoided is followed by another. If many do, the walker goes back
 * to its start. A path is as likely as its reverse either way, so the chain stays reversible. */
static nullnet_status run_avoiding(const nn_chain *chain, nn_walker *walker, uint64_t attempts,
                                   nullnet_random *random, nullnet_error *error) {
    size_t count = chain->graph.count;
    nullnet_edge *start = nn_scratch_reserve(&walker->earlier, count, sizeof *start);
    if (!start ||
        (!walker->simple.table && !nn_edge_set_create(&walker->simple, &chain->graph, count)))
        return nn_no_memory(error);
    memcpy(start, chain->moves->edges(chain, walker->state), count * sizeof *start);
    nullnet_status status = NULLNET_OK;
    for (int run = 0; status == NULLNET_OK && run < MOST_RUNS_TO_AVOID_SIMPLE; run++) {
        walker->accepted = 0;
        status = nn_walker_advance(walker, chain, attempts, random, error);
        if (!is_simple(chain, walker))
            return status;
    }
    return status == NULLNET_OK ? nn_walker_place(walker, chain, start, error) : status;
}

static nullnet_status run(const nn_chain *chain, nn_walker *walker, uint64_t attempts,
                          nullnet_random *random, nullnet_error *error) {
    walker->accepted = 0;
    return chain->avoids_simple ? run_avoiding(chain, walker, attempts, random, error)
                                : nn_walker_advance(walker, chain, attempts, random, error);
}

static const nullnet_edge *data_of(const nn_chain *chain) {
    return chain->shuffled ? chain->shuffled : chain->graph.edges;
}

static nullnet_status begin_walk(const nn_chain *chain, nn_walker *walker, size_t walk,
                                 nullnet_error *error) {
    nn_chain_stream(chain, "hub", walk, &walker->random);
    walker->chain = chain;
    walker->next_sample = nn_walk_start(chain->arms, walk);
    return nn_walker_place(walker, chain, walk < NN_FIRST_ARM ? data_of(chain) : chain->hub, error);
}

/* The way to the hub passes through the first samples. */
nullnet_status nn_chain_run_to_hub(nn_chain *chain, nullnet_error *error) {
    chain->hub = nn_allocate(chain->graph.count, sizeof *chain->hub);
    if (!chain->hub)
        return nn_no_memory(error);
    nn_walker walker = {};
    nullnet_status status = begin_walk(chain, &walker, NN_INWARD_WALK, error);
    for (size_t step = 0; status == NULLNET_OK && step <= chain->arms.before; step++) {
        status = run(chain, &walker, step < chain->arms.before ? chain->gap : chain->attempts,
                     &walker.random, error);
        if (status == NULLNET_OK)
            status = nn_job_poll(chain->job, error);
    }
    if (status == NULLNET_OK)
        memcpy(chain->hub, chain->moves->edges(chain, walker.state),
               chain->graph.count * sizeof *chain->hub);
    nn_walker_free(&walker, chain);
    return status;
}

static void shuffle_edges(const nn_chain *chain, const char *purpose, const nullnet_edge *edges) {
    nullnet_random random;
    nn_chain_stream(chain, purpose, 0, &random);
    for (uint32_t i = 0; i < chain->graph.count; i++) {
        uint32_t pick = nullnet_random_below(&random, i + 1);
        chain->shuffled[i] = edges[i];
        chain->shuffled[i] = chain->shuffled[pick];
        chain->shuffled[pick] = edges[i];
    }
}

nullnet_status nn_chain_prepare(nn_chain *chain, const nullnet_edge *extreme, double steps_per_edge,
                                nullnet_null_facts *facts, nullnet_error *error) {
    if (!(chain->afar = nn_allocate(chain->graph.count, sizeof *chain->afar)))
        return nn_no_memory(error);
    memcpy(chain->afar, extreme, chain->graph.count * sizeof *chain->afar);
    facts->takes_steps = true;
    if (chain->in_rounds) {
        if (!(chain->shuffled = nn_allocate(chain->graph.count, sizeof *chain->shuffled)))
            return nn_no_memory(error);
        shuffle_edges(chain, "order of the trials", extreme);
        extreme = chain->shuffled;
    }
    chain->arms.length = NN_MAX(chain->arms.length, 1);
    facts->steps_per_edge = steps_per_edge;
    nullnet_status status = steps_per_edge > 0 ? nn_pilot_check(chain, extreme, facts, error)
                                               : nn_pilot_choose(chain, extreme, facts, error);
    if (status != NULLNET_OK)
        return status;
    if (steps_per_edge > 0)
        chain->attempts =
            nn_in_whole_steps(chain, (uint64_t)ceil(steps_per_edge * (double)chain->data_edges));
    if (chain->in_rounds)
        shuffle_edges(chain, "order", chain->graph.edges);
    assert(chain->arms.length == 1 || chain->gap > 0);
    facts->arms = chain->arms;
    facts->gap_per_edge = chain->arms.length > 1 ? nn_per_edge(chain, chain->gap) : 0;
    nn_job_stage(chain->job, "starting the chain", 0);
    return nn_chain_run_to_hub(chain, error);
}

/* Sets the attempts of the last step. */
static nullnet_status walk_to(const nn_chain *chain, nn_walker *walker, nullnet_sample *sample,
                              nullnet_error *error) {
    size_t walk = nn_walk_of(chain->arms, sample->index), start = nn_walk_start(chain->arms, walk);
    bool goes_on = walker->chain == chain && walker->next_sample > start &&
                   walker->next_sample <= sample->index;
    nullnet_status status = goes_on ? NULLNET_OK : begin_walk(chain, walker, walk, error);
    for (; status == NULLNET_OK && walker->next_sample <= sample->index; walker->next_sample++) {
        bool is_stem = walk >= NN_FIRST_ARM && walker->next_sample == start;
        sample->attempts = is_stem ? chain->attempts : chain->gap;
        status = run(chain, walker, sample->attempts, &walker->random, error);
    }
    return status;
}

static nullnet_status run_from_hub(const nn_chain *chain, nn_walker *walker, nullnet_random *random,
                                   nullnet_sample *sample, nullnet_error *error) {
    nullnet_status status =
        nn_walker_place(walker, chain, chain->hub ? chain->hub : chain->graph.edges, error);
    sample->attempts = chain->attempts;
    return status == NULLNET_OK ? run(chain, walker, chain->attempts, random, error) : status;
}

/* A round would be too long a step, so the pairs are drawn one by one; and a window is as long as
 * the step, if that is shorter. */
static nullnet_status take_step(const nn_chain *chain, nn_walker *walker, nullnet_random *random,
                                const nn_null_step *step, nullnet_error *error) {
    uint64_t attempts = nn_moves_in(step, (double)chain->attempts);
    nn_chain stepping = *chain;
    stepping.in_rounds = false;
    stepping.stride = chain->in_rounds ? 0 : NN_MIN(chain->stride, attempts);
    const nullnet_edge *from = step->from        ? step->from->bytes.data
                               : step->from_afar ? chain->afar
                                                 : chain->graph.edges;
    walker->chain = nullptr;
    nullnet_status status =
        step->goes_on ? NULLNET_OK : nn_walker_place(walker, chain, from, error);
    if (status == NULLNET_OK && attempts > 0)
        status = run(&stepping, walker, attempts, random, error);
    return status != NULLNET_OK || nn_state_set(step->to, chain->moves->edges(chain, walker->state),
                                                chain->graph.count * sizeof *from)
               ? status
               : nn_no_memory(error);
}

nullnet_status nn_chain_draw(const nn_chain *chain, nn_walker *walker, nullnet_random *random,
                             nullnet_sample *sample, nullnet_error *error) {
    nullnet_status status = sample->step ? take_step(chain, walker, random, sample->step, error)
                            : chain->arms.length > 1
                                ? walk_to(chain, walker, sample, error)
                                : run_from_hub(chain, walker, random, sample, error);
    if (status != NULLNET_OK)
        return status;
    sample->graph = chain->graph;
    sample->graph.edges =
        sample->step ? sample->step->to->bytes.data : chain->moves->edges(chain, walker->state);
    sample->accepted = walker->accepted;
    assert(nn_ends_are_valid(&sample->graph));
    /* Every move keeps the degrees. */
    assert(nn_hash_of_ends(sample->graph.edges, chain->graph.count) ==
           nn_hash_of_ends(chain->graph.edges, chain->graph.count));
    return NULLNET_OK;
}

void nn_chain_free(nn_chain *chain) {
    free(chain->hub);
    free(chain->shuffled);
    free(chain->afar);
    chain->hub = chain->shuffled = chain->afar = nullptr;
}

const char *nullnet_mixing_name(nullnet_mixing mixing) {
    static const char *const names[] = {"none",  "chosen", "unsettled",
                                        "stuck", "given",  "too short"};
    return (size_t)mixing < NN_COUNT(names) ? names[mixing] : nullptr;
}
