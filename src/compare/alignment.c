/* A relabelling of two step graphons is a coupling: how much of each step of one lies on each step
 * of the other. The search raises their inner product by exchanging mass between two pairs of
 * steps, by the best amount, so it can split steps as well as permute them. The problem is not
 * convex, so it starts from several orders, and the result is an upper bound. */
#include "compare/alignment.h"

#include <math.h>
#include <string.h>

#include "base/arena.h"
#include "base/error.h"
#include "base/random.h"
#include "generate/surface.h"
#include "platform/order.h"

constexpr int FORMULA_STEPS = 240;
constexpr int ORDERED_STARTS = 3;
constexpr int MOST_STARTS = 40;

/* In updated entries. */
constexpr double WORK_FOR_A_START = 4e8;
constexpr double WORK_FOR_RANDOM_STARTS = 1e8;

typedef struct aligner {
    nn_steps steps[2];
    double means[2], squares[2];
    double *degrees[2];
    uint32_t *orders[2];
    double *coupling, *field; /* the second is F * coupling * G */
    double *spare;
    uint32_t *support;
    double least_gain, work;
} aligner;

static void summarise(aligner *aligner, int side) {
    const nn_steps *steps = &aligner->steps[side];
    for (size_t a = 0; a < steps->count; a++) {
        for (size_t b = 0; b < steps->count; b++) {
            double value = steps->values[a * steps->count + b];
            aligner->degrees[side][a] += steps->widths[b] * value;
            aligner->squares[side] += steps->widths[a] * steps->widths[b] * value * value;
        }
        aligner->means[side] += steps->widths[a] * aligner->degrees[side][a];
    }
}

static int compare_degrees(const void *first, const void *second, void *degrees) {
    uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
    double x = ((const double *)degrees)[a], y = ((const double *)degrees)[b];
    return x != y ? (x > y) - (x < y) : (a > b) - (a < b);
}

/* As they are, one reversed, both by degree, and then at random. */
static void choose_orders(aligner *aligner, size_t start, nullnet_random *random) {
    for (int side = 0; side < 2; side++) {
        uint32_t count = (uint32_t)aligner->steps[side].count, *order = aligner->orders[side];
        for (uint32_t i = 0; i < count; i++)
            order[i] = start == 1 && side == 1 ? count - 1 - i : i;
        if (start == 2)
            nn_sort_indices(order, count, compare_degrees, aligner->degrees[side]);
        if (start >= ORDERED_STARTS)
            nn_shuffle(random, order, count);
    }
}

/* Adds `amount` times the outer product of two rows. */
static void add_to_field(aligner *aligner, const double *first, const double *second,
                         double amount) {
    size_t rows = aligner->steps[0].count, columns = aligner->steps[1].count;
    for (size_t a = 0; a < rows; a++) {
        double *restrict field = aligner->field + a * columns, factor = amount * first[a];
        for (size_t b = 0; b < columns; b++)
            field[b] += factor * second[b];
    }
    aligner->work += (double)(rows * columns);
}

/* Lays the two orders side by side. */
static void couple(aligner *aligner) {
    const nn_steps *f = &aligner->steps[0], *g = &aligner->steps[1];
    memset(aligner->coupling, 0, f->count * g->count * sizeof(double));
    memset(aligner->field, 0, f->count * g->count * sizeof(double));
    double used[2] = {0, 0};
    for (size_t i = 0, j = 0; i < f->count && j < g->count;) {
        size_t a = aligner->orders[0][i], b = aligner->orders[1][j];
        double mass = fmin(f->widths[a] - used[0], g->widths[b] - used[1]);
        aligner->coupling[a * g->count + b] = mass;
        add_to_field(aligner, f->values + a * f->count, g->values + b * g->count, mass);
        bool ends_a = (used[0] += mass) >= f->widths[a] - 1e-14,
             ends_b = (used[1] += mass) >= g->widths[b] - 1e-14;
        used[0] *= !ends_a;
        used[1] *= !ends_b;
        i += ends_a;
        j += ends_b;
    }
}

