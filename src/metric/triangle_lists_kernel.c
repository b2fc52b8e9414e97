/* Each edge points from its end of lower degree, which keeps every list short even beside hubs, and
 * each triangle is found once, from its lowest corner (Chiba and Nishizeki 1985; Schank and Wagner
 * 2005). */
#include <string.h>

#include "base/error.h"
#include "base/parallel.h"
#include "metric/triangles.h"

constexpr int WORD_BITS = 64;
constexpr int GROUP = 8;
constexpr int COPIED = 24;
constexpr int MOST_PATHS = 1024;
constexpr int MEAN_SHORT_LIST = 5;
constexpr int BLOCK = 1024;
constexpr int FEWEST_EDGES_TO_SHARE = 1 << 16;
constexpr int SHARES = 64;

/* A node's higher neighbours. The sketch has a bit for each, by its number modulo 64, so two lists
 * whose sketches share no bit share no node. */
typedef struct list {
    uint32_t start, end;
    uint64_t sketch;
} list;

NN_INLINE uint32_t lower_end(const uint32_t *degrees, nullnet_edge edge) {
    return (uint32_t)NN_MIN((uint64_t)degrees[edge.from] << 32 | edge.from,
                            (uint64_t)degrees[edge.to] << 32 | edge.to);
}

/* Each list gets room for the node's whole degree, which spares a pass to count. */
static void list_higher_neighbours(const nullnet_edge_list *graph, list *restrict lists,
                                   uint32_t *restrict higher) {
    const uint32_t *degrees = graph->degrees;
    for (uint32_t node = 0, start = 0; node < graph->nodes; start += degrees[node++])
        lists[node] = (list){start, start, 0};
    for (size_t i = 0; i < graph->count; i++) {
        nullnet_edge edge = graph->edges[i];
        uint32_t low = lower_end(degrees, edge), high = edge.from ^ edge.to ^ low;
        higher[lists[low].end++] = high;
        lists[low].sketch |= UINT64_C(1) << high % WORD_BITS;
    }
}

typedef int32_t lanes __attribute__((vector_size(GROUP * sizeof(int32_t))));
typedef lanes loose_lanes __attribute__((aligned(sizeof(int32_t)), may_alias));

/* Credits the nodes that a list of at most one group shares with another, and returns their number.
 */
NN_INLINE uint64_t credit_shared(const uint32_t *higher, list own, list other,
                                 uint64_t *restrict triangles) {
    lanes nodes, shared = {};
    memcpy(&nodes, higher + own.start, sizeof nodes);
    for (uint32_t first = other.start; first < other.end; first += GROUP)
        for (uint32_t k = 0; k < GROUP; k++)
            shared |= nodes == (int32_t)higher[NN_MIN(first + k, other.end - 1)];
    shared &= (lanes){0, 1, 2, 3, 4, 5, 6, 7} < (int32_t)(own.end - own.start);
    shared &= (lanes){1, 2, 4, 8, 16, 32, 64, 128};
    uint64_t words[GROUP / 2], credited = 0;
    memcpy(words, &shared, sizeof words);
    uint64_t halves = words[0] | words[1] | words[2] | words[3];
    for (uint32_t hits = (uint32_t)(halves | halves >> 32); hits; hits &= hits - 1, credited++)
        triangles[higher[own.start + (uint32_t)__builtin_ctz(hits)]]++;
    return credited;
}

/* At the end of a typical edge. Longer lists fill their sketches. */
static bool lists_are_short(const nullnet_edge_list *graph, size_t ends, const list *lists) {
    uint64_t lengths = 0;
    for (uint32_t node = 0; node < graph->nodes; node++)
        lengths += (uint64_t)graph->degrees[node] * (lists[node].end - lists[node].start);
    return lengths <= ends * MEAN_SHORT_LIST;
}

typedef struct listing {
    const nullnet_edge_list *graph;
    const list *lists;
    const uint32_t *higher;
    uint32_t short_up_to; /* a group, or if sketches are of no use, 1 */
    uint64_t *triangles;
} listing;

typedef struct range {
    size_t first, end;
} range;

/* Sketches dismiss most edges of a sparse graph without a branch. */
static void count_from_short_lists(const listing *listing, range edges,
                                   uint64_t *restrict triangles) {
    const nullnet_edge_list *graph = listing->graph;
    const list *lists = listing->lists;
    const uint32_t *higher = listing->higher;
    nullnet_edge suspects[BLOCK] = {};
    for (size_t first = edges.first; first < edges.end; first += BLOCK) {
        size_t count = 0, kept = 0;
        for (size_t i = first, end = NN_MIN(first + BLOCK, edges.end); i < end; i++) {
            nullnet_edge edge = suspects[count] = graph->edges[i];
            count += (lists[edge.from].sketch & lists[edge.to].sketch) != 0;
        }
        for (size_t i = 0; i < count; i++) {
            nullnet_edge edge = suspects[i];
            uint32_t low = lower_end(graph->degrees, edge);
            suspects[kept] = (nullnet_edge){low, edge.from ^ edge.to ^ low};
            kept += lists[low].end - lists[low].start <= GROUP;
        }
        for (size_t i = 0; i < kept; i++) {
            nullnet_edge edge = suspects[i];
            uint64_t found = credit_shared(higher, lists[edge.from], lists[edge.to], triangles);
            triangles[edge.from] += found;
            triangles[edge.to] += found;
        }
    }
}

/* Paths of two edges from one node: the far end of each, and the node between. */
typedef struct paths {
    uint32_t ends[MOST_PATHS + COPIED], middles[MOST_PATHS + COPIED];
} paths;

