/* What the columns of an edge table hold, once its two ends are known. */
#ifndef NN_IO_TABLE_EDGE_COLUMNS_H
#define NN_IO_TABLE_EDGE_COLUMNS_H

#include "io/table/survey.h"

/* All but the ends may be NN_NO_COLUMN. */
typedef struct nn_edge_columns {
    nn_ends ends;
    size_t weight;
    size_t perhaps_weight; /* not used, which is safe only while it holds no 0 */
    size_t type;           /* "directed" or "undirected" */
} nn_edge_columns;

/* `perhaps` may be NULL. */
size_t nn_weight_column(const nn_survey *survey, size_t from, size_t to, size_t *perhaps);

/* --columns overrides the ends that are given. Notes any column that is not used. */
bool nn_assign_columns(nn_survey *survey, size_t from, size_t to, nn_edge_columns *columns);

#endif
