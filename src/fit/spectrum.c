/* Subspace iteration with a Chebyshev filter (Zhou and Saad 2007), on L times its transpose. A
 * block of vectors finds repeated values, which a single Lanczos vector would miss. Vectors are
 * kept divided by the root of D + tau, so that a product is a plain sum over neighbours. */
#include "fit/spectrum.h"

#include <math.h>
#include <string.h>

#include "base/parallel.h"
#include "fit/square.h"

constexpr int FIRST_WIDTH = 16;
/* Enough products to bring out a value that is a few per cent beyond the bulk. */
constexpr int FEWEST_STEPS = 14;
constexpr int MOST_STEPS = 60;
constexpr int MOST_PRECISE_STEPS = 2000;
constexpr int MOST_STEPS_A_FILTER = 8;
constexpr int FEW_ARCS = 1 << 14; /* up to which all the fewest steps are made, for a better gap */
constexpr int SHARES = 16;
constexpr int FEWEST_ARCS_FOR_SHARES = 1 << 18;
constexpr int ROWS_AT_ONCE = 64;

typedef struct solver {
    nn_network *network;
    nn_spectrum *spectrum;
    float *weights[2], *inverses[2]; /* D + tau, by side */
    nn_tall left, older, right, factor;
    double *gram, *form, *basis, *partial_sums;
    size_t shares;
    nn_arena arena; /* of all that depends on the width */
    nullnet_status status;
} solver;

/* One of the three operations on tall matrices, shared among threads by ranges of rows. */
typedef struct operation {
    solver *solver;
    const nn_gathering *gathering;
    nn_tall a, b;
    const float *weights;
} operation;

