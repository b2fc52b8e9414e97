/* A matrix's cells are read first, by position, as edges from row to column. Its labels then say
 * which rows and columns are the same node. */
#ifndef NN_IO_TABLE_MATRIX_NODES_H
#define NN_IO_TABLE_MATRIX_NODES_H

#include "io/reader.h"

typedef struct nn_matrix {
    nn_reader *reader;
    size_t row_count, columns;
    bool is_two_mode;                     /* whatever its shape and labels */
    nn_strings row_labels, column_labels; /* empty if it has none */
    size_t zeros, blanks;                 /* off the diagonal */
    /* Cells that say that they are missing, off the diagonal and on it, and the first of each. */
    size_t missing[2];
    struct {
        size_t line, column;
    } first_missing[2];
} nn_matrix;

static inline void nn_count_missing(nn_matrix *matrix, bool on_diagonal, size_t line,
                                    size_t column) {
    if (matrix->missing[on_diagonal]++ == 0) {
        matrix->first_missing[on_diagonal].line = line;
        matrix->first_missing[on_diagonal].column = column;
    }
}

/* Adds the nodes and settles the kind of graph. */
bool nn_add_matrix_nodes(nn_matrix *matrix);

#endif
