/* H2', the specialisation of a web (Bluethgen, Menzel and Bluethgen 2006): where the entropy of its
 * cells lies between the most and the least that its totals allow. Both bounds are found greedily.
 * Entropy falls as the sum of w log w rises, so that sum is what is compared. */
#include <string.h>

#include "base/heap.h"
#include "base/sort.h"
#include "metric/arithmetic.h"
#include "metric/workspace.h"

constexpr int SMALL_COUNTS = 64;

/* Samples of most nulls share their totals, and so their bounds. */
typedef struct bounds {
    bool are_whole;
    uint32_t rows, nodes;
    double even, lumped;
    double totals[];
} bounds;

static double term_of(double weight) {
    return weight > 0 && weight != 1 ? weight * log(weight) : 0;
}

static nn_heap_entry greatest_first(double total, uint32_t item) {
    return (nn_heap_entry){~nn_bits_of(total), item};
}

/* The greatest totals that are left, one of each mode, share a cell as far as they can. */
static double lump(double *totals, uint32_t rows, uint32_t nodes, nn_heap_entry *entries) {
    nn_heap modes[] = {{.entries = entries}, {.entries = entries + rows}};
    double sum = 0;
    for (uint32_t node = 0; node < nodes; node++)
        nn_heap_push(&modes[node >= rows], greatest_first(totals[node], node));
    while (modes[0].count > 0 && modes[1].count > 0) {
        uint32_t ends[] = {nn_heap_pop(&modes[0]).item, nn_heap_pop(&modes[1]).item};
        double cell = fmin(totals[ends[0]], totals[ends[1]]);
        sum += term_of(cell);
        for (int mode = 0; mode < 2; mode++)
            if ((totals[ends[mode]] -= cell) > 0)
                nn_heap_push(&modes[mode], greatest_first(totals[ends[mode]], ends[mode]));
    }
    return sum;
}

typedef struct dealing {
    const double *totals; /* of the columns, least first; a column's rank counts from the end */
    uint32_t columns;
    double all;
    double *left;   /* by rank: what the whole parts of the expected cells leave of a total */
    uint32_t *skip; /* by rank: leads to the next column with any left */
    double *cells;  /* by rank: of the row in hand */
    nn_heap emptiest;
} dealing;

/* Sets the cells to the whole parts of their expected counts, and says how many are not 0. */
static uint32_t expect_row(dealing *deal, double total) {
    uint32_t rank = 0;
    for (; rank < deal->columns; rank++) {
        deal->cells[rank] = floor(total * deal->totals[deal->columns - 1 - rank] / deal->all);
        if (deal->cells[rank] == 0)
            break;
    }
    return rank;
}

static uint32_t next_open(dealing *deal, uint32_t rank) {
    while (rank < deal->columns && deal->left[rank] <= 0) {
        uint32_t next = deal->skip[rank];
        if (next < deal->columns && deal->left[next] <= 0)
            deal->skip[rank] = deal->skip[next];
        rank = next;
    }
    return rank;
}

static void offer(dealing *deal, uint32_t rank) {
    if (deal->left[rank] > 0)
        nn_heap_push(&deal->emptiest,
                     (nn_heap_entry){(uint64_t)deal->cells[rank] << 32 | rank, rank});
}

/* What the whole parts leave of a row goes to its emptiest cells, one by one. */
static double deal_row(dealing *deal, double total) {
    uint32_t filled = expect_row(deal, total);
    double sum = 0;
    deal->emptiest.count = 0;
    for (uint32_t rank = 0; rank < filled; rank++) {
        total -= deal->cells[rank];
        sum += term_of(deal->cells[rank]);
        offer(deal, rank);
    }
    for (uint32_t rank = filled; total > 0 && (rank = next_open(deal, rank)) < deal->columns;
         rank++, total--) {
        deal->cells[rank] = 1;
        deal->left[rank]--;
        offer(deal, rank);
    }
    for (; total > 0 && deal->emptiest.count > 0; total--) {
        uint32_t rank = nn_heap_pop(&deal->emptiest).item;
        sum += term_of(deal->cells[rank] + 1) - term_of(deal->cells[rank]);
        deal->cells[rank]++;
        deal->left[rank]--;
        offer(deal, rank);
    }
    return sum;
}

