/* Whether two runs are parts of one: whether the same sample number means the same in both. */
#include <math.h>
#include <string.h>

#include "metric/panel.h"
#include "request/groups.h"
#include "significance/run.h"
#include "significance/tails.h"

static bool differs(const json_t *first, const json_t *second, const char *key) {
    return !json_equal(json_object_get(first, key), json_object_get(second, key));
}

static const char *differing_option(const nn_run *first, const nn_run *second) {
    const nullnet_option *option;
    for (const nullnet_option_group *const *group = NN_SAVED_GROUPS; *group; group++)
        NN_FOR_EACH_OPTION(option, *group)
            if (option->traits & NULLNET_OPTION_SAVED &&
                nn_option_differs(option, nn_struct_of(*group, &first->result.options),
                                  nn_struct_of(*group, &second->result.options)))
                return option->name;
    return differs(json_object_get(first->header, "options"),
                   json_object_get(second->header, "options"), "null")
               ? "null"
               : nullptr;
}

static bool laws_differ(const nn_run *first, const nn_run *second, nullnet_error *how) {
    const char *versions[] = {second->result.version, first->result.version};
    for (size_t i = 0; i < first->result.null_count; i++) {
        const json_t *a = json_array_get(json_object_get(first->header, "laws"), i),
                     *b = json_array_get(json_object_get(second->header, "laws"), i);
        const char *name = first->result.nulls[i].null->name;
        bool same_version = strcmp(versions[0], versions[1]) == 0;
        if (!differs(a, b, "revision") && !differs(a, b, "randomises"))
            continue;
        if (same_version && !differs(a, b, "revision"))
            nn_error_set(how,
                         "they differ in what '%s' randomises, or in their --giant, --threshold or "
                         "--density",
                         name);
        else
            nn_error_set(how,
                         "the sampler of the null model '%s' changed between nullnet %s and %s%s, "
                         "so their samples cannot be mixed; start a new run",
                         name, versions[0], versions[1],
                         differs(a, b, "revision") ? "" : " in how it treats --giant");
        return true;
    }
    return false;
}

static bool values_differ(const nn_run *first, const nn_run *second, nullnet_error *how) {
    const nullnet_measurement *a = first->result.observed, *b = second->result.observed;
    bool same_names = a->count == b->count && a->helper_count == b->helper_count;
    for (size_t v = 0; same_names && v < nn_width_of(a); v++)
        same_names = strcmp(a->values[v].name, b->values[v].name) == 0;
    if (!same_names || a->sources != b->sources) {
        nn_error_set(how, "they differ in their %s", same_names ? "--sources" : "set of metrics");
        return true;
    }
    bool same_version = strcmp(first->result.version, second->result.version) == 0;
    for (size_t v = 0; v < nn_width_of(a); v++) {
        double x = a->values[v].value, y = b->values[v].value;
        if ((nn_ties(x, y) || (isnan(x) && isnan(y))) && (same_version || !a->values[v].estimate))
            continue;
        nn_error_set(how, "they differ in how they %s %s; start a new run",
                     a->values[v].estimate ? "estimate" : "compute", a->values[v].name);
        return true;
    }
    return false;
}

bool nn_runs_differ(const nn_run *first, const nn_run *second, nullnet_error *how) {
    const char *option = differing_option(first, second),
               *other =
                   nn_runs_differ_in(first, second, "fingerprint")
                       ? "graph (or the options that it was read with, or a file that came with it)"
                   : nn_runs_differ_in(first, second, "seed") ? "seed"
                                                              : nullptr;
    if (other || option)
        nn_error_set(how, other ? "they differ in their %s" : "they differ in their --%s",
                     other ? other : option);
    return other || option || laws_differ(first, second, how) || values_differ(first, second, how);
}
