/* The readers of a table whose kind has been chosen. */
#ifndef NN_IO_TABLE_TABLES_H
#define NN_IO_TABLE_TABLES_H

#include "io/table/survey.h"

bool nn_read_edge_table(nn_survey *survey, size_t from, size_t to);
bool nn_read_matrix(nn_survey *survey);
/* Sets the graph's series, and adds their correlations as its edges. */
bool nn_read_series(nn_reader *reader);

#endif
