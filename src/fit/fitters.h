/* The fitters, a file a model; src/fit/fit.c has their table. The network has an edge, and the fit
 * has its model, method and nodes. */
#ifndef NN_FIT_FITTERS_H
#define NN_FIT_FITTERS_H

#include "fit/tally.h"

typedef nullnet_status nn_fitter(nn_network *network, const nullnet_graph *graph,
                                 const nullnet_fit_options *options, nullnet_fit *fit);

nn_fitter nn_fit_blocks, nn_fit_overlap, nn_fit_graphon;

/* With no model yet, and every number NaN; NULL if memory ran out. */
nullnet_fit *nn_fit_create(void);

/* Sets the fit's k, labels, sizes, matrix and likelihood, and if `corrected` its thetas and rates,
 * from labels for the first `nodes` nodes of the network. */
nullnet_status nn_set_parameters(const nn_network *network, const uint32_t *labels, size_t k,
                                 size_t nodes, bool corrected, nullnet_fit *fit);

/* By how much the likelihood of a simple graph exceeds that of Poisson counts, in the corrected
 * model of the tally of these labels, up to a constant. It matters where hubs are nearly sure to
 * link. NaN if memory ran out. */
double nn_saturation(const nn_tally *tally, const uint32_t *labels);

/* Over the nodes that have a label in both; NaN if there is none. False if memory ran out. */
bool nn_compare_labels(const uint32_t *first, const uint32_t *second, uint32_t nodes, double *nmi,
                       double *ari);

#endif
