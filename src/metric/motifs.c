/* Censuses of directed motifs. Copies of each shape are counted whether or not they are induced;
 * then, from the densest down, each motif's copies of the sparser ones are taken away. */
#include <stdio.h>
#include <string.h>

#include "metric/arithmetic.h"
#include "metric/workspace.h"

/* A motif's id is its adjacency matrix read as a binary number, the least over all orders of its
 * nodes (Milo et al. 2002). */
static const uint16_t TRIAD_IDS[] = {0,  2,  10, 6,   36, 12,  74,  14,
                                     38, 98, 78, 108, 46, 102, 110, 238};
static const uint16_t TETRAD_IDS[] = {
    14,    28,    30,    74,    76,    78,    90,    92,    94,    204,   206,   222,   280,
    282,   286,   328,   330,   332,   334,   344,   346,   348,   350,   390,   392,   394,
    396,   398,   404,   406,   408,   410,   412,   414,   454,   456,   458,   460,   462,
    468,   470,   472,   474,   476,   478,   856,   858,   862,   904,   906,   908,   910,
    922,   924,   926,   972,   974,   990,   2184,  2186,  2190,  2202,  2204,  2206,  2252,
    2254,  2270,  2458,  2462,  2506,  2510,  2524,  2526,  3038,  4370,  4374,  4382,  4418,
    4420,  4422,  4424,  4426,  4428,  4430,  4434,  4436,  4438,  4440,  4442,  4444,  4446,
    4546,  4548,  4550,  4556,  4558,  4562,  4564,  4566,  4572,  4574,  4678,  4682,  4686,
    4692,  4694,  4698,  4700,  4702,  4740,  4742,  4748,  4750,  4758,  4764,  4766,  4812,
    4814,  4830,  4946,  4950,  4952,  4954,  4958,  4994,  4998,  5002,  5004,  5006,  5010,
    5012,  5014,  5016,  5018,  5020,  5022,  5058,  5062,  5064,  5066,  5068,  5070,  5074,
    5076,  5078,  5080,  5082,  5084,  5086,  6342,  6348,  6350,  6356,  6358,  6364,  6366,
    6550,  6552,  6554,  6558,  6598,  6602,  6604,  6606,  6614,  6616,  6618,  6620,  6622,
    6854,  6858,  6862,  6870,  6874,  6876,  6878,  7126,  7128,  7130,  7134,  13142, 13146,
    13148, 13150, 13260, 13262, 13278, 14678, 14686, 14790, 14798, 14810, 14812, 14814, 15258,
    15262, 15310, 15326, 31710};

static const uint8_t NO_CLASS = UINT8_MAX;

typedef struct motif_classes {
    size_t count;
    unsigned codes;
    uint8_t of_code[NN_TETRAD_CODES];
    uint16_t example[NN_COUNT(TETRAD_IDS)]; /* a code of each class */
} motif_classes;

/* The code of the motif with its nodes in that order; `order` has two bits a node. */
static unsigned code_of(unsigned id, unsigned size, unsigned order) {
    unsigned code = 0;
    for (unsigned v = 1; v < size; v++) {
        for (unsigned u = 0; u < v; u++) {
            unsigned a = order >> 2 * u & 3, b = order >> 2 * v & 3;
            code |= ((id >> (size * a + b) & 1) * NN_OUT | (id >> (size * b + a) & 1) * NN_IN)
                    << (v * (v - 1) + 2 * u);
        }
    }
    return code;
}

/* Made once a thread. */
static const motif_classes *classes_of_size(const nullnet_view *view, unsigned size) {
    nn_scratch *scratch = &view->workspace->space->motif_classes[size - 3];
    motif_classes *classes = scratch->data;
    if (classes || !(classes = nn_scratch_reserve(scratch, 1, sizeof *classes)))
        return classes;
    classes->count = size == 3 ? NN_COUNT(TRIAD_IDS) : NN_COUNT(TETRAD_IDS);
    classes->codes = size == 3 ? NN_TRIAD_CODES : NN_TETRAD_CODES;
    memset(classes->of_code, NO_CLASS, sizeof classes->of_code);
    for (unsigned order = 0; order < 1U << 2 * size; order++) {
        unsigned used = 0;
        for (unsigned u = 0; u < size; u++)
            used |= 1U << (order >> 2 * u & 3);
        for (size_t i = 0; used == (1U << size) - 1 && i < classes->count; i++) {
            classes->example[i] =
                (uint16_t)code_of((size == 3 ? TRIAD_IDS : TETRAD_IDS)[i], size, order);
            classes->of_code[classes->example[i]] = (uint8_t)i;
        }
    }
    return classes;
}

static void keep_induced(const motif_classes *classes, const double *by_code, double *counts) {
    const unsigned low_bits = 0x555;
    memset(counts, 0, classes->count * sizeof *counts);
    for (unsigned code = 0; code < classes->codes; code++)
        if (by_code[code] != 0 && classes->of_code[code] != NO_CLASS)
            counts[classes->of_code[code]] += by_code[code];
    for (int pairs = __builtin_ctz(classes->codes) / 2; pairs > 0; pairs--) {
        for (size_t i = 0; i < classes->count; i++) {
            unsigned code = classes->example[i], tied = (code | code >> 1) & low_bits;
            if (counts[i] == 0 || __builtin_popcount(tied) != pairs)
                continue;
            for (unsigned kept = tied; kept > 0;) {
                kept = (kept - 1) & tied;
                uint8_t sparser = classes->of_code[code & 3 * kept];
                if (sparser != NO_CLASS)
                    counts[sparser] -= counts[i];
            }
        }
    }
}

