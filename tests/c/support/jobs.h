/* The library's main calls from end to end, for tests of how they behave under stress. */
#ifndef TESTS_JOBS_H
#define TESTS_JOBS_H

#include <nullnet/nullnet.h>

constexpr int MOST_CHOICES = 64; /* of a null, metric, model or format */
constexpr int JOB_COUNT = 8 * 3 * MOST_CHOICES;

/* Does job number `index` on one thread, and sets what it reported, for the caller to free. Many
 * numbers stand for no job, or for one that does not suit its graph, and those fail. */
nullnet_status do_job(size_t index, char **report, nullnet_error *error);

#endif
