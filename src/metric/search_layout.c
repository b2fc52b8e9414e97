#include "metric/search_layout.h"

#include <string.h>

#include "graph/degrees.h"

/* Small trees are known by a key, which holds their counts at depths 1, 2 and 3. */
constexpr int KEYS = 128;
constexpr int NO_KEY = KEYS - 1;
/* Fewer nodes of one key than this would leave their lane nearly empty. */
constexpr int FEWEST_ALIKE = NN_LANE_SOURCES / 2;
/* The others' trees are split by depth, and each count into its powers of two; but a taller
 * tree has a lane to itself. */
constexpr int MOST_SPLIT_DEPTHS = 6;
constexpr int POWERS = 28;
constexpr int KINDS = KEYS + MOST_SPLIT_DEPTHS * POWERS;
/* A component is long and thin if a search of it has this many levels, of so few nodes. */
constexpr int MOST_NODES_A_LEVEL = 40;
constexpr int FEWEST_LEVELS_TO_SWEEP = 64;
constexpr int MOST_LEVELS_TO_SWEEP = INT16_MAX / 2 - 1;
constexpr int LOOK_AHEAD = 8;
constexpr int ARRAYS = 12;

constexpr uint32_t UNVISITED = UINT32_MAX;
static const uint32_t LONE_NODE[] = {1};

/* Arrays of n + 1 entries. */
typedef struct builder {
    const uint32_t *degrees; /* of the core */
    uint32_t *visit_order;
    uint32_t *group_of; /* by old number */
    uint32_t *group_ends;
    uint32_t *group_levels; /* 0 for a group of several components */
    uint32_t *new_number;
    uint32_t *starts[2];
    uint32_t *spare[3];
    uint32_t group_count, visited;
} builder;

static void visit_components(const nullnet_view *view, builder *builder) {
    const uint32_t *starts = view->adjacency.starts, *neighbours = view->adjacency.neighbours;
    uint32_t *queue = builder->visit_order, *waits = builder->group_of;
    uint32_t head = 0, tail = 0, group_start = 0;
    for (uint32_t node = 0; node < view->graph.nodes; node++)
        waits[node] = builder->degrees[node] > 0 ? UNVISITED : 0;
    for (uint32_t root = 0; root < view->graph.nodes; root++) {
        if (waits[root] != UNVISITED)
            continue;
        uint32_t start = tail, levels = 0, level_end = tail;
        for (waits[queue[tail++] = root] = 0; head < tail; head++) {
            if (head + 2 * LOOK_AHEAD < tail) {
                __builtin_prefetch(starts + queue[head + 2 * LOOK_AHEAD]);
                __builtin_prefetch(neighbours + starts[queue[head + LOOK_AHEAD]]);
            }
            levels += head == level_end;
            level_end = head == level_end ? tail : level_end;
            for (uint32_t i = starts[queue[head]], end = starts[queue[head] + 1]; i < end; i++) {
                queue[tail] = neighbours[i];
                tail += waits[neighbours[i]] == UNVISITED;
                waits[neighbours[i]] = 0;
            }
        }
        if (start == 0 || tail - group_start > NN_BATCH_SOURCES) {
            builder->group_count++;
            group_start = start;
        }
        builder->group_ends[builder->group_count - 1] = tail;
        builder->group_levels[builder->group_count - 1] = group_start == start ? levels : 0;
    }
    builder->visited = tail;
    for (uint32_t group = 0, i = 0; group < builder->group_count; group++)
        for (; i < builder->group_ends[group]; i++)
            builder->group_of[queue[i]] = group;
}

static uint32_t key_of(nn_tree_shape shape, const uint32_t *counts) {
    if (shape.length == 1)
        return 0;
    counts += shape.first;
    uint32_t second = shape.length > 2 ? counts[2] : 0, third = shape.length > 3 ? counts[3] : 0;
    return shape.length > 4 || counts[1] > 14 || second > 3 || third > 1
               ? NO_KEY
               : counts[1] | second << 4 | third << 6;
}

/* Keeps the order within each key. */
static void order_by_key(const nn_forest *forest, const uint32_t *nodes, uint32_t count,
                         uint32_t *ordered) {
    uint32_t next[KEYS + 1] = {};
    for (uint32_t i = 0; i < count; i++)
        next[key_of(forest->shapes[nodes[i]], forest->counts) + 1]++;
    for (size_t key = 0; key < KEYS; key++)
        next[key + 1] += next[key];
    for (uint32_t i = 0; i < count; i++)
        ordered[next[key_of(forest->shapes[nodes[i]], forest->counts)]++] = nodes[i];
}

