/* Each function adds its figures to the page, or none if the result has no such thing. */
#ifndef NN_PAGE_FIGURES_H
#define NN_PAGE_FIGURES_H

#include "page/plot.h"

/* Of row `index`. */
void nn_draw_distribution(nn_page *page, const nullnet_result *result, size_t null, size_t index);
void nn_draw_nulls_side_by_side(nn_page *page, const nullnet_result *result, size_t index);
void nn_draw_networks_side_by_side(nn_page *page, const nullnet_result *const *results,
                                   size_t count, size_t null, const char *metric);

/* Of the `count` rows of one metric, from row `first`. */
void nn_draw_motif_profile(nn_page *page, const nullnet_result *result, size_t null, size_t first,
                           size_t count);
void nn_draw_curve(nn_page *page, const nullnet_result *result, size_t null, size_t first,
                   size_t count);

/* Of an excerpt's rows of one metric, which are in order of strength. */
void nn_draw_ranking(nn_page *page, const nullnet_result *strongest, size_t first, size_t count);
/* The members of the first set in that excerpt that can be drawn. */
void nn_draw_module(nn_page *page, const nullnet_result *result, const nullnet_result *strongest);
void nn_draw_backbone(nn_page *page, const nullnet_result *result);

/* Of a contrast: the networks' values in row `index`, and the matrix of the components of `nbs`. */
void nn_draw_groups(nn_page *page, const nullnet_result *result, size_t index);
void nn_draw_components(nn_page *page, const nullnet_result *result);

constexpr uint32_t NN_MOST_DRAWN_NODES = 300;

/* The insides of an open figure of that size, for at most that many nodes. */
constexpr int NN_NETWORK_HEIGHT = 400;
void nn_draw_network(nn_page *page, const nullnet_edge_list *graph, const char *const *names);

void nn_draw_lengths(nn_page *page, const nullnet_null_result *null);
void nn_draw_trial(nn_page *page, const nullnet_null_result *null);

void nn_draw_adjacency(nn_page *page, const nullnet_graph *graph, const nullnet_fit *fit);
void nn_draw_block_matrix(nn_page *page, const nullnet_fit *fit);

#endif
