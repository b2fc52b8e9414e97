/* Each loop keeps a strip of up to four vectors of a row in registers. */
#include "base/memory.h"
#include "fit/tall.h"

/* Two halves, where the processor has no wider vector. */
#ifdef __AVX2__
#define VECTOR_LANES 8
#else
#define VECTOR_LANES 4
#endif

typedef float vector __attribute__((vector_size(VECTOR_LANES * sizeof(float)), may_alias));
typedef int32_t integers __attribute__((vector_size(VECTOR_LANES * sizeof(float))));

enum {
    STRIP = 4,
    /* Floats are summed over so many rows before they join a double. */
    ROWS_IN_A_SUM = 128,
    EDGES_AHEAD = 16
};

#define IN_STRIPS(width, call, ...)                                                                \
    for (size_t column = 0; column < (width); column += STRIP * VECTOR_LANES) {                    \
        size_t left = ((width)-column) / VECTOR_LANES;                                             \
        if (left == 1)                                                                             \
            call(column, 1, __VA_ARGS__);                                                          \
        else if (left == 2)                                                                        \
            call(column, 2, __VA_ARGS__);                                                          \
        else if (left == 3)                                                                        \
            call(column, 3, __VA_ARGS__);                                                          \
        else                                                                                       \
            call(column, STRIP, __VA_ARGS__);                                                      \
    }

NN_INLINE vector *strip_of(nn_tall tall, size_t row, size_t column) {
    return (vector *)(nn_row(tall, row) + column);
}

NN_INLINE void gather_strip(size_t column, int vectors, nn_gathering job) {
    const uint32_t *neighbours = job.lists.neighbours,
                   *last = neighbours + job.lists.starts[job.out.rows];
    for (size_t row = 0; row < job.out.rows; row++) {
        vector sums[STRIP] = {{0}}, *out = strip_of(job.out, row, column);
        const uint32_t *end = neighbours + job.lists.starts[row + 1];
        for (const uint32_t *at = neighbours + job.lists.starts[row]; at < end; at++) {
            const vector *in = strip_of(job.in, *at, column);
            const vector *ahead =
                strip_of(job.in, last - at > EDGES_AHEAD ? at[EDGES_AHEAD] : 0, column);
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
                job.own_gain * ((const vector *)(job.own + row * job.out.width + column))[v] +
                job.old_gain * out[v];
        for (int v = 0; v < vectors; v++)
            out[v] = sums[v];
    }
}

static void gather(const nn_gathering *job){IN_STRIPS(job->out.width, gather_strip, *job)}

NN_INLINE void cross_strip(size_t column, int vectors, nn_tall a, nn_tall b, const float *weights,
                           double *sums) {
    for (size_t i = 0; i < a.width; i += 2) {
        vector parts[2][STRIP] = {{{0}}};
        for (size_t row = 0; row < a.rows; row++) {
            float weight = weights ? weights[row] : 1;
            for (size_t k = 0; k < 2; k++)
                for (int v = 0; v < vectors; v++)
                    parts[k][v] += weight * nn_row(a, row)[i + k] * strip_of(b, row, column)[v];
        }
        for (size_t k = 0; k < 2; k++)
            for (int v = 0; v < vectors; v++)
                for (int lane = 0; lane < VECTOR_LANES; lane++)
                    sums[(i + k) * b.width + column + (size_t)(v * VECTOR_LANES + lane)] +=
                        parts[k][v][lane];
    }
}

static void cross(nn_tall a, nn_tall b, const float *weights, double *sums) {
    for (size_t first = 0; first < a.rows; first += ROWS_IN_A_SUM)
        IN_STRIPS(b.width, cross_strip, nn_rows_from(a, first, ROWS_IN_A_SUM),
                  nn_rows_from(b, first, ROWS_IN_A_SUM), weights ? weights + first : NULL, sums)
}

/* Two rows at a time; an odd last row is done twice. */
NN_INLINE void multiply_strip(size_t column, int vectors, nn_tall a, nn_tall factor, nn_tall out,
                              bool add) {
    for (size_t row = 0; row < a.rows; row += 2) {
        size_t rows[2] = {row, NN_MIN(row + 1, a.rows - 1)};
        vector sums[2][STRIP] = {{{0}}};
        for (int k = 0; add && k < 2; k++)
            for (int v = 0; v < vectors; v++)
                sums[k][v] = strip_of(out, rows[k], column)[v];
        for (size_t i = 0; i < factor.rows; i++)
            for (int k = 0; k < 2; k++)
                for (int v = 0; v < vectors; v++)
                    sums[k][v] += nn_row(a, rows[k])[i] * strip_of(factor, i, column)[v];
        for (int k = 0; k < 2; k++)
            for (int v = 0; v < vectors; v++)
                strip_of(out, rows[k], column)[v] = sums[k][v];
    }
}

static void multiply(nn_tall a, nn_tall factor, nn_tall out,
                     bool add){IN_STRIPS(out.width, multiply_strip, a, factor, out, add)}

/* Of numbers up to 0, to five digits; below e^-25, 0, which keeps later products normal. */
NN_INLINE vector exponentials(vector x) {
    integers is_kept = x > -25;
    vector power = (vector)((integers)x & is_kept) * 1.44269504F;
    integers whole = __builtin_convertvector(power - 0.5F, integers);
    vector rest = (power - __builtin_convertvector(whole, vector)) * 0.69314718F;
    vector series =
        1 +
        rest * (1 + rest * (0.5F + rest * (1.0F / 6 + rest * (1.0F / 24 + rest * (1.0F / 120)))));
    return (vector)(((integers)series + whole * (1 << 23)) & is_kept);
}

static void normalise_exponentials(nn_tall rows) {
    size_t vectors = rows.width / VECTOR_LANES;
    for (size_t row = 0; row < rows.rows; row++) {
        vector *values = strip_of(rows, row, 0), tops = values[0];
        for (size_t v = 1; v < vectors; v++) {
            integers higher = values[v] > tops;
            tops = (vector)(((integers)values[v] & higher) | ((integers)tops & ~higher));
        }
        float top = tops[0], sums[NN_LANES] = {0};
        for (int lane = 1; lane < VECTOR_LANES; lane++)
            top = NN_MAX(top, tops[lane]);
        for (size_t v = 0; v < vectors; v++)
            values[v] = exponentials(values[v] - top);
        for (size_t column = 0; column < rows.width; column += NN_LANES)
            for (size_t lane = 0; lane < NN_LANES; lane++)
                sums[lane] += nn_row(rows, row)[column + lane];
        float scale = 1 / (((sums[0] + sums[4]) + (sums[1] + sums[5])) +
                           ((sums[2] + sums[6]) + (sums[3] + sums[7])));
        for (size_t v = 0; v < vectors; v++)
            values[v] *= scale;
    }
}

const nn_tall_kernels *NN_KERNEL(nn_get_tall_kernels)(void) {
    static const nn_tall_kernels kernels = {.gather = gather,
                                            .cross = cross,
                                            .multiply = multiply,
                                            .normalise_exponentials = normalise_exponentials};
    return &kernels;
}
