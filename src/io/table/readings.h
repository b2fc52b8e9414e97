/* Choosing how to read a table. */
#ifndef NN_IO_TABLE_READINGS_H
#define NN_IO_TABLE_READINGS_H

#include "io/table/survey.h"

typedef enum nn_table_kind {
    NN_EDGES = 1,
    NN_MATRIX = 2,
    NN_ADJLIST = 4,
    NN_METIS = 8,
    NN_ANY_TABLE = 15
} nn_table_kind;

typedef struct nn_reading {
    nn_table_kind kind;
    size_t from, to; /* the columns of an edge's ends */
} nn_reading;

/* The one reading, among those `kinds`, with the best evidence. A tie is refused. */
bool nn_choose_reading(nn_survey *survey, unsigned kinds, nn_reading *reading);

#endif
