/* Probing and filling one bucket of an edge set, for kernels. */
#ifndef NN_GRAPH_BUCKET_H
#define NN_GRAPH_BUCKET_H

#include "graph/edge_set.h"

#ifdef __SSE2__
#include <immintrin.h>
#endif

/* The last slot heads the spill list, and may equal a tag by chance. */
#define NN_EDGE_SLOTS ((1U << NN_SPILL_SLOT) - 1)

/* Bit i is set if slot i holds `value`. */
NN_INLINE unsigned nn_slots_holding(const uint32_t *bucket, uint32_t value) {
#if NN_VECTOR_BYTES >= 32
    __m256i slots = _mm256_loadu_si256((const __m256i_u *)bucket);
    __m256i equal = _mm256_cmpeq_epi32(slots, _mm256_set1_epi32((int)value));
    return (unsigned)_mm256_movemask_ps(_mm256_castsi256_ps(equal));
#elif defined(__SSE2__)
    __m128i wanted = _mm_set1_epi32((int)value);
    __m128i low = _mm_cmpeq_epi32(_mm_load_si128((const __m128i *)bucket), wanted);
    __m128i high = _mm_cmpeq_epi32(_mm_load_si128((const __m128i *)bucket + 1), wanted);
    __m128i words = _mm_packs_epi32(low, high);
    return (unsigned)_mm_movemask_epi8(_mm_packs_epi16(words, _mm_setzero_si128()));
#else
    unsigned slots = 0;
    for (unsigned slot = 0; slot < NN_BUCKET_SIZE; slot++)
        slots |= (unsigned)(bucket[slot] == value) << slot;
    return slots;
#endif
}

/* Given a bucket's empty slots: has it one to spare, and no spill list? Only then does a probe tell
 * the whole story. */
NN_INLINE bool nn_bucket_is_plain(unsigned empty_slots) {
    return empty_slots > 1U << NN_SPILL_SLOT;
}

/* Writes `tag` to the first of the empty slots, and returns that slot. With AVX2 it stores the
 * whole bucket, because that address is known early: where speculative store bypass is off, as on
 * many cloud machines, every later load waits for it. */
NN_INLINE uint32_t nn_bucket_insert(uint32_t *bucket, unsigned empty_slots, uint32_t tag) {
#if NN_VECTOR_BYTES >= 32
    static const alignas(32) uint32_t only[NN_SPILL_SLOT][NN_BUCKET_SIZE] = {
        [0][0] = ~0U, [1][1] = ~0U, [2][2] = ~0U, [3][3] = ~0U,
        [4][4] = ~0U, [5][5] = ~0U, [6][6] = ~0U};
    uint32_t slot = _tzcnt_u32(empty_slots);
    *(__m256i_u *)bucket |= *(const __m256i *)only[slot] & _mm256_set1_epi32((int)tag);
#else
    uint32_t slot = (uint32_t)__builtin_ctz(empty_slots);
    bucket[slot] = tag;
#endif
    return slot;
}

#endif