/* The greatest rows go first. Both sets of totals are sorted. */
static double deal_rows(dealing *deal, const double *totals, uint32_t rows) {
    double sum = 0;
    for (uint32_t rank = 0; rank < deal->columns; rank++) {
        deal->left[rank] = deal->totals[deal->columns - 1 - rank];
        deal->skip[rank] = rank + 1;
    }
    for (uint32_t row = 0; row < rows; row++)
        for (uint32_t rank = expect_row(deal, totals[row]); rank-- > 0;)
            deal->left[rank] -= deal->cells[rank];
    for (uint32_t row = rows; row-- > 0;)
        sum += deal_row(deal, totals[row]);
    return sum;
}

/* Counts cannot be spread as evenly as measurements. Each mode is tried as the rows, so that a
 * table and its transpose have one value. */
static double spread(const nullnet_view *view, const bounds *bounds, double *totals,
                     nn_heap_entry *entries) {
    uint32_t rows = bounds->rows, nodes = bounds->nodes;
    dealing deal = {.totals = totals + rows,
                    .columns = nodes - rows,
                    .left = nn_take(view, nodes, sizeof(double)),
                    .skip = nn_take(view, nodes, sizeof(uint32_t)),
                    .cells = nn_take(view, nodes, sizeof(double)),
                    .emptiest.entries = entries};
    double sum = 0;
    for (uint32_t node = 0; node < nodes; node++) {
        sum += term_of(totals[node]);
        deal.all += node < rows ? totals[node] : 0;
    }
    if (!bounds->are_whole || nn_ran_out(view))
        return sum - term_of(deal.all);
    nn_sort_numbers(totals, rows);
    nn_sort_numbers(totals + rows, nodes - rows);
    sum = deal_rows(&deal, totals, rows);
    deal.totals = totals;
    deal.columns = rows;
    return fmin(sum, deal_rows(&deal, totals + rows, nodes - rows));
}

/* NULL if memory ran out. */
static const bounds *bounds_for(const nullnet_view *view, double *totals, bool are_whole) {
    nn_scratch *kept = &view->workspace->space->bounds;
    uint32_t rows = view->graph.first_mode, nodes = view->graph.nodes;
    size_t bytes = nodes * sizeof *totals;
    bounds *found = kept->data;
    if (found && found->rows == rows && found->nodes == nodes && found->are_whole == are_whole &&
        memcmp(found->totals, totals, bytes) == 0)
        return found;
    nn_heap_entry *entries = nn_take(view, 2 * (size_t)nodes + 1, sizeof *entries);
    if (!entries || !(found = nn_scratch_zeroed(kept, sizeof *found + bytes, 1)))
        return nullptr;
    *found = (bounds){.are_whole = are_whole, .rows = rows, .nodes = nodes};
    memcpy(found->totals, totals, bytes);
    found->lumped = lump(totals, rows, nodes, entries);
    found->even = spread(view, found, memcpy(totals, found->totals, bytes), entries);
    return nn_ran_out(view) ? nullptr : found;
}

static nullnet_status h2(const nullnet_view *view, double *value) {
    const nullnet_edge_list *graph = &view->graph;
    double *totals = nn_take_zeroed(view, graph->nodes, sizeof *totals);
    if (!totals)
        return NULLNET_NO_MEMORY;
    *value = NAN;
    if (nn_view_weighted(view)->has_negative)
        return NULLNET_OK;
    bool are_whole = nn_view_weighted(view)->largest < 0x1p31;
    uint32_t small[SMALL_COUNTS] = {}; /* cells of each count, which spares their logarithms */
    nn_sum sum = {};
    for (size_t i = 0; i < graph->count; i++) {
        double weight = graph->weights[i];
        totals[graph->edges[i].from] += weight;
        totals[graph->edges[i].to] += weight;
        are_whole = are_whole && weight == (double)(int64_t)weight;
        if (are_whole && weight < SMALL_COUNTS)
            small[(int)weight]++;
        else
            nn_add(&sum, term_of(weight));
    }
    for (int count = 2; count < SMALL_COUNTS; count++)
        nn_add(&sum, small[count] ? small[count] * term_of(count) : 0);
    const bounds *bounds = bounds_for(view, totals, are_whole);
    if (!bounds)
        return NULLNET_NO_MEMORY;
    double range = bounds->lumped - bounds->even, share = (nn_total(sum) - bounds->even) / range;
    if (range > 1e-12 * fabs(bounds->lumped))
        *value = share < 1e-12 ? 0 : fmin(share, 1);
    return NULLNET_OK;
}

const nullnet_metric nn_metric_h2 = {
    .name = "h2",
    .definition = "specialisation of a table of counts, from 0 to 1, given its totals",
    .undefined_when = "a weight is negative, or the totals leave no choice",
    .kinds = NULLNET_TWO_MODE,
    .needs = NULLNET_NEED_WEIGHTS,
    .compute = h2,
};
