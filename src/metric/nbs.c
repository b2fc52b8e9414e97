#include "metric/nbs.h"

#include <math.h>

#include "base/job.h"
#include "graph/components.h"
#include "graph/edge_index.h"
#include "graph/graph.h"

/* What is left of values that are all the same is rounding. */
constexpr double LEAST_SPREAD = 1e-13;

/* The sum of squares that lies between the groups is this many times the square of the sum. */
static double between_groups(const nn_nbs *nbs) {
    const nn_grouping *grouping = nbs->grouping;
    double rows = (double)nbs->rows, seconds = 0;
    for (size_t i = 0; i < grouping->count; i++)
        seconds += grouping->is_second[i];
    return grouping->is_paired ? 1 / rows : rows / seconds / (rows - seconds);
}

static double degrees_of_freedom(const nn_nbs *nbs) {
    return (double)nbs->rows - (nbs->grouping->is_paired ? 1 : 2);
}

double nn_nbs_t(const nn_nbs *nbs, float sum) {
    double share = fmin(between_groups(nbs) * sum * sum, 1 - 1e-7);
    return copysign(sqrt(degrees_of_freedom(nbs) * share / (1 - share)), sum);
}

/* Adds one network's weights, times the sign, at its pairs. */
static void add_weights(const nn_cohort *cohort, const nn_edge_index *index, size_t network,
                        double sign, double *row) {
    const nullnet_graph *graph = cohort->graphs[network];
    const uint32_t *numbers = cohort->numbers[network];
    for (size_t i = 0; i < graph->list.count; i++) {
        nullnet_edge ends = {numbers[graph->edges[i].from], numbers[graph->edges[i].to]};
        row[nn_edge_index_find(index, ends)] += sign * (graph->weights ? graph->weights[i] : 1);
    }
}

static void fill_row(const nn_cohort *cohort, const nn_edge_index *index, size_t number,
                     double *row) {
    bool is_paired = cohort->grouping.is_paired;
    memset(row, 0, cohort->joint->list.count * sizeof *row);
    add_weights(cohort, index, number << is_paired, 1, row);
    if (is_paired)
        add_weights(cohort, index, 2 * number + 1, -1, row);
}

/* Three passes, for the means, the spreads and the scaled values, need no table of doubles. */
static nullnet_status scale_values(nn_nbs *nbs, const nn_cohort *cohort, const nn_edge_index *index,
                                   double *room, nullnet_job *job, nullnet_error *error) {
    size_t pairs = nbs->pairs->count;
    double *row = room, *means = row + pairs, *squares = means + pairs;
    for (int pass = cohort->grouping.is_paired; pass < 3; pass++) {
        for (size_t number = 0; number < nbs->rows; number++) {
            if (nn_job_poll(job, error) != NULLNET_OK)
                return NULLNET_CANCELLED;
            fill_row(cohort, index, number, row);
            for (size_t i = 0; pass == 0 && i < pairs; i++)
                means[i] += row[i] / (double)nbs->rows;
            for (size_t i = 0; pass == 1 && i < pairs; i++)
                squares[i] += (row[i] - means[i]) * (row[i] - means[i]);
            for (size_t i = 0; pass == 2 && i < pairs; i++) {
                double spread = sqrt(squares[i]);
                nbs->values[(i / NN_NBS_BLOCK * nbs->rows + number) * NN_NBS_BLOCK +
                            i % NN_NBS_BLOCK] =
                    spread > LEAST_SPREAD * (double)nbs->rows * fabs(means[i])
                        ? (float)((row[i] - means[i]) / spread)
                        : 0;
            }
        }
    }
    return NULLNET_OK;
}

