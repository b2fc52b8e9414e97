/* Counting a digraph's subgraphs of four nodes by their ties. Only cliques are listed: the other
 * shapes come from tallies of ties at nodes, of triangles on edges, and of two-edge paths between
 * nodes.
 */
#include <string.h>

#include "metric/arithmetic.h"
#include "metric/workspace.h"

#define FOR_EACH_TIE(tie) for (unsigned(tie) = NN_OUT; (tie) <= NN_MUTUAL; (tie)++)

constexpr int BRIDGE_KINDS = 9;

/* The common neighbours of two nodes, by the tie of each node to them. */
typedef struct bridges {
    uint32_t of[BRIDGE_KINDS];
} bridges;

static unsigned bridge_kind(unsigned first, unsigned second) {
    return 3 * first + second - 4;
}

typedef struct tetrad_counter {
    const nn_ranked *ranked;
    double *twice;
    uint64_t *cliques; /* by code */
    nn_tie_counts *ties;
    bridges *on_edges;
    uint8_t *local; /* the ties among the current node's higher neighbours */
    uint32_t *corners;
} tetrad_counter;

static void count_stars(const tetrad_counter *counter, nn_tie_counts ties) {
    FOR_EACH_TIE(a) {
        counter->twice[nn_code(a, a, 0, a, 0, 0)] += 2 * (double)nn_triples_of(ties.of[a]);
        FOR_EACH_TIE(b) {
            if (b != a)
                counter->twice[nn_code(a, a, 0, b, 0, 0)] +=
                    2 * (double)nn_pairs_of(ties.of[a]) * ties.of[b];
        }
    }
    counter->twice[nn_code(NN_OUT, NN_IN, 0, NN_MUTUAL, 0, 0)] +=
        2.0 * ties.of[NN_OUT] * ties.of[NN_IN] * ties.of[NN_MUTUAL];
}

/* Two bridges make a diamond if their ends are tied, and otherwise a cycle. */
static void count_bridge_pairs(double *twice, unsigned tie, const bridges *bridges) {
    unsigned kinds[BRIDGE_KINDS], count = 0;
    for (unsigned kind = 0; kind < BRIDGE_KINDS; kind++) {
        kinds[count] = kind;
        count += bridges->of[kind] > 0;
    }
    for (unsigned i = 0; i < count; i++)
        for (unsigned a = kinds[i], j = i; j < count; j++)
            twice[nn_code(tie, a / 3 + 1, a % 3 + 1, kinds[j] / 3 + 1, kinds[j] % 3 + 1, 0)] +=
                bridges->of[a] * (j == i ? bridges->of[a] - 1.0 : 2.0 * bridges->of[kinds[j]]);
}

/* Paths with this edge in the middle, and paws and diamonds on it. A paw is met from both of the
 * triangle's edges at its tail. */
static void count_around_edge(const tetrad_counter *counter, uint32_t low, uint32_t edge) {
    unsigned tie = counter->ranked->ties[edge];
    nn_tie_counts first = counter->ties[low],
                  second = counter->ties[counter->ranked->neighbours[edge]];
    const bridges *bridges = &counter->on_edges[edge];
    uint32_t triangles = 0;
    first.of[tie]--;
    second.of[nn_reversed(tie)]--;
    FOR_EACH_TIE(a) {
        FOR_EACH_TIE(b) {
            uint32_t closed = bridges->of[bridge_kind(a, b)];
            counter->twice[nn_code(tie, a, 0, 0, b, 0)] +=
                2 * (double)((int64_t)first.of[a] * second.of[b] - closed);
            triangles += closed;
            for (unsigned tail = NN_OUT; closed > 0 && tail <= NN_MUTUAL; tail++) {
                counter->twice[nn_code(tie, a, b, tail, 0, 0)] +=
                    (double)closed * (first.of[tail] - (tail == a));
                counter->twice[nn_code(tie, a, b, 0, tail, 0)] +=
                    (double)closed * (second.of[tail] - (tail == b));
            }
        }
    }
    if (triangles > 1)
        count_bridge_pairs(counter->twice, tie, bridges);
}

