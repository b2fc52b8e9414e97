/* The search of a histogram by exchanges. With the probabilities held still, each node has a score
 * for each block, and for each two blocks those scores name the nodes that most want to cross; only
 * they are tried exactly. A small graph also tries every pair, and is shaken out of local optima.
 */
#include <math.h>
#include <string.h>

#include "base/heap.h"
#include "fit/histogram.h"

constexpr int MOST_SWEEPS = 40;
constexpr int ROWS_AT_ONCE = 64;
constexpr int MOST_SHAKES = 300;

constexpr double LEAST_GAIN = 1e-9;
constexpr double GAIN_A_NODE_TO_GO_ON = 2e-3;
/* In exchanges times blocks. */
constexpr double WORK_FOR_ALL_PAIRS = 4e6;

typedef struct scorer {
    nn_histogram *histogram;
    nn_tall scores, counts, log_odds;
    float *empty; /* the score of a node with no edge */
    nn_heap heaps[2];
} scorer;

static void score_nodes(const scorer *scorer) {
    const nn_histogram *histogram = scorer->histogram;
    nullnet_adjacency lists = histogram->network->lists[0];
    size_t k = histogram->k;
    for (size_t a = 0; a < k; a++) {
        double empty = 0;
        for (size_t b = 0; b < k; b++) {
            double share =
                (histogram->ends[a * k + b] + 0.25) / (nn_histogram_pairs(histogram, a, b) + 0.5);
            nn_row(scorer->log_odds, b)[a] = (float)log(share / (1 - share));
            empty += histogram->sizes[b] * log(1 - share);
        }
        scorer->empty[a] = (float)empty;
    }
    for (size_t first = 0; first < histogram->nodes; first += ROWS_AT_ONCE) {
        nn_tall scores = nn_rows_from(scorer->scores, first, ROWS_AT_ONCE),
                counts = nn_rows_from(scorer->counts, 0, scores.rows);
        memset(counts.values, 0, counts.rows * counts.width * sizeof(float));
        for (size_t row = 0; row < scores.rows; row++) {
            memcpy(nn_row(scores, row), scorer->empty, k * sizeof(float));
            for (uint32_t i = lists.starts[first + row]; i < lists.starts[first + row + 1]; i++)
                nn_row(counts, row)[histogram->labels[lists.neighbours[i]]]++;
        }
        histogram->network->kernels->multiply(counts, scorer->log_odds, scores, true);
    }
}

/* Keys rise with what a node would lose by the move. */
static void rank_movers(const scorer *scorer, nn_heap *heap, size_t from, size_t to) {
    const nn_histogram *histogram = scorer->histogram;
    heap->count = 0;
    for (size_t place = nn_block_start(histogram, from), end = nn_block_start(histogram, from + 1);
         place < end; place++) {
        const float *scores = nn_row(scorer->scores, histogram->order[place]);
        nn_heap_push(heap,
                     (nn_heap_entry){(uint64_t)(int64_t)(1e6 * (scores[from] - scores[to] + 1e10)),
                                     (uint32_t)place});
    }
}

/* An exchange gains more than the scores say, as the probabilities then follow it; but not by much.
 */
static double exchange_between(scorer *scorer, size_t a, size_t b) {
    const double most_loss =
        1e6 * (2e10 + 2) + 4e6 * (double)scorer->histogram->k / scorer->histogram->sizes[0];
    double total = 0;
    rank_movers(scorer, &scorer->heaps[0], a, b);
    rank_movers(scorer, &scorer->heaps[1], b, a);
    for (int failures = 0;
         failures < 2 && scorer->heaps[0].count > 0 && scorer->heaps[1].count > 0;) {
        nn_heap_entry first = nn_heap_pop(&scorer->heaps[0]),
                      second = nn_heap_pop(&scorer->heaps[1]);
        if ((double)(first.key + second.key) > most_loss)
            break;
        double gain = nn_histogram_exchange(scorer->histogram, first.item, second.item, LEAST_GAIN);
        total += gain > LEAST_GAIN ? gain : 0;
        failures += !(gain > LEAST_GAIN);
    }
    return total;
}

static nullnet_status follow_scores(nn_histogram *histogram) {
    nn_arena *arena = &histogram->arena;
    size_t k = histogram->k, most = histogram->nodes / k + 2;
    scorer scorer = {.histogram = histogram,
                     .scores = nn_take_tall(arena, histogram->nodes, k),
                     .counts = nn_take_tall(arena, ROWS_AT_ONCE, k),
                     .log_odds = nn_take_tall(arena, k, k),
                     .empty = NN_TAKE(arena, k, float),
                     .heaps = {{.entries = NN_TAKE(arena, most, nn_heap_entry)},
                               {.entries = NN_TAKE(arena, most, nn_heap_entry)}}};
    nullnet_status status = arena->failed ? nn_no_memory(histogram->network->error) : NULLNET_OK;
    double gain = INFINITY;
    for (int sweep = 0; status == NULLNET_OK && sweep < MOST_SWEEPS &&
                        gain > GAIN_A_NODE_TO_GO_ON * (double)histogram->nodes;
         sweep++) {
        score_nodes(&scorer);
        gain = 0;
        for (size_t b = 1; status == NULLNET_OK && b < k; b++) {
            for (size_t a = 0; a < b; a++)
                gain += exchange_between(&scorer, a, b);
            status = nn_job_poll(histogram->network->job, histogram->network->error);
        }
    }
    return status;
}

/* Climbs until no exchange gains, or the sweeps run out. Returns how many are left. */
static double try_all_pairs(nn_histogram *histogram, double sweeps) {
    for (bool gained = true; gained && sweeps >= 1; sweeps--) {
        gained = false;
        for (size_t first = 0; first < histogram->nodes; first++)
            for (size_t second =
                     nn_block_start(histogram, histogram->labels[histogram->order[first]] + 1);
                 second < histogram->nodes; second++)
                gained |= nn_histogram_exchange(histogram, first, second, LEAST_GAIN) > LEAST_GAIN;
    }
    return sweeps;
}

nullnet_status nn_search_by_exchanges(nn_histogram *histogram) {
    nn_network *network = histogram->network;
    uint32_t nodes = (uint32_t)histogram->nodes, *order = histogram->order;
    uint32_t *best_order = NN_TAKE(&histogram->arena, nodes, uint32_t);
    nullnet_status status = follow_scores(histogram);
    double best = -INFINITY;
    double sweeps =
        WORK_FOR_ALL_PAIRS / (nodes / 2.0 * (nodes * (double)histogram->k + network->arcs / 8));
    for (uint32_t shake = 0; status == NULLNET_OK && shake < MOST_SHAKES && sweeps >= 1; shake++) {
        sweeps = try_all_pairs(histogram, sweeps);
        double likelihood = nn_histogram_count(histogram);
        if (likelihood > best + LEAST_GAIN) {
            best = likelihood;
            memcpy(best_order, order, nodes * sizeof *order);
        }
        memcpy(order, best_order, nodes * sizeof *order);
        for (uint32_t i = 0; shake + 1 < MOST_SHAKES && sweeps >= 1 && i < 2 + shake % nodes; i++) {
            uint32_t first = nullnet_random_below(&network->random, nodes),
                     second = nullnet_random_below(&network->random, nodes), node = order[first];
            order[first] = order[second];
            order[second] = node;
        }
        nn_histogram_count(histogram);
        status = nn_job_poll(network->job, network->error);
    }
    return status;
}
