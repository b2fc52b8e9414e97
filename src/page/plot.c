#include "page/plot.h"

#include <string.h>

#include "base/memory.h"
#include "render/markup.h"

constexpr int MOST_TICKS = 6;
constexpr int LONGEST_LABEL = 52;

constexpr double LETTER_WIDTH = 6.6;

const char *nn_colour(size_t series) {
    static const char *const colours[] = {"#0072b2", "#009e73", "#cc79a7",
                                          "#e69f00", "#56b4e9", "#000"};
    return colours[series % NN_COUNT(colours)];
}

void nn_axis_cover(nn_axis *axis, double value) {
    if (!(fabs(value) < 1e300))
        return;
    axis->low = axis->has_range ? fmin(axis->low, value) : value;
    axis->high = axis->has_range ? fmax(axis->high, value) : value;
    axis->has_range = true;
}

double nn_axis_place(const nn_axis *axis, double value) {
    double share = axis->is_log ? log(value / axis->low) / log(axis->high / axis->low)
                                : (value - axis->low) / (axis->high - axis->low);
    return axis->start + (axis->end - axis->start) * fmin(fmax(share, 0), 1);
}

void nn_svg_text(FILE *out, double x, double y, const char *anchor, size_t most, const char *text) {
    const char *start = text + strlen(text);
    for (size_t letters = 0; start > text && letters < most;)
        letters += (*--start & 0xC0) != 0x80;
    fprintf(out, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">%s", x, y, anchor,
            start > text ? "…" : "");
    nn_print_escaped(out, start);
    fputs("</text>\n", out);
}

static void settle(nn_axis *axis, double start, double end) {
    if (axis->start == axis->end) {
        axis->start = start;
        axis->end = end;
    }
    double width = axis->high - axis->low, margin = 0.04 * width;
    axis->is_log &= axis->low > 0 && axis->high > 8 * axis->low;
    if (width <= 1e-11 * fabs(axis->high) + 1e-290)
        margin = fabs(axis->high) > 1e-280 ? 0.1 * fabs(axis->high) : 1;
    double factor = axis->is_log ? pow(axis->high / axis->low, 0.04) : 1;
    axis->low = axis->is_log ? axis->low / factor : axis->low - (axis->low == 0 ? 0 : margin);
    axis->high = axis->is_log ? axis->high * factor : axis->high + margin;
}

/* Round numbers: 1, 2 or 5 times a power of ten apart; or on a logarithmic axis, those values. */
static size_t find_ticks(const nn_axis *axis, double ticks[3 * MOST_TICKS], double *step) {
    static const double multiples[] = {1, 2, 5, 10};
    size_t count = 0, choice = 0;
    if (axis->is_log) {
        int first = (int)floor(log10(axis->low)), decades = (int)ceil(log10(axis->high)) - first;
        for (int decade = 0; decade <= decades; decade += 1 + decades / MOST_TICKS) {
            for (size_t i = 0; i < (decades <= 3 ? 3 : 1); i++) {
                ticks[count] = multiples[i] * pow(10, first + decade);
                count += ticks[count] >= axis->low && ticks[count] <= axis->high;
            }
        }
        return count;
    }
    double least = (axis->high - axis->low) / MOST_TICKS, unit = pow(10, floor(log10(least)));
    while (choice < 3 && multiples[choice] * unit < least)
        choice++;
    *step = fmax(multiples[choice] * unit, axis->is_whole);
    while (count <= MOST_TICKS &&
           (ticks[count] = (ceil(axis->low / *step) + (double)count) * *step + 0.0) <= axis->high)
        count++;
    return count;
}

static void draw_axis(const nn_plot *plot, const nn_axis *axis) {
    bool across = axis == &plot->x;
    double ticks[3 * MOST_TICKS], step = 0, left = plot->x.start,
                                  bottom = fmax(plot->y.start, plot->y.end),
                                  middle = (axis->start + axis->end) / 2;
    size_t count = axis->label ? find_ticks(axis, ticks, &step) : 0;
    for (size_t i = 0; i < count; i++) {
        char number[32];
        double at = nn_axis_place(axis, ticks[i]),
               digits = step > 0 && ticks[i] != 0 ? log10(fabs(ticks[i]) / step) + 2 : 0;
        snprintf(number, sizeof number, "%.*g", (int)fmin(fmax(digits, 7), 15), ticks[i]);
        fprintf(plot->out, "<path stroke=\"#e4e4e4\" d=\"M%.1f %.1f%c%.1f\"/>", across ? at : left,
                across ? plot->y.start : at, across ? 'V' : 'H',
                across ? plot->y.end : plot->x.end);
        if (!across || (step > 0 && step < 1e5 && strlen(number) < 8) || axis->is_log || i % 2 == 0)
            nn_svg_text(plot->out, across ? at : left - 5, across ? bottom + 16 : at + 4,
                        across ? "middle" : "end", sizeof number, number);
    }
    if (axis->label && across)
        nn_svg_text(plot->out, middle, bottom + 35, "middle", LONGEST_LABEL, axis->label);
    if (axis->label && !across) {
        fputs("<g transform=\"rotate(-90)\">", plot->out);
        nn_svg_text(plot->out, -middle, 12, "middle", 36, axis->label);
        fputs("</g>\n", plot->out);
    }
}

