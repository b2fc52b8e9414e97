/* Most triangles of a graph with hubs have a hub for a corner. Each node gets one cache line, with
 * a bit for each hub beside it, so an edge finds all those triangles at once and without a branch.
 */
#include "graph/bit_matrix.h"
#include "metric/bit_rows.h"
#include "metric/triangles.h"

constexpr int MOST_HUBS = 8 * sizeof(nn_wide_row);
constexpr int ROW_WORDS = MOST_HUBS / 64;
/* In place of a hub's column. A leaf is in no triangle. */
constexpr int PLAIN = MOST_HUBS;
constexpr int LEAF = 2 * MOST_HUBS;
constexpr int LEAST_HUB_DEGREE = 16;
/* To repay their rows, hubs need a share of the edges, and this many two-edge paths an edge. */
constexpr int LEAST_SHARE = 3;
constexpr int LEAST_PATHS = 50;
constexpr int BLOCK = 128;

typedef struct hub_search {
    uint32_t *hubs, hub_count;
    uint16_t *columns;
    nn_wide_row *rows;
} hub_search;

/* Returns whether they are worth it. `hubs` has room for every node. */
static bool choose_hubs(const nullnet_edge_list *graph, hub_search *search) {
    const uint32_t *degrees = graph->degrees;
    uint32_t *restrict hubs = search->hubs, count = 0,
                       least = (uint32_t)NN_MAX(LEAST_HUB_DEGREE, 3 * graph->count / graph->nodes);
    for (uint32_t node = 0; node < graph->nodes; node++) {
        hubs[count] = node;
        count += degrees[node] >= least;
    }
    for (uint32_t kept; count > MOST_HUBS; count = kept) {
        least += least / (count > 2 * MOST_HUBS ? 2 : 16);
        for (uint32_t i = kept = 0; i < count; i++) {
            hubs[kept] = hubs[i];
            kept += degrees[hubs[i]] >= least;
        }
    }
    uint64_t ends = 0, paths = 0;
    for (uint32_t i = 0; i < count; i++) {
        ends += degrees[hubs[i]];
        paths += (uint64_t)degrees[hubs[i]] * degrees[hubs[i]];
    }
    search->hub_count = count;
    /* In what is nearly a forest, lists are too short to need them. */
    return 4 * graph->count >= 7 * (size_t)graph->nodes && ends * LEAST_SHARE >= graph->count &&
           paths >= LEAST_PATHS * graph->count;
}

typedef struct edge_run {
    nullnet_edge *first, *end;
} edge_run;

/* Fills `room`, which has a spare place, from both ends. */
static void part_edges(const nullnet_edge_list *graph, const uint16_t *columns,
                       nullnet_edge *restrict room, edge_run *plain, edge_run *at_hubs) {
    nullnet_edge *front = room, *back = room + graph->count;
    for (size_t i = 0; i < graph->count; i++) {
        nullnet_edge edge = *front = *back = graph->edges[i];
        unsigned first = columns[edge.from], second = columns[edge.to];
        front += (first & second & PLAIN) != 0;
        back -= (((first & second & PLAIN) | ((first | second) & LEAF)) == 0);
    }
    *plain = (edge_run){room, front};
    *at_hubs = (edge_run){back + 1, room + graph->count + 1};
}

NN_INLINE void mark_if_hub(nn_wide_row *row, unsigned column) {
    ((uint64_t *)row)[column / 64 % ROW_WORDS] |= (uint64_t)(column < MOST_HUBS) << column % 64;
}

/* Triangles with two hubs or three. An edge sees one only if the third corner is a hub, so a
 * corner sees it along both its edges, or else along the one that has a plain end. */
static void count_at_hubs(const hub_search *search, edge_run edges, uint32_t nodes,
                          uint64_t *restrict triangles) {
    const uint16_t *columns = search->columns;
    nn_wide_row *rows = search->rows;
    for (const nullnet_edge *edge = edges.first; edge < edges.end; edge++) {
        mark_if_hub(&rows[edge->from], columns[edge->to]);
        mark_if_hub(&rows[edge->to], columns[edge->from]);
    }
    for (const nullnet_edge *edge = edges.first; edge < edges.end; edge++) {
        nn_lanes lanes = {};
        NN_FOR_EACH_VECTOR(i) {
            lanes += nn_count_bits(rows[edge->from].vectors[i] & rows[edge->to].vectors[i]);
        }
        uint32_t common = 0;
        for (size_t lane = 0; lane < NN_VECTOR_LANES; lane++)
            common += lanes[lane];
        triangles[edge->from] += common << columns[edge->to] / PLAIN;
        triangles[edge->to] += common << columns[edge->from] / PLAIN;
    }
    for (uint32_t node = 0; node < nodes; node++)
        triangles[node] /= 2;
}

/* Triangles with one hub are few, and so are listed. */
static void count_on_plain_edges(const hub_search *search, edge_run edges,
                                 uint64_t *restrict triangles) {
    const nn_bit_matrix matrix = {(uint64_t *)search->rows, ROW_WORDS};
    uint64_t shared[BLOCK * ROW_WORDS];
    uint32_t places[BLOCK * ROW_WORDS];
    for (size_t first = 0, total = (size_t)(edges.end - edges.first); first < total;
         first += BLOCK) {
        const nullnet_edge *block = edges.first + first;
        size_t count = 0;
        for (uint32_t i = 0; i < NN_MIN(total - first, BLOCK); i++) {
            const uint64_t *one = nn_bit_row(matrix, block[i].from),
                           *other = nn_bit_row(matrix, block[i].to);
            for (uint32_t word = 0; word < ROW_WORDS; word++) {
                places[count] = i * ROW_WORDS + word;
                shared[count] = one[word] & other[word];
                count += (one[word] & other[word]) != 0;
            }
        }
        for (size_t k = 0; k < count; k++) {
            nullnet_edge edge = block[places[k] / ROW_WORDS];
            const uint32_t *hubs = search->hubs + 64 * (size_t)(places[k] % ROW_WORDS);
            for (uint64_t bits = shared[k]; bits; bits &= bits - 1) {
                triangles[hubs[__builtin_ctzll(bits)]]++;
                triangles[edge.from]++;
                triangles[edge.to]++;
            }
        }
    }
}

bool NN_KERNEL(nn_count_hub_triangles)(nullnet_edge_list *graph, nn_triangle_space *space,
                                       uint64_t *triangles) {
    uint32_t nodes = graph->nodes;
    hub_search search = {.hubs = nn_scratch_reserve(&space->hubs, nodes, sizeof(uint32_t))};
    if (!search.hubs)
        return false;
    if (!choose_hubs(graph, &search))
        return true;
    search.columns = nn_scratch_reserve(&space->columns, nodes, sizeof *search.columns);
    search.rows = nn_scratch_zeroed(&space->matrix, nodes, sizeof *search.rows);
    nullnet_edge *room = nn_scratch_reserve(&space->parted, graph->count + 1, sizeof *room);
    if (!search.columns || !search.rows || !room)
        return false;
    for (uint32_t node = 0; node < nodes; node++)
        search.columns[node] = graph->degrees[node] > 1 ? PLAIN : LEAF;
    for (uint32_t i = 0; i < search.hub_count; i++)
        search.columns[search.hubs[i]] = (uint16_t)i;
    edge_run plain, at_hubs;
    part_edges(graph, search.columns, room, &plain, &at_hubs);
    count_at_hubs(&search, at_hubs, nodes, triangles);
    count_on_plain_edges(&search, plain, triangles);
    graph->edges = plain.first;
    graph->count = (size_t)(plain.end - plain.first);
    return true;
}
