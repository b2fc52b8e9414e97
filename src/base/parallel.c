#include "base/parallel.h"

#include "base/error.h"
#include "base/memory.h"
#include "platform/threads.h"

typedef struct team {
    nn_loop *loop;
    nullnet_job *job;
    size_t tasks;
    atomic_size_t next;
    atomic_int first_failure;
    nullnet_error *error; /* for the thread that fails first */
} team;

/* The counters are relaxed: they publish no data, and if they ordered the tasks, ThreadSanitizer
 * would miss races between those that happened not to overlap. */
static nullnet_status take_tasks(team *team, nullnet_error *error) {
    nn_loop *loop = team->loop;
    nullnet_job *job = team->job;
    void *worker = nn_allocate_zeroed(1, loop->worker_size);
    if (!worker)
        return nn_no_memory(error);
    nullnet_status status = NULLNET_OK;
    while (status == NULLNET_OK) {
        size_t task = atomic_fetch_add_explicit(&team->next, 1, memory_order_relaxed);
        if (task >= loop->limit)
            break;
        status = nn_job_poll(job, error);
        if (status == NULLNET_OK)
            status = loop->run(loop->shared, worker, task, error);
        if (status == NULLNET_OK && !loop->is_inner && !loop->counts_itself)
            atomic_fetch_add_explicit(&job->done, 1, memory_order_relaxed);
    }
    if (loop->finish)
        loop->finish(loop->shared, worker);
    free(worker);
    return status;
}

static void work_in_team(void *shared) {
    team *team = shared;
    nullnet_error error = {""};
    nullnet_status status = take_tasks(team, &error);
    int none = NULLNET_OK;
    if (status != NULLNET_OK &&
        atomic_compare_exchange_strong(&team->first_failure, &none, status)) {
        team->next = team->tasks;
        nn_error_set(team->error, "%s", error.message);
    }
}

nullnet_status nn_loop_run(nn_loop *loop, nullnet_job *job, nullnet_error *error) {
    team team = {.loop = loop, .job = job, .tasks = loop->limit, .error = error};
    if (team.tasks == 0)
        return NULLNET_OK;
    if (team.tasks == 1 || job->run.threads == 1 || (loop->is_inner && nn_is_in_team()))
        return take_tasks(&team, error);
    nn_run_team((unsigned)NN_MIN(job->run.threads, team.tasks), work_in_team, &team);
    return (nullnet_status)team.first_failure;
}
