/* A run's observed values, to and from their records. */
#include <string.h>

#include "metric/panel.h"
#include "significance/run.h"

static json_t *contrast_record(const nullnet_value *value) {
    return value->is_contrast
               ? json_pack("{so}", "group_means", nn_json_numbers(value->group_means, 2))
               : json_object();
}

static json_t *item_record(const nullnet_value *value) {
    return !value->set && !value->other
               ? json_object()
               : json_pack("{so so si si}", "set", nn_json_text(value->set), "other",
                           nn_json_text(value->other), "members", (int)value->members, "absent",
                           (int)value->absent);
}

json_t *nn_value_record(const nullnet_value *value) {
    const nn_field fields[] = {{"name", nn_json_text(value->name)},
                               {"value", nn_json_number(value->value)},
                               {"reason", nn_json_text(value->reason)},
                               {"estimate", json_boolean(value->estimate)},
                               {"error", nn_json_number(value->error)},
                               {"alias", nn_json_text(value->alias)},
                               {"node", nn_json_text(value->node)},
                               {"metric", nn_json_text(value->metric->name)},
                               {"built_in", json_boolean(nn_metric_is_built_in(value->metric))},
                               {"part", json_integer((json_int_t)value->part)},
                               {"picked", json_boolean(value->picked)},
                               {"reads_weights", json_boolean(value->reads_weights)}};
    return nn_json_join(nn_json_record(fields, NN_COUNT(fields)),
                        nn_json_join(item_record(value), contrast_record(value)));
}

const nullnet_metric *nn_read_metric(nn_run *run, const json_t *record,
                                     const nullnet_metric *previous) {
    const char *name = nn_text_at(record, "metric");
    if (!name || (previous && strcmp(previous->name, name) == 0))
        return name ? previous : nullptr;
    const nullnet_metric *found = json_is_true(json_object_get(record, "built_in"))
                                      ? nullnet_metric_find(name, nullptr)
                                      : nullptr;
    nullnet_metric *stub = found ? nullptr : NN_TAKE(&run->arena, 1, nullnet_metric);
    if (stub)
        *stub = (nullnet_metric){.name = nn_arena_copy_text(&run->arena, name),
                                 .kinds = NULLNET_ANY_KIND};
    return run->arena.failed ? nullptr : found ? found : stub;
}

/* The summary relies on a relative metric's having each of its parts once. */
static bool has_each_part(const nullnet_measurement *observed, const nullnet_metric *metric) {
    char name[256];
    uint64_t wanted = 0, found = 0;
    for (size_t part = 0; metric->part_name(nullptr, part, name, sizeof name); part++)
        wanted |= 1ULL << part;
    for (size_t v = 0; v < nn_width_of(observed); v++) {
        size_t part = observed->values[v].part;
        if (observed->values[v].metric == metric && (part >= 64 || found >> part & 1))
            return false;
        found |= observed->values[v].metric == metric ? 1ULL << part : 0;
    }
    return found == wanted;
}

static bool has_whole_vectors(const nullnet_measurement *observed) {
    for (size_t first = 0; first < observed->count; first += nn_count_parts(observed, first)) {
        const nullnet_value *value = &observed->values[first];
        if ((value->part > 0 && !value->picked) ||
            (nn_is_relative(value) && !has_each_part(observed, value->metric)))
            return false;
    }
    return observed->count > 0;
}

/* Rows mostly repeat a text, which is then kept once. */
static const char *keep_text(nn_run *run, const char *text, const char **last) {
    if (text && !(*last && strcmp(text, *last) == 0))
        *last = nn_arena_copy_text(&run->arena, text);
    return text ? *last : nullptr;
}

