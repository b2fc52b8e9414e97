#include "base/parallel.h"

#include <omp.h>

#include "base/error.h"
#include "base/memory.h"

static nullnet_status take_tasks(nn_loop *loop, atomic_size_t *next, nullnet_job *job,
                                 nullnet_error *error) {
    void *worker = nn_allocate_zeroed(1, loop->worker_size);
    if (!worker)
        return nn_no_memory(error);
    nullnet_status status = NULLNET_OK;
    while (status == NULLNET_OK) {
        size_t task = (*next)++;
        if (task >= loop->limit)
            break;
        status = nn_job_poll(job, error);
        if (status == NULLNET_OK)
            status = loop->run(loop->shared, worker, task, error);
        if (status == NULLNET_OK && !loop->is_inner)
            job->done++;
    }
    if (loop->finish)
        loop->finish(loop->shared, worker);
    free(worker);
    return status;
}

nullnet_status nn_loop_run(nn_loop *loop, nullnet_job *job, nullnet_error *error) {
    size_t tasks = loop->limit;
    if (tasks == 0)
        return NULLNET_OK;
    atomic_size_t next = 0;
    atomic_int first_failure = NULLNET_OK;
    if (tasks == 1 || job->run.threads == 1 || (loop->is_inner && omp_in_parallel()))
        return take_tasks(loop, &next, job, error);
#pragma omp parallel num_threads((int)NN_MIN(job->run.threads, tasks))
    {
        nullnet_error own_error = {""};
        nullnet_status status = take_tasks(loop, &next, job, &own_error);
        int none = NULLNET_OK;
        if (status != NULLNET_OK && atomic_compare_exchange_strong(&first_failure, &none, status)) {
            next = tasks;
            nn_error_set(error, "%s", own_error.message);
        }
    }
    return (nullnet_status)first_failure;
}
