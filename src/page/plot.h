/* Axes and marks in SVG. Marks take the data's own coordinates, and skip any that is NaN. */
#ifndef NN_PAGE_PLOT_H
#define NN_PAGE_PLOT_H

#include <math.h>

#include "page/page.h"

constexpr int NN_FIGURE_WIDTH = 440;
constexpr int NN_FIGURE_HEIGHT = 280;

/* Okabe and Ito's palette, which colour-blind readers can tell apart. */
#define NN_OBSERVED_COLOUR "#d55e00"
#define NN_GREY "#777"
const char *nn_colour(size_t series);

typedef struct nn_axis {
    const char *label; /* NULL draws no axis */
    bool is_log, is_whole;
    bool has_range;
    double low, high;
    double start, end; /* in the picture; both 0 for the usual margins */
} nn_axis;

typedef struct nn_plot {
    nn_axis x, y;
    FILE *out;
    double legend_x;
} nn_plot;

/* Widens the axis to hold the value. */
void nn_axis_cover(nn_axis *axis, double value);
double nn_axis_place(const nn_axis *axis, double value);

/* Draws the axes into the open figure. They must cover all the data by now. */
void nn_plot_begin(nn_plot *plot, nn_page *page);

typedef enum nn_mark {
    NN_MARK_LINE,
    NN_MARK_DASHES,
    NN_MARK_DOT,
    NN_MARK_AREA
} nn_mark;

/* The next entry of the legend, above the plot. */
void nn_plot_legend(nn_plot *plot, nn_mark mark, const char *colour, const char *text);

/* Lines or dots. */
void nn_plot_series(const nn_plot *plot, nn_mark mark, const char *colour, const double *x,
                    const double *y, size_t count);
void nn_plot_segment(const nn_plot *plot, nn_mark mark, const char *colour, double x0, double y0,
                     double x1, double y1);
void nn_plot_dot(const nn_plot *plot, const char *colour, double x, double y);
void nn_plot_box(const nn_plot *plot, const char *colour, double opacity, double x0, double y0,
                 double x1, double y1);
void nn_plot_band(const nn_plot *plot, const char *colour, const double *x, const double *low,
                  const double *high, size_t count);

/* In the picture's coordinates. Text that is longer than `most` letters loses its start. */
void nn_svg_text(FILE *out, double x, double y, const char *anchor, size_t most, const char *text);

#endif
