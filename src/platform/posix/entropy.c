/* Seeds from the operating system. */
#include <sys/random.h>
#include <time.h>

#include <nullnet/base.h>

uint64_t nullnet_random_seed(void) {
    uint32_t seed;
    return getentropy(&seed, sizeof seed) == 0 ? seed : (uint64_t)time(nullptr);
}
