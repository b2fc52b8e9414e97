/* A plan for counting maps of a pattern: a tree decomposition, as a tree of steps. Each step places
 * one node, and what remains then falls into parts that are independent, its children. A step's
 * count depends only on its context, the earlier steps that its subtree touches, so it can be
 * remembered by their images. */
#ifndef NN_PATTERN_PLAN_H
#define NN_PATTERN_PLAN_H

#include "pattern/pattern.h"

/* The image must be, or with `absent` must not be, a successor (side 0) or predecessor (side 1) of
 * an earlier step's. */
typedef struct nn_rule {
    uint8_t step, side;
    bool absent;
} nn_rule;

constexpr int NN_NO_STEP = UINT8_MAX;

/* Sets of steps are bits. */
typedef struct nn_step {
    unsigned context, children;
    unsigned copies; /* identical leaves are one step */
    unsigned rule_count;
    nn_rule rules[2 * NN_PATTERN_NODES];
    uint8_t above;      /* the twin whose image this one's must exceed */
    uint8_t cleared_by; /* remembered counts last while this step keeps its image */
    unsigned keys;      /* the rest of the context; none if counts are not remembered */
} nn_step;

typedef struct nn_plan_options {
    bool rooted;     /* node 0 goes first, and has no twins */
    bool one_to_one; /* images differ; the plan is then one chain, which lists the maps */
    bool induced;
    bool unordered; /* twins are not put in order */
    bool dense;     /* for a graphon, where only the sizes of contexts matter */
} nn_plan_options;

typedef struct nn_plan {
    nn_pattern pattern;
    nn_plan_options options;
    unsigned count;
    nn_step steps[NN_PATTERN_NODES]; /* parents before children */
    int64_t orderings;               /* each map that is found stands for this many */
} nn_plan;

/* The pattern is connected, unless the plan is one-to-one. */
void nn_plan_create(nn_plan *plan, const nn_pattern *pattern, nn_plan_options options);

#endif
