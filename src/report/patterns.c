/* Reports on counts of patterns, and on comparisons. */
#include <math.h>

#include "report/grid.h"
#include "report/records.h"
#include "report/styles.h"
#include "report/words.h"

static const char *const COUNTED[] = {"homomorphisms", "subgraphs", "induced subgraphs"};

static double position_of(size_t point) {
    return (double)point / (NULLNET_DEGREE_POINTS - 1);
}

static const char *caveat_on(const nullnet_hom_result *result) {
    if (result->samples > 0 && isnan(result->error))
        return "too few random maps were hits to give an error; try more --samples";
    if (result->count.rounded)
        return "the count is past 128 bits, so it is rounded";
    return isnan(result->density) ? "the network has too few nodes to give a density" : NULL;
}

static void print_hom_notes(FILE *out, const nullnet_hom_result *result) {
    if (result->samples > 0)
        fprintf(out, "Estimated from %zu random maps; +/- is one standard error. Seed %llu.\n",
                result->samples, (unsigned long long)result->seed);
    if (caveat_on(result))
        fprintf(out, "Note: %s.\n", caveat_on(result));
}

static bool hom_as_table(FILE *out, const nullnet_graph *graph, const nullnet_hom_result *result) {
    fprintf(out, "Pattern %s: %u node%s, %u edge%s.\n\n", result->pattern, result->pattern_nodes,
            nn_plural(result->pattern_nodes), result->pattern_edges,
            nn_plural(result->pattern_edges));
    if (graph)
        fprintf(out, "%-18s %s%s\n", COUNTED[result->counting],
                result->samples || result->count.rounded ? "about " : "", result->count.digits);
    if (!isnan(result->density))
        fprintf(out,
                result->error > 1e-12 * result->density ? "%-18s %.6g +/- %.2g\n" : "%-18s %.10g\n",
                "density", result->density, result->error);
    if (!isnan(result->frequency))
        fprintf(out, "%-18s %.10g\n", "frequency", result->frequency);
    print_hom_notes(out, result);
    if (graph && !result->per_node)
        return true;
    nn_grid grid = {.alignment = "lr"};
    fputc('\n', out);
    nn_grid_add(&grid, graph ? "root" : "x");
    nn_grid_add(&grid, graph ? "homomorphisms" : "degree");
    for (uint32_t node = 0; graph && node < nullnet_graph_edges(graph)->nodes; node++) {
        nn_grid_add(&grid, "%s", nullnet_graph_node_name(graph, node));
        nn_grid_add(&grid, "%s", result->per_node[node].digits);
    }
    for (size_t point = 0; !graph && point < NULLNET_DEGREE_POINTS; point += 2) {
        nn_grid_add(&grid, "%g", position_of(point));
        nn_grid_add_number(&grid, result->degrees[point], 6);
    }
    return nn_grid_print(&grid, out);
}

static json_t *hom_record(const nullnet_graph *graph, const nullnet_hom_result *result) {
    return json_pack("{so? ss ss? sb so so so sb so so ss?}", "pattern",
                     json_string(result->pattern), "counts", COUNTED[result->counting], "count",
                     graph ? result->count.digits : NULL, "rounded", result->count.rounded,
                     "density", nn_json_number(result->density), "frequency",
                     nn_json_number(result->frequency), "error", nn_json_number(result->error),
                     "estimate", result->samples > 0, "samples",
                     result->samples ? json_integer((json_int_t)result->samples) : json_null(),
                     "seed", result->samples ? json_integer((json_int_t)result->seed) : json_null(),
                     "reason", caveat_on(result));
}

/* A root's density is the share of the maps that take the root there. */
static json_t *root_records(const nullnet_graph *graph, const nullnet_hom_result *result) {
    json_t *records = json_array();
    uint32_t nodes = nullnet_graph_edges(graph)->nodes;
    for (uint32_t node = 0; node < nodes; node++) {
        const nullnet_count *count = &result->per_node[node];
        records = nn_json_append(
            records, json_pack("{ss ss sb sf}", "node", nullnet_graph_node_name(graph, node),
                               "count", count->digits, "rounded", count->rounded, "density",
                               count->value / pow(nodes, result->pattern_nodes - 1)));
    }
    return records;
}

static json_t *degree_records(const nullnet_hom_result *result) {
    json_t *records = json_array();
    for (size_t point = 0; point < NULLNET_DEGREE_POINTS; point++)
        records = nn_json_append(records, json_pack("{sf so}", "x", position_of(point), "degree",
                                                    nn_json_number(result->degrees[point])));
    return records;
}

static json_t *subject_record(const nullnet_subject *subject) {
    return subject->graph ? nn_origin_record(nullnet_graph_origin(subject->graph)) : json_null();
}

