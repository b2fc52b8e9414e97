/* The page of a fit. */
#include "base/memory.h"
#include "page/figures.h"
#include "page/methods.h"
#include "render/render.h"
#include "render/words.h"

static void add_findings(nn_page *page, const nullnet_graph *graph, const nullnet_fit *fit) {
    fputs("<h2>Findings</h2>\n<ul>\n", page->out);
    nn_page_begin_lines(page);
    uint32_t least = UINT32_MAX, most = 0;
    for (uint32_t block = 0; block < fit->k; block++) {
        least = NN_MIN(least, fit->sizes[block]);
        most = NN_MAX(most, fit->sizes[block]);
    }
    if (fit->k > 1)
        fprintf(page->out, "The nodes fall into %u %s, of %u to %u nodes.\n", fit->k,
                fit->labels ? "blocks" : "communities", least, most);
    else if (fit->k_was_found && fit->labels)
        fputs("No division into blocks explains the network better than one block does.\n",
              page->out);
    nn_print_fit_summary(page->out, fit);
    nn_page_end_lines(page, "li");
    fputs("</ul>\n<div class=\"small\">\n", page->out);
    nn_page_begin_lines(page);
    if (graph)
        nn_print_graph_line(page->out, nn_without_folder(nullnet_graph_origin(graph)));
    nn_print_fit_notes(page->out, graph, fit);
    nn_page_end_lines(page, "p");
    fputs("</div>\n", page->out);
}

static void draw_spectrum(nn_page *page, const nullnet_fit *fit) {
    nn_plot plot = {{"rank", .is_whole = true}, {"magnitude of the eigenvalue"}};
    nn_axis_cover(&plot.x, 0.5);
    nn_axis_cover(&plot.x, (double)fit->spectrum_count);
    nn_axis_cover(&plot.y, 0);
    nn_axis_cover(&plot.y, fit->bulk_edge);
    for (size_t i = 0; i < fit->spectrum_count; i++)
        nn_axis_cover(&plot.y, fabs(fit->spectrum[i]));
    nn_figure_begin(page, NN_FIGURE_WIDTH, NN_FIGURE_HEIGHT, "spectrum");
    nn_plot_begin(&plot, page);
    nn_plot_legend(&plot, NN_MARK_DOT, NN_OBSERVED_COLOUR, "one for each block");
    nn_plot_legend(&plot, NN_MARK_DOT, nn_colour(0), "the rest");
    if (!isnan(fit->bulk_edge))
        nn_plot_legend(&plot, NN_MARK_DASHES, NN_GREY, "reach of chance");
    nn_plot_segment(&plot, NN_MARK_DASHES, NN_GREY, plot.x.low, fit->bulk_edge, plot.x.high,
                    fit->bulk_edge);
    for (size_t i = 0; i < fit->spectrum_count; i++)
        nn_plot_dot(&plot, i < fit->k ? NN_OBSERVED_COLOUR : nn_colour(0), (double)i + 1,
                    fabs(fit->spectrum[i]));
    nn_figure_end(
        page, "The leading spectrum. Values that stand apart from the rest are signs of blocks.");
}

static void draw_confidence(nn_page *page, const nullnet_fit *fit) {
    constexpr int BINS = 20;
    double counts[BINS] = {};
    for (uint32_t node = 0; node < nullnet_graph_edges(fit->nodes)->nodes; node++)
        if (!isnan(fit->confidence[node]))
            counts[NN_MIN((size_t)(fit->confidence[node] * BINS), BINS - 1)]++;
    nn_plot plot = {{"confidence in the label", .has_range = true, .high = 1},
                    {"nodes", .is_whole = true, .has_range = true, .high = 1}};
    for (size_t bin = 0; bin < BINS; bin++)
        nn_axis_cover(&plot.y, counts[bin]);
    nn_figure_begin(page, NN_FIGURE_WIDTH, NN_FIGURE_HEIGHT, "confidence");
    nn_plot_begin(&plot, page);
    for (size_t bin = 0; bin < BINS; bin++)
        nn_plot_box(&plot, nn_colour(0), 0.8, (double)bin / BINS, 0, ((double)bin + 1) / BINS,
                    counts[bin]);
    nn_figure_end(page, "How sure the labels are. If the model holds, a share q of the labels with "
                        "confidence q are right.");
}

nullnet_status nullnet_page_of_fit(const nullnet_graph *graph, const nullnet_fit *fit,
                                   const char *command, nullnet_page **out, nullnet_error *error) {
    *out = nullptr;
    if (graph && nullnet_graph_edges(graph)->nodes != nullnet_graph_edges(fit->nodes)->nodes)
        return NN_FAIL(error, NULLNET_BAD_OPTION, "that is not the graph that was fitted");
    nn_page page;
    nullnet_status status = nn_page_open(
        &page, "A model of",
        graph ? nn_short_network_name(nullnet_graph_origin(graph)) : "a network", error);
    if (status != NULLNET_OK)
        return status;
    add_findings(&page, graph, fit);
    fputs("<h2>Figures</h2>\n<div class=\"figures\">\n", page.out);
    if (graph)
        nn_draw_adjacency(&page, graph, fit);
    nn_draw_block_matrix(&page, fit);
    if (fit->confidence && fit->k > 1)
        draw_confidence(&page, fit);
    if (fit->spectrum_count > 0)
        draw_spectrum(&page, fit);
    fprintf(page.out, "</div>\n<h2>Numbers</h2>\n%s",
            fit->matrix ? "<p>The middle columns are edge probabilities.</p>" : "");
    page.failed |= !nn_print_blocks(page.out, fit, nn_grid_print_html);
    nn_add_command(&page, command, nullnet_version(), fit->seed, nullptr);
    nn_add_fit_methods(&page, fit);
    return nn_page_close(&page, out, error);
}
