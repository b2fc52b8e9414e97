/* Whether the first row and the first column of a matrix are labels. */
#ifndef NN_IO_TABLE_MARGINS_H
#define NN_IO_TABLE_MARGINS_H

#include "io/table/survey.h"

/* NULLNET_DETECT where they could as well be cells. */
typedef struct nn_margins {
    nullnet_answer header, row_labels;
} nn_margins;

nn_margins nn_find_margins(const nn_survey *survey);

#endif
