/* The one parallel loop: numbered tasks, handed out in order to threads that each own a worker. */
#ifndef NN_BASE_PARALLEL_H
#define NN_BASE_PARALLEL_H

#include "base/job.h"

typedef struct nn_loop {
    void *shared;
    /* Tasks below this number run. A task may lower it to end the loop early. */
    atomic_size_t limit;
    /* Each thread gets a zeroed worker of this size, and calls any `finish` on it when done. */
    size_t worker_size;
    nullnet_status (*run)(void *shared, void *worker, size_t task, nullnet_error *error);
    void (*finish)(void *shared, void *worker);
    /* It is part of one unit of the job's stage. Inside another loop it keeps to that thread. */
    bool is_inner;
    bool counts_itself; /* in the job's progress, where a task is several units */
} nn_loop;

/* Counts each finished task as a unit of the job's stage. The first failure ends the loop. */
nullnet_status nn_loop_run(nn_loop *loop, nullnet_job *job, nullnet_error *error);

#endif
