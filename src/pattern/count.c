/* Counts each plan of a formula, after a short trial of what that will cost. */
#include "pattern/count.h"

#include "base/error.h"
#include "base/parallel.h"

/* In entries of lists, of which a thread visits about half a billion a second. */
constexpr double MOST_WORK = 2e11;
constexpr double TRIAL_WORK = 2e7;
constexpr double TRIAL_WORK_PER_EDGE_END = 40;

constexpr int SHARES = 1024;
constexpr int STRIDE =
    1000000007; /* a prime above the number of nodes, so its multiples visit them all */

typedef struct tally {
    nn_wide total;
    bool done;
} tally;

typedef struct plan_job {
    const nn_counter *counter;
    const nn_plan *plan;
    nn_wide *at_roots; /* or NULL */
    nn_wide shares[SHARES];
} plan_job;

static nn_wide count_root(const plan_job *job, nn_walk *walk, uint32_t root) {
    nn_wide count = nn_wide_product(nn_walk_from(walk, root), nn_wide_of(job->plan->orderings));
    if (job->at_roots)
        job->at_roots[root] = count;
    return count;
}

/* Takes roots in a scattered order. If it has to stop, it adds its guess of the whole work, taking
 * a root's share to go with its degree. */
static nullnet_status try_plan(const plan_job *job, tally *tally, double *expected_work) {
    const nn_counter *counter = job->counter;
    const nn_ranked *ranked = counter->host->sides[0];
    nn_walk walk;
    *tally = (struct tally){.total = nn_wide_of(0)};

    if (!nn_walk_create(&walk, counter->host, job->plan, counter->job, &counter->space->walk))
        return nn_no_memory(counter->error);
    bool is_tree = !job->plan->options.one_to_one &&
                   nn_pattern_edges(&job->plan->pattern) < job->plan->pattern.nodes;
    bool is_trial = counter->is_alone && !is_tree;
    if (is_trial)
        walk.most_work = (uint64_t)(TRIAL_WORK + TRIAL_WORK_PER_EDGE_END * (double)ranked->places);
    double done = 0;
    for (uint64_t i = 0; i < ranked->nodes && !walk.stopped; i++) {
        uint32_t root = (uint32_t)(is_trial ? i * STRIDE % ranked->nodes : i);
        tally->total = nn_wide_sum(tally->total, count_root(job, &walk, root));
        done += (nn_ranked_degree(ranked, root) + 1.0) * (walk.stopped ? walk.share_done : 1);
    }
    tally->done = !walk.stopped;
    if (walk.stopped && is_trial) {
        /* The first misjudges ordered twins, whose work is very uneven; the second omits what is
         * remembered. */
        double by_progress =
            (double)walk.map.work * ((double)ranked->places + ranked->nodes) / done;
        *expected_work += fmax(by_progress, nn_sample_work(&walk, TRIAL_WORK));
    }
    return nn_job_poll(counter->job, counter->error);
}

typedef struct walker {
    nn_walk walk;
    nn_walk_space space;
} walker;

static nullnet_status count_share(void *shared, void *worker, size_t share, nullnet_error *error) {
    plan_job *job = shared;
    walker *walker = worker;
    const nn_counter *counter = job->counter;
    if (!walker->walk.job &&
        !nn_walk_create(&walker->walk, counter->host, job->plan, counter->job, &walker->space))
        return nn_no_memory(error);
    nn_wide sum = nn_wide_of(0);
    for (size_t root = share; root < counter->host->sides[0]->nodes && !walker->walk.stopped;
         root += SHARES)
        sum = nn_wide_sum(sum, count_root(job, &walker->walk, (uint32_t)root));
    job->shares[share] = sum;
    return nn_job_poll(counter->job, error);
}

static void free_walker(void *, void *worker) {
    NN_FREE_SCRATCHES(&((walker *)worker)->space);
}

static nullnet_status finish_plan(plan_job *job, tally *tally) {
    nn_loop loop = {.shared = job,
                    .limit = SHARES,
                    .worker_size = sizeof(walker),
                    .run = count_share,
                    .finish = free_walker};
    nn_job_stage(job->counter->job, "counting the pattern", SHARES);
    nullnet_status status = nn_loop_run(&loop, job->counter->job, job->counter->error);
    tally->total = nn_wide_of(0);
    for (size_t share = 0; status == NULLNET_OK && share < SHARES; share++)
        tally->total = nn_wide_sum(tally->total, job->shares[share]);
    return status;
}

static nn_wide product_from(const nn_term *term, unsigned first, const tally *tallies) {
    nn_wide product = nn_wide_of(term->coefficient);
    for (unsigned i = first; i < term->count; i++)
        product = nn_wide_product(product, tallies[term->factors[i]].total);
    return product;
}

nullnet_status nn_count(const nn_counter *counter, const nn_formula *formula, nn_wide *count,
                        nn_wide *at_roots) {
    tally *tallies =
        nn_scratch_reserve(&counter->space->totals, formula->plan_count, sizeof *tallies);
    if (!tallies)
        return nn_no_memory(counter->error);
    plan_job job;
    job.counter = counter;
    double work = 0;
    nullnet_status status = NULLNET_OK;
    for (size_t pass = 0; status == NULLNET_OK && pass < 2 * formula->plan_count; pass++) {
        size_t i = pass % formula->plan_count;
        job.plan = &formula->plans[i];
        job.at_roots = i == 0 ? at_roots : nullptr;
        status = pass == i         ? try_plan(&job, &tallies[i], &work)
                 : tallies[i].done ? NULLNET_OK
                                   : finish_plan(&job, &tallies[i]);
        if (status == NULLNET_OK && work > MOST_WORK)
            return NN_FAIL(
                counter->error, NULLNET_TOO_LARGE,
                "counting this pattern here would take about %.0e steps, and the limit is "
                "%.0e; estimate its density with 'nullnet hom --samples 1000000'",
                work, MOST_WORK);
    }
    if (status != NULLNET_OK)
        return status;
    *count = nn_wide_of(0);
    for (size_t i = 0; i < formula->term_count; i++)
        *count = nn_wide_sum(*count, product_from(&formula->terms[i], 0, tallies));
    /* Past 128 bits the remainder cannot be divided, and must not pass for exact. */
    double rough = nn_wide_value(*count) / formula->divisor;
    *count = (nn_wide){nn_wide_is_exact(*count) ? count->wrapped / formula->divisor
                       : rough < 0x1p127        ? ~(nn_uint128)0
                                                : 0,
                       rough};
    for (uint32_t rank = 0; at_roots && rank < counter->host->sides[0]->nodes; rank++)
        at_roots[rank] = nn_wide_product(at_roots[rank], product_from(formula->terms, 1, tallies));
    return NULLNET_OK;
}
