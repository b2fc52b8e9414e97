/* Seeds from the operating system. getentropy would need a newer glibc than many clusters have. */
#include <time.h>
#include <unistd.h>

#include <nullnet/base.h>

#include "platform/files.h"

uint64_t nullnet_random_seed(void) {
    uint32_t seed;
    int source = nn_open_descriptor("/dev/urandom");
    bool is_drawn = source >= 0 && read(source, &seed, sizeof seed) == sizeof seed;
    if (source >= 0)
        close(source);
    return is_drawn ? seed : (uint64_t)time(nullptr);
}
