/* Figures of how two groups of networks differ. */
#include "base/span.h"
#include "metric/contrast.h"
#include "page/figures.h"
#include "render/words.h"
#include "significance/run.h"

constexpr double JITTER = 0.3;
constexpr double GOLDEN_SHARE = 0.6180339887498949;
constexpr double LEAST_CELL = 2; /* in the picture, so that a pair shows in a large matrix */
constexpr size_t MOST_CELLS = 20000;

/* Spreads the dots evenly, and the two of a subject alike. */
static double across(size_t network, bool is_paired, bool is_second) {
    return is_second + JITTER * (fmod((double)(network >> is_paired) * GOLDEN_SHARE, 1) - 0.5);
}

void nn_draw_groups(nn_page *page, const nullnet_result *result, size_t index) {
    const json_t *cohort = nn_cohort_of(result),
                 *values = json_array_get(json_object_get(cohort, "values"), index),
                 *groups = json_object_get(cohort, "is_second");
    const nullnet_value *value = &result->observed->values[index];
    if (!values || isnan(value->value))
        return;
    bool is_paired = json_is_true(json_object_get(cohort, "paired"));
    nn_plot plot = {{.has_range = true, .low = -0.5, .high = 1.5}, {value->name}};
    for (size_t i = 0; i < json_array_size(values); i++)
        nn_axis_cover(&plot.y, nn_number_in(json_array_get(values, i)));
    nn_figure_begin(page, NN_FIGURE_WIDTH, NN_FIGURE_HEIGHT, "by-group-%s", value->name);
    nn_plot_begin(&plot, page);
    for (size_t i = 0; i < json_array_size(values); i++) {
        bool is_second = json_is_true(json_array_get(groups, i));
        double own = nn_number_in(json_array_get(values, i));
        if (is_paired && !is_second)
            nn_plot_segment(&plot, NN_MARK_DASHES, "#ccc", across(i, true, false), own,
                            across(i, true, true), nn_number_in(json_array_get(values, i + 1)));
        nn_plot_dot(&plot, nn_colour(is_second), across(i, is_paired, is_second), own);
    }
    for (int group = 0; group < 2; group++) {
        double mean = value->group_means[group];
        nn_plot_segment(&plot, NN_MARK_LINE, NN_OBSERVED_COLOUR, group - JITTER, mean,
                        group + JITTER, mean);
        nn_svg_text(page->out, nn_axis_place(&plot.x, group), NN_FIGURE_HEIGHT - 22, "middle", 24,
                    nn_name_of_group(cohort, group));
    }
    nn_plot_legend(&plot, NN_MARK_LINE, NN_OBSERVED_COLOUR, "mean");
    nn_figure_end(page, "%s in each network, with the groups side by side. The difference is %s.",
                  value->name, nn_verdict_words(&result->nulls->rows[index]));
}

static void draw_cell(const nn_plot *plot, const char *colour, double size, uint32_t row,
                      uint32_t column) {
    nn_plot_box(plot, colour, 1, column + 1 - size / 2, row + 1 - size / 2, column + 1 + size / 2,
                row + 1 + size / 2);
}

void nn_draw_components(nn_page *page, const nullnet_result *result) {
    const json_t *cohort = nn_cohort_of(result);
    const nullnet_edge_list *shape = &result->origin.shape;
    size_t first = nn_first_component(result->observed), significant = 0;
    if (!cohort || first == result->observed->count)
        return;
    const nullnet_row *rows = result->nulls->rows + first;
    double height = nn_possible_tails(shape), width = shape->nodes - shape->first_mode,
           side = NN_FIGURE_WIDTH - 92;
    nn_plot plot = {
        {"node, in order", .is_whole = true, .has_range = true, .low = 0.5, .high = width + 0.5},
        {"node, in order", .is_whole = true, .has_range = true, .low = 0.5, .high = height + 0.5,
         .start = 28, .end = 28 + side}};
    nn_figure_begin(page, NN_FIGURE_WIDTH, side + 70, "nbs-matrix");
    nn_plot_begin(&plot, page);
    char words[2][256];
    const char *colours[] = {NN_OBSERVED_COLOUR, nn_colour(0)};
    for (int group = 0; group < 2; group++) {
        snprintf(words[group], sizeof words[group], "more in %.*s",
                 NN_SHOW(nn_span_of(nn_name_of_group(cohort, group))));
        nn_plot_legend(&plot, NN_MARK_AREA, colours[group], words[group]);
    }
    double size = fmax(1, LEAST_CELL * fmax(width, height) / side);
    nn_component_pair pair;
    for (size_t i = 0; i < MOST_CELLS && nn_component_pair_at(result, i, &pair); i++) {
        const char *colour =
            nn_is_significant(&rows[pair.component]) ? colours[pair.t < 0] : "#bbb";
        draw_cell(&plot, colour, size, pair.ends.from, pair.ends.to - shape->first_mode);
        if (shape->kind == NULLNET_UNDIRECTED)
            draw_cell(&plot, colour, size, pair.ends.to, pair.ends.from);
    }
    for (size_t v = 0; v < result->observed->count - first; v++)
        significant += nn_is_significant(&rows[v]);
    nn_figure_end(page,
                  "The matrix of the pairs beyond the threshold. Those of the %zu significant "
                  "component%s are in colour, and the rest in grey.%s",
                  significant, nn_plural(significant),
                  nn_component_pair_at(result, MOST_CELLS, &pair)
                      ? " It has room for only the first rows."
                      : "");
}
