/* The `importance` sampler (Blitzstein and Diaconis 2010). One node at a time takes all its edges,
 * each to a partner that leaves the rest realisable, so it never gets stuck. A graph's weight is
 * one over the chance of the choices made and over the number of orders in which they could have
 * come; its mean is the number of graphs.
 *
 * A partner with more stubs left is never worse than one with fewer, so the partners allowed are
 * those above a threshold, found by bisection on a histogram of the stubs left. */
#include <math.h>
#include <string.h>

#include "base/job.h"
#include "base/memory.h"
#include "base/random.h"
#include <nullnet/metric.h>

#include "graph/adjacency.h"
#include "graph/graph.h"
#include "null/degree.h"

constexpr int TILT_ROUNDS = 3;

/* Nodes times edges: about a second a sample. */
constexpr double MOST_WORK = 5e8;

typedef struct importance_plan {
    const nullnet_edge_list *graph;
    nullnet_job *job;
    uint32_t most; /* the largest degree */
} importance_plan;

typedef struct builder {
    const importance_plan *plan;
    uint32_t node; /* that is taking its edges */
    uint32_t *left;
    bool *taken; /* by that node, or it is that node, or it is of its mode */
    /* Histograms of `left`: of the possible partners, of those of them not taken, of the nodes of
     * the first mode that are still to come, and one to work in. */
    uint32_t *all, *open, *waiting, *trial;
    uint32_t waiting_count;
    double *odds, tilt;     /* the first by level, over the absences to come */
    const uint32_t *forced; /* for weighing the data: this node's remaining partners */
} builder;

typedef struct importance_worker {
    nn_scratch numbers, taken, edges, odds;
} importance_worker;

/* Erdos-Gallai if `senders` is `receivers`, and Gale-Ryser if not; both from histograms. */
static bool has_room(const uint32_t *senders, const uint32_t *receivers, uint32_t most) {
    uint64_t taking_k = 0, needed = 0, room = 0;
    for (uint32_t degree = 1; degree <= most; degree++)
        taking_k += receivers[degree];
    uint32_t degree = most, unused = senders[most];
    for (uint32_t k = 1; k <= most; taking_k -= receivers[k++], unused--) {
        while (unused == 0 && degree > 0)
            unused = senders[--degree];
        if (degree < (senders == receivers ? k : 1))
            return true;
        needed += degree;
        room += taking_k;
        if (needed > room - (senders == receivers ? k : 0))
            return false;
    }
    return true;
}

/* Whether a partner with `level` stubs left will do. The node's other edges are best spent on the
 * highest partners. */
static bool is_allowed(const builder *builder, uint32_t level) {
    uint32_t most = builder->plan->most, *trial = builder->trial,
             rest = builder->left[builder->node] - 1;
    memcpy(trial, builder->all, (most + 1) * sizeof *trial);
    trial[level]--;
    trial[level - 1]++;
    for (uint32_t degree = most; degree > 0 && rest > 0; degree--) {
        uint32_t spent = NN_MIN(rest, builder->open[degree] - (degree == level));
        trial[degree] -= spent;
        trial[degree - 1] += spent;
        rest -= spent;
    }
    return rest == 0 &&
           has_room(builder->plan->graph->first_mode ? builder->waiting : trial, trial, most);
}

static uint32_t next_open_level(const builder *builder, uint32_t level) {
    while (level <= builder->plan->most && builder->open[level] == 0)
        level++;
    return level;
}

static uint32_t lowest_allowed(const builder *builder) {
    uint32_t low = 1, high = builder->plan->most;
    for (uint32_t middle = low; low < high; middle = (low + high) / 2) {
        uint32_t level = next_open_level(builder, middle);
        if (level > builder->plan->most || is_allowed(builder, level))
            high = middle;
        else
            low = level + 1;
    }
    return low;
}

/* In a two-mode graph, roughly the chance of being among this node's partners at all, from the odds
 * of Chen et al. (2005). That makes all orders of the partners about equally likely, which keeps
 * the weights even. */
static double appeal_of(const builder *builder, uint32_t level) {
    double odds = builder->tilt * builder->odds[level];
    return builder->plan->graph->first_mode ? odds / (odds + (builder->waiting_count + 1 - level))
                                            : level;
}

/* Of the open partners from that level up; also counts them. */
static double total_appeal(const builder *builder, uint32_t lowest, double *partners) {
    double total = *partners = 0;
    for (uint32_t level = lowest; level <= builder->plan->most; level++) {
        total += builder->open[level] ? builder->open[level] * appeal_of(builder, level) : 0;
        *partners += builder->open[level];
    }
    return total;
}

