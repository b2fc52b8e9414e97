/* Figures of null values against observed ones, and of a chain's trial runs. */
#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "metric/panel.h"
#include "page/figures.h"
#include "render/bins.h"
#include "render/words.h"

constexpr int ROW_HEIGHT = 24;
constexpr int MOST_ROWS = 40;
constexpr int MOST_CURVE_POINTS = 200;

/* An observed value that is farther than this many ranges of the null gets an arrow instead. */
constexpr double FARTHEST_SHOWN = 4;

void nn_draw_distribution(nn_page *page, const nullnet_result *result, size_t null, size_t index) {
    const nullnet_null_result *own = &result->nulls[null];
    const nullnet_row *row = &own->rows[index];
    nn_bins bins = nn_bins_of(own, row, (size_t)fmin(NN_MOST_BINS, 4 + sqrt((double)row->samples)));
    if (bins.count == 0 || isnan(row->observed))
        return;
    double range = bins.width * (double)bins.count;
    bool shown = fabs(row->observed - bins.low - range / 2) < (FARTHEST_SHOWN + 0.5) * range;
    nn_plot plot = {{row->metric}, {"share of the samples"}};
    nn_axis_cover(&plot.x, bins.low);
    nn_axis_cover(&plot.x, bins.low + range);
    nn_axis_cover(&plot.x, shown ? row->observed : NAN);
    nn_axis_cover(&plot.y, 0);
    nn_axis_cover(&plot.y, 1.1 * bins.largest);
    nn_figure_begin(page, NN_FIGURE_WIDTH, NN_FIGURE_HEIGHT, "%s-%s", own->null->name, row->metric);
    nn_plot_begin(&plot, page);
    for (size_t i = 0; i < bins.count; i++)
        if (bins.shares[i] > 0)
            nn_plot_box(&plot, nn_colour(null), 0.6, bins.low + bins.width * ((double)i + 0.04), 0,
                        bins.low + bins.width * ((double)i + 0.96), bins.shares[i]);
    char words[96];
    snprintf(words, sizeof words, "null: %s", own->null->name);
    nn_plot_legend(&plot, NN_MARK_AREA, nn_colour(null), words);
    snprintf(words, sizeof words, "observed: %s",
             nn_number_words(row->observed, nn_digits_for(row)).text);
    nn_plot_legend(&plot, NN_MARK_LINE, NN_OBSERVED_COLOUR, words);
    int side = row->observed > bins.low ? 1 : -1;
    if (shown)
        nn_plot_segment(&plot, NN_MARK_LINE, NN_OBSERVED_COLOUR, row->observed, 0, row->observed,
                        plot.y.high);
    else
        fprintf(page->out,
                "<path fill=\"none\" stroke=\"" NN_OBSERVED_COLOUR "\" stroke-width=\"2.5\" "
                "d=\"M%.1f 70h%dm%d -7l%d 7l%d 7\"/>\n",
                (side > 0 ? plot.x.end : plot.x.start) - 40 * side, 38 * side, -9 * side, 9 * side,
                -9 * side);
    nn_figure_end(page, "%s in %zu graphs from the null model %s: %s.%s", row->metric, row->samples,
                  own->null->name, nn_verdict_words(row),
                  shown ? "" : " The observed value is off the scale, where the arrow points.");
}

/* A line for each row: its null's interval and mean, and its observed value. */
static void draw_intervals(nn_page *page, const char *name, const nullnet_row *const *rows,
                           const char *const *labels, size_t count, double alpha) {
    double height = 84 + ROW_HEIGHT * (double)count;
    nn_plot plot = {{rows[0]->metric, .start = 150, .end = NN_FIGURE_WIDTH - 20},
                    {.has_range = true,
                     .low = -0.6,
                     .high = (double)count - 0.5,
                     .start = 28,
                     .end = height - 42}};
    for (size_t i = 0; i < count; i++) {
        nn_axis_cover(&plot.x, rows[i]->observed);
        nn_axis_cover(&plot.x, rows[i]->interval_low);
        nn_axis_cover(&plot.x, rows[i]->interval_high);
    }
    nn_figure_begin(page, NN_FIGURE_WIDTH, height, "%s-%s", name, rows[0]->metric);
    nn_plot_begin(&plot, page);
    nn_plot_legend(&plot, NN_MARK_DOT, nn_colour(0), "null mean");
    nn_plot_legend(&plot, NN_MARK_AREA, nn_colour(0), "null interval");
    nn_plot_legend(&plot, NN_MARK_LINE, NN_OBSERVED_COLOUR, "observed");
    for (size_t i = 0; i < count; i++) {
        const nullnet_row *row = rows[i];
        double y = (double)i;
        nn_svg_text(page->out, plot.x.start - 8, nn_axis_place(&plot.y, y) + 4, "end", 20,
                    labels[i]);
        nn_plot_segment(&plot, NN_MARK_AREA, nn_colour(0), row->interval_low, y, row->interval_high,
                        y);
        nn_plot_dot(&plot, nn_colour(0), row->mean, y);
        nn_plot_segment(&plot, NN_MARK_LINE, NN_OBSERVED_COLOUR, row->observed, y - 0.4,
                        row->observed, y + 0.4);
    }
    nn_figure_end(page, "%s: the %s side by side, with the central %g%% of the samples.%s",
                  rows[0]->metric, name, 100 - 100 * alpha,
                  count == MOST_ROWS ? " It has room for no more rows." : "");
}