nullnet_status nn_nbs_create(nn_nbs *nbs, const nn_cohort *cohort, double threshold,
                             nullnet_job *job, nullnet_error *error) {
    const nullnet_edge_list *pairs = &cohort->joint->list;
    *nbs = (nn_nbs){.pairs = pairs,
                    .grouping = &cohort->grouping,
                    .rows = cohort->grouping.count >> cohort->grouping.is_paired};
    if (degrees_of_freedom(nbs) < 1)
        return NN_FAIL(error, NULLNET_BAD_INPUT,
                       "the metric 'nbs' needs at least three networks, or two subjects");
    if (cohort->gap.in_matrix)
        return NN_FAIL(
            error, NULLNET_BAD_INPUT,
            "the metric 'nbs' needs the same nodes in every matrix, and %s lacks '%.60s'",
            cohort->gap.network, cohort->gap.node);
    double square = threshold * threshold;
    nbs->limit = (float)sqrt(square / (square + degrees_of_freedom(nbs)) / between_groups(nbs));
    size_t padded = (pairs->count / NN_NBS_BLOCK + 1) * NN_NBS_BLOCK;
    nullnet_status status =
        nn_job_fit_memory(job, (double)padded * (4 * (double)nbs->rows + 48), 8 * (double)padded,
                          "the networks have too many different edges", error);
    if (status != NULLNET_OK)
        return status;
    nn_edge_index index = {};
    double *room = nn_allocate_zeroed(3 * pairs->count, sizeof *room);
    nbs->values = nn_allocate_zeroed(padded, nbs->rows * sizeof *nbs->values);
    status = room && nbs->values && nn_edge_index_load(&index, pairs, pairs->edges)
                 ? scale_values(nbs, cohort, &index, room, job, error)
                 : nn_no_memory(error);
    nn_edge_index_free(&index);
    free(room);
    return status;
}

/* The values add up to 0, so the smaller group will do. */
static size_t list_terms(const nn_nbs *nbs, const bool *is_second, nn_nbs_term *terms) {
    size_t count = 0, seconds = 0;
    for (size_t i = 0; i < nbs->grouping->count; i++)
        seconds += is_second[i];
    bool of_second = 2 * seconds < nbs->rows;
    for (uint32_t row = 0; row < nbs->rows; row++) {
        if (nbs->grouping->is_paired)
            terms[count++] = (nn_nbs_term){row, is_second[2 * row] ? -1 : 1};
        else if (is_second[row] == of_second)
            terms[count++] = (nn_nbs_term){row, of_second ? -1 : 1};
    }
    return count;
}

bool nn_nbs_find(const nn_nbs *nbs, const bool *is_second, nullnet_cpu cpu, nn_scratch *scratch,
                 nn_nbs_components *found) {
    const nullnet_edge_list *all = nbs->pairs;
    nn_nbs_pair *pairs =
        nn_scratch_reserve(scratch, all->count + nbs->rows + all->nodes + 1, sizeof *pairs);
    if (!pairs)
        return false;
    nn_nbs_term *terms = (nn_nbs_term *)(pairs + all->count);
    uint32_t *parents = (uint32_t *)(terms + nbs->rows), *edges = parents + all->nodes, largest = 0;
    size_t count =
        NN_KERNEL_FOR(cpu, nn_nbs_sum)(nbs, terms, list_terms(nbs, is_second, terms), pairs);
    for (uint32_t node = 0; node < all->nodes; node++) {
        parents[node] = node;
        edges[node] = 0;
    }
    for (size_t i = 0; i < count; i++)
        nn_unite(parents, all->edges[pairs[i].index].from, all->edges[pairs[i].index].to);
    for (size_t i = 0; i < count; i++) {
        uint32_t *own = &edges[nn_root_of(parents, all->edges[pairs[i].index].from)];
        ++*own;
        largest = NN_MAX(largest, *own);
    }
    *found = (nn_nbs_components){pairs, count, parents, edges, largest};
    return true;
}

const nullnet_metric nn_metric_nbs = {
    .name = "nbs",
    .definition = "in a contrast, the edges of each component of the pairs whose |t| is above --t",
    .kinds = NULLNET_ANY_KIND,
    .needs = NULLNET_NEED_COHORT | NULLNET_NEED_ANY_WEIGHTS,
};
