/* Heat maps: the adjacency matrix in the order of the blocks, and the fitted probabilities. */
#include "base/arena.h"
#include "generate/surface.h"
#include "page/figures.h"

constexpr int MOST_CELLS = 120; /* along a side, whatever the size of the graph */
constexpr int SHADES = 12;
constexpr int LEFT = 44;
constexpr int TOP = 10;
constexpr int SIDE = 310;
constexpr int HEIGHT = TOP + SIDE + 40;
constexpr int MOST_BORDERS = 12;

typedef struct heat_map {
    size_t side;
    double cells[MOST_CELLS][MOST_CELLS];
    const char *axis, *scale;
} heat_map;

/* One hue, so that it reads by lightness alone. */
static void print_shade(FILE *out, int shade) {
    double share = (double)shade / SHADES;
    fprintf(out, "#%02x%02x%02x", (int)(240 - 232 * pow(share, 0.8)), (int)(246 - 198 * share),
            (int)(252 - 145 * share * share));
}

/* By the square root, so that faint blocks show beside dense ones. */
static int shade_of(double value, double most) {
    return value > 0 ? (int)ceil(SHADES * sqrt(value / most)) : 0;
}

static void draw_cells(FILE *out, const heat_map *map, double most) {
    fprintf(out,
            "<g transform=\"translate(%d %d) scale(%g) translate(0 .5)\" "
            "shape-rendering=\"crispEdges\">\n",
            LEFT, TOP, SIDE / (double)map->side);
    for (int shade = 1; shade <= SHADES; shade++) {
        fputs("<path stroke=\"", out);
        print_shade(out, shade);
        fputs("\" d=\"", out);
        for (size_t row = 0; row < map->side; row++) {
            for (size_t column = 0, run = 0; column <= map->side; column++) {
                bool matches =
                    column < map->side && shade_of(map->cells[row][column], most) == shade;
                if (!matches && run > 0)
                    fprintf(out, "M%zu %zuh%zu", column - run, row, run);
                run = matches ? run + 1 : 0;
            }
        }
        fputs("\"/>\n", out);
    }
    fputs("</g>\n", out);
}

static void draw_scale(FILE *out, const char *label, double most) {
    for (int shade = 1; shade <= SHADES; shade++) {
        fprintf(out, "<path d=\"M%d %.1fh12v%.1fh-12z\" fill=\"", LEFT + SIDE + 10,
                TOP + SIDE - SIDE * shade / (double)SHADES, SIDE / (double)SHADES + 0.3);
        print_shade(out, shade);
        fputs("\"/>", out);
    }
    for (int third = 0; third <= 3; third++) {
        char number[32];
        snprintf(number, sizeof number, "%.2g", most * third * third / 9);
        nn_svg_text(out, LEFT + SIDE + 25, TOP + SIDE + 4 - SIDE * third / 3.0, "start", 10,
                    number);
    }
    fputs("<g transform=\"rotate(-90)\">", out);
    nn_svg_text(out, -TOP - SIDE / 2.0, NN_FIGURE_WIDTH - 4, "middle", 48, label);
    fputs("</g>\n", out);
}

static void draw_heat_map(FILE *out, const heat_map *map, double extent) {
    double most = 0;
    for (size_t row = 0; row < map->side; row++)
        for (size_t column = 0; column < map->side; column++)
            most = fmax(most, map->cells[row][column]);
    draw_cells(out, map, most);
    draw_scale(out, map->scale, most);
    fprintf(out, "<path fill=\"none\" stroke=\"#555\" d=\"M%d %dh%dv%dH%dz\"/>\n", LEFT, TOP, SIDE,
            SIDE, LEFT);
    char end[32];
    snprintf(end, sizeof end, "%.0f", extent);
    nn_svg_text(out, LEFT, TOP + SIDE + 15, "middle", 12, "0");
    nn_svg_text(out, LEFT + SIDE, TOP + SIDE + 15, "end", 12, end);
    nn_svg_text(out, LEFT + SIDE / 2.0, TOP + SIDE + 30, "middle", 48, map->axis);
    fputs("<g transform=\"rotate(-90)\">", out);
    nn_svg_text(out, -TOP, LEFT - 5, "middle", 12, "0");
    nn_svg_text(out, -TOP - SIDE, LEFT - 5, "start", 12, end);
    nn_svg_text(out, -TOP - SIDE / 2.0, LEFT - 22, "middle", 48, map->axis);
    fputs("</g>\n", out);
}