static void renumber(uint32_t nodes, const nn_forest *forest, builder *builder,
                     nn_tree_shape *shapes) {
    uint32_t *order = builder->spare[0], *next = builder->spare[1];
    nn_order_by_degree(builder->degrees, nodes, order, next);
    if (forest)
        order_by_key(forest, builder->spare[0], builder->visited, order = builder->spare[2]);
    next[0] = 0;
    memcpy(next + 1, builder->group_ends, builder->group_count * sizeof *next);
    for (uint32_t node = 0; node < nodes; node++)
        builder->new_number[node] = builder->visited;
    nn_tree_shape shape = {0, 1};
    for (uint32_t rank = 0, last_key = NO_KEY; rank < builder->visited; rank++) {
        uint32_t node = order[rank],
                 key = forest ? key_of(forest->shapes[node], forest->counts) : 0;
        if (forest && (key == NO_KEY || key != last_key))
            shape = forest->shapes[node];
        last_key = key;
        shapes[builder->new_number[node] = next[builder->group_of[node]]++] = shape;
    }
}

/* A neighbour that is left out is written, and then overwritten. */
static nullnet_adjacency lay_out_edges(const nullnet_view *view, const builder *builder,
                                       uint32_t *neighbours) {
    const uint32_t *number = builder->new_number, count = builder->visited;
    const nullnet_adjacency old = view->adjacency;
    uint32_t *starts = builder->starts[0], *old_number = builder->spare[0], used = 0;
    for (uint32_t node = 0; node < view->graph.nodes; node++)
        old_number[number[node]] = node;
    for (uint32_t node = 0; node < count; node++) {
        starts[node] = used;
        if (node + 2 * LOOK_AHEAD < count) {
            __builtin_prefetch(old.starts + old_number[node + 2 * LOOK_AHEAD]);
            __builtin_prefetch(old.neighbours + old.starts[old_number[node + LOOK_AHEAD]]);
        }
        for (uint32_t i = old.starts[old_number[node]], end = old.starts[old_number[node] + 1];
             i < end; i++)
            used += (neighbours[used] = number[old.neighbours[i]]) < count;
    }
    starts[count] = used;
    return (nullnet_adjacency){.starts = starts, .neighbours = neighbours};
}

static nullnet_adjacency lay_out_arcs(const nullnet_edge_list *graph, const builder *builder,
                                      bool backward, uint32_t *neighbours) {
    uint32_t *starts = builder->starts[backward], *number = builder->new_number;
    memset(starts, 0, ((size_t)graph->nodes + 1) * sizeof *starts);
    for (size_t i = 0; i < graph->count; i++)
        starts[number[backward ? graph->edges[i].to : graph->edges[i].from]]++;
    for (uint32_t node = 0; node < graph->nodes; node++)
        starts[node + 1] += starts[node];
    for (size_t i = 0; i < graph->count; i++) {
        uint32_t from = number[graph->edges[i].from], to = number[graph->edges[i].to];
        neighbours[--starts[backward ? to : from]] = backward ? from : to;
    }
    return (nullnet_adjacency){.starts = starts, .neighbours = neighbours};
}

bool nn_lay_out_search(const nullnet_view *view, const nn_forest *forest, nn_distance_space *space,
                       nn_search_layout *layout) {
    size_t size = (size_t)view->graph.nodes + 1;
    uint32_t *numbers = nn_scratch_reserve(&space->numbers, ARRAYS * size, sizeof *numbers);
    uint32_t *neighbours =
        nn_scratch_reserve(&space->neighbours, 2 * view->graph.count + 1, sizeof *neighbours);
    nn_lane *lanes = nn_scratch_reserve(
        &space->lanes, size / NN_LANE_SOURCES + size / MOST_SPLIT_DEPTHS + KINDS, sizeof *lanes);
    if (!numbers || !neighbours || !lanes)
        return false;
    nn_tree_shape *shapes = (nn_tree_shape *)numbers;
    builder builder = {.degrees = forest ? forest->degrees : view->graph.degrees,
                       .visit_order = numbers + 2 * size,
                       .group_of = numbers + 3 * size,
                       .group_ends = numbers + 4 * size,
                       .group_levels = numbers + 11 * size,
                       .new_number = numbers + 5 * size,
                       .starts = {numbers + 6 * size, numbers + 7 * size},
                       .spare = {numbers + 8 * size, numbers + 9 * size, numbers + 10 * size}};
    visit_components(view, &builder);
    renumber(view->graph.nodes, forest, &builder, shapes);
    nn_search search = {
        .shapes = shapes, .counts = forest ? forest->counts : LONE_NODE, .nodes = builder.visited};
    if (view->graph.kind == NULLNET_DIRECTED) {
        search.successors = lay_out_arcs(&view->graph, &builder, false, neighbours);
        search.predecessors =
            lay_out_arcs(&view->graph, &builder, true, neighbours + view->graph.count);
    } else {
        search.successors = search.predecessors = lay_out_edges(view, &builder, neighbours);
    }
    *layout = (nn_search_layout){.search = search,
                                 .group_count = builder.group_count,
                                 .group_ends = builder.group_ends,
                                 .group_levels = builder.group_levels,
                                 .along = builder.spare[1],
                                 .visit_order = builder.visit_order,
                                 .new_number = builder.new_number,
                                 .sources = builder.spare[0],
                                 .lanes = lanes};
    return true;
}

