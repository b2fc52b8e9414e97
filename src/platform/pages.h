/* Memory that is laid out for the caches. */
#ifndef NN_PLATFORM_PAGES_H
#define NN_PLATFORM_PAGES_H

#include <stddef.h>

constexpr int NN_CACHE_LINE = 64;

/* On cache lines of its own, and on huge pages if large. Release it with free(). NULL only on
 * failure, even for 0 bytes. */
void *nn_allocate_aligned(size_t bytes);

/* Gives memory that has been freed back to the system, where the allocator would hold on to it. */
void nn_return_freed_memory(void);

#endif
