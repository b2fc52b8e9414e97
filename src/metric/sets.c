/* Metrics of sets of nodes. Only the count of edges heeds their direction. */
#include "graph/components.h"
#include "metric/arithmetic.h"
#include "metric/nearness.h"

/* The sets that are wanted, from each of the two lists, as this graph has them. */
typedef struct wanted_sets {
    size_t first, end, first_other, end_other, others;
    const nn_sets *all;
    nn_members *members;
} wanted_sets;

static void rank_members(const nullnet_view *view, size_t first, size_t end, uint32_t *ranks,
                         nn_members *members) {
    const nullnet_workspace *workspace = view->workspace;
    for (size_t index = first; index < end; index++) {
        nn_set set = workspace->sets->sets[index];
        uint32_t *own = ranks + set.start, count = 0;
        for (size_t i = set.start; i < set.start + set.count; i++) {
            uint32_t node = workspace->members[i];
            node = workspace->places ? workspace->places[node] : node;
            if (node != NN_ABSENT)
                own[count++] = workspace->ranked.rank_of[node];
        }
        members[index] = (nn_members){own, count};
    }
}

static wanted_sets take_sets(const nullnet_view *view, bool are_two) {
    const nn_sets *all = view->workspace->sets;
    wanted_sets wanted = {.end = all->first_count,
                          .first_other = all->first_count,
                          .end_other = are_two ? all->count : all->first_count,
                          .others = all->count - all->first_count,
                          .all = all,
                          .members = nn_take(view, all->count, sizeof(nn_members))};
    if (view->workspace->only_part) {
        nn_set_choice one = nn_sets_of_part(all, are_two, *view->workspace->only_part);
        wanted.end = (wanted.first = one.sets[0]) + 1;
        wanted.end_other = (wanted.first_other = one.sets[1]) + are_two;
    }
    uint32_t *ranks = nn_take(view, all->member_count, sizeof *ranks);
    nn_view_ranked(view);
    if (!nn_ran_out(view)) {
        rank_members(view, wanted.first, wanted.end, ranks, wanted.members);
        rank_members(view, wanted.first_other, wanted.end_other, ranks, wanted.members);
    }
    return wanted;
}

constexpr uint32_t CHUNK = 16;

typedef struct linkage {
    const nn_ranked *graph;
    bool *is_member;
    uint32_t *parents, *sizes;
    uint32_t *listed, *ends; /* the members' higher neighbours, and where each one's end */
} linkage;

/* Each edge is looked for from its end of lower degree, so a hub costs little. */
static void mark_members(const linkage *own, nn_members set, bool truth) {
    for (uint32_t i = 0; i < set.count; i++) {
        own->is_member[set.ranks[i]] = truth;
        if (truth) {
            const uint32_t *higher =
                own->graph->neighbours + own->graph->lists[set.ranks[i]].higher;
            __builtin_prefetch(higher);
            __builtin_prefetch(own->graph->neighbours + own->graph->lists[set.ranks[i]].end);
        }
    }
}

static double count_edges(const linkage *own, nn_members set) {
    const nn_ranked *graph = own->graph;
    const bool *is_member = own->is_member;
    uint32_t count = 0;
    for (uint32_t i = 0; i < set.count; i++) {
        nn_ranked_list list = graph->lists[set.ranks[i]];
        for (uint32_t k = list.higher; k < list.end; k++)
            count +=
                is_member[graph->neighbours[k]] * (graph->ties ? nn_arcs_in(graph->ties[k]) : 1);
    }
    return count;
}

/* Whole chunks are copied, past a list's end too, as most lists then take no branch. */
static uint32_t list_neighbours(const linkage *own, nn_members set) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < set.count; i++) {
        nn_ranked_list list = own->graph->lists[set.ranks[i]];
        uint32_t length = list.end - list.higher, k = 0;
        const uint32_t *higher = own->graph->neighbours + list.higher;
        if (list.end + CHUNK > own->graph->places)
            memcpy(own->listed + count, higher, length * sizeof *higher);
        else
            do
                memcpy(own->listed + count + k, higher + k, CHUNK * sizeof *higher);
            while ((k += CHUNK) < length);
        own->ends[i] = count += length;
    }
    return count;
}

static double largest_component(const linkage *own, nn_members set) {
    const bool *is_member = own->is_member;
    const uint32_t *listed = own->listed;
    uint32_t *parents = own->parents, *sizes = own->sizes, largest = set.count > 0;
    for (uint32_t i = 0; i < set.count; i++) {
        parents[set.ranks[i]] = set.ranks[i];
        sizes[set.ranks[i]] = 1;
    }
    uint32_t count = list_neighbours(own, set);
    for (uint32_t k = 0, member = 0; k < count; k++) {
        while (k + 4 < count && !(is_member[listed[k]] | is_member[listed[k + 1]] |
                                  is_member[listed[k + 2]] | is_member[listed[k + 3]]))
            k += 4;
        if (!is_member[listed[k]])
            continue;
        while (own->ends[member] <= k)
            member++;
        uint32_t from = nn_root_of(parents, set.ranks[member]), to = nn_root_of(parents, listed[k]);
        sizes[to] += from == to ? 0 : sizes[from];
        parents[from] = to;
        largest = NN_MAX(largest, sizes[to]);
    }
    return largest;
}

