#include "null/chain.h"

#include <assert.h>
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/random.h"
#include "graph/invariants.h"
#include "null/pilot.h"

enum {
    MOST_RUNS_TO_AVOID_SIMPLE = 256
};

static bool is_simple(const nn_chain *chain, nn_walker *walker) {
    nn_edge_set_clear(&walker->simple);
    NN_KERNEL_FOR(chain->job->run.cpu, nn_edge_set_add)
    (&walker->simple, chain->moves->edges(chain, walker->state), chain->graph.count);
    return walker->simple.count == chain->graph.count;
}

/* A run that ends on a graph to be avoided is followed by another. If many do, the walker goes back
 * to its start. A path is as likely as its reverse either way, so the chain stays reversible. */
static nullnet_status run_from(const nn_chain *chain, nn_walker *walker, const nullnet_edge *start,
                               nullnet_random *random, nullnet_error *error) {
    nullnet_status status = nn_walker_place(walker, chain, start, error);
    if (chain->avoids_simple && !walker->simple.table &&
        !nn_edge_set_create(&walker->simple, &chain->graph, chain->graph.count))
        return nn_no_memory(error);
    for (int run = 0; status == NULLNET_OK && run < MOST_RUNS_TO_AVOID_SIMPLE; run++) {
        walker->accepted = 0;
        status = nn_walker_advance(walker, chain, chain->attempts, random, error);
        /* Every move keeps the degrees. */
        assert(nn_hash_of_ends(chain->moves->edges(chain, walker->state), chain->graph.count) ==
               nn_hash_of_ends(start, chain->graph.count));
        if (!chain->avoids_simple || !is_simple(chain, walker))
            return status;
    }
    return status == NULLNET_OK ? nn_walker_place(walker, chain, start, error) : status;
}

nullnet_status nn_chain_run_to_hub(nn_chain *chain, nullnet_error *error) {
    chain->hub = nn_allocate(chain->graph.count, sizeof *chain->hub);
    if (!chain->hub)
        return nn_no_memory(error);
    nullnet_random random;
    nn_chain_stream(chain, "hub", 0, &random);
    nn_walker walker = {0};
    nullnet_status status = run_from(chain, &walker, chain->graph.edges, &random, error);
    if (status == NULLNET_OK)
        memcpy(chain->hub, chain->moves->edges(chain, walker.state),
               chain->graph.count * sizeof *chain->hub);
    nn_walker_free(&walker, chain);
    return status;
}

nullnet_status nn_chain_prepare(nn_chain *chain, const nullnet_edge *extreme, double steps_per_edge,
                                nullnet_null_facts *facts, nullnet_error *error) {
    facts->steps_per_edge = steps_per_edge;
    nullnet_status status = steps_per_edge > 0 ? nn_pilot_check(chain, extreme, facts, error)
                                               : nn_pilot_choose(chain, extreme, facts, error);
    if (status != NULLNET_OK)
        return status;
    chain->attempts =
        nn_in_whole_steps(chain, (uint64_t)ceil(facts->steps_per_edge * (double)chain->data_edges));
    nn_job_stage(chain->job, "starting the chain", 0);
    return nn_chain_run_to_hub(chain, error);
}

nullnet_status nn_chain_draw(const nn_chain *chain, nn_walker *walker, nullnet_random *random,
                             nullnet_sample *sample, nullnet_error *error) {
    nullnet_status status =
        run_from(chain, walker, chain->hub ? chain->hub : chain->graph.edges, random, error);
    if (status != NULLNET_OK)
        return status;
    sample->graph = chain->graph;
    sample->graph.edges = chain->moves->edges(chain, walker->state);
    assert(nn_ends_are_valid(&sample->graph));
    sample->attempts = chain->attempts;
    sample->accepted = walker->accepted;
    return NULLNET_OK;
}

void nn_chain_free(nn_chain *chain) {
    free(chain->hub);
    chain->hub = NULL;
}

const char *nullnet_mixing_name(nullnet_mixing mixing) {
    static const char *const names[] = {"none",  "chosen", "unsettled",
                                        "stuck", "given",  "too short"};
    return (size_t)mixing < NN_COUNT(names) ? names[mixing] : NULL;
}
