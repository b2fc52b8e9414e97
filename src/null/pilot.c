/* Several trial runs start from the extreme graph, and two gauges are read at regular checkpoints:
 * how many of the starting edges are present, which shows what the chain has yet to forget, and the
 * sum of degree products over edges, which shows the slow edges between hubs. A gauge has settled
 * when its mean over the runs is as near its final level as noise allows. Noise is measured between
 * runs, so a drift that they share cannot pass for it. */
#include "null/pilot.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "base/random.h"
#include "graph/edge_set.h"
#include "null/gap.h"

constexpr int GAUGES = 2;
constexpr int CHECKPOINTS = NULLNET_TRIAL_POINTS - 1;
constexpr int HALFWAY = CHECKPOINTS / 2;
constexpr int LEVEL_CHECKPOINTS = CHECKPOINTS / 4; /* the last ones, which give the final level */

/* A small graph starts only a few sd from typical, so it needs many runs, and can afford them.
 */
constexpr int EDGES_IN_ALL_RUNS = 8192;
constexpr int MOST_RUNS = 128;
constexpr int FEWEST_RUNS = 4;
constexpr int FEWEST_CHECKING_RUNS = 2;
/* Past this, two runs will do, and the gauges read no more of a shuffled list. */
constexpr int MANY_EDGES = 1 << 17;

constexpr int FEWEST_STEPS_PER_EDGE = 10;
constexpr int FEWEST_ROUNDS = 8;
/* With fewer moves than this in a run, a flat gauge shows only that nothing happened. */
constexpr int FEWEST_MOVES = 32;
/* Fewer than this do not mix even a null of two graphs. */
constexpr int FEWEST_MOVES_WHEN_GIVEN = 2;
/* Trials stop growing once they pass both of these. */
constexpr int MOST_STEPS_PER_EDGE = 1024;
constexpr int MOST_ATTEMPTS = 1 << 25;
/* Or both of these, in all runs together, if no move has succeeded. */
constexpr int STEPS_PER_EDGE_TO_GIVE_UP = 64;
constexpr int ATTEMPTS_TO_GIVE_UP = 1 << 22;
/* From this doubling on, each one halves the runs. */
constexpr int STEPS_WITH_ALL_RUNS = 8;

/* In standard errors. The first errs toward long runs, the second away from false alarms. */
constexpr double SETTLED_WITHIN = 2;
constexpr double UNSETTLED_BEYOND = 6;

typedef struct trial_run {
    double readings[GAUGES][CHECKPOINTS + 1];
    uint64_t accepted;
} trial_run;

typedef struct trial {
    const nn_chain *chain;
    const nullnet_edge *start;
    nn_edge_set start_set;
    uint64_t attempts_per_checkpoint;
    unsigned first_reading; /* earlier checkpoints are skipped, but for the start */
    size_t run_count;
    trial_run *runs;
    size_t end_count;
    nullnet_edge *ends; /* the last graphs of the first few runs */
} trial;

static void read_gauges(const trial *trial, const nullnet_edge *edges, trial_run *run,
                        unsigned checkpoint) {
    const nullnet_edge_list *graph = &trial->chain->graph;
    size_t count =
        trial->chain->in_rounds ? NN_MIN(graph->count, 8 * (size_t)MANY_EDGES) : graph->count;
    uint64_t degree_products = 0; /* at most (2m)^2 */
    for (size_t i = 0; i < count; i++)
        degree_products += (uint64_t)graph->degrees[edges[i].from] * graph->degrees[edges[i].to];
    size_t overlap = NN_KERNEL_FOR(trial->chain->job->run.cpu,
                                   nn_edge_set_overlap)(&trial->start_set, edges, count);
    double scale = (double)graph->count / (double)count;
    run->readings[0][checkpoint] = scale * (double)overlap;
    run->readings[1][checkpoint] = scale * (double)degree_products;
}

static nullnet_status make_run(void *shared, void *worker, size_t index, nullnet_error *error) {
    const trial *trial = shared;
    const nn_chain *chain = trial->chain;
    nn_walker *walker = worker;
    nullnet_random random;
    nn_chain_stream(chain, "pilot", trial->attempts_per_checkpoint * MOST_RUNS + index, &random);
    nullnet_status status = nn_walker_place(walker, chain, trial->start, error);
    for (unsigned checkpoint = 0; status == NULLNET_OK && checkpoint <= CHECKPOINTS; checkpoint++) {
        if (checkpoint > 0)
            status =
                nn_walker_advance(walker, chain, trial->attempts_per_checkpoint, &random, error);
        if (checkpoint == 0 || checkpoint >= trial->first_reading)
            read_gauges(trial, chain->moves->edges(chain, walker->state), &trial->runs[index],
                        checkpoint);
        if (status == NULLNET_OK)
            status = nn_job_poll(chain->job, error);
        /* Moves that only mend the start say nothing of the null, so the later half counts twice.
         */
        if (chain->trials_stray && checkpoint == HALFWAY)
            walker->accepted = 0;
    }
    trial->runs[index].accepted = walker->accepted * (chain->trials_stray ? 2 : 1);
    if (status == NULLNET_OK && index < trial->end_count)
        memcpy(trial->ends + index * chain->graph.count, chain->moves->edges(chain, walker->state),
               chain->graph.count * sizeof *trial->ends);
    return status;
}

