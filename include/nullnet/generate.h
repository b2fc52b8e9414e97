/* Random graphs from parameters. docs/generators.md gives each model's law and parameters. */
#ifndef NULLNET_GENERATE_H
#define NULLNET_GENERATE_H

#include <nullnet/degrees.h>
#include <nullnet/fit.h>
#include <nullnet/null.h>

/* Row by row. A list is one row, or one column. */
typedef struct nullnet_numbers {
    const double *values;
    size_t rows, columns;
} nullnet_numbers;

/* From text such as "0.5,0.1/0.1,0.5", where / or ; ends a row, or else from the table of that
 * name. Release `values` with free(). */
NULLNET_API nullnet_status nullnet_numbers_read(const char *text_or_path, nullnet_numbers *numbers,
                                                nullnet_error *error);

/* Symmetric and not negative on the unit square. */
typedef double nullnet_graphon_fn(double x, double y, void *data);

/* Start from nullnet_model_named, which leaves every number NaN, meaning not given. Each field is
 * the option of `nullnet generate` with that name. A model refuses what it does not use. */
typedef struct nullnet_model {
    const char *name;
    bool directed;
    double nodes, second_mode; /* with `second_mode`, the graph is two-mode and `nodes` its first */
    double edges, p, degree;
    double k, size, within, between, propensity, rho;
    nullnet_numbers sizes, matrix, theta, expected_degrees;
    const nullnet_degrees *degrees;
    const char *distribution;
    nullnet_null_options rules; /* of `configuration` */
    const char *formula;
    nullnet_graphon_fn *graphon;
    void *graphon_data;
    double integral; /* of a graphon, from an earlier draw, to spare finding it again; or 0 */
    const nullnet_fit *fit; /* for the model "fit" */
    double signal;
} nullnet_model;

NULLNET_API nullnet_model nullnet_model_named(const char *name);

/* The models' names, and a line on the parameters of each, in turn; then NULL. Static storage. */
NULLNET_API const char *nullnet_model_at(size_t index);
NULLNET_API const char *nullnet_model_usage_at(size_t index);

/* What a model planted. A node of `overlap` has one for each of its communities. */
typedef struct nullnet_planted {
    uint32_t node;
    uint32_t group; /* its block or community */
    double value;   /* its theta, propensity or position */
} nullnet_planted;

/* Read-only. */
typedef struct nullnet_generated {
    nullnet_sample sample; /* on nodes numbered from 0 */
    nullnet_mixing mixing; /* of the chain, if the model needed one */
    nullnet_planted *planted;
    size_t planted_count;
    const char *group_name, *value_name; /* NULL where the model has none */
    const nullnet_graph *nodes;          /* borrowed from a fit, for its names; or NULL */
    double integral; /* of a graphon that is a formula or function; otherwise 0 */
} nullnet_generated;

/* Draws one graph, in expected time linear in its nodes and edges. If `writer` is not NULL the
 * graph is also written there; a large `gnp`, `chung-lu` or `blocks` graph then streams to an edge
 * list in constant memory, and the result has its count but no edges. Free it with
 * nullnet_generated_free. */
NULLNET_API nullnet_status nullnet_generate(const nullnet_model *model,
                                            const nullnet_run_options *run, nullnet_writer *writer,
                                            nullnet_generated **generated, nullnet_error *error);

/* Writes what was planted as a table with tabs, by way of a temporary file. */
NULLNET_API nullnet_status nullnet_write_planted(const nullnet_generated *generated,
                                                 const char *path, nullnet_error *error);

NULLNET_API void nullnet_generated_free(nullnet_generated *generated);

#endif