/* Deals sources to their kinds: first to count them, and then, with `sources`, to place them. */
typedef struct dealer {
    uint32_t alike[KEYS];
    uint32_t next[KINDS + 1]; /* the last kind is of tall trees */
    uint32_t *sources;
} dealer;

static void deal(dealer *dealer, uint32_t kind, uint32_t node) {
    if (dealer->sources)
        dealer->sources[dealer->next[kind]] = node;
    dealer->next[kind]++;
}

/* In breadth-first order, a batch's sources are close together, and their waves pass a node within
 * few levels. */
static void deal_group(const nullnet_view *view, const nn_search_layout *layout,
                       const nn_search *search, dealer *dealer) {
    for (uint32_t i = search->first; i < search->end; i++) {
        if (view->is_source && !view->is_source[layout->visit_order[i]])
            continue;
        uint32_t node = layout->new_number[layout->visit_order[i]];
        nn_tree_shape shape = search->shapes[node];
        uint32_t key = key_of(shape, search->counts);
        if (key == 0 || (key != NO_KEY && dealer->alike[key] >= FEWEST_ALIKE)) {
            deal(dealer, key, node);
        } else if (shape.length > MOST_SPLIT_DEPTHS) {
            deal(dealer, KINDS, node);
        } else {
            deal(dealer, 0, node);
            for (uint32_t depth = 1; depth < shape.length; depth++)
                for (uint32_t bits = search->counts[shape.first + depth]; bits; bits &= bits - 1)
                    deal(dealer, KEYS + depth * POWERS + (uint32_t)__builtin_ctz(bits), node);
        }
    }
}

/* Any tree's first count is its root alone. */
static nn_lane lane_of_kind(const nn_search *search, uint32_t kind, uint32_t node) {
    if (kind == KINDS || (kind > 0 && kind < KEYS))
        return (nn_lane){.shape = search->shapes[node], .weight = 1};
    uint32_t split = kind > 0 ? kind - KEYS : 0;
    return (nn_lane){.shape = {search->shapes[node].first, 1},
                     .delay = split / POWERS,
                     .weight = 1U << split % POWERS};
}

static const uint32_t *order_to_sweep(const nullnet_view *view, const nn_search_layout *layout,
                                      const nn_search *search, uint32_t levels) {
    if (levels < FEWEST_LEVELS_TO_SWEEP || levels > MOST_LEVELS_TO_SWEEP ||
        search->end - search->first > MOST_NODES_A_LEVEL * levels || search->sums ||
        view->graph.kind == NULLNET_DIRECTED)
        return nullptr;
    for (uint32_t i = search->first; i < search->end; i++)
        layout->along[i - search->first] = layout->new_number[layout->visit_order[i]];
    return layout->along;
}

nn_search nn_search_of_group(const nullnet_view *view, const nn_search_layout *layout,
                             uint32_t group) {
    nn_search search = layout->search;
    search.first = group > 0 ? layout->group_ends[group - 1] : 0;
    search.end = layout->group_ends[group];
    search.sources = layout->sources;
    search.lanes = layout->lanes;
    search.along = order_to_sweep(view, layout, &search, layout->group_levels[group]);
    dealer dealer = {};
    for (uint32_t node = search.first; node < search.end; node++) {
        dealer.alike[key_of(search.shapes[node], search.counts)]++;
        search.tallest = NN_MAX(search.tallest, search.shapes[node].length);
    }
    deal_group(view, layout, &search, &dealer);
    for (uint32_t kind = 0, start = 0; kind <= KINDS; kind++) {
        uint32_t count = dealer.next[kind];
        dealer.next[kind] = start;
        start += count;
    }
    dealer.sources = layout->sources;
    deal_group(view, layout, &search, &dealer);
    for (uint32_t kind = 0, first = 0; kind <= KINDS; kind++) {
        while (first < dealer.next[kind]) {
            nn_lane *lane = &layout->lanes[search.lane_count++];
            *lane = lane_of_kind(&search, kind, layout->sources[first]);
            lane->first = first;
            first += lane->count =
                kind == KINDS ? 1 : NN_MIN(dealer.next[kind] - first, NN_LANE_SOURCES);
        }
    }
    return search;
}
