/* Exact laws over labelled graphs, and a chi-square test of samples against them. */
#ifndef TESTS_LAW_H
#define TESTS_LAW_H

#include <jansson.h>

#include "support/support.h"

/* A score above this has a chance of about 3 in a million for a sampler that is right. */
#define REJECTION_SCORE 4.5

typedef struct outcome {
    uint64_t key;
    double weight;
    size_t seen;
} outcome;

/* Starts as all zeros. Add every outcome, then observe. */
typedef struct law {
    outcome *outcomes;
    size_t count, capacity;
    size_t observations, impossible;
    bool sorted;
} law;

/* The same for the same labelled graph, whatever the order of its edges. */
uint64_t key_of(const nullnet_edge_list *graph);

/* Adding a key again adds to its weight. */
void law_add(law *law, uint64_t key, double weight);
void law_observe(law *law, uint64_t key);
/* Chi-square as a standard normal score; infinite if an impossible outcome was seen. It clears the
 * observations. */
double law_score(law *law);
void law_free(law *law);

/* The weight of `graph` under a null model of `data`; 0 leaves it out. */
typedef double weigher(const nullnet_edge_list *graph, const nullnet_edge_list *data);

/* Over the simple graphs on the data's nodes: all of them, or those with its degrees. `weigh` may
 * be NULL for the uniform law. */
law enumerate(const nullnet_graph *graph, bool same_degrees, weigher *weigh);

/* The score of that many samples of a null model against the law. */
double score_null(law *law, const nullnet_graph *data, const char *null,
                  nullnet_null_options options, size_t samples);

#define DEFAULTS ((nullnet_null_options){})
#define SAMPLER(name) ((nullnet_null_options){name})

/* The cases of tests/data/exact.json. */
json_t *load_exact(void);
nullnet_graph *graph_of_case(const json_t *sequence);

#endif
