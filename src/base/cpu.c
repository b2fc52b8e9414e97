#include "base/kernel.h"
#include "base/memory.h"

const char *nullnet_cpu_name(nullnet_cpu cpu) {
    static const char *const names[] = {"auto", "portable", "avx2", "avx512"};
    return (size_t)cpu < NN_COUNT(names) ? names[cpu] : nullptr;
}

nullnet_cpu nn_best_cpu(void) {
    if (nullnet_cpu_supported(NULLNET_CPU_AVX512))
        return NULLNET_CPU_AVX512;
    return nullnet_cpu_supported(NULLNET_CPU_AVX2) ? NULLNET_CPU_AVX2 : NULLNET_CPU_PORTABLE;
}
