/* One long call: its seed, threads and kernels, its progress, and whether it was cancelled. */
#ifndef NN_BASE_JOB_H
#define NN_BASE_JOB_H

#include <stdatomic.h>

#include <nullnet/base.h>

#include "platform/threads.h"

struct nullnet_job {
    nullnet_run_options run; /* with threads and cpu resolved */
    atomic_bool cancelled;
    _Atomic uint64_t done; /* within the current stage */

    /* Touched by the calling thread alone. */
    nn_thread caller;
    const char *stage;
    uint64_t total;
    double stage_began;
    double last_report;
};

nullnet_status nn_job_start(nullnet_job *job, const nullnet_run_options *run, nullnet_error *error);

/* Makes this thread the caller, for a job that lasts over several calls. */
void nn_job_adopt(nullnet_job *job);

/* Takes fewer threads if each might need `per_thread` bytes beside what they share. Refuses only if
 * `shared`, which is certain, does not fit; `advice` says how to shrink that. */
nullnet_status nn_job_fit_memory(nullnet_job *job, double shared, double per_thread,
                                 const char *advice, nullnet_error *error);

/* Begins a stage of `total` units (0 if unknown). For the calling thread; `name` is borrowed. */
void nn_job_stage(nullnet_job *job, const char *name, uint64_t total);

/* Reports progress if it is due, and returns NULLNET_CANCELLED once the user has asked to stop.
 * Any thread may call it; long loops should, every few milliseconds. */
nullnet_status nn_job_poll(nullnet_job *job, nullnet_error *error);

#endif