/* A node of several communities goes with its first, and a node of none goes last. */
static void find_groups(const nullnet_fit *fit, uint32_t nodes, uint32_t *groups) {
    for (uint32_t node = 0; node < nodes; node++)
        groups[node] = fit->labels ? NN_MIN(fit->labels[node], fit->k) : fit->k;
    for (size_t i = fit->membership_count; i-- > 0;)
        groups[fit->memberships[i].node] = fit->memberships[i].community;
}

void nn_draw_adjacency(nn_page *page, const nullnet_graph *graph, const nullnet_fit *fit) {
    const nullnet_edge_list *list = nullnet_graph_edges(graph);
    nn_arena arena = {};
    heat_map *map = NN_TAKE(&arena, 1, heat_map);
    uint32_t *cells = NN_TAKE(&arena, list->nodes, uint32_t),
             *ends = NN_TAKE(&arena, (size_t)fit->k + 2, uint32_t);
    page->failed |= arena.failed;
    if (!arena.failed && list->nodes > 0) {
        double widths[MOST_CELLS] = {};
        map->side = NN_MIN(list->nodes, MOST_CELLS);
        map->axis = fit->labels ? "nodes, by block" : "nodes, by community";
        map->scale = "share of pairs that are linked";
        find_groups(fit, list->nodes, cells);
        for (uint32_t node = 0; node < list->nodes; node++)
            ends[cells[node] + 1]++;
        for (uint32_t group = 0; group < fit->k; group++)
            ends[group + 1] += ends[group];
        for (uint32_t node = 0; node < list->nodes; node++) {
            cells[node] = (uint32_t)(ends[cells[node]]++ * map->side / list->nodes);
            widths[cells[node]]++;
        }
        for (const nullnet_edge *edge = list->edges; edge < list->edges + list->count; edge++) {
            uint32_t row = cells[edge->from], column = cells[edge->to];
            double share = 1 / (widths[row] * (widths[column] - (row == column)));
            map->cells[row][column] += share;
            map->cells[column][row] += list->kind == NULLNET_DIRECTED ? 0 : share;
        }
        nn_figure_begin(page, NN_FIGURE_WIDTH, HEIGHT, "adjacency");
        draw_heat_map(page->out, map, list->nodes);
        for (uint32_t group = 0; fit->k <= MOST_BORDERS && group < fit->k; group++) {
            double at = SIDE * (double)ends[group] / list->nodes;
            fprintf(page->out,
                    "<path stroke=\"" NN_OBSERVED_COLOUR
                    "\" stroke-width=\".6\" d=\"M%d %.1fh%dM%.1f %dv%d\"/>\n",
                    LEFT, TOP + at, SIDE, LEFT + at, TOP, SIDE);
        }
        nn_figure_end(page, "The adjacency matrix, with the nodes in the order of their %s.%s",
                      fit->labels ? "blocks" : "first communities",
                      list->nodes > MOST_CELLS ? " Each cell pools several nodes." : "");
    }
    nn_arena_free(&arena);
}

void nn_draw_block_matrix(nn_page *page, const nullnet_fit *fit) {
    heat_map *map = fit->matrix && fit->k > 0 ? calloc(1, sizeof *map) : nullptr;
    page->failed |= fit->matrix && fit->k > 0 && !map;
    if (!map)
        return;
    bool is_graphon = nn_fit_is_graphon(fit);
    double nodes = 0, end = fit->sizes[0];
    uint32_t blocks[MOST_CELLS];
    for (uint32_t block = 0; block < fit->k; block++)
        nodes += fit->sizes[block];
    for (uint32_t cell = 0, block = 0; cell < MOST_CELLS; blocks[cell++] = block)
        while (block + 1 < fit->k && (cell + 0.5) * nodes / MOST_CELLS > end)
            end += fit->sizes[++block];
    for (size_t row = 0; row < MOST_CELLS; row++)
        for (size_t column = 0; column < MOST_CELLS; column++)
            map->cells[row][column] = fit->matrix[(size_t)blocks[row] * fit->k + blocks[column]];
    map->side = MOST_CELLS;
    map->axis = is_graphon ? "position" : "nodes, by block";
    map->scale = "edge probability";
    nn_figure_begin(page, NN_FIGURE_WIDTH, HEIGHT, "%s", is_graphon ? "graphon" : "blocks");
    draw_heat_map(page->out, map, is_graphon ? 1 : nodes);
    nn_figure_end(page, "%s Each block is as wide as its share of the nodes.",
                  is_graphon ? "The fitted graphon."
                             : "The chance of an edge between each two blocks.");
    free(map);
}