void nn_draw_nulls_side_by_side(nn_page *page, const nullnet_result *result, size_t index) {
    const nullnet_row *rows[MOST_ROWS];
    const char *labels[MOST_ROWS];
    size_t count = NN_MIN(result->null_count, MOST_ROWS);
    for (size_t i = 0; i < count; i++) {
        rows[i] = &result->nulls[i].rows[index];
        labels[i] = result->nulls[i].null->name;
    }
    if (count > 1)
        draw_intervals(page, "nulls", rows, labels, count, result->options.alpha);
}

void nn_draw_networks_side_by_side(nn_page *page, const nullnet_result *const *results,
                                   size_t count, size_t null, const char *metric) {
    const nullnet_row *rows[MOST_ROWS];
    const char *labels[MOST_ROWS];
    size_t found = 0;
    for (size_t i = 0; i < count && found < MOST_ROWS; i++) {
        rows[found] = nn_row_named(results[i], null, metric);
        labels[found] = nn_network_name(nn_origin_for_page(results, count, i));
        found += rows[found] != nullptr;
    }
    char name[96];
    snprintf(name, sizeof name, "networks against %s", nn_name_of_nulls(results, count, null));
    if (found > 0)
        draw_intervals(page, name, rows, labels, found, results[0]->options.alpha);
}

static double place_on_curve(const nullnet_value *value) {
    const char *cut = nn_cut_of(value);
    double place = (double)value->part;
    return !cut || nn_read_plain_number(strchr(cut, '=') + 1, &place) ? place : NAN;
}

void nn_draw_curve(nn_page *page, const nullnet_result *result, size_t null, size_t first,
                   size_t count) {
    const nullnet_null_result *own = &result->nulls[null];
    const char *metric = result->observed->values[first].metric->name;
    double x[MOST_CURVE_POINTS], observed[MOST_CURVE_POINTS], mean[MOST_CURVE_POINTS],
        low[MOST_CURVE_POINTS], high[MOST_CURVE_POINTS];
    const char *cut = nn_cut_of(&result->observed->values[first]);
    const char *across = cut                           ? (*cut == 'd' ? "density" : "threshold")
                         : strstr(metric, "rich-club") ? "degree k"
                                                       : "part k";
    nn_plot plot = {{across, .is_whole = !cut},
                    {strcmp(metric, "rich-club") == 0 ? "density among nodes above k" : metric}};
    size_t shown = NN_MIN(count, MOST_CURVE_POINTS);
    nn_axis_cover(&plot.y, 0);
    for (size_t i = 0; i < shown; i++) {
        size_t index = first + i * count / shown;
        const nullnet_row *row = &own->rows[index];
        nn_axis_cover(&plot.x, x[i] = place_on_curve(&result->observed->values[index]));
        nn_axis_cover(&plot.y, row->interval_low);
        nn_axis_cover(&plot.y, observed[i] = row->observed);
        nn_axis_cover(&plot.y, high[i] = row->interval_high);
        mean[i] = row->mean;
        low[i] = row->interval_low;
    }
    nn_figure_begin(page, NN_FIGURE_WIDTH, NN_FIGURE_HEIGHT, "%s-%s", own->null->name, metric);
    nn_plot_begin(&plot, page);
    nn_plot_band(&plot, nn_colour(null), x, low, high, shown);
    nn_plot_series(&plot, NN_MARK_DASHES, nn_colour(null), x, mean, shown);
    nn_plot_series(&plot, NN_MARK_LINE, NN_OBSERVED_COLOUR, x, observed, shown);
    nn_plot_legend(&plot, NN_MARK_LINE, NN_OBSERVED_COLOUR, "observed");
    nn_plot_legend(&plot, NN_MARK_DASHES, nn_colour(null), "null mean");
    nn_figure_end(page,
                  "%s against the null model %s. The band holds %g%% of the samples at each %s.",
                  metric, own->null->name, 100 - 100 * result->options.alpha, cut ? across : "k");
}