/* Scales the odds until those chances add up to the edges that are wanted. */
static void adjust_tilt(builder *builder, uint32_t lowest) {
    for (int round = 0; builder->plan->graph->first_mode && round < TILT_ROUNDS; round++) {
        double partners, total = total_appeal(builder, lowest, &partners);
        double wanted = fmin(builder->left[builder->node], partners - 0.01);
        builder->tilt *= wanted / total * (partners - total + 0.01) / (partners - wanted);
        builder->tilt = fmin(fmax(builder->tilt, 1e-4), 1e4);
    }
}

static uint32_t draw_partner(const builder *builder, uint32_t lowest, double total,
                             nullnet_random *random) {
    double target = nullnet_random_unit(random) * total;
    uint32_t level = 0;
    for (uint32_t next = lowest;
         target >= 0 && (next = next_open_level(builder, next)) <= builder->plan->most; next++)
        target -= builder->open[level = next] * appeal_of(builder, next);
    uint32_t partner = 0;
    for (uint32_t skipped = nullnet_random_below(random, builder->open[level]);; partner++)
        if (builder->left[partner] == level && !builder->taken[partner] && skipped-- == 0)
            return partner;
}

/* Returns the logarithm of its factor in the weight. */
static double take_edges(builder *builder, nullnet_random *random, nullnet_edge **edges) {
    double log_weight = 0;
    for (uint32_t *wanted = &builder->left[builder->node]; *wanted > 0; --*wanted) {
        uint32_t lowest = lowest_allowed(builder);
        adjust_tilt(builder, lowest);
        double partners, total = total_appeal(builder, lowest, &partners);
        uint32_t partner =
            builder->forced ? *builder->forced++ : draw_partner(builder, lowest, total, random);
        uint32_t level = builder->left[partner]--;
        log_weight += log(total / (appeal_of(builder, level) * *wanted));
        builder->taken[partner] = true;
        builder->open[level]--;
        builder->all[level]--;
        builder->all[level - 1]++;
        *(*edges)++ = (nullnet_edge){builder->node, partner};
    }
    return log_weight;
}

/* The more unequal the nodes to come, the sooner the fullest partners must be served: the
 * correction of Harrison and Miller (2013), from an asymptotic count of the tables that remain. */
static void set_odds(builder *builder) {
    double rows = builder->waiting_count, columns = 0, ones = 0, squares = 0;
    for (uint32_t level = 1; level <= builder->plan->most; level++) {
        columns += builder->all[level];
        ones += (double)builder->waiting[level] * level;
        squares += (double)builder->waiting[level] * level * level;
    }
    double cells = rows * columns,
           scale = ones > 0 && ones < cells ? cells / (ones * (cells - ones)) : 0;
    double slope = scale > 0 ? scale * (scale * (squares - ones * ones / rows) - 1) : 0;
    for (uint32_t level = 1; level <= builder->plan->most; level++)
        builder->odds[level] = level * exp(fmin(fmax(slope * (level - ones / columns), -30), 30));
    builder->tilt = 1;
}

/* The lowest-numbered node with the fewest stubs left. A two-mode graph goes through its first
 * mode, and unless it is dense, from the most stubs down. False if there is none. */
static bool start_next_node(builder *builder) {
    const nullnet_edge_list *graph = builder->plan->graph;
    const uint32_t *left = builder->left;
    bool most_first = graph->first_mode && 2 * graph->count <= nn_possible_edges(graph);
    uint32_t best = UINT32_MAX;
    for (uint32_t node = 0; node < nn_possible_tails(graph); node++)
        if (left[node] > 0 && (best == UINT32_MAX ||
                               (most_first ? left[node] > left[best] : left[node] < left[best])))
            best = node;
    if (best == UINT32_MAX)
        return false;
    builder->node = best;
    size_t levels = builder->plan->most + 1;
    memset(builder->all, 0, 3 * levels * sizeof *builder->all);
    builder->waiting_count = 0;

    for (uint32_t node = 0; node < graph->nodes; node++) {
        builder->taken[node] = node == best || node < graph->first_mode;
        (node < graph->first_mode ? builder->waiting : builder->all)[left[node]] += node != best;
        builder->waiting_count += node < graph->first_mode && node != best && left[node] > 0;
    }
    memcpy(builder->open, builder->all, levels * sizeof *builder->open);
    if (graph->first_mode)
        set_odds(builder);
    return true;
}

