/* Subgraph counts from homomorphism counts (Lovasz 2012, section 5.2). Induced copies are an
 * alternating sum over the pattern's supergraphs, and one-to-one maps one over its quotients. No
 * copy is listed, so a star costs no more beside a hub. A digraph has too many supergraphs for
 * that, and its induced copies are listed. */
#include "pattern/formula.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"

/* Supergraphs with k more edges are reached in k! orders, which the division undoes. */
static bool add_supergraphs(nn_catalogue *sum) {
    unsigned fewest = nn_pattern_edges(&sum->items[0].pattern);
    for (size_t i = 0; i < sum->count; i++) {
        unsigned added = nn_pattern_edges(&sum->items[i].pattern) - fewest;
        sum->items[i].coefficient /= NN_MAX(added, 1);
        nn_multiple own = sum->items[i];
        for (unsigned v = 1; v < own.pattern.nodes; v++) {
            NN_FOR_EACH_BIT(u, ~(unsigned)own.pattern.out[v] & ((1U << v) - 1)) {
                nn_pattern larger = own.pattern;
                nn_pattern_add_edge(&larger, u, v);
                if (!nn_catalogue_add(sum, &larger, -own.coefficient))
                    return false;
            }
        }
    }
    return true;
}

/* Puts the nodes from `node` on into groups that hold no edge, in every way. Joining a group of k
 * multiplies the Moebius function by -k. */
static bool add_quotients(nn_catalogue *sum, const nn_pattern *pattern, unsigned node,
                          unsigned groups[NN_PATTERN_NODES], unsigned count, int64_t coefficient) {
    if (node == pattern->nodes) {
        nn_pattern quotient = {.nodes = (uint16_t)count, .directed = pattern->directed};
        for (unsigned a = 0; a < count; a++)
            for (unsigned b = 0; b < count; b++)
                NN_FOR_EACH_BIT(member, groups[a])
                    if (pattern->out[member] & groups[b])
                        nn_pattern_add_edge(&quotient, a, b);
        return nn_catalogue_add(sum, &quotient, coefficient);
    }
    bool added = true;
    groups[count] = 0;
    for (unsigned group = 0; added && group <= count; group++) {
        if (groups[group] & nn_pattern_neighbours(pattern, 1U << node))
            continue;
        int64_t factor = group < count ? -__builtin_popcount(groups[group]) : 1;
        groups[group] |= 1U << node;
        added = add_quotients(sum, pattern, node + 1, groups, NN_MAX(count, group + 1),
                              coefficient * factor);
        groups[group] &= ~(1U << node);
    }
    return added;
}

static bool expand(nn_catalogue *sum, const nn_pattern *pattern, bool induced) {
    nn_catalogue maps = {};
    bool added = nn_catalogue_add(&maps, pattern, 1) && (!induced || add_supergraphs(&maps));
    for (size_t i = 0; added && i < maps.count; i++)
        added = add_quotients(sum, &maps.items[i].pattern, 0, (unsigned[NN_PATTERN_NODES]){0}, 0,
                              maps.items[i].coefficient);
    free(maps.items);
    return added;
}

static bool add_factor(nn_formula *formula, nn_term *term, nn_pattern part,
                       nn_plan_options options) {
    size_t place = 0;
    part = options.rooted || part.nodes > NULLNET_MAX_SUBGRAPH_NODES ? part
                                                                     : nn_canonical(&part, nullptr);
    while (place < formula->plan_count &&
           memcmp(&formula->plans[place].pattern, &part, sizeof part) != 0)
        place++;
    if (!NN_GROW(formula->plans, formula->plan_capacity, place + 1))
        return false;
    if (place == formula->plan_count)
        nn_plan_create(&formula->plans[formula->plan_count++], &part, options);
    term->factors[term->count++] = (uint32_t)place;
    return true;
}

static bool add_terms(nn_formula *formula, const nn_multiple *items, size_t count,
                      nn_plan_options options) {
    bool added = (formula->terms = nn_allocate_zeroed(count, sizeof *formula->terms)) != nullptr;
    for (size_t i = 0; added && i < count; i++) {
        const nn_pattern *pattern = &items[i].pattern;
        if (items[i].coefficient == 0)
            continue;
        nn_term *term = &formula->terms[formula->term_count++];
        term->coefficient = items[i].coefficient;
        for (unsigned rest = (1U << pattern->nodes) - 1, part; added && rest; rest &= ~part) {
            part = options.one_to_one ? rest : nn_pattern_component(pattern, rest);
            added = add_factor(formula, term, nn_pattern_part(pattern, part), options);
            options.rooted = false;
        }
    }
    return added;
}

nullnet_status nn_formula_create(nn_formula *formula, const nn_pattern *pattern,
                                 nn_question question, nullnet_error *error) {
    *formula = (nn_formula){.pattern = *pattern, .divisor = 1};
    bool copies = question.counting != NULLNET_HOMOMORPHISMS,
         induced = question.counting == NULLNET_INDUCED;
    bool listed = copies && (question.sampled || (induced && pattern->directed));
    if (copies && pattern->nodes > NULLNET_MAX_SUBGRAPH_NODES)
        return NN_FAIL(error, NULLNET_BAD_OPTION,
                       "subgraphs are counted for patterns of up to %d nodes",
                       NULLNET_MAX_SUBGRAPH_NODES);
    if (question.rooted && (copies || question.sampled))
        return NN_FAIL(error, NULLNET_BAD_OPTION,
                       "--per-node is for exact counts of homomorphisms");
    if (copies)
        nn_canonical(pattern, &formula->divisor);
    nn_plan_options options = {.rooted = question.rooted,
                               .one_to_one = listed,
                               .induced = listed && induced,
                               .unordered = question.sampled || question.dense,
                               .dense = question.dense};
    nn_catalogue sum = {};
    bool added = copies && !listed ? expand(&sum, pattern, induced) &&
                                         add_terms(formula, sum.items, sum.count, options)
                                   : add_terms(formula, &(nn_multiple){*pattern, 1}, 1, options);
    free(sum.items);
    return added ? NULLNET_OK : nn_no_memory(error);
}

void nn_formula_free(nn_formula *formula) {
    free(formula->plans);
    free(formula->terms);
}
