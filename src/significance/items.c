/* What a run's header says of its pairs and its sets, so that a result needs no graph. */
#include "significance/run.h"

constexpr uint32_t MOST_DRAWN_MEMBERS = 300;
constexpr size_t MOST_KEPT = 400000; /* members and edges, of all sets */

json_t *nn_pairs_record(const nn_panel *panel) {
    if (panel->pair_count == 0)
        return json_null();
    const nullnet_graph *graph = nn_before_giant(panel->graph);
    json_t *names = json_array();
    for (uint32_t node = 0; node < graph->list.nodes; node++)
        names = nn_json_append(names, nn_json_text(nullnet_graph_node_name(graph, node)));
    return json_pack("{so si}", "nodes", names, "first_mode", (int)graph->list.first_mode);
}

bool nn_list_pairs(nn_run *run) {
    const json_t *record = json_object_get(run->header, "pairs"),
                 *names = json_object_get(record, "nodes");
    const nullnet_measurement *observed = run->result.observed;
    if (!json_is_object(record))
        return true;
    nn_pair_list *list = &run->pairs;
    list->graph = (nullnet_edge_list){
        .kind = run->result.origin.shape.kind,
        .nodes = (uint32_t)json_array_size(names),
        .first_mode = (uint32_t)json_integer_value(json_object_get(record, "first_mode"))};
    list->names = NN_TAKE(&run->arena, list->graph.nodes, const char *);
    list->families = NN_TAKE(&run->arena, observed->count, nn_pair_family);
    bool is_whole =
        !run->arena.failed &&
        list->graph.first_mode <= (list->graph.kind == NULLNET_TWO_MODE ? list->graph.nodes : 0);
    for (uint32_t node = 0; is_whole && node < list->graph.nodes; node++)
        is_whole = (list->names[node] = json_string_value(json_array_get(names, node)));
    for (; is_whole && list->family_count < observed->count; list->family_count++) {
        const nullnet_metric *metric = observed->values[list->family_count].metric;
        nullnet_edge_list shape = nn_shape_of_pairs(metric, &list->graph);
        list->families[list->family_count] =
            (nn_pair_family){metric, shape, list->count, nn_possible_edges(&shape)};
        list->count += nn_possible_edges(&shape);
    }
    run->result.pair_count = list->count;
    return is_whole && list->count > 0;
}

/* `numbers` is all zeros, and is left so. */
static json_t *module_record(const nn_panel *panel, nn_set set, uint32_t *numbers, size_t *kept) {
    const nn_ranked *graph = &panel->ranked;
    uint32_t ranks[MOST_DRAWN_MEMBERS], count = 0;
    json_t *names = json_array(), *ends = json_array();
    for (size_t i = set.start; i < set.start + set.count; i++) {
        uint32_t node = panel->places[panel->sets.members[i]];
        if (node == NN_ABSENT)
            continue;
        ranks[count] = graph->rank_of[node];
        numbers[graph->rank_of[node]] = ++count;
        names = nn_json_append(names, nn_json_text(nullnet_graph_node_name(panel->graph, node)));
    }
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t k = graph->lists[ranks[i]].higher; k < graph->lists[ranks[i]].end; k++)
            if (numbers[graph->neighbours[k]])
                ends = nn_json_append(nn_json_append(ends, json_integer(i)),
                                      json_integer(numbers[graph->neighbours[k]] - 1));
    for (uint32_t i = 0; i < count; i++)
        numbers[ranks[i]] = 0;
    *kept += count + json_array_size(ends) / 2;
    return json_pack("{so so}", "nodes", names, "ends", ends);
}

json_t *nn_modules_record(const nn_panel *panel) {
    bool is_wanted = false;
    for (size_t i = 0; i < panel->count; i++)
        is_wanted |= panel->entries[i].needs == NULLNET_NEED_SETS;
    if (!is_wanted)
        return json_null();
    uint32_t *numbers = nn_allocate_zeroed(panel->ranked.nodes, sizeof *numbers);
    json_t *modules = numbers ? json_array() : nullptr;
    for (size_t i = 0, kept = 0; modules && i < panel->sets.first_count; i++) {
        nn_set set = panel->sets.sets[i];
        modules = nn_json_append(modules, set.count <= MOST_DRAWN_MEMBERS && kept < MOST_KEPT
                                              ? module_record(panel, set, numbers, &kept)
                                              : json_null());
    }
    free(numbers);
    return modules;
}