/* The hubs come first, so ranges are cut by their arcs and nodes together. */
static size_t first_row_of(const solver *solver, size_t share) {
    const nn_network *network = solver->network;
    size_t low = 0, high = network->nodes;
    double wanted = (network->arcs + 4.0 * network->nodes) * (double)share / (double)solver->shares;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (network->lists[0].starts[middle] + 4.0 * (double)middle < wanted)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static nullnet_status run_share(void *shared, void *worker, size_t share, nullnet_error *) {
    const operation *operation = shared;
    const solver *solver = operation->solver;
    const nn_tall_kernels *kernels = solver->network->kernels;
    size_t first = first_row_of(solver, share), rows = first_row_of(solver, share + 1) - first;
    size_t width = solver->left.width;
    if (operation->gathering) {
        nn_gathering part = *operation->gathering;
        part.lists.starts += first;
        part.scales += first;
        part.own = part.own ? part.own + first * width : nullptr;
        part.out = nn_rows_from(part.out, first, rows);
        kernels->gather(&part);
    } else if (operation->weights) {
        kernels->cross(nn_rows_from(operation->a, first, rows),
                       nn_rows_from(operation->b, first, rows), operation->weights + first,
                       memset(solver->partial_sums + share * width * width, 0,
                              width * width * sizeof(double)));
    } else {
        for (size_t done = 0; done < rows; done += ROWS_AT_ONCE) {
            nn_tall part =
                nn_rows_from(operation->a, first + done, NN_MIN(ROWS_AT_ONCE, rows - done));
            memcpy(worker, part.values, part.rows * width * sizeof(float));
            kernels->multiply((nn_tall){.values = worker, .rows = part.rows, .width = width},
                              solver->factor, part, false);
        }
    }
    return NULLNET_OK;
}

static void run(operation operation) {
    solver *solver = operation.solver;
    bool rotates = !operation.gathering && !operation.weights;
    nn_loop loop = {.shared = &operation,
                    .limit = solver->shares,
                    .worker_size = rotates ? ROWS_AT_ONCE * solver->left.width * sizeof(float) : 0,
                    .run = run_share,
                    .is_inner = true};
    if (solver->status == NULLNET_OK)
        solver->status = nn_loop_run(&loop, solver->network->job, solver->network->error);
}

static void cross(solver *solver, nn_tall a, nn_tall b, int side, double *sums) {
    size_t entries = a.width * a.width;
    run((operation){.solver = solver, .a = a, .b = b, .weights = solver->weights[side]});
    memset(sums, 0, entries * sizeof *sums);
    for (size_t share = 0; share < solver->shares; share++)
        for (size_t i = 0; i < entries; i++)
            sums[i] += solver->partial_sums[share * entries + i];
}

static void find_right(solver *solver) {
    run((operation){.solver = solver,
                    .gathering = &(nn_gathering){.lists = solver->network->lists[1],
                                                 .in = solver->left,
                                                 .out = solver->right,
                                                 .scales = solver->inverses[1],
                                                 .gain = 1}});
}

static void rotate_by_basis(solver *solver, nn_tall vectors) {
    size_t width = vectors.width;
    for (size_t i = 0; i < width * width; i++)
        solver->factor.values[i] = (float)solver->basis[i % width * width + i / width];
    run((operation){.solver = solver, .a = vectors});
}

/* Rayleigh-Ritz: makes the columns orthonormal, and the best estimates that their span holds.
 * The right vectors are left to match. */
static void refresh(solver *solver) {
    size_t width = solver->left.width;
    find_right(solver);
    cross(solver, solver->left, solver->left, 0, solver->gram);
    cross(solver, solver->right, solver->right, 1, solver->form);
    nn_orthonormalise(solver->gram, solver->basis, width);
    nn_change_basis(solver->form, solver->basis, solver->gram, width);
    nn_diagonalise(solver->form, solver->basis, width);
    rotate_by_basis(solver, solver->left);
    rotate_by_basis(solver, solver->right);
    nn_spectrum *spectrum = solver->spectrum;
    spectrum->outliers = 0;
    for (size_t i = 0; i < width; i++) {
        spectrum->values[i] = sqrt(fmax(solver->form[i * (width + 1)], 0));
        spectrum->outliers += spectrum->values[i] > spectrum->bulk_edge;
    }
}

static void randomise_columns(solver *solver, size_t first) {
    uint32_t words[NULLNET_MAX_BLOCKS * 2];
    nullnet_random *random = &solver->network->random;
    size_t width = solver->left.width;
    for (size_t row = 0; first < width && row < solver->left.rows; row++) {
        NN_KERNEL_FOR(random->cpu, nn_random_words)(random, words, nn_width_for(width - first));
        float scale = sqrtf(solver->inverses[0][row]) * 0x1p-31F;
        for (size_t column = first; column < width; column++)
            nn_row(solver->left, row)[column] = (float)(int32_t)words[column - first] * scale;
    }
}

/* Keeps the columns that there are, and adds random ones. */
static void widen(solver *solver, size_t columns) {
    nn_arena *arena = &solver->arena, old = *arena;
    nn_tall narrow = solver->left;
    size_t nodes = solver->network->nodes, width = nn_width_for(columns), entries = width * width;
    *arena = (nn_arena){};
    solver->left = nn_take_tall(arena, nodes, width);
    for (size_t row = 0; solver->left.values && row < narrow.rows; row++)
        memcpy(nn_row(solver->left, row), nn_row(narrow, row), narrow.width * sizeof(float));
    nn_arena_free(&old);
    solver->right = nn_take_tall(arena, nodes, width);
    solver->older = nn_take_tall(arena, nodes, width);
    solver->factor = nn_take_tall(arena, width, width);
    solver->gram = NN_TAKE(arena, entries, double);
    solver->form = NN_TAKE(arena, entries, double);
    solver->basis = NN_TAKE(arena, entries, double);
    solver->partial_sums = NN_TAKE(arena, solver->shares * entries, double);
    solver->spectrum->values = NN_TAKE(arena, width, double);
    solver->spectrum->count = NN_MIN(width, nodes);
    if (arena->failed) {
        solver->status = nn_no_memory(solver->network->error);
        return;
    }
    randomise_columns(solver, narrow.width);
    /* The leading vector is nearly known, and filters need its value from the start. */
    for (size_t row = 0; narrow.width == 0 && row < nodes; row++)
        nn_row(solver->left, row)[0] =
            (float)nn_degree(solver->network, 0, row) * solver->inverses[0][row];
    refresh(solver);
}

/* Damps all below the smallest value in hand. The largest grows fastest, and may gain only so much
 * before floats lose the rest; more once the columns are nearly free of it. Where even one step
 * would gain more, as in a dense graph, it is a plain product. Returns the steps. */
static size_t filter(solver *solver, double largest, double most_gain) {
    const nn_spectrum *spectrum = solver->spectrum;
    size_t alive = spectrum->count;
    while (alive > 1 && spectrum->values[alive - 1] == 0)
        alive--;
    randomise_columns(solver, alive);
    double least_cut = 2 * largest * largest / (most_gain + 1),
           cut = fmax(pow(spectrum->values[alive - 1], 2), least_cut),
           top = 2 * largest * largest / cut - 1;
    size_t steps = 0;
    for (double gain = top, before = 1;
         steps == 0 || (gain <= most_gain && steps < MOST_STEPS_A_FILTER); steps++) {
        float twice = steps == 0 ? 1 : 2;
        if (steps > 0 || alive < solver->left.width)
            find_right(solver);
        run((operation){.solver = solver,
                        .gathering = &(nn_gathering){.lists = solver->network->lists[0],
                                                     .in = solver->right,
                                                     .out = solver->older,
                                                     .scales = solver->inverses[0],
                                                     .own = solver->left.values,
                                                     .gain = twice * (float)(2 / cut),
                                                     .own_gain = cut > least_cut ? -twice : 0,
                                                     .old_gain = 1 - twice}});
        nn_tall newer = solver->older;
        solver->older = solver->left;
        solver->left = newer;
        double next = 2 * top * gain - before;
        before = gain;
        gain = next;
    }
    return steps;
}

/* How far a filter of that many steps favours the last wanted value over the rest and the bulk. It
 * leaves an error far below the change that it made. */
static double lead_of(const nn_spectrum *spectrum, size_t wanted, size_t steps) {
    if (wanted >= spectrum->count || spectrum->outliers < wanted)
        return 1;
    double ratio =
        spectrum->values[wanted - 1] / fmax(spectrum->values[wanted], spectrum->bulk_edge);
    return exp(2 * (double)steps * acosh(ratio));
}

static void iterate(solver *solver, nn_spectrum_options options) {
    nn_spectrum *spectrum = solver->spectrum;
    double before[2 * NULLNET_MAX_BLOCKS], tolerance = options.precise ? 1e-6 : 2e-3,
                                           most_gain = 1000;
    size_t most_steps = options.precise ? MOST_PRECISE_STEPS : MOST_STEPS;
    /* A random start holds 1/sqrt(n) of each vector. */
    double fewest_steps =
        options.for_faint_blocks ? 4 * log(solver->network->nodes / 16.0) : FEWEST_STEPS;
    for (size_t steps = 0; solver->status == NULLNET_OK && steps < most_steps;) {
        size_t width = solver->left.width;
        memcpy(before, spectrum->values, width * sizeof *before);
        size_t more = filter(solver, fmax(spectrum->values[0], 0.01), most_gain);
        steps += more;
        most_gain = fmin(most_gain * 10, 3e4);
        refresh(solver);
        if (!options.wanted && spectrum->outliers + 3 > width &&
            width < NN_MIN(options.most + 3, solver->left.rows)) {
            widen(solver, NN_MIN(width + NN_MAX(width / 2, 16), options.most + 3));
            steps /= 2;
            most_gain = 100;
            continue;
        }
        size_t needed = options.wanted ? options.wanted : NN_MIN(spectrum->outliers, options.most);
        double lead = options.wanted && solver->network->arcs > FEW_ARCS
                          ? lead_of(spectrum, options.wanted, more)
                          : 1;
        bool settled = (double)steps >= fewest_steps || lead > 1;
        for (size_t i = 0; i < NN_MIN(needed, width); i++)
            settled &= spectrum->values[i] - before[i] < tolerance * lead;
        if (settled)
            break;
    }
}

/* The eigenvectors of L itself, within the span. One that has not converged mixes both ends of the
 * bulk, and keeps its magnitude. */
static void find_signs(solver *solver) {
    size_t width = solver->left.width;
    cross(solver, solver->left, solver->right, 0, solver->form);
    for (size_t i = 0; i < width * width; i++)
        solver->basis[i] = i % (width + 1) == 0;
    nn_change_basis(solver->form, solver->basis, solver->gram, width);
    nn_diagonalise(solver->form, solver->basis, width);
    rotate_by_basis(solver, solver->left);
    for (size_t i = 0; i < width; i++)
        if (solver->form[i * (width + 1)] < -0.9 * solver->spectrum->values[i])
            solver->spectrum->values[i] *= -1;
}

static void finish(solver *solver) {
    nn_spectrum *spectrum = solver->spectrum;
    int sides = solver->network->sides;
    if (sides == 1)
        find_signs(solver);
    spectrum->vectors[0] = solver->left;
    spectrum->vectors[1] = sides == 1 ? solver->left : solver->right;
    for (int side = 0; side < sides; side++) {
        float scales[2 * NULLNET_MAX_BLOCKS];
        for (size_t i = 0; i < solver->left.width; i++)
            scales[i] = side == 0                    ? 1
                        : spectrum->values[i] > 1e-3 ? (float)(1 / spectrum->values[i])
                                                     : 0;
        for (size_t row = 0; row < solver->left.rows; row++) {
            float root =
                nn_degree(solver->network, side, row) ? sqrtf(solver->weights[side][row]) : 0;
            for (size_t i = 0; i < solver->left.width; i++)
                nn_row(spectrum->vectors[side], row)[i] *= root * scales[i];
        }
    }
}

static double regulariser(const nn_network *network, int side, bool for_faint_blocks) {
    double linked = 0, squares = 0;
    for (uint32_t node = 0; node < network->nodes; node++) {
        double degree = nn_degree(network, side, node);
        linked += degree > 0;
        squares += degree * degree;
    }
    return for_faint_blocks ? fmax(squares / network->arcs - 2, 0) : network->arcs / linked;
}

/* Returns tau. */
static double weigh_side(solver *solver, int side, nn_spectrum_options options) {
    const nn_network *network = solver->network;
    double tau = options.regularised ? regulariser(network, side, options.for_faint_blocks) : 0;
    for (uint32_t node = 0; node < network->nodes; node++) {
        uint32_t degree = nn_degree(network, side, node);
        solver->weights[side][node] = (float)(degree + tau);
        solver->inverses[side][node] = degree ? (float)(1 / (degree + tau)) : 0;
    }
    return tau;
}

nullnet_status nn_find_spectrum(nn_network *network, nn_spectrum_options options,
                                nn_spectrum *spectrum) {
    *spectrum = (nn_spectrum){.sides = network->sides};
    solver solver = {.network = network,
                     .spectrum = spectrum,
                     .shares = network->arcs < FEWEST_ARCS_FOR_SHARES ? 1 : SHARES};
    size_t nodes = network->nodes;
    float *block = nn_allocate(4 * nodes, sizeof *block);
    if (!block)
        return nn_no_memory(network->error);
    /* For a two-mode graph with unequal mean degrees, the bulk's edge takes both. */
    double edge = 0;
    for (int side = 0; side < 2; side++) {
        solver.weights[side] = block + (size_t)side * nodes;
        solver.inverses[side] = block + (size_t)(side + 2) * nodes;
        edge += 0.5 / sqrt(weigh_side(&solver, side, options) + 1);
    }
    if (options.allows_for_density)
        edge *= sqrt(1 - network->arcs / (double)nodes / (double)nodes);
    spectrum->bulk_edge = options.regularised ? edge : NAN;
    nn_job_stage(network->job, "finding the spectrum", 0);
    widen(&solver, options.wanted ? options.wanted + NN_MAX(options.wanted / 5, 4) : FIRST_WIDTH);
    iterate(&solver, options);
    if (solver.status == NULLNET_OK)
        finish(&solver);
    spectrum->arena = solver.arena;
    free(block);
    return solver.status;
}
