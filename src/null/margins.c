/* The nulls for tables of counts. `margins` is the exact conditional law under independence: every
 * pairing of the events' two ends is equally likely. A plain two-mode table is drawn directly, by a
 * shuffle or, if its counts are large, cell by cell (Patefield 1981). Any other needs the chain of
 * events.h, as `margins-fill` does. */
#include <math.h>
#include <string.h>

#include "base/hypergeometric.h"
#include "graph/graph.h"
#include "io/surroundings.h"
#include "null/events.h"
#include "null/sampler.h"

/* Up to which a shuffle is the quicker, and small enough. */
constexpr int EVENTS_A_CELL = 24;
constexpr int EVENTS_AN_EDGE = 256;

static nullnet_status check_counts(const nullnet_null_request *request, const char *null,
                                   nullnet_error *error) {
    const nullnet_edge_list *data = request->graph;
    double total = 0;
    for (size_t i = 0; i < data->count; total += data->weights[i++])
        if (data->weights[i] < 0 || data->weights[i] != floor(data->weights[i]))
            return NN_FAIL(error, NULLNET_BAD_INPUT,
                           "the null model '%s' needs counts, but the cell of '%.60s' and '%.60s' "
                           "is %.15g; for other weights, use --null wiring-strength or strength",
                           null, nullnet_graph_node_name(request->network, data->edges[i].from),
                           nullnet_graph_node_name(request->network, data->edges[i].to),
                           data->weights[i]);
    return total <= INT32_MAX
               ? NULLNET_OK
               : NN_FAIL(error, NULLNET_TOO_LARGE, "the counts add up to %.0f, and the limit is %d",
                         total, INT32_MAX);
}

typedef struct margins_plan {
    nullnet_edge_list shape;
    uint32_t *totals, total;
    bool shuffles;
} margins_plan;

typedef struct margins_worker {
    nn_scratch edges, weights, events, columns;
} margins_worker;

static nullnet_status prepare(const nullnet_null_request *request, void *opaque,
                              nullnet_null_facts *facts, nullnet_error *error) {
    const nullnet_edge_list *data = request->graph;
    margins_plan *plan = opaque;
    nullnet_status status = check_counts(request, "margins", error);
    if (status != NULLNET_OK)
        return status;
    plan->shape = nn_shape_of(data);
    if (!(plan->totals = nn_allocate_zeroed(data->nodes, sizeof *plan->totals)))
        return nn_no_memory(error);
    for (size_t i = 0; i < data->count; i++) {
        plan->totals[data->edges[i].from] += (uint32_t)data->weights[i];
        plan->totals[data->edges[i].to] += (uint32_t)data->weights[i];
        plan->total += (uint32_t)data->weights[i];
    }
    plan->shuffles = plan->total <=
                     NN_MIN(EVENTS_A_CELL * nn_possible_edges(data), EVENTS_AN_EDGE * data->count);
    facts->single_graph = plan->total < 2;
    return NULLNET_OK;
}

static void release_plan(void *plan) {
    free(((margins_plan *)plan)->totals);
}

/* Each row takes the next events of a shuffle. `tally` is zeros, by node. Returns the cells. */
static size_t deal_events(const margins_plan *plan, uint32_t *events, uint32_t *tally,
                          nullnet_random *random, nullnet_edge *edges, double *weights) {
    size_t count = 0;
    for (uint32_t column = plan->shape.first_mode, place = 0; column < plan->shape.nodes; column++)
        for (uint32_t left = plan->totals[column]; left > 0; left--)
            events[place++] = column;
    nn_shuffle(random, events, plan->total);
    for (uint32_t row = 0; row < plan->shape.first_mode; row++) {
        size_t first = count;
        for (const uint32_t *end = events + plan->totals[row]; events < end; events++) {
            edges[count] = (nullnet_edge){row, *events};
            count += tally[*events]++ == 0;
        }
        for (size_t i = first; i < count; i++) {
            weights[i] = tally[edges[i].to];
            tally[edges[i].to] = 0;
        }
    }
    return count;
}

