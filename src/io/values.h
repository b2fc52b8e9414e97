/* How people spell numbers and missing values, in tables and in attributes. */
#ifndef NN_IO_VALUES_H
#define NN_IO_VALUES_H

#include "base/span.h"
#include "base/text.h"
#include "graph/graph.h"

/* Empty, or as R, Excel, pandas and databases write it. */
bool nn_spells_missing(nn_span text);

/* True and false are 1 and 0, and digits may be grouped. "1,200" and "1.200" depend on the
 * `decimal_mark`. With none, the first is not a number and the second is 1.2; and with ';', which
 * stands for either mark, both are. */
bool nn_spells_number(nn_span text, char decimal_mark, double *number);

/* The decimal mark that the text can only have, or 0. */
char nn_decimal_mark_in(nn_span text);

/* The one spelling of a number: a whole one has no point. NaN is empty. */
nn_span nn_spell_number(char digits[NN_NUMBER_SIZE], double number);

/* Drops the attributes' missing values, and respells their numbers. */
nullnet_status nn_settle_values(nullnet_graph *graph, nullnet_error *error);

#endif
