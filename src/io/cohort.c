#include "io/cohort.h"

#include "base/text.h"
#include "graph/graph.h"

static nullnet_status name_groups(nn_cohort *cohort, const nullnet_cohort *given, size_t sizes[2],
                                  nullnet_error *error) {
    const char **names = cohort->group_names;
    for (size_t i = 0; i < given->count; i++) {
        size_t group = 0;
        while (group < 2 && names[group] && strcmp(names[group], given->groups[i]) != 0)
            group++;
        if (group == 2)
            return NN_FAIL(
                error, NULLNET_BAD_INPUT,
                "%s is in a third group, '%.60s', beside '%.60s' and '%.60s'; a contrast takes two",
                given->names[i], given->groups[i], names[0], names[1]);
        names[group] = given->groups[i];
        sizes[group]++;
    }
    if (sizes[1] == 0)
        return NN_FAIL(error, NULLNET_BAD_INPUT,
                       "a contrast needs networks of two groups, and these are all of '%.60s'",
                       names[0] ? names[0] : "");
    return NULLNET_OK;
}

static bool is_second(const nn_cohort *cohort, const nullnet_cohort *given, size_t index) {
    return strcmp(given->groups[index], cohort->group_names[1]) == 0;
}

static void add_network(nn_cohort *cohort, const nullnet_cohort *given, size_t index) {
    size_t place = cohort->grouping.count++;
    cohort->graphs[place] = given->graphs[index];
    cohort->names[place] = given->names[index];
    cohort->grouping.is_second[place] = is_second(cohort, given, index);
}

static nullnet_status add_pairs(nn_cohort *cohort, const nullnet_cohort *given,
                                nullnet_error *error) {
    for (size_t i = 0; i < given->count; i++) {
        size_t partner = i;
        for (size_t other = 0; other < given->count; other++) {
            if (other == i || strcmp(given->subjects[i], given->subjects[other]) != 0)
                continue;
            if (is_second(cohort, given, other) == is_second(cohort, given, i))
                return NN_FAIL(
                    error, NULLNET_BAD_INPUT,
                    "the subject '%.60s' has two networks in the group '%.60s': %s and %s",
                    given->subjects[i], given->groups[i], given->names[i], given->names[other]);
            partner = other;
        }
        if (partner == i)
            return NN_FAIL(error, NULLNET_BAD_INPUT,
                           "the subject '%.60s' has %s, but no network in the group '%.60s'; if "
                           "the groups are not "
                           "paired, leave the subjects out",
                           given->subjects[i], given->names[i],
                           cohort->group_names[!is_second(cohort, given, i)]);
        if (!is_second(cohort, given, i)) {
            add_network(cohort, given, i);
            add_network(cohort, given, partner);
        }
    }
    return NULLNET_OK;
}

static nullnet_status check_kinds(const nn_cohort *cohort, nullnet_error *error) {
    for (size_t i = 1; i < cohort->grouping.count; i++)
        if (cohort->graphs[i]->list.kind != cohort->graphs[0]->list.kind)
            return NN_FAIL(error, NULLNET_BAD_INPUT,
                           "%s is %s and %s is %s; add --directed, --undirected or --bipartite to "
                           "read them alike",
                           cohort->names[0], nullnet_kind_name(cohort->graphs[0]->list.kind),
                           cohort->names[i], nullnet_kind_name(cohort->graphs[i]->list.kind));
    return NULLNET_OK;
}

nullnet_status nn_cohort_create(nn_cohort *cohort, const nullnet_cohort *given, bool matches_nodes,
                                nullnet_error *error) {
    size_t sizes[2] = {};
    cohort->graphs = NN_TAKE(&cohort->arena, given->count, const nullnet_graph *);
    cohort->names = NN_TAKE(&cohort->arena, given->count, const char *);
    cohort->grouping = (nn_grouping){.is_second = NN_TAKE(&cohort->arena, given->count, bool),
                                     .is_paired = given->subjects};
    nullnet_status status =
        cohort->arena.failed ? nn_no_memory(error) : name_groups(cohort, given, sizes, error);
    if (status == NULLNET_OK && given->subjects)
        status = add_pairs(cohort, given, error);
    for (size_t i = 0; status == NULLNET_OK && !given->subjects && i < given->count; i++)
        add_network(cohort, given, i);
    if (status == NULLNET_OK)
        status = check_kinds(cohort, error);
    if (status == NULLNET_OK)
        status = nn_join_networks(cohort, matches_nodes, error);
    if (status == NULLNET_OK)
        status = nn_graph_note(
            cohort->joint, error, "this is the union of %zu network%s of '%s' and %zu of '%s'%s",
            sizes[0], nn_plural(sizes[0]), cohort->group_names[0], sizes[1], cohort->group_names[1],
            given->subjects ? ", paired by subject" : "");
    return status;
}

void nn_cohort_free(nn_cohort *cohort) {
    nullnet_graph_free(cohort->joint);
    nn_arena_free(&cohort->arena);
}
