/* Figures of the sets and pairs that stand out. */
#include "base/sort.h"
#include "page/figures.h"
#include "render/words.h"
#include "significance/run.h"

constexpr int MOST_RANKED = 25;
constexpr int ROW_HEIGHT = 17;
constexpr int LONGEST_NAME = 28;

void nn_draw_ranking(nn_page *page, const nullnet_result *strongest, size_t first, size_t count) {
    const nullnet_value *values = strongest->observed->values + first;
    const nullnet_row *rows = strongest->nulls->rows + first;
    size_t order[MOST_RANKED], shown = 0;
    for (size_t i = 0; i < count && shown < MOST_RANKED; i++) {
        if (isnan(rows[i].z))
            continue;
        size_t place = shown++;
        for (; place > 0 && fabs(rows[order[place - 1]].z) < fabs(rows[i].z); place--)
            order[place] = order[place - 1];
        order[place] = i;
    }
    if (shown < 2 || values->domain < NULLNET_DOMAIN_SET)
        return;
    double height = 80 + ROW_HEIGHT * (double)shown;
    nn_plot plot = {{"z", .has_range = true, .start = 210, .end = NN_FIGURE_WIDTH - 20},
                    {.has_range = true,
                     .low = -0.6,
                     .high = (double)shown - 0.5,
                     .start = 28,
                     .end = height - 42}};
    for (size_t i = 0; i < shown; i++)
        nn_axis_cover(&plot.x, rows[order[i]].z);
    nn_figure_begin(page, NN_FIGURE_WIDTH, height, "%s-%s-ranking", strongest->nulls->null->name,
                    values->metric->name);
    nn_plot_begin(&plot, page);
    nn_plot_legend(&plot, NN_MARK_DOT, NN_OBSERVED_COLOUR, "significant");
    nn_plot_legend(&plot, NN_MARK_DOT, NN_GREY, "not significant");
    for (size_t i = 0; i < shown; i++) {
        const nullnet_row *row = &rows[order[i]];
        const char *colour = nn_is_significant(row) ? NN_OBSERVED_COLOUR : NN_GREY,
                   *slash = strchr(row->metric, '/');
        nn_svg_text(page->out, plot.x.start - 8, nn_axis_place(&plot.y, (double)i) + 4, "end",
                    LONGEST_NAME, slash ? slash + 1 : row->metric);
        nn_plot_segment(&plot, NN_MARK_LINE, colour, 0, (double)i, row->z, (double)i);
        nn_plot_dot(&plot, colour, row->z, (double)i);
    }
    nn_figure_end(page, "%s against the null model %s: the %zu strongest, ranked by effect.",
                  values->metric->name, strongest->nulls->null->name, shown);
}

/* False if the record holds no module. */
static bool draw_set(nn_page *page, const json_t *record, const char *name) {
    const json_t *nodes = json_object_get(record, "nodes"), *ends = json_object_get(record, "ends");
    nullnet_edge_list graph = {.nodes = (uint32_t)json_array_size(nodes),
                               .count = json_array_size(ends) / 2};
    nullnet_edge *edges = nn_allocate(graph.count, sizeof *edges);
    const char *names[NN_MOST_DRAWN_NODES];
    page->failed |= !edges;
    bool is_sound = edges && graph.count > 0 && graph.nodes <= NN_MOST_DRAWN_NODES;
    for (uint32_t node = 0; is_sound && node < graph.nodes; node++)
        is_sound = (names[node] = json_string_value(json_array_get(nodes, node)));
    for (size_t i = 0; is_sound && i < graph.count; i++) {
        edges[i] = (nullnet_edge){(uint32_t)json_integer_value(json_array_get(ends, 2 * i)),
                                  (uint32_t)json_integer_value(json_array_get(ends, 2 * i + 1))};
        is_sound = edges[i].from < graph.nodes && edges[i].to < graph.nodes;
    }
    if (is_sound) {
        graph.edges = edges;
        nn_figure_begin(page, NN_FIGURE_WIDTH, NN_NETWORK_HEIGHT, "module");
        nn_draw_network(page, &graph, names);
        nn_figure_end(page, "The %u members of the set %s, and the %zu links among them.",
                      graph.nodes, name, graph.count);
    }
    free(edges);
    return is_sound;
}

void nn_draw_module(nn_page *page, const nullnet_result *result, const nullnet_result *strongest) {
    const json_t *modules = json_object_get(nn_run_of(result)->header, "modules");
    for (size_t v = 0; v < strongest->observed->count; v++) {
        const nullnet_value *value = &strongest->observed->values[v];
        if (value->set && !value->other &&
            draw_set(page, json_array_get(modules, value->part), value->set))
            return;
    }
}

/* Numbers the linked nodes from 1, the best linked first, as far as there is room. */
static bool choose_nodes(const nullnet_graph *backbone, uint32_t *numbers, const char **names,
                         uint32_t *count) {
    const nullnet_edge_list *all = nullnet_graph_edges(backbone);
    nn_sortable nodes;
    bool allocated = nn_sortable_create(&nodes, all->nodes, false);
    for (uint32_t node = 0; allocated && node < all->nodes; node++)
        nodes.keys[node] = (uint64_t)~all->degrees[node] << 32 | node;
    nn_sort(&nodes, allocated ? all->nodes : 0, 0);
    while (allocated && *count < NN_MIN(all->nodes, NN_MOST_DRAWN_NODES) &&
           all->degrees[(uint32_t)nodes.keys[*count]] > 0) {
        uint32_t node = (uint32_t)nodes.keys[*count];
        names[*count] = nullnet_graph_node_name(backbone, node);
        numbers[node] = ++*count;
    }
    nn_sortable_free(&nodes);
    return allocated;
}

void nn_draw_backbone(nn_page *page, const nullnet_result *result) {
    nullnet_graph *backbone;
    nullnet_status status = nullnet_result_backbone(result, &backbone, nullptr);
    page->failed |= status == NULLNET_NO_MEMORY;
    if (status != NULLNET_OK)
        return;
    const nullnet_edge_list *all = nullnet_graph_edges(backbone);
    nn_arena arena = {};
    uint32_t *numbers = NN_TAKE(&arena, all->nodes, uint32_t);
    nullnet_edge *edges = NN_TAKE(&arena, all->count, nullnet_edge);
    const char *names[NN_MOST_DRAWN_NODES];
    nullnet_edge_list drawn = {.edges = edges};
    page->failed |= arena.failed || !choose_nodes(backbone, numbers, names, &drawn.nodes);
    for (const nullnet_edge *edge = all->edges; !page->failed && edge < all->edges + all->count;
         edge++)
        if (numbers[edge->from] && numbers[edge->to])
            edges[drawn.count++] = (nullnet_edge){numbers[edge->from] - 1, numbers[edge->to] - 1};
    if (drawn.count > 0) {
        nn_figure_begin(page, NN_FIGURE_WIDTH, NN_NETWORK_HEIGHT, "backbone");
        nn_draw_network(page, &drawn, names);
        nn_figure_end(page,
                      "The backbone: the pairs %s against the null model %s. "
                      "It has %zu, and %zu are shown, among %u nodes.",
                      result->pair_count ? "that are significantly high"
                                         : "in the components that are significantly large",
                      result->nulls->null->name, all->count, drawn.count, drawn.nodes);
    }
    nn_arena_free(&arena);
    nullnet_graph_free(backbone);
}
