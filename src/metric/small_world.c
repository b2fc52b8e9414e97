/* Small-world indices: sigma (Humphries and Gurney 2008) and omega (Telesford et al. 2011). On its
 * own a graph is compared with the rules of thumb for a random one; a test puts the null in their
 * place. */
#include "graph/graph.h"
#include "metric/arithmetic.h"
#include "metric/shared.h"
#include "metric/workspace.h"

enum {
    CLUSTERING,
    PATH_LENGTH,
    CLUSTERING_RULE,
    PATH_LENGTH_RULE,
    LATTICE_CLUSTERING,
    CLUSTERING_RATIO,
    PATH_LENGTH_RATIO,
    SIGMA,
    OMEGA,
    PART_COUNT
};

static void relate(const double *reference, double *values) {
    values[CLUSTERING_RATIO] = values[CLUSTERING] / reference[CLUSTERING];
    values[PATH_LENGTH_RATIO] = values[PATH_LENGTH] / reference[PATH_LENGTH];
    values[SIGMA] = values[CLUSTERING_RATIO] / values[PATH_LENGTH_RATIO];
    values[OMEGA] = 1 / values[PATH_LENGTH_RATIO] -
                    (values[CLUSTERING] > 0
                         ? values[CLUSTERING] / fmax(values[CLUSTERING], values[LATTICE_CLUSTERING])
                         : 0);
}

/* Once the first two are set. A triangle is worth `closure`, and an edge is `length` long. */
static void add_rules(const nullnet_edge_list *graph, double closure, double length,
                      double *values) {
    double neighbours = nn_ratio(
        (graph->kind == NULLNET_DIRECTED ? 1.0 : 2.0) * (double)graph->count, graph->nodes);
    values[CLUSTERING_RULE] =
        closure * nn_ratio((double)graph->count, (double)nn_possible_edges(graph));
    values[PATH_LENGTH_RULE] = neighbours > 1 ? length * log(graph->nodes) / log(neighbours) : NAN;
    values[LATTICE_CLUSTERING] =
        neighbours > 2 ? closure * 0.75 * (neighbours - 2) / (neighbours - 1) : 0;
    relate((double[]){values[CLUSTERING_RULE], values[PATH_LENGTH_RULE]}, values);
}

static nullnet_status small_world(const nullnet_view *view, double *values) {
    nn_clustering(view, &values[CLUSTERING]);
    nn_path_length(view, &values[PATH_LENGTH]);
    add_rules(&view->graph, 1, 1, values);
    return NULLNET_OK;
}

/* The rules take the weights as dealt at random. */
static nullnet_status weighted_small_world(const nullnet_view *view, double *values) {
    nullnet_status status = nn_weighted_clustering(view, &values[CLUSTERING]);
    if (status == NULLNET_OK)
        status = nn_weighted_path_length(view, &values[PATH_LENGTH]);
    if (status != NULLNET_OK)
        return status;
    nn_sum roots = {}, weights = {};
    const double *each_root = nn_view_roots(view);
    for (size_t i = 0; i < view->graph.count; i++) {
        nn_add(&roots, each_root[i]);
        nn_add(&weights, view->graph.weights[i]);
    }
    double count = (double)view->graph.count;
    add_rules(&view->graph, pow(nn_total(roots) / count, 3), count / nn_total(weights), values);
    for (size_t part = 0; nn_view_weighted(view)->has_negative && part <= OMEGA; part++)
        values[part] = NAN;
    return NULLNET_OK;
}

static bool part_name(const nullnet_graph *, size_t index, char *name, size_t size) {
    static const char *const names[PART_COUNT] = {"clustering",
                                                  "path-length",
                                                  "random-clustering",
                                                  "random-path-length",
                                                  "lattice-clustering",
                                                  "clustering-ratio",
                                                  "path-length-ratio",
                                                  "sigma",
                                                  "omega"};
    return nn_name_part(names, PART_COUNT, index, name, size);
}

static const char *part_alias(size_t index) {
    static const char *const aliases[PART_COUNT] = {
        "C", "L", "k/(n-1)", "ln n/ln k", [CLUSTERING_RATIO] = "C/C_null", "L/L_null"};
    return aliases[index];
}

const nullnet_metric nn_metric_small_world = {
    .name = "small-world",
    .definition = "clustering and path length over the null's, sigma, omega and the rules of thumb",
    .undefined_when = "the graph is too sparse, or the null has no triangles",
    .kinds = NULLNET_UNDIRECTED | NULLNET_DIRECTED,
    .needs = NULLNET_NEED_TRIANGLES | NULLNET_NEED_DISTANCES,
    .compute = small_world,
    .part_name = part_name,
    .part_alias = part_alias,
    .relate = relate,
};

static const char *weighted_alias(size_t index) {
    return index == CLUSTERING_RULE || index == PATH_LENGTH_RULE ? nullptr : part_alias(index);
}

const nullnet_metric nn_metric_weighted_small_world = {
    .name = "weighted-small-world",
    .definition = "small-world, by weighted-clustering and weighted-path-length",
    .undefined_when = "a weight is negative, the graph is too sparse, or the null has no triangles",
    .kinds = NULLNET_UNDIRECTED,
    .needs = NULLNET_NEED_WEIGHTS | NULLNET_NEED_SOURCES,
    .compute = weighted_small_world,
    .part_name = part_name,
    .part_alias = weighted_alias,
    .relate = relate,
};