void nn_draw_lengths(nn_page *page, const nullnet_null_result *null) {
    const nullnet_lengths *lengths = &null->facts.lengths;
    const double *counts[] = {lengths->by_degrees, lengths->drawn, lengths->observed};
    const char *const names[] = {"by degrees", "null", "observed"}, *const colours[] = {
                                                                        NN_GREY, nn_colour(0),
                                                                        NN_OBSERVED_COLOUR};
    if (lengths->count == 0)
        return;
    nn_plot plot = {{"length", .has_range = true, .high = lengths->longest[lengths->count - 1]},
                    {"share of edges up to that long", .has_range = true, .high = 1}};
    nn_figure_begin(page, NN_FIGURE_WIDTH, NN_FIGURE_HEIGHT, "%s-lengths", null->null->name);
    nn_plot_begin(&plot, page);
    for (size_t series = 0; series < NN_COUNT(counts); series++) {
        double shares[NULLNET_MAX_LENGTH_BINS], total = 0;
        for (size_t bin = 0; bin < lengths->count; bin++)
            shares[bin] = total += counts[series][bin];
        for (size_t bin = 0; bin < lengths->count; bin++)
            shares[bin] /= total;
        nn_mark mark = (nn_mark[]){NN_MARK_DASHES, NN_MARK_LINE, NN_MARK_DOT}[series];
        nn_plot_series(&plot, mark, colours[series], lengths->longest, shares, lengths->count);
        nn_plot_legend(&plot, mark, colours[series], names[series]);
    }
    nn_figure_end(page, "Edge lengths in the network, in one graph of the null model, and as the "
                        "degrees alone would have them.");
}

static void draw_gauge(nn_page *page, const nullnet_null_result *null, const double *gauge,
                       const char *name, const char *label) {
    double x[NULLNET_TRIAL_POINTS], used = null->facts.steps_per_edge;
    nn_plot plot = {{"attempts per edge"}, {label}};
    for (size_t i = 0; i < NULLNET_TRIAL_POINTS; i++) {
        x[i] = null->facts.trial.steps_per_edge * (double)i / (NULLNET_TRIAL_POINTS - 1);
        nn_axis_cover(&plot.x, x[i]);
        nn_axis_cover(&plot.y, gauge[i]);
    }
    /* A gauge that starts where it settles shows only its noise. */
    if (!(fabs(gauge[0] - gauge[NULLNET_TRIAL_POINTS - 1]) > 0.7 * (plot.y.high - plot.y.low)))
        return;
    nn_axis_cover(&plot.x, used);
    nn_figure_begin(page, NN_FIGURE_WIDTH, NN_FIGURE_HEIGHT, "%s-%s", null->null->name, name);
    nn_plot_begin(&plot, page);
    nn_plot_series(&plot, NN_MARK_LINE, nn_colour(0), x, gauge, NULLNET_TRIAL_POINTS);
    nn_plot_segment(&plot, NN_MARK_DASHES, NN_GREY, used, plot.y.low, used, plot.y.high);
    nn_plot_legend(&plot, NN_MARK_LINE, nn_colour(0), "trial runs");
    nn_plot_legend(&plot, NN_MARK_DASHES, NN_GREY, "run length used");
    nn_figure_end(page,
                  "Trial runs of the chain for %s. It ran long enough if the curve is flat by the "
                  "dashed line.",
                  null->null->name);
}

void nn_draw_trial(nn_page *page, const nullnet_null_result *null) {
    if (null->facts.trial.steps_per_edge <= 0)
        return;
    draw_gauge(page, null, null->facts.trial.edges_kept, "trial-edges",
               "share of starting edges kept");
    draw_gauge(page, null, null->facts.trial.degree_product, "trial-degrees",
               "mean degree product of an edge");
}
