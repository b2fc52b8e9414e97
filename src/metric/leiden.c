/* The Leiden algorithm (Traag, Waltman and van Eck 2019): move nodes between communities, split
 * each community into connected parts, merge each part into one node, and repeat. Parts grow
 * greedily.
 *
 * An edge is a pair of opposite arcs, so one formula serves both kinds of graph. Gains are whole
 * numbers: modularity times the squared number of arcs. */
#include "metric/leiden.h"

#include <math.h>
#include <string.h>

#include "base/random.h"
#include "metric/workspace.h"

constexpr int ROUNDS = 2; /* each starts from the communities of the last */

typedef struct search {
    nullnet_random random;
    int64_t arcs;
    /* By group: its arcs in the high half, and in the low its links, so that none cancels to 0. */
    int64_t *tally;
    nn_level levels[3]; /* the graph, and two that take turns above it */
    nn_strength *totals;
    uint32_t *community, *part, *merged_into; /* the last is by node of the graph */
    uint32_t *order, *sizes, *vacant, *touched;
    uint8_t *flags;
} search;

static int64_t gain(const search *search, nn_strength own, uint32_t group) {
    return search->arcs * (search->tally[group] >> 32) -
           (int64_t)own.out * search->totals[group].in -
           (int64_t)own.in * search->totals[group].out;
}

static void add(nn_strength *total, nn_strength own, int sign) {
    total->out += sign * own.out;
    total->in += sign * own.in;
}

/* Adds up a node's arcs by the group at their other end, and lists the groups that are new. */
NN_INLINE uint32_t tally_links(const search *search, const nn_level *level, uint32_t node,
                               const uint32_t *groups, bool within_community, uint32_t count) {
    int64_t *tally = search->tally;
    uint32_t *touched = search->touched, own = search->community[node];
    const nn_link *end = level->links + level->starts[node + 1];
    for (const nn_link *link = level->links + level->starts[node]; link < end; link++) {
        uint32_t group = touched[count] = groups[link->to];
        int64_t before = tally[group];
        bool counts = !within_community || search->community[link->to] == own;
        count += (before == 0) & counts;
        tally[group] = before + ((link->arcs * (INT64_C(1) << 32) + 1) & -(int64_t)counts);
    }
    return count;
}

/* The tallied group that beats `best` by most, or `best`. Clears the tallies. */
NN_INLINE uint32_t best_group(const search *search, nn_strength own, uint32_t count, uint32_t best,
                              int64_t best_gain) {
    for (uint32_t i = 0; i < count; i++) {
        uint32_t group = search->touched[i];
        int64_t offered = gain(search, own, group);
        best = offered > best_gain ? group : best;
        best_gain = NN_MAX(offered, best_gain);
        search->tally[group] = 0;
    }
    return best;
}

static void shuffle_nodes(search *search, uint32_t nodes) {
    for (uint32_t node = 0; node < nodes; node++)
        search->order[node] = node;
    nn_shuffle(&search->random, search->order, nodes);
    memset(search->flags, 1, nodes);
}

/* Visits a queue of nodes, to which a move returns the neighbours that it leaves behind. */
static void move_nodes(search *search, const nn_level *level) {
    uint32_t nodes = level->nodes, *community = search->community, *queue = search->order,
             vacant = 0;
    uint8_t *queued = search->flags;
    memset(search->totals, 0, nodes * sizeof *search->totals);
    memset(search->sizes, 0, nodes * sizeof *search->sizes);
    for (uint32_t node = 0; node < nodes; node++) {
        add(&search->totals[community[node]], level->strengths[node], 1);
        search->sizes[community[node]]++;
    }
    for (uint32_t group = 0; group < nodes; group++) {
        search->vacant[vacant] = group;
        vacant += search->sizes[group] == 0;
    }
    shuffle_nodes(search, nodes);
    for (uint32_t head = 0, tail = nodes; head != tail; head = head == nodes ? 0 : head + 1) {
        uint32_t node = queue[head], old = community[node];
        nn_strength own = level->strengths[node];
        uint32_t count = tally_links(search, level, node, community, false, 0);
        queued[node] = false;
        add(&search->totals[old], own, -1);
        int64_t staying = gain(search, own, old);
        uint32_t new = best_group(
            search, own, count, staying < 0 ? search->vacant[vacant - 1] : old, NN_MAX(staying, 0));
        add(&search->totals[new], own, 1);
        if (new == old)
            continue;
        community[node] = new;
        vacant -= search->sizes[new]++ == 0;
        search->vacant[vacant] = old;
        vacant += --search->sizes[old] == 0;
        for (uint32_t i = level->starts[node], end = level->starts[node + 1]; i < end; i++) {
            uint32_t to = queue[tail] = level->links[i].to;
            bool returns = !queued[to] & (community[to] != new);
            queued[to] |= returns;
            tail += returns;
            tail = tail > nodes ? 0 : tail;
        }
    }
}

