/* The significance profile, with a drawing of each motif. */
#include <string.h>

#include "base/memory.h"
#include "page/figures.h"
#include "pattern/pattern.h"
#include "platform/maths.h"
#include "render/words.h"

constexpr int ROW_HEIGHT = 36;
constexpr int MOST_MOTIFS = 16;

constexpr double MOTIF_RADIUS = 14;
constexpr double NODE_RADIUS = 2.2;
constexpr double ARROW_LENGTH = 5;

/* It has no nodes if its shape is not known. A pattern that came from a file is not read again. */
static nn_pattern shape_of(const nullnet_value *value, nullnet_kind kind) {
    const nullnet_metric *metric = value->metric;
    nn_pattern pattern = {(uint16_t)metric->motif_nodes, kind == NULLNET_DIRECTED};
    const char *slash = strchr(value->name, '/');
    if (metric->motif_arcs && metric->motif_nodes <= 4 && value->part < metric->motif_count) {
        for (unsigned from = 0; from < pattern.nodes; from++)
            pattern.out[from] = (uint16_t)(metric->motif_arcs[value->part] >> from * pattern.nodes &
                                           ((1 << pattern.nodes) - 1));
    } else if (!slash || !nn_pattern_spelled(slash + 1, &pattern)) {
        pattern.nodes = 0;
    }
    return pattern;
}

static void draw_arc(FILE *out, const double from[2], const double to[2], bool has_arrow) {
    double length = hypot(to[0] - from[0], to[1] - from[1]), x = (to[0] - from[0]) / length,
           y = (to[1] - from[1]) / length;
    fprintf(out, "<path stroke=\"#222\" d=\"M%.1f %.1fL%.1f %.1f\"/>", from[0], from[1], to[0],
            to[1]);
    if (has_arrow)
        fprintf(out, "<path d=\"M%.1f %.1fl%.1f %.1fl%.1f %.1fz\"/>", to[0] - NODE_RADIUS * x,
                to[1] - NODE_RADIUS * y, -ARROW_LENGTH * (x + y / 2), -ARROW_LENGTH * (y - x / 2),
                ARROW_LENGTH * y, -ARROW_LENGTH * x);
}

static void draw_motif(FILE *out, nn_pattern pattern, double x, double y) {
    double places[NN_PATTERN_NODES][2];
    for (unsigned node = 0; node < pattern.nodes; node++) {
        double angle = 2 * NN_PI * (node - (pattern.nodes % 2 ? 0 : 0.5)) / pattern.nodes;
        places[node][0] = x + MOTIF_RADIUS * sin(angle);
        places[node][1] = y - MOTIF_RADIUS * cos(angle) + (pattern.nodes == 3 ? 3 : 0);
    }
    for (unsigned from = 0; from < pattern.nodes; from++)
        for (unsigned to = 0; to < pattern.nodes; to++)
            if (from != to && nn_has_arc(&pattern, from, to) && (pattern.directed || from < to))
                draw_arc(out, places[from], places[to], pattern.directed);
    for (unsigned node = 0; node < pattern.nodes; node++)
        fprintf(out, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%g\" fill=\"#0072b2\"/>", places[node][0],
                places[node][1], NODE_RADIUS);
}

/* Those with the largest profile, in their own order. */
static size_t choose_motifs(const nullnet_row *rows, size_t count, size_t chosen[MOST_MOTIFS]) {
    size_t taken = 0;
    for (size_t i = 0; i < count && taken < MOST_MOTIFS; i++) {
        size_t larger = 0;
        for (size_t j = 0; j < count && larger < MOST_MOTIFS; j++)
            larger += fabs(rows[j].profile) > fabs(rows[i].profile);
        if (!isnan(rows[i].profile) && larger < MOST_MOTIFS)
            chosen[taken++] = i;
    }
    return taken;
}

void nn_draw_motif_profile(nn_page *page, const nullnet_result *result, size_t null, size_t first,
                           size_t count) {
    const nullnet_row *rows = result->nulls[null].rows + first;
    const nullnet_value *values = result->observed->values + first;
    const char *name = result->nulls[null].null->name;
    size_t chosen[MOST_MOTIFS], shown = choose_motifs(rows, count, chosen);
    if (shown == 0)
        return;
    double height = 76 + ROW_HEIGHT * (double)shown;
    nn_plot plot = {{"significance profile (z, scaled to length 1)", .has_range = true, .low = -1,
                     .high = 1, .start = 170, .end = NN_FIGURE_WIDTH - 12},
                    {.has_range = true,
                     .low = -0.5,
                     .high = (double)shown - 0.5,
                     .start = 24,
                     .end = height - 42}};
    nn_figure_begin(page, NN_FIGURE_WIDTH, height, "%s-%s", name, values->metric->name);
    nn_plot_begin(&plot, page);
    nn_plot_legend(&plot, NN_MARK_AREA, nn_colour(0), "significant");
    nn_plot_legend(&plot, NN_MARK_AREA, "#bbb", "not significant");
    for (size_t i = 0; i < shown; i++) {
        const nullnet_value *value = &values[chosen[i]];
        const char *slash = strchr(value->name, '/');
        double y = nn_axis_place(&plot.y, (double)i);
        draw_motif(page->out, shape_of(value, result->origin.shape.kind), 146, y);
        nn_svg_text(page->out, 124, y + 4, "end", 18,
                    value->alias ? value->alias
                    : slash      ? slash + 1
                                 : value->name);
        nn_plot_box(&plot, nn_is_significant(&rows[chosen[i]]) ? nn_colour(0) : "#bbb", 0.7, 0,
                    (double)i - 0.28, rows[chosen[i]].profile, (double)i + 0.28);
    }
    nn_figure_end(page,
                  "%s against the null model %s. A bar to the right is a motif that is more common "
                  "than chance.%s",
                  values->metric->name, name,
                  shown == MOST_MOTIFS && count > shown ? " Only the longest bars are shown." : "");
}
