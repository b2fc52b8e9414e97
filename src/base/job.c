#include "base/job.h"

#include <assert.h>
#include <math.h>

#include "base/error.h"
#include "base/kernel.h"
#include "platform/clock.h"
#include "platform/room.h"

constexpr double SECONDS_BETWEEN_REPORTS = 0.1;

/* A thread reserves addresses for its stack and heap, which the work then lacks. */
constexpr double ADDRESSES_PER_THREAD = 0x1p28;

static void limit_threads(nullnet_job *job, double most) {
    job->run.threads = (unsigned)fmax(1, fmin(job->run.threads, most));
}

nullnet_status nn_job_start(nullnet_job *job, const nullnet_run_options *run,
                            nullnet_error *error) {
    *job = (nullnet_job){.run = *run, .caller = nn_this_thread()};
    if (run->seed > NULLNET_MAX_SEED)
        return NN_FAIL(error, NULLNET_BAD_OPTION, "the seed must be below 2^63");
    if (run->threads > NULLNET_MAX_THREADS)
        return NN_FAIL(error, NULLNET_BAD_OPTION, "at most %d threads", NULLNET_MAX_THREADS);
    if (!nullnet_cpu_supported(run->cpu))
        return NN_FAIL(error, NULLNET_BAD_OPTION,
                       "this processor cannot run those kernels; its best are '%s'",
                       nullnet_cpu_name(nn_best_cpu()));
    if (run->threads == 0)
        job->run.threads = nn_default_threads();
    if (job->run.threads > 1)
        limit_threads(job, nn_address_limit() / ADDRESSES_PER_THREAD);
    if (run->cpu == NULLNET_CPU_AUTO)
        job->run.cpu = nn_best_cpu();
    nn_job_stage(job, "starting", 0);
    job->last_report = job->stage_began;
    return NULLNET_OK;
}

void nn_job_adopt(nullnet_job *job) {
    job->caller = nn_this_thread();
}

nullnet_status nn_job_fit_memory(nullnet_job *job, double shared, double per_thread,
                                 const char *advice, nullnet_error *error) {
    if (shared + per_thread * job->run.threads < NN_LARGE_BYTES)
        return NULLNET_OK;
    double room = nn_memory_room();
    if (shared > room)
        return NN_FAIL(error, NULLNET_TOO_LARGE,
                       "this needs at least %.0f MB of memory, and %.0f MB are free; %s",
                       shared / 1e6, room / 1e6, advice);
    limit_threads(job, (room - shared) / per_thread);
    return NULLNET_OK;
}

void nn_job_stage(nullnet_job *job, const char *name, uint64_t total) {
    assert(nn_is_this_thread(job->caller));
    job->stage = name;
    job->total = total;
    job->done = 0;
    job->stage_began = nn_seconds();
}

static void report_if_due(nullnet_job *job) {
    double now = nn_seconds();
    if (now - job->last_report < SECONDS_BETWEEN_REPORTS)
        return;
    job->last_report = now;
    nullnet_progress progress = {.stage = job->stage,
                                 .done = job->done,
                                 .total = job->total,
                                 .seconds = now - job->stage_began};
    if (!job->run.progress(&progress, job->run.progress_data))
        job->cancelled = true;
}

nullnet_status nn_job_poll(nullnet_job *job, nullnet_error *error) {
    if (job->run.progress && !job->cancelled && nn_is_this_thread(job->caller))
        report_if_due(job);
    return job->cancelled ? NN_FAIL(error, NULLNET_CANCELLED, "interrupted") : NULLNET_OK;
}
