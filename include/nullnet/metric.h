/* Metrics: numbers that describe a graph. The built-in ones and your own enter through the same
 * struct. docs/metrics.md gives each built-in formula and its cost. */
#ifndef NULLNET_METRIC_H
#define NULLNET_METRIC_H

#include <nullnet/graph.h>
#include <nullnet/table.h>

/* Work that metrics share. Each piece is done once a graph, if any metric needs it. */
typedef enum nullnet_need {
    NULLNET_NEED_ADJACENCY = 1,
    NULLNET_NEED_TRIANGLES = 2,
    NULLNET_NEED_COMPONENTS = 4,
    NULLNET_NEED_DISTANCES = 8,
    NULLNET_NEED_WEIGHTS = 16,
    NULLNET_NEED_LABELS = 32,
    NULLNET_NEED_SOURCES = 64,  /* it searches from each source itself, so fewer are affordable */
    NULLNET_NEED_PATTERN = 128, /* it runs once for each pattern; its rows are named NAME/PATTERN */
    NULLNET_NEED_NUMBERS = 256,
    NULLNET_NEED_EVERY_SOURCE = 512, /* it searches from every node, as a sample would bias it */
    /* It reads the weights, if the graph and its samples have them. */
    NULLNET_NEED_ANY_WEIGHTS = 1024,
    NULLNET_NEED_SETS = 2048,    /* built in: it has a value for each of `sets` */
    NULLNET_NEED_TO_SETS = 4096, /* with that: for each of those and each of `to_sets` */
    NULLNET_NEED_AGAINST = 8192, /* built in: it compares the graph with `against` */
    /* Built in: it is of a whole cohort. Each of its rows is set against a sample's largest, in the
     * upper tail alone. */
    NULLNET_NEED_COHORT = 16384
} nullnet_need;

/* Ignoring direction, the neighbours of v, in no order, are neighbours[starts[v]] up to
 * neighbours[starts[v + 1]]. */
typedef struct nullnet_adjacency {
    const uint32_t *starts;
    const uint32_t *neighbours;
    const double *weights; /* beside the neighbours, if any metric needs weights */
} nullnet_adjacency;

typedef struct nullnet_components {
    uint32_t count;
    uint32_t largest; /* in nodes */
} nullnet_components;

typedef struct nullnet_distances {
    uint32_t sources;        /* fewer than the nodes if the distances are a sample */
    uint32_t longest;        /* finite distance; 0 if there is none */
    const uint64_t *pairs;   /* pairs[d], d from 1 to longest: (source, node) pairs d apart */
    const double *closeness; /* node by node only: the sum of 1/d from the sources to each node */
} nullnet_distances;

typedef struct nullnet_workspace nullnet_workspace;

/* What a metric sees, borrowed for one call. Parts that no metric needs are zero. */
typedef struct nullnet_view {
    nullnet_edge_list graph; /* `degrees` is set */
    nullnet_adjacency adjacency;
    const uint64_t *triangles; /* at each node; one counts twice for each mutual pair in it */
    nullnet_components components;
    nullnet_distances distances;
    const bool *is_source; /* NULL if every node is */
    /* The attribute, as numbers below that of the nodes, or NULLNET_NO_LABEL. */
    const uint32_t *labels;
    const uint32_t *attributes_from; /* as in nullnet_sample */
    void *data;                      /* the metric's own `data` */
    nullnet_workspace *workspace;
    const double *numbers;      /* the attribute as a measurement; NaN where a node has none */
    const uint32_t *nodes_from; /* as in nullnet_sample */
} nullnet_view;

/* Memory for this call, reused from one graph to the next; NULL if there is none to be had. */
NULLNET_API void *nullnet_view_scratch(const nullnet_view *view, size_t bytes);

/* A slow metric should ask now and then, and return NULLNET_CANCELLED if so. */
NULLNET_API bool nullnet_view_cancelled(const nullnet_view *view);

/* What the parts of a vector are, where that changes how they are tested or shown. */
typedef enum nullnet_parts {
    NULLNET_PARTS_PLAIN = 0,
    NULLNET_PARTS_MOTIFS, /* counts, which get a significance profile */
    NULLNET_PARTS_CURVE   /* a function, read as its ratio to the null mean */
} nullnet_parts;

/* What a value is of. A metric has the domains that it has functions for. */
typedef enum nullnet_domain {
    NULLNET_DOMAIN_GRAPH = 0, /* `compute` */
    NULLNET_DOMAIN_PART,      /* `compute` with named parts, or a metric of patterns */
    NULLNET_DOMAIN_NODE,      /* `compute_per_node` */
    NULLNET_DOMAIN_SET,       /* `compute`, of a metric that needs sets */
    NULLNET_DOMAIN_PAIR       /* `compute_pairs` */
} nullnet_domain;

