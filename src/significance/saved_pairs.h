/* A saved run's tallies of pairs, and its resolved p-values. There can be millions of tallies, so
 * each array is one text of numbers, which takes a fraction of the memory of a JSON list to read.
 */
#ifndef NN_SIGNIFICANCE_SAVED_PAIRS_H
#define NN_SIGNIFICANCE_SAVED_PAIRS_H

#include "base/json.h"
#include "significance/draws.h"

/* Writes the members of the object "pairs", in the plain locale. */
void nn_put_pair_tallies(const nn_draws *draws, json_dump_callback_t put, void *data);

/* Whether the record could hold that many pairs, and then reading it. False if it is damaged. */
bool nn_has_pair_tallies(const json_t *record, size_t pairs, size_t samples, bool pools);
bool nn_read_pair_tallies(const json_t *record, nn_draws *draws);

/* NULL if memory ran out. */
json_t *nn_resolved_record(const nn_resolutions *resolved);
/* False if it is damaged, or memory ran out. The record may be absent. */
bool nn_read_resolved(const json_t *record, nn_resolutions *resolved);

#endif
