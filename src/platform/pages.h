/* Memory that is laid out for the caches. */
#ifndef NN_PLATFORM_PAGES_H
#define NN_PLATFORM_PAGES_H

#include <stddef.h>

constexpr int NN_CACHE_LINE = 64;

/* What a vector of that many bytes may assume of its address. Windows has no aligned memory that
 * free() can release. */
#ifdef _WIN32
#define NN_VECTOR_ALIGNMENT(bytes) ((bytes) < 16 ? (bytes) : 16)
#else
#define NN_VECTOR_ALIGNMENT(bytes) (bytes)
#endif
#define NN_VECTOR_IN_MEMORY(bytes)                                                                 \
    __attribute__((vector_size(bytes), aligned(NN_VECTOR_ALIGNMENT(bytes)), may_alias))

/* Where the system allows, on cache lines of its own, and on huge pages if large. Release it with
 * free(). NULL only on failure, even for 0 bytes. */
void *nn_allocate_aligned(size_t bytes);

/* Gives memory that has been freed back to the system, where the allocator would hold on to it. */
void nn_return_freed_memory(void);

#endif
