#include "metric/nearness.h"

/* Marks among the depths. */
constexpr uint32_t OUTSIDE = 1U << 31; /* with the depth of a node that was asked about */
constexpr uint32_t NO_PATH = OUTSIDE - 2;
constexpr uint32_t BESIDE_SEVERAL = 3; /* members, where the radius is 1 */

nn_ball nn_take_ball(const nullnet_view *view) {
    size_t room = (size_t)view->graph.nodes + 1;
    return (nn_ball){.graph = nn_view_ranked(view),
                     .depths = nn_take_zeroed(view, room, sizeof(uint32_t)),
                     .nodes = nn_take(view, room, sizeof(uint32_t)),
                     .asked = nn_take(view, room, sizeof(uint32_t)),
                     .queue = nn_take(view, room, sizeof(uint32_t)),
                     .visits = nn_take_zeroed(view, room, sizeof(uint32_t))};
}

static void weigh_rim(nn_ball *ball) {
    ball->rim_arcs = ball->spent = 0;
    for (uint32_t i = ball->rim; i < ball->size; i++)
        ball->rim_arcs += nn_ranked_degree(ball->graph, ball->nodes[i]);
}

void nn_centre_ball(nn_ball *ball, nn_members centre) {
    while (ball->size > 0)
        ball->depths[ball->nodes[--ball->size]] = 0;
    while (ball->asked_count > 0)
        ball->depths[ball->asked[--ball->asked_count]] = 0;
    for (uint32_t i = 0; i < centre.count; i++)
        ball->depths[ball->nodes[ball->size++] = centre.ranks[i]] = 1;
    ball->rim = ball->radius = 0;
    weigh_rim(ball);
}

static inline bool is_inside(uint32_t depth) {
    return (int32_t)depth > 0;
}

static void grow(nn_ball *ball) {
    const nn_ranked *graph = ball->graph;
    uint32_t *depths = ball->depths, size = ball->size, depth = ++ball->radius + 1;
    for (uint32_t i = ball->rim; i < ball->size; i++) {
        nn_ranked_list list = graph->lists[ball->nodes[i]];
        for (uint32_t k = list.start; k < list.end; k++) {
            uint32_t node = graph->neighbours[k];
            bool is_new = !is_inside(depths[node]);
            ball->nodes[size] = node;
            size += is_new;
            depths[node] = is_new ? depth : depths[node];
        }
    }
    ball->rim = ball->size;
    ball->size = size;
    weigh_rim(ball);
}

static void begin_search(nn_ball *ball, uint32_t start) {
    if (++ball->visit == UINT32_MAX) {
        memset(ball->visits, 0, ball->graph->nodes * sizeof *ball->visits);
        ball->visit = 1;
    }
    ball->visits[ball->queue[0] = start] = ball->visit;
}

/* The steps from the first `end` nodes of the queue to the nearest unvisited node of the ball, or
 * NO_PATH. Hubs are the likeliest to lead there, and come last in a list. */
static uint32_t search(nn_ball *ball, uint32_t end) {
    const nn_ranked *graph = ball->graph;
    uint32_t *queue = ball->queue, *visits = ball->visits, visit = ball->visit;
    for (uint32_t head = 0, steps = 1; head < end; steps++) {
        for (uint32_t level_end = end; head < level_end; head++) {
            nn_ranked_list list = graph->lists[queue[head]];
            for (uint32_t k = list.end; k-- > list.start;) {
                uint32_t node = graph->neighbours[k];
                bool is_new = visits[node] != visit;
                if (is_inside(ball->depths[node]) & is_new) {
                    ball->spent += list.end - k;
                    return steps;
                }
                queue[end] = node;
                end += is_new;
                visits[node] = visit;
            }
            ball->spent += list.end - list.start;
        }
    }
    return NO_PATH;
}

static uint32_t distance_to_centre(nn_ball *ball, uint32_t node) {
    if (ball->depths[node] == 0 && ball->spent > ball->rim_arcs / 4 && ball->rim < ball->size)
        grow(ball);
    if (ball->depths[node] == 0) {
        begin_search(ball, node);
        uint32_t steps = ball->rim < ball->size ? search(ball, 1) : NO_PATH;
        ball->depths[node] = OUTSIDE | (1 + (steps == NO_PATH ? NO_PATH : steps + ball->radius));
        ball->asked[ball->asked_count++] = node;
    }
    return (ball->depths[node] & ~OUTSIDE) - 1;
}

static void add_distance(nn_distance_sum *sum, uint32_t distance) {
    sum->total += distance == NO_PATH ? 0 : distance;
    sum->count += distance != NO_PATH;
}

nn_distance_sum nn_distances_to_centre(nn_ball *ball, nn_members from) {
    nn_distance_sum sum = {};
    for (uint32_t i = 0; i < from.count; i++)
        add_distance(&sum, distance_to_centre(ball, from.ranks[i]));
    return sum;
}

/* Past its own neighbours, any node of the ball is another member's. */
static uint32_t distance_to_another(nn_ball *ball, uint32_t member) {
    nn_ranked_list list = ball->graph->lists[member];
    const uint32_t *neighbours = ball->graph->neighbours + list.start;
    uint32_t degree = list.end - list.start, shares_one = 0;
    for (uint32_t k = 0; k < degree; k++) {
        if (ball->depths[neighbours[k]] == 1)
            return 1;
        shares_one |= ball->depths[neighbours[k]] == BESIDE_SEVERAL;
    }
    if (shares_one)
        return 2;
    begin_search(ball, member);
    for (uint32_t k = 0; k < degree; k++)
        ball->visits[ball->queue[k] = neighbours[degree - 1 - k]] = ball->visit;
    uint32_t steps = search(ball, degree);
    return steps == NO_PATH ? NO_PATH : steps + 2;
}

nn_distance_sum nn_distances_within(nn_ball *ball, nn_members set) {
    static const uint8_t WITH_ONE_MORE[] = {2, 1, BESIDE_SEVERAL, BESIDE_SEVERAL};
    nn_distance_sum sum = {};
    if (set.count < 2)
        return sum;
    nn_centre_ball(ball, set);
    uint32_t *depths = ball->depths, size = ball->size;
    for (uint32_t i = 0; i < set.count; i++) {
        nn_ranked_list list = ball->graph->lists[set.ranks[i]];
        for (uint32_t k = list.start; k < list.end; k++) {
            uint32_t node = ball->nodes[size] = ball->graph->neighbours[k];
            size += depths[node] == 0;
            depths[node] = WITH_ONE_MORE[depths[node]];
        }
    }
    ball->size = size;
    for (uint32_t i = 0; i < set.count; i++)
        add_distance(&sum, distance_to_another(ball, set.ranks[i]));
    return sum;
}
