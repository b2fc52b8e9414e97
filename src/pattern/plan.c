/* Finds the cheapest order by dynamic programming over sets of unplaced nodes. */
#include "pattern/plan.h"

#include <math.h>
#include <string.h>

/* A typical sparse network. The costs need only rank the orders. */
constexpr double NODES = 1e4;
constexpr double NEARBY_NODES = 400;
constexpr double NEIGHBOURS = 40;
constexpr double CHANCE_OF_EDGE = 0.2;

typedef struct planner {
    nn_plan *plan;
    nn_pattern links; /* which nodes constrain each other */
    unsigned root;
    double costs[1 << NN_PATTERN_NODES];
    uint8_t choices[1 << NN_PATTERN_NODES];
    uint8_t node_of[NN_PATTERN_NODES];
} planner;

static unsigned context_of(const planner *planner, unsigned unplaced) {
    return nn_pattern_neighbours(&planner->links, unplaced) & ~unplaced;
}

/* About how many ways there are to place these nodes. */
static double placements(const planner *planner, unsigned set) {
    const nn_pattern *pattern = &planner->plan->pattern;
    int nodes = __builtin_popcount(set), parts = 0, ends = 0;
    if (planner->plan->options.dense)
        return pow(NODES, nodes);
    for (unsigned rest = set; rest; rest &= ~nn_pattern_component(pattern, rest))
        parts++;
    NN_FOR_EACH_BIT(node, set)
        ends += __builtin_popcount(nn_pattern_neighbours(pattern, 1U << node) & set);
    int tree_edges = nodes - parts, other_edges = ends / 2 - tree_edges;
    double ways = NODES;
    for (int i = 1; i < nodes; i++)
        ways *= i < parts ? NEARBY_NODES : NEIGHBOURS;
    for (int i = 0; i < other_edges; i++)
        ways *= CHANCE_OF_EDGE;
    return ways;
}

/* In a sparse graph the next node must be found among the neighbours of one that is placed. */
static double cost_of(planner *planner, unsigned unplaced) {
    const nn_plan *plan = planner->plan;
    if (planner->costs[unplaced] > 0)
        return planner->costs[unplaced];
    unsigned context = context_of(planner, unplaced);
    unsigned offered = nn_pattern_neighbours(&plan->pattern, context) & unplaced;
    /* Only a count that depends on one node is small enough to keep from one root to the next. */
    bool is_kept =
        __builtin_popcount(context) < 2 || context >> planner->root & 1 || plan->options.dense;
    offered = !context ? 1U << planner->root : offered && !plan->options.dense ? offered : unplaced;
    double least = INFINITY;
    NN_FOR_EACH_BIT(node, offered) {
        double cost =
            placements(planner, context | 1U << node | (is_kept ? 0 : 1U << planner->root));
        for (unsigned rest = unplaced & ~(1U << node), part; rest; rest &= ~part)
            cost += cost_of(planner, part = nn_pattern_component(&planner->links, rest));
        if (cost < least)
            planner->choices[unplaced] = (uint8_t)node;
        least = fmin(least, cost);
    }
    return planner->costs[unplaced] = least;
}

static double cost_from(planner *planner, unsigned root) {
    unsigned all = (1U << planner->plan->pattern.nodes) - 1;
    memset(planner->costs, 0, (all + 1) * sizeof *planner->costs);
    planner->root = root;
    return cost_of(planner, all);
}

/* Whether exchanging two nodes leaves the pattern as it is. */
static bool are_twins(const nn_pattern *pattern, unsigned u, unsigned v) {
    bool twins = nn_has_arc(pattern, u, v) == nn_has_arc(pattern, v, u);
    for (unsigned w = 0; w < pattern->nodes; w++)
        twins &= w == u || w == v ||
                 (nn_has_arc(pattern, u, w) == nn_has_arc(pattern, v, w) &&
                  nn_has_arc(pattern, w, u) == nn_has_arc(pattern, w, v));
    return twins;
}

