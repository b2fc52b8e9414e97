/* What a run's header says of its cohort, so that a result needs no networks. */
#include "graph/graph.h"
#include "metric/contrast.h"
#include "significance/run.h"

constexpr size_t MOST_KEPT_VALUES = 200000;

static json_t *components_record(const nn_contrast *contrast, const nullnet_graph *joint) {
    json_t *nodes = json_array(), *pairs = json_array();
    for (uint32_t node = 0; node < joint->list.nodes; node++)
        nodes = nn_json_append(nodes, nn_json_text(nullnet_graph_node_name(joint, node)));
    for (const nn_component_pair *pair = contrast->pairs;
         pair < contrast->pairs + contrast->pair_count; pair++)
        pairs = nn_json_append(pairs, json_pack("[iiif]", (int)pair->ends.from, (int)pair->ends.to,
                                                (int)pair->component, pair->t));
    return json_pack("{so so}", "nodes", nodes, "pairs", pairs);
}

json_t *nn_cohort_record(const nn_panel *panel) {
    const nn_cohort *cohort = panel->cohort;
    if (!cohort)
        return json_null();
    const nn_contrast *contrast = panel->contrast;
    size_t count = cohort->grouping.count;
    json_t *is_second = json_array(), *values = json_array();
    for (size_t i = 0; i < count; i++)
        is_second = nn_json_append(is_second, json_boolean(cohort->grouping.is_second[i]));
    for (size_t v = 0; v < NN_MIN(contrast->differences, MOST_KEPT_VALUES / NN_MAX(count, 1)); v++)
        values = nn_json_append(values, nn_json_numbers(contrast->values + v * count, count));
    return json_pack("{s[oo] sb so so so}", "groups", nn_json_text(cohort->group_names[0]),
                     nn_json_text(cohort->group_names[1]), "paired", cohort->grouping.is_paired,
                     "is_second", is_second, "values", values, "components",
                     contrast->sizes ? components_record(contrast, cohort->joint) : json_null());
}

const char *nn_name_of_group(const json_t *cohort, bool second) {
    const char *name = json_string_value(json_array_get(json_object_get(cohort, "groups"), second));
    return name ? name : "";
}

size_t nn_first_component(const nullnet_measurement *observed) {
    size_t first = observed->count;
    while (first > 0 && nn_is_against_largest(&observed->values[first - 1]))
        first--;
    return first;
}

bool nn_component_pair_at(const nullnet_result *result, size_t index, nn_component_pair *pair) {
    const json_t *components = json_object_get(nn_cohort_of(result), "components"),
                 *nodes = json_object_get(components, "nodes");
    return json_unpack(json_array_get(json_object_get(components, "pairs"), index), "[iiiF]",
                       &pair->ends.from, &pair->ends.to, &pair->component, &pair->t) == 0 &&
           json_is_string(json_array_get(nodes, pair->ends.from)) &&
           json_is_string(json_array_get(nodes, pair->ends.to)) &&
           pair->component < result->observed->count - nn_first_component(result->observed);
}
