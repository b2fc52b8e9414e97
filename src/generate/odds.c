/* The weights are fitted by Newton steps, one class of equal block and degree at a time, and the
 * rates likewise. */
#include "generate/odds.h"

#include <string.h>

#include "base/memory.h"
#include "base/sort.h"

/* A key is a block, and then a degree's exponent and first bits. */
constexpr int DEGREE_BITS = 36;
constexpr int FRACTION_BITS = 24;
constexpr int FEWEST_SWEEPS = 30;
constexpr int MOST_SWEEPS = 20000;

typedef struct degree_class {
    double size, degree, weight;
    double loops; /* expected between a member and its twin, were that allowed */
} degree_class;

typedef struct solver {
    nn_odds *odds;
    const double *ends;
    degree_class *classes;
    uint32_t *class_of; /* by node, from 1 */
    size_t *firsts;     /* the classes of each block */
    double *loops;      /* by block */
} solver;

static inline double chance_from(double odds) {
    return odds / (1 + odds);
}

/* Adds the edges that a member of `own` expects in a block, and their variance. */
static void expect(const solver *solver, const degree_class *own, size_t block, double rate,
                   double *expected, double *slope) {
    const degree_class *end = solver->classes + solver->firsts[block + 1];
    for (const degree_class *other = solver->classes + solver->firsts[block];
         rate > 0 && other < end; other++) {
        double odds = own->weight * other->weight * rate, absent = 1 / (1 + odds);
        double links = (other->size - (other == own)) * odds * absent;
        *expected += links;
        *slope += links * absent * (other == own ? 2 : 1);
    }
}

/* Returns the relative error before the step. */
static double take_step(double *factor, double wanted, double expected, double slope) {
    double step = fmin(fmax((wanted - expected) / fmax(slope, 1e-300), -1), 1);
    *factor = fmin(fmax(*factor * (2 + step) / (2 - step), 1e-90), 1e90);
    return fabs(expected / wanted - 1);
}

/* Returns the sum of log(1 + odds) over the loops, if that is asked for. */
static double count_loops(const solver *solver, bool with_logarithms) {
    const nn_odds *odds = solver->odds;
    double logarithms = 0;
    for (size_t i = 0; i < solver->firsts[odds->blocks]; i++)
        solver->classes[i].loops = 0;
    memset(solver->loops, 0, odds->blocks * sizeof *solver->loops);
    for (uint32_t node = 0, twin = odds->twin; node < odds->twin; node++, twin++) {
        if (!solver->class_of[node] || !solver->class_of[twin])
            continue;
        degree_class *tail = &solver->classes[solver->class_of[node] - 1],
                     *head = &solver->classes[solver->class_of[twin] - 1];
        uint32_t block = odds->nodes[node].group;
        double product = tail->weight * head->weight *
                         odds->rates[block * odds->blocks + odds->nodes[twin].group];
        tail->loops += chance_from(product) / tail->size;
        head->loops += chance_from(product) / head->size;
        solver->loops[block] += chance_from(product);
        logarithms += with_logarithms ? log1p(product) : 0;
    }
    return logarithms;
}

static double fit_weights(const solver *solver) {
    size_t blocks = solver->odds->blocks;
    double worst = 0;
    count_loops(solver, false);
    for (size_t a = 0; a < blocks; a++) {
        for (size_t i = solver->firsts[a]; i < solver->firsts[a + 1]; i++) {
            degree_class *own = &solver->classes[i];
            double expected = -own->loops, slope = 0;
            for (size_t b = 0; b < blocks; b++)
                expect(solver, own, b, solver->odds->rates[a * blocks + b], &expected, &slope);
            worst = fmax(worst, take_step(&own->weight, own->degree, expected, slope));
        }
    }
    return worst;
}