typedef struct nullnet_metric {
    const char *name;
    const char *definition;     /* one line, for people */
    const char *undefined_when; /* completes "undefined, because ..."; NULL if it never is */
    unsigned kinds;             /* the nullnet_kind flags that it accepts */
    unsigned needs;             /* nullnet_need flags */
    bool is_default;

    /* Writes one value, or one for each part; NaN where undefined. Called from several threads at
     * once. Any status but NULLNET_OK ends the run with that status. */
    nullnet_status (*compute)(const nullnet_view *view, double *values);

    /* NULL for a single number. For a vector: writes the name of part `index` for this data, in at
     * most `size` bytes with the NUL, or returns false past the last. Rows are named NAME/PART. */
    bool (*part_name)(const nullnet_graph *graph, size_t index, char *name, size_t size);

    void *data;

    /* The rest is optional. */
    nullnet_parts parts;
    size_t first_motif; /* earlier parts stay out of the significance profile */
    /* For drawings: each part's arcs among that many nodes (up to 4), from a to b in bit a * nodes
     * + b. */
    unsigned motif_nodes;
    const uint16_t *motif_arcs;
    size_t motif_count;
    /* Another name for a part, or NULL. Static storage. */
    const char *(*part_alias)(size_t index);
    /* As `compute`, with a value for each node. */
    nullnet_status (*compute_per_node)(const nullnet_view *view, double *values);
    /* For a vector with parts that are relative to a null: rewrites those from its other parts and
     * from `reference`, which holds the null's value of each. */
    void (*relate)(const double *reference, double *values);
    /* Stands in for a metric of labels when no attribute has been chosen. */
    const struct nullnet_metric *without_labels;
    unsigned needs_per_node; /* if not 0, in place of `needs` for `compute_per_node` */
    /* The least change in a node's value, such as 1 for a count. Nodes are compared by a z whose sd
     * is at least this, so that one chance event does not outweigh the rest. */
    double (*grain)(const nullnet_view *view, uint32_t node);
    /* In place of `part_name`, for a vector whose parts are known. */
    const char *const *part_names;
    size_t part_count;
    /* For a value at each pair, in place of `compute`: sets a graph on the view's nodes whose
     * weights are the values, and which lacks the pairs whose value is 0. The pairs are those of
     * two nodes that an edge can begin at, in no order; or with `pairs_are_edges`, every possible
     * edge. */
    nullnet_status (*compute_pairs)(const nullnet_view *view, nullnet_edge_list *pairs);
    bool pairs_are_edges;
} nullnet_metric;

/* The built-in metrics in turn, then NULL. Static storage. */
NULLNET_API const nullnet_metric *nullnet_metric_at(size_t index);

/* The built-in metric of that name; or NULL, with a message that lists the names. */
NULLNET_API const nullnet_metric *nullnet_metric_find(const char *name, nullnet_error *error);

#define NULLNET_ALL_SOURCES UINT32_MAX
#define NULLNET_DEFAULT_T 3

/* Sets of nodes: the path of a file, or else the table that it would hold. docs/sets.md has the
 * forms. */
typedef struct nullnet_sets {
    const char *path;
    const nullnet_table *table;
} nullnet_sets;

/* All zeros gives the default metrics that suit the graph. In a test they follow the
 * nulls: see docs/null-models.md. */
typedef struct nullnet_metric_options {
    const nullnet_metric *const *list; /* a metric that is listed twice counts once */
    size_t count;
    /* Distances are measured from this many nodes, chosen by the seed and alike for every graph
     * of a run. 0 uses all nodes where that is affordable, and as many as are affordable if not. */
    uint32_t sources;
    const char
        *attribute; /* for metrics of labels or numbers; may be NULL if the graph has only one */
    /* NULL, or beside each of `list`: NULL for the whole metric, or one part's name or alias. For a
     * metric of patterns, a part is a pattern. */
    const char *const *parts;
    /* For metrics of patterns that were given no part, in the words of nullnet_hom. With none, they
     * take every connected pattern of up to `size` nodes (0 for 4, or 3 if directed). */
    const char *const *patterns;
    size_t pattern_count;
    unsigned size;
    bool per_node; /* a row for each node, named NAME/NODE */
    bool per_pair; /* a row for each pair, named NAME/NODE/OTHER */
    nullnet_sets sets, to_sets;
    const nullnet_graph *against; /* NULL, or a second network; nodes are matched by name */
    double t;                     /* the threshold of `nbs`; 0 for the default */
} nullnet_metric_options;

typedef struct nullnet_value {
    const char *name;
    double value;       /* NaN if undefined */
    const char *reason; /* why it is undefined, or NULL */
    bool estimate;      /* it comes from a sample of sources */
    const char *alias;  /* or NULL */
    const char *node;   /* in a measurement by node or by pair; or NULL */
    const nullnet_metric *metric;
    size_t part;        /* its key in the domain: the part's index, or the node's */
    bool picked;        /* it was asked for apart from the rest of its vector */
    double error;       /* of an estimate: its standard deviation over other draws of the sources */
    bool reads_weights; /* if the graph has them; a caller's own metric is taken to */
    nullnet_domain domain;
    const char *set;          /* or NULL */
    const char *other;        /* the second node or set; or NULL */
    uint32_t members, absent; /* of `set`: those that the network has, and those that it lacks */
    bool is_contrast;         /* the value is the first of these means, less the second */
    double group_means[2];
} nullnet_value;

/* Read-only. It owns its strings, except each `reason` and `alias`, which are its metric's. */
typedef struct nullnet_measurement {
    size_t count;
    nullnet_value *values;
    uint32_t sources; /* if any value is an estimate; otherwise 0 */
    uint64_t seed;
    bool uses_weights;
    bool per_node;
    const char *attribute; /* the one that a metric read, or NULL */
    /* In a test: values after `count` that were not asked for, but that the others depend on. */
    size_t helper_count;
    const char *note; /* on how any sets, second network or cohort matched; or NULL */
    bool has_sets;
} nullnet_measurement;

/* Computes metrics of one graph. Free the result with nullnet_measurement_free. */
NULLNET_API nullnet_status nullnet_measure(const nullnet_graph *graph,
                                           const nullnet_metric_options *metrics,
                                           const nullnet_run_options *run,
                                           nullnet_measurement **measurement, nullnet_error *error);

NULLNET_API void nullnet_measurement_free(nullnet_measurement *measurement);

#endif
