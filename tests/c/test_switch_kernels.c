/* The edge set and both switching kernels, move for move against a plain adjacency matrix. */
#include "null/switch.h"
#include "support/support.h"

typedef struct slow_graph {
    nullnet_kind kind;
    uint32_t nodes;
    size_t count;
    nullnet_edge *edges;
    bool *linked;
} slow_graph;

static void set_link(slow_graph *graph, uint32_t u, uint32_t v, bool linked) {
    graph->linked[(size_t)u * graph->nodes + v] = linked;
    if (graph->kind != NULLNET_DIRECTED)
        graph->linked[(size_t)v * graph->nodes + u] = linked;
}

static slow_graph slow_copy(const nullnet_edge_list *list) {
    slow_graph graph = {list->kind, list->nodes, list->count,
                        nn_allocate(list->count, sizeof(nullnet_edge)),
                        nn_allocate_zeroed((size_t)list->nodes * list->nodes, 1)};
    for (size_t i = 0; i < list->count; i++) {
        graph.edges[i] = list->edges[i];
        set_link(&graph, list->edges[i].from, list->edges[i].to, true);
    }
    return graph;
}

static bool slow_switch(slow_graph *graph, uint32_t a, uint32_t *b, uint32_t c, uint32_t *d) {
    if (a == c || a == *d || *b == c || *b == *d || graph->linked[a * graph->nodes + *d] ||
        graph->linked[c * graph->nodes + *b])
        return false;
    set_link(graph, a, *b, false);
    set_link(graph, c, *d, false);
    set_link(graph, a, *d, true);
    set_link(graph, c, *b, true);
    uint32_t old_b = *b;
    *b = *d;
    *d = old_b;
    return true;
}

/* The kernels differ in which way round they store an edge. */
static bool slow_hashed_attempt(slow_graph *graph, uint32_t first, uint32_t second,
                                bool in_rounds) {
    nullnet_edge ab = graph->edges[first / 2], cd = graph->edges[second / 2];
    if (first & 1 && in_rounds && graph->kind == NULLNET_UNDIRECTED)
        ab = (nullnet_edge){ab.to, ab.from};
    if (second & 1 && graph->kind == NULLNET_UNDIRECTED)
        cd = (nullnet_edge){cd.to, cd.from};
    if (!slow_switch(graph, ab.from, &ab.to, cd.from, &cd.to))
        return false;
    graph->edges[first / 2] = ab;
    graph->edges[second / 2] = cd;
    return true;
}

static bool slow_attempt(slow_graph *graph, const nn_moves *moves, uint32_t first, uint32_t second,
                         bool in_rounds) {
    if (moves == &nn_switch_hashed_moves)
        return slow_hashed_attempt(graph, first, second, in_rounds);
    uint32_t *ends = (uint32_t *)graph->edges, mask = ~1U | (graph->kind == NULLNET_UNDIRECTED);
    first &= mask;
    second &= mask;
    return slow_switch(graph, ends[first], &ends[first ^ 1], ends[second], &ends[second ^ 1]);
}

/* The hashed kernel takes its draws eight first edges at a time. */
static uint64_t slow_random_pairs(slow_graph *graph, const nn_moves *moves, size_t attempts,
                                  nullnet_random *random) {
    uint64_t accepted = 0;
    size_t batch = moves == &nn_switch_hashed_moves ? 8 : 1;
    for (size_t done = 0; done < attempts; done += NN_SWITCH_BLOCK) {
        uint32_t draws[2 * NN_SWITCH_BLOCK];
        nn_random_fill_portable(random, 2 * graph->count, draws, NN_COUNT(draws));
        for (size_t k = 0; k < NN_MIN(attempts - done, NN_SWITCH_BLOCK); k++) {
            const uint32_t *own = draws + k / batch * 2 * batch + k % batch;
            accepted += slow_attempt(graph, moves, own[0], own[batch], false);
        }
    }
    return accepted;
}

static uint64_t slow_round(slow_graph *graph, const nn_moves *moves, nullnet_random *random) {
    uint32_t count = graph->count, point = nullnet_random_below(random, 2 * count),
             one_in = NN_MIN(NN_MAX(count / 2, 2), 32), words[8];
    uint64_t accepted = 0;
    for (uint32_t apart = 2 - point % 2, k = 0; apart < count; apart += 2, k++) {
        if (k % 8 == 0)
            nn_random_words_portable(random, words, 8);
        uint32_t word = words[k % 8], first = (2 * count + point - apart) / 2 % count,
                 second = (point + apart) / 2 % count;
        if (word >= UINT32_MAX / one_in)
            accepted +=
                slow_attempt(graph, moves, 2 * first + word % 2, 2 * second + word / 2 % 2, true);
    }
    return accepted;
}

