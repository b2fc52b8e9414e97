/* A point's nearest centre has the greatest dot product less half its squared length, so most of
 * the work is one product of matrices. */
#include "fit/kmeans.h"

#include <math.h>
#include <string.h>

constexpr int SAMPLE_BASE = 2048;
constexpr int SAMPLE_A_CENTRE = 128;
constexpr int MOST_ROUNDS = 40;
constexpr int ROWS_AT_ONCE = 256;

typedef struct clustering {
    nn_network *network;
    size_t k;
    nn_tall sample, centres, best; /* centres are columns */
    nn_tall offers, offered_products, products;
    float *lengths, *distances; /* squared, by row of the sample */
    double *sums;
    uint32_t *labels, *sizes;
} clustering;

static float squared_length(const float *values, size_t count, size_t stride) {
    float sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += values[i * stride] * values[i * stride];
    return sum;
}

static void set_column(nn_tall matrix, size_t column, const float *values) {
    for (size_t i = 0; i < matrix.rows; i++)
        nn_row(matrix, i)[column] = values[i];
}

/* Each centre is the best of a vector's worth of rows, drawn by their squared distances. */
static void choose_centres(clustering *run) {
    size_t rows = run->sample.rows;
    for (size_t row = 0; row < rows; row++)
        run->distances[row] = 4 * run->lengths[row] + 1;
    for (size_t centre = 0; centre < run->k; centre++) {
        double total = 0;
        for (size_t row = 0; row < rows; row++)
            run->sums[row] = total += run->distances[row];
        size_t offered[NN_LANES], best = 0;
        float lengths[NN_LANES], costs[NN_LANES] = {};
        for (size_t lane = 0; lane < NN_LANES; lane++) {
            double target = nullnet_random_unit(&run->network->random) * total;
            offered[lane] = 0;
            for (size_t span = rows; span > 1; span -= span / 2)
                offered[lane] += run->sums[offered[lane] + span / 2 - 1] <= target ? span / 2 : 0;
            set_column(run->offers, lane, nn_row(run->sample, offered[lane]));
            lengths[lane] = run->lengths[offered[lane]];
        }
        run->network->kernels->multiply(run->sample, run->offers, run->offered_products, false);
        for (size_t row = 0; row < rows; row++) {
            float *after = nn_row(run->offered_products, row), own = run->lengths[row],
                  before = centre ? run->distances[row] : INFINITY;
            for (size_t lane = 0; lane < NN_LANES; lane++) {
                float distance = own + lengths[lane] - 2 * after[lane];
                costs[lane] += after[lane] = NN_MIN(before, distance);
            }
        }
        for (size_t lane = 1; centre > 0 && lane < NN_LANES; lane++)
            best = costs[lane] < costs[best] ? lane : best;
        set_column(run->centres, centre, nn_row(run->sample, offered[best]));
        for (size_t row = 0; row < rows; row++)
            run->distances[row] = NN_MAX(nn_row(run->offered_products, row)[best], 0);
    }
}

/* Returns the sum of squared distances, less that of the points' squared lengths. */
static double assign(const clustering *run, nn_tall points, nn_tall centres, uint32_t *labels) {
    float halves[2 * NULLNET_MAX_BLOCKS];
    double cost = 0;
    for (size_t centre = 0; centre < run->k; centre++)
        halves[centre] = squared_length(centres.values + centre, centres.rows, centres.width) / 2;
    for (size_t first = 0; first < points.rows; first += ROWS_AT_ONCE) {
        nn_tall part = nn_rows_from(points, first, ROWS_AT_ONCE);
        run->network->kernels->multiply(part, centres, run->products, false);
        for (size_t row = 0; row < part.rows; row++) {
            float top = -INFINITY;
            uint32_t label = 0;
            for (uint32_t centre = 0; centre < run->k; centre++) {
                float score = nn_row(run->products, row)[centre] - halves[centre];
                label = score > top ? centre : label;
                top = NN_MAX(score, top);
            }
            labels[first + row] = label;
            cost -= 2 * top;
        }
    }
    return cost;
}

