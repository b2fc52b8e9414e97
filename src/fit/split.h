/* Halving the blocks that hold several communities, which an embedding has too few dimensions to
 * tell apart. */
#ifndef NN_FIT_SPLIT_H
#define NN_FIT_SPLIT_H

#include "fit/sweeps.h"

/* Gives a new label to one half of each block whose halves link mostly within themselves. O(m).
 * False if memory ran out. */
bool nn_split_blocks(nn_network *network, nn_partition *partition);

#endif
