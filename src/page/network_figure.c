/* A small network as dots and lines, laid out by forces (Fruchterman and Reingold 1991). */
#include "base/memory.h"
#include "page/figures.h"
#include "render/markup.h"

constexpr int ROUNDS = 300;
constexpr int MOST_LABELS = 50;
constexpr int LONGEST_LABEL = 14;
constexpr double MARGIN = 34;
constexpr double GOLDEN_ANGLE = 2.399963229728653;

/* Towards the middle, so that separate pieces stay in view. */
constexpr double GRAVITY = 0.6;

typedef struct spot {
    double x, y;
} spot;

static void push_apart(const spot *spots, spot *forces, uint32_t u, uint32_t v, double strength) {
    spot apart = {strength * (spots[u].x - spots[v].x), strength * (spots[u].y - spots[v].y)};
    forces[u] = (spot){forces[u].x + apart.x, forces[u].y + apart.y};
    forces[v] = (spot){forces[v].x - apart.x, forces[v].y - apart.y};
}

static double distance(spot a, spot b) {
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y)) + 1e-6;
}

static void lay_out(const nullnet_edge_list *graph, spot *spots) {
    double pull = fmin(1, 2.0 * graph->nodes / ((double)graph->count + 1));
    for (uint32_t node = 0; node < graph->nodes; node++)
        spots[node] = (spot){sqrt(node + 0.5) * cos(GOLDEN_ANGLE * node),
                             sqrt(node + 0.5) * sin(GOLDEN_ANGLE * node)};
    for (int round = 0; round < ROUNDS; round++) {
        spot forces[NN_MOST_DRAWN_NODES];
        for (uint32_t u = 0; u < graph->nodes; u++) {
            forces[u] = (spot){-GRAVITY * spots[u].x, -GRAVITY * spots[u].y};
            for (uint32_t v = 0; v < u; v++)
                push_apart(spots, forces, u, v, pow(distance(spots[u], spots[v]), -2));
        }
        for (const nullnet_edge *edge = graph->edges; edge < graph->edges + graph->count; edge++)
            push_apart(spots, forces, edge->from, edge->to,
                       -0.4 * pull * distance(spots[edge->from], spots[edge->to]));
        double longest = 2 * pow(1 - (double)round / ROUNDS, 2);
        for (uint32_t node = 0; node < graph->nodes; node++) {
            double scale = fmin(1, longest / distance(forces[node], (spot){}));
            spots[node] = (spot){spots[node].x + scale * forces[node].x,
                                 spots[node].y + scale * forces[node].y};
        }
    }
}

static void fit_to_figure(spot *spots, uint32_t count) {
    nn_axis across = {.start = MARGIN, .end = NN_FIGURE_WIDTH - MARGIN},
            down = {.start = MARGIN, .end = NN_NETWORK_HEIGHT - MARGIN};
    for (uint32_t node = 0; node < count; node++) {
        for (int side = -1; side <= 1; side += 2) {
            nn_axis_cover(&across, spots[node].x + 0.1 * side);
            nn_axis_cover(&down, spots[node].y + 0.1 * side);
        }
    }
    for (uint32_t node = 0; node < count; node++)
        spots[node] =
            (spot){nn_axis_place(&across, spots[node].x), nn_axis_place(&down, spots[node].y)};
}

void nn_draw_network(nn_page *page, const nullnet_edge_list *graph, const char *const *names) {
    spot spots[NN_MOST_DRAWN_NODES] = {};
    bool is_linked[NN_MOST_DRAWN_NODES] = {};
    lay_out(graph, spots);
    fit_to_figure(spots, graph->nodes);
    fputs("<path stroke=\"" NN_GREY "\" opacity=\".6\" d=\"", page->out);
    for (const nullnet_edge *edge = graph->edges; edge < graph->edges + graph->count; edge++) {
        is_linked[edge->from] = is_linked[edge->to] = true;
        fprintf(page->out, "M%.1f %.1fL%.1f %.1f", spots[edge->from].x, spots[edge->from].y,
                spots[edge->to].x, spots[edge->to].y);
    }
    fputs("\"/>\n", page->out);
    size_t linked = 0;
    for (uint32_t node = 0; node < graph->nodes; node++) {
        linked += is_linked[node];
        fprintf(page->out, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%d\" fill=\"%s\"><title>",
                spots[node].x, spots[node].y, is_linked[node] ? 4 : 3,
                is_linked[node] ? nn_colour(0) : "#bbb");
        nn_print_escaped(page->out, names[node]);
        fputs("</title></circle>\n", page->out);
    }
    fputs("<g font-size=\"9\">", page->out);
    for (uint32_t node = 0; linked <= MOST_LABELS && node < graph->nodes; node++)
        if (is_linked[node] || graph->nodes <= MOST_LABELS)
            nn_svg_text(page->out, spots[node].x, spots[node].y - 6, "middle", LONGEST_LABEL,
                        names[node]);
    fputs("</g>\n", page->out);
}