static nullnet_status measure_links(const nullnet_view *view,
                                    double (*measure)(const linkage *, nn_members),
                                    double *values) {
    wanted_sets sets = take_sets(view, false);
    linkage own = {.graph = nn_view_ranked(view),
                   .is_member = nn_take_zeroed(view, view->graph.nodes, sizeof(bool)),
                   .parents = nn_take(view, view->graph.nodes, sizeof(uint32_t)),
                   .sizes = nn_take(view, view->graph.nodes, sizeof(uint32_t)),
                   .listed = nn_take(view, view->graph.count + CHUNK, sizeof(uint32_t)),
                   .ends = nn_take(view, view->graph.nodes, sizeof(uint32_t))};
    if (nn_ran_out(view))
        return NULLNET_NO_MEMORY;
    for (size_t set = sets.first; set < sets.end; set++) {
        mark_members(&own, sets.members[set], true);
        values[set] = sets.all->sets[set].count ? measure(&own, sets.members[set]) : NAN;
        mark_members(&own, sets.members[set], false);
    }
    return NULLNET_OK;
}

static nullnet_status set_edges(const nullnet_view *view, double *values) {
    return measure_links(view, count_edges, values);
}

static nullnet_status set_component(const nullnet_view *view, double *values) {
    return measure_links(view, largest_component, values);
}

static double mean_of(nn_distance_sum sum) {
    return nn_ratio((double)sum.total, (double)sum.count);
}

static nullnet_status set_distance(const nullnet_view *view, double *values) {
    wanted_sets sets = take_sets(view, false);
    nn_ball ball = nn_take_ball(view);
    if (nn_ran_out(view))
        return NULLNET_NO_MEMORY;
    for (size_t set = sets.first; set < sets.end; set++)
        values[set] = mean_of(nn_distances_within(&ball, sets.members[set]));
    return NULLNET_OK;
}

static size_t part_of(const wanted_sets *sets, size_t set, size_t other) {
    return set * sets->others + other - sets->all->first_count;
}

static nullnet_status proximity(const nullnet_view *view, double *values) {
    wanted_sets sets = take_sets(view, true);
    nn_ball ball = nn_take_ball(view);
    if (nn_ran_out(view))
        return NULLNET_NO_MEMORY;
    for (size_t other = sets.first_other; other < sets.end_other; other++) {
        nn_centre_ball(&ball, sets.members[other]);
        for (size_t set = sets.first; set < sets.end; set++)
            values[part_of(&sets, set, other)] =
                mean_of(nn_distances_to_centre(&ball, sets.members[set]));
    }
    return NULLNET_OK;
}

/* A lone node has no spread. */
static double spread_of(nn_ball *ball, nn_members set) {
    return set.count == 1 ? 0 : mean_of(nn_distances_within(ball, set));
}

static nullnet_status separation(const nullnet_view *view, double *values) {
    wanted_sets sets = take_sets(view, true);
    nn_ball ball = nn_take_ball(view);
    nn_distance_sum *onward = nn_take(view, view->workspace->width, sizeof *onward);
    double *spreads = nn_take(view, sets.all->count, sizeof *spreads);
    if (nn_ran_out(view))
        return NULLNET_NO_MEMORY;
    for (size_t other = sets.first_other; other < sets.end_other; other++) {
        spreads[other] = spread_of(&ball, sets.members[other]);
        nn_centre_ball(&ball, sets.members[other]);
        for (size_t set = sets.first; set < sets.end; set++)
            onward[part_of(&sets, set, other)] = nn_distances_to_centre(&ball, sets.members[set]);
    }
    for (size_t set = sets.first; set < sets.end; set++) {
        double spread = spread_of(&ball, sets.members[set]);
        nn_centre_ball(&ball, sets.members[set]);
        for (size_t other = sets.first_other; other < sets.end_other; other++) {
            size_t part = part_of(&sets, set, other);
            nn_distance_sum both = nn_distances_to_centre(&ball, sets.members[other]);
            both.total += onward[part].total;
            both.count += onward[part].count;
            values[part] = mean_of(both) - (spread + spreads[other]) / 2;
        }
    }
    return NULLNET_OK;
}

static const char NO_MEMBER[] = "no member of the set is in the network";

const nullnet_metric nn_metric_set_edges = {
    .name = "set-edges",
    .definition = "edges among the members of each of --sets",
    .undefined_when = NO_MEMBER,
    .kinds = NULLNET_ANY_KIND,
    .needs = NULLNET_NEED_SETS,
    .compute = set_edges,
    .grain = nn_grain_of_count,
};

const nullnet_metric nn_metric_set_component = {
    .name = "set-component",
    .definition = "nodes in the largest component that a set's members form",
    .undefined_when = NO_MEMBER,
    .kinds = NULLNET_ANY_KIND,
    .needs = NULLNET_NEED_SETS,
    .compute = set_component,
    .grain = nn_grain_of_count,
};

const nullnet_metric nn_metric_set_distance = {
    .name = "set-distance",
    .definition = "mean distance from a set's member to the nearest other",
    .undefined_when = "no path joins two members of the set",
    .kinds = NULLNET_ANY_KIND,
    .needs = NULLNET_NEED_SETS,
    .compute = set_distance,
};

const nullnet_metric nn_metric_proximity = {
    .name = "proximity",
    .definition = "mean distance from a set's member to the nearest in each of --to-sets",
    .undefined_when = "no path joins the two sets",
    .kinds = NULLNET_ANY_KIND,
    .needs = NULLNET_NEED_SETS | NULLNET_NEED_TO_SETS,
    .compute = proximity,
};

const nullnet_metric nn_metric_separation = {
    .name = "separation",
    .definition = "distance between two sets, less the mean of the distances within them",
    .undefined_when = "no path joins the two sets, or the members of one",
    .kinds = NULLNET_ANY_KIND,
    .needs = NULLNET_NEED_SETS | NULLNET_NEED_TO_SETS,
    .compute = separation,
};
