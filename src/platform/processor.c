/* Which instructions this processor has. */
#include <nullnet/base.h>

/* The features match those in cmake/Kernels.cmake. */
bool nullnet_cpu_supported(nullnet_cpu cpu) {
#ifdef NN_X86_KERNELS
    bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
                __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
    if (cpu == NULLNET_CPU_AVX2)
        return avx2;
    if (cpu == NULLNET_CPU_AVX512)
        return avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
               __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
               __builtin_cpu_supports("avx512vpopcntdq");
#endif
    return cpu == NULLNET_CPU_AUTO || cpu == NULLNET_CPU_PORTABLE;
}
