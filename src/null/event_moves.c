/* The moves of events.h. They come in windows; one that ends with a rule broken is followed by
 * another, and if many do, all are undone. A path is as likely as its reverse either way. */
#include <string.h>

#include "graph/graph.h"
#include "null/events.h"

constexpr int MOST_WINDOWS = 8;
constexpr int BLOCK = 256;

/* A key of 0 is a free slot. A cell that empties keeps its slot until the table is next filled. */
typedef struct cell {
    uint64_t key;
    uint32_t count, is_barred;
} cell;

typedef struct table {
    const nn_event_plan *plan;
    nn_scratch events, saved, slots;
    unsigned bits;
    bool is_undirected;
    size_t used;
    int64_t fill, barred; /* cells with an event, and events where there may be none */
} table;

static inline cell *cell_of(table *table, nullnet_edge event) {
    if (table->is_undirected)
        event = (nullnet_edge){NN_MIN(event.from, event.to), NN_MAX(event.from, event.to)};
    uint64_t key = ((uint64_t)event.from << 32 | event.to) + 1,
             mask = (UINT64_C(1) << table->bits) - 1;
    uint64_t slot =
        (key * 0x9E3779B97F4A7C15 ^ key * 0xD6E8FEB86659FD93 << 32) >> (64 - table->bits);
    cell *cells = table->slots.data;
    while (NN_UNLIKELY(cells[slot].key != key)) {
        if (cells[slot].key != 0) {
            slot = (slot + 1) & mask;
            continue;
        }
        const nn_edge_index *forbidden = &table->plan->forbidden;
        cells[slot] = (cell){
            .key = key,
            .is_barred = event.from == event.to ||
                         (forbidden->slots && nn_edge_index_find(forbidden, event) != NN_NO_EDGE)};
        table->used++;
    }
    return &cells[slot];
}

static inline void add_event(table *table, cell *cell) {
    table->fill += cell->count++ == 0;
    table->barred += cell->is_barred;
}

static inline void remove_event(table *table, cell *cell) {
    table->fill -= --cell->count == 0;
    table->barred -= cell->is_barred;
}

static inline int64_t faults_of(const table *table) {
    int64_t wanted = (int64_t)table->plan->fill;
    return table->barred + (wanted ? llabs(table->fill - wanted) : 0);
}

static void count_events(table *table) {
    const nullnet_edge *events = table->events.data;
    memset(table->slots.data, 0, sizeof(cell) << table->bits);
    table->used = 0;
    table->fill = table->barred = 0;
    for (size_t i = 0; i < table->plan->chain.graph.count; i++)
        add_event(table, cell_of(table, events[i]));
}

static bool load(const nn_chain *chain, void *state, const nullnet_edge *edges) {
    table *table = state;
    const nullnet_edge_list *graph = &chain->graph;
    uint64_t most_cells = NN_MIN(graph->count, nn_possible_edges(graph) + graph->nodes);
    table->plan = chain->setup;
    table->is_undirected = graph->kind == NULLNET_UNDIRECTED;
    for (table->bits = 4; UINT64_C(1) << table->bits < 3 * most_cells + 8;)
        table->bits++;
    if (!nn_scratch_reserve(&table->events, graph->count, sizeof *edges) ||
        !nn_scratch_reserve(&table->saved, graph->count, sizeof *edges) ||
        !nn_scratch_reserve(&table->slots, (size_t)1 << table->bits, sizeof(cell)))
        return false;
    memcpy(table->events.data, edges, graph->count * sizeof *edges);
    count_events(table);
    return true;
}

static inline void move_events(table *table, cell *const from[2], cell *const to[2]) {
    remove_event(table, from[0]);
    remove_event(table, from[1]);
    add_event(table, to[0]);
    add_event(table, to[1]);
}

static inline bool attempt(table *table, nullnet_edge *first, nullnet_edge *second, bool turns,
                           nullnet_random *random) {
    nullnet_edge a = *first, b = turns ? (nullnet_edge){second->to, second->from} : *second;
    if (a.from == b.from || a.to == b.to || first == second)
        return false;
    if (NN_UNLIKELY(3 * (table->used + 2) > (size_t)2 << table->bits))
        count_events(table);
    nullnet_edge c = {a.from, b.to}, d = {b.from, a.to};
    cell *old[] = {cell_of(table, a), cell_of(table, b)},
         *new[] = {cell_of(table, c), cell_of(table, d)};
    int64_t rise = -faults_of(table);
    move_events(table, old, new);
    for (rise += faults_of(table); rise > 0; rise--) {
        if (nullnet_random_unit(random) >= table->plan->price) {
            move_events(table, new, old);
            return false;
        }
    }
    *first = c;
    *second = d;
    return true;
}

static uint64_t run_window(const nn_chain *chain, table *table, nullnet_random *random) {
    nullnet_edge *events = table->events.data;
    uint32_t picks[2 * BLOCK];
    uint64_t accepted = 0;
    for (uint64_t done = 0; done < chain->stride; done += BLOCK) {
        size_t count = NN_MIN(chain->stride - done, BLOCK);
        NN_KERNEL_FOR(chain->job->run.cpu, nn_random_fill)
        (random, 2 * (uint32_t)chain->graph.count, picks, 2 * count);
        for (size_t i = 0; i < 2 * count; i += 2)
            accepted += attempt(table, events + picks[i] / 2, events + picks[i + 1] / 2,
                                table->is_undirected && picks[i] % 2, random);
    }
    return accepted;
}

/* A trial run starts with faults, and so has nothing to go back to. */
static uint64_t advance(const nn_chain *chain, void *state, uint64_t attempts,
                        nullnet_random *random) {
    table *table = state;
    size_t bytes = chain->graph.count * sizeof(nullnet_edge);
    uint64_t accepted = 0;
    for (uint64_t step = 0; step < attempts / chain->stride; step++) {
        bool was_sound = faults_of(table) == 0;
        memcpy(table->saved.data, table->events.data, bytes);
        uint64_t moves = run_window(chain, table, random);
        for (int window = 1; was_sound && faults_of(table) > 0 && window < MOST_WINDOWS; window++)
            run_window(chain, table, random);
        if (was_sound && faults_of(table) > 0) {
            memcpy(table->events.data, table->saved.data, bytes);
            count_events(table);
            moves = 0;
        }
        accepted += moves;
    }
    return accepted;
}

static const nullnet_edge *current_events(const nn_chain *, void *state) {
    return ((table *)state)->events.data;
}

static void release(void *state) {
    table *table = state;
    free(table->events.data);
    free(table->saved.data);
    free(table->slots.data);
}

const nn_moves nn_event_moves = {.state_size = sizeof(table),
                                 .load = load,
                                 .advance = advance,
                                 .edges = current_events,
                                 .release = release};

size_t nn_list_filled_cells(const void *state, nullnet_edge *edges, double *counts) {
    const table *table = state;
    const cell *cells = table->slots.data;
    size_t filled = 0;
    for (size_t slot = 0; slot < (size_t)1 << table->bits; slot++) {
        edges[filled] = (nullnet_edge){(uint32_t)((cells[slot].key - 1) >> 32),
                                       (uint32_t)(cells[slot].key - 1)};
        counts[filled] = cells[slot].count;
        filled += cells[slot].count > 0;
    }
    return filled;
}
