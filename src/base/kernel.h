/* Kernels: functions written once, in a file named *_kernel.c, and compiled for each processor
 * by way of cmake/kernel.c.in.
 *
 * The header declares `NN_DECLARE_KERNEL(function_type, name)`, the source defines
 * `NN_KERNEL(name)`, and callers use `NN_KERNEL_FOR(cpu, name)(...)`. Kernels compute with
 * integers, or with floats in a fixed order, so that every variant gives the same bits. */
#ifndef NN_BASE_KERNEL_H
#define NN_BASE_KERNEL_H

#include <nullnet/base.h>

#include "platform/pages.h"

#ifndef NN_TARGET
#define NN_TARGET portable
#define NN_VECTOR_BYTES 16
#endif

#define NN_PASTE(name, target) name##_##target
#define NN_EXPAND_AND_PASTE(name, target) NN_PASTE(name, target)
#define NN_KERNEL(name) NN_EXPAND_AND_PASTE(name, NN_TARGET)

#ifdef NN_X86_KERNELS
#define NN_DECLARE_KERNEL(type, name) type name##_portable, name##_avx2, name##_avx512
#define NN_KERNEL_FOR(cpu, name)                                                                   \
    ((cpu) == NULLNET_CPU_AVX512 ? name##_avx512                                                   \
     : (cpu) == NULLNET_CPU_AVX2 ? name##_avx2                                                     \
                                 : name##_portable)
#else
#define NN_DECLARE_KERNEL(type, name) type name##_portable
#define NN_KERNEL_FOR(cpu, name) ((void)(cpu), name##_portable)
#endif

#define NN_INLINE [[gnu::always_inline]] static inline
#define NN_UNLIKELY(condition) __builtin_expect(!!(condition), 0)

/* What NULLNET_CPU_AUTO stands for. */
nullnet_cpu nn_best_cpu(void);

#endif
