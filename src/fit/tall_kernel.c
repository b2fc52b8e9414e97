/* Each loop keeps a strip of up to four vectors of a row in registers. */
#include "fit/vector.h"

constexpr int STRIP = 4;
/* Floats are summed over so many rows before they join a double. */
constexpr int ROWS_IN_A_SUM = 128;
constexpr int EDGES_AHEAD = 16;
constexpr int LEAST_SPARSE_WIDTH = 48;

#define IN_STRIPS(width, call, ...)                                                                \
    for (size_t column = 0; column < (width); column += STRIP * NN_VECTOR_LANES) {                 \
        size_t left = ((width) - column) / NN_VECTOR_LANES;                                        \
        if (left == 1)                                                                             \
            call(column, 1, __VA_ARGS__);                                                          \
        else if (left == 2)                                                                        \
            call(column, 2, __VA_ARGS__);                                                          \
        else if (left == 3)                                                                        \
            call(column, 3, __VA_ARGS__);                                                          \
        else                                                                                       \
            call(column, STRIP, __VA_ARGS__);                                                      \
    }

NN_INLINE void gather_strip(size_t column, int vectors, nn_gathering job) {
    const uint32_t *neighbours = job.lists.neighbours,
                   *last = neighbours + job.lists.starts[job.out.rows];
    for (size_t row = 0; row < job.out.rows; row++) {
        nn_vector sums[STRIP] = {}, *out = nn_strip_of(job.out, row, column);
        const uint32_t *end = neighbours + job.lists.starts[row + 1];
        for (const uint32_t *at = neighbours + job.lists.starts[row]; at < end; at++) {
            const nn_vector *in = nn_strip_of(job.in, *at, column);
            const nn_vector *ahead =
                nn_strip_of(job.in, last - at > EDGES_AHEAD ? at[EDGES_AHEAD] : 0, column);
            __builtin_prefetch(ahead);
            if (vectors > 2)
                __builtin_prefetch(ahead + vectors - 1);
            for (int v = 0; v < vectors; v++)
                sums[v] += in[v];
        }
        for (int v = 0; job.scales && v < vectors; v++)
            sums[v] *= job.gain * job.scales[row];
        for (int v = 0; job.own && v < vectors; v++)
            sums[v] +=
                job.own_gain * ((const nn_vector *)(job.own + row * job.out.width + column))[v] +
                job.old_gain * out[v];
        for (int v = 0; v < vectors; v++)
            out[v] = sums[v];
    }
}

static void gather(const nn_gathering *job){IN_STRIPS(job -> out.width, gather_strip, *job)}

NN_INLINE void cross_strip(size_t column, int vectors, nn_tall a, nn_tall b, const float *weights,
                           double *sums) {
    for (size_t i = 0; i < a.width; i += 2) {
        nn_vector parts[2][STRIP] = {{}};
        for (size_t row = 0; row < a.rows; row++) {
            float weight = weights ? weights[row] : 1;
            for (size_t k = 0; k < 2; k++)
                for (int v = 0; v < vectors; v++)
                    parts[k][v] += weight * nn_row(a, row)[i + k] * nn_strip_of(b, row, column)[v];
        }
        for (size_t k = 0; k < 2; k++)
            for (int v = 0; v < vectors; v++)
                for (int lane = 0; lane < NN_VECTOR_LANES; lane++)
                    sums[(i + k) * b.width + column + (size_t)(v * NN_VECTOR_LANES + lane)] +=
                        parts[k][v][lane];
    }
}

/* Beliefs in many blocks are nearly all 0. */
static bool is_sparse(nn_tall tall) {
    size_t filled = 0;
    if (tall.width < LEAST_SPARSE_WIDTH)
        return false;
    for (size_t i = 0; i < tall.rows * tall.width; i++)
        filled += tall.values[i] != 0;
    return filled < tall.rows * tall.width / 4;
}

static void add_multiple(nn_vector *restrict sums, float times, const nn_vector *restrict row,
                         size_t width) {
    for (size_t v = 0; v < width / NN_VECTOR_LANES; v++)
        sums[v] += times * row[v];
}

static void cross_sparse(nn_tall a, nn_tall b, double *sums) {
    for (size_t row = 0; row < a.rows; row++)
        for (size_t i = 0; i < a.width; i++)
            if (nn_row(a, row)[i] != 0)
                for (size_t j = 0; j < b.width; j++)
                    sums[i * b.width + j] += nn_row(a, row)[i] * nn_row(b, row)[j];
}

static void cross(nn_tall a, nn_tall b, const float *weights, double *sums) {
    if (!weights && is_sparse(a)) {
        cross_sparse(a, b, sums);
        return;
    }
    for (size_t first = 0; first < a.rows; first += ROWS_IN_A_SUM)
        IN_STRIPS(b.width, cross_strip, nn_rows_from(a, first, ROWS_IN_A_SUM),
                  nn_rows_from(b, first, ROWS_IN_A_SUM), weights ? weights + first : nullptr, sums)
}

/* Two rows at a time; an odd last row is done twice. */
NN_INLINE void multiply_strip(size_t column, int vectors, nn_tall a, nn_tall factor, nn_tall out,
                              bool add) {
    for (size_t row = 0; row < a.rows; row += 2) {
        size_t rows[2] = {row, NN_MIN(row + 1, a.rows - 1)};
        nn_vector sums[2][STRIP] = {{}};
        for (int k = 0; add && k < 2; k++)
            for (int v = 0; v < vectors; v++)
                sums[k][v] = nn_strip_of(out, rows[k], column)[v];
        for (size_t i = 0; i < factor.rows; i++)
            for (int k = 0; k < 2; k++)
                for (int v = 0; v < vectors; v++)
                    sums[k][v] += nn_row(a, rows[k])[i] * nn_strip_of(factor, i, column)[v];
        for (int k = 0; k < 2; k++)
            for (int v = 0; v < vectors; v++)
                nn_strip_of(out, rows[k], column)[v] = sums[k][v];
    }
}

static void multiply(nn_tall a, nn_tall factor, nn_tall out, bool add) {
    if (!add || !is_sparse(a)) {
        IN_STRIPS(out.width, multiply_strip, a, factor, out, add)
        return;
    }
    for (size_t row = 0; row < a.rows; row++)
        for (size_t i = 0; i < factor.rows; i++)
            if (nn_row(a, row)[i] != 0)
                add_multiple(nn_strip_of(out, row, 0), nn_row(a, row)[i], nn_strip_of(factor, i, 0),
                             out.width);
}

static void normalise_exponentials(nn_tall rows) {
    for (size_t row = 0; row < rows.rows; row++)
        nn_normalise_exponentials(nn_strip_of(rows, row, 0), rows.width);
}

const nn_tall_kernels *NN_KERNEL(nn_get_tall_kernels)(void) {
    static const nn_tall_kernels kernels = {.gather = gather,
                                            .cross = cross,
                                            .multiply = multiply,
                                            .normalise_exponentials = normalise_exponentials};
    return &kernels;
}
