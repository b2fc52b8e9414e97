/* The union of a cohort's networks. */
#include "graph/build.h"
#include "io/cohort.h"
#include "io/matching.h"

typedef struct joining {
    nn_cohort *cohort;
    nullnet_graph *joint;
    nn_name_index names;
} joining;

/* One mode's nodes of one network, which get new numbers unless they have them. */
static bool add_nodes(joining *own, const nullnet_graph *graph, bool second_mode,
                      uint32_t *numbers) {
    nullnet_graph *joint = own->joint;
    for (uint32_t node = second_mode ? graph->list.first_mode : 0,
                  end = second_mode ? graph->list.nodes : graph->list.first_mode;
         node < end; node++) {
        nn_span name = nn_name_at(&graph->names, node);
        if ((numbers[node] = nn_name_find(&own->names, name)) != NN_NO_NODE)
            continue;
        if (!nn_name_insert(&own->names, name, numbers[node] = joint->list.nodes++) ||
            !nn_strings_add(&joint->names, name.data, name.length))
            return false;
    }
    return true;
}

/* Two that are matched by position take the first's names. */
static nullnet_status check_nodes(const nn_cohort *cohort, const nullnet_graph **named_as,
                                  nullnet_error *error) {
    const nullnet_graph *first = nn_before_giant(cohort->graphs[0]);
    nullnet_status status = NULLNET_OK;
    for (size_t i = 1; status == NULLNET_OK && i < cohort->grouping.count; i++) {
        uint32_t *numbers = cohort->numbers[i], common;
        status =
            nn_match_nodes(first, named_as[i], (const char *[]){cohort->names[0], cohort->names[i]},
                           numbers, &common, error);
        bool is_same = status == NULLNET_OK && common == first->list.nodes &&
                       common == named_as[i]->list.nodes &&
                       first->list.first_mode == named_as[i]->list.first_mode;
        for (uint32_t node = 0; is_same && node < common; node++)
            is_same = numbers[node] == node;
        named_as[i] = is_same ? first : named_as[i];
    }
    return status;
}

static bool find_gap(nn_cohort *cohort, size_t network, uint32_t nodes) {
    bool *has = NN_TAKE(&cohort->arena, cohort->joint->list.nodes, bool);
    if (!has)
        return false;
    for (uint32_t node = 0; node < nodes; node++)
        has[cohort->numbers[network][node]] = true;
    uint32_t lacked = 0;
    while (has[lacked])
        lacked++;
    cohort->gap = (nn_gap){cohort->names[network], nullnet_graph_node_name(cohort->joint, lacked),
                           nn_is_matrix(cohort->graphs[network])};
    return true;
}

static nullnet_status join_nodes(joining *own, bool matches_nodes, nullnet_error *error) {
    nn_cohort *cohort = own->cohort;
    size_t count = cohort->grouping.count;
    const nullnet_graph **named_as = NN_TAKE(&cohort->arena, count, const nullnet_graph *);
    cohort->numbers = NN_TAKE(&cohort->arena, count, uint32_t *);
    for (size_t i = 0; !cohort->arena.failed && i < count; i++) {
        named_as[i] = nn_before_giant(cohort->graphs[i]);
        cohort->numbers[i] = NN_TAKE(&cohort->arena, named_as[i]->list.nodes, uint32_t);
    }
    nullnet_status status = cohort->arena.failed ? nn_no_memory(error)
                            : matches_nodes      ? check_nodes(cohort, named_as, error)
                                                 : NULLNET_OK;
    for (int mode = 0; status == NULLNET_OK && mode < 2; mode++) {
        own->joint->list.first_mode = own->joint->list.nodes;
        nn_name_index_free(&own->names);
        for (size_t i = 0; i < count; i++)
            if (!add_nodes(own, named_as[i], mode, cohort->numbers[i]))
                return nn_no_memory(error);
    }
    for (size_t i = 0; status == NULLNET_OK && i < count; i++) {
        const nullnet_graph *graph = cohort->graphs[i];
        if (named_as[i]->list.nodes < own->joint->list.nodes &&
            (!cohort->gap.node || (!cohort->gap.in_matrix && nn_is_matrix(graph))) &&
            !find_gap(cohort, i, named_as[i]->list.nodes))
            return nn_no_memory(error);
        for (uint32_t node = 0; node < graph->list.nodes; node++)
            cohort->numbers[i][node] = cohort->numbers[i][nn_number_before_giant(graph, node)];
    }
    return status;
}

static bool has_same_edges(const nullnet_graph *joint, const nullnet_graph *graph,
                           const uint32_t *numbers) {
    bool same = graph->list.count == joint->list.count;
    for (size_t i = 0; same && i < graph->list.count; i++)
        same = numbers[graph->edges[i].from] == joint->edges[i].from &&
               numbers[graph->edges[i].to] == joint->edges[i].to;
    return same;
}

/* Repeats are merged whenever they have doubled the edges, so that the list stays near its final
 * size. */
static nullnet_status join_edges(nn_cohort *cohort, nullnet_error *error) {
    nullnet_graph *joint = cohort->joint;
    nullnet_status status = NULLNET_OK;
    for (size_t i = 0, merged = 0; status == NULLNET_OK && i < cohort->grouping.count; i++) {
        const nullnet_graph *graph = cohort->graphs[i];
        const uint32_t *numbers = cohort->numbers[i];
        size_t capacity = joint->list.count;
        if (has_same_edges(joint, graph, numbers))
            continue;
        if (!NN_GROW(joint->edges, capacity, joint->list.count + graph->list.count))
            return nn_no_memory(error);
        for (size_t k = 0; k < graph->list.count; k++)
            joint->edges[joint->list.count++] =
                (nullnet_edge){numbers[graph->edges[k].from], numbers[graph->edges[k].to]};
        status = nn_check_size(joint->list.nodes, joint->list.count, error);
        if (status == NULLNET_OK && joint->list.count > 2 * merged) {
            status = nn_graph_finish(joint, error);
            joint->surplus_count = 0;
            merged = joint->list.count;
        }
    }
    return status == NULLNET_OK ? nn_graph_finish(joint, error) : status;
}

nullnet_status nn_join_networks(nn_cohort *cohort, bool matches_nodes, nullnet_error *error) {
    nullnet_graph *joint = cohort->joint = calloc(1, sizeof *joint);
    if (!joint)
        return nn_no_memory(error);
    joint->list.kind = cohort->graphs[0]->list.kind;
    joining own = {.cohort = cohort, .joint = joint};
    nullnet_status status = join_nodes(&own, matches_nodes, error);
    nn_name_index_free(&own.names);
    if (status == NULLNET_OK)
        status = join_edges(cohort, error);
    joint->surplus_count = joint->loops_dropped = joint->repeats_merged = 0;
    bool is_weighted = false;
    for (size_t i = 0; i < cohort->grouping.count; i++) {
        joint->loops_dropped += cohort->graphs[i]->loops_dropped;
        joint->repeats_merged += cohort->graphs[i]->repeats_merged;
        is_weighted |= cohort->graphs[i]->weights != nullptr;
    }
    if (status == NULLNET_OK && is_weighted &&
        !(joint->list.weights = joint->weights =
              nn_allocate_zeroed(joint->list.count, sizeof *joint->weights)))
        return nn_no_memory(error);
    if (status != NULLNET_OK || !matches_nodes || !cohort->gap.node)
        return status;
    return nn_graph_note(joint, error, "not all have the same nodes, as %s lacks '%.60s'",
                         cohort->gap.network, cohort->gap.node);
}
