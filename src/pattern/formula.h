/* A count as a sum of products of the counts of plans. */
#ifndef NN_PATTERN_FORMULA_H
#define NN_PATTERN_FORMULA_H

#include "pattern/plan.h"

typedef struct nn_question {
    nullnet_counting counting;
    bool rooted;  /* the first factor's plan then begins at the root */
    bool sampled; /* the formula then has one term */
    bool dense;   /* for a graphon */
} nn_question;

typedef struct nn_term {
    int64_t coefficient;
    unsigned count;
    uint32_t factors[NN_PATTERN_NODES]; /* indices of plans */
} nn_term;

typedef struct nn_formula {
    nn_pattern pattern;
    nn_plan *plans;
    nn_term *terms;
    size_t plan_count, plan_capacity, term_count;
    unsigned divisor;
} nn_formula;

/* Free the formula even on failure. */
nullnet_status nn_formula_create(nn_formula *formula, const nn_pattern *pattern,
                                 nn_question question, nullnet_error *error);
void nn_formula_free(nn_formula *formula);

#endif
