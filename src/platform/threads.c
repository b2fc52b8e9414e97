#include "platform/threads.h"

#include <omp.h>

#include <nullnet/base.h>

/* ThreadSanitizer cannot see inside GCC's OpenMP library, so it is told where a team forks and
 * joins. */
#ifdef __SANITIZE_THREAD__
#include <sanitizer/tsan_interface.h>
#define HAPPENS_BEFORE(event) __tsan_release(event)
#define HAPPENS_AFTER(event) __tsan_acquire(event)
#else
#define HAPPENS_BEFORE(event) (void)(event)
#define HAPPENS_AFTER(event) (void)(event)
#endif

unsigned nn_default_threads(void) {
    return (unsigned)omp_get_max_threads();
}

/* Not instrumented, as the compiler hands over the arguments after the fork has been announced.
 * The two events are distinct, or a thread that starts late would seem to follow one that ended. */
__attribute__((no_sanitize("thread"))) void nn_run_team(unsigned threads,
                                                        void (*work)(void *shared), void *shared) {
    char forked, joined;
    HAPPENS_BEFORE(&forked);
#pragma omp parallel num_threads((int)threads)
    {
        HAPPENS_AFTER(&forked);
        work(shared);
        HAPPENS_BEFORE(&joined);
    }
    HAPPENS_AFTER(&joined);
}

bool nn_is_in_team(void) {
    return omp_in_parallel();
}

void nullnet_release_threads(void) {
    omp_pause_resource_all(omp_pause_hard);
}

nn_thread nn_this_thread(void) {
    return pthread_self();
}

bool nn_is_this_thread(nn_thread thread) {
    return pthread_equal(pthread_self(), thread);
}

void nn_mutex_lock(nn_mutex *mutex) {
    pthread_mutex_lock(mutex);
}

void nn_mutex_unlock(nn_mutex *mutex) {
    pthread_mutex_unlock(mutex);
}

void nn_mutex_free(nn_mutex *mutex) {
    pthread_mutex_destroy(mutex);
}

void nn_condition_wait(nn_condition *condition, nn_mutex *mutex) {
    pthread_cond_wait(condition, mutex);
}

void nn_condition_wake_all(nn_condition *condition) {
    pthread_cond_broadcast(condition);
}

void nn_condition_free(nn_condition *condition) {
    pthread_cond_destroy(condition);
}