static nullnet_status triads(const nullnet_view *view, double *values) {
    const motif_classes *classes = classes_of_size(view, 3);
    if (!classes)
        return NULLNET_NO_MEMORY;
    uint32_t nodes = view->graph.nodes;
    int64_t ends[NN_MUTUAL + 1] = {}, paths[NN_MUTUAL + 1][NN_MUTUAL + 1] = {};
    for (uint32_t node = 0; node < nodes; node++) {
        nn_tie_counts ties = view->workspace->ties[node];
#pragma GCC unroll 3
        for (unsigned a = NN_OUT; a <= NN_MUTUAL; a++) {
            ends[a] += ties.of[a];
            paths[a][a] += nn_pairs_of(ties.of[a]);
            paths[a][a % 3 + 1] += (int64_t)ties.of[a] * ties.of[a % 3 + 1];
        }
    }
    double by_code[NN_TRIAD_CODES];
    for (unsigned code = 0; code < NN_TRIAD_CODES; code++)
        by_code[code] = (double)(code < nn_code(0, 0, NN_OUT, 0, 0, 0)
                                     ? paths[code & NN_MUTUAL][code >> 2]
                                     : (int64_t)view->workspace->triangle_codes[code]);
    by_code[0] = (double)nn_triples_of(nodes);
    for (unsigned tie = NN_OUT; tie <= NN_MUTUAL; tie++)
        by_code[tie] = (double)ends[tie] * (nodes - 2.0) / 2;
    keep_induced(classes, by_code, values);
    return NULLNET_OK;
}

static bool triad_name(const nullnet_graph *, size_t index, char *name, size_t size) {
    static const char *const names[] = {"003",  "012",  "102",  "021D", "021U", "021C",
                                        "111D", "111U", "030T", "030C", "201",  "120D",
                                        "120U", "120C", "210",  "300"};
    return nn_name_part(names, NN_COUNT(names), index, name, size);
}

static const char *triad_alias(size_t index) {
    static const char *const aliases[NN_COUNT(TRIAD_IDS)] = {
        [3] = "out-star",          "in-star",       "chain",
        [8] = "feed-forward-loop", "feedback-loop", [15] = "clique"};
    return aliases[index];
}

static nullnet_status motifs4(const nullnet_view *view, double *values) {
    const motif_classes *classes = classes_of_size(view, 4);
    double *twice = nn_take_zeroed(view, NN_TETRAD_CODES, sizeof *twice);
    nullnet_status status = classes && twice ? nn_count_tetrads(view, twice) : NULLNET_NO_MEMORY;
    if (status != NULLNET_OK)
        return status;
    keep_induced(classes, twice, values);
    for (size_t i = 0; i < classes->count; i++)
        values[i] /= 2;
    return NULLNET_OK;
}

typedef struct common_name {
    unsigned id;
    const char *name, *alias;
} common_name;

static const common_name *common_name_at(size_t index) {
    static const common_name names[] = {{.id = 14, .name = "out-star", .alias = "id14"},
                                        {.id = 2184, .name = "in-star", .alias = "id2184"},
                                        {.id = 204, .name = "bi-fan", .alias = "id204"},
                                        {.id = 328, .name = "chain", .alias = "id328"},
                                        {.id = 904, .name = "bi-parallel", .alias = "id904"},
                                        {.id = 4740, .name = "feedback-loop", .alias = "id4740"},
                                        {.id = 31710, .name = "clique", .alias = "id31710"}};
    for (size_t i = 0; i < NN_COUNT(names); i++)
        if (names[i].id == TETRAD_IDS[index])
            return &names[i];
    return nullptr;
}

static bool tetrad_name(const nullnet_graph *, size_t index, char *name, size_t size) {
    if (index >= NN_COUNT(TETRAD_IDS))
        return false;
    if (common_name_at(index))
        snprintf(name, size, "%s", common_name_at(index)->name);
    else
        snprintf(name, size, "id%u", TETRAD_IDS[index]);
    return true;
}

static const char *tetrad_alias(size_t index) {
    return common_name_at(index) ? common_name_at(index)->alias : nullptr;
}

const nullnet_metric nn_metric_triads = {
    .name = "triads",
    .definition = "census of the 16 directed triads; 030T is the feed-forward loop",
    .kinds = NULLNET_DIRECTED,
    .needs = NULLNET_NEED_TRIANGLES,
    .compute = triads,
    .part_name = triad_name,
    .parts = NULLNET_PARTS_MOTIFS,
    .first_motif = 3,
    .motif_nodes = 3,
    .motif_arcs = TRIAD_IDS,
    .motif_count = NN_COUNT(TRIAD_IDS),
    .part_alias = triad_alias,
};

const nullnet_metric nn_metric_motifs4 = {
    .name = "motifs4",
    .definition = "census of the 199 connected directed motifs of 4 nodes, such as the bi-fan",
    .kinds = NULLNET_DIRECTED,
    .compute = motifs4,
    .part_name = tetrad_name,
    .parts = NULLNET_PARTS_MOTIFS,
    .motif_nodes = 4,
    .motif_arcs = TETRAD_IDS,
    .motif_count = NN_COUNT(TETRAD_IDS),
    .part_alias = tetrad_alias,
};
