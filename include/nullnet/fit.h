/* Fitting block models, overlapping communities and graphons. docs/models.md has the methods. */
#ifndef NULLNET_FIT_H
#define NULLNET_FIT_H

#include <nullnet/graph.h>

#define NULLNET_FIT_FORMAT_VERSION 1
#define NULLNET_MAX_BLOCKS 256       /* of a block model */
#define NULLNET_MAX_FOUND_BLOCKS 256 /* where their number is not given */
#define NULLNET_MAX_GRAPHON_BLOCKS 1024

/* All zeros but the model gives the defaults. */
typedef struct nullnet_fit_options {
    const char *model;     /* "blocks", "overlap" or "graphon" */
    const char *method;    /* one of the model's; NULL for its first */
    uint32_t k;            /* blocks or communities; 0 to find */
    uint32_t bandwidth;    /* of a graphon, nodes to a block, in place of `k` */
    const char *attribute; /* to compare the labels with; or for the method "attribute", to use */
    bool embedding;        /* keep the spectral embedding of a block model */
} nullnet_fit_options;

/* The models' names, and a model's methods, in turn; then NULL. Static storage. */
NULLNET_API const char *nullnet_fit_model_at(size_t index);
NULLNET_API const char *nullnet_fit_method_at(const char *model, size_t index);

typedef struct nullnet_membership {
    uint32_t node, community;
    double propensity;
} nullnet_membership;

/* Read-only. An array that a model lacks is NULL, and such a number NaN. */
typedef struct nullnet_fit {
    const char *model, *method;
    nullnet_graph *nodes; /* the network's kind and names, with no edges */
    uint32_t k;
    bool k_was_found, k_at_limit;
    uint64_t seed;
    double log_likelihood;

    /* Blocks and graphons. A block model gives an isolated node NULLNET_NO_LABEL. */
    uint32_t *labels;
    double *confidence;
    uint32_t *sizes;
    double *matrix; /* k by k: the share of the pairs from one block to another that are linked */
    /* Degree-corrected: the odds of an edge from i to j are theta[i] * in_theta[j] * rates[a][b].
     * Only a digraph has an `in_theta` of its own. */
    double *theta, *in_theta, *rates;
    double description_length; /* in nats, less that of one block */

    size_t spectrum_count;
    double *spectrum; /* eigenvalues or singular values, by falling magnitude */
    double gap;       /* in magnitude, after the first k */
    double bulk_edge; /* chance alone stays within this magnitude */
    size_t dimensions;
    double *embedding; /* a row a node */

    /* Overlap: by community, and then by node. Any pair also links with chance `background`. */
    size_t membership_count;
    nullnet_membership *memberships;
    double background;

    double nmi, ari; /* against the attribute */
    double evidence; /* for blocks against one block, in nats; 0 for one block */
} nullnet_fit;

/* Weights are ignored. The fit depends on the graph, the options and the seed, and not on threads
 * or kernels. Free it with nullnet_fit_free. */
NULLNET_API nullnet_status nullnet_fit_model(const nullnet_graph *graph,
                                             const nullnet_fit_options *options,
                                             const nullnet_run_options *run, nullnet_fit **fit,
                                             nullnet_error *error);

/* Reads what nullnet_report_fit wrote as JSON: from a file, or from that text itself. */
NULLNET_API nullnet_status nullnet_fit_read(const char *path, nullnet_fit **fit,
                                            nullnet_error *error);
NULLNET_API nullnet_status nullnet_fit_parse(const char *json, nullnet_fit **fit,
                                             nullnet_error *error);

/* Whether the path is a regular file that begins as a saved fit does. */
NULLNET_API bool nullnet_is_saved_fit(const char *path);

NULLNET_API void nullnet_fit_free(nullnet_fit *fit);

#endif