NN_INLINE void tally_fan(void *data, const nn_fan *fan) {
    const tetrad_counter *counter = data;
    const nn_ranked *ranked = counter->ranked;
    uint32_t first = ranked->lists[fan->low].higher, width = ranked->lists[fan->low].end - first;
    uint8_t *row = memset(counter->local + (size_t)(fan->base - first) * width, 0, width);
    unsigned base = ranked->ties[fan->base];
    for (uint32_t k = fan->count; k-- > 0;) {
        uint32_t from_middle = fan->from_middle[k];
        uint32_t from_low = fan->from_low_to[ranked->neighbours[from_middle]];
        unsigned low = ranked->ties[from_low], middle = ranked->ties[from_middle];
        counter->on_edges[fan->base].of[bridge_kind(low, middle)]++;
        counter->on_edges[from_low].of[bridge_kind(base, nn_reversed(middle))]++;
        counter->on_edges[from_middle].of[bridge_kind(nn_reversed(base), nn_reversed(low))]++;
        row[from_low - first] = (uint8_t)middle;
        /* Its place among the higher neighbours, and the bits that it gives as a fourth node. */
        counter->corners[k] = (from_low - first) << 10 | nn_code(0, 0, 0, low, middle, 0);
        const uint8_t *onward = counter->local + (size_t)(from_low - first) * width;
        uint64_t *cliques = counter->cliques + nn_code(base, low, middle, 0, 0, 0);
        for (uint32_t j = k + 1; j < fan->count; j++)
            cliques[(counter->corners[j] & 1023) | (unsigned)onward[counter->corners[j] >> 10]
                                                       << 10]++;
    }
}

static void count_cycles_below(const tetrad_counter *counter, uint32_t top, bridges *tallies,
                               uint32_t *paths, uint32_t *touched) {
    const nn_ranked *ranked = counter->ranked;
    uint32_t count = 0;
    for (uint32_t i = ranked->lists[top].start; i < ranked->lists[top].higher; i++) {
        for (uint32_t j = ranked->lists[ranked->neighbours[i]].start; ranked->neighbours[j] < top;
             j++) {
            uint32_t far = ranked->neighbours[j];
            tallies[far].of[bridge_kind(ranked->ties[i], nn_reversed(ranked->ties[j]))]++;
            touched[count] = far;
            count += paths[far]++ == 0;
        }
    }
    while (count-- > 0) {
        if (paths[touched[count]] > 1)
            count_bridge_pairs(counter->twice, 0, &tallies[touched[count]]);
        tallies[touched[count]] = (bridges){};
        paths[touched[count]] = 0;
    }
}

nullnet_status nn_count_tetrads(const nullnet_view *view, double *twice) {
    const nn_ranked *ranked = nn_view_ranked(view);
    size_t nodes = ranked->nodes, most = ranked->most_higher;
    tetrad_counter counter = {.ranked = ranked,
                              .twice = twice,
                              .cliques = nn_take_zeroed(view, NN_TETRAD_CODES, sizeof(uint64_t)),
                              .ties = nn_take(view, nodes, sizeof(nn_tie_counts)),
                              .on_edges = nn_take_zeroed(view, ranked->places, sizeof(bridges)),
                              .local = nn_take(view, most, most),
                              .corners = nn_take(view, most, sizeof(uint32_t))};
    uint32_t *spare = nn_take(view, 2 * nodes, sizeof *spare);
    bridges *tallies = nn_take_zeroed(view, nodes, sizeof *tallies);
    if (nn_ran_out(view))
        return NULLNET_NO_MEMORY;
    nn_for_each_fan(ranked, spare, tally_fan, &counter);
    for (unsigned code = nn_code(0, 0, 0, 0, 0, NN_OUT); code < NN_TETRAD_CODES; code++)
        twice[code] += 2 * (double)counter.cliques[code];
    for (uint32_t rank = 0; rank < nodes; rank++)
        counter.ties[rank] = nn_count_ties(ranked, rank);
    memset(spare, 0, nodes * sizeof *spare);
    for (uint32_t rank = 0; rank < nodes; rank++) {
        if (nn_ranked_degree(ranked, rank) > 2)
            count_stars(&counter, counter.ties[rank]);
        for (uint32_t edge = ranked->lists[rank].higher; edge < ranked->lists[rank].end; edge++)
            count_around_edge(&counter, rank, edge);
        count_cycles_below(&counter, rank, tallies, spare, spare + nodes);
    }
    return NULLNET_OK;
}