/* Numbers the groups from 0 in order of appearance, and returns how many there are. */
static uint32_t renumber(const search *search, uint32_t *groups, uint32_t nodes, uint32_t bound) {
    uint32_t *numbers = memset(search->vacant, 0, bound * sizeof *numbers), count = 0;
    for (uint32_t node = 0; node < nodes; node++) {
        uint32_t *number = &numbers[groups[node]];
        *number = *number ? *number : ++count;
        groups[node] = *number - 1;
    }
    return count;
}

/* Each node that is still alone joins the best part of its own community. */
static uint32_t find_parts(search *search, const nn_level *level) {
    uint8_t *alone = search->flags;
    memcpy(search->totals, level->strengths, level->nodes * sizeof *search->totals);
    for (uint32_t node = 0; node < level->nodes; node++)
        search->part[node] = node;
    shuffle_nodes(search, level->nodes);
    for (uint32_t i = 0; i < level->nodes; i++) {
        uint32_t node = search->order[i];
        if (!alone[node])
            continue;
        uint32_t count = tally_links(search, level, node, search->part, true, 0);
        uint32_t part = best_group(search, level->strengths[node], count, node, -1);
        if (part != node) {
            add(&search->totals[part], level->strengths[node], 1);
            search->part[node] = part;
            alone[part] = false;
        }
    }
    return renumber(search, search->part, level->nodes, level->nodes);
}

static void merge_parts(search *search, const nn_level *from, nn_level *to) {
    const uint32_t none = UINT32_MAX;
    uint32_t *first = memset(search->sizes, 0xFF, to->nodes * sizeof *first), *next = search->order;
    for (uint32_t node = from->nodes; node-- > 0;) {
        next[node] = first[search->part[node]];
        first[search->part[node]] = node;
    }
    uint32_t end = to->starts[0] = 0;
    for (uint32_t part = 0; part < to->nodes; to->starts[++part] = end) {
        uint32_t count = 0;
        to->strengths[part] = (nn_strength){0, 0};
        for (uint32_t node = first[part]; node != none; node = next[node]) {
            count = tally_links(search, from, node, search->part, false, count);
            add(&to->strengths[part], from->strengths[node], 1);
        }
        for (uint32_t i = 0; i < count; i++) {
            uint32_t other = search->touched[i];
            to->links[end] = (nn_link){other, (int32_t)(search->tally[other] >> 32)};
            end += other != part;
            search->tally[other] = 0;
        }
        /* Parts are numbered in order of their first nodes, so this overwrites none that is needed.
         */
        search->community[part] = search->community[first[part]];
    }
    renumber(search, search->community, to->nodes, from->nodes);
}

/* Improves the communities, which are by node of the graph before and after. */
static void search_round(search *search) {
    uint32_t nodes = search->levels[0].nodes;
    for (uint32_t node = 0; node < nodes; node++)
        search->merged_into[node] = node;
    for (nn_level *from = search->levels, *to = from + 1;;
         from = to, to = search->levels + 3 - (to - search->levels)) {
        move_nodes(search, from);
        to->nodes = find_parts(search, from);
        if (to->nodes == from->nodes)
            break;
        for (uint32_t node = 0; node < nodes; node++)
            search->merged_into[node] = search->part[search->merged_into[node]];
        merge_parts(search, from, to);
    }
    for (uint32_t node = 0; node < nodes; node++)
        search->merged_into[node] = search->community[search->merged_into[node]];
    memcpy(search->community, search->merged_into, nodes * sizeof *search->community);
}

static bool take_arrays(const nullnet_view *view, search *search) {
    size_t size = (size_t)view->graph.nodes + 1;
    for (nn_level *level = search->levels; level < search->levels + NN_COUNT(search->levels);
         level++)
        *level = (nn_level){.nodes = 0,
                            .starts = nn_take(view, size, sizeof(uint32_t)),
                            .links = nn_take(view, 2 * view->graph.count + 1, sizeof(nn_link)),
                            .strengths = nn_take(view, size, sizeof(nn_strength))};
    uint32_t **arrays[] = {&search->community, &search->part,  &search->merged_into,
                           &search->order,     &search->sizes, &search->vacant,
                           &search->touched};
    for (size_t i = 0; i < NN_COUNT(arrays); i++)
        *arrays[i] = nn_take_zeroed(view, size, sizeof(uint32_t));
    search->tally = nn_take_zeroed(view, size, sizeof *search->tally);
    search->totals = nn_take(view, size, sizeof(nn_strength));
    search->flags = nn_take(view, size, 1);
    return !nn_ran_out(view);
}

nullnet_status nn_search_communities(const nullnet_view *view, nn_community_search asked,
                                     double *best) {
    search search = {};
    if (!take_arrays(view, &search))
        return NULLNET_NO_MEMORY;
    nn_random_start(&search.random, 0, "leiden", 0);
    search.arcs = asked.lay_out(view, asked.data, search.levels);
    *best = NAN;
    for (unsigned start = 0; start < asked.starts; start++) {
        for (uint32_t node = 0; node < view->graph.nodes; node++)
            search.community[node] = node;
        for (int round = 0; round < ROUNDS; round++) {
            if (nullnet_view_cancelled(view))
                return NULLNET_CANCELLED;
            search_round(&search);
        }
        *best = fmax(*best, asked.rate(view, asked.data, search.community));
    }
    return NULLNET_OK;
}
