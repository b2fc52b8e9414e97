/* Results as text. docs/usage.md lists the JSON keys and CSV columns.
 *
 * Each function makes a NUL-terminated UTF-8 string that ends in a newline and does not depend on
 * the locale. The caller releases it with free(). */
#ifndef NULLNET_REPORT_H
#define NULLNET_REPORT_H

#include <nullnet/degrees.h>
#include <nullnet/pattern.h>
#include <nullnet/sweep.h>
#include <nullnet/test.h>

typedef enum nullnet_style {
    NULLNET_STYLE_TABLE = 0, /* aligned, for people */
    NULLNET_STYLE_JSON,
    NULLNET_STYLE_CSV,
    NULLNET_STYLE_NOTES /* what CSV has no place for: how the graph was read, and any caveats */
} nullnet_style;

/* One line: how the graph was read, its size, and what was dropped or merged. */
NULLNET_API nullnet_status nullnet_report_graph(const nullnet_graph *graph, char **text,
                                                nullnet_error *error);

/* `graph` is the one that was measured. */
NULLNET_API nullnet_status nullnet_report_measurement(const nullnet_graph *graph,
                                                      const nullnet_measurement *measurement,
                                                      nullnet_style style, char **text,
                                                      nullnet_error *error);

/* A table for each null; it needs no graph, so it suits a saved run. */
NULLNET_API nullnet_status nullnet_report_test(const nullnet_result *result, nullnet_style style,
                                               char **text, nullnet_error *error);

/* Networks that were tested with as many nulls and the same tail, alpha and seed, in one table. */
NULLNET_API nullnet_status nullnet_report_tests(const nullnet_result *const *results, size_t count,
                                                nullnet_style style, char **text,
                                                nullnet_error *error);

/* A row for each point. */
NULLNET_API nullnet_status nullnet_report_sweep(const nullnet_sweep_result *sweep,
                                                nullnet_style style, char **text,
                                                nullnet_error *error);

/* `subject` is the one that was counted in. */
NULLNET_API nullnet_status nullnet_report_hom(const nullnet_subject *subject,
                                              const nullnet_hom_result *result, nullnet_style style,
                                              char **text, nullnet_error *error);
NULLNET_API nullnet_status nullnet_report_comparison(const nullnet_subject *first,
                                                     const nullnet_subject *second,
                                                     const nullnet_comparison *comparison,
                                                     nullnet_style style, char **text,
                                                     nullnet_error *error);

/* `graph`, the one that was fitted, may be NULL. The JSON is also the format of a saved fit. */
NULLNET_API nullnet_status nullnet_report_fit(const nullnet_graph *graph, const nullnet_fit *fit,
                                              nullnet_style style, char **text,
                                              nullnet_error *error);

/* A few lines on how samples were drawn. It reads the null, facts, samples, acceptance rate and
 * diagnostics of `sampling`. */
NULLNET_API nullnet_status nullnet_report_sampling(const nullnet_graph *graph,
                                                   const nullnet_null_result *sampling,
                                                   uint64_t seed, char **text,
                                                   nullnet_error *error);

/* All but the degrees may be NULL. */
typedef struct nullnet_degrees_report {
    const nullnet_degrees *degrees;
    const char *failure; /* the condition that they fail */
    bool asks_connected;
    const char *connected_failure;
    const nullnet_graph_count *count;
    const nullnet_graph *realisation; /* shown only in JSON */
    uint64_t seed;
} nullnet_degrees_report;

/* As JSON, or in any other style as sentences. */
NULLNET_API nullnet_status nullnet_report_degrees(const nullnet_degrees_report *report,
                                                  nullnet_style style, char **text,
                                                  nullnet_error *error);

#endif
