#include "platform/threads.h"

#include <stdlib.h>

#include <nullnet/base.h>

constexpr size_t STACK_BYTES = 8 << 20; /* as on Linux; macOS and Windows would give less */

typedef struct team {
    void (*work)(void *shared);
    void *shared;
} team;

static thread_local bool is_in_team;

unsigned nn_default_threads(void) {
    const char *wanted = getenv("OMP_NUM_THREADS");
    unsigned long count = wanted ? strtoul(wanted, nullptr, 10) : 0;
    count = count > 0 ? count : nn_usable_cores();
    return count < NULLNET_MAX_THREADS ? (unsigned)count : NULLNET_MAX_THREADS;
}

static void *take_part(void *opaque) {
    const team *team = opaque;
    is_in_team = true;
    team->work(team->shared);
    is_in_team = false;
    return nullptr;
}

void nn_run_team(unsigned threads, void (*work)(void *shared), void *shared) {
    pthread_attr_t attributes;
    if (is_in_team || pthread_attr_init(&attributes) != 0) {
        work(shared);
        return;
    }
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    team team = {work, shared};
    pthread_t others[NULLNET_MAX_THREADS];
    unsigned started = 0;
    while (started + 1 < threads &&
           pthread_create(&others[started], &attributes, take_part, &team) == 0)
        started++;
    pthread_attr_destroy(&attributes);
    take_part(&team);
    while (started > 0)
        pthread_join(others[--started], nullptr);
}

bool nn_is_in_team(void) {
    return is_in_team;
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
