/* The nulls for counts, one side's degrees, dyads, forbidden pairs and space, against their
 * enumerated laws. Each must also fail a law that is a little off. */
#include "graph/graph.h"
#include "null/chain.h"
#include "null/lengths.h"
#include "support/law.h"

constexpr int MOST_PAIRS = 32;
constexpr int SAMPLES = 15000;

/* From words like "01", or "01:3" with a count. */
static nullnet_graph *shaped(nullnet_kind kind, uint32_t nodes, uint32_t rows, const char *words) {
    nullnet_edge edges[MOST_PAIRS];
    double counts[MOST_PAIRS];
    nullnet_edge_list list = {kind, nodes, rows, 0, edges, strchr(words, ':') ? counts : nullptr};
    for (char *at = (char *)words; *at; at += *at == ' ', list.count++) {
        edges[list.count] = (nullnet_edge){at[0] - '0', at[1] - '0'};
        at += 2;
        counts[list.count] = *at == ':' ? strtod(at + 1, &at) : 1;
    }
    return graph_of_list(list);
}

static bool holds(const nullnet_edge_list *graph, nullnet_edge pair) {
    bool found = false;
    for (size_t i = 0; i < graph->count; i++)
        found |= nn_in_order(graph, i).from == pair.from && nn_in_order(graph, i).to == pair.to;
    return found;
}

typedef struct tables {
    const nullnet_edge_list *data;
    bool keeps_fill;
    double power; /* of the factorials; 1 for the true law */
    nullnet_edge pairs[MOST_PAIRS], edges[MOST_PAIRS];
    double counts[MOST_PAIRS], left[2][8];
    size_t pair_count;
    law law;
} tables;

static void fill_cell(tables *search, size_t pair, size_t filled, double weight) {
    if (pair == search->pair_count) {
        nullnet_edge_list table = *search->data;
        table.edges = search->edges, table.weights = search->counts, table.count = filled;
        bool is_whole = true;
        for (int i = 0; i < 16; i++)
            is_whole &= search->left[i / 8][i % 8] == 0;
        if (is_whole && (!search->keeps_fill || filled == search->data->count))
            law_add(&search->law, key_of(&table), pow(weight, search->power));
        return;
    }
    nullnet_edge cell = search->pairs[pair];
    double *tail = &search->left[0][cell.from],
           *head = &search->left[search->data->kind == NULLNET_DIRECTED][cell.to];
    fill_cell(search, pair + 1, filled, weight);
    for (int count = 1; count <= *tail && count <= *head; count++) {
        search->edges[filled] = cell, search->counts[filled] = count;
        *tail -= count, *head -= count;
        fill_cell(search, pair + 1, filled + 1, weight /= count);
        *tail += count, *head += count;
    }
}

static double score_tables(const nullnet_graph *graph, const nullnet_graph *forbidden,
                           const char *null, double power) {
    const nullnet_edge_list *data = &graph->list;
    tables search = {data, .keeps_fill = strcmp(null, "margins-fill") == 0, .power = power};
    for (size_t i = 0; i < data->count; i++) {
        search.left[0][data->edges[i].from] += data->weights[i];
        search.left[data->kind == NULLNET_DIRECTED][data->edges[i].to] += data->weights[i];
    }
    for (uint32_t u = 0; u < nn_possible_tails(data); u++)
        for (uint32_t v = nn_first_possible_head(data, u); v < data->nodes; v++)
            if (u != v && !(forbidden && holds(&forbidden->list, (nullnet_edge){u, v})))
                search.pairs[search.pair_count++] = (nullnet_edge){u, v};
    fill_cell(&search, 0, 0, 1e200); /* so that large factorials do not underflow */
    assert_true(search.law.count > 3);
    nullnet_null_options options = {.steps_per_edge = search.keeps_fill ? 600 : 100,
                                    .forbid.graph = forbidden};
    double score =
        score_null(&search.law, graph, null, options, search.keeps_fill ? 5000 : SAMPLES);
    law_free(&search.law);
    return score;
}

