#include "null/correlations.h"

#include <math.h>

#include <nullnet/null.h>

#include "base/memory.h"
#include "fit/dense.h"

constexpr int FEWEST_NODES = 3;
constexpr int FEWEST_TO_SHOW_A_FOLD = 10;
/* Most other matrices fail in a corner this small, at no cost. */
constexpr int CORNER = 256;

/* Covers single precision, and six significant digits. */
constexpr double LEAST_ROUNDING = 1e-5;
/* Rounding so coarse that it could excuse more than this proves nothing. */
constexpr double MOST_EXCUSED = 0.3;

/* 10^k for the fewest decimals, from 1 to 4, that spell every weight of at least that magnitude; or
 * 0. */
static double units_of(const nullnet_edge_list *graph, double least) {
    double units = 10;
    for (size_t i = 0; units <= 1e4 && i < graph->count; i++) {
        double weight = fabs(graph->weights[i]);
        while (units <= 1e4 && weight >= least &&
               fabs(weight * units - round(weight * units)) > 1e-7 * units)
            units *= 10;
    }
    return units <= 1e4 ? units : 0;
}

static int compare_falling(const void *a, const void *b) {
    double x = *(const double *)a, y = *(const double *)b;
    return (x < y) - (x > y);
}

/* Of the first `size` nodes. `values` has room for twice as many. False if memory ran out. */
static bool find_eigenvalues(const nullnet_edge_list *graph, size_t size, nullnet_job *job,
                             double *values) {
    nn_tall matrix = {.rows = size, .width = nn_dense_width(size)};
    matrix.values = nn_allocate_zeroed((size + 2) * matrix.width, sizeof(float));
    if (!matrix.values)
        return false;
    for (size_t node = 0; node < size; node++)
        nn_row(matrix, node)[node] = 1;
    for (size_t i = 0; i < graph->count; i++) {
        nullnet_edge edge = graph->edges[i];
        if (edge.from < size && edge.to < size)
            nn_row(matrix, edge.from)[edge.to] = nn_row(matrix, edge.to)[edge.from] =
                (float)graph->weights[i];
    }
    NN_KERNEL_FOR(job->run.cpu, nn_get_dense_kernels)
    ()->diagonalise(matrix, (nn_tall){}, values, nn_row(matrix, size), job);
    qsort(values, size, sizeof *values, compare_falling);
    free(matrix.values);
    return true;
}

static bool is_within_one(const nullnet_edge_list *graph) {
    bool within = graph->kind == NULLNET_UNDIRECTED && graph->weights && graph->nodes > 0;
    for (size_t i = 0; within && i < graph->count; i++)
        within = fabs(graph->weights[i]) <= 1 + LEAST_ROUNDING;
    return within;
}

nullnet_status nn_examine_correlations(const nullnet_edge_list *graph, nullnet_job *job,
                                       nn_correlations *correlations, nullnet_error *error) {
    *correlations = (nn_correlations){};
    if (!is_within_one(graph))
        return NULLNET_OK;
    /* Weights with a set number of significant digits are at their coarsest from 0.1 up. */
    double coarsest = units_of(graph, 0.1), rounding = coarsest > 0 ? 1 / coarsest : LEAST_ROUNDING;
    size_t most = graph->nodes <= NULLNET_MAX_SPECTRUM_NODES ? graph->nodes : 4 * CORNER;
    double *values = correlations->eigenvalues = nn_allocate_zeroed(2 * most, sizeof *values);
    nn_job_stage(job, "finding the eigenvalues", 0);
    for (size_t size = 0; size < most;) {
        size = size == 0 ? NN_MIN(most, CORNER) : most;
        if (!values || !find_eigenvalues(graph, size, job, values))
            return nn_no_memory(error);
        /* Independent errors of rounding move an eigenvalue by up to 0.58 of this. */
        if (job->cancelled || values[size - 1] < -fmin(rounding * sqrt((double)size), MOST_EXCUSED))
            return nn_job_poll(job, error);
    }
    double noise = fmax(-values[most - 1], 1e-7 * values[0]);
    while (correlations->rank < most && values[correlations->rank] > noise)
        correlations->rank++;
    correlations->units = units_of(graph, 0);
    return NULLNET_OK;
}

static double share_below(const nullnet_edge_list *list, double weight) {
    size_t heavier = 0;
    for (size_t i = 0; i < list->count; i++)
        heavier += list->weights[i] >= weight;
    return 1 - (double)heavier / (double)nn_possible_edges(list);
}

/* Correlations that are positive by nature thin out towards 0. Those that lost their signs do not:
 * an eighth or more lie below half their lower quartile. */
static bool pile_up_at_zero(const nullnet_edge_list *list) {
    double low = 0, quartile = 1;
    for (int step = 0; step < 24; step++)
        *(share_below(list, (low + quartile) / 2) < 0.25 ? &low : &quartile) = (low + quartile) / 2;
    return list->nodes >= FEWEST_TO_SHOW_A_FOLD && share_below(list, quartile / 2) > 0.08;
}

/* Few correlations are exactly 0. Small positive weights pass for correlations whatever they are,
 * so they need a diagonal to vouch for them. `*is_sure` if the eigenvalues have nothing to add. */
static nn_weights_kind judge_spread(const nullnet_graph *graph, bool *is_sure) {
    const nullnet_edge_list *list = &graph->list;
    double pairs = (double)nn_possible_edges(list), filled = (double)list->count / pairs, total = 0;
    bool has_diagonal = graph->loops_dropped == list->nodes;
    if (list->nodes < FEWEST_NODES || filled <= 0.4 || !is_within_one(list))
        return NN_PLAIN_WEIGHTS;
    for (size_t i = 0; i < list->count; i++) {
        if (list->weights[i] < 0)
            return filled > 0.5 ? NN_CORRELATIONS : NN_PLAIN_WEIGHTS;
        total += list->weights[i];
    }
    if (!has_diagonal && (filled < 0.95 || 2 * total <= list->nodes))
        return NN_PLAIN_WEIGHTS;
    if (!pile_up_at_zero(list))
        return filled < 0.95 ? NN_PLAIN_WEIGHTS : NN_CORRELATIONS;
    *is_sure = has_diagonal && 3 * total < (double)list->count;
    return NN_FOLDED_CORRELATIONS;
}

nullnet_status nn_recognise_correlations(const nullnet_graph *graph, nullnet_job *job,
                                         nn_weights_kind *kind, nullnet_error *error) {
    const nullnet_graph *whole = nullnet_graph_whole(graph);
    bool is_sure = false;
    *kind = NN_SERIES;
    if (whole->series.length > 0)
        return NULLNET_OK;
    *kind = judge_spread(whole, &is_sure);
    if (*kind == NN_PLAIN_WEIGHTS || is_sure)
        return NULLNET_OK;
    nn_correlations correlations;
    nullnet_status status = nn_examine_correlations(&whole->list, job, &correlations, error);
    *kind = correlations.rank > 0 ? *kind : NN_PLAIN_WEIGHTS;
    free(correlations.eigenvalues);
    return status;
}
