/* Cores, memory and seeds. */
#define _CRT_RAND_S /* NOLINT(bugprone-reserved-identifier): the C library asks for it */
#include <math.h>
#include <stdlib.h>
#include <time.h>
#include <windows.h>

#include <nullnet/base.h>

#include "platform/pages.h"
#include "platform/room.h"
#include "platform/threads.h"

unsigned nn_usable_cores(void) {
    DWORD_PTR allowed, all;
    return GetProcessAffinityMask(GetCurrentProcess(), &allowed, &all) && allowed != all
               ? (unsigned)__builtin_popcountll(allowed | !allowed)
               : GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
}

double nn_address_limit(void) {
    return INFINITY;
}

double nn_memory_room(void) {
    MEMORYSTATUSEX memory = {.dwLength = sizeof memory};
    return GlobalMemoryStatusEx(&memory) ? (double)memory.ullAvailPageFile : INFINITY;
}

void *nn_allocate_aligned(size_t bytes) {
    return malloc(bytes + NN_CACHE_LINE);
}

void nn_return_freed_memory(void) {
}

uint64_t nullnet_random_seed(void) {
    unsigned seed;
    return rand_s(&seed) == 0 ? seed : (uint64_t)time(nullptr);
}