/* With `data`, the choices are those that make the data, in a random order. */
static nullnet_status build(const importance_plan *plan, importance_worker *worker,
                            const nullnet_adjacency *data, nullnet_random *random,
                            nullnet_sample *sample, nullnet_error *error) {
    size_t nodes = plan->graph->nodes, levels = plan->most + 1;
    uint32_t *numbers = nn_scratch_reserve(&worker->numbers, nodes + 5 * levels, sizeof *numbers);
    nullnet_edge *edges = nn_scratch_reserve(&worker->edges, plan->graph->count, sizeof *edges);
    if (!numbers || !edges || !nn_scratch_reserve(&worker->taken, nodes, sizeof(bool)) ||
        !nn_scratch_zeroed(&worker->odds, levels, sizeof(double)))
        return nn_no_memory(error);
    uint32_t *histograms = numbers + nodes, *partners = histograms + 4 * levels;
    builder builder = {.plan = plan,
                       .node = 0,
                       .left = numbers,
                       .taken = worker->taken.data,
                       .all = histograms,
                       .open = histograms + levels,
                       .waiting = histograms + 2 * levels,
                       .trial = histograms + 3 * levels,
                       .odds = worker->odds.data};
    memcpy(builder.left, plan->graph->degrees, nodes * sizeof *numbers);
    sample->graph = *plan->graph;
    sample->graph.edges = edges;
    sample->graph.weights = nullptr;
    sample->has_log_weight = true;
    while (start_next_node(&builder)) {
        if (data) {
            uint32_t count = 0;
            for (uint32_t i = data->starts[builder.node]; i < data->starts[builder.node + 1]; i++)
                if (builder.left[data->neighbours[i]] > 0)
                    partners[count++] = data->neighbours[i];
            nn_shuffle(random, partners, count);
            builder.forced = partners;
        }
        sample->log_weight += take_edges(&builder, random, &edges);
    }
    return NULLNET_OK;
}

static void release_worker(const void *, void *worker) {
    NN_FREE_SCRATCHES((importance_worker *)worker);
}

/* Counting the data with its own weight keeps p valid (Harrison 2012). */
static nullnet_status weigh_data(const importance_plan *plan, nullnet_null_facts *facts,
                                 nullnet_error *error) {
    const nullnet_edge_list *graph = plan->graph;
    uint32_t *starts = nn_allocate(graph->nodes + 1 + 2 * graph->count, sizeof *starts);
    if (!starts)
        return nn_no_memory(error);
    nn_build_adjacency(graph, starts, starts + graph->nodes + 1, nullptr);
    nullnet_random random;
    nn_random_start(&random, plan->job->run.seed, "importance of the data", 0);
    importance_worker worker = {};
    nullnet_sample data = {};
    nullnet_status status =
        build(plan, &worker,
              &(nullnet_adjacency){.starts = starts, .neighbours = starts + graph->nodes + 1},
              &random, &data, error);
    facts->data_log_weight = data.log_weight;
    release_worker(plan, &worker);
    free(starts);
    return status;
}

static nullnet_status prepare(const nullnet_null_request *request, void *opaque,
                              nullnet_null_facts *facts, nullnet_error *error) {
    importance_plan *plan = opaque;
    const nullnet_edge_list *graph = request->graph;
    *plan = (importance_plan){.graph = graph, .job = request->job};
    for (uint32_t node = 0; node < graph->nodes; node++)
        plan->most = NN_MAX(plan->most, graph->degrees[node]);
    if ((double)graph->nodes * (double)graph->count > MOST_WORK)
        return NN_FAIL(error, NULLNET_TOO_LARGE,
                       "importance sampling is limited to nodes times edges of %.0e", MOST_WORK);
    facts->importance_weighted = true;
    return request->for_test ? weigh_data(plan, facts, error) : NULLNET_OK;
}

static nullnet_status draw(const void *plan, void *worker, nullnet_random *random,
                           nullnet_sample *sample, nullnet_error *error) {
    return build(plan, worker, nullptr, random, sample, error);
}

double nn_effective_samples(const double *log_weights, size_t count, double *log_mean) {
    double largest = -INFINITY, sum = 0, squares = 0;
    for (size_t i = 0; i < count; i++)
        largest = fmax(largest, log_weights[i]);
    for (size_t i = 0; i < count; i++) {
        double weight = exp(log_weights[i] - largest);
        sum += weight;
        squares += weight * weight;
    }
    *log_mean = largest + log(sum / (double)count);
    return sum * sum / squares;
}

/* Fewer than one in twenty, unless that is still a hundred. */
bool nn_weights_collapsed(double effective_samples, size_t count) {
    return effective_samples < fmin(100, 1 + (double)count / 20);
}

const nullnet_null nn_null_degree_importance = {
    NN_DEGREE_NULL("importance"),
    .kinds = NULLNET_UNDIRECTED | NULLNET_TWO_MODE,
    .plan_size = sizeof(importance_plan),
    .prepare = prepare,
    .worker_size = sizeof(importance_worker),
    .draw = draw,
    .release_worker = release_worker,
};