static double fit_rates(const solver *solver) {
    size_t blocks = solver->odds->blocks;
    double worst = 0, *rates = solver->odds->rates;
    count_loops(solver, false);
    for (size_t a = 0; a < blocks; a++) {
        for (size_t b = a; b < blocks; b++) {
            double expected = b == a + blocks / 2 ? -solver->loops[a] : 0, slope = 0;
            for (size_t i = solver->firsts[a]; i < solver->firsts[a + 1]; i++) {
                double own_expected = 0, own_slope = 0;
                expect(solver, &solver->classes[i], b, rates[a * blocks + b], &own_expected,
                       &own_slope);
                expected += solver->classes[i].size * own_expected;
                slope += solver->classes[i].size * own_slope;
            }
            if (rates[a * blocks + b] > 0)
                worst = fmax(worst, take_step(&rates[a * blocks + b], solver->ends[a * blocks + b],
                                              expected, slope));
            rates[b * blocks + a] = rates[a * blocks + b];
        }
    }
    return worst;
}

static double log_likelihood(const solver *solver) {
    size_t blocks = solver->odds->blocks;
    double sum = count_loops(solver, true);
    for (size_t pair = 0; pair < blocks * blocks; pair++) {
        size_t a = pair / blocks, b = pair % blocks;
        double rate = solver->odds->rates[pair];
        sum += rate > 0 ? solver->ends[pair] * log(rate) / 2 : 0;
        for (size_t i = solver->firsts[a]; rate > 0 && a <= b && i < solver->firsts[a + 1]; i++) {
            const degree_class *own = &solver->classes[i];
            for (const degree_class *other = a < b ? solver->classes + solver->firsts[b] : own;
                 other < solver->classes + solver->firsts[b + 1]; other++)
                sum -= own->size * (other == own ? (own->size - 1) / 2 : other->size) *
                       log1p(own->weight * other->weight * rate);
        }
    }
    for (const degree_class *own = solver->classes; own < solver->classes + solver->firsts[blocks];
         own++)
        sum += own->size * own->degree * log(own->weight);
    return sum;
}

static size_t count_classes(const uint64_t *keys, size_t count, unsigned ignored_bits) {
    size_t classes = count > 0;
    for (size_t i = 1; i < count; i++)
        classes += keys[i] >> ignored_bits != keys[i - 1] >> ignored_bits;
    return classes;
}

/* Positive doubles sort as their bits do. */
static bool classify(solver *solver, size_t most_classes, nn_sortable *order) {
    const nn_odds *odds = solver->odds;
    size_t placed = 0, count = 0;
    for (uint32_t node = 0; node < odds->count; node++) {
        uint64_t bits = nn_bits_of(odds->nodes[node].value);
        order->keys[placed] =
            (uint64_t)odds->nodes[node].group << DEGREE_BITS | bits >> (64 - DEGREE_BITS);
        order->payloads[placed].index = node;
        placed += odds->nodes[node].value > 0;
    }
    nn_sort(order, placed, 0);
    unsigned ignored_bits = 0;
    while (ignored_bits < FRACTION_BITS &&
           count_classes(order->keys, placed, ignored_bits) > most_classes)
        ignored_bits += ignored_bits < FRACTION_BITS - 8 ? 4 : 1;
    /* Nodes of one degree differ in the loops that they leave out, which matters in a small
     * digraph. */
    bool apart = odds->twin && placed <= most_classes;
    solver->classes = nn_allocate_zeroed(
        apart ? placed : count_classes(order->keys, placed, ignored_bits), sizeof(degree_class));
    for (size_t i = 0; solver->classes && i < placed; i++) {
        const nullnet_planted *node = &odds->nodes[order->payloads[i].index];
        count +=
            i == 0 || apart || order->keys[i] >> ignored_bits != order->keys[i - 1] >> ignored_bits;
        solver->classes[count - 1].size++;
        solver->classes[count - 1].degree += node->value;
        solver->class_of[order->payloads[i].index] = (uint32_t)count;
        solver->firsts[node->group + 1] = count;
    }
    for (size_t block = 0; block < odds->blocks; block++)
        solver->firsts[block + 1] = NN_MAX(solver->firsts[block + 1], solver->firsts[block]);
    return solver->classes != nullptr;
}

