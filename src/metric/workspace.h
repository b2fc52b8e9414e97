/* What built-in metrics get beyond the public view: any number of arrays, and layouts of the graph
 * and counts in it that are made on first use and then shared. */
#ifndef NN_METRIC_WORKSPACE_H
#define NN_METRIC_WORKSPACE_H

#include "base/sort.h"
#include "graph/projection.h"
#include "graph/ranked.h"
#include "graph/sets.h"
#include "metric/against.h"
#include "metric/search.h"
#include "metric/tie_codes.h"
#include "metric/triangles.h"
#include "metric/weighted.h"
#include "pattern/count.h"

constexpr int NN_MOST_TAKEN = 28;
constexpr uint32_t NN_ABSENT = UINT32_MAX;

/* A thread's scratch buffers. */
typedef struct nn_panel_space {
    nn_scratch degrees, starts, neighbours, weights, labels, triangles, components, all_values;
    nn_scratch numbers, label_codes, places, is_source;
    nn_scratch ties, ranked, one_way[2], motif_classes[2], for_metrics, taken[NN_MOST_TAKEN];
    nn_triangle_space triangle_space;
    nn_distance_space distance_space;
    nn_host_space host_space;
    nn_count_space count_space;
    nn_weighted_space weighted;
    nn_projection_space projection;
    nn_scratch bounds; /* of H2', which last from one graph to the next */
} nn_panel_space;

struct nullnet_workspace {
    nullnet_job *job;
    nn_panel_space *space;
    nullnet_error *error; /* a metric that fails may say why here */
    bool is_data;         /* rather than a sample; the other threads are then idle */
    bool per_node;
    size_t width;              /* how many values the current metric writes */
    const nn_formula *formula; /* of the current metric's pattern */
    const size_t *only_part;   /* NULL, or the one value that is wanted; others may be left out */
    const uint32_t
        *places; /* of the whole network's nodes, or NN_ABSENT; NULL if they are the same */
    const nn_against *against;
    const nn_sets *sets;
    const uint32_t *members; /* of those, in this sample */
    size_t taken;
    bool ran_out;

    nn_pair_sums estimate; /* over all ordered pairs, if distances come from a sample of sources */
    nn_ranked ranked, one_way[2];
    nn_host host;
    nn_weighted weighted;
    /* Set with the triangles of a directed graph. */
    const nn_tie_counts *ties;
    uint64_t triangle_codes[NN_TRIAD_CODES];
};

/* An array for this call, with undefined contents or zeros; at most NN_MOST_TAKEN of them. */
void *nn_take(const nullnet_view *view, size_t count, size_t size);
void *nn_take_zeroed(const nullnet_view *view, size_t count, size_t size);

/* With payloads; it takes four. */
nn_sortable nn_take_sortable(const nullnet_view *view, size_t count);

/* Sets the keys in rising order of weight, and the payloads to the edges' numbers. No weight is
 * negative. */
void nn_sort_by_weight(const nullnet_edge_list *graph, nn_sortable *sorted);

/* Sets the mean of what that function gives the nodes. */
nullnet_status nn_mean_over_nodes(const nullnet_view *view,
                                  nullnet_status (*per_node)(const nullnet_view *, double *),
                                  double *mean);

const nn_ranked *nn_view_ranked(const nullnet_view *view);
/* The ranked successors (NN_OUT) or predecessors (NN_IN); without directions, the neighbours. */
const nn_ranked *nn_view_one_way(const nullnet_view *view, unsigned direction);

/* Whether any of those has failed for lack of memory. Ask before using them. */
static inline bool nn_ran_out(const nullnet_view *view) {
    return view->workspace->ran_out;
}

/* Fills the view's distances from its graph and adjacency. They follow the arcs' directions. Each
 * batch of sources costs O(n + m) a level at most, and never more than searching from each source
 * alone. From a sample of sources, it also sets the workspace's estimate for all pairs. */
nullnet_status nn_find_distances(nullnet_view *view, nn_distance_space *space,
                                 nullnet_error *error);

/* Sets the ties and the triangles at each node, and adds each to the count of its code. False if
 * memory ran out. */
bool nn_count_directed_triangles(const nullnet_view *view, uint64_t *at_nodes, uint64_t *by_code);

/* Adds to the count of each code the copies, induced or not, of every connected graph of four nodes
 * whose ties are exactly those of the code. Each copy is added under one of its codes, twice.
 * O(m^1.5), plus the pairs of triangles in a fan. */
nullnet_status nn_count_tetrads(const nullnet_view *view, double *twice);

/* A part_name for parts whose names are listed. */
bool nn_name_part(const char *const *names, size_t count, size_t index, char *name, size_t size);

double nn_grain_of_count(const nullnet_view *view, uint32_t node);

#endif