/* Twins that are linked have different images, so only one order of those need be counted. Images
 * are ranks by degree, so that order also keeps a clique's search away from the hubs. */
static void add_rules(const planner *planner, nn_step *step, unsigned node) {
    nn_plan *plan = planner->plan;
    int64_t twins = 1;
    NN_FOR_EACH_BIT(earlier, step->context) {
        unsigned other = planner->node_of[earlier];
        for (uint8_t side = 0; side <= (uint8_t)plan->pattern.directed; side++) {
            bool present = nn_has_arc(&plan->pattern, side ? node : other, side ? other : node);
            if (present || plan->options.induced)
                step->rules[step->rule_count++] =
                    (nn_rule){.step = (uint8_t)earlier, .side = side, .absent = !present};
        }
        if (!plan->options.unordered && !(plan->options.rooted && earlier == 0) &&
            nn_has_arc(&planner->links, node, other) && are_twins(&plan->pattern, node, other)) {
            step->above = (uint8_t)earlier;
            twins++;
        }
    }
    plan->orderings *= twins;
}

/* A count is worth remembering if its context leaves out something that its parent's count has. */
static void choose_keys(nn_step *step, unsigned ancestors, unsigned parent_bag) {
    if (step->context == parent_bag)
        return;
    step->keys = step->context;
    NN_FOR_EACH_BIT(ancestor, ancestors) {
        if (!(step->keys >> ancestor & 1))
            break;
        step->keys &= ~(1U << ancestor);
        step->cleared_by = (uint8_t)ancestor;
    }
}

static void merge_last_leaf(nn_plan *plan, nn_step *parent) {
    const nn_step *leaf = &plan->steps[plan->count - 1];
    NN_FOR_EACH_BIT(earlier, parent->children & ~(1U << (plan->count - 1))) {
        nn_step *sibling = &plan->steps[earlier];
        if (!sibling->children && sibling->above == leaf->above &&
            sibling->rule_count == leaf->rule_count &&
            memcmp(sibling->rules, leaf->rules, leaf->rule_count * sizeof(nn_rule)) == 0) {
            sibling->copies++;
            parent->children &= ~(1U << --plan->count);
            return;
        }
    }
}

static void add_steps(planner *planner, unsigned unplaced, unsigned ancestors,
                      unsigned parent_bag) {
    nn_plan *plan = planner->plan;
    unsigned index = plan->count++, node = planner->node_of[index] = planner->choices[unplaced];
    nn_step *step = &plan->steps[index];
    *step = (nn_step){.copies = 1, .above = NN_NO_STEP, .cleared_by = NN_NO_STEP};
    NN_FOR_EACH_BIT(ancestor, ancestors)
        step->context |= (context_of(planner, unplaced) >> planner->node_of[ancestor] & 1)
                         << ancestor;
    add_rules(planner, step, node);
    choose_keys(step, ancestors, parent_bag);
    for (unsigned rest = unplaced & ~(1U << node), part; rest; rest &= ~part) {
        part = nn_pattern_component(&planner->links, rest);
        step->children |= 1U << plan->count;
        add_steps(planner, part, ancestors | 1U << index, step->context | 1U << index);
        if (__builtin_popcount(part) == 1)
            merge_last_leaf(plan, step);
    }
}

void nn_plan_create(nn_plan *plan, const nn_pattern *pattern, nn_plan_options options) {
    *plan = (nn_plan){.pattern = *pattern, .options = options, .orderings = 1};
    planner planner = {.plan = plan, .links = *pattern};
    unsigned all = (1U << pattern->nodes) - 1;
    for (unsigned node = 0; options.one_to_one && node < pattern->nodes; node++)
        planner.links.out[node] = (uint16_t)(all & ~(1U << node));
    unsigned best = 0;
    double least = INFINITY;
    for (unsigned root = 0; root < (options.rooted ? 1U : pattern->nodes); root++) {
        double cost = cost_from(&planner, root);
        best = cost < least ? root : best;
        least = fmin(least, cost);
    }
    cost_from(&planner, best);
    add_steps(&planner, all, 0, 0);
}
