/* Teams of threads, and the locks between them. */
#ifndef NN_PLATFORM_THREADS_H
#define NN_PLATFORM_THREADS_H

#include <pthread.h>

unsigned nn_usable_cores(void);

/* One for each of those, unless OMP_NUM_THREADS says otherwise. */
unsigned nn_default_threads(void);

/* Calls `work` once on each of at most `threads` threads, this one among them, and waits for all.
 * None outlives the call, so the process may fork. Inside a team, it is this thread alone. */
void nn_run_team(unsigned threads, void (*work)(void *shared), void *shared);

/* Whether this thread is one of several in a team. */
bool nn_is_in_team(void);

typedef pthread_t nn_thread;

nn_thread nn_this_thread(void);
bool nn_is_this_thread(nn_thread thread);

typedef pthread_mutex_t nn_mutex;
#define NN_MUTEX_INITIAL PTHREAD_MUTEX_INITIALIZER

void nn_mutex_lock(nn_mutex *mutex);
void nn_mutex_unlock(nn_mutex *mutex);
void nn_mutex_free(nn_mutex *mutex);

typedef pthread_cond_t nn_condition;
#define NN_CONDITION_INITIAL PTHREAD_COND_INITIALIZER

/* Gives up the locked mutex while it sleeps. It may wake for no reason, so call it in a loop. */
void nn_condition_wait(nn_condition *condition, nn_mutex *mutex);
void nn_condition_wake_all(nn_condition *condition);
void nn_condition_free(nn_condition *condition);

#endif
