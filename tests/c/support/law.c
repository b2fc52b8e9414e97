#include "support/law.h"

#include "graph/graph.h"

constexpr int MOST_NODES = 16;
constexpr int MOST_PAIRS = MOST_NODES * MOST_NODES;

static uint64_t mix(uint64_t x) {
    x = (x ^ x >> 31) * 0x9E3779B97F4A7C15;
    x = (x ^ x >> 29) * 0xD6E8FEB86659FD93;
    return x ^ x >> 32;
}

uint64_t key_of(const nullnet_edge_list *graph) {
    uint64_t key = 0;
    for (size_t i = 0; i < graph->count; i++) {
        uint64_t from = graph->edges[i].from, to = graph->edges[i].to;
        bool turn = graph->kind != NULLNET_DIRECTED && from > to;
        uint64_t edge = mix((turn ? to << 32 | from : from << 32 | to) + 1);
        key += graph->weights ? mix(edge + (uint64_t)llround(graph->weights[i] * 1000)) : edge;
    }
    return key;
}

void law_add(law *law, uint64_t key, double weight) {
    assert_true(NN_GROW(law->outcomes, law->capacity, law->count + 1));
    law->outcomes[law->count++] = (outcome){key, weight};
}

static int compare_keys(const void *a, const void *b) {
    uint64_t x = ((const outcome *)a)->key, y = ((const outcome *)b)->key;
    return (x > y) - (x < y);
}

static void sort_and_merge(law *law) {
    qsort(law->outcomes, law->count, sizeof(outcome), compare_keys);
    size_t kept = 1;
    for (size_t i = 1; i < law->count; i++)
        if (law->outcomes[i].key == law->outcomes[kept - 1].key)
            law->outcomes[kept - 1].weight += law->outcomes[i].weight;
        else
            law->outcomes[kept++] = law->outcomes[i];
    law->count = kept;
    law->sorted = true;
}

void law_observe(law *law, uint64_t key) {
    if (!law->sorted)
        sort_and_merge(law);
    outcome *found =
        bsearch((&(outcome){key}), law->outcomes, law->count, sizeof *found, compare_keys);
    law->observations++;
    if (found)
        found->seen++;
    else
        law->impossible++;
}

/* Outcomes are pooled until each cell expects five. The score is Wilson and Hilferty's. */
double law_score(law *law) {
    double total = 0, chi_square = 0, cells = 0, expected = 0, seen = 0;
    for (size_t i = 0; i < law->count; i++)
        total += law->outcomes[i].weight;
    for (size_t i = 0; i < law->count; i++) {
        expected += (double)law->observations * law->outcomes[i].weight / total;
        seen += (double)law->outcomes[i].seen;
        law->outcomes[i].seen = 0;
        if (expected >= 5) {
            chi_square += (seen - expected) * (seen - expected) / expected;
            cells++;
            expected = seen = 0;
        }
    }
    bool possible = law->impossible == 0 && law->observations > 0;
    law->observations = law->impossible = 0;
    if (!possible || cells < 2)
        return possible ? 0 : INFINITY;
    double variance = 2 / (9 * (cells - 1));
    return (cbrt(chi_square / (cells - 1)) - 1 + variance) / sqrt(variance);
}

void law_free(law *law) {
    free(law->outcomes);
}

typedef struct search {
    const nullnet_edge_list *data;
    weigher *weigh;
    bool same_degrees;
    nullnet_edge pairs[MOST_PAIRS], chosen[MOST_PAIRS];
    size_t pair_count;
    int free_ends[2][MOST_NODES]; /* tails, and heads if the graph is directed */
    law law;
} search;

static void take_ends(search *search, nullnet_edge edge, int count) {
    search->free_ends[0][edge.from] -= count;
    search->free_ends[search->data->kind == NULLNET_DIRECTED][edge.to] -= count;
}

static void extend(search *search, size_t pair, size_t count) {
    if (pair == search->pair_count) {
        nullnet_edge_list graph = {search->data->kind, search->data->nodes,
                                   search->data->first_mode, count, search->chosen};
        if (search->same_degrees && count != search->data->count)
            return;
        double weight = search->weigh ? search->weigh(&graph, search->data) : 1;
        if (weight > 0)
            law_add(&search->law, key_of(&graph), weight);
        return;
    }
    nullnet_edge edge = search->pairs[pair];
    bool last_chance = pair + 1 == search->pair_count || search->pairs[pair + 1].from != edge.from;
    for (int used = 0; used < 2; used++) {
        take_ends(search, edge, used);
        int left = search->free_ends[0][edge.from];
        search->chosen[count] = edge;
        if (!search->same_degrees ||
            (left >= 0 && (left == 0 || !last_chance) &&
             search->free_ends[search->data->kind == NULLNET_DIRECTED][edge.to] >= 0))
            extend(search, pair + 1, count + used);
        take_ends(search, edge, -used);
    }
}

law enumerate(const nullnet_graph *graph, bool same_degrees, weigher *weigh) {
    const nullnet_edge_list *data = nullnet_graph_edges(graph);
    search search = {data, weigh, same_degrees};
    for (uint32_t u = 0; u < data->nodes; u++)
        for (uint32_t v = 0; v < data->nodes; v++)
            if (data->kind == NULLNET_DIRECTED   ? u != v
                : data->kind == NULLNET_TWO_MODE ? u < data->first_mode && v >= data->first_mode
                                                 : u < v)
                search.pairs[search.pair_count++] = (nullnet_edge){u, v};
    for (size_t i = 0; i < data->count; i++)
        take_ends(&search, data->edges[i], -1);
    extend(&search, 0, 0);
    return search.law;
}

static nullnet_status observe(const nullnet_sample *sample, void *law, nullnet_error *error) {
    law_observe(law, key_of(&sample->graph));
    return NULLNET_OK;
}

double score_null(law *law, const nullnet_graph *data, const char *null,
                  nullnet_null_options options, size_t samples) {
    nullnet_error error;
    if (nullnet_sample_null(data, nullnet_null_find(null, nullptr), &options, samples,
                            &(nullnet_run_options){1, 1}, observe, law, nullptr, &error))
        fail_msg("%s", error.message);
    return law_score(law);
}

json_t *load_exact(void) {
    json_t *exact = json_load_file(TEST_DATA "/exact.json", 0, nullptr);
    assert_non_null(exact);
    return exact;
}

static uint32_t length_of(const json_t *sequence, const char *key) {
    return (uint32_t)json_array_size(json_object_get(sequence, key));
}

nullnet_graph *graph_of_case(const json_t *sequence) {
    nullnet_edge edges[MOST_PAIRS];
    nullnet_edge_list list = {NULLNET_UNDIRECTED, length_of(sequence, "degrees"),
                              length_of(sequence, "left_degrees"), length_of(sequence, "edges"),
                              edges};
    if (list.first_mode > 0) {
        list.kind = NULLNET_TWO_MODE;
        list.nodes = list.first_mode + length_of(sequence, "right_degrees");
    } else if (list.nodes == 0) {
        list.kind = NULLNET_DIRECTED;
        list.nodes = length_of(sequence, "out_degrees");
    }
    for (size_t i = 0; i < list.count; i++)
        assert_int_equal(json_unpack(json_array_get(json_object_get(sequence, "edges"), i), "[ii]",
                                     (int *)&edges[i].from, (int *)&edges[i].to),
                         0);
    return graph_of_list(list);
}
