/* Reports on a comparison. */
#include <math.h>

#include "render/render.h"
#include "render/words.h"

static void print_distance(FILE *out, const char *name, double plain, double scaled) {
    if (isnan(plain))
        return;
    fprintf(out, "%s %.6g", name, plain);
    fprintf(out, isnan(scaled) ? ".\n" : ", or %.6g with each scaled to an edge density of 1.\n",
            scaled);
}

static void print_notes(FILE *out, const nn_report *report) {
    const nullnet_comparison *comparison = report->result;
    for (size_t side = 0; side < 2; side++)
        if (report->subjects[side]->graph)
            nn_print_graph_line(out, nullnet_graph_origin(report->subjects[side]->graph));
    print_distance(out, "The distance between the profiles is", comparison->distance,
                   comparison->scaled_distance);
    print_distance(out, "The squared distance between the graphons is at most",
                   comparison->squared_distance, comparison->scaled_squared_distance);
}

static bool print_table(FILE *out, const nn_report *report) {
    const nullnet_comparison *comparison = report->result;
    print_notes(out, report);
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

static void tabulate(const nn_report *report, nn_tables *tables) {
    const nullnet_comparison *comparison = report->result;
    const nullnet_profile_entry *profile = comparison->profile;
    nn_begin_table(tables, comparison->count);
    const char **patterns = NN_ADD_CELLS(tables, "pattern", const char *);
    for (size_t i = 0; patterns && i < comparison->count; i++)
        patterns[i] = profile[i].pattern;
    nn_add_column(tables, NN_COLUMN("first", profile->densities[0], sizeof *profile));
    nn_add_column(tables, NN_COLUMN("second", profile->densities[1], sizeof *profile));
}

static json_t *document(const nn_report *report) {
    const nullnet_comparison *comparison = report->result;
    const char *reason = isnan(comparison->scaled_distance) ? "one of the two has no edges"
                         : isnan(comparison->squared_distance)
                             ? "a squared distance needs two graphons"
                             : nullptr;
    const nn_field fields[] = {
        {"version", json_string(nullnet_version())},
        {"graphs", json_pack("[oo]", nn_graph_record(report->subjects[0]->graph),
                             nn_graph_record(report->subjects[1]->graph))},
        {"distance", nn_json_number(comparison->distance)},
        {"scaled_distance", nn_json_number(comparison->scaled_distance)},
        {"squared_distance", nn_json_number(comparison->squared_distance)},
        {"scaled_squared_distance", nn_json_number(comparison->scaled_squared_distance)},
        {"reason", nn_json_text(reason)},
        {"profile", json_true()}};
    return nn_json_record(fields, NN_COUNT(fields));
}

const nn_report_kind nn_comparison_report = {.print_table = print_table,
                                             .print_notes = print_notes,
                                             .document = document,
                                             .tabulate = tabulate,
                                             .rows_key = "profile"};

nullnet_status nullnet_report_comparison(const nullnet_subject *first,
                                         const nullnet_subject *second,
                                         const nullnet_comparison *comparison, nullnet_style style,
                                         char **out, nullnet_error *error) {
    nn_report report = {
        .kind = &nn_comparison_report, .result = comparison, .subjects = {first, second}};
    return nn_render_text(&report, style, out, error);
}