/* From the classic chances. The loops are borrowed for the blocks' total degrees. */
static void start_classic(const solver *solver) {
    size_t blocks = solver->odds->blocks;
    double *totals = solver->loops;
    for (size_t a = 0; a < blocks; a++) {
        for (size_t i = solver->firsts[a]; i < solver->firsts[a + 1]; i++)
            totals[a] += solver->classes[i].degree;
        for (size_t i = solver->firsts[a]; i < solver->firsts[a + 1]; i++) {
            solver->classes[i].degree /= solver->classes[i].size;
            solver->classes[i].weight = solver->classes[i].degree / sqrt(totals[a]);
        }
    }
    for (size_t pair = 0; pair < blocks * blocks; pair++)
        solver->odds->rates[pair] =
            !solver->ends ? 1
            : solver->ends[pair] > 0
                ? solver->ends[pair] / sqrt(totals[pair / blocks] * totals[pair % blocks])
                : 0;
}

static void solve(const solver *solver, nn_odds_fit *fit) {
    nn_odds *odds = solver->odds;
    size_t classes = solver->firsts[odds->blocks];
    size_t sweeps =
        NN_MIN(NN_MAX(fit->most_work / (classes * classes + 1), FEWEST_SWEEPS), MOST_SWEEPS);
    start_classic(solver);
    do {
        fit->error = fit_weights(solver);
        if (fit->ends)
            fit->error = fmax(fit->error, fit_rates(solver));
    } while (--sweeps > 0 && fit->error > fit->tolerance);
    fit->log_likelihood = fit->ends ? log_likelihood(solver) : 0;
    for (uint32_t node = 0; node < odds->count; node++) {
        if (solver->class_of[node] == 0)
            continue;
        const degree_class *class = &solver->classes[solver->class_of[node] - 1];
        double degree = odds->nodes[node].value;
        odds->nodes[node].value = class->weight * degree / class->degree;
        fit->log_likelihood += degree != class->degree ? degree * log(degree / class->degree) : 0;
    }
}

bool nn_odds_solve(nn_odds *odds, nn_odds_fit *fit) {
    solver solver = {.odds = odds,
                     .ends = fit->ends,
                     .class_of = nn_allocate_zeroed(odds->count, sizeof(uint32_t)),
                     .firsts = nn_allocate_zeroed(odds->blocks + 1, sizeof(size_t)),
                     .loops = nn_allocate_zeroed(odds->blocks, sizeof(double))};
    nn_sortable order;
    bool allocated = nn_sortable_create(&order, odds->count, true) && solver.class_of &&
                     solver.firsts && solver.loops && classify(&solver, fit->most_classes, &order);
    nn_sortable_free(&order);
    if (allocated)
        solve(&solver, fit);
    free(solver.classes);
    free(solver.class_of);
    free(solver.firsts);
    free(solver.loops);
    return allocated;
}

typedef struct group_pair {
    const double *weights;
    double rate;
} group_pair;

static inline double chance_of(void *opaque, uint32_t row, uint32_t column) {
    const group_pair *pair = opaque;
    return chance_from(pair->weights[row] * pair->weights[column] * pair->rate);
}

bool nn_odds_draw(const nn_odds *odds, const nn_groups *groups, nullnet_random *random,
                  nn_emitter *emitter) {
    bool linked = true;
    for (const nn_group *a = groups->groups; linked && a < groups->groups + groups->count; a++) {
        for (const nn_group *b = groups->groups; linked && b <= a; b++) {
            group_pair pair = {groups->weights, odds->rates[a->block * odds->blocks + b->block]};
            linked = nn_link_pairs(emitter, random, b->places, a->places,
                                   chance_from(a->heaviest * b->heaviest * pair.rate), chance_of,
                                   &pair, groups->nodes);
        }
    }
    return linked;
}
