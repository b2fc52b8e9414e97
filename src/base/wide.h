/* Counts too large for 64 bits. */
#ifndef NN_BASE_WIDE_H
#define NN_BASE_WIDE_H

#include <math.h>
#include <stdint.h>

__extension__ typedef __int128 nn_int128;
__extension__ typedef unsigned __int128 nn_uint128;

/* A count kept twice: modulo 2^128, and roughly. The second tells whether the first is all of it,
 * even after terms that were too large have cancelled. */
typedef struct __attribute__((packed, aligned(8))) nn_wide {
    nn_uint128 wrapped;
    double rough;
} nn_wide;

static inline nn_wide nn_wide_of(int64_t count) {
    return (nn_wide){(nn_uint128)count, (double)count};
}

static inline nn_wide nn_wide_sum(nn_wide a, nn_wide b) {
    return (nn_wide){a.wrapped + b.wrapped, a.rough + b.rough};
}

static inline nn_wide nn_wide_product(nn_wide a, nn_wide b) {
    return (nn_wide){a.wrapped * b.wrapped, a.rough * b.rough};
}

static inline bool nn_wide_is_exact(nn_wide count) {
    return fabs(count.rough - (double)count.wrapped) < 0x1p127;
}

static inline double nn_wide_value(nn_wide count) {
    return nn_wide_is_exact(count) ? (double)count.wrapped : count.rough;
}

#endif