static bool add_value(nn_run *run, const json_t *row, const char **last_text) {
    nullnet_measurement *observed = run->result.observed;
    nullnet_value *value = &observed->values[observed->count];
    const json_t *means = json_object_get(row, "group_means");
    *value = (nullnet_value){
        .is_contrast = json_is_array(means),
        .group_means = {nn_number_in(json_array_get(means, 0)),
                        nn_number_in(json_array_get(means, 1))},
        .name = nn_text_at(row, "name"),
        .node = nn_text_at(row, "node"),
        .set = nn_text_at(row, "set"),
        .other = nn_text_at(row, "other"),
        .members = (uint32_t)json_integer_value(json_object_get(row, "members")),
        .absent = (uint32_t)json_integer_value(json_object_get(row, "absent")),
        .value = nn_number_in(json_object_get(row, "value")),
        .reason = keep_text(run, nn_text_at(row, "reason"), last_text),
        .estimate = json_is_true(json_object_get(row, "estimate")),
        .alias = keep_text(run, nn_text_at(row, "alias"), last_text),
        .metric = nn_read_metric(run, row, observed->count ? value[-1].metric : nullptr),
        .part = (size_t)json_integer_value(json_object_get(row, "part")),
        .picked = json_is_true(json_object_get(row, "picked")),
        .error = nn_number_in(json_object_get(row, "error")),
        .reads_weights = json_is_true(json_object_get(row, "reads_weights"))};
    if (!value->name || !value->metric || (value->other && !value->set && !value->node))
        return false;
    if (!nn_own_names(value)) {
        run->arena.failed = true;
        return false;
    }
    value->domain = nn_domain_of(value);
    observed->has_sets |= value->set != nullptr;
    observed->count++;
    return true;
}

/* Makes room for that many values, with the helpers. */
static bool begin(nn_run *run, size_t width) {
    json_int_t seed, sources;
    int uses_weights;
    if (json_unpack(run->header, "{sI sb s{sI}}", "seed", &seed, "uses_weights", &uses_weights,
                    "options", "sources", &sources) != 0)
        return false;
    const char *attribute = nn_text_at(run->header, "attribute"),
               *note = nn_text_at(run->header, "note");
    nullnet_measurement *observed = run->result.observed = calloc(1, sizeof *observed);
    if (observed)
        *observed = (nullnet_measurement){.values = nn_allocate(width, sizeof(nullnet_value)),
                                          .sources = (uint32_t)sources,
                                          .seed = (uint64_t)seed,
                                          .uses_weights = uses_weights,
                                          .per_node = run->result.options.metrics.per_node,
                                          .attribute = attribute ? strdup(attribute) : nullptr,
                                          .note = note ? strdup(note) : nullptr};
    run->arena.failed |= !observed || !observed->values || (attribute && !observed->attribute) ||
                         (note && !observed->note);
    return !run->arena.failed;
}

static nullnet_status finish(nn_run *run, bool is_read, nullnet_error *error) {
    nullnet_measurement *observed = run->result.observed;
    size_t helpers = (size_t)json_integer_value(json_object_get(run->header, "helpers"));
    if (run->arena.failed)
        return nn_no_memory(error);
    if (is_read && helpers < observed->count) {
        observed->count -= observed->helper_count = helpers;
        if (has_whole_vectors(observed) && nn_list_pairs(run))
            return NULLNET_OK;
    }
    return run->arena.failed ? nn_no_memory(error)
                             : NN_FAIL(error, NULLNET_BAD_INPUT, "its rows are damaged");
}

nullnet_status nn_read_rows(nn_run *run, const json_t *rows, nullnet_error *error) {
    const char *last_text = nullptr;
    bool is_read = begin(run, json_array_size(rows));
    for (size_t v = 0; is_read && v < json_array_size(rows); v++)
        is_read = add_value(run, json_array_get(rows, v), &last_text);
    return finish(run, is_read, error);
}

nullnet_status nn_copy_rows(nn_run *run, const nn_run *from, nullnet_error *error) {
    const nullnet_measurement *observed = from->result.observed;
    const char *last_text = nullptr;
    bool is_read = begin(run, nn_width_of(observed));
    for (size_t v = 0; is_read && v < nn_width_of(observed); v++) {
        json_t *row = nn_value_record(&observed->values[v]);
        run->arena.failed |= !row;
        is_read = add_value(run, row, &last_text);
        json_decref(row);
    }
    return finish(run, is_read, error);
}
