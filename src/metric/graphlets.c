/* Induced undirected subgraphs of three and four nodes, by counting formulas (Pinar, Seshadhri and
 * Vishal 2017): copies that need not be induced come from degrees and from the triangles on each
 * edge, and those inside denser graphlets are then taken away. */
#include "graph/bit_matrix.h"
#include "metric/arithmetic.h"
#include "metric/cliques.h"
#include "metric/workspace.h"

static nullnet_status graphlets3(const nullnet_view *view, double *values) {
    int64_t paths = 0, corners = 0;
    for (uint32_t node = 0; node < view->graph.nodes; node++) {
        paths += nn_pairs_of(view->graph.degrees[node]);
        corners += (int64_t)view->triangles[node];
    }
    values[0] = (double)(paths - corners);
    values[1] = (double)corners / 3;
    return NULLNET_OK;
}

static nullnet_status graphlets4(const nullnet_view *view, double *values) {
    const nn_ranked *ranked = nn_view_ranked(view);
    nn_clique_counter counter = {
        .ranked = ranked,
        .on_edges = nn_take_zeroed(view, ranked->places, sizeof(uint32_t)),
        .rows = nn_take(view, ranked->most_higher * nn_words_for(ranked->most_higher),
                        sizeof(uint64_t)),
        .spare = nn_take(view, 2 * (size_t)ranked->nodes, sizeof(uint32_t))};
    if (nn_ran_out(view))
        return NULLNET_NO_MEMORY;
    NN_KERNEL_FOR(view->workspace->job->run.cpu, nn_count_cliques)(&counter);
    nn_int128 stars = 0, paths = 0, paws = 0, diamonds = 0, cliques = counter.cliques;
    for (uint32_t low = 0; low < ranked->nodes; low++) {
        int64_t degree = nn_ranked_degree(ranked, low);
        stars += nn_triples_of((uint32_t)degree);
        for (uint32_t edge = ranked->lists[low].higher; edge < ranked->lists[low].end; edge++) {
            int64_t other = nn_ranked_degree(ranked, ranked->neighbours[edge]);
            int64_t triangles = counter.on_edges[edge];
            paths += (degree - 1) * (other - 1) - triangles;
            paws += triangles * (degree + other - 4);
            diamonds += nn_pairs_of((uint32_t)triangles);
        }
    }
    diamonds -= 6 * cliques;
    nn_int128 cycles = nn_count_squares(ranked, counter.spare) - diamonds - 3 * cliques;
    paws = paws / 2 - 4 * diamonds - 12 * cliques;
    stars -= paws + 2 * diamonds + 4 * cliques;
    paths -= 2 * paws + 4 * cycles + 6 * diamonds + 12 * cliques;
    const nn_int128 counts[] = {paths, stars, cycles, paws, diamonds, cliques};
    for (size_t i = 0; i < NN_COUNT(counts); i++)
        values[i] = (double)counts[i];
    return NULLNET_OK;
}

static bool name3(const nullnet_graph *, size_t index, char *name, size_t size) {
    static const char *const names[] = {"path", "triangle"};
    return nn_name_part(names, NN_COUNT(names), index, name, size);
}

static bool name4(const nullnet_graph *, size_t index, char *name, size_t size) {
    static const char *const names[] = {"path", "star", "cycle", "paw", "diamond", "clique"};
    return nn_name_part(names, NN_COUNT(names), index, name, size);
}

const nullnet_metric nn_metric_graphlets3 = {
    .name = "graphlets3",
    .definition = "induced paths and triangles of 3 nodes",
    .kinds = NULLNET_UNDIRECTED,
    .needs = NULLNET_NEED_TRIANGLES,
    .compute = graphlets3,
    .part_name = name3,
    .motif_nodes = 3,
    .motif_count = 2,
    .motif_arcs = (const uint16_t[]){0x4e, 0xee},
    .parts = NULLNET_PARTS_MOTIFS,
};

const nullnet_metric nn_metric_graphlets4 = {
    .name = "graphlets4",
    .definition = "induced paths, stars, cycles, paws, diamonds and cliques of 4 nodes",
    .kinds = NULLNET_UNDIRECTED | NULLNET_TWO_MODE,
    .compute = graphlets4,
    .part_name = name4,
    .motif_nodes = 4,
    .motif_count = 6,
    .motif_arcs = (const uint16_t[]){0x4a52, 0x111e, 0x5a5a, 0x4b56, 0x5b5e, 0x7bde},
    .parts = NULLNET_PARTS_MOTIFS,
};