static void move_centres(clustering *run) {
    size_t width = run->sample.width;
    memset(run->sums, 0, run->k * width * sizeof *run->sums);
    memset(run->sizes, 0, run->k * sizeof *run->sizes);
    for (size_t row = 0; row < run->sample.rows; row++) {
        run->sizes[run->labels[row]]++;
        for (size_t i = 0; i < width; i++)
            run->sums[run->labels[row] * width + i] += nn_row(run->sample, row)[i];
    }
    for (size_t centre = 0; centre < run->k; centre++)
        for (size_t i = 0; run->sizes[centre] > 0 && i < width; i++)
            nn_row(run->centres, i)[centre] =
                (float)(run->sums[centre * width + i] / run->sizes[centre]);
}

static double settle(clustering *run) {
    double cost = assign(run, run->sample, run->centres, run->labels), before = INFINITY;
    for (int round = 0; round < MOST_ROUNDS && before - cost > 3e-4 * fabs(cost); round++) {
        move_centres(run);
        before = cost;
        cost = assign(run, run->sample, run->centres, run->labels);
    }
    return cost;
}

/* Points can coincide, and leave a label unused. */
static void use_every_label(const clustering *run, size_t rows, uint32_t *labels) {
    memset(run->sizes, 0, run->k * sizeof *run->sizes);
    for (size_t row = 0; row < rows; row++)
        run->sizes[labels[row]]++;
    for (uint32_t label = 0; label < run->k; label++) {
        for (; run->sizes[label] == 0 && rows > 0; rows--) {
            if (run->sizes[labels[rows - 1]] > 1) {
                run->sizes[labels[rows - 1]]--;
                run->sizes[labels[rows - 1] = label]++;
            }
        }
    }
}

nullnet_status nn_kmeans(nn_network *network, nn_tall points, size_t k, size_t starts,
                         uint32_t *labels) {
    nn_arena arena = {};
    size_t rows = NN_MIN(points.rows, SAMPLE_BASE + SAMPLE_A_CENTRE * k), width = points.width;
    clustering run = {.network = network,
                      .k = k,
                      .sample = nn_take_tall(&arena, rows, width),
                      .centres = nn_take_tall(&arena, width, k),
                      .best = nn_take_tall(&arena, width, k),
                      .offers = nn_take_tall(&arena, width, NN_LANES),
                      .offered_products = nn_take_tall(&arena, rows, NN_LANES),
                      .products = nn_take_tall(&arena, ROWS_AT_ONCE, k),
                      .lengths = NN_TAKE(&arena, rows, float),
                      .distances = NN_TAKE(&arena, rows, float),
                      .sums = NN_TAKE(&arena, rows + k * width, double),
                      .labels = NN_TAKE(&arena, rows, uint32_t),
                      .sizes = NN_TAKE(&arena, k, uint32_t)};
    nullnet_status status = arena.failed ? nn_no_memory(network->error) : NULLNET_OK;
    for (size_t row = 0; status == NULLNET_OK && row < rows; row++) {
        memcpy(nn_row(run.sample, row), nn_row(points, row * points.rows / rows),
               width * sizeof(float));
        run.lengths[row] = squared_length(nn_row(run.sample, row), width, 1);
    }
    double least = INFINITY;
    for (size_t start = 0; status == NULLNET_OK && start < starts; start++) {
        choose_centres(&run);
        double cost = settle(&run);
        if (cost < least)
            memcpy(run.best.values, run.centres.values, width * run.centres.width * sizeof(float));
        least = fmin(least, cost);
        status = nn_job_poll(network->job, network->error);
    }
    if (status == NULLNET_OK) {
        assign(&run, points, run.best, labels);
        use_every_label(&run, points.rows, labels);
    }
    nn_arena_free(&arena);
    return status;
}
