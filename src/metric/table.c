/* The built-in metrics, in the order of the help and of the default set. */
#include "base/lookup.h"
#include "metric/panel.h"

// clang-format off
#define METRICS(ROW) \
    ROW(clustering) \
    ROW(transitivity) \
    ROW(triangles) \
    ROW(assortativity) \
    ROW(path_length) \
    ROW(efficiency) \
    ROW(closeness) \
    ROW(local_efficiency) \
    ROW(diameter) \
    ROW(edges) \
    ROW(components) \
    ROW(giant) \
    ROW(isolated) \
    ROW(no_isolated) \
    ROW(connected) \
    ROW(reciprocity) \
    ROW(mobility) \
    ROW(degree_variance) \
    ROW(k_core) \
    ROW(eigenvalue) \
    ROW(betweenness) \
    ROW(betweenness_centralisation) \
    ROW(small_world) \
    ROW(rich_club) \
    ROW(modularity) \
    ROW(max_modularity) \
    ROW(block_evidence) \
    ROW(recovery) \
    ROW(triads) \
    ROW(motifs4) \
    ROW(graphlets3) \
    ROW(graphlets4) \
    ROW(butterflies) \
    ROW(nodf) \
    ROW(c_score) \
    ROW(s2) \
    ROW(h2) \
    ROW(barber_modularity) \
    ROW(hom) \
    ROW(hom_density) \
    ROW(subgraphs) \
    ROW(induced) \
    ROW(weighted_clustering) \
    ROW(weighted_transitivity) \
    ROW(weighted_path_length) \
    ROW(weighted_efficiency) \
    ROW(weighted_local_efficiency) \
    ROW(weighted_small_world) \
    ROW(weighted_rich_club) \
    ROW(weighted_modularity) \
    ROW(weighted_nodf) \
    ROW(balance) \
    ROW(attribute_assortativity) \
    ROW(numeric_assortativity) \
    ROW(weighted_attribute_assortativity) \
    ROW(weighted_numeric_assortativity) \
    ROW(set_edges) \
    ROW(set_component) \
    ROW(set_distance) \
    ROW(proximity) \
    ROW(separation) \
    ROW(shared) \
    ROW(weight) \
    ROW(graph_correlation) \
    ROW(shared_edges) \
    ROW(nbs)
// clang-format on

#define DECLARE(name) extern const nullnet_metric nn_metric_##name;
#define ADDRESS(name) &nn_metric_##name,

METRICS(DECLARE)
static const nullnet_metric *const TABLE[] = {METRICS(ADDRESS)};

const nullnet_metric *nullnet_metric_at(size_t index) {
    return index < NN_COUNT(TABLE) ? TABLE[index] : nullptr;
}

static const char *name_at(size_t index) {
    return index < NN_COUNT(TABLE) ? TABLE[index]->name : nullptr;
}

const nullnet_metric *nullnet_metric_find(const char *name, nullnet_error *error) {
    return nullnet_metric_at(nn_lookup(name_at, "metric", name, error));
}

bool nn_metric_is_built_in(const nullnet_metric *metric) {
    const nullnet_metric *found = nullnet_metric_find(metric->name, nullptr);
    return found && (found == metric || found->without_labels == metric);
}