static void finish_worker(void *shared, void *worker) {
    nn_walker_free(worker, ((const trial *)shared)->chain);
}

static nullnet_status make_runs(trial *trial, const char *stage, nullnet_error *error) {
    nn_job_stage(trial->chain->job, stage, trial->run_count);
    nn_loop loop = {.shared = trial,
                    .limit = trial->run_count,
                    .worker_size = sizeof(nn_walker),
                    .run = make_run,
                    .finish = finish_worker};
    return nn_loop_run(&loop, trial->chain->job, error);
}

static nullnet_status trial_create(trial *trial, size_t fewest_runs, nullnet_error *error) {
    const nn_chain *chain = trial->chain;
    size_t affordable =
        EDGES_IN_ALL_RUNS / (NN_MAX(chain->data_edges, trial->attempts_per_checkpoint) + 1);
    trial->run_count = NN_MAX(fewest_runs, NN_MIN(affordable, MOST_RUNS));
    trial->runs = calloc(trial->run_count, sizeof *trial->runs);
    if (!trial->runs || !nn_edge_set_create(&trial->start_set, &chain->graph, chain->graph.count))
        return nn_no_memory(error);
    NN_KERNEL_FOR(chain->job->run.cpu, nn_edge_set_add)
    (&trial->start_set, trial->start, chain->graph.count);
    return NULLNET_OK;
}

static void trial_free(trial *trial) {
    nn_edge_set_free(&trial->start_set);
    free(trial->runs);
    free(trial->ends);
}

/* Over the runs, and the checkpoints from `first` to `last`. */
static double mean_reading(const trial *trial, unsigned gauge, unsigned first, unsigned last) {
    double sum = 0;
    for (size_t run = 0; run < trial->run_count; run++)
        for (unsigned checkpoint = first; checkpoint <= last; checkpoint++)
            sum += trial->runs[run].readings[gauge][checkpoint];
    return sum / (double)(trial->run_count * (last - first + 1));
}

static void record(const trial *trial, nullnet_trial *kept) {
    double edges = (double)trial->chain->graph.count;
    kept->steps_per_edge = nn_per_edge(trial->chain, CHECKPOINTS * trial->attempts_per_checkpoint);
    for (unsigned point = 0; point <= CHECKPOINTS; point++) {
        bool read = point == 0 || point >= trial->first_reading;
        kept->edges_kept[point] = read ? mean_reading(trial, 0, point, point) / edges : NAN;
        kept->degree_product[point] = read ? mean_reading(trial, 1, point, point) / edges : NAN;
    }
}

static double distance_from_level(const trial *trial, unsigned gauge, unsigned checkpoint) {
    return mean_reading(trial, gauge, checkpoint, checkpoint) -
           mean_reading(trial, gauge, CHECKPOINTS - LEVEL_CHECKPOINTS + 1, CHECKPOINTS);
}

/* Of one checkpoint's mean, pooled over the second half. The floor stands for rounding. */
static double standard_error(const trial *trial, unsigned gauge) {
    double squares = 0, mean = 0;
    for (unsigned checkpoint = HALFWAY; checkpoint <= CHECKPOINTS; checkpoint++) {
        mean = mean_reading(trial, gauge, checkpoint, checkpoint);
        for (size_t run = 0; run < trial->run_count; run++) {
            double deviation = trial->runs[run].readings[gauge][checkpoint] - mean;
            squares += deviation * deviation;
        }
    }
    double runs = (double)trial->run_count;
    return fmax(sqrt(squares / (CHECKPOINTS - HALFWAY + 1) / (runs - 1) / runs), 1e-13 * mean);
}

/* The first checkpoint by which every gauge has reached or crossed its final level. */
static unsigned settling_checkpoint(const trial *trial) {
    unsigned latest = 0;
    for (unsigned gauge = 0; gauge < GAUGES; gauge++) {
        double side = copysign(1, distance_from_level(trial, gauge, 0));
        double margin = SETTLED_WITHIN * standard_error(trial, gauge);
        unsigned checkpoint = 0;
        while (checkpoint < CHECKPOINTS &&
               side * distance_from_level(trial, gauge, checkpoint) > margin)
            checkpoint++;
        latest = NN_MAX(latest, checkpoint);
    }
    return latest;
}

static double moves_per_checkpoint(const trial *trial) {
    uint64_t accepted = 0;
    for (size_t run = 0; run < trial->run_count; run++)
        accepted += trial->runs[run].accepted;
    return (double)accepted / (double)trial->run_count / CHECKPOINTS;
}

