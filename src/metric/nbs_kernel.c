/* A block's sums stay in registers while its rows stream past. */
#include "metric/nbs.h"

#include <math.h>

size_t NN_KERNEL(nn_nbs_sum)(const nn_nbs *nbs, const nn_nbs_term *terms, size_t count,
                             nn_nbs_pair *found) {
    size_t beyond = 0;
    for (size_t first = 0; first < nbs->pairs->count; first += NN_NBS_BLOCK) {
        const float *block = nbs->values + first * nbs->rows;
        float sums[NN_NBS_BLOCK] = {};
        for (size_t k = 0; k < count; k++) {
            const float *row = block + terms[k].row * NN_NBS_BLOCK;
#pragma GCC unroll 64
            for (size_t i = 0; i < NN_NBS_BLOCK; i++)
                sums[i] += terms[k].sign * row[i];
        }
        int any = 0;
        for (size_t i = 0; i < NN_NBS_BLOCK; i++)
            any |= fabsf(sums[i]) > nbs->limit;
        for (size_t i = 0; any && i < NN_NBS_BLOCK; i++)
            if (fabsf(sums[i]) > nbs->limit)
                found[beyond++] = (nn_nbs_pair){(uint32_t)(first + i), sums[i]};
    }
    return beyond;
}
