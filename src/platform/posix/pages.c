#include "platform/pages.h"

#include <stdlib.h>
#include <sys/mman.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

constexpr int HUGE_PAGE = 2 << 20;
/* Random access to a larger array overflows the first-level TLB. */
constexpr int HUGE_PAGE_THRESHOLD = 256 << 10;

void *nn_allocate_aligned(size_t bytes) {
    size_t alignment = bytes >= HUGE_PAGE_THRESHOLD ? HUGE_PAGE : NN_CACHE_LINE;
    bytes = bytes > 0 ? (bytes + alignment - 1) / alignment * alignment : alignment;
    void *block = aligned_alloc(alignment, bytes);
#ifdef MADV_HUGEPAGE
    if (block && alignment == HUGE_PAGE)
        madvise(block, bytes, MADV_HUGEPAGE);
#endif
    return block;
}

void nn_return_freed_memory(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}
