/* Statuses, errors and the options that every long call shares.
 *
 * The library never prints, exits or aborts, and has no mutable globals, so independent calls may
 * run on different threads. A call that can fail returns a status and, unless `error` is NULL,
 * describes the failure there. On failure its outputs are NULL and need no freeing. Every
 * `*_free` function accepts NULL. */
#ifndef NULLNET_BASE_H
#define NULLNET_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define NULLNET_API extern "C" __attribute__((visibility("default")))
#else
#define NULLNET_API __attribute__((visibility("default")))
#endif

typedef enum nullnet_status {
    NULLNET_OK = 0,
    NULLNET_BAD_OPTION, /* an argument is wrong whatever the graph */
    NULLNET_BAD_INPUT,  /* the file or graph is malformed, ambiguous or unsuitable */
    NULLNET_TOO_LARGE,  /* past a documented limit */
    NULLNET_NO_MEMORY,
    NULLNET_IO_ERROR,
    NULLNET_CANCELLED /* the progress callback asked to stop */
} nullnet_status;

/* Owned by the caller. The message is a UTF-8 sentence for the end user. */
typedef struct nullnet_error {
    char message[1024];
} nullnet_error;

/* Which build of the kernels runs. All give the same numbers. */
typedef enum nullnet_cpu {
    NULLNET_CPU_AUTO = 0, /* the best that this processor supports */
    NULLNET_CPU_PORTABLE,
    NULLNET_CPU_AVX2,
    NULLNET_CPU_AVX512
} nullnet_cpu;

typedef struct nullnet_progress {
    const char *stage; /* what is being done, in a few words */
    uint64_t done;
    uint64_t total; /* 0 where the stage's length is unknown */
    double seconds; /* since the stage began */
} nullnet_progress;

/* Called about ten times a second, always on the thread that made the call. Return false to
 * cancel. */
typedef bool nullnet_progress_fn(const nullnet_progress *progress, void *data);

/* All zeros is valid: seed 0, all cores, the best kernels, no progress reports. */
typedef struct nullnet_run_options {
    uint64_t seed; /* at most NULLNET_MAX_SEED */
    unsigned threads;
    nullnet_cpu cpu;
    nullnet_progress_fn *progress;
    void *progress_data;
} nullnet_run_options;

/* The library's record of a long call in progress. */
typedef struct nullnet_job nullnet_job;

/* Seeds must fit the signed integers of JSON readers. */
#define NULLNET_MAX_SEED INT64_MAX
#define NULLNET_MAX_THREADS 1024

/* "MAJOR.MINOR.PATCH"; static storage. */
NULLNET_API const char *nullnet_version(void);

/* A fresh seed from the operating system, short enough to retype. */
NULLNET_API uint64_t nullnet_random_seed(void);

/* "auto", "portable", "avx2" or "avx512"; NULL past the last. Static storage. */
NULLNET_API const char *nullnet_cpu_name(nullnet_cpu cpu);

/* Whether this build and this processor can run those kernels. */
NULLNET_API bool nullnet_cpu_supported(nullnet_cpu cpu);

#endif
