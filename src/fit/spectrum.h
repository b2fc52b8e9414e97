/* The leading singular vectors of (D + tau)^-1/2 A (D + tau)^-1/2. Without directions they are its
 * eigenvectors, by falling magnitude. */
#ifndef NN_FIT_SPECTRUM_H
#define NN_FIT_SPECTRUM_H

#include "fit/network.h"

typedef struct nn_spectrum_options {
    bool regularised; /* tau is the mean degree, rather than 0 */
    /* Tau + 1 is instead how many further edges a neighbour has on average, which shows blocks down
     * to the threshold whatever the degrees; and more steps are made. */
    bool for_faint_blocks;
    size_t wanted; /* 0 for those beyond the bulk, up to `most` */
    size_t most;
    bool precise; /* to the limit of floats, rather than well enough to start a fit */
    /* A pair's variance is p(1 - p), so the bulk of a dense graph ends short of a sparse one's. */
    bool allows_for_density;
} nn_spectrum_options;

typedef struct nn_spectrum {
    size_t count; /* at least as many as wanted, unless the nodes are fewer; the last are rough */
    double *values;
    int sides;          /* 1 if the two below are the same */
    nn_tall vectors[2]; /* left and right, in columns of length 1 */
    /* A value is beyond this just when the Bethe Hessian at r = +-sqrt(tau + 1) has a negative
     * eigenvalue for it (Saade, Krzakala and Zdeborova 2014). NaN if not regularised. */
    double bulk_edge;
    size_t outliers;
    nn_arena arena;
} nn_spectrum;

/* O(m + n count) times count for each step, of which there are usually a few dozen. Free the
 * spectrum's arena even on failure. */
nullnet_status nn_find_spectrum(nn_network *network, nn_spectrum_options options,
                                nn_spectrum *spectrum);

#endif