static void compare_schedule(const nullnet_graph *graph, const nn_moves *moves, bool in_rounds) {
    const nullnet_edge_list *list = nullnet_graph_edges(graph);
    const size_t rounds = 9, attempts = in_rounds ? rounds * nn_round_length(list->count)
                                                  : 20 * NN_SWITCH_BLOCK + 13;
    slow_graph slow = slow_copy(list);
    nullnet_random random = stream(5);
    uint64_t accepted = in_rounds ? 0 : slow_random_pairs(&slow, moves, attempts, &random);
    for (size_t round = 0; in_rounds && round < rounds; round++)
        accepted += slow_round(&slow, moves, &random);
    FOR_EACH_CPU(cpu) {
        nullnet_job job;
        assert_ok(nn_job_start(&job, &(nullnet_run_options){.cpu = cpu}, nullptr));
        nn_chain chain = {.moves = moves, .job = &job, .graph = *list, .in_rounds = in_rounds};
        nn_walker walker = {};
        for (int reuse = 0; reuse < 2; reuse++) {
            random = stream(5);
            assert_ok(nn_walker_place(&walker, &chain, list->edges, nullptr));
            assert_ok(nn_walker_advance(&walker, &chain, attempts, &random, nullptr));
            assert_int_equal(walker.accepted, accepted);
            assert_memory_equal(moves->edges(&chain, walker.state), slow.edges,
                                list->count * sizeof *slow.edges);
        }
        nn_walker_free(&walker, &chain);
    }
    free(slow.edges);
    free(slow.linked);
}

static void compare_with_slow_twin(const nullnet_graph *graph, const nn_moves *moves) {
    compare_schedule(graph, moves, false);
    compare_schedule(graph, moves, true);
}

static void kernels_make_the_moves_of_the_plain_loop(void **state) {
    const uint32_t sizes[][2] = {{4, 5},     {9, 20},     {70, 560},
                                 {256, 520}, {300, 8900}, {3000, 16300}};
    nullnet_random random = stream(6);
    for (size_t i = 0; i < 4 * NN_COUNT(sizes); i++) {
        const uint32_t *size = sizes[i / 4];
        nullnet_graph *graph = i % 4 == 3 ? random_graph(&random, size[0], size[1], true)
                                          : random_graph_of(1 << i % 4, &random, size[0], size[1]);
        if (nullnet_graph_edges(graph)->count > 0) {
            compare_with_slow_twin(graph, &nn_switch_hashed_moves);
            compare_with_slow_twin(graph, &nn_switch_matrix_moves);
        }
        nullnet_graph_free(graph);
    }
}

static bool shares_three_buckets(uint32_t u, uint32_t v) {
    return (nn_label_of(u, 8) ^ nn_label_of(v, 8)) <= 3 * NN_BUCKET_SIZE;
}

static void overflowing_buckets_change_nothing(void **state) {
    nullnet_graph *graph = graph_where(256, shares_three_buckets);
    assert_int_equal(nullnet_graph_edges(graph)->count, 3 * 128);
    compare_with_slow_twin(graph, &nn_switch_hashed_moves);
    nullnet_graph_free(graph);
}

static void the_set_keeps_first_copies_and_counts_overlap(void **state) {
    enum {
        NODES = 90,
        PAIRS = 2000
    };
    nullnet_random random = stream(7);
    nullnet_edge pairs[2 * PAIRS], expected[PAIRS], exported[PAIRS];
    nn_random_fill_portable(&random, NODES, (uint32_t *)pairs, 2 * NN_COUNT(pairs));
    bool linked[NODES][NODES] = {{false}};
    size_t count = 0, overlap = 0;
    for (size_t i = 0; i < NN_COUNT(pairs); i++) {
        uint32_t u = pairs[i].from, v = pairs[i].to;
        if (i >= PAIRS) {
            overlap += u == v || linked[u][v];
        } else if (u != v && !linked[u][v]) {
            linked[u][v] = linked[v][u] = true;
            expected[count++] = pairs[i];
        }
    }
    FOR_EACH_CPU(cpu) {
        nn_edge_set set;
        assert_true(
            nn_edge_set_create(&set, &(nullnet_edge_list){NULLNET_UNDIRECTED, NODES}, PAIRS));
        NN_KERNEL_FOR(cpu, nn_edge_set_add)(&set, pairs, PAIRS);
        assert_int_equal(set.count, count);
        NN_KERNEL_FOR(cpu, nn_edge_set_export)(&set, exported);
        assert_memory_equal(exported, expected, count * sizeof *expected);
        assert_int_equal(NN_KERNEL_FOR(cpu, nn_edge_set_overlap)(&set, pairs + PAIRS, PAIRS),
                         overlap);
        nn_edge_set_free(&set);
    }
}

static void labels_turn_back_into_nodes_at_every_size(void **state) {
    nullnet_random random = stream(8);
    for (unsigned bits = 8; bits <= 32 - NN_SLOT_BITS; bits++) {
        for (int i = 0; i < 1000; i++) {
            uint32_t node = nullnet_random_below(&random, 1U << bits);
            assert_int_equal(nn_node_of(nn_label_of(node, bits), bits), node);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kernels_make_the_moves_of_the_plain_loop),
        cmocka_unit_test(overflowing_buckets_change_nothing),
        cmocka_unit_test(the_set_keeps_first_copies_and_counts_overlap),
        cmocka_unit_test(labels_turn_back_into_nodes_at_every_size),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
