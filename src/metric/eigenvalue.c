/* The leading eigenvalue of the adjacency matrix. It is wanted once a sample on every thread, and
 * alone, so a short iteration serves better than a general solver. */
#include <string.h>

#include "graph/components.h"
#include "metric/arithmetic.h"
#include "metric/workspace.h"

constexpr double TOLERANCE = 1e-14;

constexpr int MOST_LANCZOS_STEPS = 1 << 13;
constexpr int UNDAMPED_STEPS = 64;
constexpr int MOST_POWER_STEPS = 1 << 20;

/* In four parts, so that each addition need not wait for the last. */
NN_INLINE double sum_over(const nn_ranked *ranked, uint32_t rank, const double *vector) {
    const uint32_t *at = ranked->neighbours + ranked->lists[rank].start,
                   *end = ranked->neighbours + ranked->lists[rank].end;
    double sum = 0;
    for (; end - at >= 4; at += 4)
        sum += (vector[at[0]] + vector[at[1]]) + (vector[at[2]] + vector[at[3]]);
    for (; at < end; at++)
        sum += vector[*at];
    return sum;
}

/* The largest eigenvalue of a tridiagonal matrix. It lies above x if a pivot of the matrix minus x
 * is positive, which bisection uses. */
static double largest_root(const double *diagonal, const double *beside, size_t size, double low,
                           double high) {
    while (high - low > TOLERANCE / 4 * high) {
        double middle = (low + high) / 2, pivot = diagonal[0] - middle;
        for (size_t i = 1; i < size && pivot < 0; i++)
            pivot = diagonal[i] - middle - beside[i] * beside[i] / pivot;
        *(pivot < 0 ? &high : &low) = middle;
    }
    return high;
}

/* Lanczos's iteration, from the vector of ones. Its top eigenvalue needs no reorthogonalising. */
static nullnet_status symmetric_eigenvalue(const nullnet_view *view, double *value) {
    const nn_ranked *ranked = nn_view_ranked(view);
    uint32_t nodes = ranked->nodes;
    double *vector = nn_take(view, nodes, sizeof *vector),
           *previous = nn_take_zeroed(view, nodes, sizeof *previous),
           *diagonal = nn_take(view, MOST_LANCZOS_STEPS, sizeof *diagonal),
           *beside = nn_take(view, MOST_LANCZOS_STEPS + 1, sizeof *beside);
    if (nn_ran_out(view))
        return NULLNET_NO_MEMORY;
    for (uint32_t rank = 0; rank < nodes; rank++)
        vector[rank] = 1 / sqrt(nodes);
    double bound = nn_ranked_degree(ranked, nodes - 1);
    *value = beside[0] = 0;
    for (size_t step = 0, check = 6; step < MOST_LANCZOS_STEPS;) {
        double along = 0, squares = 0, *next = previous;
        for (uint32_t rank = 0; rank < nodes; rank++) {
            double sum = sum_over(ranked, rank, vector) - beside[step] * previous[rank];
            next[rank] = sum;
            along += sum * vector[rank];
        }
        for (uint32_t rank = 0; rank < nodes; rank++) {
            next[rank] -= along * vector[rank];
            squares += next[rank] * next[rank];
        }
        diagonal[step++] = along;
        beside[step] = sqrt(squares);
        bool exhausted = beside[step] < 1e-10 * bound;
        if (exhausted || step == check || step == MOST_LANCZOS_STEPS) {
            double before = *value;
            *value = largest_root(diagonal, beside, step, before, bound);
            if (exhausted || *value - before <= TOLERANCE * *value)
                break;
            if (nullnet_view_cancelled(view))
                return NULLNET_CANCELLED;
            check += 2 + step / 8;
        }
        double scale = 1 / beside[step];
        for (uint32_t rank = 0; rank < nodes; rank++)
            next[rank] *= scale;
        previous = vector;
        vector = next;
    }
    return NULLNET_OK;
}

/* Power iteration on one strong component, whose root the least and greatest growth bracket
 * (Collatz 1942). Adding a share of the old vector stops a periodic component from cycling. Entries
 * outside the component stay 0. */
static nullnet_status perron_root(const nullnet_view *view, const uint32_t *members, uint32_t count,
                                  double *vector, double *next, double *value) {
    const nn_ranked *out = nn_view_one_way(view, NN_OUT);
    for (uint32_t i = 0; i < count; i++)
        vector[members[i]] = 1;
    double least = 0, most = INFINITY;
    for (size_t step = 1; most > *value && most - least > 20 * TOLERANCE * least; step++) {
        double largest = 0, kept = step < UNDAMPED_STEPS ? 0.02 : 0.3;
        least = INFINITY;
        most = 0;
        for (uint32_t i = 0; i < count; i++) {
            double sum = sum_over(out, members[i], vector), own = vector[members[i]];
            /* Far down a long chain an entry is too small to divide by, and too small to matter. */
            least = own > 1e-200 ? NN_MIN(least, sum / own) : least;
            most = own > 1e-200 ? NN_MAX(most, sum / own) : most;
            next[i] = sum;
            largest = NN_MAX(largest, sum);
        }
        for (uint32_t i = 0; i < count; i++)
            vector[members[i]] = (1 - kept) / largest * next[i] + kept * vector[members[i]];
        if (step == MOST_POWER_STEPS) {
            *value = NAN;
            return NULLNET_OK;
        }
        if (step % 64 == 0 && nullnet_view_cancelled(view))
            return NULLNET_CANCELLED;
    }
    *value = fmax(*value, most);
    for (uint32_t i = 0; i < count; i++)
        vector[members[i]] = 0;
    return NULLNET_OK;
}

static nullnet_status directed_eigenvalue(const nullnet_view *view, double *value) {
    const nn_ranked *out = nn_view_one_way(view, NN_OUT);
    size_t nodes = view->graph.nodes;
    uint32_t *order = nn_take(view, nodes, sizeof *order),
             *ends = nn_take(view, nodes, sizeof *ends);
    uint32_t *spare = nn_take(view, 4 * nodes, sizeof *spare);
    double *vector = nn_take_zeroed(view, 2 * nodes, sizeof *vector);
    if (nn_ran_out(view))
        return NULLNET_NO_MEMORY;
    nullnet_status status = NULLNET_OK;
    uint32_t count = nn_find_strong_components(out, order, ends, spare);
    for (uint32_t i = 0, first = 0; status == NULLNET_OK && !isnan(*value) && i < count;
         first = ends[i++])
        if (ends[i] - first > 1)
            status =
                perron_root(view, order + first, ends[i] - first, vector, vector + nodes, value);
    return status;
}

static nullnet_status eigenvalue(const nullnet_view *view, double *value) {
    *value = 0;
    nullnet_status status = view->graph.count == 0 ? NULLNET_OK
                            : view->graph.kind == NULLNET_DIRECTED
                                ? directed_eigenvalue(view, value)
                                : symmetric_eigenvalue(view, value);
    *value = nn_rounded(*value);
    return status;
}

const nullnet_metric nn_metric_eigenvalue = {
    .name = "eigenvalue",
    .definition = "leading eigenvalue of the adjacency matrix",
    .undefined_when = "a million steps of power iteration did not settle",
    .kinds = NULLNET_ANY_KIND,
    .compute = eigenvalue,
};
