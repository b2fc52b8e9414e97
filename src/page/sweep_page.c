/* The page of a sweep. */
#include <string.h>

#include "base/memory.h"
#include "page/methods.h"
#include "page/plot.h"
#include "render/render.h"
#include "render/words.h"

constexpr int MOST_CURVES = 24;
constexpr int MOST_POINTS = 200;
constexpr int MOST_TABLE_ROWS = 300;

/* One metric, by rising value of the parameter. */
typedef struct curve {
    const char *metric;
    size_t count;
    const nullnet_point *points[MOST_POINTS];
} curve;

static int by_value(const void *first, const void *second) {
    double a = (*(const nullnet_point *const *)first)->value,
           b = (*(const nullnet_point *const *)second)->value;
    return (a > b) - (a < b);
}

/* A long one is thinned evenly. */
static curve curve_of(const nullnet_sweep_result *sweep, const char *metric) {
    curve curve = {metric};
    size_t total = 0;
    for (size_t i = 0; i < sweep->count; i++)
        total += strcmp(sweep->points[i].metric, metric) == 0;
    size_t shown = NN_MIN(total, MOST_POINTS);
    for (size_t i = 0, seen = 0; i < sweep->count; i++)
        if (strcmp(sweep->points[i].metric, metric) == 0 &&
            seen++ * (shown - 1) >= curve.count * (total - 1))
            curve.points[curve.count++] = &sweep->points[i];
    qsort((void *)curve.points, curve.count, sizeof *curve.points, by_value);
    return curve;
}

static void print_finding(FILE *out, const char *parameter, const curve *curve) {
    const nullnet_point *first = curve->points[0], *last = curve->points[curve->count - 1];
    if (isnan(first->mean) || isnan(last->mean)) {
        fprintf(out, "%s is undefined at some values.\n", curve->metric);
        return;
    }
    fprintf(out, "%s averages %.4g at %s = %g", curve->metric, first->mean, parameter,
            first->value);
    if (last != first)
        fprintf(out, ", and %.4g at %s = %g", last->mean, parameter, last->value);
    if (!isnan(last->theory) || !isnan(last->limit))
        fprintf(out, ", where %s %.4g", isnan(last->theory) ? "the limit is" : "theory gives",
                isnan(last->theory) ? last->limit : last->theory);
    fputs(".\n", out);
}

static bool has_any(const double *values, size_t count) {
    while (count > 0 && isnan(values[count - 1]))
        count--;
    return count > 0;
}

static bool varies_in_signal(const curve *curve) {
    bool varies = false;
    for (size_t i = 1; i < curve->count; i++)
        varies |= fabs(curve->points[i]->signal - curve->points[0]->signal) > 1e-6;
    return varies;
}

static void draw_curve(nn_page *page, const char *parameter, const curve *curve) {
    double x[MOST_POINTS], theory[MOST_POINTS], limit[MOST_POINTS], low[MOST_POINTS],
        high[MOST_POINTS];
    size_t count = curve->count;
    bool by_signal = strcmp(curve->metric, "recovery") == 0 && varies_in_signal(curve);
    nn_plot plot = {{by_signal ? "signal" : parameter}, {curve->metric}};
    nn_axis_cover(&plot.x, by_signal ? 1 : NAN);
    for (size_t i = 0; i < count; i++) {
        const nullnet_point *point = curve->points[i];
        nn_axis_cover(&plot.x, x[i] = by_signal ? point->signal : point->value);
        nn_axis_cover(&plot.y, point->mean);
        nn_axis_cover(&plot.y, point->mean - 2 * point->error);
        nn_axis_cover(&plot.y, point->mean + 2 * point->error);
        nn_axis_cover(&plot.y, theory[i] = point->theory);
        nn_axis_cover(&plot.y, limit[i] = point->limit);
        nn_axis_cover(&plot.y, high[i] = point->upper_bound);
        nn_axis_cover(&plot.y, low[i] = isnan(high[i]) ? NAN : fmax(point->lower_bound, 0));
    }
    /* Values that multiply rather than add. */
    plot.x.is_log = !by_signal && count > 2 && x[count - 1] - x[count - 2] > 2.5 * (x[1] - x[0]);
    nn_figure_begin(page, NN_FIGURE_WIDTH, NN_FIGURE_HEIGHT, "%s", curve->metric);
    nn_plot_begin(&plot, page);
    nn_plot_legend(&plot, NN_MARK_DOT, nn_colour(0), "simulation");
    nn_plot_band(&plot, NN_GREY, x, low, high, count);
    nn_plot_series(&plot, NN_MARK_LINE, NN_OBSERVED_COLOUR, x, theory, count);
    nn_plot_series(&plot, NN_MARK_DASHES, "#000", x, limit, count);
    if (by_signal) {
        nn_plot_segment(&plot, NN_MARK_LINE, NN_OBSERVED_COLOUR, 1, plot.y.low, 1, plot.y.high);
        nn_plot_legend(&plot, NN_MARK_LINE, NN_OBSERVED_COLOUR, "threshold");
    }
    if (has_any(theory, count))
        nn_plot_legend(&plot, NN_MARK_LINE, NN_OBSERVED_COLOUR, "exact");
    if (has_any(limit, count))
        nn_plot_legend(&plot, NN_MARK_DASHES, "#000", "limit");
    if (has_any(high, count))
        nn_plot_legend(&plot, NN_MARK_AREA, "#bbb", "moment bounds");
    for (size_t i = 0; i < count; i++) {
        const nullnet_point *point = curve->points[i];
        nn_plot_segment(&plot, NN_MARK_LINE, nn_colour(0), x[i], point->mean - 2 * point->error,
                        x[i], point->mean + 2 * point->error);
        nn_plot_dot(&plot, nn_colour(0), x[i], point->mean);
    }
    nn_figure_end(page, "The mean of %s, with bars of two standard errors.", curve->metric);
}

nullnet_status nullnet_page_of_sweep(const nullnet_sweep_result *sweep, const char *command,
                                     nullnet_page **out, nullnet_error *error) {
    *out = nullptr;
    nn_page page;
    nullnet_status status =
        nn_page_open(&page, "Random graphs from the model", sweep->model, error);
    if (status != NULLNET_OK)
        return status;
    size_t count = 0;
    while (count < NN_MIN(sweep->count, MOST_CURVES) &&
           (count == 0 || strcmp(sweep->points[count].metric, sweep->points[0].metric) != 0))
        count++;
    fputs("<h2>Findings</h2>\n<ul>\n", page.out);
    nn_page_begin_lines(&page);
    for (size_t i = 0; i < count; i++) {
        curve curve = curve_of(sweep, sweep->points[i].metric);
        print_finding(page.out, sweep->parameter, &curve);
    }
    nn_print_sweep_heading(page.out, sweep);
    nn_print_sweep_notes(page.out, sweep);
    nn_page_end_lines(&page, "li");
    fputs("</ul>\n<h2>Figures</h2>\n<div class=\"figures\">\n", page.out);
    for (size_t i = 0; i < count; i++) {
        curve curve = curve_of(sweep, sweep->points[i].metric);
        draw_curve(&page, sweep->parameter, &curve);
    }
    nn_page_end_figures(&page, count == MOST_CURVES);
    page.failed |= !nn_print_points(page.out, sweep, MOST_TABLE_ROWS, nn_grid_print_html);
    nn_add_command(&page, command, nullnet_version(), sweep->seed, nullptr);
    nn_add_sweep_methods(&page, sweep);
    return nn_page_close(&page, out, error);
}