static void tables_of_counts_have_the_law_of_independence(void **state) {
    const struct {
        nullnet_kind kind;
        uint32_t nodes, rows;
        bool tries_fill;
        const char *cells, *forbidden;
    } cases[] = {
        {NULLNET_TWO_MODE, 6, 3, true, "03:3 04:1 14:2 15:1 23:1 25:2"},
        {NULLNET_TWO_MODE, 4, 2, false, "02:90 03:30 12:50 13:70"}, /* drawn cell by cell */
        {NULLNET_TWO_MODE, 6, 3, false, "04:4 05:1 15:4 13:2 23:3",
         "03 14 25"}, /* no swap is legal */
        {NULLNET_DIRECTED, 4, 0, true, "01:3 12:2 20:2 23:1 30:1"},
        {NULLNET_UNDIRECTED, 5, 0, true, "01:3 12:2 23:2 34:1 04:1"},
    };
    for (size_t i = 0; i < NN_COUNT(cases); i++) {
        nullnet_graph *graph = shaped(cases[i].kind, cases[i].nodes, cases[i].rows, cases[i].cells),
                      *forbidden = cases[i].forbidden ? shaped(cases[i].kind, cases[i].nodes,
                                                               cases[i].rows, cases[i].forbidden)
                                                      : nullptr;
        for (int fill = 0; fill <= cases[i].tries_fill; fill++) {
            const char *null = fill ? "margins-fill" : "margins";
            assert_true(score_tables(graph, forbidden, null, 1) < REJECTION_SCORE);
            assert_true(score_tables(graph, forbidden, null, 0.3) > REJECTION_SCORE);
        }
        nullnet_graph_free(graph);
        nullnet_graph_free(forbidden);
    }
}

/* Makes the graphs that have the data's first edge a third likelier. */
static weigher *true_weigher;
static double biased(const nullnet_edge_list *graph, const nullnet_edge_list *data) {
    return true_weigher(graph, data) * (holds(graph, data->edges[0]) ? 1.33 : 1);
}

static void check_law(nullnet_graph *graph, const char *null, nullnet_null_options options,
                      bool same_degrees, weigher *weigh) {
    true_weigher = weigh;
    law exact = enumerate(graph, same_degrees, weigh), off = enumerate(graph, same_degrees, biased);
    assert_true(exact.count > 1);
    assert_true(score_null(&exact, graph, null, options, SAMPLES) < REJECTION_SCORE);
    assert_true(score_null(&off, graph, null, options, SAMPLES) > REJECTION_SCORE);
    law_free(&exact);
    law_free(&off);
    nullnet_graph_free(graph);
}

static double same_side(const nullnet_edge_list *graph, const nullnet_edge_list *data, bool heads) {
    int excess[8] = {};
    for (size_t i = 0; i < graph->count; i++)
        excess[heads ? graph->edges[i].to : graph->edges[i].from]++;
    for (size_t i = 0; i < data->count; i++)
        excess[heads ? data->edges[i].to : data->edges[i].from]--;
    return memcmp(excess, (int[8]){0}, sizeof excess) == 0;
}

static double same_rows(const nullnet_edge_list *graph, const nullnet_edge_list *data) {
    return same_side(graph, data, false);
}

static double same_columns(const nullnet_edge_list *graph, const nullnet_edge_list *data) {
    return same_side(graph, data, true);
}

static void rows_and_columns_are_uniform(void **state) {
    for (int i = 0; i < 4; i++)
        check_law(i < 2 ? shaped(NULLNET_TWO_MODE, 7, 3, "03 04 05 13 26")
                        : shaped(NULLNET_DIRECTED, 4, 0, "01 02 12 30"),
                  i % 2 ? "columns" : "rows", DEFAULTS, false, i % 2 ? same_columns : same_rows);
}