/* Whether a trial of `steps` units a checkpoint is the last. Sets the run, in units. */
static bool judge(const trial *trial, uint64_t steps, nullnet_mixing *mixing, double *units) {
    const nn_chain *chain = trial->chain;
    uint64_t attempts = CHECKPOINTS * trial->attempts_per_checkpoint;
    double checkpoints = fmax(2.0 * settling_checkpoint(trial),
                              FEWEST_MOVES / fmax(moves_per_checkpoint(trial), 1e-9)),
           per_edge = nn_per_edge(chain, attempts);
    bool settled = checkpoints <= CHECKPOINTS;
    bool stuck = chain->may_be_stuck && moves_per_checkpoint(trial) == 0 &&
                 per_edge >= STEPS_PER_EDGE_TO_GIVE_UP &&
                 attempts * trial->run_count >= ATTEMPTS_TO_GIVE_UP;
    *mixing = stuck     ? NULLNET_MIXING_STUCK
              : settled ? NULLNET_MIXING_CHOSEN
                        : NULLNET_MIXING_UNSETTLED;
    *units = fmax(chain->in_rounds ? FEWEST_ROUNDS : FEWEST_STEPS_PER_EDGE,
                  stuck ? 0 : ceil(fmin(checkpoints, CHECKPOINTS) * (double)steps));
    return stuck || settled ||
           (per_edge >= MOST_STEPS_PER_EDGE && attempts * NN_MAX(chain->cost, 1) >= MOST_ATTEMPTS);
}

/* The trial doubles until the gauges settle in its first half. Twice the settling time then squares
 * what little was left of the start. */
nullnet_status nn_pilot_choose(nn_chain *chain, const nullnet_edge *extreme,
                               nullnet_null_facts *facts, nullnet_error *error) {
    trial trial = {.chain = chain, .start = extreme};
    size_t fewest_runs = chain->graph.count > MANY_EDGES ? FEWEST_CHECKING_RUNS : FEWEST_RUNS;
    uint64_t unit = chain->in_rounds ? chain->stride : chain->data_edges;
    double units = 0;
    nullnet_status status = trial_create(&trial, fewest_runs, error);
    trial.end_count = chain->arms.length > 1 ? fewest_runs : 0;
    if (!(trial.ends = nn_allocate(trial.end_count * chain->graph.count, sizeof *trial.ends)))
        status = nn_no_memory(error);
    for (uint64_t steps = 1; status == NULLNET_OK; steps *= 2) {
        trial.attempts_per_checkpoint = steps * unit;
        if (steps > STEPS_WITH_ALL_RUNS)
            trial.run_count = NN_MAX(trial.run_count / 2, fewest_runs);
        status = make_runs(&trial, "choosing the run length", error);
        if (status == NULLNET_OK)
            record(&trial, &facts->trial);
        if (status == NULLNET_OK && judge(&trial, steps, &facts->mixing, &units))
            break;
    }
    facts->steps_per_edge = nn_per_edge(chain, (uint64_t)units * unit);
    chain->attempts = nn_in_whole_steps(chain, (uint64_t)units * unit);
    if (status == NULLNET_OK && trial.end_count > 0)
        status = nn_choose_gap(chain, trial.ends, trial.end_count, &trial.start_set, error);
    trial_free(&trial);
    return status;
}

/* One trial, twice as long as the given run: are the gauges still on their way at halfway? */
nullnet_status nn_pilot_check(const nn_chain *chain, const nullnet_edge *extreme,
                              nullnet_null_facts *facts, nullnet_error *error) {
    double attempts = facts->steps_per_edge * (double)chain->data_edges;
    trial trial = {.chain = chain,
                   .start = extreme,
                   .attempts_per_checkpoint = (uint64_t)ceil(attempts / HALFWAY),
                   .first_reading = HALFWAY};
    nullnet_status status = trial_create(&trial, FEWEST_CHECKING_RUNS, error);
    if (status == NULLNET_OK)
        status = make_runs(&trial, "checking the run length", error);
    if (status == NULLNET_OK) {
        record(&trial, &facts->trial);
        bool settled = moves_per_checkpoint(&trial) * HALFWAY >= FEWEST_MOVES_WHEN_GIVEN;
        for (unsigned gauge = 0; gauge < GAUGES; gauge++)
            settled &= fabs(distance_from_level(&trial, gauge, HALFWAY)) <=
                       UNSETTLED_BEYOND * standard_error(&trial, gauge);
        bool stuck = chain->may_be_stuck && moves_per_checkpoint(&trial) == 0 &&
                     facts->steps_per_edge >= FEWEST_STEPS_PER_EDGE;
        facts->mixing = settled ? NULLNET_MIXING_GIVEN
                        : stuck ? NULLNET_MIXING_STUCK
                                : NULLNET_MIXING_TOO_SHORT;
    }
    trial_free(&trial);
    return status;
}