void nn_plot_begin(nn_plot *plot, nn_page *page) {
    plot->out = page->out;
    plot->legend_x = 20;
    settle(&plot->x, 72, NN_FIGURE_WIDTH - 20);
    settle(&plot->y, NN_FIGURE_HEIGHT - 42, 28);
    draw_axis(plot, &plot->x);
    draw_axis(plot, &plot->y);
    fprintf(plot->out, "<path stroke=\"#555\" d=\"M%.1f %.1fH%.1f\"/>\n", plot->x.start,
            fmax(plot->y.start, plot->y.end), plot->x.end);
}

static void begin_path(FILE *out, nn_mark mark, const char *colour) {
    fprintf(out, "<path fill=\"none\" stroke=\"%s\" stroke-width=\"%s d=\"", colour,
            mark == NN_MARK_DOT      ? "6\" stroke-linecap=\"round\""
            : mark == NN_MARK_AREA   ? "10\" opacity=\".5\""
            : mark == NN_MARK_DASHES ? "1.5\" stroke-dasharray=\"5 3\""
                                     : "2\" stroke-linejoin=\"round\"");
}

void nn_plot_legend(nn_plot *plot, nn_mark mark, const char *colour, const char *text) {
    begin_path(plot->out, mark, colour);
    fprintf(plot->out, mark == NN_MARK_DOT ? "M%.1f 12m8 0h0\"/>" : "M%.1f 12h14\"/>",
            plot->legend_x);
    nn_svg_text(plot->out, plot->legend_x + 18, 16, "start", 24, text);
    plot->legend_x += 28 + LETTER_WIDTH * (double)NN_MIN(strlen(text), 24);
}

void nn_plot_series(const nn_plot *plot, nn_mark mark, const char *colour, const double *x,
                    const double *y, size_t count) {
    begin_path(plot->out, mark, colour);
    bool joined = false;
    for (size_t i = 0; i < count; i++) {
        bool defined = !isnan(x[i]) && !isnan(y[i]);
        if (defined)
            fprintf(plot->out, "%c%.1f %.1f%s", joined ? 'L' : 'M', nn_axis_place(&plot->x, x[i]),
                    nn_axis_place(&plot->y, y[i]), mark == NN_MARK_DOT ? "h0" : "");
        joined = defined && mark != NN_MARK_DOT;
    }
    fputs("\"/>\n", plot->out);
}

void nn_plot_segment(const nn_plot *plot, nn_mark mark, const char *colour, double x0, double y0,
                     double x1, double y1) {
    nn_plot_series(plot, mark, colour, (double[]){x0, x1}, (double[]){y0, y1}, 2);
}

void nn_plot_dot(const nn_plot *plot, const char *colour, double x, double y) {
    nn_plot_series(plot, NN_MARK_DOT, colour, &x, &y, 1);
}

void nn_plot_box(const nn_plot *plot, const char *colour, double opacity, double x0, double y0,
                 double x1, double y1) {
    if (isnan(x0 + y0 + x1 + y1))
        return;
    double left = nn_axis_place(&plot->x, x0), top = nn_axis_place(&plot->y, y0);
    fprintf(plot->out, "<path fill=\"%s\" opacity=\"%g\" d=\"M%.1f %.1fH%.1fV%.1fH%.1fz\"/>\n",
            colour, opacity, left, top, nn_axis_place(&plot->x, x1), nn_axis_place(&plot->y, y1),
            left);
}

void nn_plot_band(const nn_plot *plot, const char *colour, const double *x, const double *low,
                  const double *high, size_t count) {
    fprintf(plot->out, "<path fill=\"%s\" opacity=\".2\" d=\"", colour);
    char command = 'M';
    for (size_t step = 0; step < 2 * count; step++) {
        size_t i = step < count ? step : 2 * count - 1 - step;
        if (isnan(low[i]) || isnan(high[i]))
            continue;
        fprintf(plot->out, "%c%.1f %.1f", command, nn_axis_place(&plot->x, x[i]),
                nn_axis_place(&plot->y, step < count ? low[i] : high[i]));
        command = 'L';
    }
    fputs("\"/>\n", plot->out);
}