static double same_dyads(const nullnet_edge_list *graph, const nullnet_edge_list *data) {
    size_t mutual = 0;
    for (size_t i = 0; i < graph->count; i++)
        mutual += holds(graph, (nullnet_edge){graph->edges[i].to, graph->edges[i].from});
    return graph->count == data->count && mutual == 2;
}

static void dyads_is_uniform(void **state) {
    check_law(shaped(NULLNET_DIRECTED, 4, 0, "01 10 12 32"), "dyads", DEFAULTS, false, same_dyads);
}

static const nullnet_graph *barred;
static double is_allowed(const nullnet_edge_list *graph, const nullnet_edge_list *data) {
    bool allowed = graph->count == data->count;
    for (size_t i = 0; i < barred->list.count; i++)
        allowed &= !holds(graph, barred->list.edges[i]);
    return allowed;
}

/* In the first two, no switch is legal, and yet there is another graph. */
static void forbidden_pairs_leave_the_rest_uniform(void **state) {
    const struct barring {
        nullnet_kind kind;
        uint32_t nodes, rows;
        const char *edges, *forbidden;
    } cases[] = {
        {NULLNET_TWO_MODE, 6, 3, "04 15 23", "03 14 25"},
        {NULLNET_TWO_MODE, 8, 4, "04 15 26 37", "06 07 14 17 24 25 35 36"},
        {NULLNET_UNDIRECTED, 6, 0, "01 02 13 24 35 45 14", "03 25"},
        {NULLNET_DIRECTED, 4, 0, "01 12 20 30", "03 21"},
    };
    for (size_t i = 0; i < 2 * NN_COUNT(cases); i++) {
        const struct barring *own = &cases[i / 2];
        nullnet_graph *forbidden = shaped(own->kind, own->nodes, own->rows, own->forbidden);
        barred = forbidden;
        check_law(shaped(own->kind, own->nodes, own->rows, own->edges), i % 2 ? "gnm" : "degree",
                  (nullnet_null_options){.steps_per_edge = i % 2 ? 0 : 300, .forbid.graph = barred},
                  i % 2 == 0, is_allowed);
        nullnet_graph_free(forbidden);
    }
}

static nn_length_bins bins;
static double near_anchors(const nullnet_edge_list *graph, const nullnet_edge_list *data) {
    double counts[NULLNET_MAX_LENGTH_BINS] = {}, energy = 0;
    nn_count_lengths(&bins, graph->edges, graph->count, counts);
    for (size_t bin = 0; bin < bins.count; bin++)
        energy += pow(counts[bin] - bins.targets[bin], 2) / 2;
    return exp(-energy);
}

static void space_draws_the_anchored_law(void **state) {
    nullnet_graph *graph = graph_of(7, "01 12 23 34 45 36 02 14 56 04");
    nullnet_null_options options = {.steps_per_edge = 200,
                                    .coordinates.path = TEST_DATA "/places.txt"};
    nullnet_job job;
    nullnet_random random;
    assert_ok(nn_job_start(&job, &(nullnet_run_options){1, 1}, nullptr));
    nn_chain_stream(&(nn_chain){.name = "space", .job = &job}, "anchors", 0, &random);
    assert_ok(nn_read_places(&options.coordinates, graph, &bins.places, nullptr));
    assert_ok(nn_anchor_lengths(&bins, &graph->list, &random, &job, &(nullnet_lengths){}, nullptr));
    assert_true(bins.count > 2);
    check_law(graph, "space", options, true, near_anchors);
    free(bins.places);
    nn_arena_free(&bins.arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tables_of_counts_have_the_law_of_independence),
        cmocka_unit_test(rows_and_columns_are_uniform),
        cmocka_unit_test(dyads_is_uniform),
        cmocka_unit_test(forbidden_pairs_leave_the_rest_uniform),
        cmocka_unit_test(space_draws_the_anchored_law),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
