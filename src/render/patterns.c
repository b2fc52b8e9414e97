/* Reports on the count of a pattern. */
#include <math.h>

#include "render/grid.h"
#include "render/render.h"
#include "render/words.h"

static const char *const COUNTED[] = {"homomorphisms", "subgraphs", "induced subgraphs"};

static double position_of(size_t point) {
    return (double)point / (NULLNET_DEGREE_POINTS - 1);
}

static const char *caveat_on(const nullnet_hom_result *result) {
    if (result->samples > 0 && isnan(result->error))
        return "too few random maps were hits to give an error; try more --samples";
    if (result->count.rounded)
        return "the count is past 128 bits, so it is rounded";
    return isnan(result->density) ? "the network has too few nodes to give a density" : nullptr;
}

static void print_hom_notes(FILE *out, const nullnet_hom_result *result) {
    if (result->samples > 0)
        fprintf(out, "Estimated from %zu random maps; +/- is one standard error. Seed %llu.\n",
                result->samples, (unsigned long long)result->seed);
    if (caveat_on(result))
        fprintf(out, "Note: %s.\n", caveat_on(result));
}

static void print_notes(FILE *out, const nn_report *report) {
    if (report->graph)
        nn_print_graph_line(out, nullnet_graph_origin(report->graph));
    print_hom_notes(out, report->result);
}

static bool print_table(FILE *out, const nn_report *report) {
    const nullnet_graph *graph = report->graph;
    const nullnet_hom_result *result = report->result;
    if (graph)
        nn_print_graph_line(out, nullnet_graph_origin(graph));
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

static void tabulate_total(const nn_report *report, nn_tables *tables) {
    const nullnet_hom_result *result = report->result;
    nn_begin_table(tables, 1);
    NN_ADD_FIELD(tables, result, pattern);
    nn_add_text(tables, "counts", COUNTED[result->counting]);
    nn_add_text(tables, "count", report->graph ? result->count.digits : nullptr);
    NN_ADD_FIELD(tables, &result->count, rounded);
    NN_ADD_FIELD(tables, result, density);
    NN_ADD_FIELD(tables, result, frequency);
    NN_ADD_FIELD(tables, result, error);
    nn_add_truth(tables, "estimate", result->samples > 0);
    nn_add_whole(tables, "samples", result->samples, result->samples == 0);
    nn_add_whole(tables, "seed", result->seed, result->samples == 0);
    nn_add_text(tables, "reason", caveat_on(result));
}

/* A root's density is the share of the maps that take the root there. */
static void tabulate_roots(const nn_report *report, nn_tables *tables) {
    const nullnet_hom_result *result = report->result;
    uint32_t nodes = nullnet_graph_edges(report->graph)->nodes;
    nn_begin_table(tables, nodes);
    const char **names = NN_ADD_CELLS(tables, "node", const char *);
    const char **counts = NN_ADD_CELLS(tables, "count", const char *);
    NN_ADD_FIELD(tables, result->per_node, rounded);
    double *densities = NN_ADD_CELLS(tables, "density", double);
    for (uint32_t node = 0; names && counts && densities && node < nodes; node++) {
        names[node] = nullnet_graph_node_name(report->graph, node);
        counts[node] = result->per_node[node].digits;
        densities[node] = result->per_node[node].value / pow(nodes, result->pattern_nodes - 1);
    }
}

static void tabulate(const nn_report *report, nn_tables *tables) {
    const nullnet_hom_result *result = report->result;
    (result->per_node ? tabulate_roots : tabulate_total)(report, tables);
}

static json_t *degree_records(const nullnet_hom_result *result) {
    json_t *records = json_array();
    for (size_t point = 0; point < NULLNET_DEGREE_POINTS; point++)
        records = nn_json_append(records, json_pack("{sf so}", "x", position_of(point), "degree",
                                                    nn_json_number(result->degrees[point])));
    return records;
}

static json_t *document(const nn_report *report) {
    const nullnet_hom_result *result = report->result;
    const nn_field fields[] = {
        {"version", json_string(nullnet_version())},
        {"graph", nn_graph_record(report->graph)},
        {"per_node", result->per_node ? json_true() : json_null()},
        {"degree_function", report->graph ? json_null() : degree_records(result)}};
    nn_tables total = {};
    tabulate_total(report, &total);
    json_t *record = nn_json_join(nn_json_record(fields, NN_COUNT(fields)),
                                  total.arena.failed ? nullptr : nn_row_record(total.parts, 0));
    nn_tables_free(&total);
    return record;
}

const nn_report_kind nn_hom_report = {.print_table = print_table,
                                      .print_notes = print_notes,
                                      .document = document,
                                      .tabulate = tabulate,
                                      .rows_key = "per_node"};

nullnet_status nullnet_report_hom(const nullnet_subject *subject, const nullnet_hom_result *result,
                                  nullnet_style style, char **out, nullnet_error *error) {
    nn_report report = {.kind = &nn_hom_report, .result = result, .graph = subject->graph};
    return nn_render_text(&report, style, out, error);
}
