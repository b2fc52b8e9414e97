/* A peak that is narrower than a histogram's blocks is averaged away, and blocks fine enough to
 * hold it would be noise everywhere else. A block model has no such bandwidth, so any blocks of its
 * that are smaller are cut out of the histogram. */
#include <math.h>

#include "fit/fitters.h"
#include "fit/histogram.h"

/* Of the nodes, the most that a peak holds. */
constexpr double WIDEST = 0.1;

typedef struct candidate {
    uint32_t *labels;
    size_t k;
    double likelihood, charge; /* for its probabilities, and for fitting its labels to noise */
} candidate;

/* From the histogram, or from one flat block. Peaks come first, and then the blocks that they have
 * not emptied. Only blocks of fewer than `widest` nodes are peaks. */
static candidate cut_out(nn_histogram *histogram, const nullnet_fit *blocks, bool is_flat,
                         double widest, nn_tally *tally) {
    uint32_t numbers[NULLNET_MAX_BLOCKS + NULLNET_MAX_GRAPHON_BLOCKS] = {};
    double nodes = (double)histogram->nodes;
    candidate cut = {.labels = NN_TAKE(&histogram->arena, histogram->nodes, uint32_t),
                     .charge = is_flat ? 0 : nodes * log((double)histogram->k)};
    if (!cut.labels)
        return cut;
    for (size_t node = 0; node < histogram->nodes; node++) {
        uint32_t block = blocks->labels[histogram->network->node_at[node]];
        bool in_peak = block != NULLNET_NO_LABEL && blocks->sizes[block] < widest;
        cut.labels[node] = in_peak ? block : blocks->k + (is_flat ? 0 : histogram->labels[node]);
        numbers[cut.labels[node]] = 1;
        cut.charge += in_peak ? 1 + log(nodes / blocks->sizes[block]) : 0;
    }
    for (size_t block = 0; block < blocks->k + histogram->k; block++)
        numbers[block] = numbers[block] ? (uint32_t)cut.k++ : 0;
    for (size_t node = 0; node < histogram->nodes; node++)
        cut.labels[node] = numbers[cut.labels[node]];
    nn_tally_labels(tally, cut.labels, cut.k, histogram->nodes);
    cut.likelihood = nn_tally_likelihood(tally);
    cut.charge += (double)(cut.k * (cut.k + 1)) / 2;
    return cut;
}

static double score_of(candidate cut) {
    return cut.k <= NULLNET_MAX_GRAPHON_BLOCKS ? cut.likelihood - cut.charge : -INFINITY;
}

static nullnet_status try_cutting(nn_histogram *histogram, const nullnet_fit *blocks,
                                  double tolerated_loss) {
    nn_tally tally =
        nn_take_tally(&histogram->arena, histogram->network, false, histogram->k + blocks->k);
    if (histogram->arena.failed)
        return nn_no_memory(histogram->network->error);
    double widest = WIDEST * (double)histogram->nodes;
    candidate flat = cut_out(histogram, blocks, true, 0, &tally),
              whole = cut_out(histogram, blocks, false, 0, &tally),
              best = cut_out(histogram, blocks, false, fmin(histogram->sizes[0], widest), &tally),
              peaks_alone = cut_out(histogram, blocks, true, widest, &tally);
    if (histogram->arena.failed)
        return nn_no_memory(histogram->network->error);
    /* The histogram may have been made fine for the peaks' sake only. */
    if (blocks->k > 1 && blocks->sizes[1] < widest &&
        blocks->sizes[0] > 0.5 * (double)histogram->nodes && score_of(peaks_alone) > score_of(best))
        best = peaks_alone;
    if (score_of(best) - score_of(whole) >
        fmax(tolerated_loss * (best.likelihood - flat.likelihood), 0)) {
        histogram->labels = best.labels;
        histogram->k = best.k;
    }
    return NULLNET_OK;
}

nullnet_status nn_cut_out_peaks(nn_histogram *histogram, double tolerated_loss) {
    nullnet_fit *blocks = nn_fit_create();
    if (!blocks)
        return nn_no_memory(histogram->network->error);
    blocks->method = "plain";
    nullnet_status status =
        nn_fit_blocks(histogram->network, nullptr, &(nullnet_fit_options){}, blocks);
    if (status == NULLNET_OK)
        status = try_cutting(histogram, blocks, tolerated_loss);
    nullnet_fit_free(blocks);
    return status;
}