/* Credits the paths that end at a marked node. Most groups of them have none, and are dismissed
 * without a branch; the last is filled with the origin, which is never marked. */
static void close_paths(paths *paths, uint32_t count, uint32_t origin, const uint8_t *marks,
                        uint64_t *restrict triangles) {
    uint16_t groups[MOST_PATHS / GROUP + COPIED], closed[MOST_PATHS + COPIED + GROUP];
    size_t suspects = 0, found = 0;
    *(loose_lanes *)(paths->ends + count) = (lanes){} + (int32_t)origin;
    for (size_t first = 0; first < count; first += GROUP) {
        uint8_t any = 0;
#pragma GCC unroll 8
        for (size_t k = 0; k < GROUP; k++)
            any |= marks[paths->ends[first + k]];
        groups[suspects] = (uint16_t)first;
        suspects += any;
    }
    for (size_t i = 0; i < suspects; i++) {
#pragma GCC unroll 8
        for (size_t k = 0; k < GROUP; k++) {
            closed[found] = (uint16_t)(groups[i] + k);
            found += marks[paths->ends[groups[i] + k]];
        }
    }
    for (size_t i = 0; i < found; i++) {
        triangles[paths->ends[closed[i]]]++;
        triangles[paths->middles[closed[i]]]++;
    }
    triangles[origin] += found;
}

/* Lists are laid end to end, by copies that run past their ends, since a loop over each would
 * mostly be mispredicted. */
static void count_from_long_lists(const listing *listing, range nodes, uint8_t *marks,
                                  uint64_t *restrict triangles) {
    const list *lists = listing->lists;
    const uint32_t *higher = listing->higher, short_up_to = listing->short_up_to;
    paths paths;
    for (uint32_t u = (uint32_t)nodes.first; u < nodes.end; u++) {
        list own = lists[u];
        if (own.end - own.start <= short_up_to)
            continue;
        uint32_t count = 0;
        for (uint32_t i = own.start; i < own.end; i++) {
            marks[higher[i]] = 1;
            __builtin_prefetch(higher + lists[higher[i]].start);
        }
        for (uint32_t i = own.start; i < own.end; i++) {
            uint32_t middle = higher[i], at = lists[middle].start, end = lists[middle].end;
            do {
                for (size_t k = 0; k < COPIED; k += GROUP) {
                    *(loose_lanes *)(paths.ends + count + k) =
                        *(const loose_lanes *)(higher + at + k);
                    *(loose_lanes *)(paths.middles + count + k) = (lanes){} + (int32_t)middle;
                }
                count += NN_MIN(end - at, COPIED);
                if (NN_UNLIKELY(count > MOST_PATHS - GROUP)) {
                    close_paths(&paths, count, u, marks, triangles);
                    count = 0;
                }
            } while ((at += COPIED) < end);
        }
        close_paths(&paths, count, u, marks, triangles);
        for (uint32_t i = own.start; i < own.end; i++)
            marks[higher[i]] = 0;
    }
}

static void count_share(const listing *listing, size_t share, size_t shares, uint8_t *marks,
                        uint64_t *triangles) {
    size_t nodes = listing->graph->nodes, edges = listing->graph->count;
    if (listing->short_up_to == GROUP)
        count_from_short_lists(
            listing, (range){edges * share / shares, edges * (share + 1) / shares}, triangles);
    count_from_long_lists(listing, (range){nodes * share / shares, nodes * (share + 1) / shares},
                          marks, triangles);
}

typedef struct counter {
    nn_scratch marks, triangles;
} counter;

static nullnet_status count_on_thread(void *shared, void *worker, size_t share,
                                      nullnet_error *error) {
    const listing *listing = shared;
    counter *counter = worker;
    size_t nodes = listing->graph->nodes;
    if (!counter->triangles.data &&
        !(nn_scratch_zeroed(&counter->marks, nodes, 1) &&
          nn_scratch_zeroed(&counter->triangles, nodes, sizeof(uint64_t))))
        return nn_no_memory(error);
    count_share(listing, share, SHARES, counter->marks.data, counter->triangles.data);
    return NULLNET_OK;
}

static void add_counts(void *shared, void *worker) {
    const listing *listing = shared;
    const uint64_t *own = ((counter *)worker)->triangles.data;
    for (uint32_t node = 0; own && node < listing->graph->nodes; node++)
        if (own[node] > 0)
            __atomic_fetch_add(&listing->triangles[node], own[node], __ATOMIC_RELAXED);
    NN_FREE_SCRATCHES((counter *)worker);
}

bool NN_KERNEL(nn_add_listed_triangles)(const nullnet_edge_list *graph, size_t ends,
                                        nn_triangle_space *space, nullnet_job *job,
                                        uint64_t *triangles) {
    list *lists = nn_scratch_reserve(&space->lists, graph->nodes, sizeof *lists);
    uint32_t *higher = nn_scratch_zeroed(&space->higher, ends + COPIED, sizeof *higher);
    uint8_t *marks = nn_scratch_zeroed(&space->marks, graph->nodes, sizeof *marks);
    if (!lists || !higher || !marks)
        return false;
    list_higher_neighbours(graph, lists, higher);
    listing listing = {graph, lists, higher, lists_are_short(graph, ends, lists) ? GROUP : 1,
                       triangles};
    if (!job || graph->count < FEWEST_EDGES_TO_SHARE) {
        count_share(&listing, 0, 1, marks, triangles);
        return true;
    }
    nn_loop loop = {.shared = &listing,
                    .limit = SHARES,
                    .worker_size = sizeof(counter),
                    .run = count_on_thread,
                    .finish = add_counts,
                    .is_inner = true};
    return nn_loop_run(&loop, job, nullptr) == NULLNET_OK;
}
