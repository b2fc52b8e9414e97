/* Rows with a bit for each source of a batch, or each hub, in the widest vectors that a kernel has.
 */
#ifndef NN_METRIC_BIT_ROWS_H
#define NN_METRIC_BIT_ROWS_H

#include "metric/search.h"

#if NN_VECTOR_BYTES >= 32
#include <immintrin.h>
#endif

constexpr int NN_ROW_VECTORS = NN_BATCH_SOURCES / 8 / NN_VECTOR_BYTES;
constexpr int NN_VECTOR_LANES = NN_VECTOR_BYTES / 4;

typedef uint32_t nn_lanes NN_VECTOR_IN_MEMORY(NN_VECTOR_BYTES);

typedef struct nn_wide_row {
    nn_lanes vectors[NN_ROW_VECTORS];
} nn_wide_row;

#define NN_FOR_EACH_VECTOR(i) _Pragma("GCC unroll 4") for (int(i) = 0; (i) < NN_ROW_VECTORS; (i)++)

NN_INLINE nn_lanes nn_count_bits(nn_lanes bits) {
#if NN_VECTOR_BYTES == 64
    return (nn_lanes)_mm512_popcnt_epi32((__m512i)bits);
#elif NN_VECTOR_BYTES == 32
    const __m256i of_nibbles =
        _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
    __m256i bytes =
        _mm256_add_epi8(_mm256_shuffle_epi8(of_nibbles, (__m256i)(bits & 0x0F0F0F0F)),
                        _mm256_shuffle_epi8(of_nibbles, (__m256i)(bits >> 4 & 0x0F0F0F0F)));
    return (nn_lanes)_mm256_madd_epi16(_mm256_maddubs_epi16(bytes, _mm256_set1_epi8(1)),
                                       _mm256_set1_epi16(1));
#else
    bits -= bits >> 1 & 0x55555555;
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
    bits = (bits + (bits >> 4)) & 0x0F0F0F0F;
    bits += bits >> 8;
    return (bits + (bits >> 16)) & 0x3F;
#endif
}

NN_INLINE bool nn_has_bits(nn_lanes bits) {
#if NN_VECTOR_BYTES == 64
    return _mm512_test_epi32_mask((__m512i)bits, (__m512i)bits) != 0;
#elif NN_VECTOR_BYTES == 32
    return !_mm256_testz_si256((__m256i)bits, (__m256i)bits);
#else
    typedef uint64_t halves __attribute__((vector_size(NN_VECTOR_BYTES)));
    return (((halves)bits)[0] | ((halves)bits)[1]) != 0;
#endif
}

#endif