/* Moves mass from (a, b) and (c, d) to (a, d) and (c, b). The gain is quadratic in the amount. */
static bool exchange(aligner *aligner, size_t first, size_t second) {
    size_t rows = aligner->steps[0].count, columns = aligner->steps[1].count;
    size_t a = first / columns, b = first % columns, c = second / columns, d = second % columns;
    const double *f = aligner->steps[0].values, *g = aligner->steps[1].values,
                 *field = aligner->field;
    double *coupling = aligner->coupling, amount = NN_MIN(coupling[first], coupling[second]);
    double slope =
        2 * (field[a * columns + d] + field[c * columns + b] - field[first] - field[second]);
    double bend = (f[a * (rows + 1)] + f[c * (rows + 1)] - 2 * f[a * rows + c]) *
                  (g[b * (columns + 1)] + g[d * (columns + 1)] - 2 * g[b * columns + d]);
    if (bend < 0)
        amount = NN_MIN(amount, slope / (-2 * bend));
    if (amount <= 0 || amount * (slope + amount * bend) <= aligner->least_gain)
        return false;
    coupling[first] -= amount;
    coupling[second] -= amount;
    coupling[a * columns + d] += amount;
    coupling[c * columns + b] += amount;
    for (size_t i = 0; i < rows; i++)
        aligner->spare[i] = f[a * rows + i] - f[c * rows + i];
    for (size_t j = 0; j < columns; j++)
        aligner->spare[rows + j] = g[d * columns + j] - g[b * columns + j];
    add_to_field(aligner, aligner->spare, aligner->spare + rows, amount);
    return true;
}

/* Returns the inner product. */
static double climb(aligner *aligner) {
    size_t entries = aligner->steps[0].count * aligner->steps[1].count;
    double most_work = aligner->work + WORK_FOR_A_START, product = 0;
    for (bool gained = true; gained && aligner->work < most_work;) {
        size_t count = 0;
        for (uint32_t i = 0; i < entries; i++)
            if (aligner->coupling[i] > 1e-13)
                aligner->support[count++] = i;
        gained = false;
        for (size_t i = 0; i < count && aligner->work < most_work;
             i++, aligner->work += 16 * (double)i)
            for (size_t j = 0; j < i; j++)
                gained |= exchange(aligner, aligner->support[i], aligner->support[j]);
    }
    for (size_t i = 0; i < entries; i++)
        product += aligner->coupling[i] * aligner->field[i];
    return product;
}

static nullnet_status search(aligner *aligner, nullnet_job *job, nullnet_comparison *comparison,
                             nullnet_error *error) {
    nullnet_random random;
    nn_random_start(&random, 0, "alignment", 0);
    summarise(aligner, 0);
    summarise(aligner, 1);
    const double *means = aligner->means, *squares = aligner->squares;
    aligner->least_gain = 1e-8 * sqrt(squares[0] * squares[1]);
    double best = 0;
    nullnet_status status = NULLNET_OK;
    for (size_t start = 0; status == NULLNET_OK && start < MOST_STARTS &&
                           (start < ORDERED_STARTS || aligner->work < WORK_FOR_RANDOM_STARTS);
         start++) {
        choose_orders(aligner, start, &random);
        couple(aligner);
        best = fmax(best, climb(aligner));
        status = nn_job_poll(job, error);
    }
    double plain = squares[0] + squares[1] - 2 * best;
    double scaled = squares[0] / (means[0] * means[0]) + squares[1] / (means[1] * means[1]) -
                    2 * best / (means[0] * means[1]);
    comparison->squared_distance = plain < 1e-12 * squares[0] ? 0 : plain;
    comparison->scaled_squared_distance = scaled < 1e-12 ? 0 : scaled;
    return status;
}

nullnet_status nn_align_graphons(const nullnet_graphon *first, const nullnet_graphon *second,
                                 nullnet_job *job, nullnet_comparison *comparison,
                                 nullnet_error *error) {
    aligner aligner = {};
    nn_arena arena = {};
    nullnet_status status = NULLNET_OK;
    for (int side = 0; status == NULLNET_OK && side < 2; side++) {
        status = nn_steps_of(side ? second : first, FORMULA_STEPS, 1, &aligner.steps[side], error);
        aligner.degrees[side] = NN_TAKE(&arena, aligner.steps[side].count, double);
        aligner.orders[side] = NN_TAKE(&arena, aligner.steps[side].count, uint32_t);
    }
    size_t rows = aligner.steps[0].count, columns = aligner.steps[1].count;
    aligner.coupling = NN_TAKE(&arena, rows * columns, double);
    aligner.field = NN_TAKE(&arena, rows * columns, double);
    aligner.support = NN_TAKE(&arena, rows * columns, uint32_t);
    aligner.spare = NN_TAKE(&arena, rows + columns, double);
    if (status == NULLNET_OK)
        status = arena.failed ? nn_no_memory(error) : search(&aligner, job, comparison, error);
    free(aligner.steps[0].widths);
    free(aligner.steps[1].widths);
    nn_arena_free(&arena);
    return status;
}