/* A cell is its column's share of what its row has left, among the columns from there on. */
static size_t draw_cells(const margins_plan *plan, uint32_t *left, nullnet_random *random,
                         nullnet_edge *edges, double *weights) {
    size_t count = 0;
    memcpy(left, plan->totals, plan->shape.nodes * sizeof *left);
    for (uint32_t row = 0, all = plan->total; row < plan->shape.first_mode;
         all -= plan->totals[row++]) {
        for (uint32_t column = plan->shape.first_mode, onward = all; left[row] > 0; column++) {
            uint32_t cell = nn_random_hypergeometric(random, onward, left[column], left[row]);
            onward -= left[column];
            left[column] -= cell;
            left[row] -= cell;
            edges[count] = (nullnet_edge){row, column};
            weights[count] = cell;
            count += cell > 0;
        }
    }
    return count;
}

static nullnet_status draw(const void *opaque_plan, void *opaque_worker, nullnet_random *random,
                           nullnet_sample *sample, nullnet_error *error) {
    const margins_plan *plan = opaque_plan;
    margins_worker *worker = opaque_worker;
    size_t room = NN_MIN(plan->total, nn_possible_edges(&plan->shape)) + 1;
    nullnet_edge *edges = nn_scratch_reserve(&worker->edges, room, sizeof *edges);
    double *weights = nn_scratch_reserve(&worker->weights, room, sizeof *weights);
    uint32_t *events = nn_scratch_reserve(&worker->events, plan->shuffles ? plan->total : 1,
                                          sizeof *events),
             *columns = nn_scratch_zeroed(&worker->columns, plan->shape.nodes, sizeof *columns);
    if (!edges || !weights || !events || !columns)
        return nn_no_memory(error);
    sample->graph = plan->shape;
    sample->graph.count = plan->shuffles
                              ? deal_events(plan, events, columns, random, edges, weights)
                              : draw_cells(plan, columns, random, edges, weights);
    sample->graph.edges = edges;
    sample->graph.weights = weights;
    return NULLNET_OK;
}

static void release_worker(const void *, void *worker) {
    NN_FREE_SCRATCHES((margins_worker *)worker);
}

static nullnet_status prepare_chain(const nullnet_null_request *request, void *plan,
                                    nullnet_null_facts *facts, nullnet_error *error) {
    const char *name = request->data;
    nn_event_rules rules = {.uses_weights = true, .keeps_fill = strcmp(name, "margins") != 0};
    nullnet_status status = check_counts(request, name, error);
    return status == NULLNET_OK ? nn_event_plan_prepare(plan, name, rules, request, facts, error)
                                : status;
}

/* A cut is made on the counts, so each sample is drawn whole and then cut. */
#define OF_COUNTS(null)                                                                            \
    .name = (null), .data = (null), .kinds = NULLNET_ANY_KIND, .uses = NULLNET_USES_WEIGHTS,       \
    .keeps = NULLNET_USES_WEIGHTS, .randomises = NULLNET_USES_WEIGHTS | NULLNET_USES_EDGES,        \
    .start = NULLNET_START_WHOLE, .two_mode_metrics = NN_METRICS_OF_WEBS,                          \
    .options = nn_options_with_forbid

static const nullnet_null *stand_in(const nullnet_null_request *request) {
    static const nullnet_null by_chain = {OF_COUNTS("margins"), NN_BY_EVENTS,
                                          .prepare = prepare_chain};
    return request->graph->kind != NULLNET_TWO_MODE || nn_forbids(&request->options) ? &by_chain
                                                                                     : nullptr;
}

const nullnet_null nn_null_margins = {
    OF_COUNTS("margins"),
    .holds_fixed = "the total of each row and column of a table of counts",
    .plan_size = sizeof(margins_plan),
    .prepare = prepare,
    .release_plan = release_plan,
    .worker_size = sizeof(margins_worker),
    .draw = draw,
    .release_worker = release_worker,
    .stand_in = stand_in,
};

const nullnet_null nn_null_margins_fill = {
    OF_COUNTS("margins-fill"),
    NN_BY_EVENTS,
    .holds_fixed = "the total of each row and column, and the number of cells that are not zero",
    .prepare = prepare_chain,
};