static json_t *hom_document(const nullnet_subject *subject, const nullnet_hom_result *result) {
    return nn_json_join(
        json_pack("{ss so so so}", "version", nullnet_version(), "graph", subject_record(subject),
                  "per_node", result->per_node ? root_records(subject->graph, result) : json_null(),
                  "degree_function", subject->graph ? json_null() : degree_records(result)),
        hom_record(subject->graph, result));
}

nullnet_status nullnet_report_hom(const nullnet_subject *subject, const nullnet_hom_result *result,
                                  nullnet_style style, char **out, nullnet_error *error) {
    nn_text text;
    nullnet_status status = nn_report_begin(&text, style, out, error);
    if (status != NULLNET_OK)
        return status;
    const nullnet_graph *graph = subject->graph;
    bool printed = true;
    if (graph && (style == NULLNET_STYLE_TABLE || style == NULLNET_STYLE_NOTES))
        nn_print_graph_line(text.stream, nullnet_graph_origin(graph));
    if (style == NULLNET_STYLE_TABLE)
        printed = hom_as_table(text.stream, graph, result);
    else if (style == NULLNET_STYLE_JSON)
        printed = nn_print_json(text.stream, hom_document(subject, result));
    else if (style == NULLNET_STYLE_CSV)
        printed = nn_print_csv(text.stream, result->per_node
                                                ? root_records(graph, result)
                                                : json_pack("[o]", hom_record(graph, result)));
    else
        print_hom_notes(text.stream, result);
    return nn_report_end(&text, printed, out, error);
}

static json_t *profile_records(const nullnet_comparison *comparison) {
    json_t *records = json_array();
    for (const nullnet_profile_entry *entry = comparison->profile;
         entry < comparison->profile + comparison->count; entry++)
        records = nn_json_append(records, json_pack("{ss so so}", "pattern", entry->pattern,
                                                    "first", nn_json_number(entry->densities[0]),
                                                    "second", nn_json_number(entry->densities[1])));
    return records;
}

static void print_distance(FILE *out, const char *name, double plain, double scaled) {
    if (isnan(plain))
        return;
    fprintf(out, "%s %.6g", name, plain);
    fprintf(out, isnan(scaled) ? ".\n" : ", or %.6g with each scaled to an edge density of 1.\n",
            scaled);
}

static void print_distances(FILE *out, const nullnet_comparison *comparison) {
    print_distance(out, "The distance between the profiles is", comparison->distance,
                   comparison->scaled_distance);
    print_distance(out, "The squared distance between the graphons is at most",
                   comparison->squared_distance, comparison->scaled_squared_distance);
}

static bool comparison_as_table(FILE *out, const nullnet_comparison *comparison) {
    nn_grid grid = {.alignment = "lrr"};
    nn_grid_add(&grid, "density of");
    nn_grid_add(&grid, "first");
    nn_grid_add(&grid, "second");
    for (size_t i = 0; i < comparison->count; i++) {
        nn_grid_add(&grid, "%s", comparison->profile[i].pattern);
        nn_grid_add_number(&grid, comparison->profile[i].densities[0], 4);
        nn_grid_add_number(&grid, comparison->profile[i].densities[1], 4);
    }
    fputc('\n', out);
    return nn_grid_print(&grid, out);
}

nullnet_status nullnet_report_comparison(const nullnet_subject *first,
                                         const nullnet_subject *second,
                                         const nullnet_comparison *comparison, nullnet_style style,
                                         char **out, nullnet_error *error) {
    nn_text text;
    nullnet_status status = nn_report_begin(&text, style, out, error);
    if (status != NULLNET_OK)
        return status;
    bool printed = true, in_words = style == NULLNET_STYLE_TABLE || style == NULLNET_STYLE_NOTES;
    for (int side = 0; in_words && side < 2; side++)
        if ((side ? second : first)->graph)
            nn_print_graph_line(text.stream, nullnet_graph_origin((side ? second : first)->graph));
    if (in_words)
        print_distances(text.stream, comparison);
    if (style == NULLNET_STYLE_TABLE)
        printed = comparison_as_table(text.stream, comparison);
    else if (style == NULLNET_STYLE_CSV)
        printed = nn_print_csv(text.stream, profile_records(comparison));
    else if (style == NULLNET_STYLE_JSON)
        printed = nn_print_json(
            text.stream,
            json_pack("{ss s[oo] so so so so ss? so}", "version", nullnet_version(), "graphs",
                      subject_record(first), subject_record(second), "distance",
                      nn_json_number(comparison->distance), "scaled_distance",
                      nn_json_number(comparison->scaled_distance), "squared_distance",
                      nn_json_number(comparison->squared_distance), "scaled_squared_distance",
                      nn_json_number(comparison->scaled_squared_distance), "reason",
                      isnan(comparison->scaled_distance) ? "one of the two has no edges"
                      : isnan(comparison->squared_distance)
                          ? "a squared distance needs two graphons"
                          : NULL,
                      "profile", profile_records(comparison)));
    return nn_report_end(&text, printed, out, error);
}
