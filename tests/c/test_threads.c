/* Independent calls on several threads, which `make sanitize` also runs under ThreadSanitizer. */
#include <pthread.h>

#include "support/jobs.h"
#include "support/support.h"

enum {
    THREADS = 3
};

static void *do_every_job(void *reports) {
    for (size_t job = 0; job < JOB_COUNT; job++)
        do_job(job, (char **)reports + job, NULL);
    return NULL;
}

static void threads_get_the_same_answers(void **state) {
    static char *reports[THREADS][JOB_COUNT];
    pthread_t threads[THREADS];
    for (size_t i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, do_every_job, (void *)reports[i]), 0);
    for (size_t i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    assert_non_null(reports[0][0]);
    for (size_t job = 0; job < JOB_COUNT; job++) {
        for (size_t i = THREADS; reports[0][job] && i-- > 0;) {
            assert_string_equal(reports[i][job], reports[0][job]);
            free(reports[i][job]);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_get_the_same_answers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
