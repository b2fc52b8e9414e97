#include "significance/walks.h"

#include "base/error.h"
#include "base/parallel.h"

constexpr int STEPS_BETWEEN_POLLS = 16;

void nn_walk_free(nn_walk *walk) {
    free(walk->at.state.bytes.data);
    free(walk->kept.state.bytes.data);
    free(walk->proposed.bytes.data);
}

void nn_walks_free(nn_walks *team) {
    for (size_t i = 0; i < NN_WALKS; i++)
        nn_walk_free(&team->walks[i]);
}

static void start_stream(const nn_walks *team, size_t walk, nullnet_random *random) {
    const nn_splitting *splitting = team->splitting;
    nn_random_start(random, splitting->job->run.seed, splitting->purpose,
                    team->batch * (NN_WALKS + 1) + walk);
}

void nn_walks_stream(nn_walks *team, nullnet_random *random) {
    start_stream(team, NN_WALKS, random);
    team->batch++;
}

bool nn_count_point(const nn_splitting *splitting, const nn_rung *rung, nullnet_random *random,
                    nn_walk *walk) {
    double value = walk->at.value;
    walk->reaching += !nn_is_above(splitting->observed, value);
    return !nn_is_above(value, rung->next) ||
           nullnet_random_below(random, (uint32_t)++walk->above) > 0 ||
           nn_copy_point(&walk->kept, &walk->at);
}

static nullnet_status propose(const nn_splitting *splitting, void *worker, nn_null_step step,
                              nullnet_random *random, double *value, nullnet_error *error) {
    nullnet_status status = splitting->move(splitting->shared, worker, step, random, value, error);
    if (status == NULLNET_OK && isnan(*value))
        *value = -INFINITY;
    return status;
}

nullnet_status nn_walk_on(const nn_splitting *splitting, void *worker, const nn_rung *rung,
                          size_t steps, nullnet_random *random, nn_walk *walk,
                          nullnet_error *error) {
    nn_null_step step = {.from = &walk->at.state, .size = rung->step, .to = &walk->proposed};
    for (size_t taken = 1; taken <= steps; taken++) {
        double value;
        nullnet_status status = propose(splitting, worker, step, random, &value, error);
        if (status == NULLNET_OK && taken % STEPS_BETWEEN_POLLS == 0)
            status = nn_job_poll(splitting->job, error);
        if (status != NULLNET_OK)
            return status;
        if ((step.goes_on = rung->level == -INFINITY || nn_is_above(value, rung->level))) {
            nn_state left = walk->at.state;
            walk->at = (nn_point){walk->proposed, value};
            walk->proposed = left;
            walk->accepted++;
        }
        if (walk->values)
            walk->values[taken] = walk->at.value;
        if (!nn_count_point(splitting, rung, random, walk))
            return nn_no_memory(error);
    }
    return NULLNET_OK;
}

typedef struct batch {
    nn_walks *team;
    size_t first;
    const nn_rung *rung; /* NULL to scatter them */
    const nn_state *from;
} batch;

static nullnet_status run_one(void *shared, void *worker, size_t task, nullnet_error *error) {
    const batch *batch = shared;
    const nn_splitting *splitting = batch->team->splitting;
    nn_walk *walk = &batch->team->walks[batch->first + task];
    nullnet_random random;
    start_stream(batch->team, batch->first + task, &random);
    if (!batch->rung)
        return propose(
            splitting, worker,
            (nn_null_step){
                .from = batch->from, .from_afar = true, .size = 1, .to = &walk->at.state},
            &random, &walk->at.value, error);
    walk->above = walk->reaching = walk->accepted = 0;
    if (walk->values)
        walk->values[0] = walk->at.value;
    return nn_count_point(splitting, batch->rung, &random, walk)
               ? nn_walk_on(splitting, worker, batch->rung, batch->rung->length - 1, &random, walk,
                            error)
               : nn_no_memory(error);
}

static void finish_worker(void *shared, void *worker) {
    const nn_splitting *splitting = ((batch *)shared)->team->splitting;
    splitting->finish(splitting->shared, worker);
}

static nullnet_status run_batch(batch batch, nullnet_error *error) {
    const nn_splitting *splitting = batch.team->splitting;
    nn_loop loop = {.shared = &batch,
                    .limit = NN_WALKS - batch.first,
                    .worker_size = splitting->worker_size,
                    .run = run_one,
                    .finish = finish_worker,
                    .is_inner = true};
    nullnet_status status = nn_loop_run(&loop, splitting->job, error);
    batch.team->batch++;
    return status;
}

nullnet_status nn_scatter_walks(nn_walks *team, size_t first, const nn_state *from,
                                nullnet_error *error) {
    return run_batch((batch){.team = team, .first = first, .from = from}, error);
}

nullnet_status nn_run_walks(nn_walks *team, size_t first, const nn_rung *rung,
                            nullnet_error *error) {
    return run_batch((batch){.team = team, .first = first, .rung = rung}, error);
}

nullnet_status nn_resample_walks(nn_walks *team, size_t first, nullnet_error *error) {
    nullnet_random random;
    nn_walks_stream(team, &random);
    size_t total = 0;
    for (size_t i = 0; i < NN_WALKS; i++)
        total += team->walks[i].above;
    for (size_t i = first; i < NN_WALKS; i++) {
        const nn_walk *parent = team->walks;
        for (size_t pick = nullnet_random_below(&random, (uint32_t)total); pick >= parent->above;
             parent++)
            pick -= parent->above;
        if (!nn_copy_point(&team->walks[i].at, &parent->kept))
            return nn_no_memory(error);
    }
    return NULLNET_OK;
}
