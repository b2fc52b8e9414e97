/* One draw of a block model's labels from their posterior.
 *
 * A fit's labels are the likeliest, and so have absorbed the graph's noise. Holding them fixed
 * tilts a null. Labels that are drawn, given the graph, are distributed as the true ones are, and
 * the graph is then uniform given them, its degrees and its edges between blocks. */
#ifndef NN_FIT_GIBBS_H
#define NN_FIT_GIBBS_H

#include "fit/network.h"

typedef enum nn_block_rates {
    NN_RATES_FREE,
    /* One inside blocks and one between, which lets many faint blocks pool their evidence. */
    NN_RATES_TWO,
    /* The same, and no closer than at the threshold of detection. Below that a graph says next to
     * nothing of them, and so the most that could be hidden is assumed. */
    NN_RATES_AT_THRESHOLD
} nn_block_rates;

/* `labels` are by node of the graph, and start as a fit's with `k` blocks. Those of isolated nodes
 * are left alone. */
nullnet_status nn_draw_labels(nn_network *network, size_t k, nn_block_rates rates,
                              uint32_t *labels);

#endif
