/* Counting a small pattern in a graph, its density in a graphon, and comparing two of either.
 * docs/patterns.md has the definitions and costs. */
#ifndef NULLNET_PATTERN_H
#define NULLNET_PATTERN_H

#include <nullnet/generate.h>

#define NULLNET_MAX_PATTERN_NODES 10
#define NULLNET_MAX_SUBGRAPH_NODES 6
#define NULLNET_COUNT_SIZE 96
#define NULLNET_DEGREE_POINTS 21

/* Give one of `formula`, `function` and `grid`. */
typedef struct nullnet_graphon {
    const char *formula; /* in x and y */
    nullnet_graphon_fn *function;
    void *data;
    nullnet_numbers grid; /* a square of steps */
    const double *widths; /* of the steps, with a sum of 1; NULL if they are equal */
} nullnet_graphon;

/* One of the two is NULL. */
typedef struct nullnet_subject {
    const nullnet_graph *graph;
    const nullnet_graphon *graphon;
} nullnet_subject;

/* From a network's file, a saved fit or a formula; with `is_grid`, from a table of a graphon's
 * steps. `options` may be NULL. Free it with nullnet_subject_free. */
NULLNET_API nullnet_status nullnet_subject_read(const char *text_or_path, bool is_grid,
                                                const nullnet_read_options *options,
                                                nullnet_subject **subject, nullnet_error *error);
/* Borrows the graph, or if that is NULL, the function. */
NULLNET_API nullnet_status nullnet_subject_of(const nullnet_graph *graph,
                                              nullnet_graphon_fn *function, void *data,
                                              nullnet_subject **subject, nullnet_error *error);
/* The step graphon of a fit. */
NULLNET_API nullnet_status nullnet_subject_of_fit(const nullnet_fit *fit, nullnet_subject **subject,
                                                  nullnet_error *error);
NULLNET_API void nullnet_subject_free(nullnet_subject *subject);

typedef enum nullnet_counting {
    NULLNET_HOMOMORPHISMS = 0, /* maps that keep every edge */
    NULLNET_SUBGRAPHS,         /* copies, which may have further edges */
    NULLNET_INDUCED            /* copies with no further edges */
} nullnet_counting;

typedef struct nullnet_hom_options {
    /* A name such as K4, C5, P3, K2,3 or paw; edges such as 0-1,1-2 or arcs such as 0>1,1>2; or the
     * path of a network. Its first node is the root. */
    const char *pattern;
    nullnet_counting counting;
    bool per_node;  /* also the homomorphisms that take the root to each node */
    size_t samples; /* estimate from this many random maps; 0 to count */
} nullnet_hom_options;

typedef struct nullnet_count {
    char digits[NULLNET_COUNT_SIZE];
    double value;
    bool rounded; /* it is 2^128 or more, and only ten digits are given */
} nullnet_count;

/* Read-only. For a graphon, only the density has a value. */
typedef struct nullnet_hom_result {
    char *pattern;
    unsigned pattern_nodes, pattern_edges;
    nullnet_counting counting;
    nullnet_count count;
    double density;   /* the share of all maps; for subgraphs, of the one-to-one maps */
    double frequency; /* count over nodes */
    /* Of the density: an estimate's standard error, or a formula's change on coarser grids. NaN
     * if no random map was a hit. */
    double error;
    size_t samples;
    uint64_t seed;
    nullnet_count *per_node; /* or NULL */
    /* Of a graphon: the integral over y at evenly spaced x from 0 to 1. */
    double degrees[NULLNET_DEGREE_POINTS];
} nullnet_hom_result;

/* Returns NULLNET_TOO_LARGE within seconds if counting would take more than several minutes. Free
 * the result with nullnet_hom_result_free. */
NULLNET_API nullnet_status nullnet_hom(const nullnet_subject *subject,
                                       const nullnet_hom_options *options,
                                       const nullnet_run_options *run, nullnet_hom_result **result,
                                       nullnet_error *error);
NULLNET_API void nullnet_hom_result_free(nullnet_hom_result *result);

typedef struct nullnet_profile_entry {
    char pattern[NULLNET_COUNT_SIZE];
    double densities[2];
} nullnet_profile_entry;

/* Read-only. Release it with free(). */
typedef struct nullnet_comparison {
    /* Root mean square differences of density^(1/edges): as they are, and over each side's edge
     * density. */
    double distance, scaled_distance;
    /* For two graphons, upper bounds on the least integral of the squared difference over all
     * relabellings: as they are, and over each side's integral. Otherwise NaN. */
    double squared_distance, scaled_squared_distance;
    size_t count;
    nullnet_profile_entry *profile;
} nullnet_comparison;

/* Over all connected patterns of up to `size` nodes (0 for 4, or 3 if directed). */
NULLNET_API nullnet_status nullnet_compare(const nullnet_subject *first,
                                           const nullnet_subject *second, unsigned size,
                                           const nullnet_run_options *run,
                                           nullnet_comparison **comparison, nullnet_error *error);

#endif
