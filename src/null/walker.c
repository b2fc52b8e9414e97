#include "null/walker.h"

#include <stdio.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/random.h"

constexpr int ATTEMPTS_BETWEEN_POLLS = 1 << 20;

nullnet_status nn_walker_place(nn_walker *walker, const nn_chain *chain, const nullnet_edge *edges,
                               nullnet_error *error) {
    if (!walker->state)
        walker->state = nn_allocate_zeroed(1, chain->moves->state_size);
    if (!walker->state || !chain->moves->load(chain, walker->state, edges))
        return nn_no_memory(error);
    walker->accepted = 0;
    return NULLNET_OK;
}

uint64_t nn_in_whole_steps(const nn_chain *chain, uint64_t attempts) {
    uint64_t stride = NN_MAX(chain->stride, 1);
    return (attempts + stride - 1) / stride * stride;
}

double nn_per_edge(const nn_chain *chain, uint64_t attempts) {
    return (double)attempts / (double)(chain->in_rounds ? 2 * chain->stride : chain->data_edges);
}

nullnet_status nn_walker_advance(nn_walker *walker, const nn_chain *chain, uint64_t attempts,
                                 nullnet_random *random, nullnet_error *error) {
    nullnet_status status = NULLNET_OK;
    uint64_t longest = nn_in_whole_steps(chain, ATTEMPTS_BETWEEN_POLLS / NN_MAX(chain->cost, 1) +
                                                    (chain->cost > 1));
    for (attempts = nn_in_whole_steps(chain, attempts); status == NULLNET_OK && attempts > 0;) {
        uint64_t slice = NN_MIN(attempts, longest);
        walker->accepted += chain->moves->advance(chain, walker->state, slice, random);
        attempts -= slice;
        if (attempts > 0)
            status = nn_job_poll(chain->job, error);
    }
    return status;
}

void nn_walker_free(nn_walker *walker, const nn_chain *chain) {
    if (walker->state)
        chain->moves->release(walker->state);
    free(walker->state);
    nn_edge_set_free(&walker->simple);
    free(walker->earlier.data);
    *walker = (nn_walker){};
}

void nn_chain_stream(const nn_chain *chain, const char *purpose, uint64_t index,
                     nullnet_random *random) {
    char full_purpose[128];
    snprintf(full_purpose, sizeof full_purpose, "%s %s", chain->name, purpose);
    nn_random_start(random, chain->job->run.seed, full_purpose, index);
}
