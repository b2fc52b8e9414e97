/* A node of block a passes its label on to so many new neighbours in each block b. With the two
 * greatest eigenvalues of that matrix, noise grows as the first, and the labels' trace as the
 * square of the second (Kesten and Stigum 1966). */
#include <math.h>

#include "base/arena.h"
#include "base/error.h"
#include "fit/square.h"
#include "generate/models.h"
#include "sweep/theory.h"

nullnet_status nn_find_signal(const nullnet_model *model, const nullnet_generated *generated,
                              double *signal, nullnet_error *error) {
    size_t k = nn_is_block_model(model) ? nn_count_blocks(model) : 0;
    *signal = NAN;
    if (k < 2 || k > NULLNET_MAX_FOUND_BLOCKS)
        return NULLNET_OK;
    nn_arena arena = {};
    double *squares = NN_TAKE(&arena, k, double), *matrix = NN_TAKE(&arena, k * k, double),
           *basis = NN_TAKE(&arena, k * k, double), nodes = (double)generated->planted_count;
    bool allocated = !arena.failed, is_symmetric = true;
    for (size_t node = 0; allocated && node < generated->planted_count; node++)
        squares[generated->planted[node].group] += pow(generated->planted[node].value, 2);
    for (size_t a = 0; allocated && a < k; a++) {
        for (size_t b = 0; b < k; b++) {
            double rate = nn_block_rate(model, nodes, a, b);
            is_symmetric &= rate == nn_block_rate(model, nodes, b, a);
            matrix[a * k + b] = rate * sqrt(squares[a] * squares[b]) * (model->directed ? 2 : 1);
        }
    }
    if (allocated && is_symmetric) {
        nn_diagonalise(matrix, basis, k);
        *signal = matrix[0] != 0 ? matrix[k + 1] * matrix[k + 1] / fabs(matrix[0]) : 0;
    }
    nn_arena_free(&arena);
    return allocated ? NULLNET_OK : nn_no_memory(error);
}
